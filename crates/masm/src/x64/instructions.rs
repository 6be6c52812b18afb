//! Single instructions whose operands are chosen at run time.
//!
//! dynasm fixes an encoding when the engine is built, so for such operands it must always use the
//! longest. The operand bytes are therefore chosen here.

use colobus_abi::Scalar;
use dynasmrt::DynasmApi;

use super::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alu {
    Add = 0,
    Or = 1,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

#[derive(Clone, Copy)]
pub enum Shift {
    Left = 4,
    Right = 5,
    RightSigned = 7,
}

impl Shift {
    pub fn right(is_signed: bool) -> Shift {
        if is_signed { Shift::RightSigned } else { Shift::Right }
    }
}

#[derive(Clone, Copy)]
pub enum Unary {
    Not = 2,
    Neg = 3,
    /// Multiplies `eax`, leaving the high half in `edx`.
    MultiplyUnsigned = 4,
    /// Divides `eax`, leaving the quotient in `eax` and the remainder in `edx`.
    Divide = 7,
    DivideUnsigned = 6,
}

/// The discriminant is the prefix and the opcode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sse {
    Load = 0xf210,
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

impl Masm {
    /// An instruction with a ModRM byte. `reg` is a register or an extension of the opcode.
    pub(super) fn encode(&mut self, prefix: u8, width: Width, opcode: &[u8], reg: u8, place: Place) {
        let (base, index) = match place {
            Place::Register(register) => (register, 0),
            Place::Memory(address) => (address.base.0, address.index.map_or(0, |(index, _)| index.0)),
        };
        self.ops.extend([prefix, if width == W16 { 0x66 } else { 0 }].into_iter().filter(|&byte| byte != 0));
        let rex = u8::from(width == W64) << 3 | reg >> 3 << 2 | index >> 3 << 1 | base >> 3;
        if rex != 0 || width == W8 && (reg >= 4 || matches!(place, Place::Register(4..))) {
            self.ops.push(0x40 | rex);
        }
        self.ops.extend(opcode);
        let (reg, base) = ((reg & 7) << 3, base & 7);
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
    fn sized(&mut self, width: Width, opcode: u8, reg: u8, place: impl Into<Place>) {
        self.encode(0, width, &[opcode - u8::from(width == W8)], reg, place.into());
    }

    fn immediate(&mut self, width: Width, value: i32) {
        self.ops.extend(&value.to_le_bytes()[..1 << (width as usize).min(2)]);
    }

    /// Loads or copies, with zero extension.
    pub fn mov(&mut self, width: Width, dst: Gpr, src: impl Into<Place>) {
        match (width, src.into()) {
            (W64, src) if src == dst.into() => {}
            (W8, src) => self.encode(0, W8, &[0x0f, 0xb6], dst.0, src),
            (W16, src) => self.encode(0, W32, &[0x0f, 0xb7], dst.0, src),
            (_, src) => self.sized(width, 0x8b, dst.0, src),
        }
    }

    /// Loads an integer element, extended to 32 bits.
    pub fn load_integer(&mut self, scalar: Scalar, dst: Gpr, src: Address) {
        match scalar {
            Scalar::Int8 => self.encode(0, W32, &[0x0f, 0xbe], dst.0, src.into()),
            Scalar::Int16 => self.encode(0, W32, &[0x0f, 0xbf], dst.0, src.into()),
            _ => self.mov(Width::of(scalar), dst, src),
        }
    }

    pub fn sign_extend(&mut self, dst: Gpr, src: impl Into<Place>) {
        self.sized(W64, 0x63, dst.0, src);
    }

    pub fn store(&mut self, width: Width, dst: Address, src: Gpr) {
        self.sized(width, 0x89, src.0, dst);
    }

    /// Leaves the flags alone.
    pub fn mov_imm(&mut self, dst: Gpr, value: u64) {
        let above_tag = value.wrapping_sub(colobus_abi::value::INT32_TAG);
        if let Ok(value) = u32::try_from(value) {
            self.ops.extend((dst.0 >= 8).then_some(0x41).into_iter().chain([0xb8 + (dst.0 & 7)]));
            self.ops.push_u32(value);
        } else if let Ok(offset) = i32::try_from(above_tag) {
            self.lea(W64, dst, TAG.at(offset));
        } else {
            asm!(self; mov Rq(dst.0), QWORD value as i64);
        }
    }

    pub fn store_imm(&mut self, width: Width, dst: Address, value: i32) {
        self.sized(width, 0xc7, 0, dst);
        self.immediate(width, value);
    }

    pub fn lea(&mut self, width: Width, dst: Gpr, address: Address) {
        self.sized(width, 0x8d, dst.0, address);
    }

    pub fn alu(&mut self, op: Alu, width: Width, dst: Gpr, src: impl Into<Place>) {
        self.sized(width, op as u8 * 8 + 3, dst.0, src);
    }

    pub fn alu_imm(&mut self, op: Alu, width: Width, dst: impl Into<Place>, value: i32) {
        let is_short = width != W8 && i8::try_from(value).is_ok();
        self.sized(width, if is_short { 0x83 } else { 0x81 }, op as u8, dst);
        self.immediate(if is_short { W8 } else { width }, value);
    }

    pub fn test(&mut self, width: Width, lhs: Gpr, rhs: impl Into<Place>) {
        self.sized(width, 0x85, lhs.0, rhs);
    }

    pub fn test_imm(&mut self, width: Width, lhs: impl Into<Place>, mask: i32) {
        self.sized(width, 0xf7, 0, lhs);
        self.immediate(width, mask);
    }

    pub fn multiply(&mut self, width: Width, dst: Gpr, src: impl Into<Place>) {
        self.encode(0, width, &[0x0f, 0xaf], dst.0, src.into());
    }

    pub fn multiply_imm(&mut self, width: Width, dst: Gpr, src: impl Into<Place>, factor: i32) {
        self.sized(width, 0x69, dst.0, src);
        self.immediate(width, factor);
    }

    pub fn unary(&mut self, op: Unary, width: Width, operand: impl Into<Place>) {
        match op {
            Unary::Divide if width == W64 => asm!(self; cqo),
            Unary::Divide => asm!(self; cdq),
            Unary::DivideUnsigned => asm!(self; xor edx, edx),
            _ => {}
        }
        self.sized(width, 0xf7, op as u8, operand);
    }

    /// Copies a scalar with its bytes reversed.
    pub fn copy_swapped(&mut self, scalar: Scalar, dst: Address, src: Address, temp: Gpr) {
        self.mov(Width::of(scalar), temp, src);
        asm!(self; bswap Rq(temp.0));
        self.shift_imm(Shift::Right, W64, temp, 64 - scalar.size() as u8 * 8);
        self.store(Width::of(scalar), dst, temp);
    }

    /// Shifts by `cl`.
    pub fn shift(&mut self, op: Shift, width: Width, dst: Gpr) {
        self.sized(width, 0xd3, op as u8, dst);
    }

    pub fn shift_imm(&mut self, op: Shift, width: Width, dst: Gpr, count: u8) {
        self.sized(width, 0xc1, op as u8, dst);
        self.ops.push(count);
    }

    pub fn move_if(&mut self, cond: Cond, width: Width, dst: Gpr, src: impl Into<Place>) {
        self.encode(0, width, &[0x0f, 0x40 + cond as u8], dst.0, src.into());
    }

    /// Gives one or zero.
    pub fn set_if(&mut self, cond: Cond, dst: Gpr) {
        self.encode(0, W8, &[0x0f, 0x90 + cond as u8], 0, dst.into());
        self.mov(W8, dst, dst);
    }

    pub fn push(&mut self, src: impl Into<Place>) {
        match src.into() {
            Place::Register(src) => {
                self.ops.extend((src >= 8).then_some(0x41).into_iter().chain([0x50 + (src & 7)]))
            }
            memory => self.sized(W32, 0xff, 6, memory),
        }
    }

    /// Pushes the value with its sign extended.
    pub fn push_imm(&mut self, value: i32) {
        match i8::try_from(value) {
            Ok(short) => asm!(self; push BYTE short),
            Err(_) => asm!(self; push DWORD value),
        }
    }

    pub fn pop(&mut self, dst: Gpr) {
        asm!(self; pop Rq(dst.0));
    }

    pub fn call(&mut self, target: impl Into<Place>) {
        self.sized(W32, 0xff, 2, target);
    }

    pub fn jump_to(&mut self, target: impl Into<Place>) {
        self.sized(W32, 0xff, 4, target);
    }

    pub fn ret(&mut self) {
        asm!(self; ret);
    }

    pub fn trap(&mut self) {
        asm!(self; ud2);
    }

    pub fn sse(&mut self, op: Sse, dst: Xmm, src: impl Into<Place>) {
        let ([prefix, opcode], src) = ((op as u16).to_be_bytes(), src.into());
        if op != Sse::Copy || src != dst.into() {
            self.encode(prefix, W32, &[0x0f, opcode], dst.0, src);
        }
    }

    /// For an op that reads a single double.
    pub fn sse_constant(&mut self, op: Sse, dst: Xmm, value: f64) {
        let (constant, [prefix, opcode]) = (self.constant(value.to_bits()), (op as u16).to_be_bytes());
        if op == Sse::Load && value.to_bits() == 0 {
            return self.sse(Sse::Xor, dst, dst);
        }
        self.ops.extend([prefix].into_iter().chain((dst.0 >= 8).then_some(0x44)));
        self.ops.extend([0x0f, opcode, (dst.0 & 7) << 3 | 5]);
        asm!(self; .rel32 =>(constant.0) - 4);
    }

    pub fn store_double(&mut self, dst: Address, src: Xmm) {
        self.encode(0xf2, W32, &[0x0f, 0x11], src.0, dst.into());
    }

    pub fn store_single(&mut self, dst: Address, src: Xmm) {
        self.encode(0xf3, W32, &[0x0f, 0x11], src.0, dst.into());
    }

    pub fn bits_to_double(&mut self, dst: Xmm, src: Gpr) {
        asm!(self; movq Rx(dst.0), Rq(src.0));
    }

    pub fn double_to_bits(&mut self, dst: Gpr, src: Xmm) {
        asm!(self; movq Rq(dst.0), Rx(src.0));
    }

    /// Clears the register first, so as not to wait for its old value.
    pub fn int_to_double(&mut self, width: Width, dst: Xmm, src: impl Into<Place>) {
        self.sse(Sse::Xor, dst, dst);
        self.encode(0xf2, width, &[0x0f, 0x2a], dst.0, src.into());
    }

    /// Rounds toward zero. What does not fit gives the least integer.
    pub fn double_to_int(&mut self, width: Width, dst: Gpr, src: Xmm) {
        self.encode(0xf2, width, &[0x0f, 0x2c], dst.0, src.into());
    }
}

impl Width {
    pub fn of(scalar: Scalar) -> Width {
        [W8, W16, W32, W64][scalar.size().ilog2() as usize]
    }
}
