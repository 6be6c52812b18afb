//! The runtime functions that stubs and compiled code call, besides those of the ops.

use crate::{BigIntOp, Compare, MathFn, MathFn2, Types};

/// A function from values to a value. None runs JavaScript, or changes what compiled code can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    /// Joins two strings.
    Concat,
    NumberToString,
    /// Makes a string of one code unit.
    CharToString,
    CompareStrings(Compare),
    /// Takes and gives numbers.
    Math(MathFn),
    Math2(MathFn2),
    Remainder,
    Random,
    BigInt(BigIntOp),
    /// `new Array(length)`. Takes the length, and the cache entry of the call.
    NewSizedArray,
    /// Whether an ordinary object has an own property. Takes it, and a string or a symbol.
    HasOwn,
    SameValue,
}

impl Helper {
    pub const fn result(self) -> Types {
        match self {
            Helper::Concat | Helper::NumberToString | Helper::CharToString => Types::STRING,
            Helper::CompareStrings(_) | Helper::HasOwn | Helper::SameValue => Types::BOOLEAN,
            Helper::Math(_) | Helper::Math2(_) | Helper::Remainder | Helper::Random => Types::DOUBLE,
            Helper::BigInt(_) => Types::BIGINT,
            Helper::NewSizedArray => Types::OBJECT,
        }
    }

    pub const fn can_throw(self) -> bool {
        matches!(self, Helper::Concat | Helper::NewSizedArray | Helper::BigInt(_))
    }
}

/// What reading an element does if it is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Missing {
    Fail,
    /// Gives undefined, unless the index is negative.
    Undefined,
    /// Gives the hole past the end, and fails on a hole within it.
    End,
}
