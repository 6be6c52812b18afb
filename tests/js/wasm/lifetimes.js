// flags: --max-heap=48
// modes: default
// What is dropped is freed, so far more than the heap limit can pass through it.

import { compile, instantiate } from "./fixtures/assemble.js";

// Each instance is in a cycle through its import, and has a memory of 1 MB.
const cyclic = compile({
  imports: { back: ["function", "->"] },
  memories: { memory: { initial: 16 } },
  functions: { run: ["->", "call 0"] },
});
for (let turn = 0; turn < 2000; turn++) {
  const { exports } = new WebAssembly.Instance(cyclic, { env: { back: () => exports } });
  exports.run();
}

// What lives long does not keep the instances that import it.
const lasting = {
  helper: instantiate({ functions: { helper: ["->", ""] } }).helper,
  memory: new WebAssembly.Memory({ initial: 1 }),
  table: new WebAssembly.Table({ element: "anyfunc", initial: 1 }),
  count: new WebAssembly.Global({ value: "i32", mutable: true }),
  tag: new WebAssembly.Tag({ parameters: [] }),
};
const guest = compile({
  imports: {
    helper: ["function", "->"],
    back: ["function", "->"],
    memory: ["memory", {}],
    table: ["table", {}],
    count: ["global", "i32 mut"],
    tag: ["tag", "->"],
  },
  functions: { run: ["->", "call 0 global.get 0 i32.const 1 i32.add global.set 0"] },
});
for (let turn = 0; turn < 2000; turn++) {
  const ballast = new ArrayBuffer(100_000);
  new WebAssembly.Instance(guest, { env: { ...lasting, back: () => ballast } }).exports.run();
}
assertEq(lasting.count.value, 2000);

// A table lets go of a callback that is taken out of it, which is how Emscripten's `removeFunction` works.
const host = instantiate({
  types: ["-> i32"],
  tables: { table: { initial: 2 } },
  functions: { run: ["i32 -> i32", "local.get 0 call_indirect 0 0"] },
});
const adapter = compile({ imports: { f: ["function", "-> i32"] }, functions: { f: ["-> i32", "call 0"] } });
for (let turn = 0; turn < 2000; turn++) {
  const ballast = new Int32Array(25_000).fill(turn);
  const { f } = new WebAssembly.Instance(adapter, { env: { f: () => ballast[0] } }).exports;
  host.table.set(0, f);
  host.table.set(1, f);
  host.table.set(0, null);
  assertDeepEq([host.run(1), host.table.get(1) === f], [turn, true]);
}

// One instance lets go of the values that it was given, and of the structs that it gave, but not of what it holds.
const { pass, box, held } = instantiate({
  types: ["struct 1 externref const"],
  globals: { held: "externref mut ref.null extern" },
  functions: { pass: ["externref -> externref", "local.get 0"], box: ["externref -> anyref", "local.get 0 struct.new 0"] },
});
held.value = { name: "kept" };
for (let turn = 0; turn < 1000; turn++) pass(new ArrayBuffer(1 << 20));
for (let turn = 0; turn < 1000; turn++) box(new ArrayBuffer(1 << 18));
for (let turn = 0; turn < 500_000; turn++) pass({ turn });
assertEq(held.value.name, "kept");
