//! Stopping a script: from another thread, or because it reached a limit.
//!
//! A request raises the stack limit, so the next call or loop turn takes its slow path and finds it.
//! Termination then travels like an exception that no handler sees. A journal asks for its samples the
//! same way, with a limit that is one less.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::{Cx, JsResult, Throw};

/// Why a script was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Interrupted,
    TimeLimit,
    HeapLimit,
}

const RAISED: usize = usize::MAX;
const SAMPLE_DUE: usize = RAISED - 1;

#[derive(Default)]
struct Shared {
    /// The address of the runtime's stack limit, while the runtime exists.
    stack_limit: Option<usize>,
    request: Option<Termination>,
}

impl Shared {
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
    pub(crate) fn new(stack_limit: &AtomicUsize) -> Self {
        let stack_limit = Some(std::ptr::from_ref(stack_limit) as usize);
        InterruptHandle(Arc::new(Mutex::new(Shared { stack_limit, request: None })))
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn detach(&self) {
        self.lock().stack_limit = None;
    }

    pub fn request(&self, reason: Termination) {
        let mut shared = self.lock();
        shared.request.get_or_insert(reason);
        shared.raise(RAISED);
    }

    pub(crate) fn request_sample(&self) {
        self.lock().raise(SAMPLE_DUE);
    }
}

impl Cx {
    pub fn interrupt_handle(&self) -> InterruptHandle {
        self.interrupts.clone()
    }

    /// Every loop whose length a script chooses calls this.
    #[inline]
    pub fn poll(&self) -> JsResult<()> {
        if self.is_poll_due() { self.take_interrupt(None) } else { Ok(()) }
    }

    /// Whether an interrupt or a sample is waiting.
    #[inline]
    pub(crate) fn is_poll_due(&self) -> bool {
        self.stack_limit.load(Ordering::Relaxed) >= SAMPLE_DUE
    }

    #[inline]
    pub fn is_interrupt_requested(&self) -> bool {
        self.stack_limit.load(Ordering::Relaxed) == RAISED
    }

    /// A word that is `usize::MAX` while an interrupt is requested, for generated code to poll.
    #[inline]
    pub fn interrupt_word(&self) -> &AtomicUsize {
        &self.stack_limit
    }

    /// `checked` is the address that a stack check asked for.
    #[cold]
    fn take_interrupt(&self, checked: Option<usize>) -> JsResult<()> {
        self.journal().inspect(|journal| journal.take_sample(self, checked));
        self.cancel_interrupt().map_or(Ok(()), |reason| Err(self.terminate(reason)))
    }

    /// Withdraws a request that no script has seen, and returns it.
    pub fn cancel_interrupt(&self) -> Option<Termination> {
        let mut shared = self.interrupts.lock();
        self.stack_limit.store(self.stack.limit(), Ordering::Relaxed);
        shared.request.take()
    }

    /// Starts to unwind every frame, up to the host.
    pub fn terminate(&self, reason: Termination) -> Throw {
        self.termination.set(Some(reason));
        self.exception.set(None);
        Throw
    }

    /// Why the script is being stopped, if it is.
    #[inline]
    pub fn termination(&self) -> Option<Termination> {
        self.termination.get()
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
