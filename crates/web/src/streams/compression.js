// Streams that compress and decompress. https://compression.spec.whatwg.org/

const { TypeError, bytes, compression } = require("natives");
const { each } = require("platform/originals.js");
const { ignore } = require("platform/promises.js");
const { construct, interfaces, toChoice } = require("platform/idl.js");
const { PairState, Transform, addSides } = require("streams/transform.js");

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
  return Transform.of({
    transform(chunk, controller) {
      bytes.checkSource(chunk);
      if (bytes.isShared(chunk)) throw new TypeError("A chunk cannot be in a SharedArrayBuffer");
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
