//! Running a pattern's machine code.

use colobus_exec::SharedCode;
use colobus_regexp::ir::{Program, Start};
use colobus_regexp::{Input, MAX_NEEDLE, SCANNED_UNITS, find_units};
use memchr::memmem::Finder;

use crate::translate::Needs;
use crate::{InterruptWord, Supervisor};

/// In words. The most is below the bytecode matcher's limit, so that both give up on the same searches.
const FIRST_STACK_SIZE: usize = 1 << 10;
const KEPT_STACK_SIZE: usize = 1 << 16;
const MAX_STACK_SIZE: usize = 1 << 22;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Outcome {
    /// Register 0 holds the next position worth trying.
    NoMatch,
    Match,
    Interrupted,
    StackFull,
}

/// Attempts a match at each position of `first..=last`, all of which leave room for the shortest match.
/// The stack follows the registers in `memory`, and must be checked against `stack_limit`.
type Entry = unsafe extern "C" fn(
    text: *const u8,
    length: usize,
    first: usize,
    last: usize,
    memory: *mut u32,
    stack_limit: *const u32,
    interrupt: *const InterruptWord,
) -> Outcome;

/// How to choose the positions to try.
enum Candidates {
    /// The code goes through them itself.
    All,
    First,
    Byte(u8),
    Bytes(Box<Finder<'static>>),
    Units(Vec<u16>),
}

pub struct Compiled {
    code: SharedCode,
    needs: Needs,
    is_wide: bool,
    is_unicode: bool,
    min_length: usize,
    candidates: Candidates,
}

impl Compiled {
    /// `code` is the translation of `program` for this width.
    pub fn new(program: &Program, is_wide: bool, code: SharedCode, needs: Needs) -> Compiled {
        let candidates = match &program.start {
            Start::Anywhere | Start::Guarded(_) => Candidates::All,
            Start::Anchored => Candidates::First,
            Start::Prefix(prefix) if is_wide => {
                Candidates::Units(prefix[..prefix.len().min(MAX_NEEDLE)].to_vec())
            }
            // A unit that is cut short here makes the attempt fail, as it should.
            Start::Prefix(prefix) => match prefix.iter().map(|&unit| unit as u8).collect::<Vec<_>>()[..] {
                [byte] => Candidates::Byte(byte),
                ref bytes => Candidates::Bytes(Box::new(Finder::new(bytes).into_owned())),
            },
        };
        let min_length = program.min_length as usize;
        Compiled { code, needs, is_wide, is_unicode: program.unicode, min_length, candidates }
    }

    pub fn memory_size(&self) -> usize {
        size_of::<Self>()
            + self.code.size()
            + self.needs.tables.iter().map(|it| size_of_val(&**it)).sum::<usize>()
    }

    /// Leaves a match at the start of `memory`.
    #[inline(always)]
    pub fn search(
        &self,
        input: Input<'_>,
        mut start: usize,
        sticky: bool,
        memory: &mut Vec<u32>,
        supervisor: &impl Supervisor,
    ) -> Outcome {
        let Some(last) = input.len().checked_sub(self.min_length) else { return Outcome::NoMatch };
        start -= usize::from(self.is_unicode && input.splits_pair(start));
        let is_single = sticky || matches!(self.candidates, Candidates::First);
        while start <= last {
            let (first, end) = match self.candidates {
                _ if is_single => (start, start),
                Candidates::All => (start, last),
                _ => match self.next_candidate(input, start).filter(|&it| it <= last) {
                    Some(candidate) => (candidate, candidate),
                    None => break,
                },
            };
            match self.attempt(input, first, end, memory, supervisor) {
                Outcome::NoMatch if !is_single && end < last => start = memory[0] as usize,
                outcome => return outcome,
            }
            if supervisor.is_interrupted() {
                return Outcome::Interrupted;
            }
        }
        Outcome::NoMatch
    }

    /// If there is none for a long way, it gives a position that need not be one, so that the caller can poll.
    #[inline]
    fn next_candidate(&self, input: Input<'_>, start: usize) -> Option<usize> {
        let window = |needle: usize| start..input.len().min(start + SCANNED_UNITS + needle);
        let skipped = match (&self.candidates, input) {
            (Candidates::Byte(byte), Input::Latin1(text)) => memchr::memchr(*byte, &text[window(1)]),
            (Candidates::Bytes(finder), Input::Latin1(text)) => {
                finder.find(&text[window(finder.needle().len())])
            }
            (Candidates::Units(units), Input::Utf16(text)) => find_units(&text[window(units.len())], units),
            _ => Some(0),
        };
        let next = start + skipped.unwrap_or(SCANNED_UNITS);
        let splits_pair = skipped.is_none() && self.is_unicode && input.splits_pair(next);
        Some(next + usize::from(splits_pair))
    }

    #[inline(always)]
    fn attempt(
        &self,
        input: Input<'_>,
        first: usize,
        last: usize,
        memory: &mut Vec<u32>,
        supervisor: &impl Supervisor,
    ) -> Outcome {
        let (text, is_wide) = match input {
            Input::Latin1(text) => (text.as_ptr(), false),
            Input::Utf16(text) => (text.as_ptr().cast(), true),
        };
        assert!(is_wide == self.is_wide && first <= last && last + self.min_length <= input.len());
        let fixed = self.needs.registers + self.needs.stack_slack;
        let mut size = fixed + FIRST_STACK_SIZE;
        loop {
            if memory.len() < size {
                memory.resize(size, 0);
            }
            let base = memory.as_mut_ptr();
            let usable = memory.len() - self.needs.stack_slack;
            // SAFETY: the code was made with this signature, for text of this width. It reads only the
            // text and its tables, and writes only the registers and the stack, which have their room.
            let outcome = unsafe {
                let entry = std::mem::transmute::<usize, Entry>(self.code.accept());
                entry(text, input.len(), first, last, base, base.add(usable), supervisor.interrupt_word())
            };
            if outcome != Outcome::StackFull || memory.len() * 4 > MAX_STACK_SIZE {
                if memory.len() > fixed + KEPT_STACK_SIZE {
                    memory.truncate(fixed + KEPT_STACK_SIZE);
                    memory.shrink_to_fit();
                }
                return outcome;
            }
            size = memory.len() * 4;
            if !supervisor.has_room(size * size_of::<u32>()) {
                *memory = Vec::new();
                return Outcome::Interrupted;
            }
        }
    }
}
