// flags: --records-tuples
const symbol = Symbol();
const rope = () => "a long string, ".repeat(3) + String(1);
// The members of a row are strictly equal, and those of different rows are not even loosely so.
const rows = [
  [#[], Tuple()], [#{}, Record([])], [#[#[]]], [#[#{}]], [#[undefined]], [#[null]], [#[false]],
  [#[0], #[-0]], [#[NaN], #[new Float64Array(new Int32Array([1, -1]).buffer)[0]]],
  [#[1], #[Math.sqrt(1.0)], #[0.5 * 2]], [#["1"]], [#[1n], #[BigInt("1")]], [#[-1n]], [#[2n ** 70n], #[4n ** 35n]],
  [#[rope()], #[rope()], #[("😀" + rope()).slice(2)]], [#[symbol], #[symbol]], [#[Symbol()]],
  [#{ 0: 1 }], [#{ a: 1 }], [#{ a: 1, b: undefined }], [#[1, 2]], [#[2, 1]],
  [#{ a: #[0, 0] }, #{ a: #[-0, 0] }, #{ a: #[0, -0] }],
];
const others = [0, 1, "", "1", 1n, true, null, undefined, symbol, [], [1]];
const map = new Map(rows.map((row, index) => [row[0], index]));
const firsts = rows.map((row) => row[0]);
rows.forEach((row, index) => {
  for (const left of row) {
    rows.forEach((other, position) => other.forEach((right) => {
      assertEq(left === right, index === position);
      assertEq(left == right, index === position);
      assertEq(left == Object(right), index === position);
    }));
    for (const other of others) assert(left !== other && other !== left && left != other && other != left);
    assertEq(map.get(left), index);
    assertEq(new Set([row[0]]).has(left), true);
    assertDeepEq([firsts.indexOf(left), firsts.lastIndexOf(left), firsts.includes(left)], [index, index, true]);
    switch (left) {
      case row[0]: break;
      default: fail("a case", "the default");
    }
  }
});

// Only `Object.is` tells the zeros apart, and each is kept.
assertEq(Object.is(#{ a: #[-0] }, #{ a: #[0] }), false);
assertEq(Object.is(#{ a: #[-0, NaN, 1n] }, #{ a: #[-0, NaN, 1n] }), true);
assertEq(#{ a: #[-0] }.a[0], -0);
assertEq([...new Set([#[-0], #[0]])][0][0], -0);
assertEq(Object(#[]) == Object(#[]), false);
assertEq(Map.groupBy([1, 2, 3], (n) => #[n % 2]).get(#[1]).length, 2);

for (const value of [#[], #{}, #[symbol]]) {
  assertThrows(TypeError, () => new WeakMap().set(value, 0));
  assertThrows(TypeError, () => new WeakSet().add(value));
  assertThrows(TypeError, () => new WeakRef(value));
}
