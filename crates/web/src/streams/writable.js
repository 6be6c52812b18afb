// Writable streams, and their controllers. https://streams.spec.whatwg.org/#ws-class

const { RangeError, TypeError } = require("natives");
const { Queue } = require("platform/originals.js");
const promises = require("platform/promises.js");
const { ignore, newPromise, promising, reject, rejectQuietly, rejected, resolve, resolved, upon } = promises;
const idl = require("platform/idl.js");
const { State, construct, interfaces, isObject, optional, refuseConstruction, toCallback, toDictionary } = idl;
const { toState, unwrap, wrap } = idl;
const { SignalState } = require("events/abort.js");
const { SizedQueue, readStrategy, toStrategy } = require("streams/queue.js");
const { WritableStreamDefaultWriter, Writer } = require("streams/writer.js");

/**
 * @typedef {object} Sink
 * @property {(controller: SinkController) => unknown} start
 * @property {(chunk: unknown, controller: SinkController) => Promise<unknown>} write
 * @property {() => Promise<unknown>} close
 * @property {(reason: unknown) => Promise<unknown>} abort
 */

class WritableState extends State {
  /** It is erroring while the sink finishes what it was doing. @type {"writable" | "closed" | "erroring" | "errored"} */
  state = "writable";
  /** Why it is erroring or errored. @type {unknown} */
  reason = undefined;
  hasBackpressure = false;
  /** @type {Writer | undefined} */
  writer = undefined;
  /** @type {SinkController} */
  controller = undefined;
  /** The promises of the writes that the sink has yet to be given. @type {Queue<Promise<void>>} */
  writes = new Queue();
  /** That of the write or the close that the sink is doing. @type {Promise<void> | undefined} */
  inFlight = undefined;
  /** From the call of `close` until its end. @type {Promise<void> | undefined} */
  closing = undefined;
  /** @type {{promise: Promise<void>, reason: unknown, isTooLate: boolean} | undefined} */
  #aborting = undefined;

  /** A stream over a sink of the library's. @param {Sink} sink @param {import("./queue.js").Strategy} strategy */
  static of(sink, strategy) {
    const stream = new WritableState();
    wrap(WritableStream, stream);
    new SinkController(stream, sink, strategy).start();
    return stream;
  }

  checkIsUnlocked() {
    if (this.writer !== undefined) throw new TypeError("The WritableStream is locked");
  }

  get isClosing() {
    return this.closing !== undefined;
  }

  get isClosingOrClosed() {
    return this.isClosing || this.state === "closed";
  }

  get isFailing() {
    return this.state === "erroring" || this.state === "errored";
  }

  get isOver() {
    return this.state === "closed" || this.state === "errored";
  }

  get desiredSize() {
    if (this.state === "writable") return this.controller.desiredSize;
    return this.state === "closed" ? 0 : null;
  }

  /** @param {unknown} reason @returns {Promise<void>} */
  abort(reason) {
    if (!this.isOver) this.controller.signal.abort(reason);
    // The signal's listeners may have changed anything.
    if (this.isOver) return resolved();
    if (this.#aborting !== undefined) return this.#aborting.promise;
    const promise = newPromise();
    const isTooLate = this.state === "erroring";
    this.#aborting = { promise, reason, isTooLate };
    if (!isTooLate) this.startErroring(reason);
    return promise;
  }

  /** @returns {Promise<void>} */
  close() {
    if (this.isOver || this.isClosing) return rejected(new TypeError("The WritableStream is already closed or errored"));
    const promise = (this.closing = newPromise());
    if (this.writer !== undefined && this.hasBackpressure && this.state === "writable") resolve(this.writer.ready);
    this.controller.close();
    return promise;
  }

  /** The sink has failed. @param {unknown} reason */
  fail(reason) {
    if (this.state === "writable") this.startErroring(reason);
    else this.finishErroring();
  }

  /** @param {unknown} reason */
  startErroring(reason) {
    this.state = "erroring";
    this.reason = reason;
    if (this.writer !== undefined) this.writer.ready = rejectQuietly(this.writer.ready, reason);
    if (this.inFlight === undefined && this.controller.isStarted) this.finishErroring();
  }

  finishErroring() {
    this.state = "errored";
    this.controller.queue.clear();
    this.writes.drain((promise) => reject(promise, this.reason));
    const aborting = this.#aborting;
    this.#aborting = undefined;
    if (aborting === undefined || aborting.isTooLate) {
      if (aborting !== undefined) reject(aborting.promise, this.reason);
      return this.#rejectClosing();
    }
    const settling = (settle) => (outcome) => {
      settle(outcome);
      this.#rejectClosing();
    };
    upon(
      this.controller.abort(aborting.reason),
      settling(() => resolve(aborting.promise)),
      settling((reason) => reject(aborting.promise, reason)),
    );
  }

  #rejectClosing() {
    if (this.closing !== undefined) reject(this.closing, this.reason);
    this.closing = undefined;
    if (this.writer !== undefined) this.writer.closed = rejectQuietly(this.writer.closed, this.reason);
  }

