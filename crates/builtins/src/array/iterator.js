// The step of an array iterator. What it iterates is undefined once it is exhausted.
"use strict";

/** https://tc39.es/ecma262/#sec-%arrayiteratorprototype%.next */
function next() {
  if (typeof this !== "object" || this === null || !(ARRAY in this)) {
    throwIncompatible("Array Iterator.prototype.next", this);
  }
  const source = this[ARRAY];
  const index = this[POSITION];
  const done =
    source === undefined ||
    index >= (isPlainArray(source) || typeof source === "tuple" ? source.length : iteratedLength(source));
  let value;
  if (done) {
    this[ARRAY] = undefined;
  } else {
    this[POSITION] = index + 1;
    value = this[KIND] === KEYS ? index : source[index];
    if (this[KIND] === ENTRIES) value = [index, value];
  }
  return { value, done };
}
