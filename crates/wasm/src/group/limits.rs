//! The heap limit, inside a store.

use colobus_vm::Termination;
use wasmtime::ResourceLimiter;

use super::Host;
use crate::calls::failure::uncatchable;
use crate::limits::{MAX_MEMORY_BYTES, MAX_TABLE_LENGTH};

impl Host {
    fn grant(&self, bytes: usize) -> wasmtime::Result<bool> {
        let (cx, group) = self.owners();
        if group.shared.is_counted.get() {
            return Ok(true);
        }
        group.shared.has_grown.set(true);
        group.charge(cx, bytes).map(|()| true).map_err(|thrown| {
            // Wasmtime goes on if it can do without a larger heap for its objects.
            cx.interrupts.request(Termination::HeapLimit);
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
        self.grant(desired - current)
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
