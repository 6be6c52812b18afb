// The functions of tuples that call back for each element. A parameter has a default only to keep it out
// of the function's `length`.
"use strict";

/** @typedef {readonly unknown[]} Tuple */
/** @typedef {(element: unknown, index: number, tuple: Tuple) => unknown} Visitor */
/** @typedef {(total: unknown, element: unknown, index: number, tuple: Tuple) => unknown} Reducer */

/**
 * Checks a method's receiver and then its callback.
 * @param {unknown} receiver
 * @param {string} method
 * @param {unknown} callback
 * @returns {Tuple}
 */
function thisTuple(receiver, method, callback) {
  const tuple = typeof receiver === "tuple" ? receiver : unwrapTuple(receiver, method);
  if (typeof callback !== "function") throwNotCallable(callback);
  return tuple;
}

/**
 * The value, if a tuple may hold it.
 * @param {unknown} value
 */
function tupleItem(value) {
  return (typeof value === "object" && value !== null) || typeof value === "function" ? refuseItem(value) : value;
}

/**
 * The first index, going by `step` from either end, for which the callback's answer is `wanted`, or -1.
 * @param {Tuple} tuple
 * @param {Visitor} callback
 * @param {unknown} thisArg
 * @param {1 | -1} step
 * @param {boolean} wanted
 */
function searchTuple(tuple, callback, thisArg, step, wanted) {
  for (let index = step > 0 ? 0 : tuple.length - 1; index >= 0 && index < tuple.length; index += step) {
    if (!callFunction(callback, thisArg, tuple[index], index, tuple) !== wanted) return index;
  }
  return -1;
}

/**
 * @param {Tuple} tuple
 * @param {Reducer} callback
 * @param {1 | -1} step
 * @param {unknown[]} initial The value to start with, or nothing.
 */
function foldTuple(tuple, callback, step, initial) {
  if (initial.length + tuple.length === 0) throwTypeError("Reduce of empty tuple with no initial value");
  let index = step > 0 ? 0 : tuple.length - 1;
  let total = initial.length > 0 ? initial[0] : tuple[index];
  if (initial.length === 0) index += step;
  for (; index >= 0 && index < tuple.length; index += step) total = callback(total, tuple[index], index, tuple);
  return total;
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.from
 * @param {any} items
 * @param {((element: unknown, index: number) => unknown)=} mapper
 * @param {unknown} thisArg
 */
function from(items, mapper = undefined, thisArg = undefined) {
  if (mapper !== undefined && typeof mapper !== "function") throwNotCallable(mapper);
  const list = [];
  /** @param {unknown} item */
  const add = (item) => {
    const index = list.length;
    defineElement(list, index, tupleItem(mapper === undefined ? item : callFunction(mapper, thisArg, item, index)));
  };
  const method = getMethod(items, symbolIterator);
  if (method !== undefined) {
    for (const item of iterableFrom(items, method)) add(item);
  } else {
    const source = toObject(items);
    for (let index = 0, length = lengthOf(source); index < length; index++) add(source[index]);
  }
  return toTuple(list);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.every
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function every(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "every", callback);
  return searchTuple(tuple, callback, thisArg, 1, false) < 0;
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.some
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function some(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "some", callback);
  return searchTuple(tuple, callback, thisArg, 1, true) >= 0;
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.find
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function find(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "find", callback);
  const index = searchTuple(tuple, callback, thisArg, 1, true);
  return index < 0 ? undefined : tuple[index];
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.findindex
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function findIndex(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "findIndex", callback);
  return searchTuple(tuple, callback, thisArg, 1, true);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.findlast
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function findLast(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "findLast", callback);
  const index = searchTuple(tuple, callback, thisArg, -1, true);
  return index < 0 ? undefined : tuple[index];
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.findlastindex
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function findLastIndex(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "findLastIndex", callback);
  return searchTuple(tuple, callback, thisArg, -1, true);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.foreach
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function forEach(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "forEach", callback);
  for (let index = 0; index < tuple.length; index++) callFunction(callback, thisArg, tuple[index], index, tuple);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.map
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function map(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "map", callback);
  const list = [];
  for (let index = 0; index < tuple.length; index++) {
    defineElement(list, index, tupleItem(callFunction(callback, thisArg, tuple[index], index, tuple)));
  }
  return toTuple(list);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.filter
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function filter(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "filter", callback);
  const list = [];
  for (let index = 0; index < tuple.length; index++) {
    if (callFunction(callback, thisArg, tuple[index], index, tuple)) defineElement(list, list.length, tuple[index]);
  }
  return toTuple(list);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.flatmap
 * @param {Visitor} callback
 * @param {unknown} thisArg
 */
function flatMap(callback, thisArg = undefined) {
  const tuple = thisTuple(this, "flatMap", callback);
  const list = [];
  for (let index = 0; index < tuple.length; index++) {
    const part = tupleItem(callFunction(callback, thisArg, tuple[index], index, tuple));
    if (typeof part !== "tuple") defineElement(list, list.length, part);
    else for (let inner = 0; inner < part.length; inner++) defineElement(list, list.length, part[inner]);
  }
  return toTuple(list);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.reduce
 * @param {Reducer} callback
 * @param {unknown[]} initial
 */
function reduce(callback, ...initial) {
  return foldTuple(thisTuple(this, "reduce", callback), callback, 1, initial);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.reduceright
 * @param {Reducer} callback
 * @param {unknown[]} initial
 */
function reduceRight(callback, ...initial) {
  return foldTuple(thisTuple(this, "reduceRight", callback), callback, -1, initial);
}

/**
 * https://tc39.es/proposal-record-tuple/#sec-tuple.prototype.tosorted
 * @param {((a: any, b: any) => any)=} compare
 */
function toSorted(compare) {
  checkComparator(compare);
  const tuple = unwrapTuple(this, "toSorted");
  return toTuple(sortList(readForSort(toObject(tuple), tuple.length, false), compare));
}
