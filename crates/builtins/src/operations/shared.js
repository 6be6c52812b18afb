// The operations that the library's other scripts share. The common cases are in JavaScript, so that
// the optimizer sees through them.
"use strict";

/**
 * The receiver of a generic method, as an object.
 * @param {unknown} receiver
 * @param {string} method
 */
function thisObject(receiver, method) {
  if (receiver === undefined || receiver === null) throwTypeError(method + " called on null or undefined");
  return toObject(receiver);
}

/**
 * https://tc39.es/ecma262/#sec-lengthofarraylike
 * @param {{length: unknown}} object
 * @returns {number}
 */
function lengthOf(object) {
  const length = object.length;
  return typeof length === "number" && (length & 0x7fffffff) === length ? length | 0 : toLength(length);
}

/**
 * https://tc39.es/ecma262/#sec-getmethod
 * @param {any} value
 * @param {PropertyKey} key
 * @returns {Function | undefined}
 */
function getMethod(value, key) {
  const method = value[key];
  if (method === undefined || method === null) return undefined;
  if (typeof method !== "function") throwNotCallable(method);
  return method;
}

/**
 * Something for `for…of` that iterates `items` with a method that has already been read.
 * @param {unknown} items
 * @param {Function} method
 * @returns {Iterable<unknown>}
 */
function iterableFrom(items, method) {
  if (method === arrayValues && iteratesAsArray(items)) return items;
  return { [symbolIterator]: () => callFunction(method, items) };
}
