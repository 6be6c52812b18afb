// `forEach` of Map and Set. At the end, `nextKey` gives the cursor itself, which no collection can hold.
"use strict";

/** @typedef {(value: unknown, key: unknown, collection: unknown) => void} EntryVisitor */

/**
 * https://tc39.es/ecma262/#sec-map.prototype.foreach
 * @param {EntryVisitor} callback
 * @param {unknown} thisArg
 */
function mapForEach(callback, thisArg = undefined) {
  const cursor = mapCursor(this);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let key; (key = nextKey(cursor)) !== cursor; ) callFunction(callback, thisArg, lastValue(cursor), key, this);
}

/**
 * https://tc39.es/ecma262/#sec-set.prototype.foreach
 * @param {EntryVisitor} callback
 * @param {unknown} thisArg
 */
function setForEach(callback, thisArg = undefined) {
  const cursor = setCursor(this);
  if (typeof callback !== "function") throwNotCallable(callback);
  for (let key; (key = nextKey(cursor)) !== cursor; ) callFunction(callback, thisArg, key, key, this);
}
