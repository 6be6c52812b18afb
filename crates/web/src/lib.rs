//! The globals that libraries assume but the language does not define. A host chooses which a realm gets.
//! None of them reaches files, the network or other processes.

#![forbid(unsafe_code)]

pub mod clone;
pub mod console;
pub mod encoding;
mod inspect;
mod query;
pub mod timers;
pub mod url;

use colobus_builtins::operations::{callee_name, incompatible};
use colobus_vm::{
    Args, Attributes, Class, Codec, Cx, ErrorKind, Intrinsic, JsResult, JsString, Library, Name, Payload,
    Throw, Value,
};

pub use inspect::inspect;

/// The standard library, and this crate's intrinsics.
pub static LIBRARY: Library = Library {
    blueprint: |intrinsic| match intrinsic {
        Intrinsic::Console => &console::CONSOLE,
        Intrinsic::Performance => &timers::PERFORMANCE,
        Intrinsic::TextEncoder => &encoding::ENCODER,
        Intrinsic::TextEncoderPrototype => &encoding::ENCODER_PROTOTYPE,
        Intrinsic::TextDecoder => &encoding::DECODER,
        Intrinsic::TextDecoderPrototype => &encoding::DECODER_PROTOTYPE,
        Intrinsic::Url => &url::CONSTRUCTOR,
        Intrinsic::UrlPrototype => &url::PROTOTYPE,
        Intrinsic::UrlSearchParams => &query::CONSTRUCTOR,
        Intrinsic::UrlSearchParamsPrototype => &query::PROTOTYPE,
        standard => (colobus_builtins::LIBRARY.blueprint)(standard),
    },
    codecs: &[
        colobus_builtins::CODECS,
        &[Codec::of::<encoding::Decoding>(), Codec::of::<url::State>(), Codec::of::<query::Query>()],
    ],
    ..colobus_builtins::LIBRARY
};

/// The Rust state of the receiver.
fn this_state<T: 'static>(cx: &Cx, args: Args<'_>) -> JsResult<Payload<T>> {
    let state = args.this().as_class(Class::Host).and_then(|host| host.field(0).as_payload());
    state.ok_or_else(|| incompatible(cx, callee_name(args), args.this()))
}

/// Converts to a string, with U+FFFD for each lone surrogate.
fn text_of(cx: &Cx, value: Value) -> JsResult<String> {
    let text = value.to_js_string(cx)?;
    cx.reserve(text.len()).map(|()| text.to_utf8(cx))
}

fn string_of(cx: &Cx, text: &str) -> JsResult<Value> {
    JsString::check_length(cx, text.len()).map(|()| JsString::from_utf8(cx, text).into())
}

/// A member of a dictionary of options.
fn option(cx: &Cx, options: Value, name: &str) -> JsResult<Value> {
    if options.is_nullish() { Ok(Value::UNDEFINED) } else { options.get(cx, name) }
}

/// Throws an `Error` with the name that a DOMException would have.
fn throw_named(cx: &Cx, name: &str, message: &str) -> Throw {
    let error = cx.new_error(ErrorKind::Error, message);
    error.add(cx, Name::Name, cx.atom(name).into(), Attributes::HIDDEN);
    cx.throw(error.into())
}
