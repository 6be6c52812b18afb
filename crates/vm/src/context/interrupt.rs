//! Stopping a script: from another thread, or because it reached a limit.
//!
//! A request raises the stack limit, so the next call or loop turn takes its slow path and finds it.
//! Termination then travels like an exception that no handler sees. A journal asks for its samples the
//! same way, with a limit that is one less, and so does a debugger for whatever it wants.
//!
//! Only a bounded amount of work may lie between two polls. Scripts poll at each call and each turn of a loop.
//! Rust polls whenever it returns to a script, from a native, a runtime function or a helper, so none of those
//! need do anything if its own work is bounded. One whose work grows with its input polls for each item, or
//! takes its input in [`Cx::steps`]. Most leave that to the passes of `Chars`, `StringBuilder`, `List`, `Bytes`
//! and `sort`, and tables grow as a `SplitTable` does. Work that is abandoned leaves every object valid.

use std::cell::{Cell, RefCell};
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::journal::Sampled;
use crate::{Cx, JsResult, LeafDef, Throw, Value, tuning};

/// Why a script was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Interrupted,
    TimeLimit,
    HeapLimit,
}

pub type PollWatcher = Box<dyn FnMut(&Cx) -> ControlFlow<Termination>>;

const RAISED: usize = usize::MAX;
const SAMPLE_DUE: usize = RAISED - 1;

#[derive(Default)]
struct Shared {
    /// The address of the runtime's stack limit, while the runtime exists.
    stack_limit: Option<usize>,
    request: Option<Termination>,
    summons_debugger: bool,
    samples_for_debugger: bool,
    /// Is told whether there is a request, whenever that may have changed.
    mirror: Option<Box<dyn Fn(bool) + Send>>,
}

impl Shared {
    fn update_mirror(&self) {
        if let Some(mirror) = &self.mirror {
            mirror(self.request.is_some());
        }
    }

    fn raise(&self, limit: usize) {
        if let Some(address) = self.stack_limit {
            // SAFETY: the runtime is boxed, and detaches under this lock before it is freed.
            unsafe { &*(address as *const AtomicUsize) }.fetch_max(limit, Ordering::Relaxed);
        }
    }
}

/// Stops the script that a runtime is running, from any thread.
#[derive(Clone, Default)]
pub struct InterruptHandle(Arc<Mutex<Shared>>);

impl InterruptHandle {
    fn new(stack_limit: &AtomicUsize) -> Self {
        let stack_limit = Some(std::ptr::from_ref(stack_limit) as usize);
        InterruptHandle(Arc::new(Mutex::new(Shared { stack_limit, ..Shared::default() })))
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn request(&self, reason: Termination) {
        let mut shared = self.lock();
        shared.request.get_or_insert(reason);
        shared.raise(RAISED);
        shared.update_mirror();
    }

    /// For code that cannot poll the stack limit. `mirror` is told whether a request is waiting: now, and on whichever thread
    /// changes that, under a lock.
    pub fn set_mirror(&self, mirror: Box<dyn Fn(bool) + Send>) {
        let mut shared = self.lock();
        shared.mirror = Some(mirror);
        shared.update_mirror();
    }

    pub(crate) fn request_sample(&self) {
        self.lock().raise(SAMPLE_DUE);
    }

    /// Has a running script call [`crate::debugger::Listener::serve`] soon.
    pub fn summon_debugger(&self) {
        let mut shared = self.lock();
        shared.summons_debugger = true;
        shared.raise(SAMPLE_DUE);
    }

    /// The same for [`crate::debugger::Listener::sample`].
    pub fn sample_for_debugger(&self) {
        let mut shared = self.lock();
        shared.samples_for_debugger = true;
        shared.raise(SAMPLE_DUE);
    }
}

/// A runtime's side of its [`InterruptHandle`]s.
#[derive(Default)]
pub struct Interrupts {
    handle: InterruptHandle,
    termination: Cell<Option<Termination>>,
    /// Set while [`Cx::shielded`] runs.
    is_shielded: Cell<bool>,
    poll_watcher: RefCell<Option<PollWatcher>>,
}

impl Interrupts {
    /// `stack_limit` stays where it is until this is dropped.
    pub(crate) fn new(stack_limit: &AtomicUsize) -> Interrupts {
        Interrupts { handle: InterruptHandle::new(stack_limit), ..Interrupts::default() }
    }

    pub fn handle(&self) -> InterruptHandle {
        self.handle.clone()
    }

    /// Asks for the script to be stopped at its next poll.
    pub fn request(&self, reason: Termination) {
        self.handle.request(reason);
    }

    /// Has the next poll take its slow path.
    #[cold]
    pub(crate) fn request_poll(&self) {
        self.handle.request_sample();
    }

