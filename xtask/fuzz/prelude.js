// @ts-nocheck: what this offers is there to be misused.
// What generated programs call. It prints nothing that the specification leaves to the engine, and what
// prints goes on working after a program has changed the built-in prototypes.

const { ownKeys, getOwnPropertyDescriptor } = Reflect;
/** No compiler sees through it. */
const apply = new Proxy(Reflect.apply, { __proto__: null });

/** The values logged during this call, newest first. */
let logged = null;
/** Counts effects, so that one that is lost or repeated shows. */
let ticks = 0;
/** @type {(() => void) | null} */
let armed = null;
/** What a mode does between calls and in `trap`, which no program can observe. See `compact.js`. */
var pause = pause ?? (() => {});

/** @param {unknown} value */
function log(value) {
  logged = { value, next: logged };
  return value;
}

/** @param {unknown} value @param {number} depth @returns {string} */
function show(value, depth) {
  if (typeof value === "string") return '"' + value.slice(0, 40) + '"' + value.length;
  if (typeof value === "bigint") return value + "n";
  if (typeof value === "function") return "function";
  if (typeof value === "record" || typeof value === "tuple") return "#" + show(Object(value), depth);
  if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
  if (value instanceof Error) return value.name;
  if (depth === 0 || value === globalThis) return "object";
  let text = "{";
  for (let keys = ownKeys(value), n = 0; n < keys.length && n < 12; n++) {
    const property = getOwnPropertyDescriptor(value, keys[n]);
    text += String(keys[n]) + ":" + ("value" in property ? show(property.value, depth - 1) : "accessor") + " ";
  }
  return text + "}";
}

/** Runs what is armed. No compiler sees through it, so the change is made under live optimized frames. */
const trap = new Proxy(function spring() {
  const upset = armed;
  armed = null;
  if (upset) upset();
  pause();
  return ticks++ & 3;
}, {});

/** Calls `subject` a number of times, and prints all that it did. `change` may replace its arguments. */
function drive(subject, times, change) {
  for (let n = 0; n < times; n++) {
    const given = makeArguments(n);
    pause();
    let text;
    try {
      if (change) change(given, n);
      text = show(apply(subject, given[4], given), 3);
    } catch (error) {
      text = "threw " + show(error, 1);
    }
    for (; logged !== null; logged = logged.next) text += " " + show(logged.value, 2);
    for (let index = 4; index < 7; index++) text += " " + show(given[index], 1);
    print(text, ticks, show(gi, 1), show(gx, 1), show(gv, 2), show(go, 2), show(ga, 2), show(settings, 1));
  }
}

const FLAVORS = {
  __proto__: null,
  bytes: (bits) => bits >>> 24,
  signed: (bits) => bits >> 25,
  fractions: (bits) => (bits >> 20) / 4 + 0.25 * (bits & 1),
  wide: (bits) => bits,
  edges: (bits, index) => (index < 30 ? bits >>> 28 : [-0, NaN, 0.5, -0.5, 2 ** 31, -(2 ** 31), 1e300, 7][bits >>> 29]),
};

/** Enough numbers for a vectorized loop. With no constructor they are in an array that could have holes. */
function samples(constructor, flavor) {
  const result = constructor === Array ? [] : new (constructor ?? Array)(170);
  for (let index = 0, bits = ticks++; index < 170; index++) {
    bits = (bits * 69069 + 12345) | 0;
    result[index] = apply(FLAVORS[flavor], null, [bits, index]);
  }
  return result;
}

/** A view of the same elements, from some way in. */
function shifted(array, start) {
  return array.buffer ? new array.constructor(array.buffer, start * array.BYTES_PER_ELEMENT) : array;
}

function fingerprint(array) {
  let hash = 0;
  for (let index = 0; index < 170; index++) {
    const value = array[index];
    const part = typeof value !== "number" ? 7 : value === 0 ? (1 / value > 0 ? 0 : 3) : value !== value ? 5 : value * 1e3;
    hash = (hash * 31 + (part % 999983 | 0)) | 0;
  }
  return hash;
}

