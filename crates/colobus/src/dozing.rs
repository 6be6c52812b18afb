//! In a process with many runtimes, those that have been idle for long *doze*: they give up their garbage, their code
//! and what they have learned, which is most of what a small runtime holds.
//!
//! Only its own thread may touch a runtime. So whenever a call ends, that thread looks at a few of its others, and
//! spends one short pause on the first that is due. A runtime that is woken from a doze was wanted after all, and is
//! left alone for longer the next time.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use crate::engine::Engine;

/// A runtime may be idle for this long, divided by the number of runtimes in the process.
const SHARED_PATIENCE: Duration = Duration::from_secs(600);
/// Or for this many times as long as it was before it was last woken.
const PATIENCE_AFTER_WAKING: u32 = 4;
const LOOKS_PER_CALL: usize = 4;
/// A smaller heap has too little to give.
const LEAST_BYTES: usize = 1 << 20;

thread_local! {
    /// The runtimes that have been used since they last dozed, in the order in which they are looked at.
    static AWAKE: RefCell<VecDeque<Weak<Engine>>> = const { RefCell::new(VecDeque::new()) };
}

#[derive(Default)]
pub(crate) struct Drowsiness {
    last_used: Cell<Option<Instant>>,
    patience: Cell<Duration>,
    is_listed: Cell<bool>,
    is_dozing: Cell<bool>,
}

/// The outermost call into a runtime has ended.
#[inline]
pub(crate) fn note_use(engine: &Engine) {
    if let Some(runtimes) = colobus_vm::crowd() {
        note_use_among(engine, runtimes);
    }
}

#[cold]
fn note_use_among(engine: &Engine, runtimes: usize) {
    let now = Instant::now();
    let Drowsiness { last_used, patience, is_listed, is_dozing } = &engine.drowsiness;
    if let Some(before) = last_used.replace(Some(now))
        && is_dozing.take()
    {
        patience.set((now - before) * PATIENCE_AFTER_WAKING);
    }
    // The list is gone if the call was made as the thread ends.
    let due = AWAKE.try_with(|awake| {
        let awake = &mut *awake.borrow_mut();
        if !is_listed.get() && engine.cx.heap.held_bytes() > LEAST_BYTES {
            is_listed.set(true);
            awake.push_back(engine.this.clone());
        }
        find_due(awake, now, SHARED_PATIENCE / runtimes as u32)
    });
    if let Ok(Some(other)) = due
        && other.doze()
    {
        unlist(&other);
    }
}

/// Leaves it first in the list.
fn find_due(awake: &mut VecDeque<Weak<Engine>>, now: Instant, patience: Duration) -> Option<Rc<Engine>> {
    for _ in 0..LOOKS_PER_CALL {
        let Some(engine) = awake.front()?.upgrade() else {
            awake.pop_front();
            continue;
        };
        let idle = engine.drowsiness.last_used.get().map_or(Duration::ZERO, |last| now - last);
        if idle > patience.max(engine.drowsiness.patience.get()) && engine.is_idle() {
            return Some(engine);
        }
        awake.rotate_left(1);
    }
    None
}

/// Has this thread leave a runtime alone until it is next used.
pub(crate) fn unlist(engine: &Engine) {
    if engine.drowsiness.is_listed.take() {
        _ = AWAKE.try_with(|awake| awake.borrow_mut().retain(|listed| !listed.ptr_eq(&engine.this)));
    }
}

impl Engine {
    /// Says whether it has given up all that it can. What it frees of the host's waits for its next call.
    fn doze(&self) -> bool {
        if !self.drowsiness.is_dozing.replace(true) {
            _ = self.cx.enter(|cx| cx.aging.request_forgetting());
        }
        self.cx.enter(|cx| cx.shrink()).unwrap_or(true)
    }
}