    #[inline]
    pub(crate) fn is_shielded(&self) -> bool {
        self.is_shielded.get()
    }

    /// Lets scripts run again, and says why the last one was stopped.
    pub(crate) fn end_termination(&self) -> Option<Termination> {
        self.termination.take()
    }

    /// Makes every handle do nothing, before the runtime is freed.
    pub(crate) fn detach(&self) {
        *self.handle.lock() = Shared::default();
    }
}

impl Cx {
    /// Every loop whose length a script chooses calls this.
    #[inline]
    pub fn poll(&self) -> JsResult<()> {
        if self.is_poll_due() { self.take_interrupt(None) } else { Ok(()) }
    }

    /// Divides a pass over bytes, code units or elements into parts that are quick to do, and polls between them.
    #[inline]
    pub fn steps(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = JsResult<Range<usize>>> {
        let Range { start, end } = range;
        let is_long = end.saturating_sub(start) > tuning::STEP_ITEMS;
        (start..end).step_by(tuning::STEP_ITEMS).map(move |from| {
            if is_long {
                self.poll()?;
            }
            Ok(from..end.min(from + tuning::STEP_ITEMS))
        })
    }

    /// The first index for which `search`, given each of the [`Cx::steps`], finds an offset into it.
    #[inline(always)]
    pub fn find_in_steps(
        &self,
        range: Range<usize>,
        mut search: impl FnMut(Range<usize>) -> Option<usize>,
    ) -> JsResult<Option<usize>> {
        let mut start = range.start;
        loop {
            let end = range.end.min(start + tuning::STEP_ITEMS);
            if let Some(offset) = search(start..end) {
                return Ok(Some(start + offset));
            }
            if end == range.end {
                return Ok(None);
            }
            self.poll()?;
            start = end;
        }
    }

    /// The first index in a range, or with `from_end` the last, that `is_wanted`. `has_any` answers that for a small
    /// block of indices at once, which without a branch for each can be done with vector instructions.
    #[inline(always)]
    pub fn search_in_steps(
        &self,
        mut rest: Range<usize>,
        from_end: bool,
        is_wanted: impl Fn(usize) -> bool,
        has_any: impl Fn(Range<usize>) -> bool,
    ) -> JsResult<Option<usize>> {
        const BLOCK: usize = 32;
        while rest.len() >= BLOCK {
            let start = if from_end { rest.end - BLOCK } else { rest.start };
            if has_any(start..start + BLOCK) {
                break;
            }
            rest = if from_end { rest.start..start } else { start + BLOCK..rest.end };
            if rest.len() % tuning::STEP_ITEMS < BLOCK && rest.len() >= BLOCK {
                self.poll()?;
            }
        }
        Ok(if from_end {
            rest.rfind(|&index| is_wanted(index))
        } else {
            rest.find(|&index| is_wanted(index))
        })
    }

    /// Runs work that only a limit can make fail, where no failure could be reported. An interrupt waits for
    /// the next poll. The work runs no JavaScript.
    pub fn shielded<T>(&self, work: impl FnOnce() -> JsResult<T>) -> T {
        let was_shielded = self.interrupts.is_shielded.replace(true);
        let result = work();
        self.interrupts.is_shielded.set(was_shielded);
        result.expect("nothing stops shielded work")
    }

    /// Does a native's work, and then [`Cx::hand_back`]. Only a sample that comes due meanwhile is the native's.
    #[inline(always)]
    pub(crate) fn time_native<T>(&self, work: impl FnOnce() -> JsResult<T>) -> JsResult<T> {
        if self.is_poll_due() {
            self.take_sample_alone(Sampled::EnteringNative);
        }
        let result = work();
        if !self.is_poll_due() {
            return result;
        }
        if result.is_err() {
            self.show_exception_to_debugger()?;
        }
        self.take_sample_alone(Sampled::Polling);
        self.hand_back(result)
    }

    /// For [`crate::leaf!`]. A leaf has no frame by which a sample could know it, so the journal is told.
    #[inline(never)]
    pub fn time_leaf(
        &self,
        this: Value,
        first: Value,
        second: Value,
        leaf: &'static LeafDef,
    ) -> Option<Value> {
        let begin = |next| {
            if self.is_poll_due() {
                self.take_sample_alone(Sampled::Polling);
            }
            if let Some(journal) = self.journal() {
                journal.running_leaf.set(next);
            }
        };
        begin(Some(leaf));
        let result = (leaf.entry)(self, this, first, second);
        begin(None);
        result
    }

    /// Any interrupt goes on waiting.
    #[cold]
    fn take_sample_alone(&self, sampled: Sampled) {
        if !matches!(sampled, Sampled::EnteringNative) {
            self.take_debugger_sample();
        }
        let Some(journal) = self.journal() else { return };
        journal.take_sample(self, sampled);
        if let Some(reason) = self.cancel_interrupt() {
            self.interrupts.request(reason);
        }
    }

    /// Rust is about to hand a result to a script.
    #[inline(always)]
    pub(crate) fn hand_back<T>(&self, result: JsResult<T>) -> JsResult<T> {
        if self.is_poll_due() {
            self.hand_back_slowly(result.is_err())?;
        }
        result
    }

    #[cold]
    fn hand_back_slowly(&self, has_thrown: bool) -> JsResult<()> {
        if self.is_raised() && self.termination().is_none() {
            self.take_interrupt(None)?;
        }
        if has_thrown { self.show_exception_to_debugger() } else { Ok(()) }
    }

    fn take_debugger_sample(&self) {
        if self.debugger.is_enabled()
            && std::mem::take(&mut self.interrupts.handle.lock().samples_for_debugger)
        {
            self.sample_for_debugger();
        }
    }

    /// Whether an interrupt or a sample is waiting.
    #[inline]
    pub(crate) fn is_poll_due(&self) -> bool {
        self.stack_limit.load(Ordering::Relaxed) >= SAMPLE_DUE
    }

    #[inline]
    pub fn is_interrupt_requested(&self) -> bool {
        self.is_poll_due() && self.is_raised()
    }

    #[cold]
    fn is_raised(&self) -> bool {
        if let Some(watcher) = &mut *self.interrupts.poll_watcher.borrow_mut()
            && let ControlFlow::Break(reason) = watcher(self)
        {
            self.interrupts.request(reason);
        }
        self.stack_limit.load(Ordering::Relaxed) == RAISED
    }

    /// For tests of the limits. Has a watcher called at each poll, but for those of a pattern's matcher. It may
    /// ask for the script to be stopped.
    pub fn watch_polls(&self, watcher: Option<PollWatcher>) {
        self.interrupts.poll_watcher.replace(watcher);
        self.cancel_interrupt();
    }

    /// For tests of the limits. Lets the callers of what was stopped go on, and says why it was.
    pub fn forget_termination(&self) -> Option<Termination> {
        self.cancel_interrupt();
        self.interrupts.termination.take()
    }

    /// A word that is `usize::MAX` while an interrupt is requested, for generated code to poll.
    #[inline]
    pub fn interrupt_word(&self) -> &AtomicUsize {
        &self.stack_limit
    }

    /// `checked` is the address that a stack check asked for.
    #[cold]
    fn take_interrupt(&self, checked: Option<usize>) -> JsResult<()> {
        if self.interrupts.is_shielded.get()
            || self.interrupts.poll_watcher.borrow().is_some() && !self.is_raised()
        {
            return Ok(());
        }
        if let Some(journal) = self.journal() {
            journal.take_sample(self, checked.map_or(Sampled::Polling, Sampled::Checking));
        }
        self.take_debugger_sample();
        self.cancel_interrupt().map_or(Ok(()), |reason| Err(self.terminate(reason)))
    }

    /// Withdraws a request that no script has seen, and returns it.
    pub fn cancel_interrupt(&self) -> Option<Termination> {
        let mut shared = self.interrupts.handle.lock();
        let limit =
            if self.interrupts.poll_watcher.borrow().is_some() { SAMPLE_DUE } else { self.stack.limit() };
        self.stack_limit.store(limit, Ordering::Relaxed);
        if std::mem::take(&mut shared.summons_debugger) {
            self.note_summons();
        }
        let request = shared.request.take();
        shared.update_mirror();
        request
    }

    /// Starts to unwind every frame, up to the host.
    pub fn terminate(&self, reason: Termination) -> Throw {
        if self.interrupts.termination.replace(Some(reason)).is_none() {
            self.note_stop();
        }
        self.exception.set(None);
        Throw
    }

    /// Drops the pending exception. If the script was being stopped, it is again at its next poll.
    #[cold]
    pub(crate) fn undo_throw(&self) {
        self.exception.set(None);
        if let Some(reason) = self.interrupts.termination.take() {
            self.interrupts.request(reason);
        }
    }

    /// Why the script is being stopped, if it is.
    #[inline]
    pub fn termination(&self) -> Option<Termination> {
        self.interrupts.termination.get()
    }

    /// Checks that the JS stack may extend down to `address`, and takes any interrupt.
    #[inline]
    pub fn check_js_stack(&self, address: usize) -> JsResult<()> {
        if address < self.stack_limit.load(Ordering::Relaxed) {
            self.stack_check_failed(address)
        } else {
            Ok(())
        }
    }

    #[cold]
    fn stack_check_failed(&self, address: usize) -> JsResult<()> {
        if self.is_poll_due() {
            self.take_interrupt(Some(address))?;
        }
        if address < self.stack.limit() { Err(self.throw_stack_overflow()) } else { Ok(()) }
    }
}
