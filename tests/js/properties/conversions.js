// Conversions between numbers, BigInts and text, against exact arithmetic on a double's own bits.

const random = seeded(2);
const view = new DataView(new ArrayBuffer(8));
const bitsOf = (number) => (view.setFloat64(0, number), view.getBigUint64(0));
const fromBits = (bits) => (view.setBigUint64(0, bits), view.getFloat64(0));
const abs = (big) => (big < 0n ? -big : big);

function randomBigInt(words) {
  let big = 0n;
  while (words--) big = (big << 32n) | BigInt([0, 2 ** 32 - 1, 2 ** 31, random(2 ** 32)][random(5)] ?? random(9));
  return big;
}

/** A positive double, times 2 ** 1074. */
function exact(number) {
  const [exponent, fraction] = [bitsOf(number) >> 52n, bitsOf(number) & (2n ** 52n - 1n)];
  return exponent ? (fraction | (1n << 52n)) << (exponent - 1n) : fraction;
}

/** Checks that no double is nearer to `top / bottom`, and that a tie went to the even one. */
function assertNearest(number, top, bottom) {
  const error = (step) => abs(exact(fromBits(bitsOf(number) + step)) * bottom - (top << 1074n));
  const isBest = (step) => error(0n) < error(step) || (error(0n) === error(step) && bitsOf(number) % 2n === 0n);
  assert(isBest(1n) && isBest(-1n), `${top} / ${bottom}`);
}

for (let round = 0; round < 1500; round++) {
  const exponent = random(2) ? 1000 + random(100) : random(2047);
  const number = fromBits((BigInt(exponent) << 52n) | BigInt.asUintN(52, randomBigInt(2)));
  const whole = exact(number) >> 1074n;
  assertEq(Number(String(number)), number);
  assertEq(parseFloat(number.toExponential(20)), number);
  assertEq(JSON.parse(JSON.stringify(number)), number);
  assertEq(Number(number.toPrecision(17)), number);
  assertEq(BigInt(Math.trunc(number)), whole);
  assertEq(-number | 0, Number(BigInt.asIntN(32, -whole)));
  assertEq(number >>> 0, Number(BigInt.asUintN(32, whole)));
  assert(whole <= number && number < whole + 1n);
  const places = random(30);
  const rounded = (exact(number) * 10n ** BigInt(places) + (1n << 1073n)) >> 1074n;
  if (number < 1e21) assertEq(BigInt(number.toFixed(places).replace(".", "")), rounded);

  const [big, other, radix] = [randomBigInt(1 + random(8)) + 1n, randomBigInt(1 + random(4)) + 1n, 2 + random(35)];
  assertNearest(Number(big), big, 1n);
  assertNearest(Number(`${big}e-${places * 9}`), big, 10n ** BigInt(places * 9));
  assertNearest(parseInt(big.toString(16), 16), big, 1n);
  const digits = [...big.toString(radix)].map((digit) => BigInt(parseInt(digit, radix)));
  assertEq(digits.reduce((sum, digit) => sum * BigInt(radix) + digit), big);
  assertEq(BigInt(String(-big)), -big);
  const signed = random(2) ? big : -big;
  assertEq((signed / other) * other + (signed % other), signed);
  assertEq((signed & other) + (signed | other), signed + other);
  assertEq(signed - (signed >> BigInt(radix * 3) << BigInt(radix * 3)), BigInt.asUintN(radix * 3, signed));
}
