// modes: default eager
// Each way of leaving optimized code gives the right result, in the function itself and from two inlined
// frames deep.

let tier, result;

/** Optimizes `call(usual)`, and expects `call(odd)` to start in optimized code and leave it for `reason`. */
function check(call, usual, odd, expected, reason) {
  optimize(() => (applyOpaquely(call, null, [usual]), tier));
  assertEq(countOf("bailouts." + reason, () => (result = applyOpaquely(call, null, [odd]))), 1, reason);
  assertEq(tier, "opt");
  assertEq(result, expected);
}

/** `source` is a function of `x`. Gives it as the outermost function, and under two that add to its result. */
function depths(source) {
  return [0, 2].map(depth => [
    depth,
    new Function(`
      const inner = x => { ${source} };
      const middle = x => 1 + inner(x);
      return x => { tier = $jit.tier(); ${depth ? "return 1 + middle(x);" : source} };
    `)(),
  ]);
}

for (const [depth, call] of depths("return x + 1000;")) {
  check(call, 1, 2 ** 31 - 1, 2 ** 31 + 999 + depth, "Overflow");
}

for (const [depth, call] of depths("return x.a * x.b;")) {
  check(call, { a: 2, b: 3 }, { b: 5, a: 7 }, 35 + depth, "Shape");
}

for (const [depth, call] of depths("x.before(); return x.value();")) {
  class Thing {
    value() {
      return 1;
    }
    before() {
      // The replacement happens inside a real call.
      applyOpaquely(this.action, null, []);
    }
  }
  const make = action => Object.assign(new Thing(), { action });
  const replace = () => (Thing.prototype.value = () => 40);
  const invalidations = countOf("invalidations", () => check(call, make(() => {}), make(replace), 40 + depth, "Invalidated"));
  assert(invalidations > 0);
}

// Only a bailout needs the sum, so optimized code does not compute it.
for (const [depth, call] of depths("const sum = x.a + x.b; return x.n > 0 ? sum * 1 : 0;")) {
  const recovered = countOf("recovered", () =>
    check(call, { a: 1, b: 2, n: 0 }, { a: 0x7fffffff, b: 9, n: 1 }, 2 ** 31 + 8 + depth, "NeverRan"),
  );
  assert(recovered > 0);
}

// A site that sees numbers and booleans in turn has a stub for each, and its code settles.
{
  const mark = Symbol(), isMarked = (value) => value[mark] !== undefined;
  const turns = () => {
    for (let turn = 0; turn < 1e5; turn++) assert(!isMarked(turn % 3 ? turn : true));
  };
  turns();
  assert(countOf("bailouts", turns) < 3);
}
