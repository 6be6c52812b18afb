// What Web IDL asks of every interface, and its conversions of arguments. https://webidl.spec.whatwg.org/

const { IteratorPrototype, TypeError, createObject, originals, stateOf, symbolToStringTag, wellFormed } =
  require("natives");
const { defineProperty, each, freeze, getOwnPropertyDescriptor, includes, ownKeys, push, setPrototypeOf, skipWhile } =
  require("platform/originals.js");

/** The hidden side of a platform object. No user's script gets hold of one. `object.rs` calls its hooks. */
class State {
  /** What scripts see, once there is something. @type {any} */
  object = undefined;

  /** The properties that the console shows. @returns {object} */
  show() {
    return {};
  }

  /** Whether the console shows it however deep it lies, as Node does the classes of `fetch`. */
  get isShownWhole() {
    return false;
  }

  /** What `structuredClone` gives, if it can. @returns {object | undefined} */
  copy() {}

  /** An object for `moveTo` to fill, if this can be transferred. @returns {object | undefined} */
  makeHeir() {}
}
setPrototypeOf(State.prototype, null);

/** Gives a state its object, for a constructor to return. @param {Function} target @param {Function} Interface @param {State} state */
function construct(target, Interface, state) {
  const prototype = target.prototype;
  return (state.object = createObject(isObject(prototype) ? prototype : Interface.prototype, state));
}

/** The state's object, which is made the first time. @param {Function} Interface @param {State} state */
function wrap(Interface, state) {
  return (state.object ??= createObject(Interface.prototype, state));
}

/** @template T @param {unknown} value @param {new (...parts: any[]) => T} Kind @returns {T | undefined} */
function find(value, Kind) {
  const state = stateOf(value);
  if (state === undefined || state instanceof Kind) return state;
  // Each realm has classes of its own, and a blob of another's must not be taken for the text "[object Blob]".
  if (!(state instanceof State)) throw new TypeError(`${describe(value)} belongs to another realm`);
  return undefined;
}

/** The state of a method's receiver. @template T @param {unknown} receiver @param {new (...parts: any[]) => T} Kind @returns {T} */
function unwrap(receiver, Kind) {
  const state = stateOf(receiver);
  if (state instanceof Kind) return state;
  throw new TypeError(`Method called on incompatible receiver ${describe(receiver)}`);
}

/** The state of an argument. @template T @param {unknown} value @param {new (...parts: any[]) => T} Kind @param {string} name @returns {T} */
function toState(value, Kind, name) {
  const state = find(value, Kind);
  if (state === undefined) throw new TypeError(`Expected ${name}, and got ${describe(value)}`);
  return state;
}

/** @returns {never} */
function refuseConstruction() {
  throw new TypeError("Illegal constructor");
}

/** @param {object} object @param {string[]} exceptions */
function makeEnumerable(object, exceptions) {
  each(ownKeys(object), (key) => {
    if (typeof key === "string" && !includes(exceptions, key)) {
      defineProperty(object, key, { __proto__: null, enumerable: true });
    }
  });
}

/** @param {object} object @param {string} tag */
function setTag(object, tag) {
  defineProperty(object, symbolToStringTag, { __proto__: null, value: tag, configurable: true });
}

/** @param {object} object @param {PropertyKey} key @param {unknown} value */
function defineHidden(object, key, value) {
  defineProperty(object, key, { __proto__: null, value, writable: true, configurable: true });
}

/** Gives classes the shape of interfaces. @template {Record<string, Function>} T @param {T} classes */
function interfaces(classes) {
  each(ownKeys(classes), (name) => {
    makeEnumerable(classes[name], ["length", "name", "prototype"]);
    makeEnumerable(classes[name].prototype, ["constructor"]);
    setTag(classes[name].prototype, name);
  });
  return classes;
}

/** Copies an object's methods and accessors to an interface. @param {Function} Interface @param {object} members */
function mixIn(Interface, members) {
  each(ownKeys(members), (key) => {
    const descriptor = getOwnPropertyDescriptor(members, key);
    setPrototypeOf(descriptor, null);
    defineProperty(Interface.prototype, key, descriptor);
  });
}

/**
 * https://webidl.spec.whatwg.org/#js-iterable
 * @param {Function} Interface
 * @param {new () => State & {pairs: () => {name: string, value: unknown}[]}} Kind
 */
