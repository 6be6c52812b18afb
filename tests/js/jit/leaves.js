// flags: --stats
// Natives that declare what they do are called directly, and optimized code sees past them only as far as it may.

function assertCalledDirectly(op, body) {
  assertRaises("mirOps." + op, () => heat((turn) => applyOpaquely(body, null, [turn])), String(body));
}

const map = new Map([[1, 10]]);
const date = new Date(0);
const view = new Uint16Array(new ArrayBuffer(16, { maxByteLength: 32 }), 2);
assertCalledDirectly("ReadingLeaf", (turn) => (map.get(turn & 1) === (turn & 1 ? 10 : undefined)) && $jit.tier());
assertCalledDirectly("ReadingLeaf", (turn) => "abc".indexOf("c", turn & 1) === 2 && $jit.tier());
assertCalledDirectly("ReadingLeaf", (turn) => parseInt("1" + (turn & 1)) === 10 + (turn & 1) && $jit.tier());
assertCalledDirectly("ReadingLeaf", () => date.getUTCFullYear() === 1970 && $jit.tier());
assertCalledDirectly("WritingLeaf", (turn) => map.set(2, turn) === map && $jit.tier());
assertCalledDirectly("WritingLeaf", () => view.byteLength === 14 && $jit.tier());

// A read is made again after a write, by a leaf or by anything else.
function assertSeen(read, write) {
  const step = new Function("read", "write", "turn", `let sum = 0;
    for (let index = 1; index < 4; index++) { write(turn + index); sum += read(); }
    assertEq(sum, turn * 3 + 6);
    return $jit.tier();`);
  heat((turn) => step(read, write, turn));
}
assertSeen(() => map.get(1), (value) => map.set(1, value));
assertSeen(() => map.get(1), (value) => (map.clear(), map.getOrInsert(1, value)));
assertSeen(() => date.getTime(), (value) => date.setTime(value));
const weak = new WeakMap();
assertSeen(() => weak.get(map), (value) => weak.set(map, value));

// An operand of another type gets an ordinary call, whose conversions happen once.
{
  let conversions = 0;
  const find = (needle) => ["abc".indexOf(needle), $jit.tier()];
  heat(() => find("b")[1]);
  assertEq(find({ toString: () => (conversions++, "c") })[0], 2);
  assertEq(conversions, 1);
}

// A leaf that throws does so from a frame of its own, even when its result is not used.
{
  const encode = (code) => (String.fromCodePoint(code), $jit.tier());
  heat(() => encode(65));
  assert(assertThrows(RangeError, () => encode(-1)).stack.includes("fromCodePoint"));
  const keep = (key) => (weak.set(key, 1), $jit.tier());
  heat(() => keep(map));
  assertThrows(TypeError, () => keep(1));
}

// These have stubs of their own.
{
  const [a, b] = [Symbol(), Symbol()];
  const same = (left, right) => [left == right, $jit.tier()];
  heat((turn) => same(a, turn & 1 ? a : b)[1]);
  const slow = countOf("runtimeCalls.Equal", () => assertDeepEq([same(a, a)[0], same(a, b)[0]], [true, false]));
  if (optimizes) assertEq(slow, 0);
  assertEq(same(a, Object(a))[0], true);

  const extremes = (x, y, z) => [Math.min(x, y, z), Math.max(x, y, z, -5), $jit.tier()];
  assertRaises("cacheirOps.CallExtreme", () => heat((turn) => extremes(turn, 3, -turn - 1)[2]));
  // The results are kept, or they would be dead wherever the function is inlined.
  assertRaises("mirOps.Math2", () => heat((turn) => (globalThis.kept = extremes(turn + 0.5, 3, -turn - 1))[2]));
  assertDeepEq(extremes(4, -7, 2).slice(0, 2), [-7, 4]);
  assertDeepEq(extremes(0, 0, -0).slice(0, 2), [-0, 0]);
  assertDeepEq(extremes(0.5, 1, NaN).slice(0, 2), [NaN, NaN]);
}
