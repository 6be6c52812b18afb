// What feeds a readable stream from its source. https://streams.spec.whatwg.org/#rs-default-controller-class

const { TypeError } = require("natives");
const { ignore, resolved, upon } = require("platform/promises.js");
const { State, interfaces, refuseConstruction, unwrap } = require("platform/idl.js");
const { SizedQueue } = require("streams/queue.js");

/**
 * @typedef {object} Source
 * @property {(controller: any) => unknown} start
 * @property {(controller: any) => Promise<unknown>} pull
 * @property {(reason: unknown) => Promise<unknown>} cancel
 */

/** What both kinds of controller do. */
class Controller extends State {
  isStarted = false;
  isClosing = false;
  #isPulling = false;
  #pullsAgain = false;

  #onPulled = () => {
    this.#isPulling = false;
    if (!this.#pullsAgain) return;
    this.#pullsAgain = false;
    this.pullIfNeeded();
  };

  #onFailed = (reason) => this.error(reason);

  /** @param {import("./readable.js").ReadableState} stream @param {Source} source @param {number} highWaterMark */
  constructor(stream, source, highWaterMark) {
    super();
    this.stream = stream;
    this.source = source;
    this.highWaterMark = highWaterMark;
    stream.controller = this;
  }

  start() {
    const onStarted = () => {
      this.isStarted = true;
      this.pullIfNeeded();
    };
    upon(resolved(this.source.start(this)), onStarted, this.#onFailed);
  }

  get isOpen() {
    return !this.isClosing && this.stream.state === "readable";
  }

  checkIsOpen() {
    if (!this.isOpen) throw new TypeError(`The stream is already ${this.isClosing ? "closed" : this.stream.state}`);
  }

  get desiredSize() {
    if (this.stream.state === "readable") return this.highWaterMark - this.queuedSize;
    return this.stream.state === "closed" ? 0 : null;
  }

  get wantsMore() {
    return this.isOpen && this.isStarted && (this.stream.pendingReads > 0 || this.desiredSize > 0);
  }

  pullIfNeeded() {
    if (!this.wantsMore) return;
    if (this.#isPulling) {
      this.#pullsAgain = true;
    } else {
      this.#isPulling = true;
      upon(this.source.pull(this), this.#onPulled, this.#onFailed);
    }
  }

  /** Follows the reading of a chunk from the queue. @param {boolean} isEmpty */
  afterDequeue(isEmpty) {
    if (isEmpty && this.isClosing) this.finish();
    else this.pullIfNeeded();
  }

  finish() {
    this.source = NO_SOURCE;
    this.stream.close();
  }

  /** @param {unknown} reason */
  error(reason) {
    if (this.stream.state !== "readable") return;
    this.clear();
    this.source = NO_SOURCE;
    this.stream.error(reason);
  }

  /** @param {unknown} reason */
  cancel(reason) {
    this.clear();
    const result = this.source.cancel(reason);
    this.source = NO_SOURCE;
    return result;
  }

  /** The stream's reader has let go. */
  release() {}
}

/** Takes the place of one that is done with, so that it can be collected. @type {Source} */
const NO_SOURCE = { start: ignore, pull: () => resolved(), cancel: () => resolved() };

class DefaultController extends Controller {
  #queue = new SizedQueue();
  #size;

  /** @param {import("./readable.js").ReadableState} stream @param {Source} source @param {import("./queue.js").Strategy} strategy */
  constructor(stream, source, strategy) {
    super(stream, source, strategy.highWaterMark);
    this.#size = strategy.size;
  }

  get queuedSize() {
    return this.#queue.total;
  }

  clear() {
    this.#queue.clear();
  }

  /** @param {import("./reader.js").ReadRequest} request */
  read(request) {
    if (this.#queue.length === 0) {
      this.stream.reader.requests.push(request);
      return this.pullIfNeeded();
    }
    const chunk = this.#queue.shift();
    this.afterDequeue(this.#queue.length === 0);
    request.chunk(chunk);
  }

  close() {
    if (!this.isOpen) return;
    this.isClosing = true;
    if (this.#queue.length === 0) this.finish();
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    if (this.stream.pendingReads > 0) {
      this.stream.reader.requests.shift().chunk(chunk);
    } else {
      try {
        this.#queue.push(chunk, this.#size(chunk));
      } catch (error) {
        this.error(error);
        throw error;
      }
    }
    this.pullIfNeeded();
  }
}

class ReadableStreamDefaultController {
  constructor() {
    refuseConstruction();
  }

  get desiredSize() {
    return unwrap(this, DefaultController).desiredSize;
  }

  close() {
    const controller = unwrap(this, DefaultController);
    controller.checkIsOpen();
    controller.close();
  }

  enqueue(chunk = undefined) {
    const controller = unwrap(this, DefaultController);
    controller.checkIsOpen();
    controller.enqueue(chunk);
  }

  error(reason = undefined) {
    unwrap(this, DefaultController).error(reason);
  }
}

module.exports = { ...interfaces({ ReadableStreamDefaultController }), Controller, DefaultController, NO_SOURCE };
