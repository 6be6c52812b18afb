//! The reserved region, and the bitmaps at its end.
//!
//! A cell's id is its offset in the region in words, and is also the index of its bits. Only those of a cell's first
//! word are ever set.

use std::cell::Cell;
use std::io;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use colobus_os::Pages;
use colobus_threads::{Helpers, Pool};

use crate::tuning;

pub(crate) const ARENA_BYTES: usize = 32 << 10;
/// What one word of a bitmap covers.
const STRIPE_BYTES: usize = 64 * 8;
const STRIPES: usize = ARENA_BYTES / STRIPE_BYTES;

/// The first arena is never used, so smaller ids are free for the client's own purposes.
pub const FIRST_CELL_ID: u32 = (ARENA_BYTES / 8) as u32;

/// Ids are 32 bits, and compiled code compares them as signed immediates.
const MAX_REGION_BYTES: usize = 16 << 30;
/// The region is reserved and committed in multiples of this, which is a huge page.
const STEP_BYTES: usize = 2 << 20;

/// The bits of one stripe that only the client's thread uses.
#[repr(C)]
pub(crate) struct Marks {
    /// The cell has survived a collection, and its room is not free.
    pub kept: Cell<u64>,
    /// It has survived just one, and is still young.
    pub aged: Cell<u64>,
}

const fn marks_bytes(bytes: usize) -> usize {
    bytes / STRIPE_BYTES * size_of::<Marks>()
}

const fn whites_bytes(bytes: usize) -> usize {
    bytes / STRIPE_BYTES * size_of::<u64>()
}

#[inline(always)]
fn bit_of(offset: usize) -> u64 {
    1 << (offset / 8 % 64)
}

/// The addresses of the cells whose bits are set in the words of a bitmap, the first of which covers `start`.
fn cells_of(start: usize, words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(move |(stripe, word)| {
        let remaining = std::iter::successors(Some(word), |&bits| Some(bits & bits.wrapping_sub(1)));
        let bits = remaining.take_while(|&bits| bits != 0);
        bits.map(move |bits| start + stripe * STRIPE_BYTES + bits.trailing_zeros() as usize * 8)
    })
}

/// The old cells that a major collection has not reached. One thread at a time changes them, and any may look.
#[derive(Clone, Copy)]
pub(crate) struct Whites {
    pub base: usize,
    /// Of the whole region.
    pub len: usize,
    /// Of the part that has its bitmap committed.
    covered: usize,
    words: usize,
}

impl Whites {
    #[inline(always)]
    fn word(&self, offset: usize) -> Option<&AtomicU64> {
        if offset >= self.covered {
            return None;
        }
        // SAFETY: this much of the bitmap is committed, and nothing that has a `Whites` outlasts the region.
        Some(unsafe { &*(self.words as *const AtomicU64).add(offset / STRIPE_BYTES) })
    }

    /// Any address may be asked about.
    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        let offset = address.wrapping_sub(self.base);
        self.word(offset).is_some_and(|word| word.load(Relaxed) & bit_of(offset) != 0)
    }

    /// Says whether a white cell started in the word at this address.
    #[inline(always)]
    pub fn remove(&self, address: usize) -> bool {
        let offset = address.wrapping_sub(self.base);
        let Some(word) = self.word(offset) else { return false };
        let bits = word.load(Relaxed);
        if bits & bit_of(offset) == 0 {
            return false;
        }
        word.store(bits & !bit_of(offset), Relaxed);
        true
    }

    pub fn insert(&self, cell: usize) {
        let offset = cell - self.base;
        let word = self.word(offset).expect("the cell is in the region");
        word.store(word.load(Relaxed) | bit_of(offset), Relaxed);
    }
}

#[repr(C)]
pub(crate) struct Region {
    pub base: usize,
    len: usize,
    /// The bytes, from the base on, that may be used. Their parts of the bitmaps may be too.
    committed: Cell<usize>,
    pages: Pages,
    was_touch_slow: Arc<AtomicBool>,
    has_huge_pages: Cell<bool>,
}