function makeIterable(Interface, Kind) {
  class Cursor extends State {
    index = 0;

    constructor(source, select) {
      super();
      this.source = source;
      this.select = select;
    }
  }
  const prototype = {
    __proto__: IteratorPrototype,
    next() {
      const cursor = unwrap(this, Cursor);
      const pairs = cursor.source.pairs();
      if (cursor.index >= pairs.length) return { value: undefined, done: true };
      return { value: cursor.select(pairs[cursor.index++]), done: false };
    },
  };
  setTag(prototype, `${Interface.name} Iterator`);
  const iterate = (receiver, select) => createObject(prototype, new Cursor(unwrap(receiver, Kind), select));
  mixIn(Interface, {
    keys() {
      return iterate(this, (pair) => pair.name);
    },
    values() {
      return iterate(this, (pair) => pair.value);
    },
    entries() {
      return iterate(this, (pair) => [pair.name, pair.value]);
    },
    forEach(callback, receiver = undefined) {
      const state = unwrap(this, Kind);
      toCallback(callback, "The callback");
      for (let index = 0; index < state.pairs().length; index++) {
        const { name, value } = state.pairs()[index];
        callFunction(callback, receiver, value, name, this);
      }
    },
  });
  defineHidden(Interface.prototype, symbolIterator, Interface.prototype.entries);
}

/** Refuses a call with too few arguments. @param {string} name @param {number} count @param {number} given */
function needs(name, count, given) {
  if (given < count) throw new TypeError(`${name} needs ${count} argument${count === 1 ? "" : "s"}, and got ${given}`);
}

/** @param {unknown} value @returns {value is Record<PropertyKey, any>} */
function isObject(value) {
  return typeof value === "object" ? value !== null : typeof value === "function";
}

const NO_MEMBERS = freeze({ __proto__: null });

/** @param {unknown} value @returns {Record<string, any>} */
function toDictionary(value) {
  if (value === undefined || value === null) return NO_MEMBERS;
  if (!isObject(value)) throw new TypeError(`Expected an object, and got ${describe(value)}`);
  return value;
}

/** Converts a member that may be missing. @template T @param {unknown} value @param {(value: any, detail: any) => T} convert @param {unknown} [detail] */
function optional(value, convert, detail) {
  return value === undefined ? undefined : convert(value, detail);
}

/** @param {unknown} value */
function toText(value) {
  return `${value}`;
}

/** @param {unknown} value */
function toByteString(value) {
  const text = `${value}`;
  const index = skipWhile(text, 0, isByte);
  if (index < text.length) throw new TypeError(`The character at index ${index} of "${describe(text)}" is outside Latin-1`);
  return text;
}

/** @param {number} code */
function isByte(code) {
  return code < 256;
}

/** @param {unknown} value @param {string[]} choices */
function toChoice(value, choices) {
  const text = `${value}`;
  if (includes(choices, text)) return text;
  let list = "";
  each(choices, (choice) => (list += `${list && ", "}"${choice}"`));
  throw new TypeError(`"${describe(text)}" is not one of ${list}`);
}

/** @param {unknown} value @param {string} name @returns {Function} */
function toCallback(value, name) {
  if (typeof value !== "function") throw new TypeError(`${name} must be a function, and is ${describe(value)}`);
  return value;
}

/** An `[EnforceRange]` unsigned integer. @param {any} value @param {number} [max] */
function toCount(value, max = 2 ** 53 - 1) {
  const count = originals.Math.trunc(+value);
  if (!(count >= 0 && count <= max)) throw new TypeError(`${describe(value)} is not a whole number from 0 to ${max}`);
  return count + 0;
}

/** @template T @param {unknown} value @param {(item: unknown) => T} convert @param {Function} [method] Its `Symbol.iterator`, if that has been read. */
function toSequence(value, convert, method) {
  method ??= isObject(value) ? getMethod(value, symbolIterator) : undefined;
  if (method === undefined) throw new TypeError(`Expected a sequence, and got ${describe(value)}`);
  const items = [];
  for (const item of iterableFrom(value, method)) push(items, convert(item));
  return items;
}

module.exports = {
  State,
  construct,
  defineHidden,
  find,
  interfaces,
  isObject,
  makeIterable,
  mixIn,
  needs,
  optional,
  refuseConstruction,
  setTag,
  toByteString,
  toCallback,
  toChoice,
  toCount,
  toDictionary,
  toSequence,
  toState,
  toText,
  toWellFormed: wellFormed,
  unwrap,
  wrap,
};
