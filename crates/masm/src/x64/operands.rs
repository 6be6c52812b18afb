//! Registers, addresses and conditions.

use colobus_abi::Compare;
use colobus_vm::compiled::layout;

use crate::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpr(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xmm(pub u8);

/// Holds every result, and is zero when an exception is pending.
pub const RAX: Gpr = Gpr(0);
pub const RCX: Gpr = Gpr(1);
pub const RDX: Gpr = Gpr(2);
pub const RBX: Gpr = Gpr(3);
pub const RSP: Gpr = Gpr(4);
pub const RBP: Gpr = Gpr(5);
pub const RSI: Gpr = Gpr(6);
/// Holds the callee's feedback on entry to a function.
pub const RDI: Gpr = Gpr(7);
pub const R8: Gpr = Gpr(8);
pub const R9: Gpr = Gpr(9);
pub const R10: Gpr = Gpr(10);
pub const SCRATCH: Gpr = Gpr(11);
pub const R12: Gpr = Gpr(12);
pub const R13: Gpr = Gpr(13);
/// Always holds `INT32_TAG`.
pub const TAG: Gpr = Gpr(14);
/// Always holds the context.
pub const CX: Gpr = Gpr(15);

/// In baseline code, the running function's first cache entry.
pub const TABLE: Gpr = R13;
/// In a stub, the stub and its cache entry.
pub const STUB: Gpr = RBX;
pub const ENTRY: Gpr = R12;

pub const XMM0: Xmm = Xmm(0);
pub const XMM1: Xmm = Xmm(1);
pub const FLOAT_SCRATCH: Xmm = Xmm(15);

/// The size of an integer operand. Writing 32 bits to a register clears the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    W8,
    W16,
    W32,
    W64,
}
pub use Width::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Gpr,
    /// A register, and the bytes in each of its steps.
    pub index: Option<(Gpr, u8)>,
    pub offset: i32,
}

impl Gpr {
    pub const fn at(self, offset: i32) -> Address {
        Address { base: self, index: None, offset }
    }
}

impl Address {
    pub const fn indexed(self, index: Gpr, scale: u8) -> Address {
        Address { index: Some((index, scale)), ..self }
    }

    pub const fn plus(self, bytes: i32) -> Address {
        Address { offset: self.offset + bytes, ..self }
    }
}

/// One of the running frame's slots.
pub const fn slot(index: i32) -> Address {
    RBP.at(index * 8)
}

impl Word {
    pub const fn address(self) -> Address {
        CX.at(layout::CX_JIT_WORDS + self as i32 * 8)
    }
}

/// A register of either kind, or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Register(u8),
    Memory(Address),
}

impl From<Gpr> for Place {
    fn from(register: Gpr) -> Place {
        Place::Register(register.0)
    }
}

impl From<Xmm> for Place {
    fn from(register: Xmm) -> Place {
        Place::Register(register.0)
    }
}

impl From<Address> for Place {
    fn from(address: Address) -> Place {
        Place::Memory(address)
    }
}

/// In the order of their encodings, in which each is next to its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cond {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Negative,
    NotNegative,
    Unordered,
    Ordered,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
}

impl Cond {
    pub const ZERO: Cond = Cond::Equal;
    pub const NOT_ZERO: Cond = Cond::NotEqual;

    /// The condition under which this one is `sense`.
    pub fn is(self, sense: bool) -> Cond {
        use Cond::*;
        let pairs = [
            [Overflow, NoOverflow],
            [Below, AboveOrEqual],
            [Equal, NotEqual],
            [BelowOrEqual, Above],
            [Negative, NotNegative],
            [Unordered, Ordered],
            [Less, GreaterOrEqual],
            [LessOrEqual, Greater],
        ];
        pairs.as_flattened()[self as usize ^ usize::from(!sense)]
    }

    pub fn of(compare: Compare, is_signed: bool) -> Cond {
        match compare {
            _ if is_signed => Cond::signed(compare),
            Compare::Equal => Cond::Equal,
            Compare::Less => Cond::Below,
            Compare::LessEqual => Cond::BelowOrEqual,
            Compare::Greater => Cond::Above,
            Compare::GreaterEqual => Cond::AboveOrEqual,
        }
    }

    pub fn signed(compare: Compare) -> Cond {
        match compare {
            Compare::Equal => Cond::Equal,
            Compare::Less => Cond::Less,
            Compare::LessEqual => Cond::LessOrEqual,
            Compare::Greater => Cond::Greater,
            Compare::GreaterEqual => Cond::GreaterOrEqual,
        }
    }
}
