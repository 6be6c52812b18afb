//! Pages for machine code, none of which is ever writable and executable at once.

use std::io;
use std::ops::Range;

use crate::pages::{Pages, Purpose};
use crate::system;

/// Of a limited address space, code takes one part in this many.
const ADDRESS_SPACE_PARTS: usize = 32;
const SMALLEST_BYTES: usize = 1 << 20;

pub struct CodePages(Pages);

impl CodePages {
    /// Reserves addresses for up to `wanted` bytes of code.
    pub fn reserve_at_most(wanted: usize) -> io::Result<CodePages> {
        Pages::reserve_at_most_for(Purpose::Code, wanted, SMALLEST_BYTES, ADDRESS_SPACE_PARTS).map(CodePages)
    }

    #[inline]
    pub fn base(&self) -> usize {
        self.0.base()
    }

    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// Copies code to an offset, and makes it ready for this thread to run. If that is refused, the code
    /// that was there before still runs.
    ///
    /// # Safety
    /// Nothing refers to the bytes that are replaced, and no other thread runs code in the pages that they touch.
    pub unsafe fn write(&self, offset: usize, code: &[u8]) -> io::Result<()> {
        let pages = self.0.covering(offset..offset + code.len());
        // SAFETY: the pages are ours, and the caller promises the rest.
        unsafe { system::write_code(pages, self.base() + offset, code) }
    }

    /// Gives back the room that the whole pages among some offsets take.
    ///
    /// # Safety
    /// No code there is run again before it is written.
    pub unsafe fn discard(&self, offsets: Range<usize>) {
        // SAFETY: the caller's promise.
        unsafe { self.0.discard(offsets) }
    }
}
