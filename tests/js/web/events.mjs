// Events, aborting and messages.

const nextTurn = () => new Promise((resolve) => setTimeout(resolve, 1));

// Listeners run in order, capturing ones first, and each at most once for an event.
{
  const target = new (class extends EventTarget {})();
  const calls = [];
  const plain = (event) => calls.push(`plain ${event.detail}`);
  const controller = new AbortController();
  target.addEventListener("ping", plain);
  target.addEventListener("ping", plain);
  target.addEventListener("ping", { handleEvent: () => calls.push("once") }, { once: true });
  target.addEventListener("ping", () => calls.push("capturing"), { capture: true, signal: controller.signal });
  assert(target.dispatchEvent(new CustomEvent("ping", { detail: 1 })));
  controller.abort();
  target.dispatchEvent(new CustomEvent("ping", { detail: 2 }));
  assertDeepEq(calls, ["capturing", "plain 1", "once", "plain 2"]);

  target.addEventListener("stop", (event) => {
    assertEq(event.currentTarget, target);
    assertEq(assertThrows(DOMException, () => target.dispatchEvent(event)).name, "InvalidStateError");
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  target.addEventListener("stop", () => assert(false, "the event was stopped"));
  assertEq(target.dispatchEvent(new Event("stop", { cancelable: true })), false);
  assertThrows(TypeError, () => target.dispatchEvent({ type: "stop" }));
  assertThrows(TypeError, () => EventTarget.prototype.dispatchEvent.call({}, new Event("stop")));
}

// A signal passes its reason to those that follow it.
{
  const controller = new AbortController();
  const follower = AbortSignal.any([AbortSignal.any([controller.signal]), new AbortController().signal]);
  const seen = [];
  follower.onabort = (event) => seen.push(event.type, follower.reason);
  controller.abort("enough");
  controller.abort("again");
  assertDeepEq(seen, ["abort", "enough"]);
  assertEq(assertThrows(DOMException, () => AbortSignal.abort().throwIfAborted()).code, DOMException.ABORT_ERR);
  assertThrows(TypeError, () => new AbortSignal());

  const timeout = AbortSignal.timeout(1);
  while (!timeout.aborted) await nextTurn();
  assertEq(timeout.reason.name, "TimeoutError");
  // It does not keep the program from ending.
  AbortSignal.timeout(1e9);
}

// Messages are copies, and come in order, each in a turn of its own.
{
  const { port1, port2 } = new MessageChannel();
  const inner = new MessageChannel();
  const buffer = new ArrayBuffer(4);
  const sent = { buffer, blob: new Blob(["hi"]), port: inner.port1 };
  port1.postMessage(sent, [buffer, inner.port1]);
  port1.postMessage("second");
  assertEq(buffer.byteLength, 0);
  assertEq(assertThrows(DOMException, () => port1.postMessage(() => {})).name, "DataCloneError");

  const received = [];
  port2.onmessage = (event) => received.push(event.data);
  await null;
  assertEq(received.length, 0);
  while (received.length < 2) await nextTurn();
  assertDeepEq([received[0].buffer.byteLength, await received[0].blob.text(), received[1]], [4, "hi", "second"]);

  received[0].port.postMessage("through the moved port");
  assertEq((await new Promise((resolve) => (inner.port2.onmessage = resolve))).data, "through the moved port");
  port1.close();
  inner.port2.close();
}

const exception = structuredClone(new DOMException("gone", "NotFoundError"));
assertDeepEq([exception instanceof Error, exception.code, String(exception)], [true, 8, "NotFoundError: gone"]);
