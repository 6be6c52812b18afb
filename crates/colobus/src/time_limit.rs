//! What counts against the time limit.
//!
//! One call or one wait by the host enters the engine many times: for a script, for its jobs, for each timer.
//! The limit bounds the sum of those entries, and the time between them is free. Each realm has a sum of its
//! own, so that it is never stopped for time that another has used.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use colobus_vm::{InterruptHandle, Termination};

use crate::Realm;
use crate::realms::WeakRealm;
use crate::watchdog::Watchdog;

/// How long each realm has run, in one call or one wait.
#[derive(Default)]
pub(crate) struct Spent(HashMap<WeakRealm, Duration>);

impl Spent {
    fn of(&mut self, realm: &Realm) -> &mut Duration {
        // A long wait can see any number of realms come and go.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|realm, _| realm.upgrade().is_some());
            self.0.reserve(self.0.len() + 1);
        }
        self.0.entry(realm.downgrade()).or_default()
    }
}

pub(crate) struct TimeLimit {
    limit: Duration,
    watchdog: Watchdog,
    interrupts: InterruptHandle,
    /// The sums of the call or the wait that is being served. Without them, an entry is a call by itself.
    spent: RefCell<Option<Spent>>,
}

impl TimeLimit {
    pub fn new(limit: Duration, interrupts: InterruptHandle) -> io::Result<TimeLimit> {
        let watchdog = Watchdog::start(interrupts.clone())?;
        Ok(TimeLimit { limit, watchdog, interrupts, spent: RefCell::default() })
    }

    /// Adds the entries that `body` makes to `spent`.
    pub fn summing<T>(&self, spent: &mut Spent, body: impl FnOnce() -> T) -> T {
        struct Restore<'a> {
            limit: &'a TimeLimit,
            spent: &'a mut Spent,
            outer: Option<Spent>,
        }

        impl Drop for Restore<'_> {
            fn drop(&mut self) {
                *self.spent = self.limit.spent.replace(self.outer.take()).unwrap_or_default();
            }
        }

        let outer = self.spent.replace(Some(std::mem::take(spent)));
        let _restore = Restore { limit: self, spent, outer };
        body()
    }

    /// Starts the clock of a realm, and gives the time at which it did.
    pub fn start(&self, realm: &Realm) -> Instant {
        let used = self.spent.borrow_mut().as_mut().map_or(Duration::ZERO, |spent| *spent.of(realm));
        let now = Instant::now();
        if used >= self.limit {
            // A short entry would be over before the watchdog woke.
            self.interrupts.request(Termination::TimeLimit);
        } else if let Some(deadline) = now.checked_add(self.limit - used) {
            self.watchdog.arm(deadline);
        }
        now
    }

    pub fn stop(&self, realm: &Realm, started: Instant) {
        self.watchdog.disarm();
        if let Some(spent) = &mut *self.spent.borrow_mut() {
            *spent.of(realm) += started.elapsed();
        }
    }
}
