//! Building a string a piece at a time.

use std::cell::Cell;
use std::rc::Rc;

use colobus_gc::size_class::MAX_SMALL;

use super::{Chars, JsString};
use crate::{Cx, JsResult, limits};

const FIRST_CAPACITY: usize = 256;
/// Up to this length, a builder takes no more than a small cell, which is never refused.
const UNCOUNTED_LENGTH: usize = MAX_SMALL / 2;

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

/// Stays narrow until it is given a wide unit.
#[derive(Default)]
pub struct StringBuilder {
    narrow: Vec<u8>,
    /// Takes over from `narrow` once it is not empty.
    wide: Vec<u16>,
    /// The length up to which the limits have been checked.
    allowance: usize,
    charge: Option<Charge>,
}

impl StringBuilder {
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn chars(&self) -> Chars<'_> {
        if self.wide.is_empty() { Chars::Latin1(&self.narrow) } else { Chars::Utf16(&self.wide) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.chars().len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// For output that is bounded by the input, or whose loop also calls [`StringBuilder::append`].
    #[inline]
    pub fn push(&mut self, unit: u16) {
        match u8::try_from(unit) {
            Ok(byte) if self.wide.is_empty() => self.narrow.push(byte),
            _ => self.widen().push(unit),
        }
    }

    /// Pushes a code point, or a lone surrogate.
    pub fn push_code_point(&mut self, code_point: u32) {
        match char::from_u32(code_point) {
            Some(letter) => letter.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| self.push(unit)),
            None => self.push(code_point as u16),
        }
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() && self.wide.is_empty() {
            self.narrow.extend_from_slice(text.as_bytes());
        } else {
            text.encode_utf16().for_each(|unit| self.push(unit));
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
            self.allow(cx, self.len(), false)?;
        }
        cx.poll()
    }

    fn append_slowly(&mut self, cx: &Cx, chars: Chars<'_>) -> JsResult<()> {
        let needed = self.len() + chars.len();
        if needed > UNCOUNTED_LENGTH.max(self.allowance) {
            self.allow(cx, needed, matches!(chars, Chars::Utf16(_)))?;
        } else if self.allowance == 0 {
            self.allowance = UNCOUNTED_LENGTH;
            if self.narrow.capacity() == 0 {
                self.narrow = cx.spare_text.take();
            }
            self.narrow.reserve(FIRST_CAPACITY);
        }
        match chars {
            Chars::Latin1(units) if self.wide.is_empty() => self.narrow.extend_from_slice(units),
            Chars::Latin1(units) => self.wide.extend(units.iter().map(|&unit| u16::from(unit))),
            Chars::Utf16(units) if self.wide.is_empty() && !chars.needs_width() => {
                self.narrow.extend(units.iter().map(|&unit| unit as u8));
            }
            Chars::Utf16(units) => self.widen().extend_from_slice(units),
        }
        Ok(())
    }

    #[cold]
    fn allow(&mut self, cx: &Cx, needed: usize, may_widen: bool) -> JsResult<()> {
        self.charge = None;
        JsString::check_length(cx, needed)?;
        self.allowance = (needed + needed / 4).min(limits::MAX_STRING_LENGTH);
        let bytes = self.allowance << u8::from(may_widen || !self.wide.is_empty());
        cx.reserve(bytes)?;
        cx.builder_bytes.set(cx.builder_bytes.get() + bytes);
        self.charge = Some(Charge { total: cx.builder_bytes.clone(), bytes });
        Ok(())
    }

    #[inline]
    pub fn append_string(&mut self, cx: &Cx, string: JsString) -> JsResult<()> {
        self.append(cx, string.chars(cx))
    }

    #[inline]
    fn widen(&mut self) -> &mut Vec<u16> {
        if self.wide.is_empty() {
            self.wide.extend(std::mem::take(&mut self.narrow).into_iter().map(u16::from));
        }
        &mut self.wide
    }

    /// Comes last, since it passes its buffer on to the next builder.
    #[inline]
    pub fn finish(&mut self, cx: &Cx) -> JsResult<JsString> {
        self.charge = None;
        JsString::check_length(cx, self.len())?;
        let string = JsString::new(cx, self.chars());
        if (FIRST_CAPACITY..=MAX_SMALL).contains(&self.narrow.capacity()) {
            self.narrow.clear();
            cx.spare_text.set(std::mem::take(&mut self.narrow));
        }
        Ok(string)
    }
}
