// The methods of arrays that call back for each element. Each has a loop of its own, so that each
// gathers its own feedback. A parameter has a default only to keep it out of the function's `length`.
"use strict";

/** @typedef {(element: unknown, index: number, object: object) => unknown} Visitor */
/** @typedef {(total: unknown, element: unknown, index: number, object: object) => unknown} Reducer */

/**
 * https://tc39.es/ecma262/#sec-array.prototype.foreach
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function forEach(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.forEach");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (index in object) callFunction(callback, thisArg, object[index], index, object);
  }
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.map
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function map(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.map");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  const result = arraySpeciesCreate(object, length);
  for (let index = 0; index < length; index++) {
    if (index in object) defineElement(result, index, callFunction(callback, thisArg, object[index], index, object));
  }
  return result;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.filter
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function filter(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.filter");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  const result = arraySpeciesCreate(object, 0);
  for (let index = 0, count = 0; index < length; index++) {
    if (!(index in object)) continue;
    const element = object[index];
    if (callFunction(callback, thisArg, element, index, object)) defineElement(result, count++, element);
  }
  return result;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.flatmap
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function flatMap(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.flatMap");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  const result = arraySpeciesCreate(object, 0);
  for (let index = 0, count = 0; index < length; index++) {
    if (!(index in object)) continue;
    count = flattenOnce(result, count, callFunction(callback, thisArg, object[index], index, object));
  }
  return result;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.every
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function every(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.every");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (index in object && !callFunction(callback, thisArg, object[index], index, object)) return false;
  }
  return true;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.some
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function some(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.some");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (index in object && callFunction(callback, thisArg, object[index], index, object)) return true;
  }
  return false;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.find
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function find(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.find");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    const element = object[index];
    if (callFunction(callback, thisArg, element, index, object)) return element;
  }
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.findindex
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function findIndex(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.findIndex");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (callFunction(callback, thisArg, object[index], index, object)) return index;
  }
  return -1;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.findlast
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function findLast(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.findLast");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = length - 1; index >= 0; index--) {
    const element = object[index];
    if (callFunction(callback, thisArg, element, index, object)) return element;
  }
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.findlastindex
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function findLastIndex(callback, thisArg = undefined) {
  const object = thisObject(this, "Array.prototype.findLastIndex");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = length - 1; index >= 0; index--) {
    if (callFunction(callback, thisArg, object[index], index, object)) return index;
  }
  return -1;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.reduce
 * @param {Reducer} callback
 */
function reduce(callback) {
  const object = thisObject(this, "Array.prototype.reduce");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  let index = 0;
  let total = arguments.length > 1 ? arguments[1] : undefined;
  if (arguments.length < 2) {
    while (index < length && !(index in object)) index++;
    if (index === length) throwTypeError("Reduce of empty array with no initial value");
    total = object[index++];
  }
  for (; index < length; index++) {
    if (index in object) total = callback(total, object[index], index, object);
  }
  return total;
}

/**
 * https://tc39.es/ecma262/#sec-array.prototype.reduceright
 * @param {Reducer} callback
 */
function reduceRight(callback) {
  const object = thisObject(this, "Array.prototype.reduceRight");
  const length = lengthOf(object);
  if (typeof callback !== "function") throwNotCallable(callback);
  let index = length - 1;
  let total = arguments.length > 1 ? arguments[1] : undefined;
  if (arguments.length < 2) {
    while (index >= 0 && !(index in object)) index--;
    if (index < 0) throwTypeError("Reduce of empty array with no initial value");
    total = object[index--];
  }
  for (; index >= 0; index--) {
    if (index in object) total = callback(total, object[index], index, object);
  }
  return total;
}
