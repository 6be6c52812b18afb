//! The portable operations, as ARM instructions.

use colobus_abi::{Arith, Compare};
use dynasmrt::aarch64::encode_floating_point_immediate;
use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::encode::{Flags, asm, sized};
use super::memory::{Access, Direction, Step, pair};
use super::reach::Branch;
use super::{FIRST_TEMP, FLOAT_TEMP, LINK, MACHINE_SP, SECOND_TEMP, ZERO};
use crate::condition::Test;
use crate::*;

/// The temp that a move into a register may use, which is that register if it is one of them.
fn address_temp(dst: Gpr) -> Gpr {
    if dst == FIRST_TEMP { FIRST_TEMP } else { SECOND_TEMP }
}

impl Instructions for Masm {
    /// Leaves the flags alone.
    fn mov(&mut self, width: Width, dst: Gpr, src: impl Into<Arg>) {
        match (width, src.into()) {
            (W64, Arg::Register(src)) if src == dst => {}
            (W8 | W16, Arg::Register(src)) => self.move_field(W32, false, dst, src, 0, width.bits() - 1),
            (_, Arg::Register(src)) => sized!(self, width; mov dst, src),
            (_, Arg::Float(src)) => asm!(self; fmov X(dst.0), D(src.0)),
            (_, Arg::Constant(bits)) => self.load_constant(dst, width.unsigned(bits)),
            (_, Arg::Memory(src)) => {
                self.access(Access::new(Direction::Load, width, dst), src, address_temp(dst))
            }
            (_, Arg::AddressOf(Address { base, index: None, offset })) => {
                self.add_constant(width, dst, base, offset.into(), address_temp(dst));
            }
            (_, Arg::AddressOf(Address { base, index: Some(index), offset: 0 })) => {
                self.add_scaled(dst, base, index)
            }
            (_, Arg::AddressOf(Address { base, index: Some(index), offset })) => {
                self.add_constant(W64, address_temp(dst), base, offset.into(), address_temp(dst));
                self.add_scaled(dst, address_temp(dst), index);
            }
        }
    }

    fn load_signed(&mut self, width: Width, dst: Gpr, src: Address) {
        self.access(Access::new(Direction::LoadSigned, width, dst), src, SECOND_TEMP);
    }

    fn sign_extend(&mut self, dst: Gpr, src: Gpr) {
        asm!(self; sxtw X(dst.0), W(src.0));
    }

    fn store(&mut self, width: Width, dst: Address, src: impl Into<Arg>) {
        let register = self.storable(width, src.into(), FIRST_TEMP);
        self.access(Access::new(Direction::Store, width, register), dst, SECOND_TEMP);
    }

    fn store_words(&mut self, first: Address, words: &[Arg]) {
        self.store_in_pairs(first, words);
    }

    fn load_words(&mut self, registers: &[Arg], first: Address) {
        self.load_in_pairs(registers, first);
    }

    fn push_words(&mut self, words: &[Arg]) {
        self.push_in_pairs(words);
    }

    fn select(&mut self, cond: Cond, width: Width, dst: Gpr, if_true: impl Into<Arg>, otherwise: Gpr) {
        let flags = self.set_flags(cond);
        let if_true = self.in_register(width, if_true.into(), FIRST_TEMP);
        self.choose(flags, width, dst, [if_true, otherwise], false);
    }

    fn set_if(&mut self, cond: Cond, dst: Gpr) {
        let flags = self.set_flags(cond);
        self.choose(flags.is(false), W32, dst, [ZERO, ZERO], true);
    }

    fn alu(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>) {
        let rhs = rhs.into();
        if let Arg::Constant(bits) = rhs
            && self.try_alu_constant(op, width, dst, lhs, bits)
        {
            return;
        }
        let rhs = self.in_register_or_zero(width, rhs, SECOND_TEMP);
        match op {
            Alu::Add => sized!(self, width; add dst, lhs, rhs),
            Alu::Sub => sized!(self, width; sub dst, lhs, rhs),
            Alu::Mul => sized!(self, width; mul dst, lhs, rhs),
            Alu::And => sized!(self, width; and dst, lhs, rhs),
            Alu::Or => sized!(self, width; orr dst, lhs, rhs),
            Alu::Xor => sized!(self, width; eor dst, lhs, rhs),
        }
    }

