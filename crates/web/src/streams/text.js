// Streams that encode and decode text. https://encoding.spec.whatwg.org/#interface-textdecoderstream

const { TextDecoder, bytes, originals } = require("natives");
const { codeAt, setPrototypeOf, slice } = require("platform/originals.js");
const { ignore } = require("platform/promises.js");
const { construct, interfaces, toDictionary, unwrap } = require("platform/idl.js");
const { PairState, Transform, addSides } = require("streams/transform.js");

class EncoderState extends PairState {
  constructor() {
    // The first half of a surrogate pair waits for the next chunk.
    let held = "";
    const emit = (text, controller) => {
      if (text !== "") controller.enqueue(bytes.concat([text]));
    };
    const transform = (chunk, controller) => {
      const text = `${held}${chunk}`;
      const end = (codeAt(text, text.length - 1) & 0xfc00) === 0xd800 ? text.length - 1 : text.length;
      held = slice(text, end);
      emit(slice(text, 0, end), controller);
    };
    super(Transform.of({ transform, flush: (controller) => emit(held, controller), cancel: ignore }));
  }

  show() {
    return { encoding: "utf-8", ...super.show() };
  }
}

class TextEncoderStream {
  constructor() {
    return construct(new.target, TextEncoderStream, new EncoderState());
  }

  get encoding() {
    unwrap(this, EncoderState);
    return "utf-8";
  }
}

class DecoderState extends PairState {
  /** @param {TextDecoder} decoder */
  constructor(decoder) {
    const emit = (text, controller) => {
      if (text !== "") controller.enqueue(text);
    };
    const transform = (chunk, controller) => {
      bytes.checkSource(chunk);
      emit(decoder.decode(chunk, { stream: true }), controller);
    };
    super(Transform.of({ transform, flush: (controller) => emit(decoder.decode(), controller), cancel: ignore }));
    this.decoder = decoder;
  }

  show() {
    const { encoding, fatal, ignoreBOM } = this.decoder;
    return { encoding, fatal, ignoreBOM, ...super.show() };
  }
}

class TextDecoderStream {
  constructor(label = "utf-8", options = undefined) {
    const decoder = new TextDecoder(`${label}`, toDictionary(options));
    setPrototypeOf(decoder, originals.TextDecoderPrototype);
    return construct(new.target, TextDecoderStream, new DecoderState(decoder));
  }

  get encoding() {
    return unwrap(this, DecoderState).decoder.encoding;
  }

  get fatal() {
    return unwrap(this, DecoderState).decoder.fatal;
  }

  get ignoreBOM() {
    return unwrap(this, DecoderState).decoder.ignoreBOM;
  }
}

addSides(TextEncoderStream, EncoderState);
addSides(TextDecoderStream, DecoderState);

module.exports = interfaces({ TextDecoderStream, TextEncoderStream });
