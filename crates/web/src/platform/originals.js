// What the other scripts use in place of the standard library, which a user's script may have changed.

const { Map, Set, WeakRef, originals } = require("natives");
const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys, setPrototypeOf } = originals.Reflect;
const strings = originals.StringPrototype;

/** Iterate it with `forEach`. @template K, V @extends {Map<K, V>} */
class SafeMap extends Map {}
setPrototypeOf(SafeMap.prototype, originals.MapPrototype);

/** Iterate it with `forEach`. @template T @extends {Set<T>} */
class SafeSet extends Set {}
setPrototypeOf(SafeSet.prototype, originals.SetPrototype);

/** @template T @extends {WeakRef<T>} */
class SafeWeakRef extends WeakRef {}
setPrototypeOf(SafeWeakRef.prototype, originals.WeakRefPrototype);

/** First in, first out, in constant time. @template T */
class Queue {
  length = 0;
  /** @type {{value: T, next: any} | null} */
  #first = null;
  #last = this.#first;

  /** @param {T} value */
  push(value) {
    const node = { value, next: null };
    if (this.#last === null) this.#first = node;
    else this.#last.next = node;
    this.#last = node;
    this.length++;
  }

  peek() {
    return this.#first.value;
  }

  shift() {
    const { value, next } = this.#first;
    this.#first = next;
    if (next === null) this.#last = null;
    this.length--;
    return value;
  }

  /** Empties it, and then visits what it had. @param {(value: T) => void} [visit] */
  drain(visit) {
    let node = this.#first;
    this.#first = this.#last = null;
    this.length = 0;
    for (; visit !== undefined && node !== null; node = node.next) visit(node.value);
  }
}

/** @template T @param {T[]} array @param {T} item */
function push(array, item) {
  defineElement(array, array.length, item);
}

/** Visits what is added meanwhile too. @template T @param {T[]} array @param {(item: T) => void} visit */
function each(array, visit) {
  for (let index = 0; index < array.length; index++) visit(array[index]);
}

/** @template T, U @param {T[]} array @param {(item: T) => U} convert */
function map(array, convert) {
  const result = [];
  each(array, (item) => push(result, convert(item)));
  return result;
}

/** @template T @param {T[]} array @param {(item: T) => boolean} test */
function filter(array, test) {
  const result = [];
  each(array, (item) => {
    if (test(item)) push(result, item);
  });
  return result;
}

/** @template T @param {{forEach: (visit: (value: T) => void) => void}} collection */
function valuesOf(collection) {
  const values = [];
  collection.forEach((value) => push(values, value));
  return values;
}

/** @param {object} owner @param {string} name @returns {(receiver: any, first?: any, second?: any) => any} */
function uncurry(owner, name) {
  return (receiver, first, second) => callFunction(owner[name], receiver, first, second);
}

/** The index of the first character from `start` that fails. @param {string} text @param {number} start @param {(code: number) => boolean} test */
function skipWhile(text, start, test) {
  let index = start;
  while (index < text.length && test(callFunction(strings.charCodeAt, text, index))) index++;
  return index;
}

module.exports = {
  Queue,
  SafeMap,
  SafeSet,
  SafeWeakRef,
  defineProperty,
  each,
  filter,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  map,
  ownKeys,
  push,
  setPrototypeOf,
  skipWhile,
  valuesOf,
  codeAt: uncurry(strings, "charCodeAt"),
  freeze: originals.Object.freeze,
  includes: uncurry(originals.ArrayPrototype, "includes"),
  indexOf: uncurry(strings, "indexOf"),
  lowercase: uncurry(strings, "toLowerCase"),
  slice: uncurry(strings, "slice"),
  sort: uncurry(originals.ArrayPrototype, "sort"),
  uppercase: uncurry(strings, "toUpperCase"),
};
