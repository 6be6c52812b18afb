// The heading of a stack, `Error.prepareStackTrace`, and a function's `caller`.

const heading = (error) => error.stack.split("\n")[0];
class Refusal extends Error {
  name = "Refusal";
}
assertEq(heading(new Refusal("no")), "Refusal: no");
function OldStyle(message) {
  Error.captureStackTrace(this, OldStyle);
  this.name = "OldStyle";
  this.message = message;
}
const old = new OldStyle("no");
assertEq(heading(old), "OldStyle: no");
old.message = "too late";
assertEq(heading(old), "OldStyle: no");
assertDeepEq(Reflect.ownKeys(old), ["stack", "name", "message"]);
assertDeepEq(Reflect.ownKeys({ ...old }), ["name", "message"]);
old.stack = "mine";
assertEq(old.stack, "mine");

function sites() {
  Error.prepareStackTrace = (_, all) => all;
  const holder = {};
  Error.captureStackTrace(holder, sites);
  const { stack } = holder;
  Error.prepareStackTrace = undefined;
  return stack;
}
const plugin = { load() { return sites(); } };
const [site] = plugin.load();
const answers = "getFunctionName getMethodName getTypeName getLineNumber getColumnNumber isToplevel isConstructor isAsync isEval";
assertDeepEq(answers.split(" ").map((name) => site[name]()), ["load", "load", "Object", 30, 34, false, false, false, false]);
assertEq(site.getThis(), plugin);
assertEq(site.getFunction(), plugin.load);
assertEq(String(site), `Object.load (${site.getFileName()}:30:34)`);
assertThrows(TypeError, () => site.getThis.call({}));

// Strict code hides itself and its callers.
function guarded() { "use strict"; return [sites()][0]; }
const hidden = { call() { return guarded(); } }.call();
assertDeepEq(hidden.slice(0, 2).flatMap((it) => [it.getThis(), it.getFunction()]), Array(4).fill(undefined));

// The hook is not called from within itself, and what it throws reaches the reader.
Error.prepareStackTrace = (error) => `${error.message}, ${heading(new Error("inner"))}`;
assertEq(new Error("outer").stack, "outer, Error: inner");
Error.prepareStackTrace = () => { throw new RangeError(); };
assertThrows(RangeError, () => new Error().stack);
Error.prepareStackTrace = undefined;

function whoCalls() { return whoCalls.caller; }
function sloppyCaller() { return whoCalls(); }
function strictCaller() { "use strict"; return [whoCalls()][0]; }
assertEq(sloppyCaller(), sloppyCaller);
assertEq(strictCaller(), null);
assertEq([1].map(whoCalls)[0], null);
assertEq(whoCalls.caller, null);

// A closure and a receiver that optimized code never makes are the very ones that a script finds on the stack.
let tier;
let peeks = false;
function peek() {
  tier = $jit.tier();
  if (!peeks) return undefined;
  const [, site] = sites();
  site.getThis().count++;
  return peek.caller;
}
function user() {
  const object = { count: 0, method: function () { return peek(); } };
  return [object.method() === object.method, object.count];
}
heat(() => (user(), tier));
peeks = true;
for (let turn = 0; turn < 2000; turn++) assertDeepEq(user(), [true, 1]);
