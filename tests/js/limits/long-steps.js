// Long inputs are worked on in steps, which must add up to the whole.

for (const radix of [10, 7, 36]) {
  const base = BigInt(radix);
  const one = (base ** 20000n + 1n).toString(radix);
  assertEq(one, `1${"0".repeat(19999)}1`);
  assertEq((1n - base ** 20000n).toString(radix), `-${(radix - 1).toString(radix).repeat(20000)}`);
}
assertEq(BigInt(`1${"0".repeat(19999)}1`), 10n ** 20000n + 1n);
assertEq(BigInt(String(-(3n ** 50000n))), -(3n ** 50000n));

const words = ["ΑΣ", "ΑΣΑ", "Σ", "Α\u0301Σ\u0301", "Α.Σ.Α", "\u{10400}Σ", "\ud800Σ", "ΑΣ\u{10400}", "ΑΣ\udc00"];
const lower = ["ας", "ασα", "σ", "α\u0301ς\u0301", "α.σ.α", "\u{10428}ς", "\ud800σ", "ασ\u{10428}", "ας\udc00"];
assertDeepEq(words.map((word) => word.toLowerCase()), lower);
assertEq("ß\ud800ÿ".toUpperCase(), "SS\ud800Ÿ");

assertEq("\ud800e\u0301\udc00\udc00\u0301".normalize(), "\ud800é\udc00\udc00\u0301");
assertEq("é".repeat(2e5).normalize("NFD"), "e\u0301".repeat(2e5));
assertEq("\u0301".repeat(1e5).normalize().length, 1e5);
assertThrows(RangeError, () => "\u0301".repeat(1e5 + 1).normalize());

const long = "a".repeat(2 ** 19);
assertDeepEq([long + "a", long + "B", long].map((other) => (long + "b").localeCompare(other)), [1, -1, 1]);

const pattern = Int32Array.of(7, -(2 ** 31), 0, 2 ** 31 - 1);
const many = new Int32Array(2 ** 19);
many.set(pattern);
for (let filled = 4; filled < many.length; filled *= 2) many.copyWithin(filled, 0, filled);
many.sort();
for (const [quarter, value] of pattern.toSorted().entries()) {
  assertDeepEq([many.indexOf(value), many.lastIndexOf(value) + 1], [quarter << 17, (quarter + 1) << 17]);
}

// A long JSON array is copied in strides, and its last member may be of a wider kind than the rest.
for (const [length, last] of [[65536, 7], [65537, 0.5], [140000, -0], [140000, "end"]]) {
  const parsed = JSON.parse("[" + Array.from({ length: length - 1 }, (_, n) => n) + "," + show(last) + "]");
  assertEq(parsed.length, length);
  assertEq(parsed.pop(), last);
  assert(parsed.every((item, n) => item === n));
}
