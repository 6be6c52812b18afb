//! Running code: frames and calls, the interpreter, the meaning of each op, and the errors that they throw.
//!
//! This room never knows the compilers, but for the [`crate::Jit`] trait, and names no tool. It and the
//! inline caches use each other: the interpreter reads them, and a miss runs an op's function.

mod aging;
mod call;
mod compile_cache;
mod coroutine;
mod error;
mod eval;
mod feedback;
mod frame;
pub mod interpreter;
mod iterator;
pub mod ops;
pub(crate) mod shared_code;
mod stack_trace;

pub use aging::Aging;
pub use call::Args;
pub(crate) use coroutine::Step;
pub use coroutine::{AsyncFromSync, Coroutine};
pub(crate) use feedback::FeedbackData;
pub use feedback::{Feedback, Tier};
pub(crate) use frame::JsStack;
pub use frame::{Activation, Frame, Inlined};
pub use iterator::{IteratorRecord, iterate, iterator_result};
pub use stack_trace::{
    CallSite, ForeignSite, ForeignSites, SourceLocation, SourceMaps, SourceReader, name_in_source,
};
