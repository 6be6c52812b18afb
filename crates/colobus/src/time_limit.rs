//! What counts against the time limit.
//!
//! One call or one wait by the host enters the engine many times: for a script, for its jobs, for each timer.
//! The limit bounds the sum of those entries, and the time between them is free. Each realm has a sum of its
//! own, so that it is never stopped for time that another has used.

use std::cell::{Cell, OnceCell, RefCell};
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
    limit: Cell<Option<Duration>>,
    /// Made with the first limit.
    watchdog: OnceCell<Watchdog>,
    interrupts: InterruptHandle,
    /// The sums of the call or the wait that is being served. Without them, an entry is a call by itself.
    spent: RefCell<Option<Spent>>,
    /// Of all entries, if they are timed whether or not there is a limit.
    total: Option<Cell<Duration>>,
    /// While a debugger holds the runtime: since when, and the deadline that was called off.
    #[cfg(feature = "inspector")]
    pause: Cell<Option<(Instant, Option<Instant>)>>,
    /// How long it has done so since a clock was started.
    paused: Cell<Duration>,
}

impl TimeLimit {
    pub fn new(
        limit: Option<Duration>,
        is_metered: bool,
        interrupts: InterruptHandle,
    ) -> io::Result<TimeLimit> {
        let time_limit = TimeLimit {
            limit: Cell::new(None),
            watchdog: OnceCell::new(),
            interrupts,
            spent: RefCell::default(),
            total: (is_metered || limit.is_some()).then(Cell::default),
            #[cfg(feature = "inspector")]
            pause: Cell::new(None),
            paused: Cell::default(),
        };
        if let Some(limit) = limit {
            time_limit.lower(limit)?;
        }
        Ok(time_limit)
    }

    /// Gives the limit as it was.
    pub fn lower(&self, limit: Duration) -> io::Result<Option<Duration>> {
        if self.watchdog.get().is_none() {
            _ = self.watchdog.set(Watchdog::new(self.interrupts.clone())?);
        }
        Ok(self.limit.replace(Some(self.limit.get().map_or(limit, |old| old.min(limit)))))
    }

    pub fn restore(&self, limit: Option<Duration>) {
        self.limit.set(limit);
    }

    pub fn total(&self) -> Option<Duration> {
        self.total.as_ref().map(Cell::get)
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

        if self.limit.get().is_none() {
            return body();
        }
        let outer = self.spent.replace(Some(std::mem::take(spent)));
        let _restore = Restore { limit: self, spent, outer };
        body()
    }

    /// Starts the clock of a realm, and gives the time at which it did, unless nothing is timed.
    #[inline]
    pub fn start(&self, realm: &Realm) -> Option<Instant> {
        self.paused.take();
        let Some((limit, watchdog)) = self.limit.get().zip(self.watchdog.get()) else {
            return self.total.is_some().then(Instant::now);
        };
        let used = self.spent.borrow_mut().as_mut().map_or(Duration::ZERO, |spent| *spent.of(realm));
        let now = Instant::now();
        if used >= limit {
            // A short entry would be over before the watchdog woke.
            self.interrupts.request(Termination::TimeLimit);
        } else if let Some(deadline) = now.checked_add(limit - used) {
            watchdog.arm(deadline);
        }
        Some(now)
    }

    /// Stops the clock for a debugger, or starts it again.
    #[cfg(feature = "inspector")]
    pub fn set_paused(&self, is_paused: bool) {
        let watchdog = self.watchdog.get();
        if let Some((since, deadline)) = self.pause.take() {
            self.paused.update(|paused| paused + since.elapsed());
            if let Some((watchdog, deadline)) = watchdog.zip(deadline) {
                watchdog.arm(deadline + since.elapsed());
            }
        }
        if is_paused {
            self.pause.set(Some((Instant::now(), watchdog.and_then(Watchdog::disarm))));
        }
    }

    pub fn stop(&self, realm: &Realm, started: Instant) {
        if let Some(watchdog) = self.watchdog.get() {
            watchdog.disarm();
        }
        let elapsed = started.elapsed().saturating_sub(self.paused.take());
        if let Some(total) = &self.total {
            total.update(|total| total + elapsed);
        }
        if let Some(spent) = &mut *self.spent.borrow_mut() {
            *spent.of(realm) += elapsed;
        }
    }
}
