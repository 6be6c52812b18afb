//! Strings: Latin-1 or UTF-16, and flat, a rope or a slice.
//!
//! Every string but a rope has a pointer to its characters, so reading one is the same for all. A
//! string's text never changes, and characters once written are never overwritten, so a view of them
//! stays good, and keeps them alive, for as long as it is on the stack.

mod atoms;
mod builder;
mod chars;
mod passes;
mod rope;

use std::cell::Cell;
use std::ops::Range;

use colobus_abi::cell::{kind, string_flags as flags};
use colobus_gc::{Gc, Header, Trace, Tracer};

use atoms::Atoms;
pub(crate) use atoms::widen;
pub use builder::StringBuilder;
pub use chars::Chars;

use crate::values::key::Names;
use crate::{Cx, JsResult, limits, range_error, tuning};

/// What a runtime keeps in order to make strings.
#[derive(Default)]
pub(crate) struct Strings {
    pub atoms: Atoms,
    pub names: Names,
    pub builders: builder::Builders,
}

/// Shorter strings are copied, which costs no more than making a rope or a slice.
const MIN_SHARED_LENGTH: usize = colobus_abi::layout::MIN_ROPE_LENGTH as usize;

/// A flat string's characters follow this. A rope's right half, or a slice's base, is in the same place.
#[repr(C)]
pub struct StringCell {
    header: Header,
    pub(crate) len: Cell<u32>,
    /// Zero until it is computed. In a buffer, the capacity.
    pub(crate) hash: Cell<u32>,
    /// The address of the characters, or of a rope's left half.
    pub(crate) chars: Cell<usize>,
}

/// The size of a rope or a slice.
pub(crate) const LINKED_SIZE: usize = size_of::<StringCell>() + 8;
const _: () = assert!(LINKED_SIZE == colobus_abi::layout::ROPE_SIZE);

/// `==` is identity, which for atoms is equality.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct JsString(pub(crate) Gc<StringCell>);

impl JsString {
    /// A string of a length that is known to be modest.
    #[inline]
    pub fn new(cx: &Cx, chars: Chars<'_>) -> JsString {
        match chars.len() {
            0 => JsString::empty(cx),
            1 => JsString::from_unit(cx, chars.get(0).unwrap_or_default()),
            _ => JsString::copy_of(cx, chars),
        }
    }

    /// A string of a length that a script chose.
    #[inline]
    pub fn try_new(cx: &Cx, chars: Chars<'_>) -> JsResult<JsString> {
        if chars.is_long() { JsString::copy_of_long(cx, chars) } else { Ok(JsString::new(cx, chars)) }
    }

    #[cold]
    fn copy_of_long(cx: &Cx, chars: Chars<'_>) -> JsResult<JsString> {
        JsString::from_parts(cx, &[chars], chars.any_piece(cx, Chars::needs_width)?)
    }

