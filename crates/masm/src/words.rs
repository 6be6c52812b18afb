//! The words of the context that belong to the JIT.

use std::cell::Cell;

use colobus_vm::Cx;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    // Thunks. `thunks.rs` says how each is called.
    Runtime,
    Service,
    ServiceKeepingFloats,
    Barrier,
    NumberHelper,
    Invoke,
    Pad,
    Truthy,
    Bailout,
    /// The glue that baseline code calls when its function's budget is spent.
    TierUp,
    /// Where optimized code that is entered at a loop finds the registers of the baseline frame.
    OsrBuffer,
    /// The guards to pass before one is made to fail.
    GuardCountdown,
    /// Where a scalar passes on its way to or from the other byte order.
    Swapped,
}

impl Word {
    pub fn of(self, cx: &Cx) -> &Cell<usize> {
        &cx.jit_words[self as usize]
    }
}
