//! Choosing the positions at which to attempt a match.

use memchr::memmem::Finder;

use super::machine::Machine;
use super::text::{Unit, splits_pair};
use super::{Abort, POLL_INTERVAL};
use crate::ir::{Start, UNBOUNDED};

/// Finds a program's literal prefix in Latin-1 text.
#[derive(Debug)]
pub enum PrefixFinder {
    /// There is no prefix, or Latin-1 cannot spell it.
    Nothing,
    Byte(u8),
    Bytes(Box<Finder<'static>>),
}

impl PrefixFinder {
    pub fn new(start: &Start) -> PrefixFinder {
        let Start::Prefix(prefix) = start else { return PrefixFinder::Nothing };
        let bytes: Option<Vec<u8>> = prefix.iter().map(|&unit| unit.try_into().ok()).collect();
        match bytes.as_deref() {
            None => PrefixFinder::Nothing,
            Some(&[byte]) => PrefixFinder::Byte(byte),
            Some(bytes) => PrefixFinder::Bytes(Box::new(Finder::new(bytes).into_owned())),
        }
    }

    #[inline]
    pub fn find(&self, text: &[u8]) -> Option<usize> {
        match self {
            PrefixFinder::Nothing => None,
            PrefixFinder::Byte(byte) => memchr::memchr(*byte, text),
            PrefixFinder::Bytes(finder) => finder.find(text),
        }
    }

    pub fn owned_size(&self) -> usize {
        if let PrefixFinder::Bytes(finder) = self { size_of::<Finder>() + finder.needle().len() } else { 0 }
    }
}

impl<U: Unit> Machine<'_, '_, U> {
    /// Says whether there is a match, and leaves it in the registers.
    pub fn search(&mut self, finder: &PrefixFinder, mut start: usize, sticky: bool) -> Result<bool, Abort> {
        let program = self.program;
        let text = self.text;
        let Some(last_start) = text.len().checked_sub(program.min_length as usize) else { return Ok(false) };
        if program.unicode && splits_pair(text, start) {
            start -= 1;
        }
        let single_attempt = sticky || matches!(program.start, Start::Anchored);
        while start <= last_start {
            if !single_attempt {
                let window = POLL_INTERVAL.min(last_start - start + 1);
                let skipped = self.skip(finder, start, window);
                self.budget.spend(skipped + 1)?;
                start += skipped;
                if skipped == window {
                    continue;
                }
                if program.unicode && splits_pair(text, start) {
                    start += 1;
                    continue;
                }
            }
            if let Some(end) = self.attempt(start)? {
                self.registers[..2].copy_from_slice(&[start as u32, end as u32]);
                return Ok(true);
            }
            if single_attempt {
                break;
            }
            if let Some((class, step)) = program.leading_run {
                start = self.consume(&program.classes[class as usize], step, start, UNBOUNDED)?.0;
            }
            start += 1;
        }
        Ok(false)
    }

    /// How many of the `window` positions from `start` can be passed over.
    #[inline(always)]
    fn skip(&self, finder: &PrefixFinder, start: usize, window: usize) -> usize {
        let rest = &self.text[start..];
        match &self.program.start {
            Start::Anywhere | Start::Anchored => 0,
            Start::Prefix(prefix) => {
                let reach = rest.len().min(window + prefix.len() - 1);
                U::find_prefix(&rest[..reach], prefix, finder).map_or(window, |offset| offset.min(window))
            }
            Start::Guarded(guard) => {
                // The end of the input, if the window includes it, is left to an attempt.
                let units = &rest[..window.min(rest.len())];
                units.iter().position(|&unit| guard.passes(Some(unit.into()))).unwrap_or(units.len())
            }
        }
    }
}
