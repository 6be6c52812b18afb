//! Virtual memory, of which reserving and committing are separate requests.

use std::io;
use std::ops::Range;

use windows_sys::Win32::System::Diagnostics::Debug::FlushInstructionCache;
use windows_sys::Win32::System::Memory::{
    DiscardVirtualMemory, MEM_COMMIT, MEM_RELEASE, MEM_RESERVE, PAGE_EXECUTE_READ, PAGE_NOACCESS,
    PAGE_READWRITE, VirtualAlloc, VirtualFree, VirtualProtect,
};
use windows_sys::Win32::System::SystemInformation::GetSystemInfo;
use windows_sys::Win32::System::Threading::GetCurrentProcess;

use crate::pages::Purpose;

pub fn page_size() -> usize {
    let mut info = std::mem::MaybeUninit::uninit();
    // SAFETY: the call fills in the structure.
    unsafe {
        GetSystemInfo(info.as_mut_ptr());
        info.assume_init().dwPageSize as usize
    }
}

pub fn address_space_limit() -> usize {
    usize::MAX
}

/// # Safety
/// `address` is zero, or the range is the caller's.
unsafe fn allocate(address: usize, len: usize, kind: u32, protection: u32) -> io::Result<usize> {
    // SAFETY: the caller's promise.
    match unsafe { VirtualAlloc(address as *const _, len, kind, protection) } as usize {
        0 => Err(io::Error::last_os_error()),
        base => Ok(base),
    }
}

pub fn reserve(len: usize, purpose: Purpose) -> io::Result<usize> {
    let (kind, protection) = match purpose {
        Purpose::Data | Purpose::Code => (MEM_RESERVE, PAGE_NOACCESS),
        Purpose::Probe => (MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE),
    };
    // SAFETY: the system chooses the address.
    unsafe { allocate(0, len, kind, protection) }
}

/// # Safety
/// The pages are the caller's, and no code in them is running.
pub unsafe fn commit(pages: Range<usize>) -> io::Result<()> {
    // SAFETY: the caller's promise.
    unsafe { allocate(pages.start, pages.len(), MEM_COMMIT, PAGE_READWRITE) }.map(drop)
}

/// # Safety
/// The pages are the caller's, and nothing uses them in a way that is taken away.
unsafe fn protect(pages: Range<usize>, protection: u32) -> io::Result<()> {
    let mut before = 0;
    // SAFETY: the caller's promise.
    match unsafe { VirtualProtect(pages.start as *const _, pages.len(), protection, &mut before) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// # Safety
/// As for [`crate::CodePages::write`]. The code fits at `address`, which is in the pages.
pub unsafe fn write_code(pages: Range<usize>, address: usize, code: &[u8]) -> io::Result<()> {
    // SAFETY: the caller's promise.
    unsafe {
        commit(pages.clone())?;
        protect(pages.clone(), PAGE_READWRITE)?;
        (address as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len());
        protect(pages, PAGE_EXECUTE_READ)?;
        FlushInstructionCache(GetCurrentProcess(), address as *const _, code.len());
    }
    Ok(())
}

/// # Safety
/// The pages are the caller's, and what they hold is not needed.
pub unsafe fn discard(pages: Range<usize>) {
    // SAFETY: the caller's promise. A refusal only means that the pages stay.
    unsafe { DiscardVirtualMemory(pages.start as *mut _, pages.len()) };
}

/// Large pages need a privilege here, and cannot be committed bit by bit.
pub fn populate(_: Range<usize>) {}

pub fn prefer_huge_pages(_: Range<usize>, _: bool) {}

/// # Safety
/// The pages are one reservation, which nothing uses again.
pub unsafe fn release(pages: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { VirtualFree(pages.start as *mut _, 0, MEM_RELEASE) };
}

/// The system's allocator gives back freed memory without being asked.
pub fn trim_allocator() {}
