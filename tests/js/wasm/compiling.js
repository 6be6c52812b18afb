// Bytes that are no module, the promises, and the string built-ins.

import { assemble, compile, instantiate } from "./fixtures/assemble.js";

const definition = {
  imports: { log: ["function", "i32 ->"] },
  memories: { memory: {} },
  tables: { table: {} },
  elements: [1],
  functions: { add: ["i32 i32 -> i32", "local.get 0 call 0 local.get 0 local.get 1 i32.add"] },
};
const bytes = assemble(definition);
const imports = { env: { log() {} } };

// A damaged module is refused, or else is still a module.
const random = seeded(19);
let refused = 0;
for (let turn = 0; turn < 300; turn++) {
  const damaged = turn % 3 ? bytes.with(random(bytes.length), random(256)) : bytes.slice(0, random(bytes.length));
  if (WebAssembly.validate(damaged)) {
    assert(new WebAssembly.Module(damaged) instanceof WebAssembly.Module);
  } else {
    assertThrows(WebAssembly.CompileError, () => new WebAssembly.Module(damaged), /offset/);
    refused++;
  }
}
assert(refused > 150);
assertThrows(WebAssembly.CompileError, () => compile({ functions: { old: ["->", "try void end"] } }), /legacy.exceptions/);

// The memory that a module's polls read is not there for its own code.
assertThrows(WebAssembly.CompileError, () => compile({ functions: { peek: ["-> i32", "loop void end memory.size"] } }), /memory/);

// Many data segments, of which the later win.
const data = Array.from({ length: 1000 }, (_, index) => [100 + random(3000), index & 255, 1, 2]);
const expected = new Uint8Array(65536);
for (const [offset, ...contents] of data) expected.set(contents, offset);
assertEq(new Uint8Array(instantiate({ memories: { memory: {} }, data }).memory.buffer).toHex(), expected.toHex());
assertThrows(WebAssembly.RuntimeError, () => instantiate({ memories: { memory: {} }, data: [...data, [65535, 1, 2]] }));

const rejection = (promise) => promise.then(() => fail("a rejection", "none"), (reason) => reason);
const { module, instance } = await WebAssembly.instantiate(bytes, imports);
assertEq(instance.exports.add(1, 2), 3);
assertEq((await WebAssembly.instantiate(structuredClone(module), imports)).exports.add(3, 4), 7);
assert((await rejection(WebAssembly.compile(bytes.slice(1)))) instanceof WebAssembly.CompileError);
assert((await rejection(WebAssembly.instantiate(bytes, { env: {} }))) instanceof WebAssembly.LinkError);

const respond = (type, status = 200) => new Response(bytes, { status, headers: { "Content-Type": type } });
assertEq((await WebAssembly.instantiateStreaming(respond("application/wasm"), imports)).instance.exports.add(5, 6), 11);
assert((await WebAssembly.compileStreaming(Promise.resolve(respond("application/wasm")))) instanceof WebAssembly.Module);
for (const source of [respond("text/html"), respond("application/wasm", 404), bytes, undefined]) {
  assert((await rejection(WebAssembly.compileStreaming(source))) instanceof TypeError);
}

const options = { builtins: ["js-string"], importedStringConstants: "text" };
const greeter = {
  imports: { "wasm:js-string concat": ["function", "externref externref -> ref extern"], "text Hi,": ["global", "externref const"] },
  functions: {
    greet: ["externref -> externref", "block void try_table void 1 catch_all 0 global.get 0 local.get 0 call 0 return end end ref.null extern"],
  },
};
const { greet } = new WebAssembly.Instance(compile(greeter, options)).exports;
assertEq(greet(" you"), "Hi, you");
assertThrows(WebAssembly.RuntimeError, () => greet(1));
assertEq(WebAssembly.Module.imports(compile(greeter)).length, 2, "equal bytes share code, but not options");
assertThrows(WebAssembly.CompileError, () => compile({ imports: { "wasm:js-string length": ["function", "->"] } }, options));
