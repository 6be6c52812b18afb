// Blobs and files, all of which are in memory. https://w3c.github.io/FileAPI/

const { RangeError, bytes, originals } = require("natives");
const { each, lowercase, push, skipWhile, slice } = require("platform/originals.js");
const { ignore, promising, resolved } = require("platform/promises.js");
const idl = require("platform/idl.js");
const { State, construct, find, interfaces, needs, optional, toChoice, toDictionary, toSequence, toText } = idl;
const { toWellFormed, unwrap, wrap } = idl;

const { max, min, round, trunc } = originals.Math;

const MAX_SIZE = 2 ** 31 - 1;

/** A blob's bytes, which no script has, so that blobs can share them. Those of other blobs are joined when first read. */
class Contents {
  /** @param {Uint8Array | undefined} whole @param {Contents[]} pieces None is empty. */
  constructor(whole, pieces = [], size = bytes.lengthOf(whole)) {
    this.whole = whole;
    this.pieces = pieces;
    this.size = size;
  }

  /** @param {(BlobState | BufferSource | string)[]} parts */
  static of(parts) {
    const pieces = [];
    let size = 0;
    let run = [];
    const add = (/** @type {Contents} */ piece) => {
      if (piece.size > 0) push(pieces, piece);
      size += piece.size;
    };
    const endRun = () => {
      if (run.length > 0) add(new Contents(bytes.concat(run)));
      run = [];
    };
    each(parts, (part) => {
      if (typeof part === "string" || bytes.isSource(part)) return push(run, part);
      endRun();
      add(part.held);
    });
    endRun();
    if (size > MAX_SIZE) throw new RangeError(`A Blob cannot have more than ${MAX_SIZE} bytes`);
    return pieces.length === 1 ? pieces[0] : new Contents(undefined, pieces, size);
  }

  read() {
    if (this.whole !== undefined) return this.whole;
    const leaves = [];
    // Blobs can nest more deeply than calls can.
    const pending = [this];
    while (pending.length > 0) {
      const { whole, pieces } = pending[pending.length - 1];
      pending.length--;
      if (whole !== undefined) push(leaves, whole);
      for (let index = pieces.length - 1; index >= 0; index--) push(pending, pieces[index]);
    }
    this.whole = bytes.concat(leaves);
    this.pieces = [];
    return this.whole;
  }
}

class BlobState extends State {
  /** @param {Contents} held @param {string} type */
  constructor(held, type) {
    super();
    this.held = held;
    this.type = type;
  }

  get contents() {
    return this.held.read();
  }

  get size() {
    return this.held.size;
  }

  copy() {
    return wrap(Blob, new BlobState(this.held, this.type));
  }

  show() {
    return { size: this.size, type: this.type };
  }
}

class FileState extends BlobState {
  /** @param {Contents} held @param {string} type @param {string} name @param {number} [lastModified] */
  constructor(held, type, name, lastModified = originals.Date.now()) {
    super(held, type);
    this.name = name;
    this.lastModified = lastModified;
  }

  copy() {
    return wrap(File, new FileState(this.held, this.type, this.name, this.lastModified));
  }

  show() {
    return { ...super.show(), name: this.name, lastModified: this.lastModified };
  }
}

/** @param {Uint8Array} contents @param {string} type */
function makeBlob(contents, type) {
  return wrap(Blob, new BlobState(new Contents(contents), type));
}

/** @param {Uint8Array} contents @param {string} type @param {string} name @param {number} [lastModified] */
function makeFile(contents, type, name, lastModified) {
  return wrap(File, new FileState(new Contents(contents), type, name, lastModified));
}

/** A byte stream of a copy of the contents, which is made when it is read. @param {Uint8Array | string} contents */
function streamOf(contents) {
  const pull = (controller) =>
    promising(() => {
      const chunk = bytes.concat([contents]);
      if (bytes.lengthOf(chunk) > 0) controller.enqueue(chunk);
      controller.end();
      return resolved();
    });
  return require("streams/readable.js").ReadableState.ofBytes({ start: ignore, pull, cancel: () => resolved() });
}

