// The methods of iterators that make another iterator.
"use strict";

/** @typedef {(value: unknown, index: number) => unknown} ValueVisitor */

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.map
 * @param {ValueVisitor} mapper
 */
function map(mapper) {
  const iterator = thisIterator(this, "map");
  checkCallback(iterator, mapper);
  const next = iterator.next;
  let index = 0;
  /** @param {object} end */
  const step = (end) => {
    const value = stepValue(iterator, next, end);
    try {
      return value === end ? end : mapper(value, index++);
    } catch (error) {
      throw closeQuietly(iterator, error);
    }
  };
  return makeHelper(step, () => closeIterator(iterator));
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.filter
 * @param {ValueVisitor} predicate
 */
function filter(predicate) {
  const iterator = thisIterator(this, "filter");
  checkCallback(iterator, predicate);
  const next = iterator.next;
  let index = 0;
  /** @param {object} end */
  const step = (end) => {
    for (;;) {
      const value = stepValue(iterator, next, end);
      try {
        if (value === end || predicate(value, index++)) return value;
      } catch (error) {
        throw closeQuietly(iterator, error);
      }
    }
  };
  return makeHelper(step, () => closeIterator(iterator));
}

/**
 * The argument of `take` or `drop`.
 * @param {object} iterator
 * @param {any} limit
 */
function toLimit(iterator, limit) {
  try {
    limit = +limit;
  } catch (error) {
    throw closeQuietly(iterator, error);
  }
  if (!(limit > -1) || (limit > 2 ** 53 - 1 && limit !== Infinity)) {
    refuseArgument(iterator, throwRangeError, limit, "a valid count");
  }
  return toInteger(limit);
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.take
 * @param {unknown} limit
 */
function take(limit) {
  const iterator = thisIterator(this, "take");
  let remaining = toLimit(iterator, limit);
  const next = iterator.next;
  /** @param {object} end */
  const step = (end) => {
    if (remaining-- > 0) return stepValue(iterator, next, end);
    closeIterator(iterator);
    return end;
  };
  return makeHelper(step, () => closeIterator(iterator));
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.drop
 * @param {unknown} limit
 */
function drop(limit) {
  const iterator = thisIterator(this, "drop");
  let remaining = toLimit(iterator, limit);
  const next = iterator.next;
  /** @param {object} end */
  const step = (end) => {
    for (; remaining > 0; remaining--) {
      if (!skipValue(iterator, next)) return end;
    }
    return stepValue(iterator, next, end);
  };
  return makeHelper(step, () => closeIterator(iterator));
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.flatmap
 * @param {ValueVisitor} mapper
 */
function flatMap(mapper) {
  const iterator = thisIterator(this, "flatMap");
  checkCallback(iterator, mapper);
  const next = iterator.next;
  let index = 0;
  /** @type {any} */
  let inner, innerNext;
  /** @param {object} end */
  const step = (end) => {
    for (;;) {
      const outer = inner === undefined ? stepValue(iterator, next, end) : undefined;
      if (outer === end) return end;
      try {
        if (inner === undefined) {
          inner = flattenable(mapper(outer, index++), false);
          innerNext = inner.next;
        }
        const value = stepValue(inner, innerNext, end);
        if (value !== end) return value;
        inner = undefined;
      } catch (error) {
        throw closeQuietly(iterator, error);
      }
    }
  };
  return makeHelper(step, () => {
    try {
      if (inner !== undefined) closeIterator(inner);
    } catch (error) {
      throw closeQuietly(iterator, error);
    }
    closeIterator(iterator);
  });
}

/**
 * @param {object} iterator
 * @param {any} size
 */
function checkGroupSize(iterator, size) {
  if (typeof size !== "number" || size % 1 !== 0) refuseArgument(iterator, throwTypeError, size, "an integer");
  if (size < 1 || size > 2 ** 32 - 1) refuseArgument(iterator, throwRangeError, size, "a valid size");
}

/**
 * A helper that gives arrays of `size` values.
 * @param {any} iterator
 * @param {number} size
 * @param {boolean} overlaps Each array starts one value after the last one did.
 * @param {boolean} allowsShort Values that were in no full array are given at the end.
 */
function groups(iterator, size, overlaps, allowsShort) {
  const next = iterator.next;
  let isExhausted = false;
  /** @type {unknown[]} */
  let carried = [];
  /** @param {object} end */
  const step = (end) => {
    const group = carried;
    const seen = group.length;
    while (!isExhausted && group.length < size) {
      const value = stepValue(iterator, next, end);
      if (value === end) isExhausted = true;
      else defineElement(group, group.length, value);
    }
    carried = [];
    if (isExhausted) return allowsShort && group.length > seen ? group : end;
    for (let index = 1; overlaps && index < size; index++) defineElement(carried, index - 1, group[index]);
    return group;
  };
  return makeHelper(step, () => isExhausted || closeIterator(iterator));
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.chunks
 * @param {number} size
 */
function chunks(size) {
  const iterator = thisIterator(this, "chunks");
  checkGroupSize(iterator, size);
  return groups(iterator, size, false, true);
}

/**
 * https://tc39.es/ecma262/#sec-iterator.prototype.windows
 * @param {number} size
 * @param {unknown} undersized
 */
function windows(size, undersized = "only-full") {
  const iterator = thisIterator(this, "windows");
  checkGroupSize(iterator, size);
  if (undersized !== "only-full" && undersized !== "allow-partial") {
    refuseArgument(iterator, throwTypeError, undersized, '"only-full" or "allow-partial"');
  }
  return groups(iterator, size, true, undersized === "allow-partial");
}
