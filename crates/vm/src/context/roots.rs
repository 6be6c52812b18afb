//! What the collector asks of a runtime: the roots and the weak tables of each of its parts.

use std::ops::Range;

use colobus_gc::{CellPtr, Client, Collection, Trace, Tracer};

use crate::Cx;
use crate::values::contents;

// SAFETY: it reports the runtime's roots, and traces each kind of cell whole.
unsafe impl Client for Cx {
    fn machine_stack_base(&self) -> usize {
        self.machine.base()
    }

    fn has_items(&self, cell: CellPtr) -> bool {
        cell.id.get() < colobus_abi::cell::kind::FIRST_SHAPE
    }

    fn conservative_roots(&self) -> &[usize] {
        self.stack.words_from(self.stack_top())
    }

    fn clear_dead_roots(&self) {
        if let Some(jit) = self.jit() {
            jit.clear_dead_slots(self);
        }
    }

    fn trace_roots(&self, tracer: &mut Tracer<'_>) {
        self.exception.trace(tracer);
        self.empty_list.trace(tracer);
        self.handles.trace(tracer);
        self.jobs.trace(tracer);
        self.extensions.trace(tracer);
        if let Some(jit) = self.jit() {
            jit.trace(tracer);
        }
        if let Some(journal) = self.journal() {
            journal.trace(tracer);
        }
        // These hold only tenured cells.
        if tracer.is_major() {
            self.unit_strings.trace(tracer);
            self.strings.names.trace(tracer);
            self.shapes.trace(tracer);
        }
    }

    #[inline]
    fn trace_cell(&self, cell: CellPtr, tracer: &mut Tracer<'_>) {
        contents::trace(self, cell, tracer);
    }

    fn trace_part(&self, cell: CellPtr, addresses: Range<usize>, tracer: &mut Tracer<'_>) {
        contents::trace_part(self, cell, addresses, tracer);
    }

    fn note_pause(&self, collection: Collection, pause: std::time::Duration) {
        if let Some(journal) = self.journal() {
            journal.note_collection(collection, pause);
        }
    }

    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        self.extensions.sweep_weak(tracer);
        self.strings.atoms.sweep(tracer);
        if tracer.is_major() {
            self.shapes.sweep(tracer);
            self.lines.clear();
            self.caches.age_forks();
        }
    }
}
