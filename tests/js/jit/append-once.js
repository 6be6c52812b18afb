// A bailout never repeats the growth of an array.

let tier;
function append(list, value) {
  tier = $jit.tier();
  list.push(value);
  list[list.length] = value;
  return value + 1;
}

const list = [], expected = [];
function appendTwice(value) {
  assertEq(applyOpaquely(append, null, [list, value]), value + 1);
  expected.push(value, value);
}

// Under stress, the guards around each append fail in turn.
let interrupted = 0;
for (let n = 0; n < 5000; n++) {
  if (countOf("bailouts.Stress", () => appendTwice(n)) > 0 && tier === "opt") interrupted++;
}
if ($jit.settings().hasBailoutStress) assert(interrupted > 0, "optimized appends bailed out");

// A real bailout comes after both.
heat((turn) => (appendTwice(turn), tier));
assertRaises("bailouts.Overflow", () => appendTwice(0x7fffffff));

assertEq(list.length, expected.length);
assert(list.every((value, index) => value === expected[index]));
