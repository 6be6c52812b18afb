// A module's frames in stack traces, between those of scripts.

import { assemble } from "./fixtures/assemble.js";

const bytes = assemble({
  names: true,
  imports: { back: ["function", "->"] },
  functions: {
    outer: ["->", "loop void call 2 end"],
    inner: ["->", "call 0"],
    trap: ["->", "loop void end i32.const 55 drop unreachable"],
  },
});
let next;
const link = (back) => new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { back } }).exports;
const exports = link(function back() {
  next();
});
const lines = (error) => error.stack.split("\n    at ").slice(1);
const names = (error, count) => lines(error).slice(0, count).map((line) => line.split(" ")[0]).join(" ");

function fall() {
  throw new Error();
}
function reenter() {
  next = fall;
  exports.inner();
}
function start(first) {
  next = first;
  return assertThrows(Error, exports.outer);
}
for (let turn = 0; turn < 100; turn++) {
  assertEq(names(start(reenter), 8), "fall back inner reenter back inner outer assertThrows");
}

const trapped = start(exports.trap);
assertEq(names(trapped, 5), "trap back inner outer assertThrows");
const [, offset] = lines(trapped)[0].match(/^trap \(wasm:\/\/wasm\/[\da-f]{8}:wasm-function\[3\]:(0x[\da-f]+)\)$/);
assertDeepEq([...bytes.slice(offset - 2, +offset + 1)], [55, 0x1a, 0], "the offset is in the module as it was given");

// From one instance straight into another.
assertEq(names(assertThrows(Error, link(exports.trap).outer), 4), "trap inner outer assertThrows");
next = fall;
assertEq(names(assertThrows(Error, link(exports.inner).outer), 6), "fall back inner inner outer assertThrows");
