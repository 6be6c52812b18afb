// Frozen arrays and the results of `exec` take the quick ways of plain arrays, unless they override them.

const sum = (list) => {
  let total = 0;
  for (const item of list) total += +item;
  return total;
};
for (let turn = 0; turn < 300; turn++) {
  const frozen = Object.freeze([turn, 0.5, 2]), copy = [...frozen];
  assertEq(sum(frozen), turn + 2.5);
  assert(Object.isFrozen(frozen) && !Object.isFrozen(copy) && !Object.isFrozen(frozen.slice()));
  copy.push(1);
  assertEq(sum(copy), turn + 3.5);
  assertThrows(TypeError, () => frozen.push(1));
  assertThrows(TypeError, () => { "use strict"; frozen.extra = 1; });
  assertThrows(TypeError, () => { "use strict"; frozen[0] = 1; });

  const match = /(\d)(\d)/.exec("12");
  assertEq(sum(match), 15);
  assert(!Reflect.set(Object.freeze(match), "index", 1) && Object.isFrozen(match));

  const custom = Object.assign([1, 2], { *[Symbol.iterator]() { yield 7; }, constructor: { [Symbol.species]: Object } });
  assertEq(sum(turn % 2 ? custom : Object.freeze(custom)), 7);
  assert(!Array.isArray(custom.slice()));
}
