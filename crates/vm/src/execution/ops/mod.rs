//! The meaning of each op, written once. The interpreter calls these functions on its slow paths, and
//! compiled code calls them through [`GLUE`] when it has nothing better.

mod arithmetic;
mod bindings;
mod calls;
mod classes;
mod comparisons;
mod compounds;
mod conversions;
mod coroutines;
mod generated;
mod globals;
mod glue;
mod iteration;
mod literals;
mod modules;
mod properties;
mod resources;
mod scopes;
mod spread;

pub use arithmetic::*;
pub use bindings::*;
pub use calls::*;
pub use classes::*;
pub use comparisons::*;
pub use compounds::*;
pub use conversions::*;
pub use coroutines::*;
pub use generated::GLUE;
pub use globals::*;
pub use glue::Glue;
pub(crate) use glue::{FromWord, Outcome, list, operand};
pub use iteration::*;
pub use literals::*;
pub use modules::*;
pub use properties::*;
pub use resources::*;
pub use scopes::*;
pub use spread::*;
