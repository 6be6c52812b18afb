// The functions of `Iterator`, which make an iterator out of others.
"use strict";

/** @typedef {{ iterator: any, next: Function, isOpen: boolean, padding: unknown }} ZipInput */

/**
 * https://tc39.es/ecma262/#sec-iterator.from
 * @param {unknown} source
 */
function from(source) {
  const iterator = flattenable(source, true);
  const next = iterator.next;
  return inheritsFromIterator(iterator) ? iterator : newWrapper({ iterator, next });
}

/** https://tc39.es/ecma262/#sec-%wrapforvaliditeratorprototype%.next */
function wrapperNext() {
  const { iterator, next } = wrapperRecord(this, "Iterator wrapper's next");
  return callFunction(next, iterator);
}

/** https://tc39.es/ecma262/#sec-%wrapforvaliditeratorprototype%.return */
function wrapperReturn() {
  const { iterator } = wrapperRecord(this, "Iterator wrapper's return");
  const method = getMethod(iterator, "return");
  return method === undefined ? { value: undefined, done: true } : callFunction(method, iterator);
}

/** @param {any} iterable */
function iteratorMethod(iterable) {
  const method = isObject(iterable) ? getMethod(iterable, symbolIterator) : undefined;
  if (method === undefined) throwTypeError(`${describe(iterable)} is not an iterable object`);
  return method;
}

/**
 * @param {unknown} iterable
 * @param {Function} method
 */
function openIterable(iterable, method) {
  const iterator = callFunction(method, iterable);
  if (!isObject(iterator)) throwTypeError("Result of the Symbol.iterator method is not an object");
  return iterator;
}

/**
 * https://tc39.es/ecma262/#sec-iterator.concat
 * @param {...unknown} iterables
 */
function concat(...iterables) {
  /** @type {Function[]} */
  const methods = [];
  for (let index = 0; index < iterables.length; index++) defineElement(methods, index, iteratorMethod(iterables[index]));
  let index = 0;
  /** @type {any} */
  let iterator, next;
  /** @param {object} end */
  const step = (end) => {
    for (; index < iterables.length; index++, iterator = undefined) {
      if (iterator === undefined) {
        iterator = openIterable(iterables[index], methods[index]);
        next = iterator.next;
      }
      const value = stepValue(iterator, next, end);
      if (value !== end) return value;
    }
    return end;
  };
  return makeHelper(step, () => iterator === undefined || closeIterator(iterator));
}

/**
 * https://tc39.es/ecma262/#sec-iteratorcloseall. `error` is `noValue` unless one is being thrown.
 * @param {ZipInput[]} inputs
 * @param {unknown} error
 */
function closeInputs(inputs, error) {
  for (let index = inputs.length - 1; index >= 0; index--) {
    try {
      if (inputs[index].isOpen) closeIterator(inputs[index].iterator);
    } catch (thrown) {
      if (error === noValue) error = thrown;
    }
  }
  if (error !== noValue) throw error;
}

/**
 * @param {ZipInput[]} inputs
 * @param {unknown} source
 */
function addInput(inputs, source) {
  const iterator = flattenable(source, false);
  defineElement(inputs, inputs.length, { iterator, next: iterator.next, isOpen: true, padding: undefined });
}

/**
 * @param {unknown} iterables
 * @param {any} options
 */
function zipOptions(iterables, options) {
  if (!isObject(iterables)) throwTypeError(`${describe(iterables)} is not an object`);
  if (options === undefined) return { mode: "shortest", padding: undefined };
  if (!isObject(options)) throwTypeError(`Options must be an object, not ${describe(options)}`);
  const { mode = "shortest" } = options;
  if (mode !== "shortest" && mode !== "longest" && mode !== "strict") throwTypeError(`Invalid mode: ${describe(mode)}`);
  const padding = mode === "longest" ? options.padding : undefined;
  if (padding !== undefined && !isObject(padding)) throwTypeError(`Invalid padding: ${describe(padding)}`);
  return { mode, padding };
}

