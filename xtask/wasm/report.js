// @ts-check
// Runs after `testharness.js`. It prints a line of JSON for each test, and `done` after the last.

/** @typedef {{ name: string, status: number, message: string | null }} Result */

/** @param {string[]} leftOut The names of tests that are to fail without running. */
function reportTests(leftOut) {
  /** @type {any} */
  const harness = globalThis;
  const print = console.log;
  harness.setup({ explicit_done: true });
  harness.add_result_callback((/** @type {Result} */ { name, status, message }) => {
    print(JSON.stringify({ name: name.toWellFormed(), failure: status === 0 ? null : String(message).toWellFormed() }));
  });
  harness.add_completion_callback(() => print("done"));

  for (const kind of ["test", "promise_test"]) {
    const add = harness[kind];
    harness[kind] = (/** @type {Function} */ body, /** @type {string} */ name, /** @type {unknown} */ properties) =>
      add(leftOut.includes(name) ? () => harness.assert_unreached("left out") : body, name, properties);
  }

  // `limits.any.js` uses names that this harness no longer has.
  harness.assertEquals = harness.assert_equals;
  harness.assert_throws = (/** @type {Error} */ like, /** @type {Function} */ body) =>
    harness.assert_throws_js(like.constructor, body);
  harness.promise_rejects = (/** @type {unknown} */ test, /** @type {Error} */ like, /** @type {unknown} */ promise) =>
    harness.promise_rejects_js(test, like.constructor, promise);
}
