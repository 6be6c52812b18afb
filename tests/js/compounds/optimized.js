// flags: --records-tuples
// modes: default eager

// Each compound is needed only after a bailout, which makes it.
const cases = [
  [1, #[7, "b"], (x, fails) => { const it = #[x, "b"]; return fails ? it : it[0] + it.length && $jit.tier(); }],
  [1, #{ a: 7, b: -0 }, (x, fails) => { const it = #{ b: -0, a: x }; return fails ? it : Tuple.isTuple(it) || it.a + 1 && $jit.tier(); }],
  [2, #{ inner: #[7] }, (x, fails) => { const it = #{ inner: #[x] }; return fails ? it : Tuple.isTuple(it.inner) && $jit.tier(); }],
  [2, #{ a: 7, b: 7 }, (x, fails) => { const it = #{ ...#{ a: 0, b: x }, a: x }; return fails ? it : it.a === it.b && $jit.tier(); }],
];
for (const [least, expected, make] of cases) {
  optimize((turn) => make(turn & 0xff, false));
  const recovered = countOf("recovered", () => assert(Object.is(make(7, true), expected), String(make)));
  assert(recovered >= least, `${make} recovered ${recovered}`);
}

// What is not made takes no memory.
function distance(x, y) {
  const point = #{ ...#{ x: 0, y }, x };
  const pair = #[point.x, point.y];
  return pair[0] - pair[1] < 1e9 && $jit.tier();
}
function many() {
  for (let n = 0; n < 10000; n++) distance(n, 1);
}
optimize((turn) => distance(turn & 0xff, 1));
many();
assert(countOf("allocatedBytes", many) < 100000);

// An object is refused, although the tuple would never have been made.
function unused(item) {
  #[item];
  #{ ...#{ a: 1 }, a: item };
  return $jit.tier();
}
optimize(unused);
assertThrows(TypeError, () => unused({}));
