// Streams that compress and decompress. https://compression.spec.whatwg.org/

const { TypeError, bytes, compression } = require("natives");
const { each } = require("platform/originals.js");
const { chain, ignore } = require("platform/promises.js");
const { construct, interfaces, toChoice } = require("platform/idl.js");
const { PairState, Transform, addSides } = require("streams/transform.js");

/** How many compressed bytes are taken before the reader is waited for. They can make a thousand times as many. */
const STEP = 4096;

/** @param {unknown} format @param {boolean} compresses */
function makeTransform(format, compresses) {
  const coder = compression.start(toChoice(format, ["deflate", "deflate-raw", "gzip"]), compresses);
  const emitting = (controller, work) => {
    // What came before a fault is still given.
    const output = [];
    try {
      work(output);
    } finally {
      each(output, (chunk) => controller.enqueue(chunk));
    }
  };
  const expand = (controller, input, start) => {
    const size = bytes.lengthOf(input);
    for (let end; start < size; start = end) {
      end = start + STEP < size ? start + STEP : size;
      emitting(controller, (output) => compression.write(coder, output, bytes.range(input, start, end)));
      if (end < size && controller.hasBackpressure) return chain(controller.change, () => expand(controller, input, end));
    }
  };
  return Transform.of({
    transform(chunk, controller) {
      bytes.checkSource(chunk);
      if (bytes.isShared(chunk)) throw new TypeError("A chunk cannot be in a SharedArrayBuffer");
      if (!compresses) return expand(controller, bytes.concat([chunk]), 0);
      emitting(controller, (output) => compression.write(coder, output, chunk));
    },
    flush: (controller) => emitting(controller, (output) => compression.finish(coder, output)),
    cancel: ignore,
  });
}

class CompressorState extends PairState {}
class DecompressorState extends PairState {}

class CompressionStream {
  constructor(format) {
    return construct(new.target, CompressionStream, new CompressorState(makeTransform(format, true)));
  }
}

class DecompressionStream {
  constructor(format) {
    return construct(new.target, DecompressionStream, new DecompressorState(makeTransform(format, false)));
  }
}

addSides(CompressionStream, CompressorState);
addSides(DecompressionStream, DecompressorState);

module.exports = interfaces({ CompressionStream, DecompressionStream });
