// Built-ins that are written in JavaScript look native, and ignore changes to the library.

assertEq(String(Array.prototype.map), "function map() { [native code] }");
assertEq(Object.getOwnPropertyNames(Array.prototype.map).join(), "length,name");
assertThrows(TypeError, () => [].map(1), "1 is not a function");
assertThrows(TypeError, () => [].some.call(null), "Array.prototype.some called on null or undefined");

const trap = () => fail("no call", "a call");
Function.prototype.call = Function.prototype.apply = Array.prototype.push = trap;
globalThis.lengthOf = globalThis.mergeSort = trap;
Object.defineProperty(Array.prototype, 0, { set: trap });
assertEq([3, 1, 2].map((n) => n * 2).filter((n) => n > 2).sort((a, b) => a - b).join(), "4,6");
assertEq(Array.from("ab", (letter, index) => letter + index).join(), "a0,b1");
