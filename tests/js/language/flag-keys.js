// flags: --max-heap=16
// An object keyed by powers of two, as an enum of flags is, stays small.

const enums = Array.from({ length: 200 }, () => {
  const names = {};
  for (let bit = 0; bit < 24; bit++) names[1 << bit] = bit;
  return names;
});
assertEq(enums[199][1 << 23], 23);
