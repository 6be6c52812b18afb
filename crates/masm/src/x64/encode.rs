//! The bytes of instructions whose operands are chosen at run time.
//!
//! dynasm fixes an encoding when the engine is built, so for such operands it must always use the
//! longest. The operand bytes are therefore chosen here, and dynasm does labels and fixed instructions.

use colobus_abi::Compare;
use colobus_abi::value::INT32_TAG;
use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::{RBP, RSP};
use crate::condition::Test;
use crate::*;

/// Assembles instructions whose form is known when the engine is built.
macro_rules! asm {
    ($masm:expr; $($line:tt)*) => {{
        let ops = &mut $masm.ops;
        // dynasm converts each register number, even one that is a `u8` already.
        #[allow(clippy::useless_conversion)]
        {
            dynasmrt::dynasm!(ops; .arch x64; $($line)*)
        }
    }};
}
pub(super) use asm;

#[derive(Default)]
pub(crate) struct State {
    /// The jump tables, which follow the constants.
    pub(super) tables: Vec<(Label, Vec<Label>)>,
}

/// What a ModRM byte can name: a register of either kind, or memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Register(u8),
    Memory(Address),
}

impl Place {
    /// The numbers of its register or its base, and of its index.
    fn registers(self) -> (u8, u8) {
        match self {
            Place::Register(register) => (register, 0),
            Place::Memory(address) => (address.base.0, address.index.map_or(0, |(index, _)| index.0)),
        }
    }
}

impl From<Gpr> for Place {
    fn from(register: Gpr) -> Place {
        Place::Register(register.0)
    }
}

impl From<Fpr> for Place {
    fn from(register: Fpr) -> Place {
        Place::Register(register.0)
    }
}

impl From<Address> for Place {
    fn from(address: Address) -> Place {
        Place::Memory(address)
    }
}

/// The operations that share an encoding. The discriminant is the opcode's extension.
#[derive(Clone, Copy)]
pub(super) enum Group {
    Add = 0,
    Or = 1,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

/// The discriminant is the prefix and the opcode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sse {
    Load = 0xf210,
    Store = 0xf211,
    StoreSingle = 0xf311,
    Copy = 0x0028,
    Sqrt = 0xf251,
    Add = 0xf258,
    Mul = 0xf259,
    Sub = 0xf25c,
    Min = 0xf25d,
    Div = 0xf25e,
    Max = 0xf25f,
    And = 0x0054,
    Or = 0x0056,
    Xor = 0x0057,
    Compare = 0x662e,
    ToSingle = 0xf25a,
    FromSingle = 0xf35a,
}

/// The fields of an instruction that has a VEX prefix.
#[derive(Clone, Copy)]
pub(super) struct Vex {
    /// 1 to 3 stand for the prefixes 66, F3 and F2.
    prefix: u8,
    /// 1 and 2 stand for the opcodes after 0F and 0F 38.
    map: u8,
    opcode: u8,
    /// Its integers have 64 bits.
    is_wide: bool,
    /// Its vectors have 256 bits.
    is_long: bool,
}

impl Vex {
    pub const LOAD_256: Vex = Vex::long(0, 1, 0x10);
    pub const STORE_256: Vex = Vex::long(0, 1, 0x11);
    pub const STORE_128: Vex = Vex::short(0, 1, 0x11);
    pub const STORE_64: Vex = Vex::short(1, 1, 0xd6);
    pub const LOAD_BYTES: Vex = Vex::long(1, 2, 0x31);
    pub const LOAD_SHORTS: Vex = Vex::long(1, 2, 0x33);
    pub const SHUFFLE: Vex = Vex::long(0, 1, 0xc6);
    pub const BROADCAST_32: Vex = Vex::long(1, 2, 0x58);
    pub const BROADCAST_64: Vex = Vex::long(1, 2, 0x59);

    const fn short(prefix: u8, map: u8, opcode: u8) -> Vex {
        Vex { prefix, map, opcode, is_wide: false, is_long: false }
    }

    const fn long(prefix: u8, map: u8, opcode: u8) -> Vex {
        Vex { is_long: true, ..Vex::short(prefix, map, opcode) }
    }
}

/// A condition code. Its negation differs in the lowest bit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Flags(pub u8);

