// Going through Maps and Sets. An iterator reads the table's list of entries, which `table.rs` lays
// out, as an array with no prototype. That is undefined once the iterator is exhausted.
"use strict";

/** @typedef {(value: unknown, key: unknown, collection: unknown) => void} EntryVisitor */

/**
 * Moves past the next entry, and gives its position, or zero if there is none.
 * @param {any} iterator
 * @param {symbol} key Where the iterator keeps the entries.
 * @param {number} stride
 */
function advance(iterator, key, stride) {
  if (iterator[key] === undefined) return 0;
  if (iterator[key][0] !== undefined) followSuccessor(iterator);
  const entries = iterator[key];
  let position = iterator[POSITION];
  while (position < entries.length && !(position in entries)) position += stride;
  iterator[POSITION] = position + stride;
  if (position < entries.length) return position;
  iterator[key] = undefined;
  return 0;
}

/** https://tc39.es/ecma262/#sec-%mapiteratorprototype%.next */
function mapNext() {
  if (typeof this !== "object" || this === null || !(MAP_ENTRIES in this)) {
    throwIncompatible("Map Iterator.prototype.next", this);
  }
  const position = advance(this, MAP_ENTRIES, 2);
  let value;
  if (position !== 0) {
    const entries = this[MAP_ENTRIES];
    value = entries[this[KIND] === KEYS ? position : position + 1];
    if (this[KIND] === ENTRIES) value = [entries[position], value];
  }
  return { value, done: position === 0 };
}

/**
 * https://tc39.es/ecma262/#sec-map.prototype.foreach
 * @param {EntryVisitor} callback
 * @param {unknown} thisArg
 */
function mapForEach(callback, thisArg = undefined) {
  const iterator = mapCursor(this);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let position; (position = advance(iterator, MAP_ENTRIES, 2)) !== 0; ) {
    const entries = iterator[MAP_ENTRIES];
    callFunction(callback, thisArg, entries[position + 1], entries[position], this);
  }
}

/** https://tc39.es/ecma262/#sec-%setiteratorprototype%.next */
function setNext() {
  if (typeof this !== "object" || this === null || !(SET_ENTRIES in this)) {
    throwIncompatible("Set Iterator.prototype.next", this);
  }
  const position = advance(this, SET_ENTRIES, 1);
  let value;
  if (position !== 0) {
    value = this[SET_ENTRIES][position];
    if (this[KIND] === ENTRIES) value = [value, value];
  }
  return { value, done: position === 0 };
}

/**
 * https://tc39.es/ecma262/#sec-set.prototype.foreach
 * @param {EntryVisitor} callback
 * @param {unknown} thisArg
 */
function setForEach(callback, thisArg = undefined) {
  const iterator = setCursor(this);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let position; (position = advance(iterator, SET_ENTRIES, 1)) !== 0; ) {
    const value = iterator[SET_ENTRIES][position];
    callFunction(callback, thisArg, value, value, this);
  }
}
