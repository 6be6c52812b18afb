//! The runtime functions that stubs and compiled code call, besides those of the ops.

use crate::{BigIntOp, Compare, MathFn, MathFn2, Service, Types};

/// A function from values to a value. None runs JavaScript, or changes what compiled code can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    /// Joins two strings.
    Concat,
    NumberToString,
    /// Makes a string of one code unit.
    CharToString,
    CompareStrings(Compare),
    CompareBigInts(Compare),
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
            Helper::CompareStrings(_) | Helper::CompareBigInts(_) | Helper::HasOwn | Helper::SameValue => {
                Types::BOOLEAN
            }
            Helper::Math(_) | Helper::Math2(_) | Helper::Remainder | Helper::Random => Types::DOUBLE,
            Helper::BigInt(_) => Types::BIGINT,
            Helper::NewSizedArray => Types::OBJECT,
        }
    }

    pub const fn service(self) -> Service {
        match self {
            Helper::Concat => Service::Concat,
            Helper::NumberToString => Service::NumberToString,
            Helper::CharToString => Service::CharToString,
            Helper::CompareStrings(Compare::Equal) => Service::EqualStrings,
            Helper::CompareStrings(_) => Service::OrderStrings,
            Helper::Math(_) | Helper::Math2(_) | Helper::Remainder => Service::Number,
            Helper::CompareBigInts(_) => Service::CompareBigInts,
            Helper::Random => Service::Random,
            Helper::BigInt(_) => Service::BigInt,
            Helper::NewSizedArray => Service::NewSizedArray,
            Helper::HasOwn => Service::HasOwn,
            Helper::SameValue => Service::SameValue,
        }
    }

    /// The word that its service takes after the two operands, to tell the helpers that share it apart.
    pub const fn detail(self) -> u32 {
        match self {
            Helper::CompareStrings(op) | Helper::CompareBigInts(op) => op as u32,
            Helper::Math(function) => function as u32,
            Helper::Math2(function) => MathFn::ALL.len() as u32 + function as u32,
            Helper::BigInt(op) => op as u32,
            Helper::Remainder => u32::MAX,
            _ => 0,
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

/// How the elements of a typed array are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// Its buffer has a fixed size, so it knows their address and number. Out of bounds, the others fail.
    Fixed(Missing),
    /// The same, but the buffer may be lent, and has been seen to be attached.
    Lent(Missing),
    /// They reach to the end of a resizable buffer.
    Tracking,
    /// It has a length of its own, for which a resizable buffer may have become too short.
    Declared,
}

impl Extent {
    /// If the buffer has a fixed size, the offset of the view's length, and what an index past it gives.
    pub fn fixed(self) -> Option<(i32, Missing)> {
        match self {
            Extent::Fixed(missing) => Some((crate::layout::SCALAR_LENGTH, missing)),
            Extent::Lent(missing) => Some((crate::layout::SCALAR_ATTACHED_LENGTH, missing)),
            Extent::Tracking | Extent::Declared => None,
        }
    }
}
