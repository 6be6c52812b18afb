// The bodies of requests and responses. https://fetch.spec.whatwg.org/#body-mixin
//
// Most are text or bytes that are read whole, so a body gets its stream only when a script asks for it.

const { TypeError, bytes, originals, urls } = require("natives");
const { map, push } = require("platform/originals.js");
const { ignore, markHandled, newPromise, promising, reject, resolved, settleWith, soon } = require("platform/promises.js");
const { State, find, isObject, mixIn, toWellFormed, unwrap, wrap } = require("platform/idl.js");
const { BlobState, makeBlob, streamOf, withoutMark } = require("files/blob.js");
const { Headers } = require("fetch/headers.js");
const { extractType, serializeType } = require("fetch/syntax.js");

/** @typedef {import("../streams/readable.js").ReadableState} ReadableState */
/** Well-formed text, or bytes that no script has. @typedef {string | Uint8Array} Contents */

class Body {
  /** Unless it was made from a stream. @type {Contents | undefined} */
  contents;
  /** @type {ReadableState | undefined} */
  #stream;
  /** The contents have been used without a stream. */
  #isTaken = false;

  /** @param {Contents | undefined} contents @param {ReadableState} [stream] */
  constructor(contents, stream) {
    this.contents = contents;
    this.#stream = stream;
  }

