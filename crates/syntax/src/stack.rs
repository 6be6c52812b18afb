//! The guard on every recursion over a program's nesting.

use crate::{Span, SyntaxError};

/// The lowest address that the thread's stack may grow down to.
#[derive(Clone, Copy, Debug)]
pub struct StackLimit(pub usize);

impl StackLimit {
    #[inline]
    pub fn check(self, span: Span) -> Result<(), Box<SyntaxError>> {
        let marker = 0u8;
        if (&raw const marker).addr() < self.0 { Err(too_deep(span)) } else { Ok(()) }
    }
}

#[cold]
fn too_deep(span: Span) -> Box<SyntaxError> {
    Box::new(SyntaxError::too_deep(span))
}
