//! CacheIR: what an inline cache saw, written as a short program of guards and then an action.
//!
//! A *stub* is a program and its data. Whatever differs between otherwise equal cases (a shape, an
//! offset, a function) is in the data, so that equal programs share machine code and attaching a stub
//! patches none. The same stub has three readers: baseline code runs it, the optimizer transpiles it
//! into MIR as its only feedback, and `--dump=cacheir` prints it. `ops.yaml` declares the ops.

mod generated;
mod program;

pub use generated::*;
pub use program::{Field, FieldKind, Id, Program, Slot, Writer};
