//! The portable interface to vectors, which each back end implements.

use colobus_abi::VectorOp;

use crate::{Address, Fpr, Label, Width};

/// A vector is held in the register that has a double of the same number. These are only for a processor whose
/// `vector_lanes` is not zero. Each may use the floating-point scratch register, and one with an address the other
/// scratch register too, which may also be that address's base.
pub trait Vectors {
    /// The destination may be any of the operands. Those past what the op takes are ignored.
    fn vector(&mut self, op: VectorOp, dst: Fpr, operands: [Fpr; 3]);
    /// Loads 32 or 64 bits into every lane of that width.
    fn splat(&mut self, width: Width, dst: Fpr, src: Address);
    /// Fills the 32-bit lanes from items of up to that width, with zero extension.
    fn load_vector(&mut self, width: Width, dst: Fpr, src: Address);
    /// Undoes [`Vectors::load_vector`]. Each lane fits the width.
    fn store_vector(&mut self, width: Width, dst: Address, src: Fpr);
    /// Jumps if any 32-bit lane is negative. It may use the scratch register.
    fn branch_any_negative(&mut self, src: Fpr, target: Label);
    /// Must come between the use of vectors and the next use of doubles.
    fn end_vectors(&mut self);
}
