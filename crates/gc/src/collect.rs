//! One collection, from roots to sweep.

use std::ops::Range;
use std::time::Instant;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::arena::ARENA_BYTES;
use crate::heap::Books;
use crate::{CellPtr, Heap, State, Tracer, large, size_class, stack, tuning};

/// What freed cells are filled with in stress mode: as a pointer or an id, it faults.
const POISON: u64 = 0x0000_dead_7fff_fff8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    /// Frees young cells only.
    Minor,
    Major,
}

/// The program that the heap belongs to. None of these methods may allocate.
///
/// # Safety
/// It reports every pointer to a cell that will be used again.
pub unsafe trait Client {
    /// The address just above the part of the machine stack that may point at cells.
    fn machine_stack_base(&self) -> usize;
    /// Whether a cell ends in a run of items, so that a pointer just past it may be all that the machine stack has.
    fn has_items(&self, _cell: CellPtr) -> bool {
        true
    }
    /// More words that may or may not point into cells.
    fn conservative_roots(&self) -> &[usize];
    /// Comes before the stacks are scanned, and may overwrite words there that are known to be dead.
    fn clear_dead_roots(&self) {}
    fn trace_roots(&self, tracer: &mut Tracer<'_>);
    fn trace_cell(&self, cell: CellPtr, tracer: &mut Tracer<'_>);
    /// Traces at least the slots of a large cell that lie at these addresses.
    fn trace_part(&self, cell: CellPtr, addresses: Range<usize>, tracer: &mut Tracer<'_>);
    /// Marking is over: drops weak references to cells that are not live.
    fn sweep_weak(&self, tracer: &Tracer<'_>);
    /// A collection is over, and took this long.
    fn note_pause(&self, _collection: Collection, _pause: std::time::Duration) {}
}

impl Heap {
    pub fn collect(&self, client: &impl Client, collection: Collection) {
        self.mark_and_sweep(client, collection);
        stack::scrub();
    }

    #[inline(never)]
    fn mark_and_sweep(&self, client: &impl Client, collection: Collection) {
        let started = Instant::now();
        self.retire_runs();
        client.clear_dead_roots();
        let roots = self.scan_stacks(client);
        let mut tracer = Tracer::new(self, collection);
        let remembered = self.remembered.take();
        let old_bytes = self.old_bytes();
        match collection {
            Collection::Major => self.clear_marks(),
            Collection::Minor => {
                for &cell in &remembered {
                    rescan(client, cell, &mut tracer);
                }
            }
        }
        for root in &roots {
            tracer.visit(root);
        }
        client.trace_roots(&mut tracer);
        self.drain(client, &mut tracer, |_, _| {});
        self.resolve_ephemerons(client, &mut tracer);
        client.sweep_weak(&tracer);
        if collection == Collection::Major {
            self.external_bytes.set(tracer.external_bytes);
        } else if self.config.stress.is_some() {
            self.verify(client, &mut tracer);
        }

        self.run_finalizers();
        self.sweep();
        self.plan(collection, self.old_bytes().saturating_sub(old_bytes) + remembered.len() * 32);
        let pause = started.elapsed();
        client.note_pause(collection, pause);
        let stats = &mut self.books.borrow_mut().stats;
        stats.total_pause += pause;
        stats.longest_pause = stats.longest_pause.max(pause);
    }

    /// The cells that words on the stacks may point at.
    pub(crate) fn scan_stacks(&self, client: &impl Client) -> Vec<CellPtr> {
        let books = self.books.borrow();
        let mut roots = Vec::new();
        stack::scan(client.machine_stack_base(), &mut |word| {
            roots.extend(self.find_cell(&books, word));
            // A loop in Rust may know a cell only by its end, which is where the next one starts.
            roots.extend(self.find_cell(&books, word.wrapping_sub(1)).filter(|&cell| client.has_items(cell)));
        });
        roots.extend(client.conservative_roots().iter().filter_map(|&word| self.find_cell(&books, word)));
        roots
    }

    /// Gives back the unused part of each run, so that watermarks are exact.
    pub(crate) fn retire_runs(&self) {
        let books = &mut *self.books.borrow_mut();
        for (run, class) in self.runs.iter().zip(&mut books.classes) {
            let unused = run.end.take() - run.cursor.take();
            if let Some(index) = class.current.take() {
                books.arenas[index as usize].watermark -= unused as u32;
                books.stats.allocated_bytes -= unused as u64;
            }
        }
    }

    /// Finds the cell that a word points into. It counts only if it survived the last collection or was allocated
    /// since: any other holds stale pointers.
    fn find_cell(&self, books: &Books, word: usize) -> Option<CellPtr> {
        let cell = if self.region.contains(word) {
            let index = self.region.arena_of(word);
            let arena = books.arenas.get(index)?;
            let size = arena.cell_size()?;
            let start = self.region.start_of(index);
            let offset = (word - start) / size * size;
            Some(start + offset)
                .filter(|&cell| offset < arena.watermark as usize || self.region.is_marked(cell))?
        } else {
            books.large.containing(word)?
        };
        // SAFETY: it is the start of a cell that is initialized and not yet freed.
        Some(unsafe { CellPtr::from_raw(cell as *const _) })
    }

    /// Makes the whole heap young again.
    fn clear_marks(&self) {
        let books = &mut *self.books.borrow_mut();
        books.young.clear();
        // From the top down, so that the sweep leaves the lowest arenas to be reused first.
        for (index, _) in books.arenas.iter().enumerate().rev().filter(|(_, arena)| arena.class.is_some()) {
            self.region.clear_marks(index);
            books.young.push(index as u32);
        }
        for class in &mut books.classes {
            class.partial.clear();
            class.fragmented.clear();
        }
        books.fragmented_bytes = 0;
        books.large.clear_marks();
        books.old_finalizers = 0;
    }

    fn drain(
        &self,
        client: &impl Client,
        tracer: &mut Tracer<'_>,
        mut then: impl FnMut(CellPtr, &mut Tracer<'_>),
    ) {
        // Each cell waits its turn here, while its memory is fetched.
        let mut queue = [None; tuning::PREFETCH_DISTANCE];
        let mut next = 0;
        let mut idle = 0;
        while idle < queue.len() {
            let fetched = tracer.pending.pop();
            if let Some(cell) = fetched {
                colobus_os::prefetch(cell.address());
                colobus_os::prefetch(cell.address() + 32);
            }
            let due = std::mem::replace(&mut queue[next], fetched);
            next = (next + 1) % queue.len();
            idle = if fetched.or(due).is_some() { 0 } else { idle + 1 };
            // With nothing else to wait for, as along a linked list, a cell is traced at once.
            let alone =
                || queue[(next + queue.len() - 1) % queue.len()].take_if(|_| tracer.pending.is_empty());
            let Some(cell) = due.or_else(alone) else { continue };
            cell.state.set(if self.region.contains(cell.address()) { State::Old } else { State::OldLarge });
            client.trace_cell(cell, tracer);
            then(cell, tracer);
        }
    }

    /// Files each value under the key that it waits for, so that a chain of them takes linear time.
    fn resolve_ephemerons(&self, client: &impl Client, tracer: &mut Tracer<'_>) {
        let mut waiting = FxHashMap::<usize, SmallVec<[CellPtr; 1]>>::default();
        while !tracer.ephemerons.is_empty() {
            for (key, value) in std::mem::take(&mut tracer.ephemerons) {
                if tracer.is_live(key) {
                    tracer.visit(&value);
                } else {
                    waiting.entry(key.address()).or_default().push(value);
                }
            }
            self.drain(client, tracer, |cell, tracer| {
                for value in waiting.remove(&cell.address()).iter().flatten() {
                    tracer.visit(value);
                }
            });
        }
    }

    /// Checks that no marked cell points at an unmarked one, which a missing barrier would cause.
    fn verify(&self, client: &impl Client, tracer: &mut Tracer<'_>) {
        let books = self.books.borrow();
        if !books.stats.minor_collections.is_multiple_of(books.stress_period() / tuning::STRESS_MAJOR_PERIOD)
        {
            return;
        }
        self.for_each_marked(|cell| {
            client.trace_cell(cell, tracer);
            if let Some(missed) = tracer.pending.first() {
                panic!(
                    "missing write barrier: a cell of id {} points at one of id {}",
                    cell.id.get(),
                    missed.id.get()
                );
            }
        });
    }

    pub(crate) fn for_each_marked(&self, mut visit: impl FnMut(CellPtr)) {
        let books = self.books.borrow();
        let used = (0..books.arenas.len()).filter(|&index| books.arenas[index].class.is_some());
        for index in used {
            for cell in self.region.marked_cells(index) {
                visit(cell);
            }
        }
        for cell in books.large.marked() {
            visit(cell);
        }
    }

    fn cells_of(&self, arena: usize, size: usize) -> impl Iterator<Item = usize> + use<> {
        let start = self.region.start_of(arena);
        (0..ARENA_BYTES / size).map(move |index| start + index * size)
    }

    fn run_finalizers(&self) {
        let mut books = self.books.borrow_mut();
        let first = books.old_finalizers;
        let dead: Vec<_> =
            books.finalizers.extract_if(first.., |(cell, _)| !self.is_marked(cell.address())).collect();
        books.old_finalizers = books.finalizers.len();
        drop(books);
        for (cell, finalize) in dead {
            // SAFETY: promised to `add_finalizer`, and the entry is gone.
            unsafe { finalize(cell) }
        }
    }

    /// Sorts the arenas that were allocated in by how full they now are.
    pub(crate) fn sweep(&self) {
        let books = &mut *self.books.borrow_mut();
        for index in std::mem::take(&mut books.young) {
            let arena = &mut books.arenas[index as usize];
            let class = usize::from(arena.class.expect("a young arena is in use"));
            let size = size_class::size(class);
            if self.config.stress.is_some() {
                self.poison(index as usize, size, arena.watermark as usize, arena.live as usize);
            }
            let live = self.region.count_marks(index as usize) * size;
            books.arena_bytes = books.arena_bytes + live - arena.live as usize;
            arena.live = live as u32;
            arena.watermark = 0;
            if live == 0 {
                arena.class = None;
                books.free.push(index);
            } else if (ARENA_BYTES - live) / (live / size + 1) >= tuning::MIN_RUN_BYTES {
                books.classes[class].partial.push(index);
            } else if live * 100 < ARENA_BYTES * tuning::REUSE_BELOW_PERCENT {
                books.classes[class].fragmented.push(index);
                books.fragmented_bytes += ARENA_BYTES - live;
            }
        }
        books.large.sweep();
    }

    fn poison(&self, arena: usize, size: usize, watermark: usize, once_live: usize) {
        // Cells are handed out from the start of an arena, so this covers nearly all that were in use.
        let used = (watermark + once_live).div_ceil(size);
        for cell in self.cells_of(arena, size).take(used).filter(|&cell| !self.region.is_marked(cell)) {
            // SAFETY: the cell is dead, and lies in the region.
            unsafe { std::slice::from_raw_parts_mut(cell as *mut u64, size / 8) }.fill(POISON);
        }
    }

    /// Sets the budgets for the next collections. `traced` is about the bytes that this one traced.
    fn plan(&self, collection: Collection, traced: usize) {
        let live = self.old_bytes();
        let limit = self.config.limit;
        let books = &mut *self.books.borrow_mut();
        self.young_bytes.set(0);
        if collection == Collection::Minor {
            books.stats.minor_collections += 1;
            if traced > books.young_budget / tuning::GROW_YOUNG_RATIO {
                books.young_budget *= 2;
            } else if traced < books.young_budget / tuning::SHRINK_YOUNG_RATIO {
                books.young_budget /= 2;
            }
            let most = tuning::MAX_YOUNG_BYTES.min(limit / 8);
            books.young_budget = books.young_budget.min(most).max(tuning::MIN_YOUNG_BYTES);
            return;
        }
        books.stats.major_collections += 1;
        self.granted_bytes.set(self.granted_bytes.get().min(live + tuning::GRANT_BYTES));
        books.allocated_at_major = books.stats.allocated_bytes;
        books.major_threshold = (live
            + (live * 2).clamp(tuning::MIN_OLD_GROWTH, tuning::GENEROUS_OLD_GROWTH).max(live))
        .min(limit);
        // Keep the pages that will be needed again before the next major collection.
        let wanted = (books.major_threshold.saturating_sub(live) + books.young_budget) / ARENA_BYTES;
        let surplus = books.free.len().saturating_sub(wanted);
        for index in books.free.drain(..surplus) {
            self.region.release(index as usize);
            books.released.push(index);
        }
    }
}

/// Traces an old cell that was written to.
fn rescan(client: &impl Client, cell: CellPtr, tracer: &mut Tracer<'_>) {
    if cell.state.get() == State::RememberedLarge {
        cell.state.set(State::OldLarge);
        for addresses in large::take_dirty(cell.address()) {
            client.trace_part(cell, addresses, tracer);
        }
    } else {
        tracer.pending.push(cell);
    }
}
