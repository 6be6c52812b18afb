// Exceptions and traps, in both directions and through several instances.

import { instantiate } from "./fixtures/assemble.js";

const thrower = instantiate({
  tags: { tag: "i32 externref ->" },
  memories: { memory: {} },
  functions: {
    raise: ["->", "i32.const 7 ref.null extern throw 0"],
    trap: ["->", "unreachable"],
    divide: ["i32 -> i32", "i32.const 1 local.get 0 i32.div_s"],
    load: ["i32 -> i32", "local.get 0 i32.load"],
    recurse: ["->", "call 4"],
  },
});
const { tag } = thrower;

const around = (work) =>
  instantiate(
    {
      types: ["-> i32 externref"],
      imports: { work: ["function", "->"], tag: ["tag", "i32 externref ->"] },
      functions: {
        swallow: ["-> i32", "block void try_table void 1 catch_all 0 call 0 end i32.const 0 return end i32.const 1"],
        rethrow: ["->", "block exnref try_table void 1 catch_all_ref 0 call 0 end return end throw_ref"],
        open: ["-> i32 externref", "block 0 try_table void 1 catch 0 0 call 0 end unreachable end"],
      },
    },
    { work, tag },
  );

assertDeepEq(around(thrower.raise).open(), [7, null]);
const raised = assertThrows(WebAssembly.Exception, around(around(thrower.raise).rethrow).rethrow);
assertDeepEq([raised.is(tag), raised.getArg(tag, 0), raised.getArg(tag, 1)], [true, 7, null]);

const ours = new WebAssembly.Exception(tag, [8, "payload"]);
for (const value of [ours, raised, new RangeError(), null, undefined, 5, "text"]) {
  const inner = around(() => {
    throw value;
  });
  assertEq(inner.swallow(), 1);
  for (const run of [inner.rethrow, around(inner.rethrow).rethrow, inner.rethrow]) {
    let caught = "nothing";
    try {
      run();
    } catch (thrown) {
      caught = thrown;
    }
    assertEq(caught, value);
  }
  if (value === ours) assertDeepEq(inner.open(), [8, "payload"]);
}

// No handler sees a trap, even one from another instance.
assertThrows(WebAssembly.RuntimeError, around(thrower.trap).swallow, "unreachable");
assertThrows(WebAssembly.RuntimeError, () => thrower.divide(0), "divide by zero");
for (const address of [65533, -1]) {
  assertThrows(WebAssembly.RuntimeError, () => thrower.load(address), "memory access out of bounds");
}
assertThrows(RangeError, thrower.recurse, "Maximum call stack size exceeded");
assertThrows(RangeError, around(thrower.recurse).swallow);
const circle = around(() => circle.rethrow());
assertThrows(RangeError, circle.rethrow, "Maximum call stack size exceeded");
assertEq(thrower.divide(1), 1);

assertThrows(WebAssembly.RuntimeError, () => instantiate({ functions: { start: ["->", "unreachable"] }, start: 0 }));
assertThrows(RangeError, () => instantiate({ functions: { start: ["->", "call 0"] }, start: 0 }));