    /// `wide` is true if any of the parts needs it.
    fn from_parts(cx: &Cx, parts: &[Chars<'_>], wide: bool) -> JsResult<JsString> {
        let len = parts.iter().map(|part| part.len()).sum();
        JsString::check_length(cx, len)?;
        cx.reserve(len << u8::from(wide))?;
        let string = JsString::uninitialized(cx, len, wide);
        let mut at = 0;
        for &part in parts {
            // SAFETY: the string is new, and as long and wide as the parts need.
            unsafe { string.write_in_steps(cx, at, part)? };
            at += part.len();
        }
        Ok(string)
    }

    /// Like [`JsString::from_utf8`], for a length that a script chose.
    pub fn try_from_utf8(cx: &Cx, text: &str) -> JsResult<JsString> {
        if text.len() <= tuning::STEP_ITEMS {
            return Ok(JsString::from_utf8(cx, text));
        }
        let bytes = Chars::Latin1(text.as_bytes());
        if bytes.is_ascii(cx)? {
            return JsString::try_new(cx, bytes);
        }
        let mut builder = StringBuilder::new();
        builder.append_str(cx, text)?;
        builder.finish(cx)
    }

    pub fn from_utf8(cx: &Cx, text: &str) -> JsString {
        if text.is_ascii() {
            JsString::new(cx, Chars::Latin1(text.as_bytes()))
        } else {
            JsString::new(cx, Chars::Utf16(&text.encode_utf16().collect::<Vec<_>>()))
        }
    }

    #[inline]
    pub fn empty(cx: &Cx) -> JsString {
        crate::Name::Empty.string(cx)
    }

    #[inline]
    pub fn from_unit(cx: &Cx, unit: u16) -> JsString {
        let shared = cx.unit_strings.get(usize::from(unit)).and_then(Cell::get);
        shared.unwrap_or_else(|| JsString::copy_of(cx, Chars::Utf16(&[unit])))
    }

    /// Refuses a length that is too great for a string, or for the heap.
    #[inline]
    pub fn check_length(cx: &Cx, len: usize) -> JsResult<()> {
        if len > limits::MAX_STRING_LENGTH {
            return Err(range_error!(cx, "Invalid string length"));
        }
        cx.reserve(len)
    }

    #[inline]
    fn copy_of(cx: &Cx, chars: Chars<'_>) -> JsString {
        let string = JsString::uninitialized(cx, chars.len(), chars.needs_width());
        // SAFETY: the string is new, and as long and wide as the characters need.
        unsafe { string.write(0, chars) };
        string
    }

    #[inline]
    fn uninitialized(cx: &Cx, len: usize, wide: bool) -> JsString {
        let size = size_of::<StringCell>() + (len << u8::from(wide));
        let string = JsString::allocate(cx, len, if wide { flags::WIDE } else { 0 }, size);
        string.0.chars.set(string.tail());
        string
    }

    #[inline]
    fn allocate(cx: &Cx, len: usize, flags: u8, size: usize) -> JsString {
        let header = Header::new(kind::STRING, [0, 0, flags]);
        JsString(cx.allocate(
            StringCell { header, len: Cell::new(len as u32), hash: Cell::new(0), chars: Cell::new(0) },
            size,
        ))
    }

    /// A rope or a slice.
    #[inline]
    fn linked(cx: &Cx, len: usize, flags: u8, chars: usize, link: JsString) -> JsString {
        let string = JsString::allocate(cx, len, flags, LINKED_SIZE);
        string.0.chars.set(chars);
        // SAFETY: the cell has room for the link.
        unsafe { (string.tail() as *mut JsString).write(link) };
        string
    }

    /// Copies characters into a flat string.
    ///
    /// # Safety
    /// They fit, in number and width, and nothing has seen the part that they go in.
    #[inline]
    unsafe fn write(self, at: usize, chars: Chars<'_>) {
        let (narrow, wide) = ((self.tail() + at) as *mut u8, (self.tail() + at * 2) as *mut u16);
        // SAFETY: the caller's promise.
        unsafe {
            match (chars, self.is_wide()) {
                (Chars::Latin1(units), false) => copy_bytes(units, narrow),
                (Chars::Utf16(units), true) => wide.copy_from_nonoverlapping(units.as_ptr(), units.len()),
                (Chars::Latin1(units), true) => {
                    for (index, &unit) in units.iter().enumerate() {
                        wide.add(index).write(unit.into());
                    }
                }
                (Chars::Utf16(units), false) => {
                    for (index, &unit) in units.iter().enumerate() {
                        narrow.add(index).write(unit as u8);
                    }
                }
            }
        }
    }

    /// Like `write`, for any length.
    ///
    /// # Safety
    /// As for `write`. After a failure, nothing reads the part that they were to go in.
    #[inline(never)]
    unsafe fn write_in_steps(self, cx: &Cx, at: usize, chars: Chars<'_>) -> JsResult<()> {
        for step in cx.steps(0..chars.len()) {
            let step = step?;
            // SAFETY: the caller's promise.
            unsafe { self.write(at + step.start, chars.slice(step)) };
        }
        Ok(())
    }

    /// The address just after the fixed fields.
    #[inline]
    fn tail(self) -> usize {
        self.0.address() + size_of::<StringCell>()
    }

    /// A rope's right half, or a slice's base.
    #[inline]
    fn link<'a>(self) -> &'a Cell<JsString> {
        debug_assert!(self.has(flags::ROPE | flags::SLICE));
        // SAFETY: ropes and slices are made by `linked`.
        unsafe { &*(self.tail() as *const _) }
    }

    #[inline]
    fn flags(self) -> u8 {
        self.0.header.bytes[2].get()
    }

    #[inline]
    fn set_flags(self, flags: u8) {
        // SAFETY: this module changes the flags together with the words that they describe.
        unsafe { self.0.header.bytes[2].set(flags) };
    }

    #[inline]
    fn has(self, flags: u8) -> bool {
        self.flags() & flags != 0
    }

    #[inline]
    pub fn is_wide(self) -> bool {
        self.has(flags::WIDE)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.len.get() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The characters, flattening a rope first. It polls unless they are few, since the caller may be about to
    /// pass over them.
    #[inline]
    pub fn chars<'a>(self, cx: &'a Cx) -> JsResult<Chars<'a>> {
        if self.has(flags::ROPE) {
            self.flatten(cx)?;
        }
        if self.len() > tuning::QUICK_STRING_LENGTH {
            cx.poll()?;
        }
        Ok(self.linear_chars())
    }