impl Region {
    /// Reserves addresses for `bytes` of cells, or for fewer if addresses are short.
    pub fn reserve(bytes: usize) -> io::Result<Region> {
        let unit = STEP_BYTES + marks_bytes(STEP_BYTES) + whites_bytes(STEP_BYTES);
        let wanted = bytes.min(MAX_REGION_BYTES).div_ceil(STEP_BYTES) * unit;
        let pages = Pages::reserve_at_most(wanted, unit, tuning::ADDRESS_SPACE_PARTS)?;
        let len = pages.size() / unit * STEP_BYTES;
        // Huge pages spare a large heap most of its page faults and TLB misses.
        pages.prefer_huge_pages(tuning::SMALL_PAGE_BYTES.min(len)..len);
        let region = Region {
            base: pages.base(),
            len,
            committed: Cell::new(0),
            pages,
            was_touch_slow: Arc::default(),
            has_huge_pages: Cell::new(true),
        };
        region.commit(tuning::CUSHION_BYTES * 2)?;
        Ok(region)
    }

    pub fn size(&self) -> usize {
        self.len
    }

    pub fn committed(&self) -> usize {
        self.committed.get()
    }

    fn whites_offset(&self) -> usize {
        self.len + marks_bytes(self.len)
    }

    /// Makes the first `bytes` usable.
    pub fn commit(&self, bytes: usize) -> io::Result<()> {
        let start = self.committed();
        let end = bytes.next_multiple_of(STEP_BYTES);
        if end > self.len {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        if start < end {
            // Changing the mapping waits for any helper that is touching it, so a large heap does that seldom.
            let roomy = (end + end / tuning::COMMIT_PARTS / STEP_BYTES * STEP_BYTES).min(self.len);
            self.commit_range(start..roomy).or_else(|_| self.commit_range(start..end))?;
        }
        Ok(())
    }

    fn commit_range(&self, Range { start, end }: Range<usize>) -> io::Result<()> {
        let whites = self.whites_offset();
        self.pages.commit(start..end)?;
        self.pages.commit(self.len + marks_bytes(start)..self.len + marks_bytes(end))?;
        self.pages.commit(whites + whites_bytes(start)..whites + whites_bytes(end))?;
        self.committed.set(end);
        Ok(())
    }

    /// Touches the pages of an arena that is about to be used for the first time, and some that follow, which is quicker
    /// than a fault for each. A helper touches huge pages some way ahead, since clearing one takes as long as filling it.
    pub fn prepare(&self, arena: usize, helpers: impl FnOnce() -> Option<Pool>) {
        let offset = arena * ARENA_BYTES;
        if offset < tuning::MIN_PREPARED_HEAP_BYTES || !offset.is_multiple_of(tuning::PREPARED_BYTES) {
            return;
        }
        if self.has_huge_pages.get() && self.was_touch_slow.load(Relaxed) {
            self.has_huge_pages.set(false);
            self.pages.prefer_small_pages(offset..self.len);
        }
        let ahead = offset + tuning::PREPARED_AHEAD_BYTES;
        if self.has_huge_pages.get()
            && ahead >= tuning::SMALL_PAGE_BYTES
            && ahead.is_multiple_of(STEP_BYTES)
            && let Some(helpers) = helpers()
            && self.commit(ahead + STEP_BYTES).is_ok()
        {
            helpers.spawn(Box::new(self.toucher(ahead)));
        }
        self.toucher(offset)();
    }

    fn toucher(&self, offset: usize) -> impl FnOnce() + Send + use<> {
        let touch = self.pages.toucher(offset..offset + tuning::PREPARED_BYTES);
        let was_slow = self.was_touch_slow.clone();
        move || {
            let start = Instant::now();
            touch();
            if offset >= tuning::SMALL_PAGE_BYTES && start.elapsed() > tuning::SLOW_TOUCH_TIME {
                was_slow.store(true, Relaxed);
            }
        }
    }

    #[inline(always)]
    pub fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.base) < self.len
    }

    #[inline(always)]
    pub fn arena_of(&self, address: usize) -> usize {
        address.wrapping_sub(self.base) / ARENA_BYTES
    }

    pub fn start_of(&self, arena: usize) -> usize {
        self.base + arena * ARENA_BYTES
    }

    #[inline(always)]
    pub fn marks(&self) -> &[Marks] {
        // SAFETY: this much of the bitmap is committed, and it is only ever seen as cells.
        unsafe { std::slice::from_raw_parts((self.base + self.len) as _, self.committed() / STRIPE_BYTES) }
    }

    /// The bitmap's words and the bit of the cell at an offset.
    #[inline(always)]
    pub fn locate(marks: &[Marks], offset: usize) -> (&Marks, u64) {
        (&marks[offset / STRIPE_BYTES], bit_of(offset))
    }

    #[inline(always)]
    pub fn marks_of(&self, cell: usize) -> (&Marks, u64) {
        Region::locate(self.marks(), cell - self.base)
    }

    #[inline(always)]
    pub fn whites(&self) -> Whites {
        let words = self.base + self.whites_offset();
        Whites { base: self.base, len: self.len, covered: self.committed(), words }
    }

    fn stripes(&self, arena: usize) -> &[Marks] {
        &self.marks()[arena * STRIPES..][..STRIPES]
    }

    fn white_stripes(&self, arena: usize) -> &[AtomicU64] {
        assert!((arena + 1) * ARENA_BYTES <= self.committed());
        let first = self.base + self.whites_offset() + whites_bytes(arena * ARENA_BYTES);
        // SAFETY: the arena's part of the bitmap is committed.
        unsafe { std::slice::from_raw_parts(first as _, STRIPES) }
    }

    #[inline]
    pub fn is_kept(&self, cell: usize) -> bool {
        let (marks, bit) = self.marks_of(cell);
        marks.kept.get() & bit != 0
    }

    /// Keeps each cell of `size` bytes at these addresses.
    pub fn keep_run(&self, cells: Range<usize>, size: usize) {
        let marks = self.marks();
        let mut offset = cells.start - self.base;
        let end = cells.end - self.base;
        while offset < end {
            let stripe = offset / STRIPE_BYTES;
            let mut bits = 0;
            while offset < end.min((stripe + 1) * STRIPE_BYTES) {
                bits |= bit_of(offset);
                offset += size;
            }
            marks[stripe].kept.update(|kept| kept | bits);
        }
    }

    /// Has a minor collection find an arena's aged cells anew. With `forgets`, it will not know that they were.
    pub fn unkeep_aged(&self, arena: usize, forgets: bool) {
        let remembered = if forgets { 0 } else { u64::MAX };
        for marks in self.stripes(arena) {
            marks.kept.update(|kept| kept & !marks.aged.get());
            marks.aged.update(|aged| aged & remembered);
        }
    }

    /// Forgets the aged cells that a minor collection has not found, and counts those that are aged now.
    pub fn count_aged(&self, arena: usize) -> usize {
        let mut count = 0;
        for marks in self.stripes(arena).iter().filter(|marks| marks.aged.get() != 0) {
            marks.aged.update(|aged| aged & marks.kept.get());
            count += marks.aged.get().count_ones() as usize;
        }
        count
    }

    pub fn count_kept(&self, arena: usize) -> usize {
        let stripes = self.stripes(arena);
        if stripes.iter().fold(0, |any, marks| any | marks.kept.get()) == 0 {
            return 0;
        }
        stripes.iter().map(|marks| marks.kept.get().count_ones() as usize).sum()
    }

    /// About how many gaps there are after an arena's kept cells, which are of `size` bytes.
    pub fn count_gaps(&self, arena: usize, size: usize) -> usize {
        let stripes = self.stripes(arena);
        let gaps = stripes.iter().zip(&stripes[1..]).map(|(marks, next)| {
            let both = u128::from(next.kept.get()) << 64 | u128::from(marks.kept.get());
            (marks.kept.get() & !(both.unbounded_shr(size as u32 / 8) as u64)).count_ones() as usize
        });
        gaps.sum()
    }

    /// Calls an arena's kept cells white, and no others.
    pub fn whiten(&self, arena: usize) {
        for (marks, whites) in self.stripes(arena).iter().zip(self.white_stripes(arena)) {
            whites.store(marks.kept.get(), Relaxed);
        }
    }

    /// Frees an arena's white cells.
    pub fn free_whites(&self, arena: usize) {
        for (marks, whites) in self.stripes(arena).iter().zip(self.white_stripes(arena)) {
            marks.kept.update(|kept| kept & !whites.load(Relaxed));
            whites.store(0, Relaxed);
        }
    }

    pub fn kept_cells(&self, arena: usize) -> impl Iterator<Item = usize> {
        cells_of(self.start_of(arena), self.stripes(arena).iter().map(|marks| marks.kept.get()))
    }

    /// The aged cells that a minor collection has not found.
    pub fn lost_cells(&self, arena: usize) -> impl Iterator<Item = usize> {
        let words = self.stripes(arena).iter().map(|marks| marks.aged.get() & !marks.kept.get());
        cells_of(self.start_of(arena), words)
    }

    pub fn white_cells(&self, arena: usize) -> impl Iterator<Item = usize> {
        cells_of(self.start_of(arena), self.white_stripes(arena).iter().map(|word| word.load(Relaxed)))
    }

    /// The first run of free cells of `size` bytes at or after offset `from`, as offsets.
    pub fn free_run(&self, arena: usize, size: usize, mut from: usize) -> Option<Range<usize>> {
        let start = self.start_of(arena);
        let end = ARENA_BYTES / size * size;
        while from < end && self.is_kept(start + from) {
            from += size;
        }
        if from >= end {
            return None;
        }
        let stripes = self.stripes(arena);
        let mut index = from / STRIPE_BYTES;
        let mut word = stripes[index].kept.get() & !(bit_of(from) - 1);
        while word == 0 && index + 1 < STRIPES {
            index += 1;
            word = stripes[index].kept.get();
        }
        Some(from..end.min(index * STRIPE_BYTES + word.trailing_zeros() as usize * 8))
    }

    /// Gives the pages of free arenas back to the system.
    pub fn release(&self, arenas: Range<usize>) {
        self.release_pages(arenas.start * ARENA_BYTES..arenas.end * ARENA_BYTES);
    }

    /// Gives back the pages of an arena that have no kept cell of `size` bytes in them. It has no young ones.
    pub fn release_gaps(&self, arena: usize, size: usize) {
        let runs =
            std::iter::successors(self.free_run(arena, size, 0), |run| self.free_run(arena, size, run.end));
        for run in runs {
            self.release_pages(arena * ARENA_BYTES + run.start..arena * ARENA_BYTES + run.end);
        }
    }

    /// Gives back the pages of the bitmaps that have no bit set. No major collection is under way.
    pub fn release_bitmaps(&self, arenas: usize) {
        let page = colobus_os::page_size();
        let marks = &self.marks()[..arenas * STRIPES];
        for (index, words) in marks.chunks(page / size_of::<Marks>()).enumerate() {
            if words.iter().all(|marks| marks.kept.get() | marks.aged.get() == 0) {
                // SAFETY: the page comes back as it was or as zeros, which is the same.
                unsafe { self.pages.discard(self.len + index * page..self.len + (index + 1) * page) };
            }
        }
        let whites = self.whites_offset();
        // SAFETY: as above, since no cell is white.
        unsafe { self.pages.discard(whites..whites + whites_bytes(self.committed())) };
    }

    /// Gives back the whole pages among some offsets that hold no live cell.
    fn release_pages(&self, offsets: Range<usize>) {
        // SAFETY: nothing points into free memory, and it is never read before a write.
        unsafe { self.pages.discard(offsets) }
    }
}
