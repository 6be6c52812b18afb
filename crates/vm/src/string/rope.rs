//! Concatenation, put off until the characters are needed.
//!
//! A flattened rope becomes a slice of a buffer. If a later rope starts with the slice that ends the
//! buffer, the rest is written after it in place, so appending and reading in turn stays linear.

use colobus_abi::cell::string_flags as flags;
use colobus_gc::Gc;
use smallvec::SmallVec;

use super::{JsString, MIN_SHARED_LENGTH};
use crate::{Cx, JsResult, limits};

impl JsString {
    #[inline]
    pub fn concat(self, cx: &Cx, right: JsString) -> JsResult<JsString> {
        if self.is_empty() || right.is_empty() {
            return Ok(if self.is_empty() { right } else { self });
        }
        let len = self.len() + right.len();
        let wide = (self.flags() | right.flags()) & flags::WIDE;
        if len >= MIN_SHARED_LENGTH {
            // Flattening cannot fail, so a rope that could never be flattened is refused here.
            if len > limits::MAX_STRING_LENGTH.min(cx.heap.limit() / 2) {
                JsString::check_length(cx, len)?;
            }
            return Ok(JsString::linked(cx, len, flags::ROPE | wide, self.0.address(), right));
        }
        let string = JsString::uninitialized(cx, len, wide != 0);
        // SAFETY: the string is new, and has room for both halves, which are too short to be ropes.
        unsafe {
            string.write(0, self.linear_chars());
            string.write(self.len(), right.linear_chars());
        }
        Ok(string)
    }

    #[inline]
    pub(super) fn left(self) -> JsString {
        debug_assert!(self.has(flags::ROPE));
        // SAFETY: a rope keeps its left half in place of the characters.
        JsString(unsafe { Gc::from_raw(self.0.chars.get() as *const _) })
    }

    #[cold]
    pub(super) fn flatten(self, cx: &Cx) {
        let mut first = self;
        while first.has(flags::ROPE) {
            first = first.left();
        }
        let (len, shift) = (self.len(), u8::from(self.is_wide()));
        let old = first.base();
        let ends_buffer =
            old.has(flags::BUFFER) && first.len() == old.len() && old.is_wide() == self.is_wide();
        let (buffer, kept) = if ends_buffer && len <= old.0.hash.get() as usize {
            (old, first.len())
        } else {
            let capacity = if ends_buffer { (len + len / 2).min(limits::MAX_STRING_LENGTH) } else { len };
            let buffer = JsString::uninitialized(cx, capacity, shift == 1);
            buffer.set_flags(buffer.flags() | flags::BUFFER);
            buffer.0.hash.set(capacity as u32);
            (buffer, 0)
        };

        // From right to left, since ropes built by appending are deep on the left.
        let mut pending = SmallVec::<[JsString; 16]>::new();
        let (mut part, mut end) = (self, len);
        while end > kept {
            while part.has(flags::ROPE) {
                pending.push(part.left());
                part = part.link().get();
            }
            end -= part.len();
            // SAFETY: the buffer is as wide as the rope, and has room after what was kept.
            unsafe { buffer.write(end, part.linear_chars()) };
            part = pending.pop().unwrap_or(part);
        }
        buffer.0.len.set(len as u32);

        self.link().set(buffer);
        self.0.chars.set(buffer.tail());
        self.set_flags(self.flags() & flags::WIDE | flags::SLICE);
        cx.heap.write_barrier(self.0.erase(), self.tail());
    }
}
