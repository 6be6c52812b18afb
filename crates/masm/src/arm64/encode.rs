//! Constants, arithmetic and comparisons, each in the fewest instructions for its operands.
//!
//! dynasm encodes the forms that differ only in their registers. Where an immediate, a size or a condition is
//! chosen at run time, the fields are put together here.

use colobus_abi::Compare;
use colobus_abi::value::INT32_TAG;
use dynasmrt::DynasmApi;
use dynasmrt::aarch64::{encode_logical_immediate_32bit, encode_logical_immediate_64bit};

use super::{FIRST_TEMP, FLOAT_TEMP, SECOND_TEMP, ZERO};
use crate::condition::Test;
use crate::*;

macro_rules! asm {
    ($masm:expr; $($line:tt)*) => {{
        $masm.keep_in_reach(0);
        let ops = &mut $masm.ops;
        // dynasm converts each register number, even one that is a `u8` already.
        #[allow(clippy::useless_conversion)]
        {
            dynasmrt::dynasm!(ops; .arch aarch64; $($line)*)
        }
    }};
}

/// An instruction on registers that are all of one width, in which 31 is zero.
macro_rules! sized {
    ($masm:expr, $width:expr; $op:ident $($register:expr),+) => {
        if $width == W64 {
            asm!($masm; $op $(X($register.0)),+)
        } else {
            asm!($masm; $op $(W($register.0)),+)
        }
    };
}
pub(super) use {asm, sized};

/// A condition code. Its negation differs in the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Flags(pub u8);

impl Flags {
    pub const EQUAL: Flags = Flags(0);
    pub const CARRY: Flags = Flags(2);
    pub const NEGATIVE: Flags = Flags(4);
    pub const OVERFLOW: Flags = Flags(6);
    pub const HIGHER: Flags = Flags(8);
    const GREATER_EQUAL: Flags = Flags(10);
    const GREATER: Flags = Flags(12);

    pub fn is(self, sense: bool) -> Flags {
        Flags(self.0 ^ u8::from(!sense))
    }

    fn of_integers(op: Compare, is_signed: bool) -> Flags {
        let [at_least, greater] =
            if is_signed { [Flags::GREATER_EQUAL, Flags::GREATER] } else { [Flags::CARRY, Flags::HIGHER] };
        match op {
            Compare::Equal => Flags::EQUAL,
            Compare::Less => at_least.is(false),
            Compare::LessEqual => greater.is(false),
            Compare::Greater => greater,
            Compare::GreaterEqual => at_least,
        }
    }

    /// An unordered comparison sets only carry and overflow, which makes none of these hold.
    fn of_doubles(op: Compare) -> Flags {
        match op {
            Compare::Equal => Flags::EQUAL,
            Compare::Less => Flags::NEGATIVE,
            Compare::LessEqual => Flags::HIGHER.is(false),
            Compare::Greater => Flags::GREATER,
            Compare::GreaterEqual => Flags::GREATER_EQUAL,
        }
    }
}

/// The fields that most instructions have: the width, the destination and the first source.
pub(super) fn fields(width: Width, dst: Gpr, src: Gpr) -> u32 {
    u32::from(width == W64) << 31 | u32::from(src.0) << 5 | u32::from(dst.0)
}

/// The fields of an addition's immediate: 12 bits, which may be shifted left by 12.
fn sum_immediate(magnitude: u64) -> Option<u32> {
    match magnitude {
        0..0x1000 => Some((magnitude as u32) << 10),
        0x1000..0x100_0000 if magnitude.is_multiple_of(0x1000) => {
            Some(1 << 22 | (magnitude as u32 >> 12) << 10)
        }
        _ => None,
    }
}

/// The fields of a bitwise operation's immediate: a repeating run of ones.
fn mask_immediate(width: Width, bits: u64) -> Option<u32> {
    let encoded = match width {
        W64 => encode_logical_immediate_64bit(bits),
        _ => encode_logical_immediate_32bit(bits as u32),
    };
    encoded.map(|encoded| u32::from(encoded) << 10)
}

const ADD_IMMEDIATE: u32 = 0x1100_0000;
const SUBTRACTS: u32 = 1 << 30;
const SETS_FLAGS: u32 = 1 << 29;
const AND_IMMEDIATE: u32 = 0x1200_0000;
const OR_IMMEDIATE: u32 = 0x3200_0000;
const XOR_IMMEDIATE: u32 = 0x5200_0000;
const TEST_IMMEDIATE: u32 = 0x7200_0000;

impl Masm {
    pub(super) fn emit(&mut self, instruction: u32) {
        self.keep_in_reach(0);
        self.ops.push_u32(instruction);
    }

