// Headers. As on other servers, no name is forbidden. https://fetch.spec.whatwg.org/#headers-class

const { TypeError } = require("natives");
const { SafeMap, each, getOwnPropertyDescriptor, lowercase, map, ownKeys, push, skipWhile, sort, valuesOf } =
  require("platform/originals.js");
const idl = require("platform/idl.js");
const { State, construct, interfaces, isObject, makeIterable, needs, toByteString, toSequence, toText, unwrap } = idl;
const { isToken, trim } = require("fetch/syntax.js");

const SET_COOKIE = "set-cookie";

/** Its methods take names in lower case, as `key`. */
class HeadersState extends State {
  isImmutable = false;
  /** The name is as it was first spelled, and the value is all of them joined. @type {SafeMap<string, {key: string, name: string, value: string}>} */
  #fields = new SafeMap();
  /** The values of `Set-Cookie`, which cannot be told apart once joined. @type {string[]} */
  cookies = [];
  /** @type {{name: string, value: string}[] | undefined} */
  #sorted;

  /** @param {string} key */
  get(key) {
    return this.#fields.get(key)?.value ?? null;
  }

  /** @param {string} key @param {string} name @param {string} value */
  append(key, name, value) {
    const field = this.#fields.get(key);
    if (field === undefined) this.#fields.set(key, { key, name, value });
    else field.value += `${key === "cookie" ? "; " : ", "}${value}`;
    if (key === SET_COOKIE) push(this.cookies, value);
    this.#sorted = undefined;
  }

  /** @param {string} key @param {string} name @param {string} value */
  set(key, name, value) {
    this.#fields.set(key, { key, name, value });
    if (key === SET_COOKIE) this.cookies = [value];
    this.#sorted = undefined;
  }

  /** @param {string} key */
  delete(key) {
    this.#fields.delete(key);
    if (key === SET_COOKIE) this.cookies = [];
    this.#sorted = undefined;
  }

  /** A body's type, unless there is a header for that. @param {string | undefined} type */
  suggestType(type) {
    if (type && !this.#fields.has("content-type")) this.append("content-type", "content-type", type);
  }

  clone() {
    const copy = new HeadersState();
    this.#fields.forEach(({ key, name, value }) => copy.#fields.set(key, { key, name, value }));
    copy.cookies = map(this.cookies, toText);
    copy.isImmutable = this.isImmutable;
    return copy;
  }

  /** In order, with each cookie apart. */
  pairs() {
    if (this.#sorted !== undefined) return this.#sorted;
    const pairs = [];
    const fields = sort(valuesOf(this.#fields), (a, b) => (a.key < b.key ? -1 : 1));
    each(fields, ({ key, value }) => {
      each(key === SET_COOKIE ? this.cookies : [value], (one) => push(pairs, { name: key, value: one }));
    });
    return (this.#sorted = pairs);
  }

  checkIsMutable() {
    if (this.isImmutable) throw new TypeError("These headers are immutable");
  }

  get isShownWhole() {
    return true;
  }

  show() {
    const shown = {};
    this.#fields.forEach(({ name, value }) => defineElement(shown, name, value));
    return shown;
  }
}

/** @param {string} name */
function toKey(name) {
  if (!isToken(name)) throw new TypeError(`"${describe(name)}" is not a valid header name`);
  return lowercase(name);
}

/** @param {number} code */
function isValueCode(code) {
  return code !== 0x00 && code !== 0x0a && code !== 0x0d;
}

/** @param {string} text */
function toValue(text) {
  const value = trim(text);
  if (skipWhile(value, 0, isValueCode) < value.length) throw new TypeError("A header's value cannot have a line break or a NUL");
  return value;
}

/** Reads a sequence of pairs, or a record. @param {unknown} init */
function toHeaders(init) {
  if (!isObject(init)) throw new TypeError(`Headers need pairs or an object, and got ${describe(init)}`);
  const headers = new HeadersState();
  const method = getMethod(init, symbolIterator);
  if (method !== undefined) {
    const pairs = toSequence(init, (pair) => toSequence(pair, toByteString), method);
    each(pairs, (pair) => {
      if (pair.length !== 2) throw new TypeError("Each pair must be a name and a value");
      headers.append(toKey(pair[0]), pair[0], toValue(pair[1]));
    });
    return headers;
  }
  each(ownKeys(init), (property) => {
    if (!getOwnPropertyDescriptor(init, property)?.enumerable) return;
    const name = toByteString(property);
    const value = toByteString(init[name]);
    headers.append(toKey(name), name, toValue(value));
  });
  return headers;
}

/** @param {unknown} receiver @param {"append" | "set"} method @param {IArguments} given */
function put(receiver, method, given) {
  const headers = unwrap(receiver, HeadersState);
  needs(method, 2, given.length);
  const name = `${given[0]}`;
  const value = toValue(toByteString(given[1]));
  const key = toKey(name);
  headers.checkIsMutable();
  headers[method](key, name, value);
}

class Headers {
  constructor(init = undefined) {
    return construct(new.target, Headers, init === undefined ? new HeadersState() : toHeaders(init));
  }

  append(_name, _value) {
    put(this, "append", arguments);
  }

  delete(name) {
    const headers = unwrap(this, HeadersState);
    needs("delete", 1, arguments.length);
    const key = toKey(`${name}`);
    headers.checkIsMutable();
    headers.delete(key);
  }

  get(name) {
    const headers = unwrap(this, HeadersState);
    needs("get", 1, arguments.length);
    return headers.get(toKey(`${name}`));
  }

  getSetCookie() {
    return map(unwrap(this, HeadersState).cookies, toText);
  }

  has(name) {
    const headers = unwrap(this, HeadersState);
    needs("has", 1, arguments.length);
    return headers.get(toKey(`${name}`)) !== null;
  }

  set(_name, _value) {
    put(this, "set", arguments);
  }
}

makeIterable(Headers, HeadersState);

module.exports = { ...interfaces({ Headers }), HeadersState, toHeaders };
