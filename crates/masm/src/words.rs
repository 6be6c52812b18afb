//! The words of the context that belong to the JIT.

use colobus_abi::layout;

use crate::{Address, CX};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    // Thunks. `thunks.rs` says how each is called.
    Runtime,
    Service,
    ServiceKeepingFloats,
    Barrier,
    NumberHelper,
    Leaf,
    Invoke,
    Pad,
    Truthy,
    Bailout,
    /// The glue that baseline code calls when its function's budget is spent.
    TierUp,
    /// Where optimized code that is entered at a loop finds the registers of the baseline frame.
    OsrBuffer,
    /// As an int32, the guards to pass before one is made to fail. It is then negative.
    GuardCountdown,
    /// Where a scalar passes on its way to or from the other byte order.
    Swapped,
    /// The first of those in which a vector kernel leaves its totals, two to a word.
    Totals,
}

const _: () = assert!((Word::Totals as usize) < layout::JIT_WORDS);

impl Word {
    pub const fn address(self) -> Address {
        CX.at(layout::CX_JIT_WORDS + self as i32 * 8)
    }
}
