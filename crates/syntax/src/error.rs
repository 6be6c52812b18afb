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
        Self { kind: ErrorKind::Syntax, message: message.into(), span }
    }

    pub fn too_deep(span: Span) -> Self {
        Self::too_large("Maximum call stack size exceeded", span)
    }

    pub fn too_large(message: &str, span: Span) -> Self {
        Self { kind: ErrorKind::TooDeep, message: message.into(), span }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SyntaxError {}
