//! The thread that stops a call when it passes the time limit.
//!
//! Starting a call wakes the thread only if it has no earlier deadline to sleep until, so many short
//! calls cost no system calls.

use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use colobus_vm::{InterruptHandle, Termination};

#[derive(Default)]
struct State {
    deadline: Option<Instant>,
    /// When the thread will next look, unless it sleeps until it is woken.
    wakes_at: Option<Instant>,
    is_dismissed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch(&self, interrupts: &InterruptHandle) {
        let mut state = self.lock();
        while !state.is_dismissed {
            if state.deadline.take_if(|deadline| *deadline <= Instant::now()).is_some() {
                interrupts.request(Termination::TimeLimit);
            }
            state.wakes_at = state.deadline;
            let wait = state.deadline.map_or(Duration::MAX, |deadline| deadline - Instant::now());
            state = self.changed.wait_timeout(state, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

pub(crate) struct Watchdog {
    shared: Arc<Shared>,
}

impl Watchdog {
    pub fn start(interrupts: InterruptHandle) -> io::Result<Watchdog> {
        let shared = Arc::<Shared>::default();
        let watched = shared.clone();
        std::thread::Builder::new()
            .name("colobus-watchdog".into())
            .spawn(move || watched.watch(&interrupts))?;
        Ok(Watchdog { shared })
    }

    pub fn arm(&self, deadline: Instant) {
        let mut state = self.shared.lock();
        state.deadline = Some(deadline);
        if state.wakes_at.is_none_or(|wakes_at| deadline < wakes_at) {
            state.wakes_at = Some(deadline);
            self.shared.changed.notify_one();
        }
    }

    pub fn disarm(&self) {
        self.shared.lock().deadline = None;
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.shared.lock().is_dismissed = true;
        self.shared.changed.notify_one();
    }
}
