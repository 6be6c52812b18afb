//! The guard on every recursion over a program's nesting, which also takes interrupts.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Span, SyntaxError};

/// How far the thread's stack may grow. An interrupt leaves no room at all.
#[derive(Clone, Copy, Debug)]
pub struct StackLimit<'a> {
    pub lowest_address: usize,
    /// `usize::MAX` while the work is to be abandoned.
    pub interrupt: &'a AtomicUsize,
}

impl StackLimit<'_> {
    /// For source that is known to be shallow and short.
    pub const NONE: StackLimit<'static> = StackLimit::at(0);

    /// A limit that no interrupt reaches.
    pub const fn at(lowest_address: usize) -> StackLimit<'static> {
        static NEVER: AtomicUsize = AtomicUsize::new(0);
        StackLimit { lowest_address, interrupt: &NEVER }
    }

    #[inline]
    pub fn check(self, span: Span) -> Result<(), Box<SyntaxError>> {
        let marker = 0u8;
        let is_deep = (&raw const marker).addr() < self.lowest_address;
        if is_deep || self.interrupt.load(Ordering::Relaxed) == usize::MAX {
            Err(too_deep(span))
        } else {
            Ok(())
        }
    }
}

#[cold]
fn too_deep(span: Span) -> Box<SyntaxError> {
    Box::new(SyntaxError::too_deep(span))
}
