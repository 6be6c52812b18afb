// A prototype forgets the watches that nothing needs, and only those.

let tier;
const read = (object) => ((tier = $jit.tier()), object.late);
const readPlain = () => applyOpaquely(read, null, [{}]);
heat(() => (assertEq(readPlain(), undefined), tier));

const ROUNDS = 600;
let added = 0;
for (let round = 0; round < ROUNDS; round++) {
  const before = $jit.watches(Object.prototype);
  const readOther = Function("object", `return object.missing${round}`);
  for (let n = 0; n < 20; n++) assertEq(applyOpaquely(readOther, null, [{}]), undefined);
  if ($jit.watches(Object.prototype) > before) added++;
  if (round % 25 === 0) $jit.gc();
}
assert(added > ROUNDS / 2, "each new key is watched");
assert($jit.watches(Object.prototype) < ROUNDS / 2, "the watches of dead code are forgotten");

assertEq(readPlain(), undefined);
if (optimizes) assertEq(tier, "opt");
assertRaises("invalidations", () => (Object.prototype.late = 1));
assertEq(readPlain(), 1);
