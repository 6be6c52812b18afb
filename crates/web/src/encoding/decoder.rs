//! [The TextDecoder class](https://encoding.spec.whatwg.org/#interface-textdecoder).

use std::cell::RefCell;

use colobus_builtins::operations::{added_prototype, payload_this};
use colobus_vm::persist::persist;
use colobus_vm::{
    Args, Blueprint, Brand, Buffer, Bytes, Chars, Cx, JsResult, JsString, Member, NativeDef, Payload,
    StringBuilder, Trace, Tracer, Value, View, range_error, type_error,
};
use encoding_rs::Encoding;

use super::stream::{Settings, Stream};
use crate::interface::{enumerable, option};
use crate::text::STRIDE;

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("TextDecoder", 0, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR)],
    &enumerable([
        Member::getter("encoding", |cx, args| {
            Ok(cx.atom(&receiver(cx, args)?.settings.encoding.name().to_lowercase()).into())
        }),
        Member::getter("fatal", |cx, args| Ok(receiver(cx, args)?.settings.is_fatal.into())),
        Member::getter("ignoreBOM", |cx, args| Ok(receiver(cx, args)?.settings.keeps_mark.into())),
        Member::method("decode", 0, decode),
    ]),
    &[Member::to_string_tag("TextDecoder")],
]);

static BRAND: Brand = Brand::new("TextDecoder", 1);

pub struct Decoding {
    settings: Settings,
    stream: RefCell<Stream>,
}

impl Trace for Decoding {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

fn receiver(cx: &Cx, args: Args<'_>) -> JsResult<Payload<Decoding>> {
    payload_this(cx, args, &BRAND)
}

fn encoding_for(cx: &Cx, label: JsString) -> JsResult<Option<&'static Encoding>> {
    let is_space = |unit| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_whitespace());
    let label = label.chars(cx)?;
    let label = label.skip(label.count_leading(cx, is_space)?);
    let label = label.slice(0..label.len() - label.count_trailing(cx, is_space)?);
    Ok(Encoding::for_label_no_replacement(label.to_utf8(cx)?.as_bytes()))
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    let encoding = match args.get(0).defined() {
        Some(label) => encoding_for(cx, label.to_js_string(cx)?)?
            .ok_or_else(|| range_error!(cx, "The \"{}\" encoding is not supported", cx.describe(label)))?,
        None => encoding_rs::UTF_8,
    };
    let settings = Settings {
        encoding,
        is_fatal: option(cx, args.get(1), "fatal")?.is_truthy(),
        keeps_mark: option(cx, args.get(1), "ignoreBOM")?.is_truthy(),
    };
    Ok(BRAND.wrap(cx, prototype, || Decoding { settings, stream: RefCell::default() }).into())
}

fn decode(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let state = receiver(cx, args)?;
    let goes_on = option(cx, args.get(1), "stream")?.is_truthy();
    let input = match (View::from_value(args.get(0)), Buffer::from_value(args.get(0))) {
        (Some(view), _) => view.bytes(),
        (_, Some(buffer)) => buffer.bytes(),
        _ if args.get(0).is_undefined() => Bytes::EMPTY,
        _ => return Err(type_error!(cx, "The input must be an ArrayBuffer or a view of one")),
    };
    // A failure ends the stream.
    let mut stream = state.stream.take();
    let text = decode_all(cx, &mut stream, state.settings, input, !goes_on)?;
    if goes_on {
        state.stream.replace(stream);
    }
    Ok(text.into())
}

pub fn decode_all(
    cx: &Cx,
    stream: &mut Stream,
    settings: Settings,
    mut input: Bytes,
    is_last: bool,
) -> JsResult<JsString> {
    let mut out = StringBuilder::new();
    loop {
        let piece = input.take(STRIDE).to_vec();
        input = input.skip(piece.len());
        let Some(units) = stream.decode(settings, &piece, input.is_empty() && is_last) else {
            return Err(type_error!(cx, "The encoded data was not valid {}", settings.encoding.name()));
        };
        out.append(cx, Chars::Utf16(&units))?;
        if input.is_empty() {
            return out.finish(cx);
        }
        cx.poll()?;
    }
}

persist!(
    Settings as (String, [bool; 2]):
    |settings| (settings.encoding.name().into(), [settings.is_fatal, settings.keeps_mark]),
    |(name, [is_fatal, keeps_mark])| {
        let encoding = Encoding::for_label(name.as_bytes()).expect("every encoding's name is one of its labels");
        Settings { encoding, is_fatal, keeps_mark }
    }
);
persist!(struct Decoding { settings, stream });
colobus_vm::saved!(Decoding);
