//! The time limit, interrupts and the heap limit, inside a store.
//!
//! Compiled code compares the engine's *epoch* with its store's deadline at each call and each turn of a loop. Nothing
//! ticks: the epoch advances only when some runtime is asked to stop, and each running module then polls its own.

use std::time::{Duration, Instant};

use colobus_threads::Timer;
use colobus_vm::{Cx, InterruptHandle, Throw};
use wasmtime::{ResourceLimiter, Store, UpdateDeadline};

use super::Host;
use crate::calls::failure::uncatchable;
use crate::engine::advance_epoch;
use crate::limits::{MAX_MEMORY_BYTES, MAX_TABLE_LENGTH, MEMORY_COST};

const FIRST_REPEAT: Duration = Duration::from_millis(1);
const LAST_REPEAT: Duration = Duration::from_secs(60);

pub fn impose(cx: &Cx, store: &mut Store<Host>) {
    cx.interrupts.handle().set_alarm(|handle| ring(handle.clone(), FIRST_REPEAT));
    store.limiter(|host| host);
    store.epoch_deadline_callback(|store| {
        let (cx, _) = store.data().owners();
        let polled = if cx.termination().is_some() { Err(Throw) } else { cx.poll() };
        polled.map(|()| UpdateDeadline::Continue(1)).map_err(uncatchable)
    });
}

/// Wasmtime reads the epoch for a new deadline just after the poll, and would miss an advance between the two. So this
/// repeats, ever more seldom, until the request is seen.
fn ring(handle: InterruptHandle, repeat: Duration) {
    advance_epoch();
    if repeat <= LAST_REPEAT
        && let Ok(timer) = Timer::get()
    {
        let again = move || {
            if handle.is_waiting() {
                ring(handle, repeat * 2);
            }
        };
        timer.schedule(Instant::now() + repeat, Box::new(again));
    }
}

impl Host {
    fn grant(&self, bytes: usize) -> wasmtime::Result<bool> {
        let (cx, group) = self.owners();
        if group.shared.is_counted.get() {
            return Ok(true);
        }
        group.shared.has_grown.set(true);
        group.charge(cx, bytes).map(|()| true).map_err(|thrown| {
            // Wasmtime goes on if it can do without a larger heap for its objects.
            advance_epoch();
            uncatchable(thrown)
        })
    }
}

/// Growth past a maximum fails, as the module expects. Growth past the heap limit stops the script.
impl ResourceLimiter for Host {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        if desired > maximum.unwrap_or(usize::MAX).min(MAX_MEMORY_BYTES) {
            return Ok(false);
        }
        self.grant(desired - current + if current == 0 { MEMORY_COST } else { 0 })
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        if desired > maximum.unwrap_or(usize::MAX).min(MAX_TABLE_LENGTH as usize) {
            return Ok(false);
        }
        self.grant((desired - current) * size_of::<usize>())
    }

    fn instances(&self) -> usize {
        usize::MAX
    }

    fn tables(&self) -> usize {
        usize::MAX
    }

    fn memories(&self) -> usize {
        usize::MAX
    }
}
