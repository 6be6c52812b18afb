// A bound function has the name and the length that its target had when it was bound.

const target = (a, b, c) => {};
const early = target.bind(null, 1), spent = target.bind(null, 1, 2, 3, 4), twice = early.bind(null, 2);
Object.defineProperties(target, { name: { value: "changed" }, length: { value: 9 } });
const late = target.bind(null, 1);

assertDeepEq(
  [early, spent, twice, late, Math.max.bind(null), function é() {}.bind(null)].map((bound) => [bound.name, bound.length]),
  [["bound target", 2], ["bound target", 0], ["bound bound target", 1], ["bound changed", 8], ["bound max", 2], ["bound é", 0]],
);
assertDeepEq(Reflect.ownKeys(Object.assign(function () {}.bind(null), { a: 1 })), ["length", "name", "a"]);
assertEq(function () {}.bind(null).prototype, undefined);
assert(Object.isFrozen(Object.freeze(function () {}.bind(null))));
