// flags: --max-heap=64
// modes: eager
// A function stays in its tier if the next compiler could take much of the heap limit.

const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");

function tierOf(variables) {
  const body =
    numbered(variables, (i) => `let v${i} = 0;`) +
    numbered(variables, (i) => `if (x & ${(i % 8) + 1}) v${i}++;`) +
    `return [$jit.tier(), ${numbered(variables, (i) => `v${i} + `)} 0]`;
  const run = Function("x", body);
  for (let x = 0; x < 64; x++) applyOpaquely(run, undefined, [x]);
  const [tier, sum] = applyOpaquely(run, undefined, [15]);
  assertEq(sum, variables);
  return tier;
}

assertEq(tierOf(20), "opt");
assertEq(tierOf(600), "baseline");

const long = Function("o", "o.a = o.b + o.c;".repeat(30000) + "return $jit.tier()");
for (let turn = 0; turn < 5; turn++) assertEq(long({ b: 1, c: 2 }), "interp");
