//! Addresses that are reserved at once, and get memory as they need it.

use std::io;
use std::ops::Range;

use crate::system;

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Data,
    Code,
    /// Committed from the start, as the allocator's own mappings are, only to learn whether it can be.
    Probe,
}

/// A range of addresses. Reserving one uses no memory, and none of it may be touched until it is committed.
/// Methods take offsets from its start.
pub struct Pages {
    base: usize,
    len: usize,
}

impl Pages {
    pub fn reserve(len: usize) -> io::Result<Pages> {
        Pages::reserve_for(Purpose::Data, len)
    }

    pub(crate) fn reserve_for(purpose: Purpose, len: usize) -> io::Result<Pages> {
        Ok(Pages { base: system::reserve(len, purpose)?, len })
    }

    /// Reserves `wanted` bytes, or a smaller multiple of `unit` where that is all that can be had. Of a limited
    /// address space it takes no more than one part in `parts`, since the rest of the process needs some.
    pub fn reserve_at_most(wanted: usize, unit: usize, parts: usize) -> io::Result<Pages> {
        Pages::reserve_at_most_for(Purpose::Data, wanted, unit, parts)
    }

    pub(crate) fn reserve_at_most_for(
        purpose: Purpose,
        wanted: usize,
        unit: usize,
        parts: usize,
    ) -> io::Result<Pages> {
        let mut units = wanted.min(system::address_space_limit() / parts).div_ceil(unit).max(1);
        loop {
            match Pages::reserve_for(purpose, units * unit) {
                Err(_) if units > 1 => units /= 2,
                outcome => return outcome,
            }
        }
    }

    #[inline]
    pub fn base(&self) -> usize {
        self.base
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.len
    }

    /// The addresses of the pages that some offsets touch.
    pub(crate) fn covering(&self, offsets: Range<usize>) -> Range<usize> {
        assert!(offsets.start <= offsets.end && offsets.end <= self.len);
        let page = system::page_size();
        self.base + offsets.start / page * page..self.base + offsets.end.next_multiple_of(page)
    }

    /// Has the system promise memory for a range, which starts out as zeros. A page takes room only once it
    /// is touched.
    pub fn commit(&self, offsets: Range<usize>) -> io::Result<()> {
        // SAFETY: the pages are ours, and those that are committed already do not change.
        unsafe { system::commit(self.covering(offsets)) }
    }

    /// Gives back the room that the whole pages in a committed range take. They stay committed.
    ///
    /// # Safety
    /// Nothing reads the range again before writing it.
    pub unsafe fn discard(&self, offsets: Range<usize>) {
        assert!(offsets.end <= self.len);
        let page = system::page_size();
        let pages = self.base + offsets.start.next_multiple_of(page)..self.base + offsets.end / page * page;
        if !pages.is_empty() {
            // SAFETY: the caller's promise.
            unsafe { system::discard(pages) }
        }
    }

    /// Something that any thread may call to have the system give room to a committed range now, and not when it is first
    /// used. It changes nothing that can be read, so it does no harm if the addresses are something else's by then.
    pub fn toucher(&self, offsets: Range<usize>) -> impl FnOnce() + Send + use<> {
        let pages = self.covering(offsets);
        move || system::populate(pages)
    }

    /// A hint that a range will be large and densely used.
    pub fn prefer_huge_pages(&self, offsets: Range<usize>) {
        system::prefer_huge_pages(self.covering(offsets), true);
    }

    /// Takes that hint back.
    pub fn prefer_small_pages(&self, offsets: Range<usize>) {
        system::prefer_huge_pages(self.covering(offsets), false);
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: this is the whole of one reservation.
        unsafe { system::release(self.base..self.base + self.len) }
    }
}

/// Whether the system would now promise this much more memory, as it must when the allocator asks for it.
pub fn can_commit(bytes: usize) -> bool {
    Pages::reserve_for(Purpose::Probe, bytes).is_ok()
}
