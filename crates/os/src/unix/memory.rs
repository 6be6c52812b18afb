//! Mappings. Linux counts a private mapping as committed from when it is made writable.

use std::io;
use std::ops::Range;

use crate::pages::Purpose;

pub fn page_size() -> usize {
    // SAFETY: the call only reads a setting.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

pub fn address_space_limit() -> usize {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the call writes only the structure, which a failure leaves as it is.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
    limit.rlim_cur as usize
}

pub(super) const READ_WRITE: i32 = libc::PROT_READ | libc::PROT_WRITE;

pub fn reserve(len: usize, purpose: Purpose) -> io::Result<usize> {
    let (protection, flags) = match purpose {
        Purpose::Data => (libc::PROT_NONE, 0),
        Purpose::Probe => (READ_WRITE, 0),
        Purpose::Code => super::code::MAPPING,
    };
    let flags = flags | libc::MAP_PRIVATE | libc::MAP_ANON;
    // SAFETY: a new mapping, at an address that the system chooses.
    match unsafe { libc::mmap(std::ptr::null_mut(), len, protection, flags, -1, 0) } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        base => Ok(base as usize),
    }
}

/// # Safety
/// The pages are the caller's, and nothing uses them in a way that is taken away.
pub(super) unsafe fn protect(pages: Range<usize>, protection: i32) -> io::Result<()> {
    // SAFETY: the caller's promise.
    match unsafe { libc::mprotect(pages.start as *mut _, pages.len(), protection) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// # Safety
/// The pages are the caller's, and hold no code.
pub unsafe fn commit(pages: Range<usize>) -> io::Result<()> {
    // SAFETY: the caller's promise.
    unsafe { protect(pages, READ_WRITE) }
}

/// # Safety
/// The pages are the caller's, and what they hold is not needed.
pub unsafe fn discard(pages: Range<usize>) {
    // Only Linux takes the pages away for `MADV_DONTNEED`.
    let advice = if cfg!(target_os = "linux") { libc::MADV_DONTNEED } else { libc::MADV_FREE };
    // SAFETY: the caller's promise. A refusal only means that the pages stay.
    unsafe { libc::madvise(pages.start as *mut _, pages.len(), advice) };
}

pub fn populate(_pages: Range<usize>) {
    #[cfg(target_os = "linux")]
    // SAFETY: the advice changes nothing that a program can read. It is refused for pages that cannot be written.
    unsafe {
        libc::madvise(_pages.start as *mut _, _pages.len(), libc::MADV_POPULATE_WRITE);
    }
}

pub fn prefer_huge_pages(_pages: Range<usize>, _is_preferred: bool) {
    #[cfg(target_os = "linux")]
    // SAFETY: the advice changes nothing that a program can read, and so does a refusal.
    unsafe {
        libc::madvise(
            _pages.start as *mut _,
            _pages.len(),
            if _is_preferred { libc::MADV_HUGEPAGE } else { libc::MADV_NOHUGEPAGE },
        );
    }
}

/// # Safety
/// The pages are one reservation, which nothing uses again.
pub unsafe fn release(pages: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { libc::munmap(pages.start as *mut _, pages.len()) };
}

/// Has the system's allocator give back what it keeps of freed memory, if it is one that must be asked.
pub fn trim_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no preconditions.
    unsafe {
        libc::malloc_trim(0);
    }
}
