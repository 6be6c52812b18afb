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

// Code that is entered at a loop does not keep a function from getting code for its start again.
function count(end) {
  if (end < 0) return $jit.bailout();
  const tier = $jit.tier();
  let turns = 0;
  while (turns < end || (end === 0 && $jit.tier() !== "opt")) turns++;
  return tier;
}
count(0);
applyOpaquely(count, null, [-1]);
optimize(() => applyOpaquely(count, null, [1000]));

function leaves(bails) {
  const before = $jit.tier();
  (bails ? $jit.bailout : $jit.tier)();
  return before + " " + $jit.tier();
}
optimize(turn => (leaves(turn % 2 === 0), leaves(false).slice(0, 3)));
assertEq(leaves(true), "opt baseline");
