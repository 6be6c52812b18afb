//! Passes over text of a length that a script chose. Each is made in steps, and polls between them.

use std::cmp::Ordering;
use std::fmt::Write;

use super::Chars;
use super::chars::Hasher;
use crate::tuning::STEP_ITEMS;
use crate::{Cx, JsResult};

impl<'a> Chars<'a> {
    /// Whether a pass over it takes more than one step.
    #[inline]
    pub fn is_long(self) -> bool {
        self.len() > STEP_ITEMS
    }

    /// The text a step at a time. No surrogate pair is divided.
    #[inline]
    pub fn pieces(self, cx: &Cx) -> impl Iterator<Item = JsResult<Chars<'a>>> {
        let boundary = move |at: usize| match self {
            Chars::Utf16(units) if at > 0 => {
                at + usize::from(matches!(units[at - 1..], [0xd800..0xdc00, 0xdc00..0xe000, ..]))
            }
            _ => at,
        };
        cx.steps(0..self.len())
            .map(move |step| step.map(|step| self.slice(boundary(step.start)..boundary(step.end))))
    }

    /// Where the first unit that passes a test is.
    #[inline]
    pub fn position(self, cx: &Cx, test: impl Fn(u16) -> bool) -> JsResult<Option<usize>> {
        cx.find_in_steps(0..self.len(), |step| match self.slice(step) {
            Chars::Latin1(units) => units.iter().position(|&unit| test(unit.into())),
            Chars::Utf16(units) => units.iter().position(|&unit| test(unit)),
        })
    }

    /// Like [`Chars::position`], and quicker where such units are few and the test has no branches.
    #[inline]
    pub fn find_rare(self, cx: &Cx, test: impl Fn(u16) -> bool) -> JsResult<Option<usize>> {
        fn search<U: Copy + Into<u16>>(
            cx: &Cx,
            units: &[U],
            test: impl Fn(u16) -> bool,
        ) -> JsResult<Option<usize>> {
            cx.search_in_steps(
                0..units.len(),
                false,
                |index| test(units[index].into()),
                |block| units[block].iter().fold(false, |any, &unit| any | test(unit.into())),
            )
        }
        match self {
            Chars::Latin1(units) => search(cx, units, test),
            Chars::Utf16(units) => search(cx, units, test),
        }
    }

    /// How many units at the start pass a test.
    #[inline]
    pub fn count_leading(self, cx: &Cx, test: impl Fn(u16) -> bool) -> JsResult<usize> {
        Ok(self.position(cx, |unit| !test(unit))?.unwrap_or(self.len()))
    }

    /// How many units at the end pass a test.
    #[inline]
    pub fn count_trailing(self, cx: &Cx, test: impl Fn(u16) -> bool) -> JsResult<usize> {
        let len = self.len();
        let search = |step: std::ops::Range<usize>| {
            self.slice(len - step.end..len - step.start).iter().rev().position(|unit| !test(unit))
        };
        Ok(cx.find_in_steps(0..len, search)?.unwrap_or(len))
    }

    /// Whether one of the [`Chars::pieces`] passes a test.
    #[inline]
    pub fn any_piece(self, cx: &Cx, test: impl Fn(Chars<'a>) -> bool) -> JsResult<bool> {
        if !self.is_long() {
            return Ok(test(self));
        }
        for piece in self.pieces(cx) {
            if test(piece?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether it is narrow, and all ASCII.
    #[inline]
    pub fn is_ascii(self, cx: &Cx) -> JsResult<bool> {
        Ok(!self.any_piece(cx, |piece| !matches!(piece, Chars::Latin1(units) if units.is_ascii()))?)
    }

    #[inline]
    pub fn equals(self, cx: &Cx, other: Chars<'_>) -> JsResult<bool> {
        if self.is_long() && self.len() == other.len() {
            return Ok(self.compare_long(cx, other)?.is_eq());
        }
        Ok(self == other)
    }

    /// The order of code units.
    #[inline]
    pub fn compare(self, cx: &Cx, other: Chars<'_>) -> JsResult<Ordering> {
        if self.is_long() { self.compare_long(cx, other) } else { Ok(self.cmp(&other)) }
    }

    #[cold]
    fn compare_long(self, cx: &Cx, other: Chars<'_>) -> JsResult<Ordering> {
        for step in cx.steps(0..self.len().min(other.len())) {
            let step = step?;
            let (left, right) = (self.slice(step.clone()), other.slice(step));
            if left != right {
                return Ok(left.cmp(&right));
            }
        }
        Ok(self.len().cmp(&other.len()))
    }

    /// Gives what [`Chars::hash`] does.
    #[inline]
    pub(super) fn hash_in_steps(self, cx: &Cx) -> JsResult<u32> {
        let mut hasher = Hasher::new(self.len());
        let mut rest = self;
        while rest.is_long() {
            cx.poll()?;
            hasher.add_quads(rest.slice(0..STEP_ITEMS));
            rest = rest.slice(STEP_ITEMS..rest.len());
        }
        Ok(hasher.finish(rest))
    }

    /// The text, with U+FFFD for each lone surrogate.
    pub fn to_utf8(self, cx: &Cx) -> JsResult<String> {
        if let Chars::Latin1(units) = self
            && units.len() <= crate::tuning::QUICK_ITEMS
            && units.is_ascii()
            && let Ok(text) = str::from_utf8(units)
        {
            return Ok(text.into());
        }
        let mut size = 0;
        for piece in self.pieces(cx) {
            size += match piece? {
                Chars::Latin1(units) if units.is_ascii() => units.len(),
                Chars::Latin1(units) => units.len() + units.iter().filter(|unit| !unit.is_ascii()).count(),
                Chars::Utf16(units) => {
                    units.iter().map(|&unit| 1 + usize::from(unit >= 0x80) + usize::from(unit >= 0x800)).sum()
                }
            };
        }
        cx.reserve(size)?;
        let mut text = String::with_capacity(size);
        for piece in self.pieces(cx) {
            write!(text, "{}", piece?).expect("a string takes any text");
        }
        Ok(text)
    }

    pub fn to_utf16(self, cx: &Cx) -> JsResult<Vec<u16>> {
        cx.reserve(self.len() * size_of::<u16>())?;
        let mut units = Vec::with_capacity(self.len());
        for piece in self.pieces(cx) {
            units.extend(piece?.iter());
        }
        Ok(units)
    }
}
