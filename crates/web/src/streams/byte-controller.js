// The controller of a byte stream, which can fill its reader's own buffers. Each buffer that crosses it is
// transferred, so only one side has it at a time. https://streams.spec.whatwg.org/#rbs-controller-class

const { ArrayBuffer, RangeError, TypeError, Uint8Array, bytes, originals } = require("natives");
const { Queue } = require("platform/originals.js");
const { State, interfaces, refuseConstruction, toCount, unwrap, wrap } = require("platform/idl.js");
const { Controller } = require("streams/controller.js");

const { min } = originals.Math;

/** A buffer that is being filled for a read: the standard's pull-into descriptor. */
class Target {
  model;
  buffer;
  capacity;
  offset;
  length;
  elementSize;
  minimum;
  filled = 0;
  /** The reader that asked for it has let go, so its bytes go to the queue. */
  isOrphan = false;

  /** @param {ArrayBufferView} view Its buffer is transferred. @param {number} least The fewest elements that end the read. */
  constructor(view, least) {
    this.model = view;
    this.offset = bytes.offsetOf(view);
    this.length = bytes.lengthOf(view);
    this.elementSize = bytes.elementSizeOf(view);
    this.minimum = least * this.elementSize;
    this.buffer = bytes.transfer(bytes.bufferOf(view));
    this.capacity = bytes.lengthOf(this.buffer);
  }

  /** Gives away what has been filled. */
  finish() {
    return bytes.viewLike(this.model, bytes.transfer(this.buffer), this.offset, this.filled);
  }
}

class ByteController extends Controller {
  queuedSize = 0;
  /** @type {Queue<{buffer: ArrayBuffer, offset: number, length: number}>} */
  #queue = new Queue();
  /** @type {Queue<Target>} */
  #targets = new Queue();
  /** @type {RequestState | null} */
  #request = null;
  #chunkSize;

  /**
   * @param {import("./readable.js").ReadableState} stream
   * @param {import("./controller.js").Source} source
   * @param {number} highWaterMark
   * @param {number} [chunkSize] That of the buffers which it makes for a reader that brings none.
   */
  constructor(stream, source, highWaterMark, chunkSize) {
    super(stream, source, highWaterMark);
    this.#chunkSize = chunkSize;
  }

  get hasTargets() {
    return this.#targets.length > 0;
  }

  get request() {
    if (this.#request === null && this.hasTargets) {
      const { buffer, offset, length, filled } = this.#targets.peek();
      this.#request = new RequestState(this, new Uint8Array(buffer, offset + filled, length - filled));
    }
    return this.#request;
  }

  #withdrawRequest() {
    if (this.#request === null) return;
    this.#request.controller = this.#request.view = null;
    this.#request = null;
  }

  clear() {
    this.#withdrawRequest();
    this.#targets.drain();
    this.#queue.drain();
    this.queuedSize = 0;
  }

  release() {
    if (!this.hasTargets) return;
    const first = this.#targets.peek();
    first.isOrphan = true;
    this.#targets.drain();
    this.#targets.push(first);
  }

  /** @param {import("./reader.js").ReadRequest} request */
  read(request) {
    if (this.queuedSize > 0) return this.#readQueued(request);
    if (this.#chunkSize !== undefined) {
      try {
        this.#targets.push(new Target(new Uint8Array(new ArrayBuffer(this.#chunkSize)), 1));
      } catch (error) {
        return request.error(error);
      }
    }
    this.stream.reader.requests.push(request);
    this.pullIfNeeded();
  }

