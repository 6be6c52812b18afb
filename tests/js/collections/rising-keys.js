// flags: --max-heap=8
// modes: interp baseline default eager bailout-stress
// A table whose keys come and go takes room for those that it has, and not for all that it ever had.

const COUNT = 1.2e6;
const last = [COUNT - 3, COUNT - 2, COUNT - 1];

function churn(table, step) {
  for (let id = 0; id < COUNT; id++) {
    table[id * step] = id + 0.5;
    delete table[(id - 3) * step];
  }
  return table;
}

assertDeepEq(Object.keys(churn({}, 1)), last.map(String));
assertDeepEq(Object.values(churn({ 0: 0 }, 4)), last.map((id) => id + 0.5));
assertDeepEq(Object.keys(churn([], 1)), last.map(String));

const pushed = ["kept"];
for (let id = 1; id < COUNT; id++) {
  pushed.push(id);
  if (id > 3) delete pushed[id - 3];
}
assertEq(pushed.length, COUNT);
assertDeepEq(Object.values(pushed), ["kept", ...last]);

const named = {};
for (let id = 0; id < 3e5; id++) {
  named["k" + id] = id;
  delete named["k" + (id - 3)];
}
assertDeepEq(named, { k299997: 299997, k299998: 299998, k299999: 299999 });

// An iterator that is left behind holds on to no more than the table had then.
const [map, set] = [new Map([[-1, -1]]), new Set([-1])];
const early = [map.keys(), set.keys()];
for (let id = 0; id < COUNT; id++) {
  if (map.set(id, id).size > 3) map.delete(map.keys().next().value);
  set.add(id).delete(id < 3 ? -1 : id - 3);
}
for (const iterator of early) assertDeepEq([...iterator], last);
