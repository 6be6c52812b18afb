//! Code that any thread may run. Each piece has pages to itself, so writing one stops no other.

use std::io;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use colobus_os::CodePages;

use crate::CAPACITY;
use crate::free_list::FreeList;

struct Space {
    pages: CodePages,
    free: Mutex<FreeList>,
}

impl Space {
    fn get() -> Option<&'static Space> {
        static SPACE: LazyLock<Option<Space>> = LazyLock::new(|| {
            let pages = CodePages::reserve_at_most(CAPACITY).ok()?;
            Some(Space { free: Mutex::new(FreeList::new(0..pages.size())), pages })
        });
        SPACE.as_ref()
    }

    fn free(&self) -> MutexGuard<'_, FreeList> {
        self.free.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Installed code. It must not be running when it is dropped.
pub struct SharedCode {
    space: &'static Space,
    start: usize,
    size: usize,
}

impl SharedCode {
    /// Makes a copy of position-independent code runnable.
    pub fn install(bytes: &[u8]) -> io::Result<SharedCode> {
        let space = Space::get().ok_or(io::ErrorKind::OutOfMemory)?;
        let size = bytes.len().max(1).next_multiple_of(colobus_os::page_size());
        let start = space.free().take(size).ok_or(io::ErrorKind::OutOfMemory)?;
        let code = SharedCode { space, start, size };
        // SAFETY: the range was free, and is made of whole pages.
        unsafe { space.pages.write(start, bytes)? };
        Ok(code)
    }

    /// That of its pages.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Readies this thread to run the code, and gives its address.
    #[inline]
    pub fn accept(&self) -> usize {
        colobus_os::accept_code_from_another_thread();
        self.space.pages.base() + self.start
    }
}

impl Drop for SharedCode {
    fn drop(&mut self) {
        let extent = self.start..self.start + self.size;
        // SAFETY: the pages are this code's until they are given back.
        unsafe { self.space.pages.discard(extent.clone()) };
        self.space.free().give(extent);
    }
}
