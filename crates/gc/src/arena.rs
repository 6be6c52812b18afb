//! The reserved region, its arenas and its mark bitmap.
//!
//! A cell's id is its offset in the region in words, and is also the index of its mark bit. Only the
//! bit of a cell's first word is ever set.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use memmap2::{MmapMut, MmapOptions};

use crate::{CellPtr, size_class};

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

pub(crate) struct Region {
    pub base: usize,
    pub len: usize,
    bitmap: *mut u64,
    mapping: MmapMut,
}

impl Region {
    /// Reserves addresses only: the system supplies pages as they are first touched.
    pub fn reserve(bytes: usize) -> io::Result<Region> {
        let len = bytes.min(MAX_REGION_BYTES).next_multiple_of(ARENA_BYTES * 64);
        let mut mapping = MmapOptions::new().len(len + len / 64).no_reserve_swap().map_anon()?;
        let base = mapping.as_mut_ptr() as usize;
        // Huge pages spare a large heap most of its page faults and TLB misses. A refusal changes nothing else.
        #[cfg(target_os = "linux")]
        if let Some(rest) = len.checked_sub(crate::tuning::SMALL_PAGE_BYTES) {
            mapping.advise_range(memmap2::Advice::HugePage, len - rest, rest).ok();
        }
        Ok(Region { base, len, bitmap: (base + len) as *mut u64, mapping })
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
        // SAFETY: the bitmap is the tail of the mapping, and is only ever seen as cells.
        unsafe { std::slice::from_raw_parts(self.bitmap.cast(), self.len / 512) }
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
        self.marks_of(arena).iter().for_each(|word| word.set(0));
    }

    pub fn count_marks(&self, arena: usize) -> usize {
        self.marks_of(arena).iter().map(|word| word.get().count_ones() as usize).sum()
    }

    /// The first run of unmarked cells of `size` bytes at or after offset `from`, as offsets.
    pub fn free_run(&self, arena: usize, size: usize, mut from: usize) -> Option<Range<usize>> {
        let (start, end) = (self.start_of(arena), ARENA_BYTES / size * size);
        while from < end && self.is_marked(start + from) {
            from += size;
        }
        if from >= end {
            return None;
        }
        let marks = self.marks_of(arena);
        let (mut index, bit) = (from / 512, from / 8 % 64);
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
        runs.for_each(|run| {
            self.release_pages(arena * ARENA_BYTES + run.start..arena * ARENA_BYTES + run.end)
        });
    }

    /// Gives back the whole pages among some offsets that hold no live cell.
    #[cfg(unix)]
    fn release_pages(&self, offsets: Range<usize>) {
        // SAFETY: nothing points into free memory, and it is never read before a write.
        unsafe {
            let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let (start, end) = (offsets.start.next_multiple_of(page), offsets.end / page * page);
            if start < end {
                // A refusal only means that the pages stay.
                self.mapping
                    .unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, start, end - start)
                    .ok();
            }
        }
    }

    #[cfg(not(unix))]
    fn release_pages(&self, _: Range<usize>) {}
}
