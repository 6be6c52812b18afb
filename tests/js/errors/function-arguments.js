// A sloppy function's `arguments` property. The expected values are Node's.

let armed = false;
let seen;
let tier;
function peek(owner) {
  tier = $jit.tier();
  if (armed) seen = owner.arguments;
  return 0;
}

function unused(a, b) { return peek(unused); }
function assigned(a, b) { a = b + 0.5; peek(assigned); a = 9; return a; }
function overwritten(a) { a = peek(overwritten); return a; }
function captured(a) { a = 5; return [() => a, peek(captured)]; }
function aliased(a) { a = 5; arguments[1] = 7; return peek(aliased); }
function defaulted(a = 3, ...rest) { return peek(defaulted); }
function looping(a, b) { for (let turn = 0; turn < 3; turn++) a += turn; return peek(looping); }
function recursive(depth) { return depth ? recursive(depth - 1) : peek(recursive); }
function Made(a) { peek(Made); }

const TABLE = [
  [(n) => unused(n, "b"), (n) => [n, "b"]],
  [(n) => unused(), (n) => []],
  [(n) => unused(1, 2, n * 1.5, [n]), (n) => [1, 2, n * 1.5, [n]]],
  [(n) => unused.apply(null, [n, n, n]), (n) => [n, n, n]],
  [(n) => assigned(0, n), (n) => [n + 0.5, n]],
  [(n) => overwritten(n + 1), (n) => [n + 1]],
  [(n) => captured(n), (n) => [n]],
  [(n) => aliased(n, n), (n) => [n, n]],
  [(n) => defaulted(n, 1), (n) => [n, 1]],
  [(n) => looping(n, { n }), (n) => [n + 3, { n }]],
  [(n) => recursive(2), (n) => [0]],
  [(n) => new Made(n), (n) => [n]],
];
for (const [call, expected] of TABLE) {
  const step = new Function("call", "n", `return call(n); // ${call}`);
  for (let turn = 0; turn <= 3000; turn++) {
    armed = turn % 100 === 0;
    step(call, turn);
    if (armed) assertDeepEq([...seen], expected(turn), String(call));
  }
}

// It is a new object each time, and changing it changes nothing.
function copies(a) {
  const first = copies.arguments;
  first[0] = 2;
  return [a, first === copies.arguments, first.callee === copies, Object.prototype.toString.call(first)];
}
assertDeepEq(copies(1), [1, false, true, "[object Arguments]"]);
assertEq(copies.arguments, null);

// An argument that optimized code never makes is the very one that a script finds.
function touch() {
  tier = $jit.tier();
  if (armed) touch.caller.arguments[0].count++;
}
function ignores(box) { touch(); }
function user() {
  const box = { count: 0 };
  ignores(box);
  return box.count;
}
armed = false;
heat(() => (user(), tier));
armed = true;
for (let turn = 0; turn < 2000; turn++) assertEq(user(), 1);

// The optimizer takes over at a loop, with one parameter dead and the other only written.
function long(a, b) {
  for (let turn = 0; turn < 300000; turn++) b = turn;
  return [...long.arguments];
}
assertDeepEq(long("kept", 0), ["kept", 299999]);
