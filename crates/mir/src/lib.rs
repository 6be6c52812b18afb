//! The optimizer's middle: MIR, how it is built from bytecode and CacheIR, and the passes over it.
//!
//! MIR is typed SSA on a graph of blocks with parameters. It is built from a [`Capture`] alone, and
//! never touches the heap, so all of this runs on the compile thread. `mir-ops.yaml` declares the ops.
//!
//! A node that relies on a check takes the checked value from the check: a load reads through the
//! result of the shape guard, and an element access takes its index from the bounds check. Passes may
//! therefore move any node as far as its operands allow.

mod bigints;
mod build;
pub mod capture;
mod cfg;
mod compounds;
mod derive;
mod generated;
mod graph;
pub mod kernel;
mod passes;
mod positions;
mod printer;
mod recover;
mod resume;
mod simplify;
mod transpile;
mod types;
mod verifier;

pub use build::{MAX_INLINE_ELEMENTS, Refusal, build};
pub use capture::Capture;
pub use generated::{Floating, Op, Remake};
pub use graph::{Block, BlockData, Graph, Node, Value};
pub use passes::{ASSERTIONS, PASSES, Pass, optimize};
pub use positions::Position;
pub use printer::{BlockText, Line};
pub use recover::Primitive;
pub use resume::{Blame, Catch, Mode, Resume, ResumePoint};
pub use types::{Area, OpInfo, Repr, ShapeId, ShapeSet, Target, Test, Type};
