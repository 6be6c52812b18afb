// Event targets. None has a parent, so an event is only ever at its target. https://dom.spec.whatwg.org/#interface-eventtarget

const { DOMException, TypeError, reportError } = require("natives");
const { SafeMap, valuesOf } = require("platform/originals.js");
const { State, construct, interfaces, isObject, needs, toState, unwrap } = require("platform/idl.js");
const { EventState } = require("events/event.js");

/** @typedef {{callback: any, isOnce: boolean, isPassive: boolean, isRemoved: boolean, unwatch?: () => void}} Listener */
/** @typedef {{capturing: SafeMap<object, Listener>, others: SafeMap<object, Listener>}} Listeners */

class TargetState extends State {
  /** By type. @type {SafeMap<string, Listeners> | undefined} */
  #listeners;
  /** The values of attributes such as `onabort`, by type. @type {SafeMap<string, {value: any, callback: Function}> | undefined} */
  #handlers;

  /** A listener has come or gone. */
  noteListeners() {}

  /** @param {string} type */
  hasListeners(type) {
    return this.#listeners?.has(type) === true;
  }

  /** Gives the listener, unless it was there. @param {string} type @param {object} callback @param {boolean} captures */
  add(type, callback, captures, isOnce = false, isPassive = false) {
    this.#listeners ??= new SafeMap();
    if (!this.#listeners.has(type)) this.#listeners.set(type, { capturing: new SafeMap(), others: new SafeMap() });
    const group = this.#group(type, captures);
    if (group.has(callback)) return undefined;
    const listener = { callback, isOnce, isPassive, isRemoved: false, unwatch: undefined };
    group.set(callback, listener);
    this.noteListeners();
    return listener;
  }

  /** @param {string} type @param {object} callback @param {boolean} captures */
  remove(type, callback, captures) {
    const group = this.#group(type, captures);
    const listener = group?.get(callback);
    if (listener === undefined) return;
    group.delete(callback);
    listener.isRemoved = true;
    listener.unwatch?.();
    if (group.size === 0 && this.#group(type, !captures).size === 0) this.#listeners.delete(type);
    this.noteListeners();
  }

  /** @param {string} type @param {boolean} captures */
  #group(type, captures) {
    const listeners = this.#listeners?.get(type);
    return captures ? listeners?.capturing : listeners?.others;
  }

  /** @param {string} type */
  getHandler(type) {
    return this.#handlers?.get(type)?.value ?? null;
  }

  /** @param {string} type @param {unknown} value */
  setHandler(type, value) {
    this.#handlers ??= new SafeMap();
    const known = this.#handlers.get(type);
    if (known !== undefined && isObject(value)) {
      known.value = value;
    } else if (known !== undefined) {
      this.#handlers.delete(type);
      this.remove(type, known.callback, false);
    } else if (isObject(value)) {
      const callback = (event) => {
        if (typeof handler.value !== "function") return;
        if (callFunction(handler.value, this.object, event) === false) unwrap(event, EventState).cancel();
      };
      const handler = { value, callback };
      this.#handlers.set(type, handler);
      this.add(type, callback, false);
    }
  }

  /** @param {EventState} event It has its object. @param {boolean} isTrusted */
  dispatch(event, isTrusted) {
    event.isTrusted = isTrusted;
    event.target = this.object;
    event.isDispatching = true;
    try {
      this.#invoke(event, true);
      this.#invoke(event, false);
    } finally {
      event.isDispatching = event.isStopped = event.isStoppedAtOnce = event.isInPassiveListener = false;
    }
  }

  /** @param {EventState} event @param {boolean} captures */
  #invoke(event, captures) {
    const group = this.#group(event.type, captures);
    if (group === undefined || group.size === 0 || event.isStopped) return;
    const listeners = valuesOf(group);
    for (let index = 0; index < listeners.length && !event.isStoppedAtOnce; index++) {
      const { callback, isOnce, isPassive, isRemoved } = listeners[index];
      if (isRemoved) continue;
      if (isOnce) this.remove(event.type, callback, captures);
      event.isInPassiveListener = isPassive;
      try {
        if (typeof callback === "function") callFunction(callback, this.object, event.object);
        else callback.handleEvent(event.object);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** @param {unknown} value */
function checkListener(value) {
  if (value !== undefined && value !== null && !isObject(value)) {
    throw new TypeError(`A listener must be a function or an object, and is ${describe(value)}`);
  }
}

class EventTarget {
  constructor() {
    return construct(new.target, EventTarget, new TargetState());
  }

  addEventListener(type, callback, options = undefined) {
    const target = unwrap(this, TargetState);
    needs("addEventListener", 2, arguments.length);
    type = `${type}`;
    checkListener(callback);
    const hasMembers = isObject(options);
    const captures = !!(hasMembers ? options.capture : options);
    const isOnce = hasMembers && !!options.once;
    const isPassive = hasMembers && !!options.passive;
    const given = hasMembers ? options.signal : undefined;
    const signal = given === undefined ? undefined : require("events/abort.js").toSignal(given);
    if (!isObject(callback) || signal?.isAborted) return;
    const listener = target.add(type, callback, captures, isOnce, isPassive);
    if (listener !== undefined) listener.unwatch = signal?.watch(() => target.remove(type, callback, captures));
  }

  removeEventListener(type, callback, options = undefined) {
    const target = unwrap(this, TargetState);
    needs("removeEventListener", 2, arguments.length);
    type = `${type}`;
    checkListener(callback);
    target.remove(type, callback, !!(isObject(options) ? options.capture : options));
  }

  dispatchEvent(event) {
    const target = unwrap(this, TargetState);
    const state = toState(event, EventState, "an Event");
    if (state.isDispatching) throw new DOMException("The event is already being dispatched", "InvalidStateError");
    target.dispatch(state, false);
    return !state.isCanceled;
  }
}

module.exports = { ...interfaces({ EventTarget }), TargetState };
