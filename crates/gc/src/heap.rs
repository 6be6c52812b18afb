//! Allocation, the write barrier, and the accounts.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::Range;
use std::ptr::NonNull;
use std::time::Duration;

use crate::arena::Arenas;
use crate::finalizers::{Finalizer, Finalizers};
use crate::large::{Large, LargeCells};
use crate::major::Phase;
use crate::marking::Marking;
use crate::pace::Pace;
use crate::region::{ARENA_BYTES, Region};
use crate::{CellPtr, State, size_class, tuning};

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The live bytes beyond which [`Heap::is_over_limit`] holds.
    pub limit: usize,
    /// Collect at every Nth allocation, poison what is freed, and verify the barrier.
    pub stress: Option<u32>,
    /// Check the result of each major collection, as stress does, and panic if it is wrong.
    pub verifies: bool,
}

/// The free run that a size class is allocating from. Compiled code bumps it too.
#[derive(Default)]
#[repr(C)]
pub struct Run {
    pub cursor: Cell<usize>,
    pub end: Cell<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub allocated_bytes: u64,
    /// Those that have become old.
    pub promoted_bytes: u64,
    pub minor_collections: u64,
    /// Those among them that kept everything, and traced nothing.
    pub blind_collections: u64,
    /// Those that have finished.
    pub major_collections: u64,
    /// The pauses in which one of those went on.
    pub major_steps: u64,
    /// The cells that another thread has marked.
    pub helped_cells: u64,
    pub moved_cells: u64,
    pub total_pause: Duration,
    pub longest_pause: Duration,
}

/// The bookkeeping that only slow paths touch.
pub(crate) struct Books {
    pub arenas: Arenas,
    pub large: LargeCells,
    pub pace: Pace,
    pub stats: Stats,
}

/// The old cells that may point at young ones.
#[derive(Default)]
pub(crate) struct Remembered {
    pub small: Vec<usize>,
    pub large: Vec<Large>,
}

#[repr(C)]
pub struct Heap {
    pub(crate) runs: [Run; size_class::COUNT],
    pub(crate) region: Region,
    pub(crate) config: Config,
    pub(crate) limit: Cell<usize>,
    pub(crate) books: RefCell<Books>,
    pub(crate) remembered: RefCell<Remembered>,
    pub(crate) finalizers: RefCell<Finalizers>,
    pub(crate) phase: Cell<Phase>,
    /// Counts the major collections that have begun to mark.
    pub(crate) major_number: Cell<u32>,
    pub(crate) marking: RefCell<Option<Box<Marking>>>,
    /// Allocated since the last minor collection.
    pub(crate) young_bytes: Cell<usize>,
    /// What that is to be when the collector next has something to do.
    pub(crate) due_bytes: Cell<usize>,
    pub(crate) external_bytes: Cell<usize>,
    /// What the heap may grow to before the system is asked again.
    pub(crate) granted_bytes: Cell<usize>,
    stress_countdown: Cell<u32>,
}

impl Heap {
    /// Where the region's base address is, from which ids count.
    pub const BASE_OFFSET: usize = std::mem::offset_of!(Heap, region.base);

    /// Where the run of each size class is.
    pub const RUNS_OFFSET: usize = std::mem::offset_of!(Heap, runs);

    pub fn new(config: Config) -> io::Result<Heap> {
        let pace = Pace::new(config.limit);
        // Arenas are not always full, and a script that passes the limit runs on to its next poll.
        let region = Region::reserve(config.limit.saturating_mul(3).saturating_add(256 << 20))?;
        Ok(Heap {
            runs: std::array::from_fn(|_| Run::default()),
            region,
            config,
            limit: Cell::new(config.limit),
            due_bytes: Cell::new(pace.young_budget),
            books: RefCell::new(Books {
                arenas: Arenas::new(),
                large: LargeCells::default(),
                pace,
                stats: Stats::default(),
            }),
            remembered: RefCell::default(),
            finalizers: RefCell::default(),
            phase: Cell::new(Phase::Idle),
            major_number: Cell::new(0),
            marking: RefCell::default(),
            young_bytes: Cell::new(0),
            external_bytes: Cell::new(0),
            granted_bytes: Cell::new(tuning::GRANT_BYTES),
            stress_countdown: Cell::new(config.stress.unwrap_or(0)),
        })
    }

