// The methods of iterators that consume them.
"use strict";

/**
 * The first value whose answer from `callback` is as truthy as `wanted`, or else `noValue`.
 * @param {any} iterator
 * @param {ValueVisitor} callback
 * @param {boolean} wanted
 */
function findAnswer(iterator, callback, wanted) {
  checkCallback(iterator, callback);
  const next = iterator.next;
  for (let index = 0, value; (value = stepValue(iterator, next, noValue)) !== noValue; index++) {
    try {
      if (!callback(value, index) === wanted) continue;
    } catch (error) {
      throw closeQuietly(iterator, error);
    }
    closeIterator(iterator);
    return value;
  }
  return noValue;
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.some
 * @param {ValueVisitor} predicate
 */
function some(predicate) {
  return findAnswer(thisIterator(this, "some"), predicate, true) !== noValue;
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.every
 * @param {ValueVisitor} predicate
 */
function every(predicate) {
  return findAnswer(thisIterator(this, "every"), predicate, false) === noValue;
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.find
 * @param {ValueVisitor} predicate
 */
function find(predicate) {
  const found = findAnswer(thisIterator(this, "find"), predicate, true);
  return found === noValue ? undefined : found;
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.foreach
 * @param {ValueVisitor} callback
 */
function forEach(callback) {
  const iterator = thisIterator(this, "forEach");
  checkCallback(iterator, callback);
  findAnswer(iterator, (value, index) => void callback(value, index), true);
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.includes
 * @param {unknown} wanted
 * @param {any} skipped
 */
function includes(wanted, skipped = 0) {
  const iterator = thisIterator(this, "includes");
  if (typeof skipped !== "number" || toInteger(skipped) !== skipped) {
    refuseArgument(iterator, throwTypeError, skipped, "an integer");
  }
  if (skipped < 0 || (skipped > 2 ** 53 - 1 && skipped !== Infinity)) {
    refuseArgument(iterator, throwRangeError, skipped, "a valid count");
  }
  /** @type {ValueVisitor} */
  const matches = (value, index) => index >= skipped && (value === wanted || (value !== value && wanted !== wanted));
  return findAnswer(iterator, matches, true) !== noValue;
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.reduce
 * @param {(total: unknown, value: unknown, index: number) => unknown} reducer
 * @param {unknown} initial
 */
function reduce(reducer, initial = undefined) {
  const iterator = thisIterator(this, "reduce");
  checkCallback(iterator, reducer);
  let total = arguments.length < 2 ? noValue : initial;
  /** @type {ValueVisitor} */
  const add = (value, index) => void (total = total === noValue ? value : reducer(total, value, index));
  findAnswer(iterator, add, true);
  if (total === noValue) throwTypeError("Reduce of a done iterator with no initial value");
  return total;
}

/** https://tc39.es/ecma262/#sec-iterator.prototype.toarray */
function toArray() {
  const iterator = thisIterator(this, "toArray");
  const next = iterator.next;
  /** @type {unknown[]} */
  const values = [];
  for (let value; (value = stepValue(iterator, next, noValue)) !== noValue; ) defineElement(values, values.length, value);
  return values;
}
