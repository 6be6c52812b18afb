// The methods of typed arrays that take a callback.
"use strict";

/** @typedef {{ [index: number]: any }} TypedArray */
/** @typedef {(element: unknown, index: number, array: TypedArray) => unknown} ElementCallback */

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.every
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {boolean}
 */
function every(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "every");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (!callFunction(callback, thisArg, this[index], index, this)) return false;
  }
  return true;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.some
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {boolean}
 */
function some(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "some");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (callFunction(callback, thisArg, this[index], index, this)) return true;
  }
  return false;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.foreach
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {void}
 */
function forEach(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "forEach");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    callFunction(callback, thisArg, this[index], index, this);
  }
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.map
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {TypedArray}
 */
function map(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "map");
  if (typeof callback !== "function") throwNotCallable(callback);
  const result = typedArraySpeciesCreate(this, length);
  for (let index = 0; index < length; index++) {
    result[index] = callFunction(callback, thisArg, this[index], index, this);
  }
  return result;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.filter
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {TypedArray}
 */
function filter(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "filter");
  if (typeof callback !== "function") throwNotCallable(callback);
  /** @type {unknown[]} */
  const kept = [];
  for (let index = 0; index < length; index++) {
    const value = this[index];
    if (callFunction(callback, thisArg, value, index, this)) defineElement(kept, kept.length, value);
  }
  const result = typedArraySpeciesCreate(this, kept.length);
  for (let index = 0; index < kept.length; index++) result[index] = kept[index];
  return result;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.find
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {unknown}
 */
function find(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "find");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    const value = this[index];
    if (callFunction(callback, thisArg, value, index, this)) return value;
  }
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.findindex
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {number}
 */
function findIndex(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "findIndex");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = 0; index < length; index++) {
    if (callFunction(callback, thisArg, this[index], index, this)) return index;
  }
  return -1;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.findlast
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {unknown}
 */
function findLast(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "findLast");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = length - 1; index >= 0; index--) {
    const value = this[index];
    if (callFunction(callback, thisArg, value, index, this)) return value;
  }
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.findlastindex
 * @this {TypedArray}
 * @param {ElementCallback} callback
 * @param {unknown} thisArg
 * @returns {number}
 */
function findLastIndex(callback, thisArg = undefined) {
  const length = typedArrayLength(this, "findLastIndex");
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let index = length - 1; index >= 0; index--) {
    if (callFunction(callback, thisArg, this[index], index, this)) return index;
  }
  return -1;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.reduce
 * @this {TypedArray}
 * @param {Reducer} callback
 * @param {unknown} accumulator
 * @returns {unknown}
 */
function reduce(callback, accumulator = undefined) {
  const length = typedArrayLength(this, "reduce");
  if (typeof callback !== "function") throwNotCallable(callback);
  let index = 0;
  if (arguments.length < 2) {
    if (length === 0) throwTypeError("Reduce of empty array with no initial value");
    accumulator = this[index++];
  }
  for (; index < length; index++) accumulator = callback(accumulator, this[index], index, this);
  return accumulator;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.reduceright
 * @this {TypedArray}
 * @param {Reducer} callback
 * @param {unknown} accumulator
 * @returns {unknown}
 */
function reduceRight(callback, accumulator = undefined) {
  const length = typedArrayLength(this, "reduceRight");
  if (typeof callback !== "function") throwNotCallable(callback);
  let index = length - 1;
  if (arguments.length < 2) {
    if (length === 0) throwTypeError("Reduce of empty array with no initial value");
    accumulator = this[index--];
  }
  for (; index >= 0; index--) accumulator = callback(accumulator, this[index], index, this);
  return accumulator;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.sort
 * @this {TypedArray}
 * @param {Comparator | undefined} comparator
 * @returns {TypedArray}
 */
function sort(comparator) {
  checkComparator(comparator);
  const length = typedArrayLength(this, "sort");
  if (comparator === undefined) return typedArraySort(this);
  const sorted = readForSort(this, length, false);
  mergeSort(sorted, length, comparator);
  for (let index = 0; index < length; index++) this[index] = sorted[index];
  return this;
}

/**
 * https://tc39.es/ecma262/#sec-%typedarray%.prototype.tosorted
 * @this {TypedArray}
 * @param {Comparator | undefined} comparator
 * @returns {TypedArray}
 */
function toSorted(comparator) {
  checkComparator(comparator);
  return callFunction(typedArraySortWith, typedArrayCopy(this), comparator);
}
