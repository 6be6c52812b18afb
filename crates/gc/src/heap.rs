//! Allocation, the write barrier and the accounts that decide when to collect.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::Range;
use std::ptr::NonNull;
use std::time::Duration;

use crate::arena::{ARENA_BYTES, Arena, Region};
use crate::large::{self, LargeCells};
use crate::{CellPtr, Collection, State, size_class, tuning};

#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The live bytes beyond which [`Heap::is_over_limit`] holds.
    pub limit: usize,
    /// Collect at every Nth allocation, poison what is freed, and verify the barrier.
    pub stress: Option<u32>,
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
    pub minor_collections: u64,
    pub major_collections: u64,
    /// By compaction.
    pub moved_cells: u64,
    pub total_pause: Duration,
    pub longest_pause: Duration,
}

/// A cell that owns something outside the heap, and the function that drops it.
pub(crate) type Finalizer = (CellPtr, unsafe fn(CellPtr));

#[derive(Default)]
pub(crate) struct SizeClass {
    /// The arena that the class's run is in.
    pub current: Option<u32>,
    /// Arenas with room, not yet allocated in since the last collection.
    pub partial: Vec<u32>,
    /// Those whose room may be in short runs, which are slow to allocate in.
    pub fragmented: Vec<u32>,
}

/// The bookkeeping that only slow paths touch.
pub(crate) struct Books {
    pub arenas: Vec<Arena>,
    pub free: Vec<u32>,
    /// Free arenas whose pages went back to the system.
    pub released: Vec<u32>,
    /// Arenas allocated in since the last collection.
    pub young: Vec<u32>,
    pub classes: [SizeClass; size_class::COUNT],
    pub large: LargeCells,
    pub finalizers: Vec<Finalizer>,
    /// The finalizers before this index belong to old cells.
    pub old_finalizers: usize,
    /// The sum of the arenas' live bytes.
    pub arena_bytes: usize,
    /// The room in fragmented arenas.
    pub fragmented_bytes: usize,
    pub allocated_at_major: u64,
    pub young_budget: usize,
    pub major_threshold: usize,
    pub stats: Stats,
}

#[repr(C)]
pub struct Heap {
    pub(crate) runs: [Run; size_class::COUNT],
    pub(crate) region: Region,
    pub(crate) config: Config,
    pub(crate) books: RefCell<Books>,
    pub(crate) remembered: RefCell<Vec<CellPtr>>,
    pub(crate) young_bytes: Cell<usize>,
    pub(crate) external_bytes: Cell<usize>,
    /// What the heap may grow to before the system is asked again.
    pub(crate) granted_bytes: Cell<usize>,
    pub(crate) stress_countdown: Cell<u32>,
}

impl Heap {
    /// Where the region's base address is, from which ids count.
    pub const BASE_OFFSET: usize = std::mem::offset_of!(Heap, region.base);

    /// Where the run of each size class is.
    pub const RUNS_OFFSET: usize = std::mem::offset_of!(Heap, runs);

