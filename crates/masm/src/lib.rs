//! The macro-assembler: one way to write machine code, for every processor that has a back end.
//!
//! It has three layers:
//!
//! - [`Instructions`] is the portable interface: three-address operations, comparisons that are part of their
//!   branch, and checked arithmetic. `x64/` and `arm64/` implement it, and each has a table of which register
//!   plays which role. Nothing else in the engine names a register or an instruction.
//! - On that stand the sequences that both compilers need to box, unbox, guard, allocate and call. They know the
//!   layout of the heap, and nothing of either tier.
//! - The thunks are the ways between Rust and compiled code.
//!
//! A sequence may overwrite [`SCRATCH`], [`FLOAT_SCRATCH`], its destination and the temps that it is given. Unless
//! it says so, the destination must differ from the inputs, and the inputs are intact when it takes a failure label.
//! An int32 in a register has a clear high half.
//!
//! Compiled code holds no absolute address of other code: what all code shares is reached through the context.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#![forbid(unsafe_code)]

mod assembler;
mod bigints;
mod calls;
mod condition;
mod heap;
mod instructions;
mod numbers;
mod objects;
mod operands;
mod strings;
#[cfg_attr(target_arch = "x86_64", path = "x64/mod.rs")]
#[cfg_attr(target_arch = "aarch64", path = "arm64/mod.rs")]
pub mod target;
mod thunks;
mod types;
mod vectors;
mod words;

pub use assembler::{Assembly, Kind, Label, Masm};
pub use calls::{Glue, pushed};
pub use condition::Cond;
pub use instructions::{Alu, FloatFn, Instructions, Shift};
pub use objects::item;
pub use operands::*;
pub use thunks::{Callbacks, Entries, Registers, Thunks};
pub use vectors::Vectors;
pub use words::Word;
