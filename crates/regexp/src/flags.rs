//! The letters after a pattern.

use std::fmt::{self, Write};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u8 {
        const HAS_INDICES = 1 << 0;
        const GLOBAL = 1 << 1;
        const IGNORE_CASE = 1 << 2;
        const MULTILINE = 1 << 3;
        const DOT_ALL = 1 << 4;
        const UNICODE = 1 << 5;
        const UNICODE_SETS = 1 << 6;
        const STICKY = 1 << 7;
    }
}

/// The letter of each flag, by bit number.
const LETTERS: &[u8; 8] = b"dgimsuvy";

impl Flags {
    /// Gives `None` for an unknown or repeated letter, and for `u` together with `v`.
    pub fn parse(letters: &[u16]) -> Option<Flags> {
        let mut flags = Flags::empty();
        for &letter in letters {
            flags |= Flags::from_letter(letter).filter(|&flag| !flags.contains(flag))?;
        }
        (!flags.contains(Flags::UNICODE | Flags::UNICODE_SETS)).then_some(flags)
    }

    pub(crate) fn from_letter(letter: u16) -> Option<Flags> {
        let bit = LETTERS.iter().position(|&known| u16::from(known) == letter)?;
        Flags::from_bits(1 << bit)
    }

    /// Whether pattern and input are read as code points: `u` or `v`.
    #[inline]
    pub fn is_unicode(self) -> bool {
        self.intersects(Flags::UNICODE | Flags::UNICODE_SETS)
    }
}

/// Writes the letters in the order of `RegExp.prototype.flags`.
impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().try_for_each(|flag| f.write_char(LETTERS[flag.bits().trailing_zeros() as usize].into()))
    }
}
