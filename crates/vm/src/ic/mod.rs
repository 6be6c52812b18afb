//! Inline caches, and the generators of their stubs. This room never knows machine code: a stub is a CacheIR
//! program, and [`crate::Jit`] turns that into an address. It names no tool.
//!
//! Each site has an [`IcEntry`], which heads a chain of [`Stub`]s that ends in the runtime's one miss
//! stub. On a miss, a generator in `attach` looks at the operands and writes a stub for their case, and
//! the op's runtime function gives the answer. The commonest cases are also summarized in the entry,
//! where the interpreter and baseline code read them without a call.
//!
//! A stub is freed as soon as it is unlinked, even while it is running, so none may read its data after
//! an op that can run JavaScript.

mod array_sites;
mod attach;
mod caches;
mod copies;
mod fork;
pub(crate) mod lines;
pub(crate) mod megamorphic;
mod miss;
mod saved;
mod stub;
mod table;

pub use attach::int32_stub;
pub(crate) use attach::learn;
pub(crate) use caches::Caches;
pub use copies::Copying;
pub(crate) use lines::Lines;
pub use miss::{Missed, miss};
pub(crate) use saved::{load_stubs, save_stubs};
pub(crate) use stub::Summary;
pub use stub::{Case, SharedProgram, Stub};
pub use table::{IcEntry, IcTable};
