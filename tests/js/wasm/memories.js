// A memory's buffer, as it grows from either side.

import { instantiate } from "./fixtures/assemble.js";

const PAGE = 65536;
const functions = {
  grow: ["i32 -> i32", "local.get 0 memory.grow"],
  size: ["-> i32", "memory.size"],
  load: ["i32 -> i32", "local.get 0 i32.load"],
  fill: ["i32 i32 ->", "local.get 0 local.get 1 i32.const 4 memory.fill"],
  growThenCall: ["-> i32", "i32.const 1 memory.grow drop call 0 memory.size"],
};
let callback = () => {};
const imports = { call: ["function", "->"] };
const owner = instantiate({ imports, memories: { memory: { maximum: 20 } }, functions }, { call: () => callback() });
const { memory } = owner;
const guest = instantiate({ imports: { ...imports, memory: ["memory", { maximum: 20 }] }, functions }, { call: () => callback(), memory });

for (const grow of [(pages) => memory.grow(pages), owner.grow, guest.grow]) {
  const old = memory.buffer;
  const [words, view] = [new Int32Array(old), new DataView(old)];
  const pages = grow(1);
  assertDeepEq([old.detached, words.length, words[0], memory.buffer.byteLength], [true, 0, undefined, (pages + 1) * PAGE]);
  assertThrows(TypeError, () => view.getInt8(0));
  assertDeepEq([owner.size(), guest.size()], [pages + 1, pages + 1]);
  guest.fill(pages * PAGE, 1);
  assertDeepEq([owner.load(pages * PAGE), new Int32Array(memory.buffer).at(-PAGE / 4)], [0x01010101, 0x01010101]);
}
assertEq(owner.grow(100), -1);
assertThrows(RangeError, () => memory.grow(100));
assertThrows(TypeError, () => memory.buffer.transfer());

const before = memory.buffer;
callback = () => {
  assert(before.detached);
  assertEq(guest.grow(2), 5);
};
assertEq(owner.growThenCall(), 7);

// Compiled code reads the memory directly and sees it detached, while code for other arrays stays as it is.
const plain = new Int32Array(4).fill(3);
const readPlain = () => (assertEq(plain[1], 3), $jit.tier());
let words = new Int32Array(memory.buffer);
let view = new DataView(memory.buffer);
function readMemory(between) {
  words[1] = 5;
  view.setInt32(8, 6, true);
  const sum = words[2] + view.getInt32(4, true) + words.length;
  between();
  return [sum, words[1], words.length, $jit.tier()];
}
heat(readPlain);
heat(() => readMemory(Object)[3]);
assertDeepEq(readMemory(Object).slice(0, 3), [11 + (7 * PAGE) / 4, 5, (7 * PAGE) / 4]);
assertDeepEq(readMemory(() => owner.grow(1)).slice(0, 3), [11 + (7 * PAGE) / 4, undefined, 0]);
assertThrows(TypeError, () => readMemory(Object));
if (optimizes) assertEq(readPlain(), "opt", "growth invalidates no other code");

// One site can serve both kinds of array.
const at = (array, index) => array[index];
words = new Int32Array(memory.buffer);
heat(() => (assertEq(at(plain, 0) + at(words, 1), 8), $jit.tier()));
memory.grow(0);
assertDeepEq([at(plain, 0), at(words, 1), at(new Int32Array(memory.buffer), 1)], [3, undefined, 5]);

// A buffer outlives its memory and its instance.
const orphan = new Uint8Array(instantiate({ memories: { memory: {} } }).memory.buffer).fill(9);
$jit.gc();
assertEq(orphan[PAGE - 1], 9);

const shared = new WebAssembly.Memory({ initial: 1, maximum: 2, shared: true });
const atomic = {
  imports: { memory: ["memory", { maximum: 2, shared: true }] },
  functions: {
    add: ["-> i32", "i32.const 0 i32.const 2 i32.atomic.add"],
    wait: ["-> i32", "i32.const 4 i32.const 0 i64.const -1 memory.atomic.wait32"],
    grow: functions.grow,
  },
};
const counter = instantiate(atomic, { memory: shared });
const cells = new Int32Array(shared.buffer);
assertDeepEq([counter.add(), counter.grow(1), counter.add(), Atomics.load(cells, 0)], [0, 1, 2, 4]);
assertDeepEq([shared.buffer instanceof SharedArrayBuffer, shared.buffer.byteLength, cells.byteLength], [true, 2 * PAGE, PAGE]);
assertThrows(WebAssembly.RuntimeError, counter.wait);
assertThrows(WebAssembly.LinkError, () => instantiate(atomic, { memory: new WebAssembly.Memory({ initial: 1, maximum: 2 }) }));
assert(instantiate({ memories: { memory: { maximum: 1, shared: true } } }).memory.buffer instanceof SharedArrayBuffer);
