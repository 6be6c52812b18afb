//! The reserved region, its arenas and its mark bitmap.
//!
//! A cell's id is its offset in the region in words, and is also the index of its mark bit. Only the
//! bit of a cell's first word is ever set.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use colobus_os::Pages;

use crate::{CellPtr, size_class, tuning};

pub(crate) const ARENA_BYTES: usize = 32 << 10;
const BITMAP_WORDS: usize = ARENA_BYTES / 8 / 64;

/// The first arena is never used, so smaller ids are free for the client's own purposes.
pub const FIRST_CELL_ID: u32 = (ARENA_BYTES / 8) as u32;

/// Ids are 32 bits, and compiled code compares them as signed immediates.
const MAX_REGION_BYTES: usize = 16 << 30;

#[derive(Clone, Copy, Default)]
pub(crate) struct Arena {
    /// `None` if the arena is free.
    pub class: Option<u8>,
    /// Every unmarked cell before this offset was allocated since the last collection.
    pub watermark: u32,
    /// The bytes marked at the last collection.
    pub live: u32,
}

impl Arena {
    pub fn cell_size(self) -> Option<usize> {
        self.class.map(|class| size_class::size(class.into()))
    }
}

/// The region has one byte of bitmap, at its end, for this many bytes of cells.
const BYTES_PER_BITMAP_BYTE: usize = 64;
/// The region is reserved and committed in multiples of this, which is a huge page.
const STEP_BYTES: usize = 2 << 20;

#[repr(C)]
pub(crate) struct Region {
    pub base: usize,
    len: usize,
    bitmap: *mut u64,
    /// The bytes, from the base on, that may be used. Their part of the bitmap may be too.
    committed: Cell<usize>,
    pages: Pages,
}

impl Region {
    /// Reserves addresses for `bytes` of cells, or for fewer if addresses are short.
    pub fn reserve(bytes: usize) -> io::Result<Region> {
        let unit = STEP_BYTES + STEP_BYTES / BYTES_PER_BITMAP_BYTE;
        let wanted = bytes.min(MAX_REGION_BYTES).div_ceil(STEP_BYTES) * unit;
        let pages = Pages::reserve_at_most(wanted, unit, tuning::ADDRESS_SPACE_PARTS)?;
        let base = pages.base();
        let len = pages.size() / unit * STEP_BYTES;
        // Huge pages spare a large heap most of its page faults and TLB misses.
        pages.prefer_huge_pages(tuning::SMALL_PAGE_BYTES.min(len)..len);
        let region = Region { base, len, bitmap: (base + len) as *mut u64, committed: Cell::new(0), pages };
        region.commit(tuning::CUSHION_BYTES * 2)?;
        Ok(region)
    }

    pub fn size(&self) -> usize {
        self.len
    }

    pub fn committed(&self) -> usize {
        self.committed.get()
    }

    /// Makes the first `bytes` usable.
    pub fn commit(&self, bytes: usize) -> io::Result<()> {
        let (start, end) = (self.committed(), bytes.next_multiple_of(STEP_BYTES));
        if end > self.len {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        if start < end {
            self.pages.commit(start..end)?;
            self.pages
                .commit(self.len + start / BYTES_PER_BITMAP_BYTE..self.len + end / BYTES_PER_BITMAP_BYTE)?;
            self.committed.set(end);
        }
        Ok(())
    }

    #[inline]
    pub fn contains(&self, address: usize) -> bool {
        address.wrapping_sub(self.base) < self.len
    }

    pub fn arena_of(&self, address: usize) -> usize {
        (address - self.base) / ARENA_BYTES
    }

    pub fn start_of(&self, arena: usize) -> usize {
        self.base + arena * ARENA_BYTES
    }

    #[inline]
    fn words(&self) -> &[Cell<u64>] {
        // SAFETY: this much of the bitmap is committed, and it is only ever seen as cells.
        unsafe {
            std::slice::from_raw_parts(self.bitmap.cast(), self.committed() / BYTES_PER_BITMAP_BYTE / 8)
        }
    }

    #[inline]
    fn bit(&self, address: usize) -> (&Cell<u64>, u64) {
        let id = (address - self.base) / 8;
        (&self.words()[id / 64], 1 << (id % 64))
    }

    #[inline]
    pub fn is_marked(&self, address: usize) -> bool {
        let (word, bit) = self.bit(address);
        word.get() & bit != 0
    }

    /// Returns whether the cell was unmarked.
    #[inline]
    pub fn mark(&self, address: usize) -> bool {
        let (word, bit) = self.bit(address);
        word.replace(word.get() | bit) & bit == 0
    }

    fn marks_of(&self, arena: usize) -> &[Cell<u64>] {
        &self.words()[arena * BITMAP_WORDS..][..BITMAP_WORDS]
    }

    pub fn clear_marks(&self, arena: usize) {
        for word in self.marks_of(arena) {
            word.set(0);
        }
    }

    pub fn count_marks(&self, arena: usize) -> usize {
        self.marks_of(arena).iter().map(|word| word.get().count_ones() as usize).sum()
    }

    /// The first run of unmarked cells of `size` bytes at or after offset `from`, as offsets.
    pub fn free_run(&self, arena: usize, size: usize, mut from: usize) -> Option<Range<usize>> {
        let start = self.start_of(arena);
        let end = ARENA_BYTES / size * size;
        while from < end && self.is_marked(start + from) {
            from += size;
        }
        if from >= end {
            return None;
        }
        let marks = self.marks_of(arena);
        let mut index = from / 512;
        let bit = from / 8 % 64;
        let mut word = marks[index].get() >> bit << bit;
        while word == 0 && index + 1 < BITMAP_WORDS {
            index += 1;
            word = marks[index].get();
        }
        Some(from..end.min((index * 64 + word.trailing_zeros() as usize) * 8))
    }

    pub fn marked_cells(&self, arena: usize) -> impl Iterator<Item = CellPtr> {
        self.marks_of(arena).iter().enumerate().flat_map(move |(index, word)| {
            let remaining =
                std::iter::successors(Some(word.get()), |&bits| Some(bits & bits.wrapping_sub(1)));
            let offsets = remaining
                .take_while(|&bits| bits != 0)
                .map(move |bits| (index * 64 + bits.trailing_zeros() as usize) * 8);
            // SAFETY: a marked cell is alive and initialized.
            offsets
                .map(move |offset| unsafe { CellPtr::from_raw((self.start_of(arena) + offset) as *const _) })
        })
    }

    /// Gives a free arena's pages back to the system.
    pub fn release(&self, arena: usize) {
        self.release_pages(arena * ARENA_BYTES..(arena + 1) * ARENA_BYTES);
    }

    /// Gives back the pages of an arena that have no marked cell of `size` bytes in them.
    pub fn release_gaps(&self, arena: usize, size: usize) {
        let runs =
            std::iter::successors(self.free_run(arena, size, 0), |run| self.free_run(arena, size, run.end));
        for run in runs {
            self.release_pages(arena * ARENA_BYTES + run.start..arena * ARENA_BYTES + run.end);
        }
    }

    /// Gives back the whole pages among some offsets that hold no live cell.
    fn release_pages(&self, offsets: Range<usize>) {
        // SAFETY: nothing points into free memory, and it is never read before a write.
        unsafe { self.pages.discard(offsets) }
    }
}
