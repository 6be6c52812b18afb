//! The back end for 64-bit ARM, under its standard calling convention, which Apple's agrees with here.
//!
//! The processor's own stack pointer must stay aligned to 16 bytes, so it stays on the machine stack, and the JS
//! stack is reached through an ordinary register. A call leaves its return address in the link register, and a
//! frame puts it where x86-64's call would have.
//!
//! `x16`, `x17` and `d31` belong to this module, for the operands that an instruction cannot take. `x18` belongs
//! to the system.

#[cfg(feature = "disassembler")]
mod disassemble;
mod encode;
mod instructions;
mod memory;
mod reach;
mod vectors;

#[cfg(feature = "disassembler")]
pub use disassemble::disassemble;
pub(crate) use dynasmrt::aarch64::Aarch64Relocation as Relocation;
pub(crate) use reach::State;

use crate::operands::{Roles, floats};
use crate::{Arg, Fpr, Gpr};

macro_rules! registers {
    ($kind:ident: $($number:literal)*) => { [$($kind($number)),*] };
}

const FIRST_TEMP: Gpr = Gpr(16);
const SECOND_TEMP: Gpr = Gpr(17);
const FLOAT_TEMP: Fpr = Fpr(31);
const LINK: Gpr = Gpr(30);
/// Each instruction reads this number either as zero or as the machine's stack pointer.
const ZERO: Gpr = Gpr(31);

pub(crate) const ROLES: Roles = Roles {
    temps: registers!(Gpr: 0 1 2 3 4 5 6 7),
    scratch: Gpr(15),
    float_scratch: Fpr(30),
    stub: Gpr(19),
    entry: Gpr(20),
    table: Gpr(21),
    tag: Gpr(26),
    cx: Gpr(27),
    stack_pointer: Gpr(28),
    frame_pointer: Gpr(29),
};

/// What optimized code may keep values in, in order of number.
pub const ALLOCATABLE: &[Gpr] = &registers!(Gpr: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 19 20 21 22 23 24);
pub const ALLOCATABLE_FLOATS: &[Fpr] = &floats::<30>(0);

/// Whether an operation is shortest when its destination is its first operand.
pub const IS_TWO_ADDRESS: bool = false;
/// Division and shifts take any registers.
pub const DIVISION_RESULTS: Option<[Gpr; 2]> = None;
pub const SHIFT_COUNT: Option<Gpr> = None;

pub(crate) const NOT_CELL_MASK: Arg = Arg::Register(Gpr(25));

/// It can be only the base of an address, or be added to.
pub(crate) const MACHINE_SP: Gpr = Gpr(31);
/// What a call pushes.
pub(crate) const RETURN_ADDRESS_BYTES: i32 = 0;
pub(crate) const RUST_ARGUMENTS: [Gpr; 5] = registers!(Gpr: 0 1 2 3 4);
/// Of what can be allocated, what Rust may overwrite.
pub(crate) const VOLATILE: &[Gpr] = &registers!(Gpr: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
pub(crate) const VOLATILE_FLOATS: &[Fpr] =
    &registers!(Fpr: 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 24 25 26 27 28 29);
/// What Rust expects a call to keep, and the way back to it.
pub(crate) const KEPT: &[Gpr] = &registers!(Gpr: 19 20 21 22 23 24 25 26 27 28 29 30);
pub(crate) const KEPT_FLOATS: &[Fpr] = &floats::<8>(8);

/// Whether this processor can run the code.
pub fn is_supported() -> bool {
    true
}

/// The 32-bit lanes in one of this processor's vectors.
pub fn vector_lanes() -> u8 {
    4
}

impl std::fmt::Display for Gpr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "x{}", self.0)
    }
}

impl std::fmt::Display for Fpr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "d{}", self.0)
    }
}
