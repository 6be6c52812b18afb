// Arithmetic that only a bailout needs is done without its checks, so nothing may assume that they passed.

var calls = 0;

function check(expression, calm, odd, expected) {
  const subject = Function("a", "b", "isRare", `const result = ${expression}; calls++; if (isRare) return [result].at(0);`);
  for (let n = 0; n < 3000; n++) subject(calm[0], calm[1], false);
  assertEq(subject(odd[0], odd[1], true), expected, expression);
}

const MAX = 2 ** 31 - 1;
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

// What follows from a number's being an int32 needs the check that made it one.
function checkUsed(expression, calm, odd, expected) {
  const subject = Function("a", "b", `try { return ${expression}; } catch (error) { return error.name; }`);
  for (let n = 0; n < 30000; n++) subject(calm[0], calm[1]);
  assertEq(subject(odd[0], odd[1]), expected, expression);
}

checkUsed("Number.isInteger(a / b)", [4, 2], [1, 2], false);
checkUsed("Number.isInteger(b ? a / b : 1)", [4, 2], [1, 2], false);
checkUsed("Number.isInteger({ half: a / b }.half)", [4, 2], [1, 2], false);
checkUsed("isNaN(a % b)", [4, 2], [1, 0], true);
checkUsed("isFinite(a / b)", [4, 2], [1, 0], false);
checkUsed("(BigInt(a / b), 1)", [4, 2], [1, 2], "RangeError");

// An array that was never made gets its recovered doubles unboxed.
function halves(x, isRare) {
  const list = [x / 2, x];
  calls++;
  if (isRare) return list.concat();
}
for (let n = 0; n < 3000; n++) halves(n + 0.5, false);
assertDeepEq(halves(6.5, true), [3.25, 6.5]);
