// Huge lengths, cycles, deep nesting, and callbacks that change the array.

const LAST = 2 ** 32 - 2;
const sparse = () => Object.assign([], { 5: "b", [LAST - 1]: "a" });
assertEq(sparse().indexOf("a"), LAST - 1);
assertEq(sparse().lastIndexOf("b"), 5);
assertEq(sparse().includes("c"), false);
assertDeepEq(Object.keys(sparse().slice(5)), ["0", String(LAST - 6)]);
assertDeepEq(Object.keys([0].concat(sparse())), ["0", "6", String(LAST)]);
assertDeepEq(Object.entries(sparse().sort()), [["0", "a"], ["1", "b"]]);
assertDeepEq(Object.keys(sparse().reverse()), ["0", String(LAST - 6)]);
assertDeepEq(sparse().flat(), ["b", "a"]);
assertEq(sparse().join(""), "ba");
const moved = sparse();
moved.shift();
moved.unshift(1, 2);
assertDeepEq(Object.keys(moved), ["0", "1", "6", String(LAST)]);
assertThrows(RangeError, () => sparse().join(), "Invalid string length");
assertThrows(RangeError, () => sparse().toReversed(), "Invalid array length");
assertThrows(RangeError, () => JSON.stringify(sparse()), "Invalid string length");
assertThrows(RangeError, () => Math.max.apply(null, sparse()));

const cycle = [1];
cycle.push([2, cycle]);
assertEq(String(cycle), "1,2,");
assertEq(String(cycle), "1,2,");
assertThrows(RangeError, () => cycle.flat(Infinity));

const shrinking = (array, result) => ({ valueOf: () => ((array.length = 1), result) });
let victim;
const fresh = () => (victim = [1, 2, 3, 4]);
assertDeepEq(fresh().slice(shrinking(victim, 0)), [1, , , ,]);
assertDeepEq(fresh().splice(shrinking(victim, 1), 2), [, ,]);
assertDeepEq(victim, [1, ,]);
assertDeepEq(fresh().fill(0, shrinking(victim, 2)), [1, , 0, 0]);
assertDeepEq(fresh().copyWithin(shrinking(victim, 2), 0), [1, , 1]);
assertEq(fresh().indexOf(4, shrinking(victim, 0)), -1);
assertEq(fresh().includes(undefined, shrinking(victim, 0)), true);
assertEq(fresh().join({ toString: () => ((victim.length = 1), "-") }), "1---");
assertDeepEq(fresh().sort((a, b) => ((victim.length = 0), b - a)), [4, 3, 2, 1]);

assertDeepEq([1.5, 2].concat([3], "a", [, 4.5]), [1.5, 2, 3, "a", , 4.5]);
assertDeepEq(Object.freeze([1, 2]).concat(Object.freeze([3])).reverse(), [3, 2, 1]);
assertThrows(TypeError, () => Object.freeze([2, 1]).sort());

// From here on, holes read through to the prototype.
Array.prototype[1] = "inherited";
assertEq([0, , 2].slice().hasOwnProperty(1), true);
assertEq([0, , 2].indexOf("inherited"), 1);
assertEq([0, ,].pop(), "inherited");
assertEq([0, , 2].join(""), "0inherited2");
