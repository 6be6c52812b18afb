//! What the standard library does not tell of a file.

use std::fs::File;

/// Whether a file has extended attributes, such as an access control list, that a new one would lack.
#[cfg(target_os = "linux")]
pub fn has_extended_attributes(file: &File) -> bool {
    use std::os::fd::AsRawFd;

    let mut names = [0u8; 64];
    // SAFETY: the descriptor is open, and the call writes no more than the array holds.
    let len = unsafe { libc::flistxattr(file.as_raw_fd(), names.as_mut_ptr().cast(), names.len()) };
    match usize::try_from(len) {
        Ok(len) => len > 0 && names[..len] != *b"security.selinux\0",
        Err(_) => std::io::Error::last_os_error().raw_os_error() == Some(libc::ERANGE),
    }
}

/// Only Linux is asked.
#[cfg(not(target_os = "linux"))]
pub fn has_extended_attributes(_: &File) -> bool {
    false
}
