// flags: --max-heap=48
// modes: interp default
// Blobs share their parts, and a decompressor waits for its reader, so neither holds more than it must.

const megabyte = new Blob([new Uint8Array(1 << 20)]);
assertEq(new Blob(Array(200).fill(megabyte)).size, 200 << 20);
assertThrows(RangeError, () => new Blob(Array(2048).fill(megabyte)));

let grown = new Blob();
const digit = new Uint8Array(1);
for (let turn = 0; turn < 30000; turn++) grown = new Blob([grown, "<", digit.fill(48 + (turn % 10)), new Blob([">"])]);
assertEq(await new File([grown], "name").slice(-6).text(), "<8><9>");
assertEq(await structuredClone(new Blob(["a", new Blob(), new Blob(["b"])])).text(), "ab");

let count = 0;
const zeros = new ReadableStream({ pull: (it) => (count++ < 64 ? it.enqueue(new Uint8Array(1 << 20)) : it.close()) });
const packed = await new Response(zeros.pipeThrough(new CompressionStream("gzip"))).bytes();
const unpack = () => new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
let size = 0;
for await (const chunk of unpack()) size += chunk.length;
assertEq(size, 64 << 20);
for await (const _ of unpack()) break;
