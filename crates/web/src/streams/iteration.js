// Streams as async iterators, and iterables as streams. https://streams.spec.whatwg.org/#rs-asynciterator

const { AsyncIteratorPrototype, TypeError, createObject } = require("natives");
const { chain, ignore, isPending, newPromise, promising, reject, resolve, resolved } = require("platform/promises.js");
const { State, isObject, setTag, unwrap } = require("platform/idl.js");
const { DefaultReader } = require("streams/reader.js");

/** What a read gives in place of a chunk. */
const END = { __proto__: null };

/** https://webidl.spec.whatwg.org/#js-asynchronous-iterator-prototype-object */
class Cursor extends State {
  isFinished = false;
  /** The result of the latest call. @type {Promise<unknown> | null} */
  #latest = null;

  /** @param {DefaultReader} reader @param {boolean} keepsStream */
  constructor(reader, keepsStream) {
    super();
    this.reader = reader;
    this.keepsStream = keepsStream;
  }

  /** @param {() => Promise<unknown>} step */
  afterOthers(step) {
    const isFree = this.#latest === null || !isPending(this.#latest);
    return (this.#latest = isFree ? step() : chain(this.#latest, step, step));
  }

  next() {
    if (this.isFinished) return resolved({ value: undefined, done: true });
    const read = newPromise();
    const finish = () => {
      this.isFinished = true;
      this.reader.release();
    };
    this.reader.read({
      chunk: (chunk) => resolve(read, chunk),
      close() {
        finish();
        resolve(read, END);
      },
      error(reason) {
        finish();
        reject(read, reason);
      },
    });
    return chain(read, (chunk) => (chunk === END ? { value: undefined, done: true } : { value: chunk, done: false }));
  }

  /** @param {unknown} value */
  stop(value) {
    if (this.isFinished) return resolved();
    this.isFinished = true;
    const result = this.keepsStream ? resolved() : this.reader.stream.cancel(value);
    this.reader.release();
    return result;
  }
}

const PROTOTYPE = {
  __proto__: AsyncIteratorPrototype,

  next() {
    return promising(() => {
      const cursor = unwrap(this, Cursor);
      return cursor.afterOthers(() => cursor.next());
    });
  },

  return(value) {
    return promising(() => {
      const cursor = unwrap(this, Cursor);
      const stopped = cursor.afterOthers(() => cursor.stop(value));
      return chain(stopped, () => ({ value, done: true }));
    });
  },
};
setTag(PROTOTYPE, "ReadableStream AsyncIterator");

/** @param {import("./readable.js").ReadableState} stream @param {boolean} keepsStream Leaving the loop does not cancel it. */
function iterate(stream, keepsStream) {
  return createObject(PROTOTYPE, new Cursor(new DefaultReader(stream), keepsStream));
}

/** @param {unknown} result */
function checkResult(result) {
  if (!isObject(result)) throw new TypeError(`An iterator gave ${describe(result)}, and not an object`);
  return result;
}

/** https://streams.spec.whatwg.org/#readable-stream-from-iterable @param {any} iterable @returns {import("./controller.js").Source} */
function sourceOf(iterable) {
  const isMissing = iterable === undefined || iterable === null;
  const asyncMethod = isMissing ? undefined : getMethod(iterable, symbolAsyncIterator);
  const method = asyncMethod ?? (isMissing ? undefined : getMethod(iterable, symbolIterator));
  if (method === undefined) throw new TypeError(`${describe(iterable)} is not iterable`);
  const iterator = checkResult(callFunction(method, iterable));
  const next = iterator.next;

  /** Awaits a result, or the value in that of an iterator that is not async. */
  const awaiting = (result, use) => {
    if (asyncMethod !== undefined) return chain(resolved(result), (given) => use(checkResult(given)));
    const { done, value } = checkResult(result);
    return chain(resolved(value), (given) => use({ done, value: given }));
  };
  return {
    start: ignore,
    pull: (controller) =>
      promising(() =>
        awaiting(callFunction(next, iterator), (result) => {
          if (result.done) controller.close();
          else controller.enqueue(result.value);
        }),
      ),
    cancel: (reason) =>
      promising(() => {
        const stop = getMethod(iterator, "return");
        return stop === undefined ? resolved() : awaiting(callFunction(stop, iterator, reason), ignore);
      }),
  };
}

module.exports = { iterate, sourceOf };
