// Readable, writable and transform streams.

const failureOf = (promise) => promise.then(() => assert(false, "it is rejected"), (reason) => reason);
const nextTurn = () => new Promise((resolve) => setTimeout(resolve, 1));

// A pipe pulls only as fast as its sink takes.
{
  let pulled = 0;
  let release;
  const written = [];
  const gate = new Promise((resolve) => (release = resolve));
  const source = new ReadableStream({ pull: (output) => (pulled < 50 ? output.enqueue(pulled++) : output.close()) });
  const doubling = new TransformStream({ transform: (number, output) => output.enqueue(number * 2) });
  const sink = new WritableStream({ write: (number) => gate.then(() => written.push(number)) });
  const piping = source.pipeThrough(doubling).pipeTo(sink);
  await nextTurn();
  assert(pulled < 5, `${pulled} were pulled`);
  release();
  await piping;
  assertDeepEq([written.length, written[49], source.locked, sink.locked], [50, 98, false, false]);
}

// Errors go forward, and cancelling goes back.
{
  const reasons = [];
  const endless = () => new ReadableStream({ pull: (output) => output.enqueue(1), cancel: (why) => reasons.push(why) });
  const broken = new ReadableStream({ pull: () => Promise.reject("dry") });
  assertEq(await failureOf(broken.pipeTo(new WritableStream({ abort: (why) => reasons.push(why) }))), "dry");
  assertEq(await failureOf(endless().pipeTo(new WritableStream({ write: () => Promise.reject("full") }))), "full");
  assertEq(await failureOf(endless().pipeTo(new WritableStream(), { signal: AbortSignal.abort("no") })), "no");
  for await (const _ of endless()) break;
  const branches = endless().tee();
  await Promise.all(branches.map((branch, index) => branch.cancel(index)));
  assertDeepEq(reasons, ["dry", "full", "no", undefined, [0, 1]]);
}

{
  const [left, right] = ReadableStream.from(["a", Promise.resolve("b")]).tee();
  assertDeepEq([await Array.fromAsync(left), await Array.fromAsync(right)], [["a", "b"], ["a", "b"]]);
  const reader = left.getReader();
  assertThrows(TypeError, () => left.getReader());
  reader.releaseLock();
  assert((await failureOf(reader.read())) instanceof TypeError);
}

// A byte stream fills its reader's buffer, which changes hands.
{
  const pull = ({ byobRequest }) => {
    byobRequest.view[0] = 7;
    byobRequest.respond(1);
  };
  const given = new Uint16Array(4);
  const { value } = await new ReadableStream({ type: "bytes", pull }).getReader({ mode: "byob" }).read(given, { min: 2 });
  assertDeepEq([given.length, ...value], [0, 0x707, 0x707]);
}

// Text may be split anywhere.
{
  const bytes = await Array.fromAsync(ReadableStream.from(["a\ud83d", "\ude00"]).pipeThrough(new TextEncoderStream()));
  const singly = bytes.flatMap((chunk) => [...chunk]).map((byte) => Uint8Array.of(byte));
  assertDeepEq(await Array.fromAsync(ReadableStream.from(singly).pipeThrough(new TextDecoderStream())), ["a", "😀"]);
}

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));
for (const format of ["gzip", "deflate", "deflate-raw"]) {
  const text = "colobus ".repeat(20_000);
  const packed = await through(text, new CompressionStream(format)).bytes();
  assert(packed.length < 1000, format);
  assertEq(await through(packed, new DecompressionStream(format)).text(), text);
  const cut = through(packed.subarray(0, -2), new DecompressionStream(format));
  assert((await failureOf(cut.text())) instanceof Error, format);
}