    fn checked(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>, overflow: Label) {
        if op != Alu::Mul {
            self.add_setting_flags(op, width, dst, lhs, rhs.into());
            return self.branch_on(Branch::Flags(Flags::OVERFLOW), overflow);
        }
        // A product fits if its high half is only its low half's sign.
        let rhs = self.in_register(width, rhs.into(), SECOND_TEMP);
        let high = FIRST_TEMP.0;
        if width == W64 {
            asm!(self; smulh X(high), X(lhs.0), X(rhs.0); mul X(dst.0), X(lhs.0), X(rhs.0));
            asm!(self; cmp X(high), X(dst.0), asr 63);
        } else {
            asm!(self; smull X(high), W(lhs.0), W(rhs.0); mov W(dst.0), W(high); cmp XSP(high), W(high), sxtw);
        }
        self.branch_on(Branch::Flags(Flags::EQUAL.is(false)), overflow);
    }

    fn checked_unsigned(&mut self, op: Alu, dst: Gpr, lhs: Gpr, rhs: Gpr, overflow: Label) {
        self.add_setting_flags(op, W64, dst, lhs, rhs.into());
        // A subtraction that borrows clears the carry.
        self.branch_on(Branch::Flags(Flags::CARRY.is(op == Alu::Add)), overflow);
    }

    fn checked_unsigned_product(&mut self, dst: Gpr, temp: Gpr, lhs: Gpr, rhs: Gpr, overflow: Label) {
        asm!(self; umulh X(temp.0), X(lhs.0), X(rhs.0); mul X(dst.0), X(lhs.0), X(rhs.0));
        self.branch(!W64.zero(temp), overflow);
    }

    fn divide(
        &mut self,
        width: Width,
        is_signed: bool,
        [quotient, remainder]: [Gpr; 2],
        [lhs, rhs]: [Gpr; 2],
        wants_remainder: bool,
    ) {
        if is_signed {
            sized!(self, width; sdiv quotient, lhs, rhs);
        } else {
            sized!(self, width; udiv quotient, lhs, rhs);
        }
        if wants_remainder {
            sized!(self, width; msub remainder, quotient, rhs, lhs);
        }
    }

    fn shift(&mut self, op: Shift, width: Width, dst: Gpr, src: Gpr, count: impl Into<Arg>) {
        let top = width.bits() - 1;
        match (op, count.into()) {
            (Shift::Left, Arg::Constant(count)) => {
                let count = count as u8 & top;
                self.move_field(width, false, dst, src, count.wrapping_neg() & top, top - count);
            }
            (_, Arg::Constant(count)) => {
                self.move_field(width, op == Shift::RightSigned, dst, src, count as u8 & top, top);
            }
            (Shift::Left, Arg::Register(count)) => sized!(self, width; lslv dst, src, count),
            (Shift::Right, Arg::Register(count)) => sized!(self, width; lsrv dst, src, count),
            (Shift::RightSigned, Arg::Register(count)) => sized!(self, width; asrv dst, src, count),
            (_, other) => unreachable!("{other:?} is no count"),
        }
    }

    fn rotate_left(&mut self, dst: Gpr, src: Gpr, count: u8) {
        asm!(self; extr W(dst.0), W(src.0), W(src.0), 32 - u32::from(count));
    }

    fn negate(&mut self, width: Width, dst: Gpr, src: Gpr) {
        sized!(self, width; neg dst, src);
    }

    fn count_leading_zeros(&mut self, dst: Gpr, src: Gpr) {
        asm!(self; clz W(dst.0), W(src.0));
    }

    fn reverse_bytes(&mut self, word: Gpr) {
        asm!(self; rev X(word.0), X(word.0));
    }

    fn increment(&mut self, counter: Address) {
        self.mov(W32, FIRST_TEMP, counter);
        self.add(W32, FIRST_TEMP, FIRST_TEMP, 1);
        self.store(W32, counter, FIRST_TEMP);
    }

