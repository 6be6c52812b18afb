// One readable stream as two. https://streams.spec.whatwg.org/#readable-stream-tee

const { bytes, cloneWithTransfer } = require("natives");
const { ignore, newPromise, resolve, resolved, soon, upon } = require("platform/promises.js");
const { ByobReader, DefaultReader } = require("streams/reader.js");
const { ReadableState } = require("streams/readable.js");

/** @typedef {{stream: ReadableState, isCanceled: boolean, reason: unknown, isWaiting: boolean}} Branch */

/** What the two kinds have in common. Each has a `read` for a branch that wants a chunk. */
class Tee {
  stream;
  copiesChunks;
  /** @type {DefaultReader | ByobReader} */
  reader;
  isReading = false;
  /** Both branches' cancellations settle as this does. */
  canceled = newPromise();
  #isOver = false;
  /** @type {Branch} */
  first;
  /** @type {Branch} */
  second;

  /** @param {ReadableState} stream @param {boolean} copiesChunks */
  constructor(stream, copiesChunks) {
    this.stream = stream;
    this.copiesChunks = copiesChunks;
    this.useReader(new DefaultReader(stream));
    this.first = this.#makeBranch();
    this.second = this.#makeBranch();
  }

  /** @returns {Branch} */
  #makeBranch() {
    const branch = { stream: undefined, isCanceled: false, reason: undefined, isWaiting: false };
    const source = {
      start: ignore,
      pull: () => {
        this.#pull(branch);
        return resolved();
      },
      cancel: (reason) => {
        branch.isCanceled = true;
        branch.reason = reason;
        const { first, second } = this;
        if (first.isCanceled && second.isCanceled) this.#settle(this.stream.cancel([first.reason, second.reason]));
        return this.canceled;
      },
    };
    branch.stream = this.stream.isOfBytes ? ReadableState.ofBytes(source) : ReadableState.of(source);
    return branch;
  }

  /** @param {DefaultReader | ByobReader} reader */
  useReader(reader) {
    this.reader = reader;
    upon(reader.closed, ignore, (reason) => {
      if (reader !== this.reader) return;
      this.#errorBranches(reason);
      this.noteEnd();
    });
  }

  /** @param {Branch} branch */
  #pull(branch) {
    if (this.isReading) {
      branch.isWaiting = true;
    } else {
      this.isReading = true;
      this.read(branch);
    }
  }

  /**
   * A request that hands out its chunk a job later, so that an error of the stream's reaches the branches first.
   * @param {(chunk: any) => void} handOut It throws only if it cannot copy the chunk.
   * @param {(view: any) => void} close
   * @returns {import("./reader.js").ReadRequest}
   */
  request(handOut, close) {
    const deliver = (chunk) => {
      this.first.isWaiting = this.second.isWaiting = false;
      try {
        handOut(chunk);
      } catch (error) {
        this.#errorBranches(error);
        return this.#settle(this.stream.cancel(error));
      }
      this.isReading = false;
      if (this.first.isWaiting) this.#pull(this.first);
      else if (this.second.isWaiting) this.#pull(this.second);
    };
    return {
      chunk: (chunk) => soon(() => deliver(chunk)),
      close: (view) => {
        this.isReading = false;
        try {
          close(view);
        } catch (error) {
          // A branch ended in the middle of an element.
          this.#errorBranches(error);
        }
        this.noteEnd();
      },
      error: () => (this.isReading = false),
    };
  }

  /** @param {unknown} reason */
  #errorBranches(reason) {
    this.first.stream.controller.error(reason);
    this.second.stream.controller.error(reason);
  }

  noteEnd() {
    if (!this.first.isCanceled || !this.second.isCanceled) this.#settle(undefined);
  }

  /** @param {Promise<void> | undefined} result */
  #settle(result) {
    if (!this.#isOver) resolve(this.canceled, result);
    this.#isOver = true;
  }
}

// A canceled branch is closed, and its controller then ignores chunks and closing.

class DefaultTee extends Tee {
  read() {
    const { first, second } = this;
    const handOut = (chunk) => {
      const copy = this.copiesChunks && !second.isCanceled ? cloneWithTransfer(chunk, []) : chunk;
      first.stream.controller.enqueue(chunk);
      second.stream.controller.enqueue(copy);
    };
    const close = () => {
      first.stream.controller.close();
      second.stream.controller.close();
    };
    this.reader.read(this.request(handOut, close));
  }
}

class ByteTee extends Tee {
  /** @param {Branch} branch */
  read(branch) {
    const view = branch.stream.controller.request?.view;
    if (this.reader.bringsBuffers !== (view !== undefined)) {
      this.reader.release();
      this.useReader(view === undefined ? new DefaultReader(this.stream) : new ByobReader(this.stream));
    }
    if (view === undefined) this.#readChunk();
    else this.#readInto(view, branch, branch === this.first ? this.second : this.first);
  }

  #readChunk() {
    const { first, second } = this;
    const handOut = (chunk) => {
      const copy = first.isCanceled || second.isCanceled ? chunk : bytes.concat([chunk]);
      first.stream.controller.enqueue(chunk);
      second.stream.controller.enqueue(copy);
    };
    const close = () => {
      first.stream.controller.end();
      second.stream.controller.end();
    };
    this.reader.read(this.request(handOut, close));
  }

  /** @param {Uint8Array} view @param {Branch} owner @param {Branch} other */
  #readInto(view, owner, other) {
    const controller = owner.stream.controller;
    const handOut = (chunk) => {
      const copy = other.isCanceled ? undefined : bytes.concat([chunk]);
      if (controller.hasTargets) controller.respondWithView(chunk);
      other.stream.controller.enqueue(copy);
    };
    const close = (empty) => {
      controller.close();
      if (empty !== undefined && controller.hasTargets) controller.respondWithView(empty);
      other.stream.controller.end();
    };
    this.reader.read(view, 1, this.request(handOut, close));
  }
}

/** @param {ReadableState} stream @param {boolean} copiesChunks The second gets its own. Those of a byte stream always do. */
function tee(stream, copiesChunks) {
  const fork = stream.isOfBytes ? new ByteTee(stream, true) : new DefaultTee(stream, copiesChunks);
  return { first: fork.first.stream, second: fork.second.stream };
}

module.exports = { tee };
