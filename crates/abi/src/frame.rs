//! The slots of a frame, in words from its frame pointer. The stack grows down.
//!
//! ```text
//!  6…  arguments, padded with undefined to the formal count   ┐
//!  5   this                                                   │ pushed by
//!  4   new.target                                             │ the caller
//!  3   argument count                                         │
//!  2   callee                                                 │
//!  1   return address                                         ┘
//!  0   caller's frame pointer
//! -1   owner: the feedback of what is running, or zero in the frame of a stub
//! -2   position, which is odd; in an optimized frame, the code's cell
//! -3…  registers; in an optimized frame, spill slots
//! ```

pub const FIRST_ARGUMENT: i32 = 6;
pub const THIS: i32 = 5;
pub const NEW_TARGET: i32 = 4;
pub const ARGUMENT_COUNT: i32 = 3;
pub const CALLEE: i32 = 2;
pub const RETURN_ADDRESS: i32 = 1;
pub const CALLER: i32 = 0;
pub const OWNER: i32 = -1;
pub const POSITION: i32 = -2;
pub const FIRST_LOCAL: i32 = -3;

/// The words below the frame pointer that every frame has.
pub const HEADER_WORDS: usize = 2;

/// The most arguments that compiled code pushes for `apply`. The stack's slack has room for them.
pub const MAX_APPLIED: i32 = 4096;

/// What the position slot holds while the instruction at this address runs. Only 32 bits are
/// kept, so that baseline code can store them as an immediate.
#[inline]
pub fn encode_position(instruction: *const u16) -> u32 {
    instruction as u32 | 1
}
