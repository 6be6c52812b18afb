//! Runs programs: a search for starting positions, around an interpreter for the instructions.

mod machine;
mod search;
mod text;

pub(crate) use search::PrefixFinder;
pub use text::{MAX_NEEDLE, find_units};

use crate::{MayHold, Regex, UNSET};
use machine::{Entry, Machine};
use text::Unit;

/// The most entries that the backtrack stack holds: 96 MB.
const MAX_STACK_ENTRIES: usize = 1 << 23;
/// The most entries' worth of memory that stays allocated between matches.
const KEPT_STACK_ENTRIES: usize = 1 << 14;
/// The work between polls for an interrupt, in characters read, jumps and failures.
const POLL_INTERVAL: usize = 1 << 14;
/// The positions that a search for literal text passes over between polls.
pub const SCANNED_UNITS: usize = 1 << 16;

/// The text to search.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    Latin1(&'a [u8]),
    Utf16(&'a [u16]),
}

impl Input<'_> {
    /// In code units.
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Input::Latin1(text) => text.len(),
            Input::Utf16(text) => text.len(),
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether a position lies between the halves of a surrogate pair.
    #[inline]
    pub fn splits_pair(self, position: usize) -> bool {
        matches!(self, Input::Utf16(text) if text::splits_pair(text, position))
    }
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abort {
    /// The caller's callback asked to stop.
    Interrupted,
    /// The backtrack stack is full, or the input is too long for 32-bit positions.
    TooComplex,
}

/// Memory for matching. Keep one, and searches do not allocate.
#[derive(Default)]
pub struct Matcher {
    registers: Vec<u32>,
    stack: Vec<Entry>,
    /// Carried from one search to the next, so that a long series of short ones is polled too.
    work_since_poll: usize,
    work_before_poll: usize,
}

impl Matcher {
    /// Finds the first match at or after `start`, or with `sticky` only at `start`. The regex's own
    /// `y` and `g` flags are not consulted.
    ///
    /// A match is the start and end of each group, in code units, with [`UNSET`] for both if the group
    /// took no part. Under `u` or `v`, a `start` inside a surrogate pair means the start of that pair.
    ///
    /// `may_hold` is given the new size of the backtrack stack before that grows, and zero at other times.
    pub fn find(
        &mut self,
        regex: &Regex,
        input: Input,
        start: usize,
        sticky: bool,
        may_hold: MayHold<'_>,
    ) -> Result<Option<&[u32]>, Abort> {
        let Some(start) = regex.first_start(input, start, sticky, || !may_hold(0)) else { return Ok(None) };
        let found = match input {
            Input::Latin1(text) => self.search(regex, text, start, sticky, may_hold),
            Input::Utf16(text) => self.search(regex, text, start, sticky, may_hold),
        };
        if self.stack.capacity() > KEPT_STACK_ENTRIES {
            self.stack = Vec::new();
        }
        Ok(found?.then(|| self.captures(regex)))
    }

    /// The match that the last search, which was for `regex`, found.
    #[inline]
    pub fn captures(&self, regex: &Regex) -> &[u32] {
        &self.registers[..regex.capture_count() * 2]
    }

    /// A running total, which wraps, of characters read, jumps and failures.
    #[inline]
    pub fn work_done(&self) -> usize {
        self.work_before_poll.wrapping_add(self.work_since_poll)
    }

    fn search<U: Unit>(
        &mut self,
        regex: &Regex,
        text: &[U],
        start: usize,
        sticky: bool,
        may_hold: MayHold<'_>,
    ) -> Result<bool, Abort> {
        if text.len() >= UNSET as usize {
            return Err(Abort::TooComplex);
        }
        let program = &regex.program;
        self.registers.clear();
        self.registers.resize(program.register_count as usize, UNSET);
        self.stack.clear();
        let budget = Budget { spent: self.work_since_poll, earlier: self.work_before_poll, may_hold };
        let mut machine =
            Machine { program, text, registers: &mut self.registers, stack: &mut self.stack, budget };
        let found = machine.search(&regex.prefix_finder, start, sticky);
        (self.work_before_poll, self.work_since_poll) = (machine.budget.earlier, machine.budget.spent);
        found
    }
}

/// Counts work, and polls for an interrupt when enough has been done.
struct Budget<'a> {
    spent: usize,
    /// What was spent before the last poll.
    earlier: usize,
    may_hold: MayHold<'a>,
}

impl Budget<'_> {
    #[inline(always)]
    fn spend(&mut self, work: usize) -> Result<(), Abort> {
        self.spent += work;
        if self.spent < POLL_INTERVAL { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Abort> {
        self.earlier = self.earlier.wrapping_add(std::mem::take(&mut self.spent));
        self.ask(0)
    }

    fn ask(&mut self, bytes: usize) -> Result<(), Abort> {
        if (self.may_hold)(bytes) { Ok(()) } else { Err(Abort::Interrupted) }
    }
}
