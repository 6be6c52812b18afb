//! The lexer, the parser, early errors and scope analysis. This crate knows nothing of the heap.

mod error;
mod source;
mod text;

pub use error::{ErrorKind, SyntaxError};
pub use source::{Source, Span};
pub use text::Text;
