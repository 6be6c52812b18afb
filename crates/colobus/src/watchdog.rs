//! Stopping a call when it passes its deadline, from the process's timer.
//!
//! Starting a call troubles the timer only if that is not already due to look by then, so many short calls cost no
//! system calls, and take no lock that other runtimes do.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use colobus_threads::{Appointment, Timer};
use colobus_vm::{InterruptHandle, Termination};

#[derive(Default)]
struct State {
    deadline: Option<Instant>,
    /// When the timer will next look.
    next_look: Option<Appointment>,
}

struct Shared {
    state: Mutex<State>,
    interrupts: InterruptHandle,
    timer: Timer,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has the timer look at this time, or never, and at no other.
    fn look_at(self: &Arc<Self>, state: &mut State, time: Option<Instant>) {
        if let Some(appointment) = state.next_look.take() {
            self.timer.cancel(appointment);
        }
        let shared = self.clone();
        state.next_look = time.map(|time| self.timer.schedule(time, Box::new(move || shared.look())));
    }

    fn look(self: &Arc<Self>) {
        let mut state = self.lock();
        if state.deadline.take_if(|deadline| *deadline <= Instant::now()).is_some() {
            self.interrupts.request(Termination::TimeLimit);
        }
        let deadline = state.deadline;
        self.look_at(&mut state, deadline);
    }
}

pub(crate) struct Watchdog(Arc<Shared>);

impl Watchdog {
    pub fn new(interrupts: InterruptHandle) -> io::Result<Watchdog> {
        Ok(Watchdog(Arc::new(Shared { state: Mutex::default(), interrupts, timer: Timer::get()? })))
    }

    pub fn arm(&self, deadline: Instant) {
        let mut state = self.0.lock();
        state.deadline = Some(deadline);
        if state.next_look.is_none_or(|look| deadline < look.time) {
            self.0.look_at(&mut state, Some(deadline));
        }
    }

    /// Gives the deadline that it had.
    pub fn disarm(&self) -> Option<Instant> {
        self.0.lock().deadline.take()
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.deadline = None;
        self.0.look_at(&mut state, None);
    }
}
