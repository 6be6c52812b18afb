//! The clock that says where time goes.
//!
//! While a script runs, a thread raises the stack limit at intervals, so that the next call, return or
//! turn of a loop takes its slow path. That takes the sample, and gets the time since the last one.

use std::cell::Cell;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crate::{InterruptHandle, tuning};

#[derive(Default)]
struct Orders {
    is_running: AtomicBool,
    is_dismissed: AtomicBool,
}

pub(crate) struct Sampler {
    orders: Arc<Orders>,
    thread: Thread,
    /// The time that no sample has taken is `carried`, and all after `since`.
    since: Cell<Instant>,
    carried: Cell<Duration>,
}

impl Sampler {
    pub fn start(interrupts: InterruptHandle) -> io::Result<Sampler> {
        let orders = Arc::<Orders>::default();
        let heard = orders.clone();
        let thread = thread::Builder::new().name("colobus-sampler".into()).spawn(move || {
            while !heard.is_dismissed.load(Relaxed) {
                if heard.is_running.load(Relaxed) {
                    thread::sleep(tuning::SAMPLE_INTERVAL);
                    interrupts.request_sample();
                } else {
                    thread::park();
                }
            }
        })?;
        let since = Cell::new(Instant::now());
        let carried = Cell::default();
        Ok(Sampler { orders, thread: thread.thread().clone(), since, carried })
    }

    /// The host enters the runtime.
    pub fn resume(&self) {
        self.since.set(Instant::now());
        self.orders.is_running.store(true, Relaxed);
        self.thread.unpark();
    }

    pub fn pause(&self) {
        self.orders.is_running.store(false, Relaxed);
        self.carried.set(self.take_time());
    }

    pub fn take_time(&self) -> Duration {
        let now = Instant::now();
        self.carried.take() + (now - self.since.replace(now))
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        self.orders.is_dismissed.store(true, Relaxed);
        self.thread.unpark();
    }
}
