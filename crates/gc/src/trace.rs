//! Visiting the pointers that a cell or a root holds.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::{CellPtr, Collection, Heap};

/// Something that may point at cells.
pub trait Trace {
    /// Visits every slot that holds a pointer.
    fn trace(&self, tracer: &mut Tracer<'_>);
}

pub struct Tracer<'a> {
    pub(crate) heap: &'a Heap,
    pub(crate) collection: Collection,
    /// Cells that are marked but not yet traced.
    pub(crate) pending: Vec<CellPtr>,
    /// Keys that were not yet marked, and the values that depend on them.
    pub(crate) ephemerons: Vec<(CellPtr, CellPtr)>,
    pub(crate) external_bytes: usize,
    /// Marking is over, and whatever is visited or asked about is to stay where it is.
    pub(crate) is_pinning: bool,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(heap: &'a Heap, collection: Collection) -> Self {
        Tracer {
            heap,
            collection,
            pending: Vec::new(),
            ephemerons: Vec::new(),
            external_bytes: 0,
            is_pinning: false,
        }
    }
}

impl Tracer<'_> {
    #[inline]
    pub fn visit(&mut self, slot: &CellPtr) {
        if self.heap.mark(slot.address()) {
            self.pending.push(*slot);
        }
    }

    /// Visits `value` if `key` turns out to be alive for some other reason.
    pub fn visit_if_live(&mut self, key: CellPtr, value: CellPtr) {
        if self.is_live(key) {
            self.visit(&value);
        } else if !self.is_live(value) {
            self.ephemerons.push((key, value));
        }
    }

    /// Whether a cell has been found alive so far. In a minor collection, every old cell has.
    #[inline]
    pub fn is_live(&self, cell: CellPtr) -> bool {
        if self.is_pinning {
            self.heap.mark(cell.address());
        }
        self.heap.is_marked(cell.address())
    }

    #[inline]
    pub fn is_major(&self) -> bool {
        self.collection == Collection::Major
    }

    /// Reports memory outside the heap that the cell being traced owns.
    #[inline]
    pub fn count_external(&mut self, bytes: usize) {
        self.external_bytes += bytes;
    }
}

impl<T: Trace> Trace for Option<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some(item) = self {
            item.trace(tracer);
        }
    }
}

impl<T: Trace> Trace for [T] {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for item in self {
            item.trace(tracer);
        }
    }
}

impl<T: Trace> Trace for Vec<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.capacity() * size_of::<T>());
        self[..].trace(tracer);
    }
}

impl<T: Trace> Trace for VecDeque<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.capacity() * size_of::<T>());
        for item in self {
            item.trace(tracer);
        }
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}

impl<T: Trace> Trace for Cell<T> {
    #[inline]
    fn trace(&self, tracer: &mut Tracer<'_>) {
        // SAFETY: nothing writes the cell while it is traced.
        unsafe { &*self.as_ptr() }.trace(tracer);
    }
}

impl<T: Trace> Trace for RefCell<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.borrow().trace(tracer);
    }
}
