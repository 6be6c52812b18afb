//! Conditions. One is only a description: its operands are read by the branch or the selection that takes it,
//! so no flags live from one operation to the next.

use colobus_abi::Compare;

use crate::{Arg, Fpr, Width};

#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cond {
    pub(crate) test: Test,
    pub(crate) sense: bool,
}

/// The left operand of an integer test is in a register or in memory. Fewer than 32 bits are compared only in
/// memory, and as unsigned.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Integers { op: Compare, is_signed: bool, width: Width, lhs: Arg, rhs: Arg },
    AnyBits { width: Width, lhs: Arg, mask: Arg },
    Doubles { op: Compare, lhs: Fpr, rhs: Arg },
    IsNan(Fpr),
    IsTruthy(Fpr),
}

impl Cond {
    const fn of(test: Test) -> Cond {
        Cond { test, sense: true }
    }

    /// The condition that this one's outcome is `sense`.
    pub fn is(self, sense: bool) -> Cond {
        Cond { test: self.test, sense: self.sense == sense }
    }

    /// It does not hold if either is NaN.
    pub fn doubles(op: Compare, lhs: Fpr, rhs: impl Into<Arg>) -> Cond {
        Cond::of(Test::Doubles { op, lhs, rhs: rhs.into() })
    }

    pub fn is_nan(double: Fpr) -> Cond {
        Cond::of(Test::IsNan(double))
    }

    /// Neither a zero nor NaN.
    pub fn is_truthy(double: Fpr) -> Cond {
        Cond::of(Test::IsTruthy(double))
    }
}

impl std::ops::Not for Cond {
    type Output = Cond;

    fn not(self) -> Cond {
        self.is(false)
    }
}

impl Width {
    pub fn compare(self, op: Compare, is_signed: bool, lhs: impl Into<Arg>, rhs: impl Into<Arg>) -> Cond {
        Cond::of(Test::Integers { op, is_signed, width: self, lhs: lhs.into(), rhs: rhs.into() })
    }

    pub fn equal(self, lhs: impl Into<Arg>, rhs: impl Into<Arg>) -> Cond {
        self.compare(Compare::Equal, false, lhs, rhs)
    }

    /// Unsigned.
    pub fn below(self, lhs: impl Into<Arg>, rhs: impl Into<Arg>) -> Cond {
        self.compare(Compare::Less, false, lhs, rhs)
    }

    /// Unsigned.
    pub fn above(self, lhs: impl Into<Arg>, rhs: impl Into<Arg>) -> Cond {
        self.compare(Compare::Greater, false, lhs, rhs)
    }

    /// Signed.
    pub fn less(self, lhs: impl Into<Arg>, rhs: impl Into<Arg>) -> Cond {
        self.compare(Compare::Less, true, lhs, rhs)
    }

    /// Signed.
    pub fn greater(self, lhs: impl Into<Arg>, rhs: impl Into<Arg>) -> Cond {
        self.compare(Compare::Greater, true, lhs, rhs)
    }

    pub fn zero(self, value: impl Into<Arg>) -> Cond {
        self.equal(value, 0)
    }

    pub fn negative(self, value: impl Into<Arg>) -> Cond {
        self.less(value, 0)
    }

    /// Some bit is set in both. For fewer than 32 bits, one of them is a constant or is in memory.
    pub fn any_bits(self, value: impl Into<Arg>, mask: impl Into<Arg>) -> Cond {
        Cond::of(Test::AnyBits { width: self, lhs: value.into(), mask: mask.into() })
    }
}
