// Values on their way into a module and out of it.

import { instantiate } from "./fixtures/assemble.js";

/** A function that passes a value through an import and back. */
function relay(type, seen = (value) => value) {
  const signature = `${type} -> ${type}`;
  const definition = { imports: { seen: ["function", signature] }, functions: { run: [signature, "local.get 0 call 0"] } };
  return instantiate(definition, { seen }).run;
}

const cases = {
  i32: [[2 ** 32 + 5, 5], [-1.9, -1], ["7", 7], [undefined, 0], [{ valueOf: () => 3 }, 3]],
  i64: [[2n ** 63n, -(2n ** 63n)], ["12", 12n], [true, 1n]],
  f32: [[0.1, Math.fround(0.1)], [-0, -0], [undefined, NaN]],
  f64: [[0.1, 0.1], [-0, -0], [null, 0], [NaN, NaN]],
};
for (const [type, pairs] of Object.entries(cases)) {
  const run = relay(type);
  heat(() => {
    for (const [given, expected] of pairs) assertEq(run(given), expected, type);
    return $jit.tier();
  });
}
assertThrows(TypeError, () => relay("i64")(1));
assertThrows(TypeError, () => relay("i32")(1n));
assertThrows(TypeError, () => relay("i64", () => 1)(1n));
assertThrows(TypeError, () => relay("v128")(0));
assertThrows(TypeError, () => relay("funcref")(() => {}));

for (const type of ["externref", "anyref"]) {
  const run = relay(type);
  for (const value of [null, undefined, 0, -0, 2 ** 30, -(2 ** 30), 1.5, "text", 1n, Symbol(), {}, run]) {
    assertEq(run(value), value, type);
  }
}

// More parameters than the short way takes, and several results.
const many = Array.from({ length: 20 }, (_, index) => index);
const wide = "i32 ".repeat(20) + "-> i32 f64";
const { spread } = instantiate(
  { imports: { take: ["function", wide] }, functions: { spread: [wide, many.map((n) => `local.get ${n}`).join(" ") + " call 0"] } },
  { take: (...given) => (given[0] ? [1] : new Set([given.length, given[19] / 2])) },
);
assertDeepEq(spread(...many), [20, 9.5]);
assertThrows(TypeError, () => spread(1));
assertDeepEq([spread.length, spread.name], [20, "1"]);

// Vectors and tail calls, also between instances that have no store in common.
const vectors = instantiate({
  functions: {
    double: ["v128 -> v128", "local.get 0 local.get 0 i32x4.add"],
    down: ["i32 -> i32", "local.get 0 i32.eqz if void i32.const 42 return end local.get 0 i32.const 1 i32.sub return_call 1"],
  },
});
const { lane } = instantiate(
  {
    imports: { double: ["function", "v128 -> v128"] },
    functions: { lane: ["i32 -> i32", "local.get 0 i32x4.splat call 0 i32x4.extract_lane 3"] },
  },
  vectors,
);
assertEq(lane(21), 42);
assertEq(vectors.down(3e6), 42);
assertThrows(WebAssembly.LinkError, () => instantiate({ imports: { down: ["function", "->"] } }, vectors));

// A struct has one wrapper, wherever Wasmtime has moved it, and unlinked instances can exchange it.
const boxes = {
  types: ["struct 1 i32 const", "array i32 mut"],
  functions: {
    box: ["i32 -> anyref", "local.get 0 struct.new 0"],
    open: ["ref 0 -> i32", "local.get 0 struct.get 0 0"],
    same: ["anyref -> anyref", "i32.const 5000 array.new_default 1 drop local.get 0"],
  },
};
const [first, second] = [instantiate(boxes), instantiate(boxes)];
const made = many.map(first.box);
for (let turn = 0; turn < 1000; turn++) assertEq(first.same(made[turn % 20]), made[turn % 20]);
assertDeepEq(made.map(second.open), many);
assertThrows(TypeError, () => first.open({}));
assertEq(relay("externref")(made[0]), made[0]);
