//! Executable memory. No page is ever writable and executable at once.
//!
//! Code shares pages, which are writable for as long as it takes to copy new code in. So an arena
//! belongs to one thread, and none of its code runs meanwhile.

#![cfg(unix)]

mod free_list;

use std::cell::RefCell;
use std::io;
use std::ops::Range;
use std::rc::Rc;

use free_list::FreeList;

/// The address space that an arena reserves, and so the most code that it holds.
const CAPACITY: usize = 512 << 20;
/// Code starts on a boundary of the processor's instruction fetch.
const ALIGNMENT: usize = 32;

pub struct Arena {
    base: usize,
    page_size: usize,
    free: RefCell<FreeList>,
}

impl Arena {
    pub fn new() -> io::Result<Rc<Arena>> {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new mapping, at an address that the system chooses.
        let base = unsafe { libc::mmap(std::ptr::null_mut(), CAPACITY, libc::PROT_NONE, flags, -1, 0) };
        if base == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the call only reads a setting.
        let page_size = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        Ok(Rc::new(Arena { base: base as usize, page_size, free: RefCell::new(FreeList::new(0..CAPACITY)) }))
    }

    /// Makes a copy of position-independent code runnable.
    pub fn install(self: &Rc<Self>, bytes: &[u8]) -> io::Result<Code> {
        let size = bytes.len().max(1).next_multiple_of(ALIGNMENT);
        let start = self.free.borrow_mut().take(size).ok_or(io::ErrorKind::OutOfMemory)?;
        let code = Code { arena: self.clone(), start, len: bytes.len() };
        self.protect(code.extent(), libc::PROT_READ | libc::PROT_WRITE)?;
        // SAFETY: the range is writable, and nothing else has it.
        unsafe { std::ptr::copy_nonoverlapping(bytes.as_ptr(), code.address() as *mut u8, bytes.len()) };
        self.protect(code.extent(), libc::PROT_READ | libc::PROT_EXEC)?;
        Ok(code)
    }

    fn protect(&self, range: Range<usize>, protection: i32) -> io::Result<()> {
        let first = range.start - range.start % self.page_size;
        // SAFETY: the pages are this arena's.
        match unsafe { libc::mprotect((self.base + first) as *mut _, range.end - first, protection) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// The bytes that code takes up.
    pub fn used_bytes(&self) -> usize {
        CAPACITY - self.free.borrow().total()
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        // SAFETY: all code keeps its arena alive, so there is none left.
        unsafe { libc::munmap(self.base as *mut _, CAPACITY) };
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
        self.arena.base + self.start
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
        self.arena.free.borrow_mut().give(self.extent());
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