  /** @param {import("./reader.js").ReadRequest} request */
  #readQueued(request) {
    const { buffer, offset, length } = this.#queue.shift();
    this.queuedSize -= length;
    this.afterDequeue(this.queuedSize === 0);
    request.chunk(new Uint8Array(buffer, offset, length));
  }

  /** @param {ArrayBufferView} view @param {number} least @param {import("./reader.js").ReadRequest} request */
  readInto(view, least, request) {
    let target;
    try {
      target = new Target(view, least);
    } catch (error) {
      return request.error(error);
    }
    const isFirst = !this.hasTargets;
    if (isFirst && this.stream.state === "closed") return request.close(target.finish());
    if (isFirst && this.queuedSize > 0) {
      if (this.#fill(target)) {
        const filled = target.finish();
        this.afterDequeue(this.queuedSize === 0);
        return request.chunk(filled);
      }
      if (this.isClosing) return request.error(this.#failForShortage());
    }
    this.#targets.push(target);
    this.stream.reader.requests.push(request);
    if (isFirst) this.pullIfNeeded();
  }

  #failForShortage() {
    const error = new TypeError("The stream has too few bytes left to fill the view");
    this.error(error);
    return error;
  }

  /** Moves bytes from the queue, and says whether they are enough. @param {Target} target */
  #fill(target) {
    const most = min(target.filled + this.queuedSize, target.length);
    const aligned = most - (most % target.elementSize);
    const isReady = aligned >= target.minimum;
    const goal = isReady ? aligned : most;
    while (target.filled < goal) {
      const head = this.#queue.peek();
      const count = min(goal - target.filled, head.length);
      bytes.copy(target.buffer, target.offset + target.filled, head.buffer, head.offset, count);
      head.offset += count;
      head.length -= count;
      if (head.length === 0) this.#queue.shift();
      this.queuedSize -= count;
      target.filled += count;
    }
    return isReady;
  }

  /** Fills what it can from the queue, and only then ends reads, since that can run a script. @param {Target} [first] It is full. */
  #serveTargets(first) {
    const full = new Queue();
    if (first !== undefined) full.push(first);
    while (this.hasTargets && this.queuedSize > 0) {
      if (this.#fill(this.#targets.peek())) full.push(this.#targets.shift());
    }
    full.drain((target) => this.#commit(target));
  }

  /** @param {Target} target */
  #commit(target) {
    // The end of an earlier read may have run a script that ended them all.
    if (this.stream.pendingReads === 0) return;
    const request = this.stream.reader.requests.shift();
    if (this.stream.state === "closed") request.close(target.finish());
    else request.chunk(target.finish());
  }

  /** @param {ArrayBuffer} buffer @param {number} offset @param {number} length */
  #append(buffer, offset, length) {
    this.#queue.push({ buffer, offset, length });
    this.queuedSize += length;
  }

  /** Moves the last of a target's bytes to the queue. @param {Target} target @param {number} count */
  #giveBack(target, count) {
    if (count === 0) return;
    const end = target.offset + target.filled;
    try {
      this.#append(bytes.bufferOf(bytes.concat([bytes.range(target.buffer, end - count, end)])), 0, count);
    } catch (error) {
      this.error(error);
      throw error;
    }
    target.filled -= count;
  }

  close() {
    if (!this.isOpen) return;
    if (this.queuedSize > 0) {
      this.isClosing = true;
      return;
    }
    const first = this.hasTargets ? this.#targets.peek() : undefined;
    if (first !== undefined && first.filled % first.elementSize !== 0) throw this.#failForShortage();
    this.finish();
  }

  /** Closes, and ends the reads that are waiting to be filled, for a source of the library's. */
  end() {
    this.close();
    if (this.hasTargets && this.stream.state === "closed") this.respond(0);
  }

  /** @param {ArrayBufferView} chunk */
  enqueue(chunk) {
    if (!this.isOpen) return;
    const offset = bytes.offsetOf(chunk);
    const length = bytes.lengthOf(chunk);
    const buffer = bytes.transfer(bytes.bufferOf(chunk));
    if (this.hasTargets) {
      const first = this.#targets.peek();
      first.buffer = bytes.transfer(first.buffer);
      this.#withdrawRequest();
      if (first.isOrphan) {
        this.#giveBack(first, first.filled);
        this.#targets.shift();
      }
    }
    const reader = this.stream.reader;
    if (reader?.bringsBuffers) {
      this.#append(buffer, offset, length);
      this.#serveTargets();
    } else {
      while (this.stream.pendingReads > 0 && this.queuedSize > 0) this.#readQueued(this.stream.reader.requests.shift());
      if (this.stream.pendingReads === 0) {
        this.#append(buffer, offset, length);
      } else {
        if (this.hasTargets) this.#targets.shift();
        this.stream.reader.requests.shift().chunk(new Uint8Array(buffer, offset, length));
      }
    }
    this.pullIfNeeded();
  }

  /** @param {number} count */
  #checkResponse(count) {
    if (this.stream.state === "closed" && count !== 0) throw new TypeError("A closed stream takes no more bytes");
    if (this.stream.state !== "closed" && count === 0) throw new TypeError("A response needs at least one byte");
  }

  /** The source has written this many bytes to the request's view. @param {number} count */
  respond(count) {
    const first = this.#targets.peek();
    this.#checkResponse(count);
    if (first.filled + count > first.length) throw new RangeError(`The view has no room for ${count} bytes`);
    first.buffer = bytes.transfer(first.buffer);
    this.#advance(first, count);
  }

  /** @param {ArrayBufferView} view */
  respondWithView(view) {
    const first = this.#targets.peek();
    const count = bytes.lengthOf(view);
    const buffer = bytes.bufferOf(view);
    this.#checkResponse(count);
    if (first.offset + first.filled !== bytes.offsetOf(view)) throw new RangeError("The view must start where the request's does");
    if (first.capacity !== bytes.lengthOf(buffer)) throw new RangeError("The view's buffer must be as long as the request's");
    if (first.filled + count > first.length) throw new RangeError("The view is longer than the request's");
    first.buffer = bytes.transfer(buffer);
    this.#advance(first, count);
  }

  /** @param {Target} first @param {number} count */
  #advance(first, count) {
    this.#withdrawRequest();
    first.filled += count;
    if (this.stream.state === "closed") {
      if (first.isOrphan) this.#targets.shift();
      const ended = new Queue();
      while (ended.length < this.stream.pendingReads) ended.push(this.#targets.shift());
      ended.drain((target) => this.#commit(target));
    } else if (first.isOrphan) {
      this.#giveBack(first, first.filled);
      this.#targets.shift();
      if (this.stream.reader?.bringsBuffers || this.hasTargets) this.#serveTargets();
      else if (this.stream.pendingReads > 0) this.#readQueued(this.stream.reader.requests.shift());
    } else if (first.filled >= first.minimum) {
      this.#targets.shift();
      this.#giveBack(first, first.filled % first.elementSize);
      this.#serveTargets(first);
    }
    this.pullIfNeeded();
  }
}

