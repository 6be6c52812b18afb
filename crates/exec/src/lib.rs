//! Executable memory. No page is ever writable and executable at once.
//!
//! Code shares pages, which are writable for as long as it takes to copy new code in. So an arena
//! belongs to one thread, and none of its code runs meanwhile. [`SharedCode`] has pages to itself.

mod free_list;
mod shared;

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::rc::Rc;

use colobus_os::CodePages;
use free_list::FreeList;
pub use shared::SharedCode;

/// The most code that an arena holds, where the address space has room for it.
const CAPACITY: usize = 512 << 20;
/// Code starts on a boundary of the processor's instruction fetch.
const ALIGNMENT: usize = 32;

pub struct Arena {
    pages: CodePages,
    free: RefCell<FreeList>,
}

impl Arena {
    pub fn new() -> io::Result<Rc<Arena>> {
        let pages = CodePages::reserve_at_most(CAPACITY)?;
        Ok(Rc::new(Arena { free: RefCell::new(FreeList::new(0..pages.size())), pages }))
    }

    /// Makes a copy of position-independent code runnable.
    pub fn install(self: &Rc<Self>, bytes: &[u8]) -> io::Result<Code> {
        let size = bytes.len().max(1).next_multiple_of(ALIGNMENT);
        let start = self.free.borrow_mut().take(size).ok_or(io::ErrorKind::OutOfMemory)?;
        let code = Code { arena: self.clone(), start, len: bytes.len() };
        // SAFETY: the range was free, and only this thread has the arena.
        unsafe { self.pages.write(start, bytes)? };
        Ok(code)
    }

    /// The bytes that code takes up.
    pub fn used_bytes(&self) -> usize {
        self.pages.size() - self.free.borrow().total()
    }
}

/// Installed code. It must not be running when it is dropped.
pub struct Code {
    arena: Rc<Arena>,
    start: usize,
    len: usize,
}

impl Code {
    #[inline]
    pub fn address(&self) -> usize {
        self.arena.pages.base() + self.start
    }

    pub fn bytes(&self) -> &[u8] {
        // SAFETY: installed code is readable, and does not change.
        unsafe { std::slice::from_raw_parts(self.address() as *const u8, self.len) }
    }

    fn extent(&self) -> Range<usize> {
        self.start..self.start + self.len.max(1).next_multiple_of(ALIGNMENT)
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        let extent = self.extent();
        let free = self.arena.free.borrow_mut().give(extent.clone());
        let page = colobus_os::page_size();
        let touched = extent.start / page * page..extent.end.next_multiple_of(page);
        // SAFETY: the range is free.
        unsafe { self.arena.pages.discard(free.start.max(touched.start)..free.end.min(touched.end)) };
    }
}

#[test]
fn freed_space_is_used_again() {
    let arena = Arena::new().unwrap();
    let [first, second, third] = [1, 2, 3].map(|byte| arena.install(&[byte; 5000]).unwrap());
    let address = first.address();
    drop((first, second));
    assert_eq!(arena.install(&[4; 10_000]).unwrap().address(), address);
    assert_eq!(third.bytes(), [3; 5000]);
    drop(third);
    assert_eq!(arena.used_bytes(), 0);
}