    fn count_down(&mut self, counter: Address, amount: u8, expired: Label) {
        self.mov(W32, FIRST_TEMP, counter);
        self.add_setting_flags(Alu::Sub, W32, FIRST_TEMP, FIRST_TEMP, u32::from(amount).into());
        self.store(W32, counter, FIRST_TEMP);
        self.branch_on(Branch::Flags(Flags::NEGATIVE), expired);
    }

    fn mov_double(&mut self, dst: Fpr, src: impl Into<Arg>) {
        match src.into() {
            Arg::Float(src) if src == dst => {}
            Arg::Float(src) => asm!(self; fmov D(dst.0), D(src.0)),
            Arg::Register(src) => asm!(self; fmov D(dst.0), X(src.0)),
            Arg::Memory(src) => self.access(Access::new(Direction::Load, W64, dst), src, SECOND_TEMP),
            Arg::Constant(0) => asm!(self; movi D(dst.0), 0),
            Arg::Constant(bits) => {
                let single = f64::from_bits(bits) as f32;
                match encode_floating_point_immediate(single).filter(|_| f64::from(single).to_bits() == bits)
                {
                    Some(immediate) => self.emit(0x1e60_1000 | u32::from(immediate) << 13 | u32::from(dst.0)),
                    None => self.load_literal(dst.into(), bits),
                }
            }
            other => unreachable!("{other:?} is no double"),
        }
    }

    fn load_single(&mut self, dst: Fpr, src: Address) {
        self.access(Access::new(Direction::Load, W32, dst), src, SECOND_TEMP);
        asm!(self; fcvt D(dst.0), S(dst.0));
    }

    fn store_single(&mut self, dst: Address, src: Fpr) {
        asm!(self; fcvt S(FLOAT_TEMP.0), D(src.0));
        self.access(Access::new(Direction::Store, W32, FLOAT_TEMP), dst, SECOND_TEMP);
    }

    fn float(&mut self, op: Arith, dst: Fpr, lhs: Fpr, rhs: impl Into<Arg>) {
        let rhs = self.in_float(rhs.into());
        match op {
            Arith::Add => asm!(self; fadd D(dst.0), D(lhs.0), D(rhs.0)),
            Arith::Sub => asm!(self; fsub D(dst.0), D(lhs.0), D(rhs.0)),
            Arith::Mul => asm!(self; fmul D(dst.0), D(lhs.0), D(rhs.0)),
            Arith::Div => asm!(self; fdiv D(dst.0), D(lhs.0), D(rhs.0)),
            Arith::Rem => unreachable!("a remainder is a call"),
        }
    }

    fn float_fn(&mut self, function: FloatFn, dst: Fpr, src: Fpr) {
        match function {
            FloatFn::Floor => asm!(self; frintm D(dst.0), D(src.0)),
            FloatFn::Ceil => asm!(self; frintp D(dst.0), D(src.0)),
            FloatFn::Trunc => asm!(self; frintz D(dst.0), D(src.0)),
            FloatFn::Sqrt => asm!(self; fsqrt D(dst.0), D(src.0)),
            FloatFn::Abs => asm!(self; fabs D(dst.0), D(src.0)),
            FloatFn::Fround => asm!(self; fcvt S(dst.0), D(src.0); fcvt D(dst.0), S(dst.0)),
        }
    }

    fn float_min_max(&mut self, is_max: bool, dst: Fpr, lhs: Fpr, rhs: Fpr) {
        if is_max {
            asm!(self; fmax D(dst.0), D(lhs.0), D(rhs.0));
        } else {
            asm!(self; fmin D(dst.0), D(lhs.0), D(rhs.0));
        }
    }

    fn int_to_double(&mut self, width: Width, dst: Fpr, src: Gpr) {
        if width == W64 {
            asm!(self; scvtf D(dst.0), X(src.0));
        } else {
            asm!(self; scvtf D(dst.0), W(src.0));
        }
    }

    fn double_to_int(&mut self, dst: Gpr, src: Fpr) {
        asm!(self; fcvtzs W(dst.0), D(src.0));
    }

