//! What stops a compilation: the depth of the stack, an interrupt, or a want of memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Span, SyntaxError};

/// Whoever pays for the memory that compiling takes.
pub trait Room {
    /// Whether the work may hold so many bytes in all. If not, it is abandoned.
    fn has_room(&self, bytes: usize) -> bool;

    /// So many bytes are too few to be worth any time to save.
    fn spare_bytes(&self) -> usize {
        0
    }
}

struct Unlimited;

impl Room for Unlimited {
    fn has_room(&self, _: usize) -> bool {
        true
    }
}

/// How far the thread's stack may grow, and what else may stop the work. An interrupt leaves no room at all.
#[derive(Clone, Copy)]
pub struct StackLimit<'a> {
    pub lowest_address: usize,
    /// `usize::MAX` while the work is to be abandoned.
    interrupt: &'a AtomicUsize,
    room: &'a dyn Room,
    /// What earlier phases of the work still hold.
    held_bytes: usize,
}

impl<'a> StackLimit<'a> {
    /// For source that is known to be shallow and short.
    pub const NONE: StackLimit<'static> = StackLimit::at(0);

    /// A limit that no interrupt reaches, and that allows any amount of memory.
    pub const fn at(lowest_address: usize) -> StackLimit<'static> {
        static NEVER: AtomicUsize = AtomicUsize::new(0);
        StackLimit::new(lowest_address, &NEVER, &Unlimited)
    }

    pub const fn new(lowest_address: usize, interrupt: &'a AtomicUsize, room: &'a dyn Room) -> Self {
        StackLimit { lowest_address, interrupt, room, held_bytes: 0 }
    }

    /// The limit for a phase that runs while `bytes` more are held.
    pub fn holding(self, bytes: usize) -> Self {
        Self { held_bytes: self.held_bytes + bytes, ..self }
    }

    pub(crate) fn spare_bytes(&self) -> usize {
        self.room.spare_bytes()
    }

    #[inline]
    pub fn is_interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed) == usize::MAX
    }

    #[inline]
    pub fn check(&self, span: Span) -> Result<(), Box<SyntaxError>> {
        let marker = 0u8;
        let is_deep = (&raw const marker).addr() < self.lowest_address;
        if is_deep || self.is_interrupted() { Err(too_deep(span)) } else { Ok(()) }
    }

    /// Checks that a phase which holds `bytes` may go on. It may collect garbage, so ask now and then.
    pub fn check_memory(&self, bytes: usize) -> Result<(), Box<SyntaxError>> {
        if !self.is_interrupted() && self.room.has_room(self.held_bytes + bytes) {
            Ok(())
        } else {
            Err(Box::new(SyntaxError::stopped()))
        }
    }
}

#[cold]
fn too_deep(span: Span) -> Box<SyntaxError> {
    Box::new(SyntaxError::too_deep(span))
}
