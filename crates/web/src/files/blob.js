// Blobs and files, all of which are in memory. https://w3c.github.io/FileAPI/

const { bytes, originals } = require("natives");
const { lowercase, skipWhile, slice } = require("platform/originals.js");
const { ignore, promising, resolved } = require("platform/promises.js");
const idl = require("platform/idl.js");
const { State, construct, find, interfaces, needs, optional, toChoice, toDictionary, toSequence, toText } = idl;
const { toWellFormed, unwrap, wrap } = idl;

const { max, min, round, trunc } = originals.Math;

class BlobState extends State {
  /** @param {Uint8Array} contents No script has them, so blobs can share them. @param {string} type */
  constructor(contents, type) {
    super();
    this.contents = contents;
    this.type = type;
  }

  get size() {
    return bytes.lengthOf(this.contents);
  }

  copy() {
    return makeBlob(this.contents, this.type);
  }

  show() {
    return { size: this.size, type: this.type };
  }
}

class FileState extends BlobState {
  /** @param {Uint8Array} contents @param {string} type @param {string} name @param {number} [lastModified] */
  constructor(contents, type, name, lastModified = originals.Date.now()) {
    super(contents, type);
    this.name = name;
    this.lastModified = lastModified;
  }

  copy() {
    return makeFile(this.contents, this.type, this.name, this.lastModified);
  }

  show() {
    return { ...super.show(), name: this.name, lastModified: this.lastModified };
  }
}

/** @param {Uint8Array} contents @param {string} type */
function makeBlob(contents, type) {
  return wrap(Blob, new BlobState(contents, type));
}

/** @param {Uint8Array} contents @param {string} type @param {string} name @param {number} [lastModified] */
function makeFile(contents, type, name, lastModified) {
  return wrap(File, new FileState(contents, type, name, lastModified));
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
  return find(value, BlobState)?.contents ?? (bytes.isSource(value) ? value : `${value}`);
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
    return construct(new.target, Blob, new BlobState(bytes.concat(parts), type));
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
    return construct(new.target, File, new FileState(bytes.concat(parts), type, name, lastModified));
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
