//! What compiled code knows of BigInts: their operators, and the sizes that it has special forms for.

use crate::{Arith, Bitwise};

crate::indexed_enum! {
    pub enum BigIntOp { Add, Sub, Mul, Div, Rem, And, Or, Xor, Shl, Shr, }
}

impl From<Arith> for BigIntOp {
    fn from(op: Arith) -> BigIntOp {
        match op {
            Arith::Add => BigIntOp::Add,
            Arith::Sub => BigIntOp::Sub,
            Arith::Mul => BigIntOp::Mul,
            Arith::Div => BigIntOp::Div,
            Arith::Rem => BigIntOp::Rem,
        }
    }
}

impl BigIntOp {
    pub fn of_bitwise(op: Bitwise) -> Option<BigIntOp> {
        match op {
            Bitwise::And => Some(BigIntOp::And),
            Bitwise::Or => Some(BigIntOp::Or),
            Bitwise::Xor => Some(BigIntOp::Xor),
            Bitwise::Shl => Some(BigIntOp::Shl),
            Bitwise::Shr => Some(BigIntOp::Shr),
            Bitwise::Ushr | Bitwise::Mul => None,
        }
    }

    /// The result, unless it overflows, divides by zero, or shifts by a word or more or the other way.
    #[inline]
    pub fn apply(self, lhs: i128, rhs: i128) -> Option<i128> {
        match self {
            BigIntOp::Add => lhs.checked_add(rhs),
            BigIntOp::Sub => lhs.checked_sub(rhs),
            BigIntOp::Mul => lhs.checked_mul(rhs),
            BigIntOp::Div => lhs.checked_div(rhs),
            BigIntOp::Rem => lhs.checked_rem(rhs),
            BigIntOp::And => Some(lhs & rhs),
            BigIntOp::Or => Some(lhs | rhs),
            BigIntOp::Xor => Some(lhs ^ rhs),
            _ if !(0..64).contains(&rhs) => None,
            BigIntOp::Shl => lhs.checked_mul(1 << rhs),
            BigIntOp::Shr => Some(lhs >> rhs),
        }
    }

    /// Whether the low word of the result follows from those of the operands, if a shift is by less than one.
    pub const fn wraps(self) -> bool {
        !matches!(self, BigIntOp::Div | BigIntOp::Rem | BigIntOp::Shr)
    }
}

/// A set of BigInts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BigIntSize {
    Int64,
    Uint64,
    /// Of up to [`BigIntSize::SHORT_DIGITS`], so that a few operations on them cannot pass the limit.
    Short,
}

impl BigIntSize {
    pub const SHORT_DIGITS: usize = 4;

    pub const fn word(is_signed: bool) -> BigIntSize {
        if is_signed { BigIntSize::Int64 } else { BigIntSize::Uint64 }
    }

    /// `None` unless each fits a word.
    pub const fn is_signed(self) -> Option<bool> {
        match self {
            BigIntSize::Int64 => Some(true),
            BigIntSize::Uint64 => Some(false),
            BigIntSize::Short => None,
        }
    }

    pub fn contains(self, value: i128) -> bool {
        match self {
            BigIntSize::Int64 => i64::try_from(value).is_ok(),
            BigIntSize::Uint64 => u64::try_from(value).is_ok(),
            BigIntSize::Short => true,
        }
    }
}
