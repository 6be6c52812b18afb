//! The optimizer's back end: MIR to LIR, register allocation, and machine code with its snapshots.
//!
//! LIR is a flat list of instructions over virtual registers, which regalloc2 reads directly. Each op has
//! a *form* that says where its operands must be. What floats in MIR is computed anew in each block that
//! uses it, since regalloc2 never rematerializes.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#![forbid(unsafe_code)]

mod allocate;
mod emit;
mod form;
mod function;
mod generated;
mod lower;
mod moves;
mod printer;
mod select;
pub mod snapshot;
mod spills;

pub use allocate::{Allocation, Allocator};
pub use emit::{Call, Compiled, Settings, generate};
pub use function::Function;
use generated::Op;
pub use lower::lower;
pub use spills::Spills;
