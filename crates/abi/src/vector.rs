//! The operations on vectors that the optimizer asks for, and that each back end has.
//!
//! A vector has some number of 32-bit lanes, or half as many of 64 bits. So a double for each lane takes two vectors.
//! A *mask* has every bit of a lane set, or none.

use crate::{Arith, Bitwise};

/// Those of a vector's 32-bit lanes that one vector of 64-bit lanes stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Half {
    Low,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorOp {
    // Of bits.
    Copy,
    And,
    Or,
    Xor,
    /// The second operand, without the bits of the first.
    Clear,
    /// The second operand where the first, a mask, is set, and elsewhere the third.
    Select,

    // Of int32s. Arithmetic wraps, and comparisons give masks.
    Add,
    Sub,
    Mul,
    Min,
    Max,
    Equal,
    Greater,
    /// By 1 to 31 bits.
    Shift(Bitwise, u8),
    IntToSingle,

    /// Any operator but the remainder, on singles.
    Single(Arith),

    // From 32 bits to 64.
    SignExtend(Half),
    ZeroExtend(Half),
    IntToDouble(Half),
    SingleToDouble(Half),

    // From two vectors of 64 bits to one of 32.
    LowWords,
    HighWords,
    /// Toward zero. What does not fit gives some int32.
    TruncateToInt,
    /// To the nearest, and halves to even. NaN, and what is too far below zero, give zero or less.
    RoundToInt,
    DoubleToSingle,

    // Of doubles.
    /// Any operator but the remainder.
    Double(Arith),
    Floor,
    Ceil,
    Trunc,
    Sqrt,
    /// NaN if the second is. Of two zeros, or if the first is NaN, it may give the second.
    DoubleMin,
    DoubleEqual,
    DoubleLess,
    DoubleLessEqual,
    /// Whether either is NaN.
    Unordered,
}
