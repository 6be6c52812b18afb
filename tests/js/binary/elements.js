// The bulk operations of typed arrays agree with doing the same one element at a time.

const types = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];
types.push(Float16Array, Float32Array, Float64Array);
const samples = [3, -0, NaN, -1, 0, 255.5, -Infinity, 2 ** 31, -129, 0.5, Infinity, -NaN, 65504];
const rank = (number) => (number === 0 ? Math.sign(1 / number) * Number.MIN_VALUE : number);
const compare = (a, b) => (a !== a) - (b !== b) || Math.sign(rank(a) - rank(b)) || 0;

for (const From of types) {
  const source = new From(samples);
  assertDeepEq([...source.toSorted()], [...source].sort(compare), From.name);
  for (const wanted of samples) {
    assertEq(source.lastIndexOf(wanted), [...source].lastIndexOf(wanted));
    assertEq(source.includes(wanted), [...source].includes(wanted));
  }
  for (const To of types) {
    const expected = [...new To([...source])];
    assertDeepEq([...new To(source)], expected);

    const buffer = new ArrayBuffer(256);
    const [inner, target] = [new From(buffer, 8, samples.length), new To(buffer, 16, samples.length)];
    inner.set(source);
    target.set(inner);
    assertDeepEq([...target], expected, `${From.name} over ${To.name}`);
  }
}
assertDeepEq([...new BigInt64Array([1n, -(2n ** 63n), -1n]).sort()], [-(2n ** 63n), -1n, 1n]);
