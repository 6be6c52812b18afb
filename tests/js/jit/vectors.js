// A vectorized loop gives what the same loop gives when each element passes through a call.

const hasVectors = optimizes && $jit.settings().hasVectors;
const KINDS = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
const EDGES = [0, -0, NaN, 0.5, -0.5, 1.5, 2.5, 254.5, 255.5, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 2 ** 32 + 5, 1e300, -Infinity];
const LENGTH = 68;
const random = seeded(1);
const opaque = new Proxy((value) => value, {});

const small = () => random(200) - 50;
const fraction = () => small() / 4 + 0.125;
const fill = (Kind, make) => Kind.from({ length: LENGTH }, make);

/** The loop, and one that cannot be vectorized. Each takes arrays `a` and `b`, and gives `total`. */
function loops(body, step = 1) {
  const make = (extra) =>
    new Function(
      "a, b, total, end",
      `if (!a) return $jit.tier(); for (let i = 0; i < end; i += ${step}) { ${extra} ${body} } return total`,
    );
  return [make(""), make("opaque(0);")];
}

function compare([fast, slow], makeArguments, note) {
  const [own, other] = makeArguments();
  assertEq(applyOpaquely(fast, null, own), slow(...other), note);
  for (const index of [0, 1]) assertDeepEq([...own[index]], [...other[index]], note);
}

/** Warms a loop on tame numbers, and then puts an edge case in every lane in turn. */
function check(body, A, B, make = small, step = 1) {
  const note = `${body} on ${A.name} and ${B.name}`;
  const pair = loops(body, step);
  const twice = (a, b, total) => [[a, b, total, LENGTH - 4], [a.slice(), b.slice(), total, LENGTH - 4]];
  const [a, b] = [fill(A, make), fill(B, make)];
  const compiled = countOf("vectorLoops", () =>
    heat(() => (applyOpaquely(pair[0], null, [a.slice(), b.slice(), 0, optimizes ? LENGTH - 4 : 2]), applyOpaquely(pair[0], null, []))),
  );
  if (hasVectors) assert(compiled > 0, note);
  compare(pair, () => twice(fill(A, make), fill(B, make), 3), note);
  for (let lane = 0; lane < 8; lane++) {
    const odd = fill(A, make);
    odd[16 + lane] = EDGES[random(EDGES.length)];
    compare(pair, () => twice(odd, fill(B, make), lane ? 0 : 2 ** 31 - 100), note);
  }
}

for (const Kind of KINDS) {
  check("b[i] = a[i] + 1", Int16Array, Kind);
  check("b[i] = a[i] * 0.75", Kind, Kind, () => random(100));
}
check("b[i] = a[i] - b[i]", Array, Array);
check("b[i] = a[i] * b[i]", Array, Array, fraction);
check("b[i] = a[i] * b[i]", Int32Array, Int32Array, () => 1 + random(1000));
check("b[i] = a[i] + b[i]", Float32Array, Float32Array, fraction);
check("b[i] = (a[i] << 3 ^ i) >>> 1", Int32Array, Int32Array);
check("b[i] = (a[i] / 7 | 0) + (a[i] & 1023) % 10", Int32Array, Int32Array);
check("b[i] = a[i] > 20 ? a[i] : -1.5", Float64Array, Float64Array, fraction);
check("if (a[i] < b[i]) b[i] = a[i]", Uint8Array, Uint8Array);
for (const name of ["abs", "floor", "ceil", "trunc", "round", "fround"]) {
  check(`b[i] = Math.${name}(a[i])`, Float64Array, Float64Array, fraction);
}
check("b[i] = Math.max(0, Math.min(a[i], b[i]))", Float64Array, Float64Array, fraction);
check("total += a[i]", Int32Array, Int32Array);
check("total = total + Math.imul(a[i], b[i]) | 0", Int32Array, Int32Array);
check("total ^= a[i]", Int32Array, Int32Array);
check("if (a[i] > total) total = a[i]", Int32Array, Int32Array);
check("total = Math.min(total, a[i])", Int16Array, Int16Array);
check("if (a[i] === b[i]) total++", Uint8Array, Uint8Array, () => random(3));
check("if (a[i] > 1000) return i", Int32Array, Int32Array);
check("b[i] = b[i + 2] = a[i + 1] + a[i + 3] >> 1", Uint8ClampedArray, Uint8ClampedArray, small, 4);

// Views that overlap, at each distance in either direction.
const copying = loops("b[i] = a[i] + 1");
for (let turn = 0; turn < 4000; turn++) copying[0](new Int32Array(40), new Int32Array(40), 0, optimizes ? 40 : 1);
for (let distance = -10; distance <= 10; distance++) {
  const views = (whole = Int32Array.from({ length: 80 }, (_, index) => index * 3)) => [whole.subarray(10), whole.subarray(10 + distance), 0, 40];
  compare(copying, () => [views(), views()], `at ${distance}`);
}

// A loop that runs past an array's end stops storing there.
compare(copying, () => [0, 1].map(() => [new Int32Array(64).fill(4), new Int32Array(27), 0, 64]));
