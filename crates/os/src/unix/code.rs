//! Writing machine code.

pub(super) use imp::MAPPING;
pub use imp::write_code;

/// Apple's processors give each thread a switch that makes `MAP_JIT` pages either writable or executable.
#[cfg(all(target_os = "macos", target_arch = "aarch64"))]
mod imp {
    use std::io;
    use std::ops::Range;

    pub const MAPPING: (i32, i32) = (libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC, libc::MAP_JIT);

    unsafe extern "C" {
        fn sys_icache_invalidate(start: *mut libc::c_void, len: usize);
    }

    /// # Safety
    /// As for [`crate::CodePages::write`]. The code fits at `address`, which is in the pages.
    pub unsafe fn write_code(_: Range<usize>, address: usize, code: &[u8]) -> io::Result<()> {
        // SAFETY: the caller's promise, and this thread runs no generated code between the switches.
        unsafe {
            libc::pthread_jit_write_protect_np(0);
            (address as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len());
            libc::pthread_jit_write_protect_np(1);
            sys_icache_invalidate(address as *mut _, code.len());
        }
        Ok(())
    }
}

/// Elsewhere the pages are writable for as long as the copy takes.
#[cfg(not(all(target_os = "macos", target_arch = "aarch64")))]
mod imp {
    use std::io;
    use std::ops::Range;

    use crate::system::memory::{READ_WRITE, protect};

    #[cfg(target_os = "macos")]
    pub const MAPPING: (i32, i32) = (libc::PROT_NONE, libc::MAP_JIT);
    #[cfg(not(target_os = "macos"))]
    pub const MAPPING: (i32, i32) = (libc::PROT_NONE, 0);

    /// # Safety
    /// As for [`crate::CodePages::write`]. The code fits at `address`, which is in the pages.
    pub unsafe fn write_code(pages: Range<usize>, address: usize, code: &[u8]) -> io::Result<()> {
        if refuses_to_make_executable() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // SAFETY: the caller's promise.
        unsafe {
            protect(pages.clone(), READ_WRITE)?;
            (address as *mut u8).copy_from_nonoverlapping(code.as_ptr(), code.len());
            protect(pages, libc::PROT_READ | libc::PROT_EXEC)?;
            #[cfg(target_arch = "aarch64")]
            __clear_cache(address as *mut u8, (address + code.len()) as *mut u8);
        }
        Ok(())
    }

    #[cfg(target_arch = "aarch64")]
    unsafe extern "C" {
        /// From the compiler's support library. It cleans the data cache and invalidates the instruction cache
        /// of every core to their point of unification, with the barriers that ARM's manual asks for.
        fn __clear_cache(start: *mut u8, end: *mut u8);
    }

    /// A process can forbid this to itself at any time. It must be known before pages that hold code are made
    /// writable, since they could not be changed back.
    fn refuses_to_make_executable() -> bool {
        #[cfg(target_os = "linux")]
        {
            const PR_GET_MDWE: i32 = 66;
            let none: libc::c_ulong = 0;
            // SAFETY: the call only reads a setting. A kernel that lacks it gives -1.
            unsafe { libc::prctl(PR_GET_MDWE, none, none, none, none) > 0 }
        }
        #[cfg(not(target_os = "linux"))]
        false
    }
}