  finishClosing() {
    resolve(this.closing);
    this.closing = this.inFlight = this.reason = undefined;
    if (this.#aborting !== undefined) resolve(this.#aborting.promise);
    this.#aborting = undefined;
    this.state = "closed";
    if (this.writer !== undefined) resolve(this.writer.closed);
  }

  /** @param {unknown} reason */
  failClosing(reason) {
    reject(this.closing, reason);
    this.closing = this.inFlight = undefined;
    if (this.#aborting !== undefined) reject(this.#aborting.promise, reason);
    this.#aborting = undefined;
    this.fail(reason);
  }

  updateBackpressure() {
    if (this.isClosing || this.state !== "writable") return;
    const hasBackpressure = this.controller.desiredSize <= 0;
    if (this.writer !== undefined && hasBackpressure !== this.hasBackpressure) {
      if (hasBackpressure) this.writer.ready = newPromise();
      else resolve(this.writer.ready);
    }
    this.hasBackpressure = hasBackpressure;
  }

  show() {
    return { locked: this.writer !== undefined, state: this.state };
  }
}

/** Follows the last chunk in the queue. */
const CLOSE = {};

class SinkController extends State {
  queue = new SizedQueue();
  signal = new SignalState();
  isStarted = false;
  /** Until it has been closed or aborted, or has failed. @type {Sink | undefined} */
  #sink;
  #strategy;

  /** @param {WritableState} stream @param {Sink} sink @param {import("./queue.js").Strategy} strategy */
  constructor(stream, sink, strategy) {
    super();
    this.stream = stream;
    this.#sink = sink;
    this.#strategy = strategy;
    stream.controller = this;
  }

  start() {
    this.stream.updateBackpressure();
    const onStarted = () => {
      this.isStarted = true;
      this.#advance();
    };
    upon(resolved(this.#sink.start(this)), onStarted, (reason) => {
      this.isStarted = true;
      this.stream.fail(reason);
    });
  }

  get desiredSize() {
    return this.#strategy.highWaterMark - this.queue.total;
  }

  /** @param {unknown} chunk */
  sizeOf(chunk) {
    try {
      if (this.#sink !== undefined) return this.#strategy.size(chunk);
    } catch (error) {
      this.error(error);
    }
    return 1;
  }

  /** @param {unknown} chunk @param {number} size */
  write(chunk, size) {
    try {
      this.queue.push(chunk, size);
    } catch (error) {
      return this.error(error);
    }
    this.stream.updateBackpressure();
    this.#advance();
  }

  close() {
    this.queue.push(CLOSE, 0);
    this.#advance();
  }

  /** @param {unknown} reason */
  abort(reason) {
    const result = this.#sink.abort(reason);
    this.#sink = undefined;
    return result;
  }

  /** @param {unknown} reason */
  error(reason) {
    if (this.stream.state !== "writable") return;
    this.#sink = undefined;
    this.stream.startErroring(reason);
  }

  /** Gives the sink its next job, if it is free. */
  #advance() {
    const stream = this.stream;
    if (!this.isStarted || stream.inFlight !== undefined) return;
    if (stream.state === "erroring") return stream.finishErroring();
    if (this.queue.length === 0) return;
    const chunk = this.queue.peek();
    if (chunk !== CLOSE) {
      stream.inFlight = stream.writes.shift();
      return upon(this.#sink.write(chunk, this), this.#onWritten, this.#onWriteFailed);
    }
    stream.inFlight = stream.closing;
    this.queue.shift();
    const closed = this.#sink.close();
    this.#sink = undefined;
    upon(closed, () => stream.finishClosing(), (reason) => stream.failClosing(reason));
  }

  #onWritten = () => {
    resolve(this.stream.inFlight);
    this.stream.inFlight = undefined;
    this.queue.shift();
    this.stream.updateBackpressure();
    this.#advance();
  };

  #onWriteFailed = (reason) => {
    if (this.stream.state === "writable") this.#sink = undefined;
    reject(this.stream.inFlight, reason);
    this.stream.inFlight = undefined;
    this.stream.fail(reason);
  };

  show() {
    return { stream: this.stream.object };
  }
}

class WritableStreamDefaultController {
  constructor() {
    refuseConstruction();
  }

  get signal() {
    return unwrap(this, SinkController).signal.object;
  }

  error(reason = undefined) {
    unwrap(this, SinkController).error(reason);
  }
}

/** @param {unknown} value */
function toWritable(value) {
  return toState(value, WritableState, "a WritableStream");
}

/** The sink that a script describes. @param {any} given @returns {Sink} */
function toSink(given) {
  const members = toDictionary(given);
  const abort = optional(members.abort, toCallback, "A sink's abort") ?? ignore;
  const close = optional(members.close, toCallback, "A sink's close") ?? ignore;
  const start = optional(members.start, toCallback, "A sink's start") ?? ignore;
  const type = members.type;
  const write = optional(members.write, toCallback, "A sink's write") ?? ignore;
  if (type !== undefined) throw new RangeError("A sink cannot have a type");
  return {
    start: (controller) => callFunction(start, given, wrap(WritableStreamDefaultController, controller)),
    write: (chunk, controller) => promising(() => resolved(callFunction(write, given, chunk, controller.object))),
    close: () => promising(() => resolved(callFunction(close, given))),
    abort: (reason) => promising(() => resolved(callFunction(abort, given, reason))),
  };
}

/** @param {unknown} receiver */
function unlocked(receiver) {
  const stream = unwrap(receiver, WritableState);
  stream.checkIsUnlocked();
  return stream;
}

class WritableStream {
  constructor(sink = undefined, strategy = undefined) {
    if (sink !== undefined && !isObject(sink)) throw new TypeError("A stream's sink must be an object");
    const given = readStrategy(strategy);
    const stream = new WritableState();
    construct(new.target, WritableStream, stream);
    new SinkController(stream, toSink(sink), toStrategy(given, 1)).start();
    return stream.object;
  }

  get locked() {
    return unwrap(this, WritableState).writer !== undefined;
  }

  abort(reason = undefined) {
    return promising(() => unlocked(this).abort(reason));
  }

  close() {
    return promising(() => unlocked(this).close());
  }

  getWriter() {
    return wrap(WritableStreamDefaultWriter, new Writer(unwrap(this, WritableState)));
  }
}

module.exports = { ...interfaces({ WritableStream, WritableStreamDefaultController }), WritableState, toWritable };
