// The grammar of HTTP's fields, and of media types. https://mimesniff.spec.whatwg.org/#parsing-a-mime-type

const { SafeMap, codeAt, indexOf, lowercase, skipWhile, slice } = require("platform/originals.js");

/** @typedef {{essence: string, parameters: SafeMap<string, string>}} MediaType */

/** @param {number} code */
function isSpace(code) {
  return code === 0x20 || code === 0x09 || code === 0x0a || code === 0x0d;
}

/** @param {number} code */
function isTokenCode(code) {
  if (code >= 0x5e) return code <= 0x7e && code !== 0x7b && code !== 0x7d;
  if (code >= 0x30) return code <= 0x39 || (code >= 0x41 && code <= 0x5a);
  return code === 0x21 || (code >= 0x23 && code <= 0x27) || (code >= 0x2a && code <= 0x2e && code !== 0x2c);
}

/** @param {string} text */
function isToken(text) {
  return text !== "" && skipWhile(text, 0, isTokenCode) === text.length;
}

/** Whether it has no controls but tabs, as a status text or a quoted string must. @param {string} text */
function isPrintable(text) {
  return skipWhile(text, 0, (code) => code === 0x09 || (code >= 0x20 && code <= 0xff && code !== 0x7f)) === text.length;
}

/** @param {string} text */
function trimEnd(text) {
  let end = text.length;
  while (end > 0 && isSpace(codeAt(text, end - 1))) end--;
  return end === text.length ? text : slice(text, 0, end);
}

/** @param {string} text */
function trim(text) {
  const start = skipWhile(text, 0, isSpace);
  return trimEnd(start === 0 ? text : slice(text, start));
}

class Scanner {
  index = 0;
  text;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  get isDone() {
    return this.index >= this.text.length;
  }

  /** Passes the character, if it is next. @param {string} character */
  take(character) {
    const isNext = !this.isDone && this.text[this.index] === character;
    if (isNext) this.index++;
    return isNext;
  }

  skipSpace() {
    this.index = skipWhile(this.text, this.index, isSpace);
  }

  /** The text before the next of some characters, or the end. @param {string} stops */
  until(stops) {
    const start = this.index;
    while (!this.isDone && indexOf(stops, this.text[this.index]) < 0) this.index++;
    return slice(this.text, start, this.index);
  }

  /** The value of a string whose opening quote has been passed. */
  quoted() {
    let value = this.until('"\\');
    while (this.take("\\")) {
      value += this.isDone ? "\\" : this.text[this.index++];
      value += this.until('"\\');
    }
    this.take('"');
    return value;
  }
}

/** @param {string} text @returns {MediaType | undefined} */
function parseType(text) {
  const scanner = new Scanner(trim(text));
  const type = scanner.until("/");
  const subtype = scanner.take("/") ? trimEnd(scanner.until(";")) : "";
  if (!isToken(type) || !isToken(subtype)) return undefined;
  const parameters = new SafeMap();
  while (scanner.take(";")) {
    scanner.skipSpace();
    const name = scanner.until(";=");
    if (!scanner.take("=")) continue;
    const quoted = scanner.take('"') ? scanner.quoted() : undefined;
    const rest = trimEnd(scanner.until(";"));
    const value = quoted ?? rest;
    const isValid = isToken(name) && isPrintable(value) && (quoted !== undefined || rest !== "");
    if (isValid && !parameters.has(lowercase(name))) parameters.set(lowercase(name), value);
  }
  return { essence: lowercase(`${type}/${subtype}`), parameters };
}

/** https://fetch.spec.whatwg.org/#concept-header-extract-mime-type @param {string | null} header */
function extractType(header) {
  /** @type {MediaType | undefined} */
  let result;
  let charset;
  for (const scanner = new Scanner(header ?? ""); !scanner.isDone; scanner.take(",")) {
    const start = scanner.index;
    for (scanner.until('",'); scanner.take('"'); scanner.until('",')) scanner.quoted();
    const type = parseType(slice(scanner.text, start, scanner.index));
    if (type === undefined || type.essence === "*/*") continue;
    if (type.essence !== result?.essence) charset = type.parameters.get("charset");
    else if (charset !== undefined && !type.parameters.has("charset")) type.parameters.set("charset", charset);
    result = type;
  }
  return result;
}

/** @param {string} value */
function quote(value) {
  let text = '"';
  for (let index = 0; index < value.length; index++) {
    text += value[index] === '"' || value[index] === "\\" ? `\\${value[index]}` : value[index];
  }
  return `${text}"`;
}

/** @param {MediaType} type */
function serializeType({ essence, parameters }) {
  let text = essence;
  parameters.forEach((value, name) => (text += `;${name}=${isToken(value) ? value : quote(value)}`));
  return text;
}

module.exports = { Scanner, extractType, isPrintable, isToken, serializeType, trim };
