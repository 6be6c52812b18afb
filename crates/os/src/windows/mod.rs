//! Windows.

mod build_id;
mod memory;

use std::ops::Range;

use windows_sys::Win32::System::Threading::GetCurrentThreadStackLimits;

pub use build_id::build_id;
pub use memory::*;

/// The end of a stack is its guard pages, and the room that is kept for reporting an overflow.
const STACK_END_BYTES: usize = 64 << 10;

/// The answer is not kept, since a switch to a fiber changes it.
#[inline]
pub fn thread_stack() -> Option<Range<usize>> {
    let mut low = 0;
    let mut high = 0;
    // SAFETY: the call writes only the two numbers.
    unsafe { GetCurrentThreadStackLimits(&mut low, &mut high) };
    Some(low + STACK_END_BYTES..high)
}