    /// Uninitialized room for a small cell, if its class's run has any left.
    #[inline]
    pub fn bump(&self, class: usize) -> Option<NonNull<u8>> {
        let run = &self.runs[class];
        let cell = run.cursor.get();
        if cell == run.end.get() {
            return None;
        }
        run.cursor.set(cell + size_class::size(class));
        // SAFETY: a run that is not empty lies in the region.
        Some(unsafe { NonNull::new_unchecked(cell as *mut u8) })
    }

    /// Whether [`Heap::advance`] should precede the next call of [`Heap::allocate`].
    #[inline]
    pub fn is_due(&self) -> bool {
        let Some(period) = self.config.stress else { return self.young_bytes.get() >= self.due_bytes.get() };
        let is_due = self.stress_countdown.get() <= 1;
        self.stress_countdown.update(|count| if is_due { period } else { count - 1 });
        is_due
    }

    /// Uninitialized room for a cell of at least 9 bytes. Never collects. Fails only if the system
    /// or the region has no more memory.
    pub fn allocate(&self, size: usize, zeroed: bool) -> Option<NonNull<u8>> {
        if size > size_class::MAX_SMALL {
            let major = self.major_number.get();
            let cell = self.books.borrow_mut().large.allocate(size.next_multiple_of(8), zeroed, major)?;
            self.count_young(size);
            return NonNull::new(cell as *mut u8);
        }
        let class = size_class::of(size);
        let cell = self.bump(class).or_else(|| self.refill(class).and_then(|()| self.bump(class)))?;
        if zeroed {
            // SAFETY: the cell has at least `size` bytes.
            unsafe { cell.write_bytes(0, size) };
        }
        Some(cell)
    }

    fn count_young(&self, bytes: usize) {
        self.young_bytes.update(|young| young + bytes);
        self.books.borrow_mut().stats.allocated_bytes += bytes as u64;
    }

    /// Moves a class on to its next free run.
    fn refill(&self, class: usize) -> Option<()> {
        let size = size_class::size(class);
        let is_tight = self.is_tight();
        let mut books = self.books.borrow_mut();
        let (index, mut run) = loop {
            if let Some(index) = books.arenas.classes[class].current.map(|index| index as usize) {
                let arena = books.arenas.all[index];
                if (arena.live, arena.watermark) == (0, 0) {
                    break (index, 0..ARENA_BYTES / size * size);
                }
                if let Some(run) = self.region.free_run(index, size, arena.watermark as usize) {
                    break (index, run);
                }
            }
            let wanted = books.arenas.bytes_in_use() + ARENA_BYTES + tuning::CUSHION_BYTES;
            let is_short = self.region.commit(wanted).is_err();
            if is_short {
                // The next allocation collects, and so finds the heap crowded unless that makes room.
                self.young_bytes.update(|young| young.max(books.pace.young_budget));
            }
            let count = books.arenas.all.len();
            let index =
                books.arenas.take(class, self.region.committed() / ARENA_BYTES, is_short || is_tight)?;
            if index as usize == count {
                self.region.prepare(count, || self.helpers());
            }
            books.arenas.classes[class].current = Some(index);
        };
        if self.config.stress.is_some() {
            // Runs of one cell send even compiled code's allocations through the countdown.
            run.end = run.start + size;
        }
        books.arenas.all[index].watermark = run.end as u32;
        drop(books);
        let start = self.region.start_of(index);
        self.runs[class].cursor.set(start + run.start);
        self.runs[class].end.set(start + run.end);
        self.count_young(run.len());
        Some(())
    }

