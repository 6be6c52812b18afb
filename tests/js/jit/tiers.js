// modes: default eager
// A function moves up through the tiers, and a running loop moves with it.

const seen = [];
optimize(() => {
  const tier = $jit.tier();
  if (seen.at(-1) !== tier) seen.push(tier);
  return tier;
});
assertDeepEq(seen.slice(0, 2).concat(seen.at(-1)), ["interp", "baseline", "opt"]);

function spin() {
  let sum = 0, turns = 0;
  while ($jit.tier() !== "opt") sum += turns++ % 3;
  return sum - (turns - (turns % 3)) - (turns % 3 === 2 ? 1 : 0);
}
assert(countOf("loopEntries", () => assertEq(spin(), 0)) > 0);

function leaves(bails) {
  const before = $jit.tier();
  (bails ? $jit.bailout : $jit.tier)();
  return before + " " + $jit.tier();
}
optimize(turn => (leaves(turn % 2 === 0), leaves(false).slice(0, 3)));
assertEq(leaves(true), "opt baseline");
