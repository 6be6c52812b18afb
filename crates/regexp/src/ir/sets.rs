//! The sets that instructions test characters against.

use std::ops::{BitAnd, BitOr};

use crate::char_set::CharSet;

/// A set of Latin-1 characters: `c` is bit `c % 64` of word `c / 64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bitmap(pub [u64; 4]);

impl Bitmap {
    fn of(ranges: &[(u32, u32)]) -> Bitmap {
        let mut words = [0; 4];
        for &(first, last) in ranges.iter().take_while(|range| range.0 < 256) {
            for (word, base) in words.iter_mut().zip([0, 64, 128, 192]) {
                let below = |c: u32| ((1u128 << c.saturating_sub(base).min(64)) - 1) as u64;
                *word |= below(last + 1) & !below(first);
            }
        }
        Bitmap(words)
    }

    #[inline]
    pub fn contains(&self, c: u8) -> bool {
        self.0[usize::from(c / 64)] >> (c % 64) & 1 != 0
    }
}

/// An exact set of characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub latin1: Bitmap,
    /// Sorted, inclusive ranges of the members above U+00FF.
    pub beyond_latin1: Vec<(u32, u32)>,
}

impl Class {
    pub(crate) fn new(set: &CharSet) -> Class {
        let beyond = set.ranges().iter().filter(|range| range.1 > 0xFF);
        Class {
            latin1: Bitmap::of(set.ranges()),
            beyond_latin1: beyond.map(|&(first, last)| (first.max(0x100), last)).collect(),
        }
    }

    #[inline]
    pub fn contains(&self, c: u32) -> bool {
        match u8::try_from(c) {
            Ok(c) => self.latin1.contains(c),
            Err(_) => {
                let index = self.beyond_latin1.partition_point(|range| range.1 < c);
                self.beyond_latin1.get(index).is_some_and(|range| range.0 <= c)
            }
        }
    }
}

/// A quick test of the next code unit, which passes wherever some part of a pattern might match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guard {
    pub latin1: Bitmap,
    /// Passes for every code unit above U+00FF.
    pub beyond_latin1: bool,
    /// Passes at the end of the input.
    pub end: bool,
}

impl Guard {
    pub const NEVER: Guard = Guard { latin1: Bitmap([0; 4]), beyond_latin1: false, end: false };
    pub const ALWAYS: Guard = Guard { latin1: Bitmap([u64::MAX; 4]), beyond_latin1: true, end: true };
    pub(crate) const END: Guard = Guard { end: true, ..Guard::NEVER };

    /// The guard for sorted, inclusive ranges of characters.
    pub(crate) fn of(ranges: &[(u32, u32)]) -> Guard {
        let beyond_latin1 = ranges.last().is_some_and(|range| range.1 > 0xFF);
        Guard { latin1: Bitmap::of(ranges), beyond_latin1, end: false }
    }

    pub(crate) fn overlaps(self, other: Guard) -> bool {
        self & other != Guard::NEVER
    }

    #[inline]
    pub fn passes(&self, next: Option<u32>) -> bool {
        match next.map(u8::try_from) {
            Some(Ok(c)) => self.latin1.contains(c),
            Some(Err(_)) => self.beyond_latin1,
            None => self.end,
        }
    }
}

impl BitOr for Guard {
    type Output = Guard;

    fn bitor(self, other: Guard) -> Guard {
        Guard {
            latin1: Bitmap(std::array::from_fn(|word| self.latin1.0[word] | other.latin1.0[word])),
            beyond_latin1: self.beyond_latin1 | other.beyond_latin1,
            end: self.end | other.end,
        }
    }
}

impl BitAnd for Guard {
    type Output = Guard;

    fn bitand(self, other: Guard) -> Guard {
        Guard {
            latin1: Bitmap(std::array::from_fn(|word| self.latin1.0[word] & other.latin1.0[word])),
            beyond_latin1: self.beyond_latin1 & other.beyond_latin1,
            end: self.end & other.end,
        }
    }
}
