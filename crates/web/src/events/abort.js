// Aborting. https://dom.spec.whatwg.org/#aborting-ongoing-activities

const { DOMException, setBackgroundTimer } = require("natives");
const { SafeSet, SafeWeakRef, each, push } = require("platform/originals.js");
const idl = require("platform/idl.js");
const { State, construct, interfaces, needs, refuseConstruction, toCount, toSequence, toState, unwrap, wrap } = idl;
const { Event, EventState } = require("events/event.js");
const { EventTarget, TargetState } = require("events/target.js");

/**
 * How sources hold a signal that depends on them: strongly only while something would notice its abort. Otherwise
 * a signal that lasts as long as a server would keep one for each request.
 * @typedef {{weak: SafeWeakRef<SignalState>, strong: SignalState | null}} Link
 */

const FEWEST_PRUNED = 16;

class SignalState extends TargetState {
  isAborted = false;
  /** @type {unknown} */
  reason = undefined;
  /** @type {SafeSet<() => void> | undefined} */
  #watchers;
  /** The signals that this one follows, none of which follows another. @type {SafeSet<SignalState> | undefined} */
  #sources;
  /** @type {Link | undefined} */
  #link;
  /** @type {SafeSet<Link> | undefined} */
  #dependents;
  #nextPruning = FEWEST_PRUNED;

  constructor() {
    super();
    wrap(AbortSignal, this);
  }

  /** https://dom.spec.whatwg.org/#create-a-dependent-abort-signal @param {SignalState[]} signals */
  static following(signals) {
    const result = new SignalState();
    for (let index = 0; index < signals.length && !result.isAborted; index++) {
      if (signals[index].isAborted) result.abort(signals[index].reason);
    }
    if (result.isAborted) return result;
    result.#sources = new SafeSet();
    result.#link = { weak: new SafeWeakRef(result), strong: null };
    each(signals, (signal) => {
      if (signal.#sources === undefined) signal.#lead(result);
      else signal.#sources.forEach((source) => source.#lead(result));
    });
    return result;
  }

  /** @param {SignalState} dependent */
  #lead(dependent) {
    const links = (this.#dependents ??= new SafeSet());
    if (links.size >= this.#nextPruning) {
      links.forEach((link) => {
        if (link.weak.deref() === undefined) links.delete(link);
      });
      this.#nextPruning = 2 * links.size + FEWEST_PRUNED;
    }
    links.add(dependent.#link);
    dependent.#sources.add(this);
  }

  noteListeners() {
    if (this.#link === undefined) return;
    this.#link.strong = this.hasListeners("abort") || this.#watchers?.size > 0 ? this : null;
  }

  /** Has `watcher` called on an abort, before any listener. Gives the way to undo that. @param {() => void} watcher */
  watch(watcher) {
    (this.#watchers ??= new SafeSet()).add(watcher);
    this.noteListeners();
    return () => {
      this.#watchers?.delete(watcher);
      this.noteListeners();
    };
  }

  /** @param {unknown} reason */
  abort(reason = new DOMException("This operation was aborted", "AbortError")) {
    if (this.isAborted) return;
    const signals = [this];
    this.#dependents?.forEach((link) => {
      const dependent = link.weak.deref();
      if (dependent !== undefined) push(signals, dependent);
    });
    each(signals, (signal) => {
      signal.isAborted = true;
      signal.reason = reason;
      signal.#sources?.forEach((source) => source.#dependents?.delete(signal.#link));
      signal.#sources = signal.#link = signal.#dependents = undefined;
    });
    each(signals, (signal) => signal.#announce());
  }

  #announce() {
    this.#watchers?.forEach((watcher) => watcher());
    this.#watchers = undefined;
    if (!this.hasListeners("abort")) return;
    const event = new EventState("abort");
    wrap(Event, event);
    this.dispatch(event, true);
  }

  show() {
    return { aborted: this.isAborted };
  }
}

/** @param {unknown} value */
function toSignal(value) {
  return toState(value, SignalState, "an AbortSignal");
}

class AbortSignal extends EventTarget {
  constructor() {
    refuseConstruction();
  }

  static abort(reason = undefined) {
    const signal = new SignalState();
    signal.abort(reason);
    return signal.object;
  }

  static timeout(milliseconds) {
    needs("timeout", 1, arguments.length);
    const signal = new SignalState();
    const expire = () => signal.abort(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    setBackgroundTimer(expire, toCount(milliseconds));
    return signal.object;
  }

  static any(signals) {
    return SignalState.following(toSequence(signals, toSignal)).object;
  }

  get aborted() {
    return unwrap(this, SignalState).isAborted;
  }

  get reason() {
    return unwrap(this, SignalState).reason;
  }

  throwIfAborted() {
    const signal = unwrap(this, SignalState);
    if (signal.isAborted) throw signal.reason;
  }

  get onabort() {
    return unwrap(this, SignalState).getHandler("abort");
  }

  set onabort(handler) {
    unwrap(this, SignalState).setHandler("abort", handler);
  }
}

class ControllerState extends State {
  signal = new SignalState();

  show() {
    return { signal: this.signal.object };
  }
}

class AbortController {
  constructor() {
    return construct(new.target, AbortController, new ControllerState());
  }

  get signal() {
    return unwrap(this, ControllerState).signal.object;
  }

  abort(reason = undefined) {
    unwrap(this, ControllerState).signal.abort(reason);
  }
}

module.exports = { ...interfaces({ AbortController, AbortSignal }), SignalState, toSignal };
