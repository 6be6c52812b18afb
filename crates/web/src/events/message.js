// Channels of messages. Only a message on its way is a task, so an open port keeps nothing waiting.
// https://html.spec.whatwg.org/multipage/web-messaging.html#channel-messaging

const { DOMException, TypeError, cloneWithTransfer, queueTask } = require("natives");
const { Queue, filter, freeze, includes } = require("platform/originals.js");
const idl = require("platform/idl.js");
const { State, construct, find, interfaces, isObject, needs, optional, refuseConstruction } = idl;
const { toDictionary, toSequence, toState, toText, toWellFormed, unwrap, wrap } = idl;
const { Event, EventState } = require("events/event.js");
const { EventTarget, TargetState } = require("events/target.js");

/** @param {unknown} value */
function toPort(value) {
  return toState(value, PortState, "a MessagePort").object;
}

class MessageEventState extends EventState {
  readOwnMembers(members) {
    const data = members.data;
    this.data = data === undefined ? null : data;
    this.lastEventId = optional(members.lastEventId, toText) ?? "";
    this.origin = optional(members.origin, toWellFormed) ?? "";
    this.ports = freeze(optional(members.ports, toSequence, toPort) ?? []);
    this.source = optional(members.source ?? undefined, toPort) ?? null;
  }
}

class MessageEvent extends Event {
  constructor(type, init = undefined) {
    needs("MessageEvent", 1, arguments.length);
    return construct(new.target, MessageEvent, new MessageEventState(type, init));
  }

  get data() {
    return unwrap(this, MessageEventState).data;
  }

  get origin() {
    return unwrap(this, MessageEventState).origin;
  }

  get lastEventId() {
    return unwrap(this, MessageEventState).lastEventId;
  }

  get source() {
    return unwrap(this, MessageEventState).source;
  }

  get ports() {
    return unwrap(this, MessageEventState).ports;
  }

  initMessageEvent(type, bubbles = false, cancelable = false, data = null, origin, lastEventId, source, ports) {
    const event = unwrap(this, MessageEventState);
    needs("initMessageEvent", 1, arguments.length);
    if (event.initialize(`${type}`, bubbles, cancelable)) event.readOwnMembers({ data, origin, lastEventId, source, ports });
  }
}

class PortState extends TargetState {
  /** @type {PortState | null} */
  peer = null;
  /** What has come for this port. `null` says that the peer has closed. @type {Queue<{data: unknown, ports: object[]} | null>} */
  inbox = new Queue();
  isStarted = false;
  isDetached = false;

  constructor() {
    super();
    wrap(MessagePort, this);
  }

  /** @param {{data: unknown, ports: object[]} | null} message */
  receive(message) {
    this.inbox.push(message);
    if (this.isStarted) queueTask(() => this.#deliver());
  }

  start() {
    if (this.isStarted) return;
    this.isStarted = true;
    for (let count = this.inbox.length; count > 0; count--) queueTask(() => this.#deliver());
  }

  #deliver() {
    if (this.inbox.length === 0) return;
    const message = this.inbox.shift();
    const event = message === null ? new EventState("close") : new MessageEventState("message");
    wrap(message === null ? Event : MessageEvent, event);
    if (message !== null) {
      event.data = message.data;
      event.ports = freeze(message.ports);
    }
    this.dispatch(event, true);
  }

  close() {
    const peer = this.peer;
    this.isDetached = true;
    this.inbox.drain();
    if (peer === null) return;
    this.peer = peer.peer = null;
    peer.receive(null);
  }

  makeHeir() {
    return this.isDetached ? undefined : new PortState().object;
  }

  /** @param {object} object From `makeHeir`. */
  moveTo(object) {
    const heir = unwrap(object, PortState);
    heir.peer = this.peer;
    heir.inbox = this.inbox;
    if (heir.peer !== null) heir.peer.peer = heir;
    this.peer = null;
    this.inbox = new Queue();
    this.isDetached = true;
  }

  show() {
    return { active: !this.isDetached, refed: false };
  }
}

/** @param {unknown} value */
function toTransferable(value) {
  if (!isObject(value)) throw new TypeError(`${describe(value)} cannot be transferred`);
  return value;
}

/** @param {unknown} options A list, or a dictionary that has one. */
function toTransferList(options) {
  const method = isObject(options) ? getMethod(options, symbolIterator) : undefined;
  if (method !== undefined) return toSequence(options, toTransferable, method);
  return optional(toDictionary(options).transfer, toSequence, toTransferable) ?? [];
}

class MessagePort extends EventTarget {
  constructor() {
    refuseConstruction();
  }

  postMessage(data, options = undefined) {
    const port = unwrap(this, PortState);
    needs("postMessage", 1, arguments.length);
    const transfer = toTransferList(options);
    if (includes(transfer, this)) throw new DOMException("A port cannot be sent through itself", "DataCloneError");
    const isLost = port.peer !== null && includes(transfer, port.peer.object);
    const ports = filter(transfer, (item) => find(item, PortState) !== undefined);
    const message = cloneWithTransfer({ data, ports }, transfer);
    if (!isLost) port.peer?.receive(message);
  }

  start() {
    unwrap(this, PortState).start();
  }

  close() {
    unwrap(this, PortState).close();
  }

  get onmessage() {
    return unwrap(this, PortState).getHandler("message");
  }

  set onmessage(handler) {
    const port = unwrap(this, PortState);
    port.setHandler("message", handler);
    port.start();
  }

  get onmessageerror() {
    return unwrap(this, PortState).getHandler("messageerror");
  }

  set onmessageerror(handler) {
    unwrap(this, PortState).setHandler("messageerror", handler);
  }

  get onclose() {
    return unwrap(this, PortState).getHandler("close");
  }

  set onclose(handler) {
    unwrap(this, PortState).setHandler("close", handler);
  }
}

class ChannelState extends State {
  first = new PortState();
  second = new PortState();

  constructor() {
    super();
    this.first.peer = this.second;
    this.second.peer = this.first;
  }

  show() {
    return { port1: this.first.object, port2: this.second.object };
  }
}

class MessageChannel {
  constructor() {
    return construct(new.target, MessageChannel, new ChannelState());
  }

  get port1() {
    return unwrap(this, ChannelState).first.object;
  }

  get port2() {
    return unwrap(this, ChannelState).second.object;
  }
}

module.exports = interfaces({ MessageChannel, MessageEvent, MessagePort });
