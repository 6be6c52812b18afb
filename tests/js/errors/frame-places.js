// Where a stack trace puts a call, and what it says of code that was made from a string. The right column is Node's.

let armed = false;
let error;
globalThis.mark = function () {
  if (armed) error = new Error();
  return 0;
};
globalThis.object = { mark };

// Each is the body of `run`, on the second line of `app.js`.
const TABLE = [
  ["mark()", "run (app.js:2:1)"],
  ["(function () { mark() })()", "eval (app.js:2:16)", "run (app.js:2:25)"],
  ["(function () { mark() }())", "eval (app.js:2:16)", "run (app.js:2:24)"],
  ["(() => mark())  ()", "eval (app.js:2:8)", "run (app.js:2:17)"],
  ["(mark)()", "run (app.js:2:7)"],
  ["(0, object.mark)()", "run (app.js:2:17)"],
  ["(() => mark)()()", "run (app.js:2:15)"],
  ["object.mark()", "run (app.js:2:8)"],
  ["object?.mark()", "run (app.js:2:9)"],
  ["object.mark?.()", "run (app.js:2:14)"],
  ["object['mark']()", "run (app.js:2:15)"],
  ["mark`text`", "run (app.js:2:5)"],
  ["eval('mark()\\n//# sourceURL=inner.js')", "eval (inner.js:1:1)", "run (app.js:2:1)"],
  ["new class A { a = mark() }", "<instance_members_initializer> (app.js:2:19)", "new A (app.js:2:5)"],
  ["class A { static a = mark() }", "<static_initializer> (app.js:2:22)"],
  ["class A { static { mark() } }", "<static_initializer> (app.js:2:20)"],
];

const frames = () => error.stack.split("\n    at ").slice(2);
function check(run, expected, note) {
  for (let turn = 0; turn <= 300; turn++) {
    armed = turn % 100 === 0;
    run();
    const found = armed && frames().map((frame) => frame.replace(/[^ (]*frame-places\.js/, "here"));
    if (armed) assertDeepEq(found.slice(0, expected.length), expected, note);
  }
}
for (const [body, ...expected] of TABLE) {
  check((0, eval)(`(function run() {\n${body}\n})\n//# sourceURL=app.js`), expected, body);
}
assert(frames()[1].startsWith("run ("), "a static block is one frame");

function direct() { eval("mark()"); }
function indirect() { (0, eval)("(function named() { mark() })()"); }
function dynamic() { new Function("mark()")(); }
function twice() { eval("(function inner() { eval('mark()') })()"); }
check(direct, ["eval (eval at direct (here:45:21), <anonymous>:1:1)", "direct (here:45:21)"]);
check(indirect, ["named (eval at indirect (here:46:32), <anonymous>:1:21)"]);
check(dynamic, ["eval (eval at dynamic (here:47:22), <anonymous>:3:1)", "dynamic (here:47:44)"]);
check(twice, ["eval (eval at inner (eval at twice (here:48:20)), <anonymous>:1:1)"]);

Error.prepareStackTrace = (_, [site]) => [
  site.getPosition(),
  site.getEvalOrigin().replace(/\(.*\)/, "()"),
  site.getFileName(),
  site.getScriptNameOrSourceURL(),
  site.getFunctionName(),
  site.isEval(),
];
function site(code) { return eval(code); }
assertDeepEq(site("'😀';\nnew Error().stack"), [6, "eval at site ()", undefined, undefined, "eval", true]);
assertDeepEq(site("new Error().stack\n//# sourceURL=a.js"), [0, "a.js", undefined, "a.js", "eval", true]);