    /// The characters, unless getting them would be long work. For code that cannot fail.
    pub fn ready_chars<'a>(self, cx: &'a Cx) -> Option<Chars<'a>> {
        if self.has(flags::ROPE) {
            if self.len() > tuning::STEP_ITEMS {
                return None;
            }
            cx.shielded(|| self.flatten(cx));
        }
        Some(self.linear_chars())
    }

    /// The characters of a string that is not a rope, such as an atom.
    #[inline]
    pub(crate) fn linear_chars<'a>(self) -> Chars<'a> {
        debug_assert!(!self.has(flags::ROPE));
        let chars = self.0.chars.get();
        // SAFETY: the pointer, length and width describe initialized characters in a live cell.
        unsafe {
            if self.is_wide() {
                Chars::Utf16(std::slice::from_raw_parts(chars as *const u16, self.len()))
            } else {
                Chars::Latin1(std::slice::from_raw_parts(chars as *const u8, self.len()))
            }
        }
    }

    /// The text, with U+FFFD for each lone surrogate.
    pub fn to_utf8(self, cx: &Cx) -> JsResult<String> {
        self.chars(cx)?.to_utf8(cx)
    }

    /// The cell that holds the characters of a string that is not a rope.
    #[inline]
    fn base(self) -> JsString {
        if self.has(flags::FORWARDED) {
            // SAFETY: a forwarded string's characters are the tail of a flat atom.
            JsString(unsafe { Gc::from_raw((self.0.chars.get() - size_of::<StringCell>()) as *const _) })
        } else if self.has(flags::SLICE) {
            self.link().get()
        } else {
            self
        }
    }

    #[inline]
    pub(crate) fn is_linked(self) -> bool {
        self.has(flags::ROPE | flags::SLICE)
    }

    /// A bound on the bytes of its cell that hold something. Slices may still read the old characters of a
    /// forwarded string, whose width is forgotten.
    pub(crate) fn used_bytes(self) -> usize {
        let shift = u8::from(self.has(flags::WIDE | flags::FORWARDED));
        if self.is_linked() { LINKED_SIZE } else { size_of::<StringCell>() + (self.len() << shift) }
    }

    /// The address of the cell that `chars` points into, which this does not read.
    #[inline]
    pub(crate) fn anchor(self) -> usize {
        if self.has(flags::ROPE) {
            self.0.chars.get()
        } else if self.has(flags::SLICE) {
            self.link().get().0.address()
        } else {
            self.0.chars.get() - size_of::<StringCell>()
        }
    }

    #[inline]
    pub fn substring(self, cx: &Cx, range: Range<usize>) -> JsResult<JsString> {
        if range == (0..self.len()) {
            return Ok(self);
        }
        let chars = self.chars(cx)?.slice(range.clone());
        if chars.len() < MIN_SHARED_LENGTH {
            return Ok(JsString::new(cx, chars));
        }
        let start = self.0.chars.get() + (range.start << u8::from(self.is_wide()));
        Ok(JsString::linked(cx, chars.len(), flags::SLICE | self.flags() & flags::WIDE, start, self.base()))
    }

    #[inline]
    pub fn equals(self, cx: &Cx, other: JsString) -> JsResult<bool> {
        Ok(self == other
            || self.len() == other.len()
                && self.flags() & other.flags() & flags::ATOM == 0
                && self.chars(cx)?.equals(cx, other.chars(cx)?)?)
    }

    /// Whether it spells some short ASCII text.
    pub fn is(self, cx: &Cx, text: &str) -> bool {
        self.len() == text.len() && self.ready_chars(cx).is_some_and(|chars| chars == *text)
    }

    #[inline]
    pub fn hash(self, cx: &Cx) -> JsResult<u32> {
        if self.0.hash.get() == 0 {
            self.0.hash.set(self.chars(cx)?.hash_in_steps(cx)?);
        }
        Ok(self.0.hash.get())
    }
}

/// Most strings are so short that a call to `memcpy` takes longer than two overlapping moves.
///
/// # Safety
/// There is room for the bytes at `to`.
#[inline(always)]
unsafe fn copy_bytes(bytes: &[u8], to: *mut u8) {
    let (from, len) = (bytes.as_ptr(), bytes.len());
    // SAFETY: each move is within the first `len` bytes of both.
    unsafe {
        let both_ends = |size: usize| {
            to.copy_from_nonoverlapping(from, size);
            to.add(len - size).copy_from_nonoverlapping(from.add(len - size), size);
        };
        match len {
            1 => both_ends(1),
            2..4 => both_ends(2),
            4..8 => both_ends(4),
            8..16 => both_ends(8),
            16..=32 => both_ends(16),
            _ => to.copy_from_nonoverlapping(from, len),
        }
    }
}

impl Trace for JsString {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}
