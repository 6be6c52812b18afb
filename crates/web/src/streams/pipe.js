// Piping. https://streams.spec.whatwg.org/#readable-stream-pipe-to

const { TypeError } = require("natives");
const { chain, ignore, newPromise, reject, resolve, resolved, soon, upon } = require("platform/promises.js");
const { optional, toDictionary } = require("platform/idl.js");
const { toSignal } = require("events/abort.js");
const { DefaultReader } = require("streams/reader.js");
const { Writer } = require("streams/writer.js");

/** @param {unknown} value */
function toPipeOptions(value) {
  const members = toDictionary(value);
  return {
    preventAbort: !!members.preventAbort,
    preventCancel: !!members.preventCancel,
    preventClose: !!members.preventClose,
    signal: optional(members.signal, toSignal),
  };
}

class Pipe {
  source;
  destination;
  options;
  reader;
  writer;
  promise = newPromise();
  #isEnding = false;
  /** It is never rejected. */
  #lastWrite = resolved();
  #unwatch = ignore;

  /** @type {import("./reader.js").ReadRequest} */
  #request = { chunk: (chunk) => this.#write(chunk), close: ignore, error: ignore };

  #read = () => {
    if (!this.#isEnding) this.reader.read(this.#request);
  };

  /**
   * @param {import("./readable.js").ReadableState} source
   * @param {import("./writable.js").WritableState} destination
   * @param {ReturnType<typeof toPipeOptions>} options
   */
  constructor(source, destination, options) {
    source.checkIsUnlocked();
    destination.checkIsUnlocked();
    this.source = source;
    this.destination = destination;
    this.options = options;
    this.reader = new DefaultReader(source);
    this.writer = new Writer(destination);
    source.isDisturbed = true;
  }

  start() {
    const { source, destination, reader, writer } = this;
    const { preventAbort, preventCancel, preventClose, signal } = this.options;
    if (signal?.isAborted) return this.#abort(signal.reason);
    if (signal !== undefined) this.#unwatch = signal.watch(() => this.#abort(signal.reason));

    const failForward = (reason) => this.#end({ reason }, preventAbort ? undefined : () => destination.abort(reason));
    const failBackward = (reason) => this.#end({ reason }, preventCancel ? undefined : () => source.cancel(reason));
    const close = () => this.#end(undefined, preventClose ? undefined : () => writer.closeUnlessClosed());
    if (source.state === "errored") failForward(source.reason);
    else if (destination.state === "errored") failBackward(destination.reason);
    else if (source.state === "closed") close();
    else if (destination.isClosingOrClosed) failBackward(new TypeError("The destination is closed"));
    upon(reader.closed, close, failForward);
    upon(writer.closed, ignore, failBackward);
    upon(writer.ready, this.#read, ignore);
  }

  /** The write is a job of its own, so that a source's `enqueue` never calls the sink. @param {unknown} chunk */
  #write(chunk) {
    const written = (this.#lastWrite = newPromise());
    const onWritten = () => resolve(written);
    soon(() => {
      if (this.writer.stream === undefined) return onWritten();
      upon(this.writer.write(chunk), onWritten, onWritten);
      upon(this.writer.ready, this.#read, ignore);
    });
  }

  /** @param {unknown} reason */
  #abort(reason) {
    const { source, destination, options } = this;
    this.#end({ reason }, () => {
      const aborted = !options.preventAbort && destination.state === "writable" ? destination.abort(reason) : resolved();
      const canceled = !options.preventCancel && source.state === "readable" ? source.cancel(reason) : resolved();
      const both = newPromise();
      const fail = (error) => reject(both, error);
      upon(aborted, () => upon(canceled, () => resolve(both), ignore), fail);
      upon(canceled, ignore, fail);
      return both;
    });
  }

  /** @param {{reason: unknown} | undefined} failure @param {() => Promise<unknown>} [action] It follows the last write. */
  #end(failure, action) {
    if (this.#isEnding) return;
    this.#isEnding = true;
    const act = () => {
      if (action === undefined) return this.#finish(failure);
      upon(action(), () => this.#finish(failure), (reason) => this.#finish({ reason }));
    };
    if (this.destination.state === "writable" && !this.destination.isClosing) upon(this.#allWritten(), act, ignore);
    else act();
  }

  /** A read that was under way can still add a write. */
  #allWritten() {
    const last = this.#lastWrite;
    return chain(last, () => (last === this.#lastWrite ? undefined : this.#allWritten()));
  }

  /** @param {{reason: unknown} | undefined} failure */
  #finish(failure) {
    this.writer.release();
    this.reader.release();
    this.#unwatch();
    if (failure === undefined) resolve(this.promise);
    else reject(this.promise, failure.reason);
  }
}

/** It throws if either stream is locked. @type {(...parts: ConstructorParameters<typeof Pipe>) => Promise<void>} */
function pipe(source, destination, options) {
  const running = new Pipe(source, destination, options);
  running.start();
  return running.promise;
}

module.exports = { pipe, toPipeOptions };
