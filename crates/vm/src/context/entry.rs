//! Entering a runtime from the host.
//!
//! The collector scans the machine stack from the outermost entry down, and recursion stops short of that
//! stack's end. So all that one entry runs must be on one stack, whose bounds are known.

use std::cell::Cell;
use std::io;

use colobus_os::stack;

use crate::{Cx, Frame, Termination, limits};

/// Why a runtime could not be entered.
#[derive(Debug)]
pub enum EntryError {
    /// It is running, and the host has since moved to another stack.
    OtherStack,
    /// It needed a stack of its own, and the system had no memory for one.
    NoStack(io::Error),
}

/// The part of the machine stack that the running entry has.
#[derive(Default)]
pub struct MachineStack {
    /// Just above the frames of the outermost entry, or zero outside any.
    base: Cell<usize>,
    /// Where recursion stops, which is some way above the stack's floor.
    limit: Cell<usize>,
}

impl MachineStack {
    pub(crate) fn base(&self) -> usize {
        assert_ne!(self.base.get(), 0, "the heap is used only inside `Cx::enter`");
        self.base.get()
    }

    /// The address below which recursion in Rust must stop.
    #[inline]
    pub fn limit(&self) -> usize {
        self.limit.get()
    }

    /// Whether it has this much room left.
    pub fn has_room(&self, bytes: usize) -> bool {
        stack::pointer().saturating_sub(bytes) >= self.limit()
    }

    fn contains(&self, address: usize) -> bool {
        (self.limit.get() - limits::MACHINE_STACK_SLACK_BYTES..self.base.get()).contains(&address)
    }
}

/// Restores the state from before an entry, even if its body panics.
struct Exit<'a> {
    cx: &'a Cx,
    frame: Option<Frame>,
    is_outermost: bool,
}

impl Drop for Exit<'_> {
    fn drop(&mut self) {
        self.cx.frame.set(self.frame);
        if self.is_outermost {
            self.cx.machine.base.set(0);
            if let Some(journal) = self.cx.journal() {
                journal.sampler.pause();
            }
        }
    }
}

impl Cx {
    /// Runs `body` with the heap usable. Values that outlive it must be kept in a [`crate::Handle`].
    pub fn enter<T>(&self, body: impl FnOnce(&Cx) -> T) -> Result<T, EntryError> {
        /// Keeps the body's locals below the recorded base.
        #[inline(never)]
        fn below<T>(cx: &Cx, body: impl FnOnce(&Cx) -> T) -> T {
            body(cx)
        }

        if self.machine.base.get() != 0 {
            if !self.machine.contains(stack::pointer()) {
                return Err(EntryError::OtherStack);
            }
            let _exit = Exit { cx: self, frame: self.frame(), is_outermost: false };
            return Ok(below(self, body));
        }
        let run = |floor| {
            let _exit = Exit { cx: self, frame: None, is_outermost: true };
            self.begin(stack::pointer(), floor);
            let result = below(self, body);
            if self.aging.has_work() || self.heap.is_over_share() {
                self.tidy();
            }
            result
        };
        match stack::floor().filter(|floor| stack::pointer() - floor >= limits::MIN_MACHINE_STACK_BYTES) {
            Some(floor) => Ok(run(floor)),
            None => stack::on_spare(run).map_err(EntryError::NoStack),
        }
    }

    fn begin(&self, base: usize, floor: usize) {
        let floor = floor.max(base.saturating_sub(limits::MAX_MACHINE_STACK_BYTES));
        self.machine.base.set(base);
        self.machine.limit.set(floor + limits::MACHINE_STACK_SLACK_BYTES);
        if let Some(journal) = self.journal() {
            journal.sampler.resume();
        }
        if self.debugger.is_enabled() {
            self.sample_for_debugger();
        }
        if self.interrupts.end_termination() == Some(Termination::HeapLimit) {
            self.recover_from_heap_limit();
        }
    }

    /// Gives up what is not worth keeping until the next entry. No frame is left.
    #[cold]
    #[inline(never)]
    fn tidy(&self) {
        // SAFETY: the outermost entry's body has returned.
        unsafe { self.forget_unused() };
        self.heap.shed(self);
    }

    /// Gives back some memory of a runtime that is not in use, in one short pause. Says whether there is no more to give.
    pub fn shrink(&self) -> bool {
        self.lines.release();
        self.heap.shrink(self)
    }

    /// Frees what filled the heap. If too much stays, the entry is stopped before it can add to that.
    #[cold]
    #[inline(never)]
    fn recover_from_heap_limit(&self) {
        // New frames would start with what the old ones left, and could keep it alive.
        scrub_machine_stack();
        self.stack.scrub();
        self.heap.collect(self);
        if self.heap.is_crowded() {
            self.compact();
        }
        if self.heap.is_exhausted() {
            self.terminate(Termination::HeapLimit);
        }
    }

    /// Every recursion whose depth a script chooses calls this.
    #[inline]
    pub fn check_stack(&self) -> crate::JsResult<()> {
        if stack::pointer() < self.machine.limit() { Err(self.throw_stack_overflow()) } else { Ok(()) }
    }
}

#[inline(never)]
fn scrub_machine_stack() {
    std::hint::black_box(&mut [0u8; limits::MACHINE_STACK_SLACK_BYTES / 2]);
}