    pub fn new(config: Config) -> io::Result<Heap> {
        // Arenas are not always full, and a script that passes the limit runs on to its next poll.
        let region = Region::reserve(config.limit.saturating_mul(3).saturating_add(256 << 20))?;
        let books = Books {
            fragmented_bytes: 0,
            allocated_at_major: 0,
            arenas: vec![Arena::default()],
            free: Vec::new(),
            released: Vec::new(),
            young: Vec::new(),
            classes: std::array::from_fn(|_| SizeClass::default()),
            large: LargeCells::default(),
            finalizers: Vec::new(),
            old_finalizers: 0,
            arena_bytes: 0,
            young_budget: tuning::MIN_YOUNG_BYTES,
            major_threshold: tuning::MIN_OLD_GROWTH.min(config.limit),
            stats: Stats::default(),
        };
        Ok(Heap {
            runs: std::array::from_fn(|_| Run::default()),
            region,
            config,
            books: RefCell::new(books),
            remembered: RefCell::default(),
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

    /// The collection that should precede the next call of [`Heap::allocate`], if any.
    pub fn due_collection(&self) -> Option<Collection> {
        let books = self.books.borrow();
        let is_major = if let Some(period) = self.config.stress {
            if self.stress_countdown.replace(self.stress_countdown.get().wrapping_sub(1)) > 1 {
                return None;
            }
            self.stress_countdown.set(period);
            (books.stats.minor_collections + books.stats.major_collections)
                .is_multiple_of(books.stress_period())
        } else if self.young_bytes.get() < books.young_budget {
            return None;
        } else {
            false
        };
        drop(books);
        let is_full = self.old_bytes() > self.books.borrow().major_threshold
            || self.books.borrow().is_worth_tidying(self.old_bytes());
        Some(if is_major || is_full { Collection::Major } else { Collection::Minor })
    }

    /// Uninitialized room for a cell of at least 9 bytes. Never collects. Fails only if the system
    /// or the region has no more memory.
    pub fn allocate(&self, size: usize, zeroed: bool) -> Option<NonNull<u8>> {
        if size > size_class::MAX_SMALL {
            let cell = self.books.borrow_mut().large.allocate(size.next_multiple_of(8), zeroed)?;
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
        self.young_bytes.set(self.young_bytes.get() + bytes);
        self.books.borrow_mut().stats.allocated_bytes += bytes as u64;
    }

    /// Moves a class on to its next free run.
    fn refill(&self, class: usize) -> Option<()> {
        let size = size_class::size(class);
        let mut books = self.books.borrow_mut();
        let (index, mut run) = loop {
            if let Some(index) = books.classes[class].current.map(|index| index as usize) {
                let from = books.arenas[index].watermark as usize;
                if let Some(run) = self.region.free_run(index, size, from) {
                    break (index, run);
                }
            }
            let wanted = (books.arenas_in_use() + 1) * ARENA_BYTES + tuning::CUSHION_BYTES;
            let is_short = self.region.commit(wanted).is_err();
            if is_short {
                // The next allocation collects, and so finds the heap crowded unless that makes room.
                self.young_bytes.set(self.young_bytes.get().max(books.young_budget));
            }
            let index = books.take_arena(class, self.region.committed() / ARENA_BYTES, is_short)?;
            books.classes[class].current = Some(index);
        };
        if self.config.stress.is_some() {
            // Runs of one cell send even compiled code's allocations through the countdown.
            run.end = run.start + size;
        }
        books.arenas[index].watermark = run.end as u32;
        drop(books);
        let start = self.region.start_of(index);
        self.runs[class].cursor.set(start + run.start);
        self.runs[class].end.set(start + run.end);
        self.count_young(run.len());
        Some(())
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
    fn remember(&self, owner: CellPtr, slots: Range<usize>) {
        let state = owner.state.get();
        if state == State::Old {
            owner.state.set(State::Fresh);
        } else {
            large::dirty(owner.address(), slots);
            if state == State::OldLarge {
                large::prefix(owner.address()).remembered_at.set(self.remembered.borrow().len());
            }
            owner.state.set(State::RememberedLarge);
        }
        if state != State::RememberedLarge {
            self.remembered.borrow_mut().push(owner);
        }
    }

    /// Moves the start of a large cell by `distance` bytes, a multiple of 8, and its first `head` bytes
    /// with it. The rest stays where it is, so this drops words from the front of a list, or takes them
    /// back, in constant time. Gives the cell, unless it is small or there is no room.
    ///
    /// # Safety
    /// The cell was not tenured. Before the next allocation, the caller initializes what it took back,
    /// and replaces every pointer to the cell that will be traced or used.
    pub unsafe fn slide(&self, cell: CellPtr, head: usize, distance: isize) -> Option<CellPtr> {
        if self.region.contains(cell.address()) {
            return None;
        }
        let is_remembered = cell.state.get() == State::RememberedLarge;
        // SAFETY: the caller's promise, and the header is among the bytes that move.
        let cell = unsafe {
            CellPtr::from_raw(large::slide(cell.address(), head, distance, is_remembered)? as *const _)
        };
        if is_remembered {
            self.remembered.borrow_mut()[large::prefix(cell.address()).remembered_at.get()] = cell;
        }
        Some(cell)
    }

    /// Makes a cell old at once, so that only a major collection frees it. Pointers to it then need
    /// no barrier, and weak tables that hold it need no attention in minor collections.
    pub fn tenure(&self, cell: CellPtr) {
        if self.mark(cell.address()) {
            self.remembered.borrow_mut().push(cell);
        }
    }

    /// Makes a new cell old without tracing it.
    ///
    /// # Safety
    /// Every cell that it points at is old by the next collection.
    pub unsafe fn make_old(&self, cell: CellPtr) {
        self.mark(cell.address());
        cell.state.set(if self.region.contains(cell.address()) { State::Old } else { State::OldLarge });
    }

    /// The bytes that a cell has, which may be more than it asked for.
    pub fn size_of(&self, cell: CellPtr) -> usize {
        if !self.region.contains(cell.address()) {
            return large::prefix(cell.address()).size;
        }
        self.books.borrow().arenas[self.region.arena_of(cell.address())]
            .cell_size()
            .expect("the cell is alive")
    }

    /// Returns whether the cell was unmarked.
    #[inline]
    pub(crate) fn mark(&self, cell: usize) -> bool {
        if self.region.contains(cell) {
            self.region.mark(cell)
        } else {
            !large::prefix(cell).marked.replace(true)
        }
    }

    #[inline]
    pub(crate) fn is_marked(&self, cell: usize) -> bool {
        if self.region.contains(cell) {
            self.region.is_marked(cell)
        } else {
            large::prefix(cell).marked.get()
        }
    }

    /// Has `finalize` called once the cell is dead, or the heap is dropped.
    ///
    /// # Safety
    /// `finalize` must be sound to call once on the cell, when the cells it points at may be gone.
    pub unsafe fn add_finalizer(&self, cell: CellPtr, finalize: unsafe fn(CellPtr)) {
        self.books.borrow_mut().finalizers.push((cell, finalize));
    }

    /// Counts memory that cells own outside the heap. A major collection replaces the running total
    /// by what the live cells report as they are traced.
    pub fn note_external(&self, bytes: usize) {
        self.external_bytes.set(self.external_bytes.get() + bytes);
        self.young_bytes.set(self.young_bytes.get() + bytes);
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
        unsafe { CellPtr::from_raw((self.region.base + id as usize * 8) as *const _) }
    }

    /// The bytes that survived the last collection, and those held outside the heap.
    pub fn old_bytes(&self) -> usize {
        let books = self.books.borrow();
        books.arena_bytes + books.large.old_bytes + self.external_bytes.get()
    }

    #[inline]
    pub fn limit(&self) -> usize {
        self.config.limit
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

impl Books {
    pub fn arenas_in_use(&self) -> usize {
        self.arenas.len() - self.free.len() - self.released.len()
    }

    fn take_arena(&mut self, class: usize, capacity: usize, is_short: bool) -> Option<u32> {
        let takes_fragments = is_short || self.wastes_much();
        let reused = self.classes[class].partial.pop().or_else(|| {
            let index = self.classes[class].fragmented.pop_if(|_| takes_fragments)?;
            self.fragmented_bytes -= ARENA_BYTES - self.arenas[index as usize].live as usize;
            Some(index)
        });
        let reused = reused.or_else(|| self.free.pop()).or_else(|| self.released.pop());
        let index = reused.or_else(|| {
            (self.arenas.len() < capacity).then(|| {
                self.arenas.push(Arena::default());
                self.arenas.len() as u32 - 1
            })
        })?;
        self.arenas[index as usize].class = Some(class as u8);
        self.young.push(index);
        Some(index)
    }

    fn wastes_much(&self) -> bool {
        self.fragmented_bytes > tuning::MIN_WASTE_BYTES.max(self.arena_bytes / tuning::WASTE_RATIO)
    }

    /// Whether a major collection is cheap enough to be run only to clear the garbage that fragments arenas.
    fn is_worth_tidying(&self, old_bytes: usize) -> bool {
        self.wastes_much()
            && self.stats.allocated_bytes - self.allocated_at_major > (old_bytes * tuning::TIDY_RATIO) as u64
    }

    /// In stress mode, how many collections share the cost of one walk over the whole heap.
    pub fn stress_period(&self) -> u64 {
        tuning::STRESS_MAJOR_PERIOD
            + ((self.arena_bytes + self.large.old_bytes) / tuning::STRESS_BYTES_PER_PERIOD) as u64
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        for (cell, finalize) in std::mem::take(&mut self.books.get_mut().finalizers) {
            // SAFETY: promised to `add_finalizer`, and each entry is used once.
            unsafe { finalize(cell) }
        }
    }
}
