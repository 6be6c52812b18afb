//! Reading every word of the machine stack.

/// Visits the callee-saved registers, and each word of the stack from here up to `base`.
#[inline(never)]
pub(crate) fn scan(base: usize, visit: &mut dyn FnMut(usize)) {
    let mut registers = [0; _];
    colobus_os::save_registers(&mut registers);
    // A register that this function's prologue saved is in its frame, above the frame of `scan_from_here`.
    scan_from_here(base, visit);
    std::hint::black_box(&registers);
}

#[inline(never)]
fn scan_from_here(base: usize, visit: &mut dyn FnMut(usize)) {
    for address in
        (colobus_os::stack::pointer().next_multiple_of(size_of::<usize>())..base).step_by(size_of::<usize>())
    {
        // SAFETY: the address is in this thread's stack. The volatile read takes whatever bits are there.
        visit(unsafe { (address as *const usize).read_volatile() });
    }
}

/// Overwrites the frames of a collection that has just returned. They hold cells that it traced, and the next one has
/// its frames in the same place. It would find such a cell, trace it, and leave it there again for ever.
#[inline(never)]
pub(crate) fn scrub() {
    std::hint::black_box(&mut [0u8; 8 << 10]);
}
