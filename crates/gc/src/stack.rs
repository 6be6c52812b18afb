//! The machine stack: where it ends, and reading every word of it.

/// An address inside the caller's frame.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let marker = std::mem::MaybeUninit::<u8>::uninit();
    marker.as_ptr() as usize
}

/// Visits the callee-saved registers, and each word of the stack from here up to `base`.
#[inline(never)]
pub(crate) fn scan(base: usize, visit: &mut dyn FnMut(usize)) {
    let mut registers = [0; SAVED_WORDS];
    save_registers(&mut registers);
    // A register that this function's prologue saved is in its frame, above the frame of `scan_from_here`.
    scan_from_here(base, visit);
    std::hint::black_box(&registers);
}

#[inline(never)]
fn scan_from_here(base: usize, visit: &mut dyn FnMut(usize)) {
    for address in (stack_pointer().next_multiple_of(size_of::<usize>())..base).step_by(size_of::<usize>()) {
        // SAFETY: the address is in this thread's stack. The volatile read takes whatever bits are there.
        visit(unsafe { (address as *const usize).read_volatile() });
    }
}

/// Room for any platform's `jmp_buf`.
const SAVED_WORDS: usize = 128;

#[inline(always)]
fn save_registers(words: &mut [usize; SAVED_WORDS]) {
    let out = words.as_mut_ptr();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: writes eight words of the array.
    unsafe {
        std::arch::asm!(
            "mov [rax], rbx", "mov [rax + 8], rbp", "mov [rax + 16], r12", "mov [rax + 24], r13",
            "mov [rax + 32], r14", "mov [rax + 40], r15", "mov [rax + 48], rsi", "mov [rax + 56], rdi",
            in("rax") out, options(nostack, preserves_flags),
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: writes twelve words of the array.
    unsafe {
        std::arch::asm!(
            "stp x19, x20, [x0]", "stp x21, x22, [x0, 16]", "stp x23, x24, [x0, 32]",
            "stp x25, x26, [x0, 48]", "stp x27, x28, [x0, 64]", "stp x29, x30, [x0, 80]",
            in("x0") out, options(nostack, preserves_flags),
        );
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    {
        unsafe extern "C" {
            fn _setjmp(buffer: *mut usize) -> i32;
        }
        // SAFETY: the buffer is big enough, and nothing ever jumps back to it.
        unsafe { _setjmp(out) };
    }
}

/// The lowest address that this thread's stack may grow to, if the system says.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub fn thread_stack_floor() -> Option<usize> {
    let mut attributes = std::mem::MaybeUninit::uninit();
    let (mut floor, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: the attributes are used only after the first call has initialized them.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        let status = libc::pthread_attr_getstack(attributes.as_ptr(), &mut floor, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
        (status == 0).then_some(floor as usize)
    }
}

/// The lowest address that this thread's stack may grow to, if the system says.
#[cfg(target_vendor = "apple")]
pub fn thread_stack_floor() -> Option<usize> {
    // SAFETY: both calls only read the current thread's attributes.
    unsafe {
        let thread = libc::pthread_self();
        Some(libc::pthread_get_stackaddr_np(thread) as usize - libc::pthread_get_stacksize_np(thread))
    }
}

/// The lowest address that this thread's stack may grow to, if the system says.
#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple")))]
pub fn thread_stack_floor() -> Option<usize> {
    None
}
