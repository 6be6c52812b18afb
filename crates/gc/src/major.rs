//! The phases of a major collection, each of which can stop after a little work and go on in a later pause.

use colobus_threads::Helpers;

use crate::pause::Pause;
use crate::{Client, Tracer, tuning, verify};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Idle,
    /// The cells of the arenas before this one are white. Minor collections keep that true.
    Preparing {
        next: usize,
    },
    /// See `marking.rs`.
    Marking,
    /// The white cells are dead. The client is taking them out of its large weak tables.
    Pruning,
    /// This many old finalizers, large cells or arenas are yet to be looked at. Those that are added go after them.
    Finalizing {
        left: usize,
    },
    SweepingLarge {
        left: usize,
    },
    Sweeping {
        left: usize,
    },
    /// The pages that will not be needed before the next collection are going back to the system.
    Releasing,
}

impl Phase {
    /// Whether it is not yet known which of the white cells are dead.
    pub fn is_finding(self) -> bool {
        matches!(self, Phase::Preparing { .. } | Phase::Marking)
    }

    /// Whether white cells are dead.
    #[inline]
    pub fn has_condemned(self) -> bool {
        self != Phase::Idle && !self.is_finding()
    }
}

impl<C: Client> Pause<'_, C> {
    pub fn begin_major(&mut self) {
        self.heap.phase.set(Phase::Preparing { next: 0 });
    }

    /// Forgets what has been marked. The next collection must run to its end in this pause.
    pub fn abandon_marking(&mut self) {
        if self.heap.phase.get().is_finding() {
            self.heap.marking.take();
            self.heap.phase.set(Phase::Idle);
        }
    }

    /// Goes on until the collection is over, or the pause is.
    pub fn continue_major(&mut self) {
        let heap = self.heap;
        while heap.phase.get() != Phase::Idle {
            self.has_done_major_work = true;
            match heap.phase.get() {
                Phase::Idle => {}
                Phase::Preparing { next } => self.prepare(next),
                Phase::Marking => {
                    if !self.mark() {
                        return;
                    }
                }
                Phase::Pruning => self.prune(),
                Phase::Finalizing { left } => self.finalize(left),
                Phase::SweepingLarge { left } => self.sweep_large(left),
                Phase::Sweeping { left } => self.sweep(left),
                Phase::Releasing => self.release(),
            }
            if self.budget.is_spent() {
                return;
            }
        }
    }

    fn prepare(&mut self, next: usize) {
        let heap = self.heap;
        let count = heap.books.borrow().arenas.all.len();
        let end = count.min(next + tuning::ARENAS_PER_PIECE);
        for index in next..end {
            heap.region.whiten(index);
        }
        heap.phase.set(Phase::Preparing { next: end });
        if end == count {
            self.promote_all();
            heap.plan_marking();
            self.begin_marking();
            self.is_eager = true;
        }
    }

    fn prune(&mut self) {
        if self.client.prune(&Tracer::major(self.heap)) {
            self.heap.phase.set(Phase::Finalizing { left: self.heap.finalizers.borrow().old.len() });
        }
    }

    fn finalize(&mut self, left: usize) {
        let heap = self.heap;
        let rest = left.saturating_sub(tuning::CELLS_PER_PIECE);
        let old = &mut heap.finalizers.borrow_mut().old;
        for index in (rest..left).rev() {
            if heap.is_white(old[index].cell) {
                old.swap_remove(index);
            }
        }
        heap.phase.set(match rest {
            0 => Phase::SweepingLarge { left: heap.books.borrow().large.old.len() },
            left => Phase::Finalizing { left },
        });
    }

    fn sweep_large(&mut self, left: usize) {
        let heap = self.heap;
        let books = &mut *heap.books.borrow_mut();
        let Some(index) = left.checked_sub(1) else {
            return heap.phase.set(Phase::Sweeping { left: books.arenas.all.len() });
        };
        heap.phase.set(Phase::SweepingLarge { left: index });
        let large = books.large.old[index];
        if !heap.is_white(large.cell()) {
            return;
        }
        let is_slow = large.full_size() > tuning::QUICKLY_FREED_BYTES && self.budget.is_bounded();
        let remains = books.large.remove_old(index);
        if is_slow && let Some(helpers) = heap.helpers() {
            helpers.spawn(Box::new(|| drop(remains)));
        }
    }

    fn sweep(&mut self, left: usize) {
        let heap = self.heap;
        // Below an arena's watermark, a cell that is freed would be taken for a new one.
        if !self.has_scanned {
            self.minor(true);
        }
        let rest = left.saturating_sub(tuning::ARENAS_PER_PIECE);
        let mut books = heap.books.borrow_mut();
        for index in (rest..left).rev() {
            let Some(size) = books.arenas.all[index].cell_size() else { continue };
            if heap.config.stress.is_some() {
                for cell in heap.region.white_cells(index) {
                    verify::poison(cell, size);
                }
            }
            heap.region.free_whites(index);
            books.arenas.file(&heap.region, index as u32);
        }
        if rest > 0 {
            return heap.phase.set(Phase::Sweeping { left: rest });
        }
        books.arenas.sort_free();
        drop(books);
        heap.plan_major(!self.budget.is_bounded());
        heap.phase.set(Phase::Releasing);
    }

    fn release(&mut self) {
        let heap = self.heap;
        let wanted = if self.is_idle { 0 } else { heap.wanted_free_bytes() };
        let books = &mut *heap.books.borrow_mut();
        if !books.arenas.release(&heap.region, wanted, tuning::ARENAS_PER_RELEASE) {
            books.stats.major_collections += 1;
            heap.phase.set(Phase::Idle);
        }
    }
}
