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
    is_parked: bool,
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
            state.is_parked = state.deadline.is_none();
            let wait = state.deadline.map_or(Duration::MAX, |deadline| deadline - Instant::now());
            state = self.changed.wait_timeout(state, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

pub(crate) struct Watchdog {
    limit: Duration,
    shared: Arc<Shared>,
}

impl Watchdog {
    pub fn start(limit: Duration, interrupts: InterruptHandle) -> io::Result<Watchdog> {
        let shared = Arc::<Shared>::default();
        let watched = shared.clone();
        std::thread::Builder::new()
            .name("colobus-watchdog".into())
            .spawn(move || watched.watch(&interrupts))?;
        Ok(Watchdog { limit, shared })
    }

    pub fn arm(&self) {
        let mut state = self.shared.lock();
        state.deadline = Instant::now().checked_add(self.limit);
        if std::mem::take(&mut state.is_parked) {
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
