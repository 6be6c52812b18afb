// Transform streams. https://streams.spec.whatwg.org/#ts-class

const { RangeError, TypeError } = require("natives");
const { chain, ignore, newPromise, promising, reject, resolve, resolved, upon } = require("platform/promises.js");
const idl = require("platform/idl.js");
const { State, construct, interfaces, isObject, mixIn, optional, refuseConstruction, toCallback } = idl;
const { toDictionary, unwrap, wrap } = idl;
const { counting, readStrategy, toStrategy } = require("streams/queue.js");
const { ReadableState } = require("streams/readable.js");
const { WritableState } = require("streams/writable.js");

/**
 * Each may throw, or give a promise.
 * @typedef {object} Transformer
 * @property {(chunk: unknown, controller: Transform) => unknown} transform
 * @property {(controller: Transform) => unknown} flush
 * @property {(reason: unknown) => unknown} cancel
 */

/** @type {Transformer} */
const IDENTITY = { transform: (chunk, controller) => controller.enqueue(chunk), flush: ignore, cancel: ignore };

/** Joins a writable stream to a readable one. It is the state of the controller that scripts see. */
class Transform extends State {
  /** Neither side does anything until this has been resolved. */
  started = newPromise();
  hasBackpressure = true;
  /** Resolved when that next changes. */
  change = newPromise();
  /** The `TransformStream`, if there is one. @type {object | undefined} */
  owner = undefined;
  /** Of the flush or the cancellation, whichever came first. @type {Promise<void> | undefined} */
  #ending;
  /** @type {Transformer} */
  #transformer;

  /**
   * @param {Transformer} transformer
   * @param {import("./queue.js").Strategy} writableStrategy
   * @param {import("./queue.js").Strategy} readableStrategy
   */
  constructor(transformer, writableStrategy, readableStrategy) {
    super();
    this.#transformer = transformer;
    const start = () => this.started;
    const write = (chunk) => this.#write(chunk);
    const sink = { start, write, close: () => this.#close(), abort: (reason) => this.#abort(reason) };
    this.writable = WritableState.of(sink, writableStrategy);
    const source = { start, pull: () => this.#pull(), cancel: (reason) => this.#cancel(reason) };
    this.readable = ReadableState.of(source, readableStrategy);
  }

  /** With a transformer of the library's. @param {Transformer} [transformer] */
  static of(transformer = IDENTITY) {
    const transform = new Transform(transformer, counting(1), counting(0));
    resolve(transform.started);
    return transform;
  }

  /** @param {boolean} hasBackpressure */
  #setBackpressure(hasBackpressure) {
    resolve(this.change);
    this.change = newPromise();
    this.hasBackpressure = hasBackpressure;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    const controller = this.readable.controller;
    controller.checkIsOpen();
    try {
      controller.enqueue(chunk);
    } catch (error) {
      this.#failWritable(error);
      throw this.readable.reason;
    }
    if (!controller.wantsMore && !this.hasBackpressure) this.#setBackpressure(true);
  }

  /** @param {unknown} reason */
  error(reason) {
    this.readable.controller.error(reason);
    this.#failWritable(reason);
  }

  terminate() {
    this.readable.controller.close();
    this.#failWritable(new TypeError("The TransformStream has been terminated"));
  }

  /** @param {unknown} reason */
  #failWritable(reason) {
    this.#transformer = IDENTITY;
    this.writable.controller.error(reason);
    if (this.hasBackpressure) this.#setBackpressure(false);
  }

