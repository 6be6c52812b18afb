//! The optimizer's back end: MIR to LIR, register allocation, and machine code with its snapshots.
//!
//! LIR is a flat list of instructions over virtual registers, which regalloc2 reads directly. Each op has
//! a *form* that says where its operands must be. What floats in MIR is computed anew in each block that
//! uses it, since regalloc2 never rematerializes.

mod allocate;
mod form;
mod function;
mod generated;
mod lower;
mod printer;
pub mod snapshot;
mod x64;

pub use allocate::{Allocation, Allocator};
pub use function::Function;
use generated::Op;
pub use lower::lower;
pub use x64::{Compiled, Settings, generate};
