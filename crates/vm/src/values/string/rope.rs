//! Concatenation, put off until the characters are needed.
//!
//! A flattened rope becomes a slice of a buffer. If a later rope starts with the slice that ends the
//! buffer, the rest is written after it in place, so appending and reading in turn stays linear.

use colobus_abi::cell::string_flags as flags;
use colobus_gc::Gc;
use smallvec::SmallVec;

use super::{Chars, JsString, MIN_SHARED_LENGTH};
use crate::{Cx, JsResult, limits, tuning};

impl JsString {
    #[inline]
    pub fn concat(self, cx: &Cx, right: JsString) -> JsResult<JsString> {
        if self.is_empty() || right.is_empty() {
            return Ok(if self.is_empty() { right } else { self });
        }
        let len = self.len() + right.len();
        let wide = (self.flags() | right.flags()) & flags::WIDE;
        if len >= MIN_SHARED_LENGTH {
            // A rope that could never be flattened is refused at once.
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

    /// At most `most` units, and an ellipsis if there are more. It flattens nothing, and gives less if the
    /// script is about to be stopped.
    pub fn excerpt(self, cx: &Cx, most: usize) -> String {
        let mut units = Vec::new();
        let mut pending = vec![self];
        while units.len() < most
            && let Some(part) = pending.pop()
        {
            if !part.has(flags::ROPE) {
                units.extend(part.linear_chars().iter().take(most - units.len()));
                continue;
            }
            if part.len() > tuning::STEP_ITEMS && cx.is_interrupt_requested() {
                break;
            }
            if part.left().len() < most {
                pending.push(part.link().get());
            }
            pending.push(part.left());
        }
        format!("{}{}", Chars::Utf16(&units), if units.len() < self.len() { "…" } else { "" })
    }

    /// If it fails, the rope is as it was, and so is all of a buffer that any string has seen.
    #[cold]
    pub(super) fn flatten(self, cx: &Cx) -> JsResult<()> {
        if self.len() > tuning::STEP_ITEMS {
            self.join_parts::<true>(cx)
        } else {
            self.join_parts::<false>(cx)
        }
    }

    #[inline(always)]
    fn join_parts<const IS_LONG: bool>(self, cx: &Cx) -> JsResult<()> {
        let mut first = self;
        while first.has(flags::ROPE) {
            if IS_LONG {
                cx.poll()?;
            }
            first = first.left();
        }
        let (len, shift) = (self.len(), u8::from(self.is_wide()));
        let old = first.base();
        let ends_buffer =
            old.has(flags::BUFFER) && first.len() == old.len() && old.is_wide() == self.is_wide();
        let (buffer, kept) = if ends_buffer && len <= old.0.hash.get() as usize {
            (old, first.len())
        } else {
            let roomy = (len + len / 2).min(limits::MAX_STRING_LENGTH);
            let has_room = || !IS_LONG || !cx.heap.is_over_limit(roomy << shift);
            let capacity = if ends_buffer && has_room() { roomy } else { len };
            cx.reserve(capacity << shift)?;
            let buffer = JsString::uninitialized(cx, capacity, shift == 1);
            buffer.set_flags(buffer.flags() | flags::BUFFER);
            buffer.0.hash.set(capacity as u32);
            (buffer, 0)
        };

        // From right to left, since ropes built by appending are deep on the left.
        let mut pending = SmallVec::<[JsString; 16]>::new();
        let mut part = self;
        let mut end = len;
        while end > kept {
            // The half to go on with. Only one that has a rope to its right need wait in the list.
            let mut left = None;
            while part.has(flags::ROPE) {
                if IS_LONG {
                    cx.poll()?;
                }
                if let Some(outer) = left.replace(part.left()) {
                    pending.push(outer);
                }
                part = part.link().get();
            }
            end -= part.len();
            let chars = part.linear_chars();
            if IS_LONG {
                cx.poll()?;
            }
            // SAFETY: the buffer is as wide as the rope, and has room after what was kept.
            unsafe {
                if IS_LONG && chars.is_long() {
                    buffer.write_in_steps(cx, end, chars)?
                } else {
                    buffer.write(end, chars)
                }
            }
            part = left.or_else(|| pending.pop()).unwrap_or(part);
        }
        buffer.0.len.set(len as u32);

        self.link().set(buffer);
        self.0.chars.set(buffer.tail());
        self.set_flags(self.flags() & flags::WIDE | flags::SLICE);
        cx.heap.write_barrier(self.0.erase(), self.tail());
        Ok(())
    }
}
