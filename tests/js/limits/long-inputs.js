// modes: interp default
// Long inputs are taken in steps of 65,536 items. Nothing may be lost or found twice where two steps meet.
const STEP = 1 << 16;
const edges = [STEP - 3, STEP - 2, STEP - 1, STEP, STEP + 1, 2 * STEP - 1, 2 * STEP];

for (const filler of ["-", "\u03b1"]) {
  for (const at of edges) {
    const text = filler.repeat(at) + "abc" + filler.repeat(STEP + 5);
    for (const needle of ["a", "abc", "abc" + filler.repeat(STEP)]) {
      assertEq(text.indexOf(needle), at);
      assertEq(text.lastIndexOf(needle), at);
    }
    assertEq(text.search(/abc/), at);
    assertEq(text.search(/[ab]?bc/), at);
    assertEq(text.search(/abd/), -1);
    assertEq(text.toUpperCase().indexOf("ABC"), at);
    assert(text < text.replace("abc", "abd") && text !== text.replace("abc", "abd"));
    assertEq({ [text]: at }[text.slice(0, 7) + text.slice(7)], at);
    assertEq((" ".repeat(at) + filler + " ".repeat(at)).trim(), filler);

    const paired = filler.repeat(at) + "\u{1f600}" + filler;
    assert(paired.isWellFormed());
    assertEq(JSON.stringify(paired), `"${paired}"`);
    assertEq(JSON.parse(`{"${paired}":"\\n${paired}"}`)[paired], "\n" + paired);
  }
}

// Only the first digits of a long number matter, and whether any of the rest is not zero.
const zeros = "0".repeat(5000);
const halfway = "9007199254740993";
for (const [text, number] of [
  [`${zeros}12.5${zeros}`, 12.5],
  [`-${zeros}`, -0],
  [`+.${zeros}25e5001`, 2.5],
  [`1${zeros}e-5000`, 1],
  [`1${zeros}.`, Infinity],
  [`1e${zeros}2`, 100],
  [`1e-1${zeros}`, 0],
  [`0e1${zeros}`, 0],
  [`${halfway}.${zeros}`, 2 ** 53],
  [`${halfway}.${zeros}1`, 2 ** 53 + 2],
  [`${halfway}${zeros}1e-5001`, 2 ** 53 + 2],
]) {
  assertEq(Number(text), number, text.slice(0, 30));
  assertEq(parseFloat(text + "x"), number);
}
for (const text of [`${zeros}x`, `${zeros}e`, `.e${zeros}`, `--${zeros}`, `${zeros}.0.`]) assertEq(Number(text), NaN);
assertEq(Number(`0x${zeros}ff`), 255);
assertEq(BigInt(`-${zeros}12`), -12n);

// Moves that overlap.
const count = (length) => Array.from({ length }, (_, index) => index);
const length = 2 * STEP + 7;
assert(count(length).copyWithin(3, 0).every((item, index) => item === (index < 3 ? index : index - 3)));
assert(count(length).copyWithin(0, 3).every((item, index) => item === (index < length - 3 ? index + 3 : index)));
assert(count(length).reverse().every((item, index) => item === length - 1 - index));

// A large dictionary keeps its order while it is compacted by degrees.
const dictionary = {};
const model = new Set();
for (let index = 0; index < 5 * STEP; index++) {
  dictionary[`k${index}`] = index;
  model.add(index);
  const old = index - STEP - 100;
  if (old > 0 && old % 50 !== 0) assert(delete dictionary[`k${old}`] && model.delete(old));
}
assertEq(Object.values(dictionary).join(), [...model].join());
assert([...model].every((index) => dictionary[`k${index}`] === index));