    /// Gives back the unused part of each run, so that watermarks are exact.
    pub(crate) fn retire_runs(&self) {
        let Books { arenas, stats, .. } = &mut *self.books.borrow_mut();
        for (run, class) in self.runs.iter().zip(&mut arenas.classes) {
            let unused = run.end.take() - run.cursor.take();
            if let Some(index) = class.current.take() {
                arenas.all[index as usize].watermark -= unused as u32;
                stats.allocated_bytes -= unused as u64;
            }
        }
    }

    /// `None` if the cell is small.
    #[inline(always)]
    pub(crate) fn as_large(&self, cell: CellPtr) -> Option<Large> {
        // SAFETY: a cell outside the region is large.
        (!self.region.contains(cell.address())).then(|| unsafe { Large::of(cell.address()) })
    }

    /// Must follow each store of a pointer into `owner`, at address `slot`.
    #[inline]
    pub fn write_barrier(&self, owner: CellPtr, slot: usize) {
        self.write_barrier_range(owner, slot..slot + 1);
    }

    /// The barrier for a store to each of the addresses `slots`, which are not empty.
    #[inline]
    pub fn write_barrier_range(&self, owner: CellPtr, slots: Range<usize>) {
        if owner.state.get() != State::Fresh {
            self.remember(owner, slots);
        }
    }

    #[cold]
    pub(crate) fn remember(&self, owner: CellPtr, slots: Range<usize>) {
        let Some(large) = self.as_large(owner) else {
            owner.state.set(State::Fresh);
            return self.remembered.borrow_mut().small.push(owner.address());
        };
        large.dirty(slots);
        if owner.state.replace(State::RememberedLarge) != State::RememberedLarge {
            self.remembered.borrow_mut().large.push(large);
        }
    }

    /// Moves the start of a large cell by `distance` bytes, a multiple of 8, and its first `head` bytes
    /// with it. The rest stays where it is, so this drops words from the front of a list, or takes them
    /// back, in constant time. Gives the cell, unless it is small or there is no room.
    ///
    /// # Safety
    /// Before the next allocation, the caller initializes what it took back, and replaces every pointer to the cell
    /// that will be traced or used. Only plain cells have held one since a major collection began.
    pub unsafe fn slide(&self, cell: CellPtr, head: usize, distance: isize) -> Option<CellPtr> {
        // SAFETY: the caller's promise, and the header is among the bytes that move.
        unsafe { self.as_large(cell)?.slide(head, distance) }
    }

    /// Makes a cell old at once, and keeps it through any major collection that is marking. So a table that holds only
    /// such cells needs no barrier, and no attention in minor collections.
    #[inline]
    pub fn tenure(&self, cell: CellPtr) {
        if !self.is_old(cell) {
            self.promote(cell);
            self.remember(cell, self.as_large(cell).map_or(0..0, Large::addresses));
        } else if self.phase.get() == Phase::Marking && self.is_white(cell) {
            self.marking.borrow_mut().as_mut().expect("the phase says so").keep(cell);
        }
    }

    /// Makes a new cell old without tracing it.
    ///
    /// # Safety
    /// Every cell that it points at is old by the next collection, and is not white.
    pub unsafe fn make_old(&self, cell: CellPtr) {
        self.promote(cell);
        cell.state.set(if self.region.contains(cell.address()) { State::Old } else { State::OldLarge });
    }

    fn promote(&self, cell: CellPtr) {
        if let Some(large) = self.as_large(cell) {
            large.is_kept.set(true);
            large.is_aged.set(false);
        } else {
            let (marks, bit) = self.region.marks_of(cell.address());
            marks.kept.update(|kept| kept | bit);
            marks.aged.update(|aged| aged & !bit);
        }
    }

