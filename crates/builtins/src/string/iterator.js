// The step of a string iterator.
"use strict";

/** https://tc39.es/ecma262/#sec-%stringiteratorprototype%.next */
function next() {
  if (typeof this !== "object" || this === null || !(STRING in this)) {
    throwIncompatible("String Iterator.prototype.next", this);
  }
  const string = this[STRING];
  let position = this[POSITION];
  const done = position >= string.length;
  let value;
  if (!done) {
    const isLead = (callFunction(charCodeAt, string, position) & 0xfc00) === 0xd800;
    value = string[position++];
    if (isLead && (callFunction(charCodeAt, string, position) & 0xfc00) === 0xdc00) value += string[position++];
    this[POSITION] = position;
  }
  return { value, done };
}
