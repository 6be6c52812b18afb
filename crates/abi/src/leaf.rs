//! Natives that optimized code calls directly.

use std::fmt;

use crate::Types;

/// What a leaf does to the heap, beyond making new cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// Its result follows from its operands alone, and has no identity.
    Pure,
    /// Like `Pure`, but that it also reads internal fields and what they own.
    Reads,
    /// It changes internal fields and the lists that they own, and may give an object its hash.
    Writes,
}

/// A native as compiled code knows it, once its operands have the types that it declares.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Leaf {
    /// The address of an `extern "C"` function of the context, `this` and two arguments. It gives zero, having
    /// done nothing, if the call has to be made in full.
    pub entry: usize,
    pub result: Types,
    pub effect: Effect,
}

/// Leaves out the address.
impl fmt::Debug for Leaf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.effect)
    }
}
