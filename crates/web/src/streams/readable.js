// Readable streams. https://streams.spec.whatwg.org/#rs-class

const { RangeError, TypeError } = require("natives");
const { chain, ignore, markHandled, promising, rejected, resolve, resolved } = require("platform/promises.js");
const idl = require("platform/idl.js");
const { State, construct, defineHidden, interfaces, isObject, optional, toCallback, toChoice, toCount } = idl;
const { toDictionary, toState, unwrap, wrap } = idl;
const { counting, readStrategy, toStrategy } = require("streams/queue.js");
const { DefaultController, ReadableStreamDefaultController } = require("streams/controller.js");
const readers = require("streams/reader.js");

/** @typedef {import("./controller.js").Source} Source */

class ReadableState extends State {
  /** @type {"readable" | "closed" | "errored"} */
  state = "readable";
  /** Why it is errored. @type {unknown} */
  reason = undefined;
  isDisturbed = false;
  isOfBytes = false;
  /** @type {any} */
  reader = undefined;
  /** @type {any} */
  controller = undefined;

  /** A stream over a source of the library's. @param {Source} source @param {import("./queue.js").Strategy} [strategy] */
  static of(source, strategy = counting(1)) {
    const stream = new ReadableState();
    wrap(ReadableStream, stream);
    new DefaultController(stream, source, strategy).start();
    return stream;
  }

  /** @param {Source} source */
  static ofBytes(source) {
    const stream = new ReadableState();
    wrap(ReadableStream, stream);
    stream.startBytes(source, 0, undefined);
    return stream;
  }

  /** @param {Source} source @param {number} highWaterMark @param {number | undefined} chunkSize */
  startBytes(source, highWaterMark, chunkSize) {
    const { ByteController } = require("streams/byte-controller.js");
    this.isOfBytes = true;
    new ByteController(this, source, highWaterMark, chunkSize).start();
  }

  get isLocked() {
    return this.reader !== undefined;
  }

  checkIsUnlocked() {
    if (this.isLocked) throw new TypeError("The ReadableStream is locked");
  }

  get pendingReads() {
    return this.reader === undefined ? 0 : this.reader.requests.length;
  }

  /** @param {unknown} reason @returns {Promise<void>} */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state === "closed") return resolved();
    if (this.state === "errored") return rejected(this.reason);
    this.close();
    this.reader?.requests.drain((request) => request.close());
    return chain(this.controller.cancel(reason), ignore);
  }

  close() {
    this.state = "closed";
    if (this.reader === undefined) return;
    resolve(this.reader.closed);
    // The others end when the source gives their buffers back.
    if (!this.reader.bringsBuffers) this.reader.requests.drain((request) => request.close());
  }

  /** @param {unknown} reason */
  error(reason) {
    this.state = "errored";
    this.reason = reason;
    this.reader?.fail(reason);
  }

  show() {
    return { locked: this.isLocked, state: this.state, supportsBYOB: this.isOfBytes };
  }
}

/** @param {unknown} value */
function toReadable(value) {
  return toState(value, ReadableState, "a ReadableStream");
}

/** Gives a stream the source that a script describes. @param {ReadableState} stream @param {any} given @param {unknown} strategyInit */
function setUp(stream, given, strategyInit) {
  if (given !== undefined && !isObject(given)) throw new TypeError("A stream's source must be an object");
  const strategy = readStrategy(strategyInit);
  const members = toDictionary(given);
  const chunkSize = optional(members.autoAllocateChunkSize, toCount);
  const cancel = optional(members.cancel, toCallback, "A source's cancel") ?? ignore;
  const pull = optional(members.pull, toCallback, "A source's pull") ?? ignore;
  const start = optional(members.start, toCallback, "A source's start") ?? ignore;
  const isOfBytes = optional(members.type, toChoice, ["bytes"]) !== undefined;
  const Interface = isOfBytes
    ? require("streams/byte-controller.js").ReadableByteStreamController
    : ReadableStreamDefaultController;
  const source = {
    start: (controller) => callFunction(start, given, wrap(Interface, controller)),
    pull: (controller) => promising(() => resolved(callFunction(pull, given, controller.object))),
    cancel: (reason) => promising(() => resolved(callFunction(cancel, given, reason))),
  };
  if (!isOfBytes) return new DefaultController(stream, source, toStrategy(strategy, 1)).start();
  if (strategy.size !== undefined) throw new RangeError("A byte stream's strategy cannot have a size");
  const { highWaterMark } = toStrategy(strategy, 0);
  if (chunkSize === 0) throw new TypeError("The autoAllocateChunkSize cannot be 0");
  stream.startBytes(source, highWaterMark, chunkSize);
}

class ReadableStream {
  constructor(source = undefined, strategy = undefined) {
    const stream = new ReadableState();
    construct(new.target, ReadableStream, stream);
    setUp(stream, source, strategy);
    return stream.object;
  }

  static from(iterable) {
    return ReadableState.of(require("streams/iteration.js").sourceOf(iterable), counting(0)).object;
  }

  get locked() {
    return unwrap(this, ReadableState).isLocked;
  }

  cancel(reason = undefined) {
    return promising(() => {
      const stream = unwrap(this, ReadableState);
      stream.checkIsUnlocked();
      return stream.cancel(reason);
    });
  }

  getReader(options = undefined) {
    const stream = unwrap(this, ReadableState);
    return optional(toDictionary(options).mode, toChoice, ["byob"]) === undefined
      ? wrap(readers.ReadableStreamDefaultReader, new readers.DefaultReader(stream))
      : wrap(readers.ReadableStreamBYOBReader, new readers.ByobReader(stream));
  }

  pipeThrough(transform, options = undefined) {
    const { pipe, toPipeOptions } = require("streams/pipe.js");
    const stream = unwrap(this, ReadableState);
    const pair = toDictionary(transform);
    const readable = toReadable(pair.readable);
    const writable = require("streams/writable.js").toWritable(pair.writable);
    markHandled(pipe(stream, writable, toPipeOptions(options)));
    return readable.object;
  }

  pipeTo(destination, options = undefined) {
    return promising(() => {
      const { pipe, toPipeOptions } = require("streams/pipe.js");
      const stream = unwrap(this, ReadableState);
      return pipe(stream, require("streams/writable.js").toWritable(destination), toPipeOptions(options));
    });
  }

  tee() {
    const { first, second } = require("streams/tee.js").tee(unwrap(this, ReadableState), false);
    return [first.object, second.object];
  }

  values(options = undefined) {
    const stream = unwrap(this, ReadableState);
    return require("streams/iteration.js").iterate(stream, !!toDictionary(options).preventCancel);
  }
}

defineHidden(ReadableStream.prototype, symbolAsyncIterator, ReadableStream.prototype.values);

module.exports = { ...interfaces({ ReadableStream }), ReadableState, toReadable };
