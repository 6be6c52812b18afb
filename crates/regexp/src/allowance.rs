//! What parsing and compiling a pattern may take: stack, memory and time.

use crate::Error;

/// Asked now and then whether the work may go on, holding so many bytes.
pub type MayHold<'a> = &'a mut dyn FnMut(usize) -> bool;

/// The work, in bytes taken, between two questions.
const INTERVAL: usize = 1 << 16;
/// What a step is taken to be worth, in bytes.
const STEP_WORK: usize = 16;

pub(crate) struct Allowance<'a> {
    /// The lowest address that the thread's stack may grow to.
    stack_limit: usize,
    may_hold: MayHold<'a>,
    /// All that was ever taken, since little is given back before the end.
    bytes: usize,
    work_since_asking: usize,
}

impl<'a> Allowance<'a> {
    pub fn new(stack_limit: usize, may_hold: MayHold<'a>) -> Self {
        Allowance { stack_limit, may_hold, bytes: 0, work_since_asking: 0 }
    }

    #[inline]
    pub fn check_stack(&self) -> Result<(), Error> {
        let marker = 0u8;
        if (&raw const marker).addr() < self.stack_limit { Err(Error::TooDeep) } else { Ok(()) }
    }

    /// Counts a step of the work, which takes `bytes`.
    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes += bytes;
        self.work_since_asking += bytes + STEP_WORK;
        if self.work_since_asking < INTERVAL {
            return Ok(());
        }
        self.work_since_asking = 0;
        if (self.may_hold)(self.bytes) { Ok(()) } else { Err(Error::Stopped) }
    }
}
