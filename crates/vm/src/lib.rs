//! The running engine: values, strings, shapes, objects, frames, the interpreter, the meaning of every
//! op, and the generators of inline-cache stubs. It knows the compilers only through [`Jit`], and the
//! libraries only through [`StandardLibrary`] and [`Library`].
//!
//! Each folder is a room, whose `mod.rs` says what it is for and what it never knows, and lists what the others
//! may use. They are not crates because all add methods to [`Cx`], [`Value`] and [`Object`]. A test in `xtask` holds
//! them to their rules.
//!
//! The collector scans stacks conservatively and moves nothing under running code, so values are plain
//! `Copy` data. `docs/architecture.md` lists what that leaves on trust.

pub mod compiled;
mod context;
mod execution;
pub mod ic;
pub mod limits;
mod options;
mod tasks;
mod tools;
pub mod tuning;
mod values;

pub use colobus_abi::{Class, ErrorKind, ResumeMode};
pub use colobus_gc::{Collection, Field, Gc, Guarded, Trace, Tracer, crowd};
pub use colobus_os::{accept_code_from_another_thread, build_id};
pub use colobus_persist as persist;
pub use context::*;
pub use execution::*;
pub use ic::Copying;
pub use options::{Dump, JitOptions, Options};
pub use tasks::*;
pub use tools::*;
pub use values::*;