impl Flags {
    pub const OVERFLOW: Flags = Flags(0);
    pub const BELOW: Flags = Flags(2);
    pub const EQUAL: Flags = Flags(4);
    pub const ABOVE: Flags = Flags(7);
    pub const NEGATIVE: Flags = Flags(8);
    pub const UNORDERED: Flags = Flags(10);
    const LESS: Flags = Flags(12);
    const GREATER: Flags = Flags(15);

    pub fn is(self, sense: bool) -> Flags {
        Flags(self.0 ^ u8::from(!sense))
    }

    fn of(op: Compare, is_signed: bool) -> Flags {
        let [less, greater] =
            if is_signed { [Flags::LESS, Flags::GREATER] } else { [Flags::BELOW, Flags::ABOVE] };
        match op {
            Compare::Equal => Flags::EQUAL,
            Compare::Less => less,
            Compare::LessEqual => greater.is(false),
            Compare::Greater => greater,
            Compare::GreaterEqual => less.is(false),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// The label is known to be a few instructions ahead.
    Near,
    Any,
}

/// The immediate that an instruction of this width can hold for an operand.
pub(super) fn immediate_for(width: Width, arg: Arg) -> Option<i32> {
    let Arg::Constant(bits) = arg else { return None };
    i32::try_from(width.signed(bits)).ok()
}

impl Masm {
    /// An instruction with a ModRM byte. `reg` is a register or an extension of the opcode.
    pub(super) fn encode(&mut self, prefix: u8, width: Width, opcode: &[u8], reg: u8, place: Place) {
        let (base, index) = place.registers();
        if prefix != 0 {
            self.ops.push(prefix);
        }
        if width == W16 {
            self.ops.push(0x66);
        }
        let rex = u8::from(width == W64) << 3 | reg >> 3 << 2 | index >> 3 << 1 | base >> 3;
        if rex != 0 || width == W8 && (reg >= 4 || matches!(place, Place::Register(4..))) {
            self.ops.push(0x40 | rex);
        }
        self.ops.extend(opcode);
        self.operand_bytes(reg, place);
    }

    /// An instruction with a VEX prefix, in which `other` is a third register if it takes one.
    pub(super) fn vex(&mut self, op: Vex, reg: u8, other: u8, place: Place) {
        let (base, index) = place.registers();
        let extensions = reg >> 3 << 7 | index >> 3 << 6 | base >> 3 << 5;
        let details = u8::from(op.is_wide) << 7 | (!other & 15) << 3 | u8::from(op.is_long) << 2 | op.prefix;
        self.ops.extend([0xc4, !extensions & 0xe0 | op.map, details, op.opcode]);
        self.operand_bytes(reg, place);
    }

    fn operand_bytes(&mut self, reg: u8, place: Place) {
        let (reg, base) = ((reg & 7) << 3, place.registers().0 & 7);
        let Place::Memory(Address { index, offset, .. }) = place else {
            return self.ops.push(0xc0 | reg | base);
        };
        let (mode, size) = match offset {
            0 if base != RBP.0 => (0, 0),
            -128..128 => (0x40, 1),
            _ => (0x80, 4),
        };
        match index.or((base == RSP.0).then_some((RSP, 1))) {
            Some((index, scale)) => {
                self.ops.extend([mode | reg | 4, (scale.ilog2() as u8) << 6 | (index.0 & 7) << 3 | base]);
            }
            None => self.ops.push(mode | reg | base),
        }
        self.ops.extend(&offset.to_le_bytes()[..size]);
    }

    /// An instruction whose opcode is one less for bytes.
    pub(super) fn sized(&mut self, width: Width, opcode: u8, reg: u8, place: impl Into<Place>) {
        self.encode(0, width, &[opcode - u8::from(width == W8)], reg, place.into());
    }

    /// An instruction whose register is part of its opcode.
    pub(super) fn short(&mut self, opcode: u8, register: Gpr) {
        if register.0 >= 8 {
            self.ops.push(0x41);
        }
        self.ops.push(opcode + (register.0 & 7));
    }

    pub(super) fn immediate(&mut self, width: Width, value: i32) {
        self.ops.extend(&value.to_le_bytes()[..1 << (width as usize).min(2)]);
    }

    /// Leaves the flags alone.
    pub(super) fn load_constant(&mut self, dst: Gpr, bits: u64) {
        if let Ok(bits) = u32::try_from(bits) {
            self.short(0xb8, dst);
            self.ops.push_u32(bits);
        } else if let Ok(offset) = i32::try_from(bits.wrapping_sub(INT32_TAG))
            && dst != TAG
        {
            self.sized(W64, 0x8d, dst.0, TAG.at(offset));
        } else {
            asm!(self; mov Rq(dst.0), QWORD bits as i64);
        }
    }

    /// Where an operand is, once it has gone into the scratch register if it must.
    pub(super) fn place(&mut self, width: Width, arg: Arg) -> Place {
        match arg {
            Arg::Memory(address) => address.into(),
            _ => self.in_register(width, arg).into(),
        }
    }

    pub(super) fn in_register(&mut self, width: Width, arg: Arg) -> Gpr {
        if let Arg::Register(register) = arg {
            return register;
        } else if (width, arg) == (W64, Arg::Constant(INT32_TAG)) {
            return TAG;
        }
        self.mov(width, SCRATCH, arg);
        SCRATCH
    }

    /// `dst op= src`.
    pub(super) fn group(&mut self, op: Group, width: Width, dst: Place, src: Arg) {
        if let Some(value) = immediate_for(width, src) {
            let is_short = width != W8 && i8::try_from(value).is_ok();
            self.sized(width, if is_short { 0x83 } else { 0x81 }, op as u8, dst);
            self.immediate(if is_short { W8 } else { width }, value);
        } else if let Place::Register(dst) = dst {
            let src = self.place(width, src);
            self.sized(width, op as u8 * 8 + 3, dst, src);
        } else {
            let src = self.in_register(width, src);
            self.sized(width, op as u8 * 8 + 1, src.0, dst);
        }
    }

    /// Any arithmetic, by an instruction that sets the flags for its result.
    pub(super) fn arithmetic(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: Arg) {
        if let (Alu::Mul, Some(factor)) = (op, immediate_for(width, rhs)) {
            self.sized(width, 0x69, dst.0, lhs);
            return self.immediate(width, factor);
        }
        let mut src = rhs;
        if dst != lhs && !rhs.uses(dst) {
            self.mov(width, dst, lhs);
        } else if dst != lhs && op == Alu::Sub {
            self.mov(width, SCRATCH, rhs);
            self.mov(width, dst, lhs);
            src = SCRATCH.into();
        } else if dst != lhs {
            if rhs != dst.into() {
                self.mov(width, dst, rhs);
            }
            src = lhs.into();
        }
        let group = match op {
            Alu::Add => Group::Add,
            Alu::Sub => Group::Sub,
            Alu::And => Group::And,
            Alu::Or => Group::Or,
            Alu::Xor => Group::Xor,
            Alu::Mul => {
                let src = self.place(width, src);
                return self.encode(0, width, &[0x0f, 0xaf], dst.0, src);
            }
        };
        self.group(group, width, dst.into(), src);
    }

    pub(super) fn sse(&mut self, op: Sse, register: Fpr, operand: impl Into<Arg>) {
        let [prefix, opcode] = (op as u16).to_be_bytes();
        match operand.into() {
            Arg::Float(other) => self.encode(prefix, W32, &[0x0f, opcode], register.0, other.into()),
            Arg::Memory(address) => self.encode(prefix, W32, &[0x0f, opcode], register.0, address.into()),
            // Only ops that read a single double get here, and each has a prefix.
            Arg::Constant(bits) => {
                let constant = self.constant(bits);
                self.ops.push(prefix);
                if register.0 >= 8 {
                    self.ops.push(0x44);
                }
                self.ops.extend([0x0f, opcode, (register.0 & 7) << 3 | 5]);
                asm!(self; .rel32 =>(constant.0) - 4);
            }
            other => unreachable!("{other:?} is no double"),
        }
    }

    /// Sets the flags, and says which of them mean that the condition holds. For the equality of doubles they also
    /// mean "unordered".
    pub(super) fn set_flags(&mut self, cond: Cond) -> Flags {
        let flags = match cond.test {
            Test::Integers { op, is_signed, width, lhs, rhs } => {
                match (self.place(width, lhs), immediate_for(width, rhs)) {
                    (place @ Place::Register(register), Some(0)) => self.sized(width, 0x85, register, place),
                    (place, _) => self.group(Group::Cmp, width, place, rhs),
                }
                Flags::of(op, is_signed)
            }
            Test::AnyBits { width, lhs, mask } => {
                let (place, other) = if matches!(mask, Arg::Memory(_)) { (mask, lhs) } else { (lhs, mask) };
                let place = self.place(width, place);
                if let Some(mask) = immediate_for(width, other) {
                    self.sized(width, 0xf7, 0, place);
                    self.immediate(width, mask);
                } else {
                    let other = self.in_register(width, other);
                    self.sized(width, 0x85, other.0, place);
                }
                Flags::EQUAL.is(false)
            }
            // An unordered comparison says "below" and "equal", so only "above" can be trusted.
            Test::Doubles { op: op @ (Compare::Less | Compare::LessEqual), lhs, rhs } => {
                let first = if let Arg::Float(register) = rhs { register } else { FLOAT_SCRATCH };
                self.mov_double(first, rhs);
                self.sse(Sse::Compare, first, lhs);
                Flags::of(op.swapped(), false)
            }
            Test::Doubles { op, lhs, rhs } => {
                self.sse(Sse::Compare, lhs, rhs);
                Flags::of(op, false)
            }
            Test::IsNan(double) => {
                self.sse(Sse::Compare, double, double);
                Flags::UNORDERED
            }
            Test::IsTruthy(double) => {
                self.sse(Sse::Compare, double, 0.0);
                Flags::EQUAL.is(false)
            }
        };
        flags.is(cond.sense)
    }

    pub(super) fn branch_within(&mut self, reach: Reach, cond: Cond, target: Label) {
        let flags = self.set_flags(cond);
        match (cond.test, cond.sense) {
            (Test::Doubles { op: Compare::Equal, .. }, true) => {
                let unordered = self.label();
                self.jump_on(Flags::UNORDERED, Reach::Near, unordered);
                self.jump_on(flags, reach, target);
                self.bind(unordered);
            }
            (Test::Doubles { op: Compare::Equal, .. }, false) => {
                self.jump_on(flags, reach, target);
                self.jump_on(Flags::UNORDERED, reach, target);
            }
            _ => self.jump_on(flags, reach, target),
        }
    }

    /// dynasm takes no run-time condition, so the opcode goes in front of its relocation.
    pub(super) fn jump_on(&mut self, flags: Flags, reach: Reach, target: Label) {
        if let Some(distance) = self.short_distance(target) {
            self.ops.extend([0x70 + flags.0, distance as u8]);
        } else if reach == Reach::Near {
            self.ops.push(0x70 + flags.0);
            asm!(self; .rel8 =>(target.0) - 1);
        } else {
            self.ops.extend([0x0f, 0x80 + flags.0]);
            asm!(self; .rel32 =>(target.0) - 4);
        }
    }

    /// What a two-byte jump would hold, if the label is a short way back.
    pub(super) fn short_distance(&self, target: Label) -> Option<i8> {
        i8::try_from(i64::from(self.offset_of(target)?) - i64::from(self.offset()) - 2).ok()
    }

    /// Gives one or zero, and leaves the flags alone.
    pub(super) fn set_on(&mut self, flags: Flags, dst: Gpr) {
        self.encode(0, W8, &[0x0f, 0x90 + flags.0], 0, dst.into());
        self.mov(W8, dst, dst);
    }

    /// Every jump reaches, so there is nothing to keep track of.
    pub(crate) fn note_bound(&mut self, _: Label) {}

    pub(crate) fn emit_data(&mut self) {
        self.align(8);
        for (bits, label) in std::mem::take(&mut self.constants) {
            self.bind(label);
            self.ops.push_u64(bits);
        }
        for (table, targets) in std::mem::take(&mut self.target.tables) {
            self.bind(table);
            for target in targets {
                let target = self.offset_of(target).expect("every label is bound");
                self.ops.push_i64(i64::from(target) - i64::from(self.offset()));
            }
        }
    }
}