/**
 * https://tc39.es/ecma262/#sec-IteratorZip
 * @param {ZipInput[]} inputs
 * @param {string} mode
 * @param {(values: unknown[]) => unknown} finish
 */
function zipInputs(inputs, mode, finish) {
  let open = inputs.length;
  /** @param {object} end */
  const gather = (end) => {
    /** @type {unknown[]} */
    const values = [];
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index];
      // In strict mode, once the first input has ended the others are only checked.
      const mustEnd = mode === "strict" && open < inputs.length;
      let value = end;
      if (input.isOpen) {
        // An input that throws is not closed.
        input.isOpen = false;
        value = mustEnd ? (skipValue(input.iterator, input.next) ? input : end) : stepValue(input.iterator, input.next, end);
        input.isOpen = value !== end;
        if (!input.isOpen) open--;
      }
      if (mode === "strict" && index > 0 && input.isOpen === mustEnd) throwTypeError("The iterators differ in length");
      if (value === end && mode === "shortest") return end;
      defineElement(values, index, value === end ? input.padding : value);
    }
    return open === 0 ? end : finish(values);
  };
  /** @param {object} end */
  const step = (end) => {
    let result;
    try {
      result = gather(end);
    } catch (error) {
      closeInputs(inputs, error);
    }
    if (result === end) closeInputs(inputs, noValue);
    return result;
  };
  return makeHelper(step, () => closeInputs(inputs, noValue));
}

/**
 * @param {ZipInput[]} inputs
 * @param {object} padding
 */
function readPadding(inputs, padding) {
  const iterator = openIterable(padding, iteratorMethod(padding));
  const next = iterator.next;
  for (let index = 0; index < inputs.length; index++) {
    const value = stepValue(iterator, next, noValue);
    if (value === noValue) return;
    inputs[index].padding = value;
  }
  closeIterator(iterator);
}

/**
 * https://tc39.es/ecma262/#sec-iterator.zip
 * @param {unknown} iterables
 * @param {unknown} options
 */
function zip(iterables, options = undefined) {
  const { mode, padding } = zipOptions(iterables, options);
  const outer = openIterable(iterables, iteratorMethod(iterables));
  const next = outer.next;
  /** @type {ZipInput[]} */
  const inputs = [];
  let isAdding = false;
  try {
    for (let source; (source = stepValue(outer, next, noValue)) !== noValue; isAdding = false) {
      isAdding = true;
      addInput(inputs, source);
    }
    if (padding !== undefined) readPadding(inputs, padding);
  } catch (error) {
    try {
      closeInputs(inputs, error);
    } finally {
      if (isAdding) closeQuietly(outer, error);
    }
  }
  return zipInputs(inputs, mode, (values) => values);
}

/**
 * https://tc39.es/ecma262/#sec-iterator.zipkeyed
 * @param {any} iterables
 * @param {unknown} options
 */
function zipKeyed(iterables, options = undefined) {
  const { mode, padding } = zipOptions(iterables, options);
  const keys = ownKeys(iterables);
  /** @type {ZipInput[]} */
  const inputs = [];
  try {
    for (let index = 0; index < keys.length; index++) {
      const source = isOwnEnumerable(iterables, keys[index]) ? iterables[keys[index]] : undefined;
      if (source === undefined) continue;
      keys[inputs.length] = keys[index];
      addInput(inputs, source);
    }
    for (let index = 0; padding !== undefined && index < inputs.length; index++) {
      inputs[index].padding = padding[keys[index]];
    }
  } catch (error) {
    closeInputs(inputs, error);
  }
  return zipInputs(inputs, mode, (values) => {
    const record = { __proto__: null };
    for (let index = 0; index < values.length; index++) defineElement(record, keys[index], values[index]);
    return record;
  });
}
