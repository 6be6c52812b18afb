//! The back end for x86-64 with SSE4.1, under the System V convention.
//!
//! The JS stack is reached through the processor's own stack pointer, so pushes and calls are single instructions,
//! and a thunk moves that pointer to the machine stack before it calls Rust.

#[cfg(feature = "disassembler")]
mod disassemble;
mod encode;
mod instructions;
mod vectors;

use colobus_abi::layout;

#[cfg(feature = "disassembler")]
pub use disassemble::disassemble;
pub(crate) use dynasmrt::x64::X64Relocation as Relocation;
pub(crate) use encode::State;

use crate::operands::Roles;
use crate::{Arg, CX, Fpr, Gpr};

const RAX: Gpr = Gpr(0);
const RCX: Gpr = Gpr(1);
const RDX: Gpr = Gpr(2);
const RBX: Gpr = Gpr(3);
const RSP: Gpr = Gpr(4);
const RBP: Gpr = Gpr(5);
const RSI: Gpr = Gpr(6);
const RDI: Gpr = Gpr(7);
const R8: Gpr = Gpr(8);
const R9: Gpr = Gpr(9);
const R10: Gpr = Gpr(10);
const R11: Gpr = Gpr(11);
const R12: Gpr = Gpr(12);
const R13: Gpr = Gpr(13);
const R14: Gpr = Gpr(14);
const R15: Gpr = Gpr(15);

pub(crate) const ROLES: Roles = Roles {
    temps: [RAX, RDX, RCX, RSI, RDI, R8, R9, R10],
    scratch: R11,
    float_scratch: Fpr(15),
    stub: RBX,
    entry: R12,
    table: R13,
    tag: R14,
    cx: R15,
    frame_pointer: RBP,
    stack_pointer: RSP,
};

/// What optimized code may keep values in, in order of number.
pub const ALLOCATABLE: &[Gpr] = &[RAX, RCX, RDX, RBX, RSI, RDI, R8, R9, R10, R12, R13];
pub const ALLOCATABLE_FLOATS: &[Fpr] = &crate::operands::floats::<15>(0);

/// Whether an operation is shortest when its destination is its first operand.
pub const IS_TWO_ADDRESS: bool = true;
/// Where a division leaves its quotient and its remainder, and where a shift wants its count.
pub const DIVISION_RESULTS: Option<[Gpr; 2]> = Some([RAX, RDX]);
pub const SHIFT_COUNT: Option<Gpr> = Some(RCX);

/// No register can be spared for it.
pub(crate) const NOT_CELL_MASK: Arg = Arg::Memory(CX.at(layout::CX_NOT_CELL_MASK));

pub(crate) const MACHINE_SP: Gpr = RSP;
/// What a call pushes.
pub(crate) const RETURN_ADDRESS_BYTES: i32 = 8;
pub(crate) const RUST_ARGUMENTS: [Gpr; 5] = [RDI, RSI, RDX, RCX, R8];
/// Of what can be allocated, what Rust may overwrite.
pub(crate) const VOLATILE: &[Gpr] = &[RAX, RCX, RDX, RSI, RDI, R8, R9, R10];
pub(crate) const VOLATILE_FLOATS: &[Fpr] = ALLOCATABLE_FLOATS;
/// What Rust expects a call to keep.
pub(crate) const KEPT: &[Gpr] = &[RBX, RBP, R12, R13, R14, R15];
pub(crate) const KEPT_FLOATS: &[Fpr] = &[];

/// Whether this processor can run the code.
pub fn is_supported() -> bool {
    std::arch::is_x86_feature_detected!("sse4.1")
}

/// The 32-bit lanes in one of this processor's vectors, or zero if it has none that are used.
pub fn vector_lanes() -> u8 {
    if std::arch::is_x86_feature_detected!("avx2") { 8 } else { 0 }
}

impl std::fmt::Display for Gpr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match ["rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"].get(usize::from(self.0)) {
            Some(name) => f.write_str(name),
            None => write!(f, "r{}", self.0),
        }
    }
}

impl std::fmt::Display for Fpr {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "xmm{}", self.0)
    }
}
