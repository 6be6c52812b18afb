// Writers. https://streams.spec.whatwg.org/#default-writer-class

const { TypeError } = require("natives");
const { newPromise, promising, rejectQuietly, rejected, resolve, resolved } = require("platform/promises.js");
const { State, construct, interfaces, unwrap } = require("platform/idl.js");

class Writer extends State {
  ready = newPromise();
  closed = newPromise();

  /** Locks the stream. @param {import("./writable.js").WritableState} stream */
  constructor(stream) {
    super();
    stream.checkIsUnlocked();
    /** @type {import("./writable.js").WritableState | undefined} */
    this.stream = stream;
    stream.writer = this;
    if (stream.isFailing) rejectQuietly(this.ready, stream.reason);
    else if (stream.isClosingOrClosed || !stream.hasBackpressure) resolve(this.ready);
    if (stream.state === "closed") resolve(this.closed);
    if (stream.state === "errored") rejectQuietly(this.closed, stream.reason);
  }

  /** The stream, unless the writer has let go. */
  get heldStream() {
    if (this.stream === undefined) throw released();
    return this.stream;
  }

  release() {
    if (this.stream === undefined) return;
    const error = released();
    this.ready = rejectQuietly(this.ready, error);
    this.closed = rejectQuietly(this.closed, error);
    this.stream.writer = undefined;
    this.stream = undefined;
  }

  /** @param {unknown} chunk @returns {Promise<void>} */
  write(chunk) {
    const stream = this.stream;
    const size = stream.controller.sizeOf(chunk);
    if (stream !== this.stream) return rejected(released());
    if (stream.state === "errored") return rejected(stream.reason);
    if (stream.isClosingOrClosed) return rejected(new TypeError("The WritableStream is closed"));
    if (stream.state === "erroring") return rejected(stream.reason);
    const promise = newPromise();
    stream.writes.push(promise);
    stream.controller.write(chunk, size);
    return promise;
  }

  closeUnlessClosed() {
    const stream = this.stream;
    if (stream.isClosingOrClosed) return resolved();
    return stream.state === "errored" ? rejected(stream.reason) : stream.close();
  }

  show() {
    const { stream, closed, ready } = this;
    return { stream: stream?.object, close: closed, ready, desiredSize: stream?.desiredSize ?? null };
  }
}

function released() {
  return new TypeError("The writer has been released");
}

class WritableStreamDefaultWriter {
  constructor(stream) {
    const writer = new Writer(require("streams/writable.js").toWritable(stream));
    return construct(new.target, WritableStreamDefaultWriter, writer);
  }

  get closed() {
    return promising(() => unwrap(this, Writer).closed);
  }

  get desiredSize() {
    return unwrap(this, Writer).heldStream.desiredSize;
  }

  get ready() {
    return promising(() => unwrap(this, Writer).ready);
  }

  abort(reason = undefined) {
    return promising(() => unwrap(this, Writer).heldStream.abort(reason));
  }

  close() {
    return promising(() => unwrap(this, Writer).heldStream.close());
  }

  releaseLock() {
    unwrap(this, Writer).release();
  }

  write(chunk = undefined) {
    return promising(() => unwrap(this, Writer).heldStream.writer.write(chunk));
  }
}

module.exports = { ...interfaces({ WritableStreamDefaultWriter }), Writer };