    /// Leaves the flags alone.
    pub(super) fn load_constant(&mut self, dst: Gpr, bits: u64) {
        const MOVE_NOT: u32 = 0x1280_0000;
        const MOVE_ZERO: u32 = 0x5280_0000;
        const MOVE_KEEP: u32 = 0x7280_0000;

        let width = if bits >> 32 == 0 { W32 } else { W64 };
        let half = move |index: u32| (bits >> (index * 16)) as u16;
        let apart_from =
            |filler| (0..u32::from(width.bits() / 16)).filter(move |&index| half(index) != filler);
        let filler = if apart_from(0xffff).count() < apart_from(0).count() { 0xffff } else { 0 };
        let moves = apart_from(filler).count();

        if let (2.., Some(mask)) = (moves, mask_immediate(width, bits)) {
            return self.emit(OR_IMMEDIATE | mask | fields(width, dst, ZERO));
        } else if let (2.., Some(int)) = (moves, sum_immediate(bits.wrapping_sub(INT32_TAG)))
            && dst != TAG
        {
            return self.emit(ADD_IMMEDIATE | int | fields(W64, dst, TAG));
        } else if moves > 2 {
            return self.load_literal(dst.into(), bits);
        }
        let wide = |op: u32, index: u32, half: u16| {
            op | index << 21 | u32::from(half) << 5 | fields(width, dst, Gpr(0))
        };
        let mut indices = apart_from(filler);
        let first = indices.next().unwrap_or(0);
        self.emit(wide(if filler == 0 { MOVE_ZERO } else { MOVE_NOT }, first, half(first) ^ filler));
        for index in indices {
            self.emit(wide(MOVE_KEEP, index, half(index)));
        }
    }

    /// The register that holds an operand, which is `temp` unless it is in another already.
    pub(super) fn in_register(&mut self, width: Width, arg: Arg, temp: Gpr) -> Gpr {
        if let Arg::Register(register) = arg {
            return register;
        }
        self.mov(width, temp, arg);
        temp
    }

    /// Like [`Masm::in_register`], for an instruction that reads register 31 as zero.
    pub(super) fn in_register_or_zero(&mut self, width: Width, arg: Arg, temp: Gpr) -> Gpr {
        if arg == Arg::Constant(0) { ZERO } else { self.in_register(width, arg, temp) }
    }

    pub(super) fn in_float(&mut self, arg: Arg) -> Fpr {
        if let Arg::Float(register) = arg {
            return register;
        }
        self.mov_double(FLOAT_TEMP, arg);
        FLOAT_TEMP
    }

    /// Adds a constant in one instruction, if one can. Either register may be the machine's stack pointer, but
    /// that a destination of 31 is no register if it `sets_flags`.
    fn try_add_constant(
        &mut self,
        width: Width,
        dst: Gpr,
        src: Gpr,
        constant: i64,
        sets_flags: bool,
    ) -> bool {
        let Some(immediate) = sum_immediate(constant.unsigned_abs()) else { return false };
        // A comparison with zero must subtract, in order to set the carry.
        let op = if constant <= 0 { ADD_IMMEDIATE | SUBTRACTS } else { ADD_IMMEDIATE };
        self.emit(op | if sets_flags { SETS_FLAGS } else { 0 } | immediate | fields(width, dst, src));
        true
    }

    /// Either register may be the machine's stack pointer. `temp` is not `src`. It leaves the flags alone.
    pub(super) fn add_constant(&mut self, width: Width, dst: Gpr, src: Gpr, constant: i64, temp: Gpr) {
        if (constant, dst, width) == (0, src, W64) || self.try_add_constant(width, dst, src, constant, false)
        {
            return;
        }
        if constant.unsigned_abs() < 0x100_0000 {
            self.try_add_constant(width, dst, src, constant - constant % 0x1000, false);
            self.try_add_constant(width, dst, dst, constant % 0x1000, false);
        } else {
            self.mov(width, temp, constant as u64);
            sized!(self, width; add dst, src, temp);
        }
    }

    /// Adds or subtracts, and sets the flags as signed overflow and equality need. So does a comparison, whose
    /// destination is zero, for every condition.
    pub(super) fn add_setting_flags(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: Arg) {
        if let Arg::Constant(bits) = rhs {
            let constant =
                if op == Alu::Sub { width.signed(bits).wrapping_neg() } else { width.signed(bits) };
            if self.try_add_constant(width, dst, lhs, constant, true) {
                return;
            }
        }
        let rhs = self.in_register(width, rhs, SECOND_TEMP);
        match op {
            Alu::Sub => sized!(self, width; subs dst, lhs, rhs),
            _ => sized!(self, width; adds dst, lhs, rhs),
        }
    }

