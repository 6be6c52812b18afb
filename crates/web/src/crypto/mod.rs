//! What the scripts of `crypto` ask of the system and of RustCrypto.
//!
//! Each request for randomness goes to the system, so no state exists for a snapshot to repeat.

use colobus_vm::{
    Args, Blueprint, Bytes, Class, Cx, JsResult, JsString, StringBuilder, Value, View, type_error,
};
use data_encoding::{BASE64URL_NOPAD, HEXLOWER};
use hmac::digest::{Digest, Update};
use hmac::{EagerHash, Hmac, KeyInit, Mac};
use sha1::Sha1;
use sha2::{Sha256, Sha384, Sha512};

use crate::exception::throw_named;
use crate::platform::bytes::{allocate, for_each_stride, source};
use crate::platform::{native, table};
use crate::text::{STRIDE, text_of};

/// The most that one call of `getRandomValues` fills.
const MAX_RANDOM_BYTES: usize = 65536;

/// Calls a function with the hash that the first argument names.
macro_rules! with_hash {
    ($function:ident) => {
        |cx, args| match text_of(cx, args.get(0))?.as_str() {
            "SHA-1" => $function::<Sha1>(cx, args),
            "SHA-256" => $function::<Sha256>(cx, args),
            "SHA-384" => $function::<Sha384>(cx, args),
            "SHA-512" => $function::<Sha512>(cx, args),
            name => unreachable!("the script lets no {name} through"),
        }
    };
}

pub static NATIVES: Blueprint = table(&[&[
    native("fillRandomly", fill_array),
    native("randomBytes", |cx, args| {
        let array = allocate(cx, args.get(0).to_length(cx)?)?;
        fill(cx, array.bytes()).map(|()| array.into())
    }),
    native("randomUuid", random_uuid),
    native("digest", with_hash!(digest)),
    native("sign", with_hash!(sign)),
    native("verify", with_hash!(verify)),
    native("encodeBase64Url", encode_base64_url),
    native("decodeBase64Url", decode_base64_url),
]]);

fn randomize(cx: &Cx, bytes: &mut [u8]) -> JsResult<()> {
    getrandom::fill(bytes)
        .map_err(|error| throw_named(cx, "OperationError", &format!("The system has no randomness: {error}")))
}

fn fill(cx: &Cx, mut bytes: Bytes) -> JsResult<()> {
    let mut piece = vec![0; bytes.len().min(STRIDE)];
    while !bytes.is_empty() {
        cx.poll()?;
        randomize(cx, &mut piece)?;
        bytes.write(cx, &piece)?;
        bytes = bytes.skip(piece.len().min(bytes.len()));
    }
    Ok(())
}

fn fill_array(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let view = View::from_value(args.get(0))
        .ok_or_else(|| type_error!(cx, "Expected a typed array, and got {}", cx.describe(args.get(0))))?;
    let class = view.object().class();
    if matches!(class, Class::Float16Array | Class::Float32Array | Class::Float64Array | Class::DataView) {
        return Err(throw_named(cx, "TypeMismatchError", "The array must be one of integers"));
    }
    if view.bytes().len() > MAX_RANDOM_BYTES {
        return Err(throw_named(cx, "QuotaExceededError", "The array has more than 65,536 bytes"));
    }
    fill(cx, view.bytes()).map(Value::from)
}

/// Version 4 of [RFC 9562](https://www.rfc-editor.org/rfc/rfc9562#name-uuid-version-4).
fn random_uuid(cx: &Cx, _: Args<'_>) -> JsResult<Value> {
    let mut bytes = [0; 16];
    randomize(cx, &mut bytes)?;
    bytes[6] = bytes[6] & 0x0f | 0x40;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    let groups = [0..4, 4..6, 6..8, 8..10, 10..16].map(|range| HEXLOWER.encode(&bytes[range]));
    Ok(JsString::from_utf8(cx, &groups.join("-")).into())
}

fn absorb<T: Update>(cx: &Cx, mut hasher: T, data: Value) -> JsResult<T> {
    for_each_stride(cx, source(cx, data)?, |piece| {
        hasher.update(piece);
        Ok(())
    })?;
    Ok(hasher)
}

fn digest<H: Digest + Update>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(View::from_vec(cx, absorb(cx, H::new(), args.get(1))?.finalize().to_vec())?.into())
}

/// The arguments are the hash, the key and the data.
fn authenticate<H: EagerHash + Update>(cx: &Cx, args: Args<'_>) -> JsResult<Hmac<H>> {
    let key = source(cx, args.get(1))?;
    // HMAC hashes a key that is longer than a block. Doing it here lets that be interrupted.
    let key = match key.len() > STRIDE {
        true => absorb(cx, H::new(), args.get(1))?.finalize().to_vec(),
        false => key.to_vec(),
    };
    absorb(cx, Hmac::new_from_slice(&key).expect("a key can have any length"), args.get(2))
}

fn sign<H: EagerHash + Update>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(View::from_vec(cx, authenticate::<H>(cx, args)?.finalize().into_bytes().to_vec())?.into())
}

fn verify<H: EagerHash + Update>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    // What is this long is no signature, whole or cut short.
    let signature = source(cx, args.get(3))?.take(STRIDE).to_vec();
    Ok(authenticate::<H>(cx, args)?.verify_slice(&signature).is_ok().into())
}

fn encode_base64_url(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    const { assert!(STRIDE.is_multiple_of(12), "a stride is whole groups, of bytes and of digits") };
    let mut text = StringBuilder::new();
    for_each_stride(cx, source(cx, args.get(0))?, |piece| {
        text.append_str(cx, &BASE64URL_NOPAD.encode(piece))
    })?;
    Ok(text.finish(cx)?.into())
}

/// Gives `undefined` for what is not base64url.
fn decode_base64_url(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut lenient = BASE64URL_NOPAD.specification();
    lenient.check_trailing_bits = false;
    let lenient = lenient.encoding().expect("it differs in one flag");
    let text = text_of(cx, args.get(0))?;
    let text = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(&text);
    let mut bytes = Vec::new();
    for piece in text.as_bytes().chunks(STRIDE) {
        cx.poll()?;
        let Ok(decoded) = lenient.decode(piece) else { return Ok(Value::UNDEFINED) };
        bytes.extend(decoded);
    }
    Ok(View::from_vec(cx, bytes)?.into())
}