const seen = new Set();
const table = new Map([[1, 5]]);
const weak = new WeakMap();
const moment = new Date(1e12);
let gi = 1;
var gx = 0.5;
let gv = null;
/** Written only by an upset, so compiled code takes them for constants. */
var once = 3;
const settings = { p: 2, q: 1.5, r: { p: 7 }, m: (value) => value };
const go = { p: 1, q: 2.5, r: "r", w: null };
const ga = [1, 2, 3, 4];
const gt = new Int32Array(8);
const gb = new BigUint64Array(4);
const gd = new DataView(new ArrayBuffer(21), 1);
const elastic = new ArrayBuffer(40, { maxByteLength: 128 });
const tracking = new Int16Array(elastic, 4);
const declared = new Uint32Array(elastic, 8, 4);
/** Has so many keys that their list is kept. */
const wide = Object.fromEntries([..."abcdefghijklmnopqrst"].map((key) => [key, 1]));
const symbol = Symbol("symbol");
/** Each is a NaN that would read as a pointer or a hole, if it were boxed as it is. */
const impure = new Float64Array(new Int32Array([1, -1, -1, -1, 0, -0x20000, 1, 0x7ff00000]).buffer);

function Point(p, q) {
  this.p = p;
  this.q = q;
}
Point.prototype.m = function (value) {
  return this.p + value;
};
Point.prototype.w = 9;

class Base {
  #hidden = 1;
  r = 0;
  constructor(p) {
    this.p = p;
  }
  get q() {
    return this.#hidden;
  }
  set q(value) {
    this.#hidden = value;
  }
  m(value) {
    return this.#hidden * value;
  }
  static has(value) {
    return #hidden in value;
  }
}

class Derived extends Base {
  constructor(p, w) {
    super(p);
    this.w = w;
  }
  m(value) {
    return super.m(value) - 1;
  }
}

class Kind {
  #own = 2;
  static has(value) {
    return #own in value && value.#own++;
  }
}

/** More constructors than a site has stubs for: classes with data or with accessors, and plain functions. */
const kinds = [0, 1, 2, 3, 4, 5, 6, 7].map((n) => {
  if (n > 5) return function (p) { this.p = p; };
  if (n & 1) return class extends Kind { r = n; get q() { return ticks++; } set q(value) { this.r = value | 0; } };
  return class extends Kind { q = n / 4; constructor(p) { super(); this.p = p; } m(value) { return value + n; } };
});
class List extends Array {}
const withOne = ((first, second) => first - second).bind(null, 7);
const withTwo = Math.max.bind(null, 2, 0.5);
/** More functions than a site has stubs for. */
const callees = [(n) => n, (n) => -n, (n) => n + 1, (n) => [n], (n) => !n, (n) => ticks++, () => {}, (n) => n | 0, Point.bind({})];

const accessors = {
  get p() {
    return trap() + this.r;
  },
  set p(value) {
    ticks++;
    this.r = value | 0;
  },
  m: Math.abs,
  r: 1,
};

const counting = {
  get: (target, key) => (ticks++, target[key]),
  set: (target, key, value) => (ticks++, Reflect.set(target, key, value)),
};

// Each trap refuses or misleads for some keys, which a locked target does not allow.
const wilful = {
  get: (target, key, proxy) => (key === "q" ? ticks++ : Reflect.get(target, key, proxy)),
  set: (target, key, value) => key !== "q" && (key === "r" || Reflect.set(target, key, value)),
  has: (target, key) => (ticks++, key !== "p" && key in target),
};

function first(value) {
  return value;
}
function sum(left, right) {
  return left + right;
}
function pair(p, q) {
  return { p, q };
}
function fail(value) {
  throw value;
}
function pick() {
  return arguments[arguments.length - 1];
}
function nth(index) {
  return arguments[index];
}
function forward() {
  return sum.apply(this, arguments);
}
function receiver() {
  "use strict";
  return this;
}
/** It still shares its shape. */
function gapped(p) {
  const object = { w: 0, p, q: p, r: p, m: first };
  delete object.w;
  return object;
}
function dictionary(p) {
  const object = { a: 0, b: 0, c: 0, d: 0, p, q: p, r: p, m: first };
  delete object.a, delete object.b, delete object.c, delete object.d;
  return object;
}
/** An object of one of many shapes. */
function shaped(n) {
  return { ["k" + (n & 15)]: 0, p: n, q: n / 2, m: first };
}
/** Keeps strings that are joined in loops from growing without bound. */
function clip(value) {
  return typeof value === "string" && value.length > 40 ? value.slice(-20) : value;
}
/** Engines word their errors differently. */
function caught(error) {
  return error instanceof Error ? error.name : error;
}
function detach(view) {
  if (!view.buffer.detached) view.buffer.transfer();
}
/** What `f` and `inner` are where a program has not bound them. */
var f = first;
var inner = sum;
