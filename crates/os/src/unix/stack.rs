//! The bounds of a thread's own stack.

use std::ops::Range;

#[inline]
pub fn thread_stack() -> Option<Range<usize>> {
    thread_local! {
        /// For the main thread, glibc reads a file to answer.
        static BOUNDS: Option<Range<usize>> = ask();
    }
    BOUNDS.with(Clone::clone)
}

#[cfg(any(target_os = "linux", target_os = "android"))]
fn ask() -> Option<Range<usize>> {
    let mut attributes = std::mem::MaybeUninit::uninit();
    let mut floor = std::ptr::null_mut();
    let mut size = 0;
    // SAFETY: the attributes are used only after the first call has initialized them.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        let status = libc::pthread_attr_getstack(attributes.as_ptr(), &mut floor, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        (status == 0).then_some(floor as usize..floor as usize + size)
    }
}

#[cfg(target_vendor = "apple")]
fn ask() -> Option<Range<usize>> {
    // SAFETY: both calls only read the current thread's attributes.
    unsafe {
        let thread = libc::pthread_self();
        let top = libc::pthread_get_stackaddr_np(thread) as usize;
        Some(top - libc::pthread_get_stacksize_np(thread)..top)
    }
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple")))]
fn ask() -> Option<Range<usize>> {
    None
}