/** @param {unknown} value */
function toPart(value) {
  return find(value, BlobState) ?? (bytes.isSource(value) ? value : `${value}`);
}

/** @param {unknown} value */
function toType(value) {
  const type = optional(value, toText) ?? "";
  return skipWhile(type, 0, (code) => code >= 0x20 && code <= 0x7e) === type.length ? lowercase(type) : "";
}

/** @param {any[]} parts @param {Record<string, unknown>} options */
function assemble(parts, options) {
  const hasNativeEndings = optional(options.endings, toChoice, ["transparent", "native"]) === "native";
  const type = toType(options.type);
  for (let index = 0; hasNativeEndings && index < parts.length; index++) {
    if (typeof parts[index] === "string") parts[index] = withLineEndings(parts[index], "\n");
  }
  return { parts, type };
}

/** @param {string} text @param {string} ending */
function withLineEndings(text, ending) {
  let result = "";
  for (let start = 0; ; ) {
    const end = skipWhile(text, start, (code) => code !== 0x0a && code !== 0x0d);
    result += slice(text, start, end);
    if (end === text.length) return result;
    result += ending;
    start = end + (slice(text, end, end + 2) === "\r\n" ? 2 : 1);
  }
}

/** A `[Clamp] long long` that counts from either end. @param {any} value @param {number} size */
function toPosition(value, size) {
  const number = +value || 0;
  const isHalfway = number % 1 === 0.5 || number % 1 === -0.5;
  const position = isHalfway ? 2 * round(number / 2) : round(number);
  return position < 0 ? max(size + position, 0) : min(position, size);
}

/** A `long long`, but for the wrapping of huge ones. @param {any} value */
function toTime(value) {
  const time = trunc(+value);
  return time > -Infinity && time < Infinity ? time + 0 : 0;
}

class Blob {
  constructor(blobParts = undefined, options = undefined) {
    const { parts, type } = assemble(optional(blobParts, toSequence, toPart) ?? [], toDictionary(options));
    return construct(new.target, Blob, new BlobState(Contents.of(parts), type));
  }

  get size() {
    return unwrap(this, BlobState).size;
  }

  get type() {
    return unwrap(this, BlobState).type;
  }

  slice(start = 0, end = Infinity, contentType = undefined) {
    const { contents, size } = unwrap(this, BlobState);
    const from = toPosition(start, size);
    return makeBlob(bytes.range(contents, from, max(toPosition(end, size), from)), toType(contentType));
  }

  stream() {
    return streamOf(unwrap(this, BlobState).contents).object;
  }

  text() {
    return promising(() => resolved(withoutMark(bytes.decode(unwrap(this, BlobState).contents))));
  }

  arrayBuffer() {
    return promising(() => resolved(bytes.bufferOf(bytes.concat([unwrap(this, BlobState).contents]))));
  }

  bytes() {
    return promising(() => resolved(bytes.concat([unwrap(this, BlobState).contents])));
  }
}

/** Drops a byte order mark. @param {string} text */
function withoutMark(text) {
  return text !== "" && text[0] === "\ufeff" ? slice(text, 1) : text;
}

class File extends Blob {
  constructor(fileBits, fileName, options = undefined) {
    needs("File", 2, arguments.length);
    const given = toSequence(fileBits, toPart);
    const name = toWellFormed(fileName);
    const members = toDictionary(options);
    const { parts, type } = assemble(given, members);
    const lastModified = optional(members.lastModified, toTime);
    return construct(new.target, File, new FileState(Contents.of(parts), type, name, lastModified));
  }

  get name() {
    return unwrap(this, FileState).name;
  }

  get lastModified() {
    return unwrap(this, FileState).lastModified;
  }
}

module.exports = {
  ...interfaces({ Blob, File }),
  BlobState,
  FileState,
  makeBlob,
  makeFile,
  streamOf,
  toType,
  withLineEndings,
  withoutMark,
};
