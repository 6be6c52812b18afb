// The steps that all iterator helpers share.
//
// A function that can run out of values takes `end`, an object that no script can see, and gives it back
// in place of a value.
"use strict";

/**
 * @typedef {object} HelperRecord
 * @property {(end: object) => unknown} step Gives the next value.
 * @property {() => void} close Closes whatever the helper reads.
 * @property {boolean} hasStarted
 * @property {boolean} isRunning
 * @property {boolean} isDone
 */

/** @param {unknown} value */
function isObject(value) {
  return typeof value === "object" ? value !== null : typeof value === "function";
}

/**
 * @param {any} value
 * @param {string} method
 */
function thisIterator(value, method) {
  if (!isObject(value)) throwTypeError(`Iterator.prototype.${method} called on non-object`);
  return value;
}

/**
 * https://tc39.es/ecma262/#sec-iteratorstepvalue
 * @param {object} iterator
 * @param {Function} next
 * @param {object} end
 */
function stepValue(iterator, next, end) {
  const result = callFunction(next, iterator);
  if (!isObject(result)) throwTypeError(`Iterator result ${describe(result)} is not an object`);
  return result.done ? end : result.value;
}

/**
 * Steps without reading the value, and says whether there was one.
 * @param {object} iterator
 * @param {Function} next
 */
function skipValue(iterator, next) {
  const result = callFunction(next, iterator);
  if (!isObject(result)) throwTypeError(`Iterator result ${describe(result)} is not an object`);
  return !result.done;
}

/**
 * https://tc39.es/ecma262/#sec-iteratorclose
 * @param {object} iterator
 */
function closeIterator(iterator) {
  const method = getMethod(iterator, "return");
  if (method !== undefined && !isObject(callFunction(method, iterator))) {
    throwTypeError("The result of an iterator's return method is not an object");
  }
}

/**
 * Closes an iterator because of an error, and gives that error, which outlasts any other.
 * @param {object} iterator
 * @param {unknown} error
 */
function closeQuietly(iterator, error) {
  try {
    closeIterator(iterator);
  } catch {}
  return error;
}

/**
 * @param {object} iterator
 * @param {(message: string) => never} raise
 * @param {unknown} argument
 * @param {string} wanted
 */
function refuseArgument(iterator, raise, argument, wanted) {
  closeQuietly(iterator, undefined);
  raise(`${describe(argument)} is not ${wanted}`);
}

/**
 * @param {object} iterator
 * @param {unknown} callback
 */
function checkCallback(iterator, callback) {
  if (typeof callback !== "function") refuseArgument(iterator, throwTypeError, callback, "a function");
}

/**
 * The iterator of https://tc39.es/ecma262/#sec-getiteratorflattenable
 * @param {any} value
 * @param {boolean} acceptsString
 */
function flattenable(value, acceptsString) {
  if (!isObject(value) && !(acceptsString && typeof value === "string")) {
    throwTypeError(`${describe(value)} is not an iterable or an iterator`);
  }
  const method = getMethod(value, symbolIterator);
  const iterator = method === undefined ? value : callFunction(method, value);
  if (!isObject(iterator)) throwTypeError(`${describe(iterator)} is not an iterator`);
  return iterator;
}

/**
 * @param {HelperRecord["step"]} step
 * @param {HelperRecord["close"]} close
 */
function makeHelper(step, close) {
  return newHelper({ step, close, hasStarted: false, isRunning: false, isDone: false });
}

/** https://tc39.es/ecma262/#sec-%iteratorhelperprototype%.next */
function helperNext() {
  /** @type {HelperRecord} */
  const helper = helperRecord(this, "Iterator Helper.prototype.next");
  if (helper.isRunning) throwTypeError("Generator is already running");
  let value = /** @type {unknown} */ (helper);
  if (!helper.isDone) {
    helper.hasStarted = helper.isRunning = true;
    try {
      value = helper.step(helper);
    } finally {
      helper.isRunning = false;
      helper.isDone = value === helper;
    }
  }
  return { value: helper.isDone ? undefined : value, done: helper.isDone };
}

/** https://tc39.es/ecma262/#sec-%iteratorhelperprototype%.return */
function helperReturn() {
  /** @type {HelperRecord} */
  const helper = helperRecord(this, "Iterator Helper.prototype.return");
  if (helper.isRunning) throwTypeError("Generator is already running");
  if (!helper.isDone) {
    helper.isDone = true;
    helper.isRunning = helper.hasStarted;
    try {
      helper.close();
    } finally {
      helper.isRunning = false;
    }
  }
  return { value: undefined, done: true };
}