/** @param {unknown} value @returns {ArrayBufferView} */
function toView(value) {
  if (!bytes.isPlainView(value)) {
    throw new TypeError(`Expected a view of an ArrayBuffer of fixed length, and got ${describe(value)}`);
  }
  return value;
}

/** @param {ArrayBufferView} view */
function checkHasBytes(view) {
  if (bytes.lengthOf(view) === 0) throw new TypeError("The view is empty, or its buffer is detached");
}

class ReadableByteStreamController {
  constructor() {
    refuseConstruction();
  }

  get byobRequest() {
    const request = unwrap(this, ByteController).request;
    return request === null ? null : wrap(ReadableStreamBYOBRequest, request);
  }

  get desiredSize() {
    return unwrap(this, ByteController).desiredSize;
  }

  close() {
    const controller = unwrap(this, ByteController);
    controller.checkIsOpen();
    controller.close();
  }

  enqueue(chunk) {
    const controller = unwrap(this, ByteController);
    checkHasBytes(toView(chunk));
    controller.checkIsOpen();
    controller.enqueue(chunk);
  }

  error(reason = undefined) {
    unwrap(this, ByteController).error(reason);
  }
}

class RequestState extends State {
  /** Both are null once it has been answered. @param {ByteController} controller @param {Uint8Array} view */
  constructor(controller, view) {
    super();
    this.controller = controller;
    this.view = view;
  }

  /** @param {ArrayBufferView} view */
  checkAnswer(view) {
    if (this.controller === null) throw new TypeError("The request is no longer open");
    if (bytes.isDetached(bytes.bufferOf(view))) throw new TypeError("The view's buffer is detached");
  }

  show() {
    return { view: this.view, controller: this.controller?.object };
  }
}

class ReadableStreamBYOBRequest {
  constructor() {
    refuseConstruction();
  }

  get view() {
    return unwrap(this, RequestState).view;
  }

  respond(bytesWritten) {
    const request = unwrap(this, RequestState);
    const count = toCount(bytesWritten);
    request.checkAnswer(request.view);
    request.controller.respond(count);
  }

  respondWithNewView(view) {
    const request = unwrap(this, RequestState);
    request.checkAnswer(toView(view));
    request.controller.respondWithView(view);
  }
}

module.exports = {
  ...interfaces({ ReadableByteStreamController, ReadableStreamBYOBRequest }),
  ByteController,
  checkHasBytes,
  toView,
};
