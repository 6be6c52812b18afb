// Queues with sizes, and the strategies that give the sizes. https://streams.spec.whatwg.org/#qs

const { RangeError, TypeError } = require("natives");
const { Queue } = require("platform/originals.js");
const { State, construct, interfaces, optional, toCallback, toDictionary, unwrap } = require("platform/idl.js");

/** @typedef {{highWaterMark: number, size: (chunk: unknown) => number}} Strategy */

class SizedQueue {
  total = 0;
  /** @type {Queue<{value: unknown, size: number}>} */
  #entries = new Queue();

  get length() {
    return this.#entries.length;
  }

  /** @param {unknown} value @param {number} size */
  push(value, size) {
    if (!(size >= 0 && size < Infinity)) throw new RangeError(`A chunk's size cannot be ${size}`);
    this.#entries.push({ value, size });
    this.total += size;
  }

  peek() {
    return this.#entries.peek().value;
  }

  shift() {
    const { value, size } = this.#entries.shift();
    // Rounding can take the total below zero.
    this.total = this.total > size ? this.total - size : 0;
    return value;
  }

  clear() {
    this.#entries.drain();
    this.total = 0;
  }
}

/** @param {number} highWaterMark @returns {Strategy} */
function counting(highWaterMark) {
  return { highWaterMark, size: one };
}

function one() {
  return 1;
}

/** Reads the dictionary, which `toStrategy` later checks. @param {unknown} value */
function readStrategy(value) {
  const members = toDictionary(value);
  const highWaterMark = optional(members.highWaterMark, (mark) => +mark);
  return { highWaterMark, size: optional(members.size, toCallback, "A strategy's size") };
}

/** @param {ReturnType<typeof readStrategy>} given @param {number} usualMark @returns {Strategy} */
function toStrategy(given, usualMark) {
  const { highWaterMark = usualMark, size } = given;
  if (!(highWaterMark >= 0)) throw new RangeError(`A highWaterMark cannot be ${highWaterMark}`);
  return { highWaterMark, size: size === undefined ? one : (chunk) => +size(chunk) };
}

class StrategyState extends State {
  /** @param {unknown} init */
  constructor(init) {
    super();
    const mark = toDictionary(init).highWaterMark;
    if (mark === undefined) throw new TypeError("A queuing strategy needs a highWaterMark");
    this.highWaterMark = +mark;
  }

  show() {
    return { highWaterMark: this.highWaterMark };
  }
}

class ByteStrategyState extends StrategyState {}
class CountStrategyState extends StrategyState {}

// Both are named `size`.
const BY_BYTES = { size: (chunk) => chunk.byteLength };
const BY_COUNT = { size: () => 1 };

class ByteLengthQueuingStrategy {
  constructor(init) {
    return construct(new.target, ByteLengthQueuingStrategy, new ByteStrategyState(init));
  }

  get highWaterMark() {
    return unwrap(this, ByteStrategyState).highWaterMark;
  }

  get size() {
    unwrap(this, ByteStrategyState);
    return BY_BYTES.size;
  }
}

class CountQueuingStrategy {
  constructor(init) {
    return construct(new.target, CountQueuingStrategy, new CountStrategyState(init));
  }

  get highWaterMark() {
    return unwrap(this, CountStrategyState).highWaterMark;
  }

  get size() {
    unwrap(this, CountStrategyState);
    return BY_COUNT.size;
  }
}

module.exports = {
  ...interfaces({ ByteLengthQueuingStrategy, CountQueuingStrategy }),
  SizedQueue,
  counting,
  readStrategy,
  toStrategy,
};
