//! [Text encodings](https://encoding.spec.whatwg.org/#api), and
//! [`atob` and `btoa`](https://html.spec.whatwg.org/multipage/webappapis.html#atob).

use std::cell::RefCell;

use colobus_builtins::operations::constructed_prototype;
use colobus_vm::{
    Args, Blueprint, Buffer, Chars, Class, Cx, Intrinsic, JsResult, JsString, Member, NativeDef, Object,
    Trace, Tracer, Value, View, range_error, type_error,
};
use encoding_rs::{Decoder, DecoderResult, Encoding};

use crate::{option, text_of, this_state, throw_named};

pub const GLOBALS: &[Member] = &[
    Member::intrinsic("TextEncoder", Intrinsic::TextEncoder),
    Member::intrinsic("TextDecoder", Intrinsic::TextDecoder),
];

pub const BASE64_GLOBALS: &[Member] =
    &[Member::method("atob", 1, from_base64), Member::method("btoa", 1, to_base64)];

pub(crate) static ENCODER: Blueprint = Blueprint::function(
    NativeDef::constructor("TextEncoder", 0, |cx, args| {
        Ok(Object::new(
            cx,
            Class::Ordinary,
            Some(constructed_prototype(cx, args, Intrinsic::TextEncoder)?),
            &[],
        )
        .into())
    }),
    &[&[Member::prototype(Intrinsic::TextEncoderPrototype)]],
);

pub(crate) static ENCODER_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::TextEncoder),
    Member::getter("encoding", |cx, _| Ok(cx.atom("utf-8").into())),
    Member::method("encode", 0, |cx, args| {
        let text = args.get(0).defined().map_or(Ok(String::new()), |text| text_of(cx, text))?;
        Ok(View::from_vec(cx, text.into_bytes())?.into())
    }),
    Member::method("encodeInto", 2, encode_into),
    Member::to_string_tag("TextEncoder"),
]]);

pub(crate) static DECODER: Blueprint = Blueprint::function(
    NativeDef::constructor("TextDecoder", 0, construct_decoder),
    &[&[Member::prototype(Intrinsic::TextDecoderPrototype)]],
);

pub(crate) static DECODER_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::TextDecoder),
    Member::getter("encoding", |cx, args| {
        Ok(cx.atom(&this_state::<Decoding>(cx, args)?.encoding.name().to_lowercase()).into())
    }),
    Member::getter("fatal", |cx, args| Ok(this_state::<Decoding>(cx, args)?.is_fatal.into())),
    Member::getter("ignoreBOM", |cx, args| Ok(this_state::<Decoding>(cx, args)?.keeps_mark.into())),
    Member::method("decode", 0, decode),
    Member::to_string_tag("TextDecoder"),
]]);

fn encode_into(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let text = text_of(cx, args.get(0))?;
    let target = View::typed_array(args.get(1)).filter(|array| array.object().class() == Class::Uint8Array);
    let target = target.ok_or_else(|| type_error!(cx, "The destination must be a Uint8Array"))?.bytes();
    let (fitting, result) = (&text[..text.floor_char_boundary(target.len())], Object::plain(cx));
    target.write(fitting.as_bytes());
    result.create(cx, "read", fitting.encode_utf16().count().into())?;
    result.create(cx, "written", fitting.len().into()).map(|()| result.into())
}

pub(crate) struct Decoding {
    encoding: &'static Encoding,
    is_fatal: bool,
    keeps_mark: bool,
    /// While a stream is under way.
    decoder: RefCell<Option<Decoder>>,
}

impl Trace for Decoding {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

fn construct_decoder(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let prototype = constructed_prototype(cx, args, Intrinsic::TextDecoder)?;
    let label = args.get(0).defined().map_or(Ok("utf-8".into()), |label| text_of(cx, label))?;
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| range_error!(cx, "The \"{}\" encoding is not supported", cx.describe(args.get(0))))?;
    let (is_fatal, keeps_mark) =
        (option(cx, args.get(1), "fatal")?.is_truthy(), option(cx, args.get(1), "ignoreBOM")?.is_truthy());
    let state = cx.new_payload(|| Decoding { encoding, is_fatal, keeps_mark, decoder: RefCell::default() });
    Ok(Object::new(cx, Class::Host, Some(prototype), &[Value::cell(state)]).into())
}

fn decode(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (state, is_last) =
        (this_state::<Decoding>(cx, args)?, !option(cx, args.get(1), "stream")?.is_truthy());
    let input = match (View::from_value(args.get(0)), Buffer::from_value(args.get(0))) {
        (Some(view), _) => view.bytes(),
        (_, Some(buffer)) => buffer.bytes(),
        _ if args.get(0).is_undefined() => colobus_vm::Bytes::EMPTY,
        _ => return Err(type_error!(cx, "The input must be an ArrayBuffer or a view of one")),
    };
    let mut decoder = state.decoder.take().unwrap_or_else(|| match state.keeps_mark {
        true => state.encoding.new_decoder_without_bom_handling(),
        false => state.encoding.new_decoder_with_bom_removal(),
    });
    let room = decoder.max_utf16_buffer_length(input.len()).unwrap_or(usize::MAX);
    JsString::check_length(cx, room)?;
    let (input, mut units) = (input.to_vec(), vec![0; room]);
    let written = if state.is_fatal {
        match decoder.decode_to_utf16_without_replacement(&input, &mut units, is_last) {
            (DecoderResult::InputEmpty, _, written) => written,
            _ => return Err(type_error!(cx, "The encoded data was not valid {}", state.encoding.name())),
        }
    } else {
        decoder.decode_to_utf16(&input, &mut units, is_last).2
    };
    state.decoder.replace((!is_last).then_some(decoder));
    Ok(JsString::new(cx, Chars::Utf16(&units[..written])).into())
}

fn to_base64(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let text = args.get(0).to_js_string(cx)?;
    JsString::check_length(cx, data_encoding::BASE64.encode_len(text.len()))?;
    let bytes: Result<Vec<u8>, _> = text.chars(cx).iter().map(u8::try_from).collect();
    let bytes = bytes.map_err(|_| {
        throw_named(cx, "InvalidCharacterError", "The string has a character outside Latin-1")
    })?;
    Ok(JsString::from_utf8(cx, &data_encoding::BASE64.encode(&bytes)).into())
}

/// [Forgiving-base64 decode](https://infra.spec.whatwg.org/#forgiving-base64-decode)
fn from_base64(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut text = text_of(cx, args.get(0))?;
    text.retain(|letter| !letter.is_ascii_whitespace());
    let unpadded =
        text.strip_suffix("==").or(text.strip_suffix('=')).filter(|_| text.len().is_multiple_of(4));
    let mut rules = data_encoding::BASE64_NOPAD.specification();
    rules.check_trailing_bits = false;
    let bytes = rules.encoding().expect("the rules are valid").decode(unpadded.unwrap_or(&text).as_bytes());
    let bytes =
        bytes.map_err(|_| throw_named(cx, "InvalidCharacterError", "The string is not valid base64"))?;
    Ok(JsString::new(cx, Chars::Latin1(&bytes)).into())
}

colobus_vm::persist::persist!(Decoding as (String, [bool; 2]): |it| (it.encoding.name().into(), [it.is_fatal, it.keeps_mark]), |(name, [is_fatal, keeps_mark])| {
    let encoding = Encoding::for_label(name.as_bytes()).expect("a name is a label");
    Decoding { encoding, is_fatal, keeps_mark, decoder: RefCell::default() }
});
colobus_vm::saved!(Decoding);
