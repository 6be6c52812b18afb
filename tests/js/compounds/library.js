// flags: --records-tuples
"use strict";
assertEq(Record({ b: 1, a: 2 }), #{ a: 2, b: 1 });
assertEq(Record.fromEntries([["a", 1], #[1, 2], ["a", 3]]), #{ 1: 2, a: 3 });
assertThrows(TypeError, () => Record(null));
assertThrows(TypeError, () => Record.fromEntries(["ab"]), "Iterator value ab is not an entry object");
const samples = [#[], Object(#[]), #{}, Object(#{}), [], new Proxy(Object(#[]), {}), "", undefined];
assertDeepEq(samples.map(Tuple.isTuple), [true, true, false, false, false, false, false, false]);
assertDeepEq(samples.map(Record.isRecord), [false, false, true, true, false, false, false, false]);
assertEq(Tuple(3), #[3]);
assertEq(Tuple.of(1, #[]), #[1, #[]]);
assertEq(Tuple.from("a😀"), #["a", "😀"]);
assertEq(Tuple.from({ length: 2, 0: 5 }), #[5, undefined]);
assertEq(Tuple.from(#[5, 6], function (n, index) { return n * index + this.add; }, { add: 1 }), #[1, 7]);
assertThrows(TypeError, () => Tuple.from(null));
assertThrows(TypeError, () => Tuple.from([], 1), "1 is not a function");

// Each method answers as that of arrays does, and calls back in the same order.
const calls = [];
const noting = (callback) => function (...args) { calls.push([this, ...args.slice(0, -1), args.at(-1).length]); return callback(...args); };
const isBig = noting((n) => n > 1 && "yes");
const cases = {
  at: [[-1], [9]], includes: [[NaN], [3, 1]], indexOf: [[3], [NaN], [3, 1]], lastIndexOf: [[3], [3, -4]],
  join: [[], ["-"]], toString: [[]], toLocaleString: [[]], toReversed: [[]], toSpliced: [[], [1], [1, 1, "a", "b"]],
  slice: [[], [1, -1], [3, 1]], concat: [[1, [2, , 3], #[4]]], flat: [[]], toSorted: [[], [(a, b) => b - a]],
  map: [[noting((n, index) => n + index), "this"]], flatMap: [[noting((n) => n)]],
  reduce: [[noting((a, b) => a + "," + b), undefined]], reduceRight: [[noting((a, b) => a + "," + b), "start"]],
  keys: [[]], values: [[]], entries: [[]],
};
for (const name of ["every", "some", "filter", "find", "findIndex", "findLast", "findLastIndex", "forEach"]) cases[name] = [[isBig, 7], [() => 0], [() => 1]];
function outcome(receiver, name, args) {
  const result = receiver[name](...args);
  return [result?.next ? [...result] : Array.isArray(receiver) && Array.isArray(result) ? Tuple.from(result.filter(() => true)) : result, calls.splice(0)];
}
for (const [name, lists] of Object.entries(cases)) {
  for (const array of [[], [3, 1, 20, undefined, 3, 0.5], [NaN]]) {
    for (const args of lists) {
      const expected = outcome(array, name, args);
      assertDeepEq(outcome(#[...array], name, args), expected, name);
      assertDeepEq(outcome(Object(#[...array]), name, args), expected, name);
    }
  }
  assertEq(Tuple.prototype[name].length, Array.prototype[name].length, name);
  assertThrows(TypeError, () => Tuple.prototype[name].call([]), `Tuple.prototype.${name} requires that 'this' be a Tuple`);
}
assertEq(#[1, 2].with(-1, 3), #[1, 3]);
assertThrows(RangeError, () => #[1].with(1, 0));
assertEq(#["a", "b", "c"].reduce((a, b) => a + b), "abc");
assertEq(#["a", "b", "c"].reduceRight((a, b) => a + b), "cba");
assertThrows(TypeError, () => #[].reduce(Math.max), "Reduce of empty tuple with no initial value");
assertEq(#[1, #[2, #[3]], #{}].flat(), #[1, 2, #[3], #{}]);
assertEq(#[1, #[2, #[3]]].flat(Infinity), #[1, 2, 3]);
assertEq(#[1, 2].flatMap((n) => #[n, #[n]]), #[1, #[1], 2, #[2]]);
assertEq(Object(#[1]).map((n, index, whole) => whole), #[#[1]]);
for (const add of [(t) => t.with(0, {}), (t) => t.toSpliced(0, 0, {}), (t) => t.concat([{}]), (t) => t.map(Object), (t) => t.flatMap(Array.of)]) {
  assertThrows(TypeError, () => add(#[1]), /only primitives/);
}

// Spreading follows the protocol once a script has changed it.
assertEq(Tuple.prototype[Symbol.iterator], Tuple.prototype.values);
assertEq(#[...#[1, 2]], #[1, 2]);
Tuple.prototype[Symbol.iterator] = function* () { yield "changed"; };
assertEq(#[...#[1, 2]], #["changed"]);
assertDeepEq([...#[1, 2]], ["changed"]);
