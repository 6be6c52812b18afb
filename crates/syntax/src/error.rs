//! Why a source text was refused.

use std::fmt;

use crate::Span;

/// The kind of exception that a refusal becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The text breaks the grammar or has an early error: a `SyntaxError`.
    Syntax,
    /// The text nests more deeply than the stack allows, or passes a size limit: a `RangeError`.
    TooDeep,
    /// There was an interrupt, or no room for the work. The text may be faultless.
    Stopped,
}

/// The first error in a source text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub kind: ErrorKind,
    pub message: String,
    pub span: Span,
}

impl SyntaxError {
    pub fn new(message: impl Into<String>, span: Span) -> Self {
        Self { kind: ErrorKind::Syntax, message: abridged(message.into()), span }
    }

    pub fn too_deep(span: Span) -> Self {
        Self::too_large("Maximum call stack size exceeded", span)
    }

    pub fn stopped() -> Self {
        Self { kind: ErrorKind::Stopped, message: "Compiling was stopped".into(), span: Span::default() }
    }

    pub fn too_large(message: &str, span: Span) -> Self {
        Self { kind: ErrorKind::TooDeep, message: message.into(), span }
    }
}

/// A message quotes tokens, which may be huge. This keeps the ends of a long one.
fn abridged(message: String) -> String {
    const KEPT_BYTES: usize = 500;
    if message.len() <= 2 * KEPT_BYTES {
        return message;
    }
    let head = &message[..message.floor_char_boundary(KEPT_BYTES)];
    let tail = &message[message.ceil_char_boundary(message.len() - KEPT_BYTES)..];
    format!("{head}…{tail}")
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