  get stream() {
    if (this.#stream !== undefined) return this.#stream;
    this.#stream = streamOf(this.#isTaken ? "" : this.contents);
    if (this.#isTaken) this.lock().read({ chunk: ignore, close: ignore, error: ignore });
    return this.#stream;
  }

  get isUsed() {
    return this.#stream?.isDisturbed ?? this.#isTaken;
  }

  checkIsUsable() {
    if (this.isUsed || this.#stream?.isLocked) throw new TypeError("The body has already been read, or is being read");
  }

  /** The contents, unless they must come through the stream. */
  takeContents() {
    this.checkIsUsable();
    if (this.#stream !== undefined) return undefined;
    this.#isTaken = true;
    return this.contents;
  }

  lock() {
    const { DefaultReader } = require("streams/reader.js");
    return new DefaultReader(this.#stream);
  }

  clone() {
    this.checkIsUsable();
    if (this.#stream === undefined) return new Body(this.contents);
    const { first, second } = require("streams/tee.js").tee(this.#stream, true);
    this.#stream = first;
    return new Body(this.contents, second);
  }

  /** A body that takes over, leaving this one used. */
  move() {
    const contents = this.takeContents();
    if (contents !== undefined) return new Body(contents);
    const { pipe, toPipeOptions } = require("streams/pipe.js");
    const { readable, writable } = require("streams/transform.js").Transform.of();
    markHandled(pipe(this.#stream, writable, toPipeOptions(undefined)));
    return new Body(this.contents, readable);
  }

  /** @template T @param {(contents: Contents) => T} convert @returns {Promise<T>} */
  consume(convert) {
    const contents = this.takeContents();
    if (contents !== undefined) return resolved(convert(contents));
    const promise = newPromise();
    const reader = this.lock();
    const chunks = [];
    const error = (reason) => reject(promise, reason);
    const read = () => reader.read(request);
    const request = {
      chunk(chunk) {
        if (!bytes.isUint8Array(chunk)) return error(notBytes(chunk));
        // The source may use its buffer again.
        push(chunks, reader.stream.isOfBytes ? chunk : bytes.concat([chunk]));
        soon(read);
      },
      close: () => settleWith(promise, () => convert(bytes.concat(chunks))),
      error,
    };
    read();
    return promise;
  }
}

/** @param {unknown} chunk */
function notBytes(chunk) {
  return new TypeError(`A body's stream must give Uint8Arrays, and gave ${describe(chunk)}`);
}

/** https://fetch.spec.whatwg.org/#concept-bodyinit-extract @param {any} value @returns {{body: Body, type: string | undefined}} */
function extractBody(value) {
  const whole = (contents, type) => ({ body: new Body(contents), type });
  if (!isObject(value)) return whole(toWellFormed(value), "text/plain;charset=UTF-8");
  if (bytes.isSource(value)) return whole(bytes.concat([value]), undefined);
  const query = urls.serializeQuery(value);
  if (query !== undefined) return whole(query, "application/x-www-form-urlencoded;charset=UTF-8");
  const state = find(value, State);
  if (state instanceof BlobState) return whole(state.contents, state.type);
  if (state instanceof require("files/form-data.js").FormState) {
    const { contents, type } = require("files/multipart.js").encode(state.entries);
    return whole(contents, type);
  }
  const { ReadableState } = require("streams/readable.js");
  // Node takes any async iterable.
  const isIterable = !(state instanceof ReadableState) && typeof value[symbolAsyncIterator] === "function";
  const stream = isIterable ? streamOfIterable(value) : find(value, ReadableState);
  if (stream === undefined) return extractBody(`${value}`);
  const body = new Body(undefined, stream);
  body.checkIsUsable();
  return { body, type: undefined };
}

/** Its items may be text. @param {AsyncIterable<unknown>} iterable */
function streamOfIterable(iterable) {
  const { start, pull, cancel } = require("streams/iteration.js").sourceOf(iterable);
  const encoding = (controller) => ({
    close: () => controller.close(),
    enqueue: (item) => controller.enqueue(typeof item === "string" || bytes.isSource(item) ? bytes.concat([item]) : item),
  });
  const source = { start, cancel, pull: (controller) => pull(encoding(controller)) };
  return require("streams/readable.js").ReadableState.of(source, require("streams/queue.js").counting(0));
}

/** What a request and a response both have. */
class MessageState extends State {
  /** @type {import("./headers.js").HeadersState} */
  headers;
  /** @type {Body | null} */
  body = null;

  get headersObject() {
    return wrap(Headers, this.headers);
  }

  get isShownWhole() {
    return true;
  }
}

/** @param {Contents} contents */
function textOf(contents) {
  return typeof contents === "string" ? contents : bytes.decode(contents);
}

/** @param {Contents} contents */
function bytesOf(contents) {
  return typeof contents === "string" ? bytes.concat([contents]) : contents;
}

/** @param {Contents} contents @param {import("./syntax.js").MediaType | undefined} type */
function formOf(contents, type) {
  const { makeForm } = require("files/form-data.js");
  if (type?.essence === "multipart/form-data") {
    return makeForm(require("files/multipart.js").decode(bytesOf(contents), type.parameters.get("boundary")));
  }
  if (type?.essence === "application/x-www-form-urlencoded") {
    return makeForm(map(urls.parseQuery(textOf(contents)), (pair) => ({ name: pair[0], value: pair[1] })));
  }
  throw new TypeError('A form\'s type must be "multipart/form-data" or "application/x-www-form-urlencoded"');
}

/** @param {Function} Interface @param {typeof MessageState} Kind */
function addBodyMembers(Interface, Kind) {
  /** @param {unknown} receiver @param {(contents: Contents, message: MessageState) => unknown} convert */
  const consume = (receiver, convert) =>
    promising(() => {
      const message = unwrap(receiver, Kind);
      return (message.body ?? new Body("")).consume((contents) => convert(contents, message));
    });
  const typeOf = (message) => extractType(message.headers.get("content-type"));

  mixIn(Interface, {
    get body() {
      return unwrap(this, Kind).body?.stream.object ?? null;
    },

    get bodyUsed() {
      return unwrap(this, Kind).body?.isUsed ?? false;
    },

    arrayBuffer() {
      return consume(this, (contents) => bytes.bufferOf(bytes.concat([contents])));
    },

    blob() {
      return consume(this, (contents, message) => {
        const type = typeOf(message);
        return makeBlob(bytesOf(contents), type === undefined ? "" : serializeType(type));
      });
    },

    bytes() {
      return consume(this, (contents) => bytes.concat([contents]));
    },

    formData() {
      return consume(this, (contents, message) => formOf(contents, typeOf(message)));
    },

    json() {
      return consume(this, (contents) => originals.JSON.parse(withoutMark(textOf(contents))));
    },

    text() {
      return consume(this, (contents) => withoutMark(textOf(contents)));
    },
  });
}

module.exports = { Body, MessageState, addBodyMembers, extractBody, notBytes };
