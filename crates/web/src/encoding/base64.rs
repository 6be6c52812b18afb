//! [`atob` and `btoa`](https://html.spec.whatwg.org/multipage/webappapis.html#atob).

use std::sync::LazyLock;

use colobus_vm::{Args, Chars, Cx, JsResult, StringBuilder, Value};
use data_encoding::{BASE64, BASE64_NOPAD, Encoding};

use crate::exception::throw_named;
use crate::interface::require;
use crate::text::{STRIDE, strides};

const _: () = assert!(STRIDE.is_multiple_of(3), "only the last stride may need padding");

static FORGIVING: LazyLock<Encoding> = LazyLock::new(|| {
    let mut rules = BASE64_NOPAD.specification();
    rules.check_trailing_bits = false;
    rules.encoding().expect("the rules are valid")
});

fn narrow(chars: Chars<'_>) -> Option<Vec<u8>> {
    match chars {
        Chars::Latin1(bytes) => Some(bytes.to_vec()),
        Chars::Utf16(units) => units.iter().map(|&unit| unit.try_into().ok()).collect(),
    }
}

pub fn encode(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require(cx, args, 1)?;
    let invalid = || throw_named(cx, "InvalidCharacterError", "The string has a character outside Latin-1");
    let mut out = StringBuilder::new();
    for piece in strides(args.get(0).to_js_string(cx)?.chars(cx)?) {
        out.append(cx, Chars::Latin1(BASE64.encode(&narrow(piece).ok_or_else(invalid)?).as_bytes()))?;
        cx.poll()?;
    }
    Ok(out.finish(cx)?.into())
}

/// [Forgiving-base64 decode](https://infra.spec.whatwg.org/#forgiving-base64-decode)
pub fn decode(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require(cx, args, 1)?;
    let invalid = || throw_named(cx, "InvalidCharacterError", "The string is not valid base64");
    let mut out = StringBuilder::new();
    let mut push =
        |letters: &[u8]| out.append(cx, Chars::Latin1(&FORGIVING.decode(letters).map_err(|_| invalid())?));
    let mut letters = Vec::new();
    for piece in strides(args.get(0).to_js_string(cx)?.chars(cx)?) {
        letters
            .extend(narrow(piece).ok_or_else(invalid)?.iter().filter(|letter| !letter.is_ascii_whitespace()));
        // The last group of four waits, since it may be the one that can have padding.
        let ready = letters.len().saturating_sub(1) / 4 * 4;
        push(&letters[..ready])?;
        letters.drain(..ready);
        cx.poll()?;
    }
    let unpadded = letters.strip_suffix(b"==").or(letters.strip_suffix(b"=")).filter(|_| letters.len() == 4);
    push(unpadded.unwrap_or(&letters))?;
    Ok(out.finish(cx)?.into())
}
