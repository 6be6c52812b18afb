//! The door through which the compilers reach frames, code addresses and the engine's own fields.

use std::cell::Cell;

use crate::{Cx, Feedback, Frame, Jit, Object, Tier, Value};

/// Proof that its holder has taken on the duties of a compiler. There is no other safe way to a [`Frame`].
#[derive(Clone, Copy)]
pub struct CompilerAccess<'a>(&'a Cx);

impl<'a> CompilerAccess<'a> {
    /// # Safety
    /// The holder uses a frame only until it returns, keeps to the slots that `colobus_abi::frame` gives it, and
    /// reads as a value only what was written as one. Each address that it hands over is that of code which keeps
    /// to the calling convention, and lasts as long as it can be reached.
    #[inline]
    pub unsafe fn new(cx: &'a Cx) -> Self {
        CompilerAccess(cx)
    }

    /// Gives the runtime its compilers, before any realm is made.
    pub fn install(self, jit: Box<dyn Jit>) {
        self.0.set_jit(jit);
    }

    /// Every frame, from the innermost out, each with the frame that it called.
    pub fn frames(self) -> impl Iterator<Item = (Frame, Option<Frame>)> {
        self.0.frames()
    }

    /// One of the words of the context that belong to the JIT.
    #[inline]
    pub fn word(self, index: usize) -> &'a Cell<usize> {
        &self.0.jit_words[index]
    }

    /// Sends a function's later calls to some code.
    pub fn set_entry(self, feedback: Feedback, tier: Tier, address: usize) {
        feedback.entry.set(address);
        feedback.tier.set(tier);
    }

    /// A field of an object of any class. Only the bits of one that holds an address may be used.
    pub fn field(self, object: Object, index: u32) -> Value {
        assert!(index < object.shape(self.0).layout.fields.into());
        object.internal(index)
    }
}
