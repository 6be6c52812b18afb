// Forms as multipart/form-data, both ways.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data

const { TypeError, bytes, crypto } = require("natives");
const { each, indexOf, lowercase, push, skipWhile, slice, uppercase } = require("platform/originals.js");
const { unwrap } = require("platform/idl.js");
const { FileState, makeFile, toType, withLineEndings } = require("files/blob.js");
const { Scanner, trim } = require("fetch/syntax.js");

/** @typedef {import("./form-data.js").Entry} Entry */

const ESCAPES = { __proto__: null, "\n": "%0A", "\r": "%0D", '"': "%22" };
const UNESCAPES = { __proto__: null, "%0A": "\n", "%0D": "\r", "%22": '"' };

/** @param {string} name */
function escape(name) {
  let result = "";
  for (let start = 0; ; ) {
    const end = skipWhile(name, start, (code) => code !== 0x0a && code !== 0x0d && code !== 0x22);
    result += slice(name, start, end);
    if (end === name.length) return result;
    result += ESCAPES[name[end]];
    start = end + 1;
  }
}

/** @param {string} name */
function unescape(name) {
  let result = "";
  for (let start = 0; ; ) {
    const end = indexOf(name, "%", start);
    if (end < 0) return result + slice(name, start);
    const character = UNESCAPES[uppercase(slice(name, end, end + 3))];
    result += slice(name, start, end) + (character ?? "%");
    start = end + (character === undefined ? 1 : 3);
  }
}

/** @param {Entry[]} entries */
function encode(entries) {
  const boundary = `----colobus-${crypto.randomUuid()}`;
  const parts = [];
  each(entries, ({ name, value }) => {
    push(parts, `--${boundary}\r\nContent-Disposition: form-data; name="${escape(withLineEndings(name, "\r\n"))}"`);
    if (typeof value === "string") return push(parts, `\r\n\r\n${withLineEndings(value, "\r\n")}\r\n`);
    const file = unwrap(value, FileState);
    push(parts, `; filename="${escape(file.name)}"\r\nContent-Type: ${file.type || "application/octet-stream"}\r\n\r\n`);
    push(parts, file.contents);
    push(parts, "\r\n");
  });
  push(parts, `--${boundary}--\r\n`);
  return { contents: bytes.concat(parts), type: `multipart/form-data; boundary=${boundary}` };
}

/** @param {string} why */
function malformed(why) {
  return new TypeError(`The body is not valid multipart/form-data: ${why}`);
}

/** The parameters of a `Content-Disposition`. A backslash is itself there, as browsers write it. @param {string} text */
function readDisposition(text) {
  const scanner = new Scanner(text);
  if (lowercase(trim(scanner.until(";"))) !== "form-data") throw malformed("a part is not form-data");
  const parameters = { __proto__: null };
  while (scanner.take(";")) {
    const name = lowercase(trim(scanner.until("=;")));
    if (!scanner.take("=")) continue;
    scanner.skipSpace();
    const quoted = scanner.take('"') ? scanner.until('"') : undefined;
    const rest = trim(scanner.until(";"));
    parameters[name] ??= quoted ?? rest;
  }
  return parameters;
}

/** @param {string} head Its lines, each with its ending. @param {Uint8Array} contents @returns {Entry} */
function readPart(head, contents) {
  const headers = { __proto__: null };
  for (const scanner = new Scanner(head); !scanner.isDone; scanner.take("\n")) {
    const name = lowercase(trim(scanner.until(":\n")));
    if (!scanner.take(":")) throw malformed("a header has no colon");
    headers[name] = trim(scanner.until("\n"));
  }
  const { name, filename, "filename*": extended } = readDisposition(headers["content-disposition"] ?? "");
  if (name === undefined) throw malformed("a part has no name");
  const isExtended = extended !== undefined && lowercase(slice(extended, 0, 7)) === "utf-8''";
  if (filename === undefined && !isExtended) return { name: unescape(name), value: bytes.decode(contents) };
  const fileName = isExtended ? bytes.decodePercents(slice(extended, 7)) : unescape(filename);
  return { name: unescape(name), value: makeFile(contents, toType(headers["content-type"] ?? "text/plain"), fileName) };
}

/** @param {Uint8Array} body The files share it. @param {string | undefined} boundary @returns {Entry[]} */
function decode(body, boundary) {
  if (!boundary) throw malformed("its type has no boundary");
  const length = bytes.lengthOf(body);
  const delimiter = bytes.concat([`\r\n--${boundary}`]);
  const width = bytes.lengthOf(delimiter);
  const blankLine = bytes.concat(["\r\n\r\n"]);
  const nextDelimiter = (from) => {
    const found = bytes.find(body, delimiter, from);
    if (found < 0) throw malformed("a boundary is missing");
    return found;
  };
  const has = (index, code) => index < length && body[index] === code;
  // The first needs no line break before it.
  const startsAtOnce = bytes.find(body, bytes.range(delimiter, 2, width), 0) === 0;
  const entries = [];
  for (let index = startsAtOnce ? width - 2 : nextDelimiter(0) + width; ; ) {
    if (has(index, 0x2d) && has(index + 1, 0x2d)) return entries;
    while (has(index, 0x20) || has(index, 0x09)) index++;
    if (!has(index, 0x0d) || !has(index + 1, 0x0a)) throw malformed("a boundary does not end its line");
    const end = nextDelimiter(index);
    const headEnd = bytes.find(bytes.range(body, 0, end + 2), blankLine, index);
    if (headEnd < 0) throw malformed("a part's headers do not end");
    const start = headEnd + 4 < end ? headEnd + 4 : end;
    push(entries, readPart(bytes.decode(bytes.range(body, index + 2, headEnd + 2)), bytes.range(body, start, end)));
    index = end + width;
  }
}

module.exports = { decode, encode };
