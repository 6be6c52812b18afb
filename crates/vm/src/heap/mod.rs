//! Allocating cells, and telling the collector what they and the runtime point at.

mod handle;
mod list;
mod payload;
pub(crate) mod pointers;
mod weak;

use std::ops::Range;
use std::ptr::NonNull;

use colobus_abi::cell::kind;
use colobus_gc::{CellPtr, Client, Collection, Gc, Trace, Tracer, size_class};

pub use handle::Handle;
pub(crate) use handle::Handles;
pub use list::{GcVec, Item, List};
pub use payload::{Payload, PayloadCell};
pub(crate) use weak::Entries as WeakEntries;
pub use weak::{WeakKey, WeakList, WeakTable};

use crate::object::Slots;
use crate::{Compound, Cx, JsResult, JsString, Object, Scope, Symbol, Termination, Value};

impl Cx {
    /// Allocates `size` bytes that start with `head`. The caller fills in the rest before anything
    /// else is allocated. Passing the heap limit raises the interrupt.
    #[inline]
    pub(crate) fn allocate<T>(&self, head: T, size: usize) -> Gc<T> {
        let cell = self.allocate_bytes(size).cast::<T>();
        // SAFETY: the memory is fresh and aligned, and every `T` passed starts with a header.
        unsafe {
            cell.write(head);
            Gc::from_raw(cell.as_ptr())
        }
    }

    #[inline]
    pub(crate) fn allocate_bytes(&self, size: usize) -> NonNull<u8> {
        let bumped = if size <= size_class::MAX_SMALL { self.heap.bump(size_class::of(size)) } else { None };
        bumped.unwrap_or_else(|| self.allocate_slowly(size, false))
    }

    #[cold]
    pub(crate) fn allocate_slowly(&self, size: usize, zeroed: bool) -> NonNull<u8> {
        if let Some(collection) = self.heap.due_collection() {
            self.collect(collection);
        }
        self.heap.allocate(size, zeroed).unwrap_or_else(|| {
            self.collect(Collection::Major);
            self.heap.allocate(size, zeroed).unwrap_or_else(|| out_of_memory(size))
        })
    }

    /// Comes before each allocation whose size a script chooses, in the heap or outside it.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> JsResult<()> {
        if bytes <= size_class::MAX_SMALL { Ok(()) } else { self.reserve_large(bytes) }
    }

    fn reserve_large(&self, bytes: usize) -> JsResult<()> {
        let bytes = bytes + self.builder_bytes.get();
        if self.heap.is_over_limit(bytes + self.heap.young_bytes()) {
            self.heap.collect(self, Collection::Major);
            if self.heap.is_over_limit(bytes) {
                return Err(self.terminate(Termination::HeapLimit));
            }
        }
        Ok(())
    }

    /// Counts memory that is about to be taken outside the heap, and collects if that is due.
    pub fn note_external(&self, bytes: usize) {
        self.heap.note_external(bytes);
        if let Some(collection) = self.heap.due_collection() {
            self.collect(collection);
        }
    }

    pub fn collect(&self, collection: Collection) {
        assert_ne!(self.machine_stack_base.get(), 0, "the heap is used only inside `Cx::enter`");
        self.heap.collect(self, collection);
        if collection == Collection::Minor && self.heap.is_over_limit(0) {
            self.heap.collect(self, Collection::Major);
        }
        if self.heap.is_over_limit(0) {
            self.interrupts.request(Termination::HeapLimit);
        }
    }
}

pub(crate) fn out_of_memory(size: usize) -> ! {
    std::alloc::handle_alloc_error(std::alloc::Layout::array::<u8>(size).expect("cell sizes are limited"))
}

impl Client for Cx {
    fn machine_stack_base(&self) -> usize {
        self.machine_stack_base.get()
    }

    fn conservative_roots(&self) -> &[usize] {
        self.stack.words_from(self.stack_top())
    }

    fn trace_roots(&self, tracer: &mut Tracer<'_>) {
        self.exception.trace(tracer);
        self.empty_list.trace(tracer);
        self.handles.trace(tracer);
        self.jobs.trace(tracer);
        self.extensions.borrow().values().for_each(|extension| extension.trace(tracer));
        if let Some(jit) = self.jit() {
            jit.trace(tracer);
        }
        self.journal().inspect(|journal| journal.trace(tracer));
        // These hold only tenured cells.
        if tracer.is_major() {
            self.unit_strings.trace(tracer);
            self.names.trace(tracer);
            self.shapes.trace(tracer);
        }
    }

    #[inline]
    fn trace_cell(&self, cell: CellPtr, tracer: &mut Tracer<'_>) {
        // SAFETY: a cell's id says what it holds.
        unsafe {
            match cell.id.get() {
                kind::FIRST_SHAPE.. => Object(cell.cast()).trace_contents(self, tracer),
                kind::STRING => JsString(cell.cast()).trace_contents(tracer),
                kind::VALUES => cell.cast::<List<Value>>().items().trace(tracer),
                kind::SLOTS => cell.cast::<Slots>().trace_contents(tracer),
                kind::SCOPE => Scope(cell.cast()).trace_contents(tracer),
                kind::SYMBOL => Symbol(cell.cast()).trace_contents(tracer),
                kind::RECORD | kind::TUPLE => Compound(cell.cast()).trace_contents(tracer),
                kind::PAYLOAD => payload::trace(cell, tracer),
                _ => {}
            }
        }
    }

    fn trace_part(&self, cell: CellPtr, addresses: Range<usize>, tracer: &mut Tracer<'_>) {
        // SAFETY: a cell's id says what it holds.
        let values = unsafe {
            match cell.id.get() {
                kind::VALUES => cell.cast::<List<Value>>().items(),
                kind::SLOTS if addresses.start > cell.address() => cell.cast::<Slots>().get().values(),
                _ => return self.trace_cell(cell, tracer),
            }
        };
        let index = |address: usize| (address.saturating_sub(values.as_ptr() as usize) / 8).min(values.len());
        values[index(addresses.start)..index(addresses.end)].trace(tracer);
    }

    fn note_pause(&self, collection: Collection, pause: std::time::Duration) {
        self.journal().inspect(|journal| journal.note_collection(collection, pause));
    }

    fn sweep_weak(&self, tracer: &Tracer<'_>) {
        self.extensions.borrow().values().for_each(|extension| extension.sweep_weak(tracer));
        self.atoms.sweep(tracer);
        if tracer.is_major() {
            self.shapes.sweep(tracer);
            self.caches.clear();
            self.caches.forks.update(|count| count - count / 4);
        }
    }
}