    #[inline]
    pub(crate) fn is_kept(&self, cell: CellPtr) -> bool {
        self.as_large(cell).map_or_else(|| self.region.is_kept(cell.address()), |large| large.is_kept.get())
    }

    #[inline]
    pub(crate) fn is_old(&self, cell: CellPtr) -> bool {
        if let Some(large) = self.as_large(cell) {
            return large.is_kept.get() && !large.is_aged.get();
        }
        let (marks, bit) = self.region.marks_of(cell.address());
        marks.kept.get() & !marks.aged.get() & bit != 0
    }

    #[inline]
    pub(crate) fn is_white(&self, cell: CellPtr) -> bool {
        match self.as_large(cell) {
            Some(large) => large.reached_in.get() != self.major_number.get(),
            None => self.region.whites().contains(cell.address()),
        }
    }

    /// Whether a cell has been found dead, and is yet to be freed. Only something weak can still have led to it.
    #[inline]
    pub fn is_condemned(&self, cell: CellPtr) -> bool {
        self.phase.get().has_condemned() && self.is_white(cell)
    }

    /// Lets a cell live that was found in a weak table, if [`crate::Client::prune`] has yet to remove it.
    ///
    /// # Safety
    /// The cell points at no other, and has no finalizer.
    #[inline]
    pub unsafe fn reprieve(&self, cell: CellPtr) {
        if self.phase.get() != Phase::Pruning {
            return;
        }
        match self.as_large(cell) {
            Some(large) => large.reached_in.set(self.major_number.get()),
            None => _ = self.region.whites().remove(cell.address()),
        }
    }

    /// The bytes that a cell has, which may be more than it asked for.
    pub fn size_of(&self, cell: CellPtr) -> usize {
        if let Some(large) = self.as_large(cell) {
            return large.size();
        }
        self.books.borrow().arenas.all[self.region.arena_of(cell.address())]
            .cell_size()
            .expect("the cell is alive")
    }

    /// Has `finalize` called once the cell is dead, or the heap is dropped.
    ///
    /// # Safety
    /// The cell is opaque. `finalize` must be sound to call once on it, when the cells it points at may be gone.
    pub unsafe fn add_finalizer(&self, cell: CellPtr, finalize: unsafe fn(CellPtr)) {
        // SAFETY: the caller's promise.
        self.finalizers.borrow_mut().young.push(unsafe { Finalizer::new(cell, finalize) });
    }

    /// Counts memory that cells own outside the heap. A major collection replaces the running total
    /// by what the live cells report as they are traced.
    pub fn note_external(&self, bytes: usize) {
        self.external_bytes.update(|external| external + bytes);
        self.young_bytes.update(|young| young + bytes);
    }

    /// The number that names a small cell.
    #[inline]
    pub fn id_of(&self, cell: CellPtr) -> u32 {
        ((cell.address() - self.region.base) / 8) as u32
    }

    /// # Safety
    /// `id` names a live cell of this heap.
    #[inline]
    pub unsafe fn cell_with_id(&self, id: u32) -> CellPtr {
        // SAFETY: the caller's promise.
        unsafe { CellPtr::at(self.region.base + id as usize * 8) }
    }

    /// The bytes that have survived a collection and are not yet freed, and those held outside the heap.
    pub fn old_bytes(&self) -> usize {
        let books = self.books.borrow();
        books.arenas.live_bytes + books.large.kept_bytes + self.external_bytes.get()
    }

    pub fn young_bytes(&self) -> usize {
        self.young_bytes.get()
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.books.borrow().stats;
        stats.allocated_bytes -=
            self.runs.iter().map(|run| (run.end.get() - run.cursor.get()) as u64).sum::<u64>();
        stats
    }
}

/// A helper must stop reading the cells, and finalizers must have read them, before their memory goes.
impl Drop for Heap {
    fn drop(&mut self) {
        self.marking.take();
        self.finalizers.take();
    }
}
