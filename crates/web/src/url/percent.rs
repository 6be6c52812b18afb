//! [Percent-encoded bytes](https://url.spec.whatwg.org/#percent-encoded-bytes).

use colobus_vm::{Cx, JsResult, JsString};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, utf8_percent_encode};

use crate::text::{STRIDE, text_strides};

pub use percent_encoding::CONTROLS;

pub const FRAGMENT: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');
pub const QUERY: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>');
pub const SPECIAL_QUERY: &AsciiSet = &QUERY.add(b'\'');
pub const PATH: &AsciiSet = &QUERY.add(b'?').add(b'^').add(b'`').add(b'{').add(b'}');
pub const USERINFO: &AsciiSet =
    &PATH.add(b'/').add(b':').add(b';').add(b'=').add(b'@').add(b'[').add(b'\\').add(b']').add(b'|');
/// Spaces are left, to become `+`.
pub const FORM: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'*').remove(b'-').remove(b'.').remove(b'_').remove(b' ');

pub fn push_encoded(cx: &Cx, out: &mut String, text: &str, set: &'static AsciiSet) -> JsResult<()> {
    for piece in text_strides(text) {
        out.extend(utf8_percent_encode(piece, set));
        JsString::check_length(cx, out.len())?;
        cx.poll()?;
    }
    Ok(())
}

pub fn encode(cx: &Cx, text: &str, set: &'static AsciiSet) -> JsResult<JsString> {
    let mut out = String::new();
    push_encoded(cx, &mut out, text, set)?;
    JsString::try_from_utf8(cx, &out)
}

/// With U+FFFD for bytes that are not UTF-8.
pub fn decode(cx: &Cx, text: &str) -> JsResult<String> {
    cx.reserve(2 * text.len())?;
    let mut bytes = percent_decode(text.as_bytes());
    let mut decoder = encoding_rs::UTF_8.new_decoder_without_bom_handling();
    let mut decoded = String::new();
    loop {
        let piece: Vec<u8> = bytes.by_ref().take(STRIDE).collect();
        let is_last = piece.len() < STRIDE;
        let room = decoder.max_utf8_buffer_length(piece.len()).expect("a stride is short");
        let mut part = String::with_capacity(room);
        _ = decoder.decode_to_string(&piece, &mut part, is_last);
        decoded += &part;
        cx.poll()?;
        if is_last {
            return Ok(decoded);
        }
    }
}
