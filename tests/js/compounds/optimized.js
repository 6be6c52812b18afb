// flags: --records-tuples
// modes: default eager

// Each compound is needed only by a call that has never run, so the bailout there makes it.
const keep = (value) => value;
const cases = [
  [1, #[7, "b"], (x, fails) => { const it = #[x, "b"]; return fails ? keep(it) : it[0] + it.length && $jit.tier(); }],
  [1, #{ a: 7, b: -0 }, (x, fails) => { const it = #{ b: -0, a: x }; return fails ? keep(it) : Tuple.isTuple(it) || it.a + 1 && $jit.tier(); }],
  [2, #{ inner: #[7] }, (x, fails) => { const it = #{ inner: #[x] }; return fails ? keep(it) : Tuple.isTuple(it.inner) && $jit.tier(); }],
  [2, #{ a: 7, b: 7 }, (x, fails) => { const it = #{ ...#{ a: 0, b: x }, a: x }; return fails ? keep(it) : it.a === it.b && $jit.tier(); }],
];
for (const [least, expected, make] of cases) {
  optimize((turn) => applyOpaquely(make, null, [turn & 0xff, false]));
  const recovered = countOf("recovered", () => assert(Object.is(make(7, true), expected), String(make)));
  assert(recovered >= least, `${make} recovered ${recovered}`);
}

// What is not made takes no memory.
function distance(x, y, asks) {
  const point = #{ ...#{ x: 0, y }, x };
  const pair = #[point.x, point.y];
  return pair[0] - pair[1] < 1e9 && asks && $jit.tier();
}
function many() {
  for (let n = 0; n < 10000; n++) distance(n, 1, false);
}
optimize((turn) => applyOpaquely(distance, null, [turn & 0xff, 1, turn % 2 === 0]));
many();
assert(countOf("allocatedBytes", many) < 100000);

// An object is refused, although the tuple would never have been made.
function unused(item) {
  #[item];
  #{ ...#{ a: 1 }, a: item };
  return $jit.tier();
}
optimize((turn) => applyOpaquely(unused, null, [turn]));
assertThrows(TypeError, () => unused({}));