  #pull() {
    this.#setBackpressure(false);
    return this.change;
  }

  /** @param {unknown} chunk */
  #write(chunk) {
    if (!this.hasBackpressure) return this.#transform(chunk);
    return chain(this.change, () => {
      if (this.writable.state === "erroring") throw this.writable.reason;
      return this.#transform(chunk);
    });
  }

  /** @param {unknown} chunk */
  #transform(chunk) {
    const result = promising(() => resolved(this.#transformer.transform(chunk, this)));
    return chain(result, ignore, (reason) => {
      this.error(reason);
      throw reason;
    });
  }

  #close() {
    const { controller } = this.readable;
    const flush = (transformer) => transformer.flush(this);
    return this.#end(flush, this.readable, () => controller.close(), (error) => controller.error(error));
  }

  /** @param {unknown} reason */
  #abort(reason) {
    const fail = (error) => this.readable.controller.error(error);
    return this.#end((transformer) => transformer.cancel(reason), this.readable, () => fail(reason), fail);
  }

  /** @param {unknown} reason */
  #cancel(reason) {
    const fail = (error) => this.#failWritable(error);
    return this.#end((transformer) => transformer.cancel(reason), this.writable, () => fail(reason), fail);
  }

  /**
   * Tells the transformer that one side has ended, and then the other side.
   * @param {(transformer: Transformer) => unknown} tell
   * @param {ReadableState | WritableState} other
   * @param {() => void} onSuccess
   * @param {(reason: unknown) => void} onFailure
   */
  #end(tell, other, onSuccess, onFailure) {
    if (this.#ending !== undefined) return this.#ending;
    const ending = (this.#ending = newPromise());
    const told = promising(() => resolved(tell(this.#transformer)));
    this.#transformer = IDENTITY;
    const onTold = () => {
      if (other.state === "errored") return reject(ending, other.reason);
      onSuccess();
      resolve(ending);
    };
    upon(told, onTold, (reason) => {
      onFailure(reason);
      reject(ending, reason);
    });
    return ending;
  }

  show() {
    return { stream: this.owner };
  }
}

class TransformStreamDefaultController {
  constructor() {
    refuseConstruction();
  }

  get desiredSize() {
    return unwrap(this, Transform).readable.controller.desiredSize;
  }

  enqueue(chunk = undefined) {
    unwrap(this, Transform).enqueue(chunk);
  }

  error(reason = undefined) {
    unwrap(this, Transform).error(reason);
  }

  terminate() {
    unwrap(this, Transform).terminate();
  }
}

/** The state of anything that has the two sides of a transform. */
class PairState extends State {
  /** @param {Transform} transform */
  constructor(transform) {
    super();
    this.transform = transform;
  }

  show() {
    return { readable: this.transform.readable.object, writable: this.transform.writable.object };
  }
}

/** @param {Function} Interface @param {new (...parts: any[]) => PairState} Kind */
function addSides(Interface, Kind) {
  mixIn(Interface, {
    get readable() {
      return unwrap(this, Kind).transform.readable.object;
    },

    get writable() {
      return unwrap(this, Kind).transform.writable.object;
    },
  });
}

class TransformStreamState extends PairState {
  show() {
    return { ...super.show(), backpressure: this.transform.hasBackpressure };
  }
}

class TransformStream {
  constructor(given = undefined, writableStrategy = undefined, readableStrategy = undefined) {
    if (given !== undefined && !isObject(given)) throw new TypeError("A transformer must be an object");
    const writing = readStrategy(writableStrategy);
    const reading = readStrategy(readableStrategy);
    const members = toDictionary(given);
    const cancel = optional(members.cancel, toCallback, "A transformer's cancel") ?? ignore;
    const flush = optional(members.flush, toCallback, "A transformer's flush") ?? ignore;
    const readableType = members.readableType;
    const start = optional(members.start, toCallback, "A transformer's start") ?? ignore;
    const change = optional(members.transform, toCallback, "A transformer's transform");
    if (members.writableType !== undefined || readableType !== undefined) {
      throw new RangeError("A transformer cannot have a readableType or a writableType");
    }
    const transformer = {
      transform: change ? (chunk, { object }) => callFunction(change, given, chunk, object) : IDENTITY.transform,
      flush: ({ object }) => callFunction(flush, given, object),
      cancel: (reason) => callFunction(cancel, given, reason),
    };
    const transform = new Transform(transformer, toStrategy(writing, 1), toStrategy(reading, 0));
    transform.owner = construct(new.target, TransformStream, new TransformStreamState(transform));
    resolve(transform.started, callFunction(start, given, wrap(TransformStreamDefaultController, transform)));
    return transform.owner;
  }
}

addSides(TransformStream, TransformStreamState);

module.exports = { ...interfaces({ TransformStream, TransformStreamDefaultController }), PairState, Transform, addSides };
