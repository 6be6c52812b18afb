// Readers, of both kinds. https://streams.spec.whatwg.org/#generic-reader-mixin

const { RangeError, TypeError, bytes } = require("natives");
const { Queue } = require("platform/originals.js");
const { newPromise, promising, reject, rejectQuietly, resolve } = require("platform/promises.js");
const idl = require("platform/idl.js");
const { State, construct, interfaces, mixIn, optional, toCount, toDictionary, unwrap } = idl;

/** @typedef {import("./readable.js").ReadableState} ReadableState */
/** @typedef {{chunk: (chunk: any) => void, close: (view?: any) => void, error: (reason: unknown) => void}} ReadRequest */

class Reader extends State {
  /** @type {Queue<ReadRequest>} */
  requests = new Queue();
  closed = newPromise();
  bringsBuffers = false;

  /** Locks the stream. @param {ReadableState} stream */
  constructor(stream) {
    super();
    stream.checkIsUnlocked();
    /** @type {ReadableState | undefined} */
    this.stream = stream;
    stream.reader = this;
    if (stream.state === "closed") resolve(this.closed);
    if (stream.state === "errored") rejectQuietly(this.closed, stream.reason);
  }

  checkHasStream() {
    if (this.stream === undefined) throw new TypeError("The reader has been released");
  }

  release() {
    const stream = this.stream;
    if (stream === undefined) return;
    stream.controller.release();
    stream.reader = this.stream = undefined;
    this.fail(new TypeError("The reader has been released"));
  }

  /** @param {unknown} reason */
  fail(reason) {
    this.closed = rejectQuietly(this.closed, reason);
    this.requests.drain((request) => request.error(reason));
  }

  show() {
    const name = this.bringsBuffers ? "readIntoRequests" : "readRequests";
    return { stream: this.stream?.object, [name]: this.requests.length, close: this.closed };
  }
}

class DefaultReader extends Reader {
  /** @param {ReadRequest} request */
  read(request) {
    const stream = this.stream;
    stream.isDisturbed = true;
    if (stream.state === "readable") stream.controller.read(request);
    else if (stream.state === "closed") request.close();
    else request.error(stream.reason);
  }
}

class ByobReader extends Reader {
  bringsBuffers = true;

  /** @param {ReadableState} stream */
  constructor(stream) {
    if (!stream.isOfBytes) throw new TypeError("Only a byte stream can have a BYOB reader");
    super(stream);
  }

  /** @param {ArrayBufferView} view @param {number} least @param {ReadRequest} request */
  read(view, least, request) {
    const stream = this.stream;
    stream.isDisturbed = true;
    if (stream.state === "errored") request.error(stream.reason);
    else stream.controller.readInto(view, least, request);
  }
}

/** The request behind a script's `read`. */
class PromisedRead {
  promise = newPromise();

  /** @param {unknown} value */
  chunk(value) {
    resolve(this.promise, { done: false, value });
  }

  /** @param {unknown} [value] */
  close(value) {
    resolve(this.promise, { done: true, value });
  }

  /** @param {unknown} reason */
  error(reason) {
    reject(this.promise, reason);
  }
}

class ReadableStreamDefaultReader {
  constructor(stream) {
    const reader = new DefaultReader(require("streams/readable.js").toReadable(stream));
    return construct(new.target, ReadableStreamDefaultReader, reader);
  }

  read() {
    return promising(() => {
      const reader = unwrap(this, DefaultReader);
      reader.checkHasStream();
      const request = new PromisedRead();
      reader.read(request);
      return request.promise;
    });
  }
}

class ReadableStreamBYOBReader {
  constructor(stream) {
    const reader = new ByobReader(require("streams/readable.js").toReadable(stream));
    return construct(new.target, ReadableStreamBYOBReader, reader);
  }

  read(view, options = undefined) {
    return promising(() => {
      const { checkHasBytes, toView } = require("streams/byte-controller.js");
      const reader = unwrap(this, ByobReader);
      toView(view);
      const least = optional(toDictionary(options).min, toCount) ?? 1;
      checkHasBytes(view);
      if (least === 0) throw new TypeError("The option min cannot be 0");
      if (least * bytes.elementSizeOf(view) > bytes.lengthOf(view)) throw new RangeError("The view is shorter than min");
      reader.checkHasStream();
      const request = new PromisedRead();
      reader.read(view, least, request);
      return request.promise;
    });
  }
}

/** @param {Function} Interface @param {typeof Reader} Kind */
function addReaderMembers(Interface, Kind) {
  mixIn(Interface, {
    releaseLock() {
      unwrap(this, Kind).release();
    },

    get closed() {
      return promising(() => unwrap(this, Kind).closed);
    },

    cancel(reason = undefined) {
      return promising(() => {
        const reader = unwrap(this, Kind);
        reader.checkHasStream();
        return reader.stream.cancel(reason);
      });
    },
  });
}

addReaderMembers(ReadableStreamDefaultReader, DefaultReader);
addReaderMembers(ReadableStreamBYOBReader, ByobReader);

module.exports = { ...interfaces({ ReadableStreamBYOBReader, ReadableStreamDefaultReader }), ByobReader, DefaultReader };
