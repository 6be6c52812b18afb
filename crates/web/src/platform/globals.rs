//! The globals that the modules define.

use colobus_vm::{
    Args, Attributes, Cx, Descriptor, JsResult, Member, MemberValue, NativeDef, Object, ToKey, Value,
};

use super::export;
use crate::interface::require;

macro_rules! globals {
    ($($module:literal: $($name:ident)*;)*) => {
        &[$($(Member::accessor(
            stringify!($name),
            Some(NativeDef::new(stringify!($name), 0, |cx, args| get(cx, args, $module)).hidden()),
            Some(NativeDef::new(stringify!($name), 1, set).hidden()),
        ),)*)*]
    };
}

pub const EVENT_GLOBALS: &[Member] = globals! {
    "events/event.js": Event CustomEvent ErrorEvent PromiseRejectionEvent;
    "events/target.js": EventTarget;
    "events/abort.js": AbortController AbortSignal;
    "events/message.js": MessageChannel MessageEvent MessagePort;
};

pub const STREAM_GLOBALS: &[Member] = globals! {
    "streams/readable.js": ReadableStream;
    "streams/reader.js": ReadableStreamDefaultReader ReadableStreamBYOBReader;
    "streams/controller.js": ReadableStreamDefaultController;
    "streams/byte-controller.js": ReadableByteStreamController ReadableStreamBYOBRequest;
    "streams/writable.js": WritableStream WritableStreamDefaultController;
    "streams/writer.js": WritableStreamDefaultWriter;
    "streams/transform.js": TransformStream TransformStreamDefaultController;
    "streams/queue.js": ByteLengthQueuingStrategy CountQueuingStrategy;
    "streams/text.js": TextEncoderStream TextDecoderStream;
    "streams/compression.js": CompressionStream DecompressionStream;
};

pub const HTTP_GLOBALS: &[Member] = globals! {
    "files/blob.js": Blob File;
    "files/form-data.js": FormData;
    "fetch/headers.js": Headers;
    "fetch/request.js": Request;
    "fetch/response.js": Response;
};

pub const CRYPTO_GLOBALS: &[Member] = globals! {
    "crypto/crypto.js": crypto Crypto;
    "crypto/subtle.js": CryptoKey SubtleCrypto;
};

pub const NAVIGATOR_GLOBALS: &[Member] = globals! {
    "platform/navigator.js": navigator Navigator;
};

pub const SCOPE_GLOBALS: &[Member] = &[
    Member::new("self", MemberValue::Computed(|cx| cx.realm().global(cx).into())),
    Member::method("reportError", 1, |cx, args| {
        require(cx, args, 1)?;
        report_error(cx, args)
    }),
];

/// Throws from a job, where no script can catch it, so that the host hears of it as of a timer's throw.
pub(super) fn report_error(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    cx.note_external(0);
    cx.enqueue_job(|cx, [error, ..]| Err(cx.throw(error)), [args.get(0); 3]);
    Ok(Value::UNDEFINED)
}

/// Loads the value, and puts it in the accessor's place unless a script has changed or frozen that.
fn get(cx: &Cx, args: Args<'_>, module: &str) -> JsResult<Value> {
    let value = export(cx, module, args.callee_name())?;
    let global = cx.realm().global(cx);
    let key = args.callee_name().to_key(cx);
    let is_replaceable = global.get_own(cx, key)?.is_some_and(|own| {
        own.is_configurable() && own.accessors().is_some_and(|(getter, _)| getter == args.callee().into())
    });
    if is_replaceable {
        global.define(cx, key, Descriptor::data(value, Attributes::HIDDEN))?;
    }
    Ok(value)
}

/// Does what assigning to a data property would.
fn set(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let global = cx.realm().global(cx);
    let target = args.this().as_object().unwrap_or(global);
    let attributes = if target == global { Attributes::HIDDEN } else { Attributes::DEFAULT };
    target
        .define(cx, args.callee_name().to_key(cx), Descriptor::data(args.get(0), attributes))
        .map(Value::from)
}

/// A `fetch` that is served by a function of the host's, as `fetch/fetch.js` describes.
pub fn make_fetch(cx: &Cx, exchange: Value) -> Object {
    static FETCH: NativeDef = NativeDef::new("fetch", 1, |cx, args| {
        let fetch = export(cx, "fetch/fetch.js", "fetch")?;
        cx.call(fetch, Value::UNDEFINED, &[args.capture(0), args.get(0), args.get(1)])
    });
    Object::native(cx, &FETCH, &[exchange])
}
