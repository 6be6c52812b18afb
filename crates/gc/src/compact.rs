//! Moving the live cells out of sparse arenas.
//!
//! A cell moves only if every pointer to it is one that the client can rewrite. Whatever the roots, the
//! stack, the weak tables or the client's opaque cells point at is *pinned*. So nothing but the client's
//! plain cells need know that cells move, and compiled code stays as it is.
//!
//! Pins are found by clearing the marks of the sparse arenas, and tracing those things one step. A cell
//! that has moved is left unmarked, with its new address in its second word.

use crate::arena::ARENA_BYTES;
use crate::{CellPtr, Client, Collection, Heap, Tracer, size_class, tuning};

/// A client whose cells can move.
///
/// # Safety
/// It pins each cell that has a pointer to it which it does not rewrite.
pub unsafe trait Relocatable: Client {
    /// Visits each cell that must stay where it is because of this one, which may be itself.
    fn pin(&self, cell: CellPtr, tracer: &mut Tracer<'_>);
    /// Replaces each address of a cell in this one by what `forward` makes of it.
    fn relocate(&self, cell: CellPtr, forward: impl Fn(usize) -> usize);
}

impl Heap {
    /// Collects, moves what it can out of sparse arenas, and gives all free pages back to the system.
    pub fn compact(&self, client: &impl Relocatable) {
        self.collect(client, Collection::Major);
        let roots = self.scan_stacks(client);
        let (sparse, candidates) = self.choose_arenas();
        let mut tracer = Tracer { is_pinning: true, ..Tracer::new(self, Collection::Major) };
        for &arena in &sparse {
            self.region.clear_marks(arena as usize);
        }
        // Pinning marks more cells as this goes, which are then seen twice.
        self.for_each_marked(|cell| client.pin(cell, &mut tracer));
        for &cell in &candidates {
            client.pin(cell, &mut tracer);
        }
        for root in &roots {
            tracer.visit(root);
        }
        client.trace_roots(&mut tracer);
        client.sweep_weak(&tracer);

        for cell in candidates.into_iter().filter(|cell| !self.is_marked(cell.address())) {
            self.evacuate(cell);
        }
        self.for_each_marked(|cell| client.relocate(cell, |target| self.forward(target)));

        self.retire_runs();
        self.books.borrow_mut().young.extend(&sparse);
        self.sweep();
        self.young_bytes.set(0);
        self.release_free_pages(&sparse);
    }

    /// The arenas to empty, which are no longer allocated in, and their live cells.
    fn choose_arenas(&self) -> (Vec<u32>, Vec<CellPtr>) {
        let books = &mut *self.books.borrow_mut();
        let is_sparse = |index: &mut u32| {
            books.arenas[*index as usize].live as usize * 100 < ARENA_BYTES * tuning::COMPACT_BELOW_PERCENT
        };
        books.fragmented_bytes = 0;
        for class in &mut books.classes {
            class.partial.append(&mut class.fragmented);
        }
        let sparse: Vec<u32> =
            books.classes.iter_mut().flat_map(|class| class.partial.extract_if(.., is_sparse)).collect();
        let cells = sparse.iter().flat_map(|&arena| self.region.marked_cells(arena as usize)).collect();
        (sparse, cells)
    }

    /// If there is no room for it elsewhere, the cell stays.
    fn evacuate(&self, cell: CellPtr) {
        let size = self.size_of(cell);
        let home = self.allocate(size, false).map_or(cell.address(), |copy| {
            // SAFETY: both have `size` bytes, which is at least two words, and the old cell is not read again.
            unsafe {
                copy.as_ptr().copy_from_nonoverlapping(cell.as_ptr().cast(), size);
                cell.as_ptr().cast::<usize>().add(1).write(copy.as_ptr() as usize);
            }
            self.books.borrow_mut().stats.moved_cells += 1;
            copy.as_ptr() as usize
        });
        self.mark(home);
    }

    /// Where a cell that a live one points at is now.
    #[inline]
    fn forward(&self, cell: usize) -> usize {
        // SAFETY: such a cell is marked, unless `evacuate` left its new address in it.
        if self.is_marked(cell) { cell } else { unsafe { (cell as *const usize).add(1).read() } }
    }

    fn release_free_pages(&self, sparse: &[u32]) {
        let books = &mut *self.books.borrow_mut();
        for &index in sparse {
            if let Some(class) = books.arenas[index as usize].class {
                self.region.release_gaps(index as usize, size_class::size(class.into()));
            }
        }
        for &index in &books.free {
            self.region.release(index as usize);
        }
        books.released.append(&mut books.free);
        // Large cells come from the system's allocator, which keeps what they free.
        colobus_os::trim_allocator();
    }
}
