//! Building a string a piece at a time.

use std::cell::Cell;
use std::rc::Rc;

use colobus_gc::size_class::MAX_SMALL;

use super::{Chars, JsString};
use crate::{Cx, JsResult, limits, tuning};

const FIRST_CAPACITY: usize = 256;
/// Up to this length, a builder takes no more than a small cell, which is never refused.
const UNCOUNTED_LENGTH: usize = MAX_SMALL / 2;

/// What all of a runtime's builders share.
#[derive(Default)]
pub(crate) struct Builders {
    held_bytes: Rc<Cell<usize>>,
    /// The small, empty buffer of the last builder to finish, for the next.
    spare: Cell<Vec<u8>>,
}

impl Builders {
    /// What unfinished builders hold outside the heap.
    pub fn held_bytes(&self) -> usize {
        self.held_bytes.get()
    }

    fn charge(&self, bytes: usize) -> Charge {
        self.held_bytes.update(|held| held + bytes);
        Charge { total: self.held_bytes.clone(), bytes }
    }
}

/// Bytes that count against the heap limit until this is dropped. Builders run JavaScript between
/// their pieces, so any number of them may be waiting at once.
struct Charge {
    total: Rc<Cell<usize>>,
    bytes: usize,
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.total.set(self.total.get() - self.bytes);
    }
}

/// Stays narrow until it is given a wide unit. It applies the limits, and polls, at least once for each step
/// of text that is appended.
#[derive(Default)]
pub struct StringBuilder {
    narrow: Vec<u8>,
    /// What follows `narrow`, from the first wide unit on.
    wide: Vec<u16>,
    /// The length up to which the limits have been checked.
    allowance: usize,
    charge: Option<Charge>,
}

impl StringBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    /// The text so far.
    #[inline]
    pub fn chars(&mut self, cx: &Cx) -> JsResult<Chars<'_>> {
        if self.wide.is_empty() {
            return Ok(Chars::Latin1(&self.narrow));
        }
        if !self.narrow.is_empty() {
            cx.reserve(self.len() * size_of::<u16>())?;
            let mut whole = Vec::with_capacity(self.len());
            for part in [Chars::Latin1(&self.narrow), Chars::Utf16(&self.wide)] {
                for piece in part.pieces(cx) {
                    whole.extend(piece?.iter());
                }
            }
            (self.narrow, self.wide) = (Vec::new(), whole);
        }
        Ok(Chars::Utf16(&self.wide))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.narrow.len() + self.wide.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// For a few units, or in a loop that also calls [`StringBuilder::append`] or [`StringBuilder::check`].
    #[inline]
    pub fn push(&mut self, unit: u16) {
        match u8::try_from(unit) {
            Ok(byte) if self.wide.is_empty() => self.narrow.push(byte),
            _ => self.wide.push(unit),
        }
    }

    /// Pushes a code point, or a lone surrogate.
    #[inline]
    pub fn push_code_point(&mut self, code_point: u32) {
        match char::from_u32(code_point).filter(|_| code_point > 0xffff) {
            Some(letter) => {
                for &unit in &*letter.encode_utf16(&mut [0; 2]) {
                    self.push(unit);
                }
            }
            None => self.push(code_point as u16),
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() && self.wide.is_empty() {
            self.narrow.extend_from_slice(text.as_bytes());
        } else {
            for unit in text.encode_utf16() {
                self.push(unit);
            }
        }
    }

    /// Appends, unless the string would pass the limit on strings or on the heap.
    #[inline]
    pub fn append(&mut self, cx: &Cx, chars: Chars<'_>) -> JsResult<()> {
        let has_room = self.wide.is_empty() && self.narrow.len() + chars.len() <= self.allowance;
        match chars {
            Chars::Latin1(&[unit]) if has_room => self.narrow.push(unit),
            Chars::Latin1(units) if has_room => self.narrow.extend_from_slice(units),
            _ => return self.append_slowly(cx, chars),
        }
        Ok(())
    }

    /// Applies the limits to what has been pushed, and takes any interrupt.
    #[inline]
    pub fn check(&mut self, cx: &Cx) -> JsResult<()> {
        if self.len() > UNCOUNTED_LENGTH.max(self.allowance) {
            self.allow(cx, self.len())?;
        }
        cx.poll()
    }

    fn append_slowly(&mut self, cx: &Cx, chars: Chars<'_>) -> JsResult<()> {
        if chars.is_long() {
            JsString::check_length(cx, self.len() + chars.len())?;
            return cx.steps(0..chars.len()).try_for_each(|step| self.append(cx, chars.slice(step?)));
        }
        let needed = self.len() + chars.len();
        if needed > UNCOUNTED_LENGTH.max(self.allowance) {
            self.allow(cx, needed)?;
        } else if self.allowance == 0 {
            self.allowance = UNCOUNTED_LENGTH;
            if self.narrow.capacity() == 0 {
                self.narrow = cx.strings.builders.spare.take();
            }
            self.narrow.reserve(FIRST_CAPACITY);
        }
        match chars {
            Chars::Latin1(units) if self.wide.is_empty() => self.narrow.extend_from_slice(units),
            Chars::Latin1(units) => self.wide.extend(units.iter().map(|&unit| u16::from(unit))),
            Chars::Utf16(units) if self.wide.is_empty() && !chars.needs_width() => {
                self.narrow.extend(units.iter().map(|&unit| unit as u8));
            }
            Chars::Utf16(units) => self.wide.extend_from_slice(units),
        }
        Ok(())
    }

    #[cold]
    fn allow(&mut self, cx: &Cx, needed: usize) -> JsResult<()> {
        cx.poll()?;
        self.charge = None;
        JsString::check_length(cx, needed)?;
        self.allowance = (needed + tuning::STEP_ITEMS.min(needed / 4)).min(limits::MAX_STRING_LENGTH);
        let bytes = self.narrow.len() + (self.allowance - self.narrow.len()) * size_of::<u16>();
        cx.reserve(bytes)?;
        self.charge = Some(cx.strings.builders.charge(bytes));
        Ok(())
    }

    #[inline]
    pub fn append_string(&mut self, cx: &Cx, string: JsString) -> JsResult<()> {
        self.append(cx, string.chars(cx)?)
    }

    /// Like [`StringBuilder::append`], for Rust's text.
    pub fn append_str(&mut self, cx: &Cx, mut text: &str) -> JsResult<()> {
        while !text.is_empty() {
            let piece;
            (piece, text) = text.split_at(text.floor_char_boundary(tuning::STEP_ITEMS));
            self.push_str(piece);
            self.check(cx)?;
        }
        Ok(())
    }

    /// Comes last, since it passes its buffer on to the next builder.
    #[inline]
    pub fn finish(&mut self, cx: &Cx) -> JsResult<JsString> {
        self.charge = None;
        let string = if self.wide.is_empty() {
            JsString::try_new(cx, Chars::Latin1(&self.narrow))?
        } else {
            JsString::from_parts(cx, &[Chars::Latin1(&self.narrow), Chars::Utf16(&self.wide)], true)?
        };
        if (FIRST_CAPACITY..=MAX_SMALL).contains(&self.narrow.capacity()) {
            self.narrow.clear();
            cx.strings.builders.spare.set(std::mem::take(&mut self.narrow));
        }
        Ok(string)
    }
}
