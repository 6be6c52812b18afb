// Promises, with nothing looked up on `Promise` or its prototype. An `await` would read `constructor`.

const { isPending, markHandled, newPromise, reject, resolve, soon, upon } = require("natives");

function ignore() {}

/** @template T @param {T | Promise<T>} [value] @returns {Promise<T>} */
function resolved(value) {
  const promise = newPromise();
  resolve(promise, value);
  return promise;
}

/** @param {unknown} reason @returns {Promise<never>} */
function rejected(reason) {
  const promise = newPromise();
  reject(promise, reason);
  return promise;
}

/** The promise that `body` gives, or one of what it throws. @template T @param {() => Promise<T>} body */
function promising(body) {
  try {
    return body();
  } catch (error) {
    return rejected(error);
  }
}

/** @param {Promise<unknown>} promise @param {(input: any) => unknown} handler @param {unknown} input */
function settleWith(promise, handler, input) {
  let result;
  try {
    result = handler(input);
  } catch (error) {
    return reject(promise, error);
  }
  resolve(promise, result);
}

/**
 * What `then` does. `upon` is the same with no result.
 * @template T
 * @param {Promise<T>} promise
 * @param {(value: T) => unknown} onFulfilled
 * @param {(reason: unknown) => unknown} [onRejected]
 */
function chain(promise, onFulfilled, onRejected) {
  const result = newPromise();
  upon(
    promise,
    (value) => settleWith(result, onFulfilled, value),
    (reason) => (onRejected === undefined ? reject(result, reason) : settleWith(result, onRejected, reason)),
  );
  return result;
}

/**
 * The promise, or a new one if that has settled, as a rejection that nobody need handle.
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 */
function rejectQuietly(promise, reason) {
  const target = isPending(promise) ? promise : newPromise();
  markHandled(target);
  reject(target, reason);
  return target;
}

module.exports = {
  chain,
  ignore,
  isPending,
  markHandled,
  newPromise,
  promising,
  reject,
  rejectQuietly,
  rejected,
  resolve,
  resolved,
  settleWith,
  soon,
  upon,
};