    /// Does an operation with its constant in the instruction, if it can.
    pub(super) fn try_alu_constant(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, bits: u64) -> bool {
        let constant = width.signed(bits);
        match (op, mask_immediate(width, bits)) {
            (Alu::Add, _) => self.add_constant(width, dst, lhs, constant, SECOND_TEMP),
            (Alu::Sub, _) => self.add_constant(width, dst, lhs, constant.wrapping_neg(), SECOND_TEMP),
            (Alu::Mul, _) if constant > 0 && constant.count_ones() == 1 => {
                self.shift(Shift::Left, width, dst, lhs, constant.ilog2());
            }
            (Alu::And, Some(mask)) => self.emit(AND_IMMEDIATE | mask | fields(width, dst, lhs)),
            (Alu::Or, Some(mask)) => self.emit(OR_IMMEDIATE | mask | fields(width, dst, lhs)),
            (Alu::Xor, Some(mask)) => self.emit(XOR_IMMEDIATE | mask | fields(width, dst, lhs)),
            (Alu::Xor, None) if constant == -1 => sized!(self, width; mvn dst, lhs),
            (Alu::Or | Alu::Xor, None) if constant == 0 => self.mov(width, dst, lhs),
            _ => return false,
        }
        true
    }

    /// Every shift by a constant, and every extension, is a move of a field of bits.
    pub(super) fn move_field(
        &mut self,
        width: Width,
        is_signed: bool,
        dst: Gpr,
        src: Gpr,
        rotation: u8,
        top: u8,
    ) {
        let op = if is_signed { 0x1300_0000 } else { 0x5300_0000 };
        let field = u32::from(width == W64) << 22 | u32::from(rotation) << 16 | u32::from(top) << 10;
        self.emit(op | field | fields(width, dst, src));
    }

    /// `dst = base + index * scale`.
    pub(super) fn add_scaled(&mut self, dst: Gpr, base: Gpr, (index, scale): (Gpr, u8)) {
        self.emit(0x0b00_0000 | u32::from(index.0) << 16 | scale.ilog2() << 10 | fields(W64, dst, base));
    }

    /// Sets the flags, and says which of them mean that the condition holds.
    pub(super) fn set_flags(&mut self, cond: Cond) -> Flags {
        let flags = match cond.test {
            Test::Integers { op, is_signed, width, lhs, rhs } => {
                let mut lhs = self.in_register(width, lhs, FIRST_TEMP);
                let mut rhs = self.at_least_32_bits(width, rhs);
                let width = if width == W64 { W64 } else { W32 };
                // Two halves of a constant take no more instructions than making it would, and often fewer.
                if let (Compare::Equal, Arg::Constant(bits @ 0x1_0000..0x100_0000)) = (op, rhs) {
                    self.add_constant(width, FIRST_TEMP, lhs, -(bits as i64 & !0xfff), SECOND_TEMP);
                    lhs = FIRST_TEMP;
                    rhs = Arg::Constant(bits & 0xfff);
                }
                self.add_setting_flags(Alu::Sub, width, ZERO, lhs, rhs);
                Flags::of_integers(op, is_signed)
            }
            Test::AnyBits { width, lhs, mask } => {
                let lhs = self.in_register(width, lhs, FIRST_TEMP);
                let mask = self.at_least_32_bits(width, mask);
                if let Arg::Constant(bits) = mask
                    && let Some(mask) = mask_immediate(width, bits)
                {
                    self.emit(TEST_IMMEDIATE | mask | fields(width, ZERO, lhs));
                } else {
                    let mask = self.in_register(width, mask, SECOND_TEMP);
                    sized!(self, width; tst lhs, mask);
                }
                Flags::EQUAL.is(false)
            }
            Test::Doubles { op, lhs, rhs: Arg::Constant(0) } => {
                asm!(self; fcmp D(lhs.0), 0.0);
                Flags::of_doubles(op)
            }
            Test::Doubles { op, lhs, rhs } => {
                let rhs = self.in_float(rhs);
                asm!(self; fcmp D(lhs.0), D(rhs.0));
                Flags::of_doubles(op)
            }
            Test::IsNan(double) => {
                asm!(self; fcmp D(double.0), D(double.0));
                Flags::OVERFLOW
            }
            Test::IsTruthy(double) => {
                asm!(self; fabs D(FLOAT_TEMP.0), D(double.0); fcmp D(FLOAT_TEMP.0), 0.0);
                Flags::GREATER
            }
        };
        flags.is(cond.sense)
    }

    /// The right operand of a test, with zeros above its width.
    fn at_least_32_bits(&mut self, width: Width, arg: Arg) -> Arg {
        match (width, arg) {
            (_, Arg::Constant(bits)) => Arg::Constant(width.unsigned(bits)),
            (W8 | W16, _) => {
                self.mov(width, SECOND_TEMP, arg);
                SECOND_TEMP.into()
            }
            _ => arg,
        }
    }

    /// `dst = if flags { lhs } else { rhs + increment }`.
    pub(super) fn choose(
        &mut self,
        flags: Flags,
        width: Width,
        dst: Gpr,
        [lhs, rhs]: [Gpr; 2],
        increments: bool,
    ) {
        let operands = u32::from(rhs.0) << 16 | u32::from(flags.0) << 12 | u32::from(increments) << 10;
        self.emit(0x1a80_0000 | operands | fields(width, dst, lhs));
    }
}
