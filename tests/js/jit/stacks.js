// Stack traces, exceptions and runaway recursion are the same in every tier.

let tier;
function inner(value) {
  tier = $jit.tier();
  return value.field;
}
function Middle(value) {
  this.result = inner(value);
}
function outer(value) {
  try {
    return new Middle(value).result;
  } catch (error) {
    return error.stack.split("\n").slice(1, 4).map(line => line.replace(/ \(.*:(\d+:\d+)\)/, " $1").trim());
  }
}
const expected = outer(null);
assertDeepEq(expected.map(line => line.replace(/ [\d:]+$/, "")), ["at inner", "at new Middle", "at outer"]);
for (let turn = 1; turn < 30000; turn++) {
  if (turn % 500 === 0) assertDeepEq(outer(null), expected);
  else assertEq(outer({ field: turn }), turn);
}
heat((turn) => (outer({ field: turn }), tier));
assertDeepEq(outer(null), expected);
if (optimizes) assertEq(tier, "opt");

const dive = depth => dive(depth + 1) + 1;
for (let turn = 0; turn < 5; turn++) assertThrows(RangeError, () => dive(0), /stack/);
