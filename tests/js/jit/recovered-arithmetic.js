// Arithmetic that only a bailout needs is done without its checks, so nothing may assume that they passed.

var calls = 0, tier;

function check(expression, calm, odd, expected) {
  const subject = Function("a", "b", "isRare", `tier = $jit.tier(); const result = ${expression}; calls++; if (isRare) return [result].at(0);`);
  heat(() => (applyOpaquely(subject, null, [...calm, false]), tier));
  assertRaises("bailouts", () => assertEq(applyOpaquely(subject, null, [...odd, true]), expected, expression), expression);
}

const MAX = 2 ** 31 - 1, recoveredBefore = $jit.stats().recovered;
check("(a + b) | 0", [1, 2], [MAX, 5], -MAX + 3);
check("(a + b) & -1", [1, 2], [MAX, 5], -MAX + 3);
check("(a / b) | 0", [4, 2], [7, 2], 3);
check("(a >>> b) | 0", [4, 0], [-7, 0], -7);
check("Math.floor(a / b)", [4, 2], [7, 2], 3);
check("a * b + 0", [4, 1], [-7, 0], 0);
check("(a & 0x7fffffff) + (b & 0x7fffffff) - 1", [1, 2], [MAX, 5], MAX + 4);
check("((a & 0x7fffffff) + (b & 0x7fffffff)) % 10", [1, 2], [MAX, 5], 2);
check("(a = a / b, a === a)", [4, 2], [0, 0], false);
check("a + b < 2147483648", [4, 2], [MAX, 5], false);
if (optimizes) assert($jit.stats().recovered > recoveredBefore, "bailouts redid some of that arithmetic");

// What follows from a number's being an int32 needs the check that made it one.
function checkUsed(expression, calm, odd, expected) {
  const subject = Function("a", "b", `tier = $jit.tier(); try { return ${expression}; } catch (error) { return error.name; }`);
  heat(() => (applyOpaquely(subject, null, calm), tier));
  assertEq(applyOpaquely(subject, null, odd), expected, expression);
  if (optimizes) assertEq(tier, "opt", expression);
}

checkUsed("Number.isInteger(a / b)", [4, 2], [1, 2], false);
checkUsed("Number.isInteger(b ? a / b : 1)", [4, 2], [1, 2], false);
checkUsed("Number.isInteger({ half: a / b }.half)", [4, 2], [1, 2], false);
checkUsed("isNaN(a % b)", [4, 2], [1, 0], true);
checkUsed("isFinite(a / b)", [4, 2], [1, 0], false);
checkUsed("(BigInt(a / b), 1)", [4, 2], [1, 2], "RangeError");

// An array that was never made gets its recovered doubles unboxed.
function halves(x, isRare) {
  tier = $jit.tier();
  const list = [x / 2, x];
  calls++;
  if (isRare) return list.concat();
}
heat((turn) => (applyOpaquely(halves, null, [turn + 0.5, false]), tier));
assertRaises("recovered", () => assertDeepEq(applyOpaquely(halves, null, [6.5, true]), [3.25, 6.5]));
