// The assertions that every file in these folders can use. A test fails by throwing, or by leaving a
// rejected promise unhandled.

function fail(expected, actual, note) {
  throw new Error((note ? note + ": " : "") + "expected " + expected + ", got " + actual);
}

function show(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return value + "n";
  if (Array.isArray(value)) return "[" + value.map(show).join(", ") + "]";
  if (value === 0 && 1 / value < 0) return "-0";
  if (typeof value !== "object" || value === null) return String(value);
  return "{" + Object.keys(value).map((key) => key + ": " + show(value[key])).join(", ") + "}";
}

function assert(condition, note) {
  if (condition !== true) fail("true", show(condition), note);
}

/** Compares as `Object.is` does. */
function assertEq(actual, expected, note) {
  const isSame =
    actual === expected ? actual !== 0 || 1 / actual === 1 / expected : actual !== actual && expected !== expected;
  if (!isSame) fail(show(expected), show(actual), note);
}

/** Compares prototypes and own enumerable properties, all the way down. */
function assertDeepEq(actual, expected, note) {
  function isAlike(a, b) {
    if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return Object.is(a, b);
    const keys = Object.keys(a);
    return (
      Object.getPrototypeOf(a) === Object.getPrototypeOf(b) &&
      Object.is(a.length, b.length) &&
      keys.length === Object.keys(b).length &&
      keys.every((key) => key in b && isAlike(a[key], b[key]))
    );
  }
  if (!isAlike(actual, expected)) fail(show(expected), show(actual), note);
}

/** `message` is optional, and is the whole text or a RegExp. Returns the error. */
function assertThrows(type, body, message) {
  try {
    body();
  } catch (error) {
    if (!(error instanceof type)) fail("a " + type.name, String(error));
    if (typeof message === "string") assertEq(error.message, message);
    else if (message && !message.test(error.message)) fail(message, show(error.message));
    return error;
  }
  fail("a " + type.name, "no exception");
}

/** Calls `body`, which returns `$jit.tier()`, until that says that it is optimized. */
function optimize(body) {
  for (let turn = 0; body(turn) !== "opt"; turn++) assert(turn < 1e8, "the function reaches the optimizing tier");
}

/** Whether this run has an optimizer, and leaves its code in place until an assumption fails. */
const optimizes = $jit.settings().topTier === "opt" && !$jit.settings().hasBailoutStress;

/** Like `optimize`, for a test that runs in every mode. Where that cannot be relied on, it only warms `body`. */
function heat(body) {
  if (optimizes) optimize(body);
  else for (let turn = 0; turn < 1000; turn++) body(turn);
}

/** Runs `body`, which must raise one of the totals of `$jit.stats()` if this run `optimizes`. */
function assertRaises(total, body, note) {
  const count = countOf(total, body);
  if (optimizes && count === 0) fail("more " + total, "none", note);
}

/** Runs `body`, and gives how much it raised one of the totals of `$jit.stats()`. */
function countOf(total, body) {
  const before = $jit.stats()[total] ?? 0;
  body();
  return ($jit.stats()[total] ?? 0) - before;
}

/** A source of numbers that is the same on every run: `random(n)` is a whole number below `n`. */
function seeded(seed) {
  return (bound) => {
    seed = (seed + 0x9e3779b9) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) % bound;
  };
}

/** `Reflect.apply`, which no compiler sees through. So the callee is not inlined, and gets code of its own. */
const applyOpaquely = new Proxy(Reflect.apply, {});