    fn wrap_double(&mut self, dst: Gpr, src: Fpr, slowly: impl FnOnce(&mut Masm) + 'static) {
        if std::arch::is_aarch64_feature_detected!("jsconv") {
            return asm!(self; fjcvtzs W(dst.0), D(src.0));
        }
        // Too large a number gives the least or the greatest integer, one of which overflows in each comparison.
        const OVERFLOWED: u32 = 1;
        asm!(self; fcvtzs X(dst.0), D(src.0); cmp XSP(dst.0), 1; ccmn X(dst.0), 1, OVERFLOWED, vc);
        self.with_slow_path(|masm, slow| masm.branch_on(Branch::Flags(Flags::OVERFLOW), slow), slowly);
        self.mov(W32, dst, dst);
    }

    fn clamp_double(&mut self, dst: Gpr, src: Fpr) {
        // The conversion saturates, and gives zero for NaN.
        asm!(self; fcvtnu W(dst.0), D(src.0));
        self.select(W32.above(dst, 255), W32, dst, 255, dst);
    }

    fn jump(&mut self, target: Label) {
        asm!(self; b =>target.0);
    }

    fn branch(&mut self, cond: Cond, target: Label) {
        let sense = cond.sense;
        let branch = match cond.test {
            Test::Integers { op: Compare::Equal, width, lhs, rhs: Arg::Constant(0), .. } => {
                Branch::Zero { width, register: self.in_register(width, lhs, FIRST_TEMP), sense }
            }
            Test::Integers { op: Compare::Less, is_signed: true, width, lhs, rhs: Arg::Constant(0) } => {
                let bit = u32::from(width.bits() - 1);
                Branch::Bit { register: self.in_register(width, lhs, FIRST_TEMP), bit, sense }
            }
            Test::AnyBits { width, lhs, mask: Arg::Constant(mask) }
                if width.unsigned(mask).is_power_of_two() =>
            {
                let bit = mask.trailing_zeros();
                Branch::Bit { register: self.in_register(width, lhs, FIRST_TEMP), bit, sense }
            }
            _ => Branch::Flags(self.set_flags(cond)),
        };
        self.branch_on(branch, target);
    }

    fn branch_near(&mut self, cond: Cond, target: Label) {
        self.branch(cond, target);
    }

    fn switch(&mut self, index: Gpr, targets: Vec<Label>) {
        let after = self.label();
        self.branch(!W32.below(index, targets.len() as u32), after);
        // The table is a run of jumps, which no island may divide.
        self.keep_in_reach((targets.len() as u32 + 4) * 4);
        let table = self.label().0;
        let entry = FIRST_TEMP.0;
        asm!(self; adr X(entry), =>table; add X(entry), X(entry), X(index.0), lsl 2; br X(entry); =>table);
        for target in targets {
            self.jump(target);
        }
        self.bind(after);
    }

    fn jump_to(&mut self, target: impl Into<Arg>) {
        let target = self.in_register(W64, target.into(), FIRST_TEMP);
        asm!(self; br X(target.0));
    }

    fn call(&mut self, target: impl Into<Arg>) {
        let target = self.in_register(W64, target.into(), FIRST_TEMP);
        asm!(self; blr X(target.0));
    }

    fn call_from_anywhere(&mut self, target: impl Into<Arg>) {
        if self.kind != Kind::Stub {
            return self.call(target);
        }
        self.emit(Access::new(Direction::Store, W64, LINK).unscaled(MACHINE_SP, -16, Step::Before));
        self.call(target);
        self.emit(Access::new(Direction::Load, W64, LINK).unscaled(MACHINE_SP, 16, Step::After));
    }

    fn ret_and_drop(&mut self, bytes: u8) {
        self.add(W64, SP, SP, u32::from(bytes));
        asm!(self; ret);
    }

    fn link_frame(&mut self) {
        self.push_words(&[FP.into(), LINK.into()]);
        self.mov(W64, FP, SP);
    }

    fn leave_frame(&mut self) {
        self.mov(W64, SP, FP);
        self.emit(pair(Direction::Load, [FP.into(), LINK.into()], SP.at(16), Step::After));
    }

    fn take_return_address(&mut self, _: Gpr) -> Gpr {
        LINK
    }

    fn give_return_address(&mut self, _: Gpr) {}

    fn trap(&mut self) {
        asm!(self; udf 0);
    }

    fn align(&mut self, alignment: u32) {
        while !self.offset().is_multiple_of(alignment) {
            asm!(self; nop);
        }
    }
}
