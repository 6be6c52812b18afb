// modes: default eager
// BigInts that fit 64 bits are not made in optimized code, unless a bailout needs them.

let tier;
const MASK = (1n << 64n) - 1n, table = new BigUint64Array(4);
function mix(hash, turns, leakAt) {
  tier = $jit.tier();
  let sum = 0n;
  for (let i = 0; i < turns; i++) {
    const product = (hash ^ BigInt(i & 255)) * 0x100000001b3n;
    if (i === leakAt) return [product, hash, sum];
    hash = product & MASK;
    hash = BigInt.asUintN(64, hash ^ (hash << 13n)) ^ (hash >> 7n);
    table[i & 3] = hash;
    sum = (sum * 31n - BigInt.asIntN(32, table[i & 3])) % 1000000007n;
  }
  return [hash, sum];
}
const run = (...args) => applyOpaquely(mix, null, args);

const [whole, leaked] = [run(1n, 40, -1), run(1n, 1, 1)];
optimize(() => (run(0xcbf29ce484222325n, 40, -1), tier));
assertDeepEq(run(1n, 40, -1), whole);
assert(countOf("allocatedBytes", () => run(1n, 1e6, -1)) < 1e5);

let found;
assert(countOf("recovered", () => (found = run(1n, 2, 1))) >= 3);
assertDeepEq(found, [(leaked[0] ^ 1n) * 0x100000001b3n, ...leaked]);

// Each operator, heated on one size and then given the edges of all. What `eval` runs never gets hot.
const edges = [0n, 1n, -1n, 63n, 64n, 2n ** 32n, 2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n), MASK, MASK + 1n];
for (const operator of ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "==="]) {
  for (const warm of [5n, 2n ** 63n + 5n, 2n ** 70n]) {
    for (const right of edges) {
      const apply = Function("a", "b", `globalThis.last = $jit.tier(); return a ${operator} b;`);
      optimize(() => (applyOpaquely(apply, null, [warm, 1n]), globalThis.last));
      const outcome = (body) => { try { return body(); } catch (error) { return error.name; } };
      for (const left of edges) {
        assertEq(outcome(() => apply(left, right)), outcome(() => eval(`(${left}n) ${operator} (${right}n)`)), `${left} ${operator} ${right}`);
      }
    }
  }
}
