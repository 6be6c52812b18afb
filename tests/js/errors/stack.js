// Stack traces have V8's form, and are the same in every tier.

const frames = (error) => error.stack.split("\n").slice(1).map((line) => line.replace(/^ {4}at (.*?) ?\(?[^ ]*:(\d+):\d+\)?$/, "$1:$2"));

class Failure extends Error {}
function inner(fails) {
  return fails ? new Failure("lost") : undefined;
}
function Outer(fails) {
  this.error = inner(fails);
}
let error;
for (let turn = 0; turn <= 3000; turn++) ({ error } = new Outer(turn === 3000));
assertEq(error.stack.split("\n")[0], "Error: lost");
assertDeepEq(frames(error), ["inner:7", "new Outer:10", ":13"]);

function capture(target) {
  Error.captureStackTrace(target, capture);
  return target;
}
assertDeepEq(frames(capture({ name: "Mine" })), [":21"]);

const recurse = (depth) => (depth === 0 ? new Error() : [recurse(depth - 1)][0]);
assertEq(frames(recurse(50)).length, 10);
Error.stackTraceLimit = 2;
assertEq(frames(recurse(50)).length, 2);

error.stack = "mine";
assertEq(error.stack, "mine");
assertDeepEq(Object.keys(error), []);

// Compiled code calls past these, so no tier shows them.
Error.stackTraceLimit = 10;
const trace = () => new Error();
const bound = trace.bind(null);
function* traces() {
  yield trace();
}
const attempt = (body) => { try { return body(); } catch (error) { return error; } };
const names = (error) => frames(error).map((frame) => frame.replace(/:\d+$/, "")).join();
function forward(length) {
  return [trace.call(), trace.apply(null, []), bound(), traces().next().value, attempt(() => new Array(length))];
}
for (let turn = 0; turn <= 3000; turn++) {
  const errors = forward(turn % 1000 ? 1 : -1);
  if (turn % 1000) continue;
  assertDeepEq(errors.map(names), ["trace,forward,", "trace,forward,", "trace,forward,", "trace,traces,forward,", ",attempt,forward,"]);
}
