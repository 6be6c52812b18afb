//! Registers by their roles, addresses, and what else an operation can read.

use colobus_abi::{Scalar, Special};

use crate::target::ROLES;

/// A general-purpose register, by the processor's own number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpr(pub u8);

/// A floating-point register, by the processor's own number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fpr(pub u8);

/// The registers that a back end chooses. The constants of the same names say what each is for.
pub(crate) struct Roles {
    pub temps: [Gpr; 8],
    pub scratch: Gpr,
    pub float_scratch: Fpr,
    pub stub: Gpr,
    pub entry: Gpr,
    pub table: Gpr,
    pub tag: Gpr,
    pub cx: Gpr,
    pub frame_pointer: Gpr,
    pub stack_pointer: Gpr,
}

/// These eight are free for any use, and no call keeps them. Rust returns a pair of words in the first two.
pub const T0: Gpr = ROLES.temps[0];
pub const T1: Gpr = ROLES.temps[1];
pub const T2: Gpr = ROLES.temps[2];
pub const T3: Gpr = ROLES.temps[3];
pub const T4: Gpr = ROLES.temps[4];
pub const T5: Gpr = ROLES.temps[5];
pub const T6: Gpr = ROLES.temps[6];
pub const T7: Gpr = ROLES.temps[7];

/// Holds every result, and is zero when an exception is pending.
pub const RESULT: Gpr = T0;
/// Holds the callee's feedback on entry to a function.
pub const FEEDBACK: Gpr = T4;
/// Never holds anything from one sequence to the next.
pub const SCRATCH: Gpr = ROLES.scratch;

/// In a stub, the stub and its cache entry. Rust keeps these and the rest below.
pub const STUB: Gpr = ROLES.stub;
pub const ENTRY: Gpr = ROLES.entry;
/// In baseline code, the running function's first cache entry.
pub const TABLE: Gpr = ROLES.table;
/// Always holds `INT32_TAG`.
pub const TAG: Gpr = ROLES.tag;
/// Always holds the context.
pub const CX: Gpr = ROLES.cx;
pub const FP: Gpr = ROLES.frame_pointer;
/// The end of the JS stack. It need not be the processor's own stack pointer, and is aligned only to a word.
pub const SP: Gpr = ROLES.stack_pointer;

/// Rust takes its first four doubles in these, and returns one in the first.
pub const F0: Fpr = Fpr(0);
pub const F1: Fpr = Fpr(1);
pub const F2: Fpr = Fpr(2);
pub const F3: Fpr = Fpr(3);
pub const FLOAT_SCRATCH: Fpr = ROLES.float_scratch;

/// The size of an integer operand. Writing 32 bits or fewer to a register clears the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    W8,
    W16,
    W32,
    W64,
}
pub use Width::*;

impl Width {
    pub fn of(scalar: Scalar) -> Width {
        [W8, W16, W32, W64][scalar.size().ilog2() as usize]
    }

    pub const fn bits(self) -> u8 {
        8 << self as u8
    }

    /// This many low bits of a constant, read as a signed number.
    pub(crate) const fn signed(self, constant: u64) -> i64 {
        let unused = 64 - self.bits();
        (constant << unused) as i64 >> unused
    }

    /// This many low bits of a constant.
    pub(crate) const fn unsigned(self, constant: u64) -> u64 {
        constant & (u64::MAX >> (64 - self.bits()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Gpr,
    /// A register, all 64 bits of which count, and the bytes in each of its steps: 1, 2, 4 or 8.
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

    pub fn uses(self, register: Gpr) -> bool {
        self.base == register || self.index.is_some_and(|(index, _)| index == register)
    }
}

/// One of the running frame's slots.
pub const fn slot(index: i32) -> Address {
    FP.at(index * 8)
}

/// Bits that an operation reads. It says how many, and whether they are an integer or a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arg {
    Register(Gpr),
    Float(Fpr),
    Memory(Address),
    Constant(u64),
    AddressOf(Address),
}

impl Arg {
    pub fn uses(self, register: Gpr) -> bool {
        match self {
            Arg::Register(own) => own == register,
            Arg::Memory(address) | Arg::AddressOf(address) => address.uses(register),
            Arg::Float(_) | Arg::Constant(_) => false,
        }
    }
}

macro_rules! into_arg {
    ($($ty:ty => |$value:ident| $arg:expr,)*) => {$(
        impl From<$ty> for Arg {
            fn from($value: $ty) -> Arg {
                $arg
            }
        }
    )*};
}

into_arg! {
    Gpr => |register| Arg::Register(register),
    Fpr => |register| Arg::Float(register),
    Address => |address| Arg::Memory(address),
    Special => |special| Arg::Constant(special.bits()),
    i32 => |int| Arg::Constant(int as u64),
    u32 => |int| Arg::Constant(int.into()),
    u64 => |bits| Arg::Constant(bits),
    f64 => |double| Arg::Constant(double.to_bits()),
}

/// Floating-point registers with consecutive numbers.
pub(crate) const fn floats<const COUNT: usize>(first: u8) -> [Fpr; COUNT] {
    let mut registers = [Fpr(0); COUNT];
    let mut index = 0;
    while index < COUNT {
        registers[index] = Fpr(first + index as u8);
        index += 1;
    }
    registers
}
