//! The lexer, the parser, early errors and scope analysis. This crate knows nothing of the heap.
//!
//! [`parse`] reads one [`Unit`]: a script, a module, the argument of `eval`, or a function that an earlier
//! parse left as a [`FunctionSummary`].

pub mod ast;
mod error;
mod lexer;
pub mod module;
mod names;
mod origins;
mod parser;
pub mod prompt;
pub mod scope;
mod source;
mod stack;
mod summary;
mod text;
mod unit;

pub use bumpalo::Bump as Arena;
pub use error::{ErrorKind, SyntaxError};
pub use lexer::Tokens;
pub use names::{Name, Names};
pub use origins::{Maker, Place, SourceMap, Translation, file_url, resolve_url, text_of_data_url};
pub use parser::Rereader;
pub use source::{Source, Span};
pub use stack::{Room, StackLimit};
pub use summary::{CodeKind, Context, FunctionSummary};
pub use text::Text;
use unit::arena_bytes;
pub use unit::{Goal, Unit, parse};
