// modes: default eager
// Objects, arrays, closures and scope records that do not escape are not made, unless a bailout needs them.

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}

let tier;
function work(turns, leakAt) {
  tier = $jit.tier();
  let sum = 0;
  for (let i = 0; i < turns; i++) {
    const a = { x: i, y: 1 }, b = new Point(a.y, 2), pair = [i, 3];
    let count = 0;
    const step = () => (count += a.x + b.y);
    const ring = { a, twin: a, self: null };
    ring.self = ring;
    step();
    if (i === leakAt) return [ring, b, pair, step].concat();
    sum = (sum + count + pair[1]) | 0;
  }
  return sum;
}
const run = (...args) => applyOpaquely(work, null, args);

optimize(() => (run(2, -1), tier));
assert(countOf("allocatedBytes", () => assertEq(run(1e6, -1), (499999500000 + 5e6) | 0)) < 1e5);

let leaked;
assert(countOf("recovered", () => (leaked = run(10, 7))) >= 5);
const [ring, point, pair, step] = leaked;
assert(ring.self === ring && ring.a === ring.twin);
assertDeepEq([ring.a, point, pair], [{ x: 7, y: 1 }, new Point(1, 2), [7, 3]]);
ring.a.x = 100;
assertEq(step(), 9 + 102);

// A cell that is made late is whole before it is put where a collection can see it.
const kept = [];
for (let i = 0; i < 3e5; i++) kept.push({ i });
assert(kept.every(({ i }, index) => i === index));
