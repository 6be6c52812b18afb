//! The meaning of each op, written once. The interpreter calls these functions on its slow paths, and
//! compiled code calls them through [`GLUE`] when it has nothing better.

mod arithmetic;
mod calls;
mod comparisons;
mod conversions;
mod generated;
mod globals;
mod glue;
mod iteration;
mod literals;
mod properties;
mod scopes;

pub use arithmetic::*;
pub use calls::*;
pub use comparisons::*;
pub use conversions::*;
pub use generated::GLUE;
pub use globals::*;
pub use glue::Glue;
pub(crate) use glue::{FromWord, Outcome, operand};
pub use iteration::*;
pub use literals::*;
pub use properties::*;
pub use scopes::*;
