// Crossings between JavaScript and WebAssembly, for the harness of the loops. `tests/js/wasm` has the assembler.

loop("call an export", () => {
  const { add } = instantiate({ functions: { add: ["i32 i32 -> i32", "local.get 0 local.get 1 i32.add"] } });
  return (turn) => add(turn, 1);
});

loop("call an export that has a loop", () => {
  const count = "loop void local.get 0 i32.const 1 i32.sub local.tee 0 br_if 0 end local.get 0";
  const { down } = instantiate({ functions: { down: ["i32 -> i32", count] } });
  return () => down(2);
});

loop("call an import ten times", () => {
  const definition = {
    imports: { next: ["function", "i32 -> i32"] },
    functions: { run: ["i32 -> i32", "local.get 0" + " call 0".repeat(10)] },
  };
  const { run } = instantiate(definition, { next: (/** @type {number} */ number) => number + 1 });
  return (turn) => run(turn);
});

loop("pass an object", () => {
  const { same } = instantiate({ functions: { same: ["externref -> externref", "local.get 0"] } });
  const point = { x: 1 };
  return () => same(point).x;
});

loop("use a memory", () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const words = new Int32Array(memory.buffer);
  return (turn) => (words[turn] = turn) + words[turn >> 1];
});

loop("use an array after growth", () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  new Int32Array(memory.buffer).fill(1);
  memory.grow(1);
  const words = new Int32Array(1000);
  return (turn) => (words[turn] = turn) + words[turn >> 1];
});

loop("make an instance", () => {
  const module = compile({ memories: { memory: {} }, functions: { one: ["-> i32", "i32.const 1"] } });
  return () => /** @type {any} */ (new WebAssembly.Instance(module).exports).one();
});
