// flags: --records-tuples
// Each site meets every value in turn, and must go on giving what a site that has never run gives.
const values = [
  #{ a: 1, b: 2 }, #{ a: 1.5, b: -0 }, #{ a: 1.5, b: 0 }, #{ b: "b" }, #{ 0: "zero", length: 9 }, #{}, #{ A: 0, a: #[] },
  #[1, 2], #[-0], #[0], #[NaN, "s", 1n], #[], Object(#[1, 2]), Object(#{ a: 1, b: 2 }),
  [1, 2], { a: 1 }, "ab", 1, 1n, null, Symbol.iterator,
];
const bodies = [
  "x.a", "x.b", "x.length", "x[0]", "x[n & 3]", "x[(n & 1) * 0.5 * 2]", "x[n & 1 ? 'a' : 'length']", "x.at", "typeof x", "!x",
  "typeof x === 'tuple'", "typeof x === 'record'", "typeof x === 'object'", "Tuple.isTuple(x)",
  "x === y", "x == y", "x !== #[0]", "x == #[1, 2]", "x === 1", "x == null", "#[x, n][0]", "#{ x, y }", "#[x] === #[y]",
  "#{ ...x, a: n }", "#{ ...x, b: y }.b", "#{ ...x, b: n }.a", "#{ ...#{ a: n, b: 0 }, b: y }", "#[n, x][n & 3]", "[...x].length",
];
function outcome(site, x, y, n) {
  try {
    return site(x, y, n);
  } catch (error) {
    return error.message;
  }
}
let fresh = 0;
const compile = (body) => Function("x", "y", "n", `return ${body}; // ${fresh++}`);
for (const body of bodies) {
  const inputs = values.map((x, index) => [x, values[(index + 1) % values.length], index]).concat(values.map((x) => [x, x, 1]));
  const expected = inputs.map((input) => outcome(compile(body), ...input));
  for (const start of [0, 7]) {
    const site = compile(body);
    for (let step = 0; step < inputs.length; step++) {
      const index = (start + step) % inputs.length;
      for (let turn = 0; turn < 12; turn++) {
        assert(Object.is(outcome(site, ...inputs[index]), expected[index]), `${body} of input ${index}`);
      }
    }
  }
}
