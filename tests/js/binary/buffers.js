// Hot code must notice a buffer that is detached or resized under it.

let tier;
function sum(array, count) {
  tier = $jit.tier();
  let total = 0;
  for (let index = 0; index < count; index++) total += array[index] ?? -1;
  return total;
}

const fixed = new Int32Array(100).fill(1);
const resizable = new ArrayBuffer(400, { maxByteLength: 1 << 20 });
const tracking = new Int32Array(resizable).fill(1);
heat(() => (assertEq(sum(fixed, 100) + sum(tracking, 100), 200), tier));

resizable.resize(200);
assertEq(sum(tracking, 100), 0);
resizable.resize(1 << 20);
assertEq(sum(tracking, 100), 50, "bytes that come back are zero");

heat(() => (assertEq(sum(fixed, 100), 100), tier));
const moved = new Int32Array(fixed.buffer.transfer());
assertDeepEq([sum(fixed, 100), fixed.length, sum(moved, 100)], [-100, 0, 100]);
assertThrows(TypeError, () => fixed.fill(0), "Cannot perform fill on a detached ArrayBuffer");

assertThrows(RangeError, () => new ArrayBuffer(2 ** 40), "Array buffer allocation failed");
assertThrows(RangeError, () => new SharedArrayBuffer(0, { maxByteLength: 2 ** 40 }), "Array buffer allocation failed");
assertThrows(RangeError, () => new Float64Array(2 ** 30), "Invalid typed array length: 1073741824");
assertThrows(RangeError, () => new Uint8Array({ length: 2 ** 53 }), /Invalid typed array length/);
assertThrows(RangeError, () => new DataView(resizable).getInt8(2 ** 53 - 1), "Offset is outside the bounds of the DataView");

// Long copies go a stride at a time, and must still allow for overlap in both directions.
const long = new Uint32Array(2 ** 21);
const marks = [0, 786431, 786432, 1572864, long.length - 2];
for (const mark of marks) long[mark] = mark + 1;
long.copyWithin(1, 0);
assertDeepEq(marks.map((mark) => long[mark + 1] - 1), marks);
long.copyWithin(0, 1);
assertDeepEq(marks.map((mark) => long[mark] - 1), marks);
assertEq(new Uint32Array(Uint8Array.fromBase64(new Uint8Array(long.buffer).toBase64()).buffer)[1572864], 1572865);
