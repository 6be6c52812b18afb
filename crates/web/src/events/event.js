// Events. https://dom.spec.whatwg.org/#interface-event

const { TypeError, now } = require("natives");
const { defineProperty, each, ownKeys } = require("platform/originals.js");
const idl = require("platform/idl.js");
const { State, construct, interfaces, isObject, needs, optional, toDictionary, toText, toWellFormed, unwrap } = idl;

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

class EventState extends State {
  /** @type {object | null} */
  target = null;
  timeStamp = now();
  isTrusted = false;
  isDispatching = false;
  isCanceled = false;
  isStopped = false;
  isStoppedAtOnce = false;
  isInPassiveListener = false;

  /** @param {unknown} type @param {unknown} init */
  constructor(type, init) {
    super();
    this.type = `${type}`;
    const members = toDictionary(init);
    this.bubbles = !!members.bubbles;
    this.cancelable = !!members.cancelable;
    this.composed = !!members.composed;
    this.readOwnMembers(members);
  }

  /** @param {Record<string, unknown>} _members */
  readOwnMembers(_members) {}

  cancel() {
    if (this.cancelable && !this.isInPassiveListener) this.isCanceled = true;
  }

  /** Says whether it could. @param {string} type @param {unknown} bubbles @param {unknown} cancelable */
  initialize(type, bubbles, cancelable) {
    if (this.isDispatching) return false;
    this.isTrusted = this.isCanceled = this.isStopped = this.isStoppedAtOnce = false;
    this.target = null;
    this.type = type;
    this.bubbles = !!bubbles;
    this.cancelable = !!cancelable;
    return true;
  }

  show() {
    const { type, isCanceled, cancelable, timeStamp } = this;
    return { type, defaultPrevented: isCanceled, cancelable, timeStamp };
  }
}

class Event {
  constructor(type, init = undefined) {
    needs("Event", 1, arguments.length);
    return construct(new.target, Event, new EventState(type, init));
  }

  get type() {
    return unwrap(this, EventState).type;
  }

  get target() {
    return unwrap(this, EventState).target;
  }

  get srcElement() {
    return unwrap(this, EventState).target;
  }

  get currentTarget() {
    const event = unwrap(this, EventState);
    return event.isDispatching ? event.target : null;
  }

  composedPath() {
    const event = unwrap(this, EventState);
    return event.isDispatching ? [event.target] : [];
  }

  get eventPhase() {
    return unwrap(this, EventState).isDispatching ? PHASES.AT_TARGET : PHASES.NONE;
  }

  stopPropagation() {
    unwrap(this, EventState).isStopped = true;
  }

  get cancelBubble() {
    return unwrap(this, EventState).isStopped;
  }

  set cancelBubble(value) {
    unwrap(this, EventState).isStopped ||= !!value;
  }

  stopImmediatePropagation() {
    const event = unwrap(this, EventState);
    event.isStopped = event.isStoppedAtOnce = true;
  }

  get bubbles() {
    return unwrap(this, EventState).bubbles;
  }

  get cancelable() {
    return unwrap(this, EventState).cancelable;
  }

  get returnValue() {
    return !unwrap(this, EventState).isCanceled;
  }

  set returnValue(value) {
    const event = unwrap(this, EventState);
    if (!value) event.cancel();
  }

  preventDefault() {
    unwrap(this, EventState).cancel();
  }

  get defaultPrevented() {
    return unwrap(this, EventState).isCanceled;
  }

  get composed() {
    return unwrap(this, EventState).composed;
  }

  get isTrusted() {
    return unwrap(this, EventState).isTrusted;
  }

  get timeStamp() {
    return unwrap(this, EventState).timeStamp;
  }

  initEvent(type, bubbles = false, cancelable = false) {
    const event = unwrap(this, EventState);
    needs("initEvent", 1, arguments.length);
    event.initialize(`${type}`, bubbles, cancelable);
  }
}

each(ownKeys(PHASES), (name) => {
  const constant = { __proto__: null, value: PHASES[name], enumerable: true };
  defineProperty(Event, name, constant);
  defineProperty(Event.prototype, name, constant);
});

class CustomEventState extends EventState {
  readOwnMembers(members) {
    this.detail = members.detail ?? null;
  }
}

class CustomEvent extends Event {
  constructor(type, init = undefined) {
    needs("CustomEvent", 1, arguments.length);
    return construct(new.target, CustomEvent, new CustomEventState(type, init));
  }

  get detail() {
    return unwrap(this, CustomEventState).detail;
  }

  initCustomEvent(type, bubbles = false, cancelable = false, detail = null) {
    const event = unwrap(this, CustomEventState);
    needs("initCustomEvent", 1, arguments.length);
    if (event.initialize(`${type}`, bubbles, cancelable)) event.detail = detail;
  }
}

class ErrorEventState extends EventState {
  readOwnMembers(members) {
    this.colno = members.colno >>> 0;
    this.error = members.error;
    this.filename = optional(members.filename, toWellFormed) ?? "";
    this.lineno = members.lineno >>> 0;
    this.message = optional(members.message, toText) ?? "";
  }
}

class ErrorEvent extends Event {
  constructor(type, init = undefined) {
    needs("ErrorEvent", 1, arguments.length);
    return construct(new.target, ErrorEvent, new ErrorEventState(type, init));
  }

  get message() {
    return unwrap(this, ErrorEventState).message;
  }

  get filename() {
    return unwrap(this, ErrorEventState).filename;
  }

  get lineno() {
    return unwrap(this, ErrorEventState).lineno;
  }

  get colno() {
    return unwrap(this, ErrorEventState).colno;
  }

  get error() {
    return unwrap(this, ErrorEventState).error;
  }
}

class RejectionEventState extends EventState {
  readOwnMembers(members) {
    this.promise = members.promise;
    if (!isObject(this.promise)) throw new TypeError("A PromiseRejectionEvent needs a promise");
    this.reason = members.reason;
  }
}

class PromiseRejectionEvent extends Event {
  constructor(type, init) {
    needs("PromiseRejectionEvent", 2, arguments.length);
    return construct(new.target, PromiseRejectionEvent, new RejectionEventState(type, init));
  }

  get promise() {
    return unwrap(this, RejectionEventState).promise;
  }

  get reason() {
    return unwrap(this, RejectionEventState).reason;
  }
}

module.exports = { ...interfaces({ CustomEvent, ErrorEvent, Event, PromiseRejectionEvent }), EventState };
