//! Reading input of either width.

use super::PrefixFinder;
use crate::ir::{Assertion, Step};
use crate::unicode::{combine, is_lead, is_trail};

/// A code unit of the input.
pub trait Unit: Copy + Eq + Into<u32> {
    const HAS_SURROGATES: bool;

    /// The first offset in `text` at which `prefix` may stand. `finder` was made for `prefix`.
    fn find_prefix(text: &[Self], prefix: &[u16], finder: &PrefixFinder) -> Option<usize>;
}

impl Unit for u8 {
    const HAS_SURROGATES: bool = false;

    #[inline]
    fn find_prefix(text: &[u8], _: &[u16], finder: &PrefixFinder) -> Option<usize> {
        finder.find(text)
    }
}

impl Unit for u16 {
    const HAS_SURROGATES: bool = true;

    fn find_prefix(text: &[u16], prefix: &[u16], _: &PrefixFinder) -> Option<usize> {
        find_units(text, &prefix[..prefix.len().min(MAX_NEEDLE)])
    }
}

/// [`find_units`] compares its needle at each candidate, so it is meant for none longer than this.
pub const MAX_NEEDLE: usize = 16;

/// `memmem` for UTF-16, and a needle that is short and not empty.
pub fn find_units(text: &[u16], needle: &[u16]) -> Option<usize> {
    const BLOCK: usize = 16;
    let reach = needle.len() - 1;
    let first = needle[0];
    let last = needle[needle.len() - 1];
    let starts = text.len().checked_sub(reach)?;
    let is_at = |&start: &usize| text[start] == first && text[start..=start + reach] == *needle;
    let Some(last_block) = starts.checked_sub(BLOCK) else { return (0..starts).find(is_at) };
    let find_in_block = |block: usize| {
        let firsts = &text[block..][..BLOCK];
        let lasts = &text[block + reach..][..BLOCK];
        // A test of a whole block without an early exit compiles to vector instructions.
        let has_ends =
            (0..BLOCK).fold(false, |any, lane| any | (firsts[lane] == first) & (lasts[lane] == last));
        has_ends.then(|| (block..block + BLOCK).find(is_at)).flatten()
    };
    (0..starts.div_ceil(BLOCK)).find_map(|index| find_in_block(last_block.min(index * BLOCK)))
}

#[inline(always)]
pub fn unit_at<U: Unit>(text: &[U], position: usize) -> Option<u32> {
    text.get(position).map(|&unit| unit.into())
}

#[inline(always)]
fn unit_before<U: Unit>(text: &[U], position: usize) -> Option<u32> {
    unit_at(text, position.wrapping_sub(1))
}

#[inline(always)]
pub fn splits_pair<U: Unit>(text: &[U], position: usize) -> bool {
    U::HAS_SURROGATES
        && unit_at(text, position).is_some_and(is_trail)
        && unit_before(text, position).is_some_and(is_lead)
}

/// Reads one character, and gives it with the position beyond it.
#[inline(always)]
pub fn read<U: Unit>(text: &[U], position: usize, step: Step) -> Option<(u32, usize)> {
    if step.backward {
        let unit = unit_before(text, position)?;
        if step.pairs && splits_pair(text, position - 1) {
            return Some((combine(text[position - 2].into(), unit), position - 2));
        }
        Some((unit, position - 1))
    } else {
        let unit = unit_at(text, position)?;
        if step.pairs && splits_pair(text, position + 1) {
            return Some((combine(unit, text[position + 1].into()), position + 2));
        }
        Some((unit, position + 1))
    }
}

#[inline(always)]
pub fn holds<U: Unit>(assertion: Assertion, text: &[U], position: usize) -> bool {
    let ends_line = |unit| matches!(unit, 0x0A | 0x0D | 0x2028 | 0x2029);
    match assertion {
        Assertion::InputStart => position == 0,
        Assertion::InputEnd => position == text.len(),
        Assertion::LineStart => unit_before(text, position).is_none_or(ends_line),
        Assertion::LineEnd => unit_at(text, position).is_none_or(ends_line),
        Assertion::WordBoundary { negated, folded } => {
            let is_word = |unit| match u8::try_from(unit) {
                Ok(byte) => byte.is_ascii_alphanumeric() || byte == b'_',
                Err(_) => folded && matches!(unit, 0x17F | 0x212A),
            };
            let after_word = unit_before(text, position).is_some_and(is_word);
            (after_word != unit_at(text, position).is_some_and(is_word)) != negated
        }
    }
}
