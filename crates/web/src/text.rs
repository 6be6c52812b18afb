//! Text on its way between the heap and Rust, a stride at a time, so that the limits hold however long it is.
//!
//! A Rust string is checked against the heap limit as it grows, and is not counted afterwards. So convert
//! every argument to a [`JsString`] first, or keep a [`Tally`] of what is held while a script can run.

use std::cell::Cell;

use colobus_vm::{Chars, Cx, JsResult, JsString, Payload, Trace, Tracer, Value, range_error};

/// The units or bytes that are handled between two checks of the limits.
pub const STRIDE: usize = 48 << 10;

/// Pieces of about a stride, none of which ends inside a surrogate pair.
pub fn strides(mut chars: Chars<'_>) -> impl Iterator<Item = Chars<'_>> {
    std::iter::from_fn(move || {
        let is_split = chars.get(STRIDE).is_some_and(|unit| (0xdc00..0xe000).contains(&unit));
        let is_lead = chars.get(STRIDE - 1).is_some_and(|unit| (0xd800..0xdc00).contains(&unit));
        let len = chars.len().min(STRIDE + usize::from(is_split && is_lead));
        let piece = chars.slice(0..len);
        chars = chars.slice(len..chars.len());
        (len > 0).then_some(piece)
    })
}

/// Pieces of about a stride.
pub fn text_strides(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(STRIDE));
        (!piece.is_empty()).then_some(piece)
    })
}

pub fn text_of(cx: &Cx, value: Value) -> JsResult<String> {
    value.to_js_string(cx)?.to_utf8(cx)
}

/// Converts to a [USVString](https://webidl.spec.whatwg.org/#js-USVString).
pub fn well_formed(cx: &Cx, value: Value) -> JsResult<JsString> {
    let string = value.to_js_string(cx)?;
    for piece in strides(string.chars(cx)?) {
        let Chars::Utf16(units) = piece else { break };
        if encoding_rs::mem::utf16_valid_up_to(units) < units.len() {
            return JsString::try_from_utf8(cx, &string.to_utf8(cx)?);
        }
        cx.poll()?;
    }
    Ok(string)
}

/// The most text that is made to show one value. Copying it once is quick enough not to be interrupted.
const MAX_SHOWN_BYTES: usize = 64 << 20;

struct Held(Cell<usize>);

impl Trace for Held {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.0.get());
    }
}

/// The bytes of text that a built-in holds, which count against the heap limit while this is on the stack.
pub struct Tally(Payload<Held>);

impl Tally {
    pub fn new(cx: &Cx) -> Tally {
        Tally(cx.new_payload(|| Held(Cell::new(0))))
    }

    pub fn get(&self) -> usize {
        self.0.0.get()
    }

    /// Refuses more than can be shown, and takes any interrupt.
    pub fn set(&self, cx: &Cx, bytes: usize) -> JsResult<()> {
        if bytes > MAX_SHOWN_BYTES {
            return Err(range_error!(cx, "The value is too large to show"));
        }
        let growth = bytes.saturating_sub(self.get());
        cx.reserve(growth)?;
        self.0.0.set(bytes);
        cx.note_external(growth);
        cx.poll()
    }

    pub fn add(&self, cx: &Cx, bytes: usize) -> JsResult<()> {
        self.set(cx, self.get().saturating_add(bytes))
    }
}

impl Drop for Tally {
    fn drop(&mut self) {
        self.0.0.set(0);
    }
}
