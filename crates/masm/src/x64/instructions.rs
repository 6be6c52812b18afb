//! The portable operations, as x86-64 instructions.

use colobus_abi::{Arith, Compare};
use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::encode::{Flags, Group, Reach, Sse, asm, immediate_for};
use super::{RAX, RCX, RDX};
use crate::condition::Test;
use crate::*;

impl Instructions for Masm {
    /// Leaves the flags alone.
    fn mov(&mut self, width: Width, dst: Gpr, src: impl Into<Arg>) {
        match src.into() {
            Arg::Register(src) if src == dst && width == W64 => {}
            Arg::Constant(bits) => self.load_constant(dst, width.unsigned(bits)),
            Arg::AddressOf(address) => self.sized(width, 0x8d, dst.0, address),
            Arg::Float(src) => asm!(self; movq Rq(dst.0), Rx(src.0)),
            src @ (Arg::Register(_) | Arg::Memory(_)) => {
                let src = self.place(width, src);
                match width {
                    W8 => self.encode(0, W8, &[0x0f, 0xb6], dst.0, src),
                    W16 => self.encode(0, W32, &[0x0f, 0xb7], dst.0, src),
                    W32 | W64 => self.sized(width, 0x8b, dst.0, src),
                }
            }
        }
    }

    fn load_signed(&mut self, width: Width, dst: Gpr, src: Address) {
        self.encode(0, W32, &[0x0f, if width == W8 { 0xbe } else { 0xbf }], dst.0, src.into());
    }

    fn sign_extend(&mut self, dst: Gpr, src: Gpr) {
        self.sized(W64, 0x63, dst.0, src);
    }

    fn store(&mut self, width: Width, dst: Address, src: impl Into<Arg>) {
        let src = src.into();
        if let Arg::Float(double) = src {
            self.sse(Sse::Store, double, dst);
        } else if let Some(value) = immediate_for(width, src) {
            self.sized(width, 0xc7, 0, dst);
            self.immediate(width, value);
        } else {
            let src = self.in_register(width, src);
            self.sized(width, 0x89, src.0, dst);
        }
    }

    fn store_words(&mut self, first: Address, words: &[Arg]) {
        for (index, &word) in (0..).zip(words) {
            self.store(W64, first.plus(index * 8), word);
        }
    }

    fn load_words(&mut self, registers: &[Arg], first: Address) {
        for (index, &register) in (0..).zip(registers) {
            self.load_word(register, first.plus(index * 8));
        }
    }

    fn push_words(&mut self, words: &[Arg]) {
        for &word in words.iter().rev() {
            match (word, immediate_for(W64, word)) {
                (_, Some(short @ -128..128)) => asm!(self; push BYTE short as i8),
                (_, Some(value)) => asm!(self; push DWORD value),
                (Arg::Memory(address), _) => self.sized(W32, 0xff, 6, address),
                _ => {
                    let register = self.in_register(W64, word);
                    self.short(0x50, register);
                }
            }
        }
    }

    fn select(&mut self, cond: Cond, width: Width, dst: Gpr, if_true: impl Into<Arg>, otherwise: Gpr) {
        let mut flags = self.set_flags(cond);
        let mut src = if_true.into();
        if dst != otherwise && src.uses(dst) {
            self.mov(W64, dst, src);
            flags = flags.is(false);
            src = otherwise.into();
        } else {
            self.mov(W64, dst, otherwise);
        }
        let src = self.place(width, src);
        self.encode(0, width, &[0x0f, 0x40 + flags.0], dst.0, src);
    }

    fn set_if(&mut self, cond: Cond, dst: Gpr) {
        let flags = self.set_flags(cond);
        self.set_on(flags, dst);
        if let Test::Doubles { op: Compare::Equal, .. } = cond.test {
            self.set_on(Flags::UNORDERED.is(!cond.sense), SCRATCH);
            self.alu(if cond.sense { Alu::And } else { Alu::Or }, W32, dst, dst, SCRATCH);
        }
    }

    fn alu(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>) {
        let rhs = rhs.into();
        let sum = match (op, rhs, immediate_for(width, rhs)) {
            (Alu::Add, Arg::Register(rhs), _) if dst != rhs => Some(lhs.at(0).indexed(rhs, 1)),
            (Alu::Add, _, Some(offset)) => Some(lhs.at(offset)),
            (Alu::Sub, _, Some(offset)) => offset.checked_neg().map(|offset| lhs.at(offset)),
            (Alu::Or | Alu::Xor, _, Some(0)) => return self.mov(width, dst, lhs),
            _ => None,
        };
        match sum {
            Some(sum) if dst != lhs => self.mov(width, dst, Arg::AddressOf(sum)),
            _ => self.arithmetic(op, width, dst, lhs, rhs),
        }
    }

    fn checked(&mut self, op: Alu, width: Width, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>, overflow: Label) {
        self.arithmetic(op, width, dst, lhs, rhs.into());
        self.jump_on(Flags::OVERFLOW, Reach::Any, overflow);
    }

    fn checked_unsigned(&mut self, op: Alu, dst: Gpr, lhs: Gpr, rhs: Gpr, overflow: Label) {
        self.arithmetic(op, W64, dst, lhs, rhs.into());
        self.jump_on(Flags::BELOW, Reach::Any, overflow);
    }

    fn checked_unsigned_product(&mut self, dst: Gpr, temp: Gpr, lhs: Gpr, rhs: Gpr, overflow: Label) {
        assert_eq!([dst, temp], [RAX, RDX]);
        self.mov(W64, RAX, lhs);
        self.sized(W64, 0xf7, 4, rhs);
        self.jump_on(Flags::OVERFLOW, Reach::Any, overflow);
    }

    fn divide(&mut self, width: Width, is_signed: bool, results: [Gpr; 2], [lhs, rhs]: [Gpr; 2], _: bool) {
        if results != [RAX, RDX] {
            self.push_words(&[RAX.into(), RDX.into()]);
            self.mov(W64, SCRATCH, rhs);
            self.divide(width, is_signed, [RAX, RDX], [lhs, SCRATCH], true);
            self.mov(W64, results[0], RAX);
            self.mov(W64, results[1], RDX);
            return asm!(self; pop rax; pop rdx);
        }
        self.mov(width, RAX, lhs);
        match (is_signed, width) {
            (true, W64) => asm!(self; cqo),
            (true, _) => asm!(self; cdq),
            (false, _) => asm!(self; xor edx, edx),
        }
        self.sized(width, 0xf7, if is_signed { 7 } else { 6 }, rhs);
    }

    fn shift(&mut self, op: Shift, width: Width, dst: Gpr, src: Gpr, count: impl Into<Arg>) {
        let extension = match op {
            Shift::Left => 4,
            Shift::Right => 5,
            Shift::RightSigned => 7,
        };
        match count.into() {
            Arg::Constant(count) => {
                let count = count as u8 & (width.bits() - 1);
                if dst != src || count == 0 {
                    self.mov(width, dst, src);
                }
                if count != 0 {
                    self.sized(width, 0xc1, extension, dst);
                    self.ops.push(count);
                }
            }
            Arg::Register(RCX) if dst != RCX || src == RCX => {
                if dst != src {
                    self.mov(width, dst, src);
                }
                self.sized(width, 0xd3, extension, dst);
            }
            Arg::Register(count) => {
                self.mov(width, SCRATCH, src);
                asm!(self; xchg rcx, Rq(count.0));
                self.sized(width, 0xd3, extension, SCRATCH);
                asm!(self; xchg rcx, Rq(count.0));
                self.mov(width, dst, SCRATCH);
            }
            other => unreachable!("{other:?} is no count"),
        }
    }

    fn rotate_left(&mut self, dst: Gpr, src: Gpr, count: u8) {
        self.mov(W64, dst, src);
        asm!(self; rol Rd(dst.0), count as i8);
    }

    fn negate(&mut self, width: Width, dst: Gpr, src: Gpr) {
        self.mov(W64, dst, src);
        self.sized(width, 0xf7, 3, dst);
    }

    fn count_leading_zeros(&mut self, dst: Gpr, src: Gpr) {
        asm!(self; mov r11d, 63; bsr Rd(dst.0), Rd(src.0); cmovz Rd(dst.0), r11d; xor Rd(dst.0), 31);
    }

    fn reverse_bytes(&mut self, word: Gpr) {
        asm!(self; bswap Rq(word.0));
    }

    fn increment(&mut self, counter: Address) {
        self.group(Group::Add, W32, counter.into(), 1.into());
    }

    fn count_down(&mut self, counter: Address, amount: u8, expired: Label) {
        self.group(Group::Sub, W32, counter.into(), u32::from(amount).into());
        self.jump_on(Flags::NEGATIVE, Reach::Any, expired);
    }

    fn mov_double(&mut self, dst: Fpr, src: impl Into<Arg>) {
        match src.into() {
            Arg::Float(src) if src == dst => {}
            Arg::Float(src) => self.sse(Sse::Copy, dst, src),
            Arg::Register(src) => asm!(self; movq Rx(dst.0), Rq(src.0)),
            Arg::Constant(0) => self.sse(Sse::Xor, dst, dst),
            src => self.sse(Sse::Load, dst, src),
        }
    }

    fn load_single(&mut self, dst: Fpr, src: Address) {
        // A conversion keeps the rest of its register, and so would wait for the old value.
        self.mov_double(dst, 0.0);
        self.sse(Sse::FromSingle, dst, src);
    }

    fn store_single(&mut self, dst: Address, src: Fpr) {
        self.mov_double(FLOAT_SCRATCH, src);
        self.sse(Sse::ToSingle, FLOAT_SCRATCH, FLOAT_SCRATCH);
        self.sse(Sse::StoreSingle, FLOAT_SCRATCH, dst);
    }

    fn float(&mut self, op: Arith, dst: Fpr, lhs: Fpr, rhs: impl Into<Arg>) {
        let mut rhs = rhs.into();
        if dst != lhs && rhs == dst.into() {
            self.mov_double(FLOAT_SCRATCH, rhs);
            rhs = FLOAT_SCRATCH.into();
        }
        self.mov_double(dst, lhs);
        let op = match op {
            Arith::Add => Sse::Add,
            Arith::Sub => Sse::Sub,
            Arith::Mul => Sse::Mul,
            Arith::Div => Sse::Div,
            Arith::Rem => unreachable!("a remainder is a call"),
        };
        self.sse(op, dst, rhs);
    }

    fn float_fn(&mut self, function: FloatFn, dst: Fpr, src: Fpr) {
        const QUIETLY: i8 = 8;
        self.mov_double(dst, src);
        match function {
            FloatFn::Floor => asm!(self; roundsd Rx(dst.0), Rx(dst.0), QUIETLY | 1),
            FloatFn::Ceil => asm!(self; roundsd Rx(dst.0), Rx(dst.0), QUIETLY | 2),
            FloatFn::Trunc => asm!(self; roundsd Rx(dst.0), Rx(dst.0), QUIETLY | 3),
            FloatFn::Sqrt => self.sse(Sse::Sqrt, dst, dst),
            FloatFn::Abs => {
                self.mov_double(FLOAT_SCRATCH, u64::MAX >> 1);
                self.sse(Sse::And, dst, FLOAT_SCRATCH);
            }
            FloatFn::Fround => {
                self.sse(Sse::ToSingle, dst, dst);
                self.sse(Sse::FromSingle, dst, dst);
            }
        }
    }

    fn float_min_max(&mut self, is_max: bool, dst: Fpr, lhs: Fpr, rhs: Fpr) {
        let (lhs, rhs) = if dst == rhs { (rhs, lhs) } else { (lhs, rhs) };
        let (pick, merge_zeros) = if is_max { (Sse::Max, Sse::And) } else { (Sse::Min, Sse::Or) };
        self.mov_double(dst, lhs);
        self.sse(Sse::Compare, dst, rhs);
        self.with_slow_path(
            |masm, equal_or_nan| {
                masm.jump_on(Flags::EQUAL, Reach::Any, equal_or_nan);
                masm.sse(pick, dst, rhs);
            },
            move |masm| {
                let ordered = masm.label();
                masm.sse(merge_zeros, dst, rhs);
                masm.jump_on(Flags::UNORDERED.is(false), Reach::Near, ordered);
                masm.mov_double(dst, f64::NAN);
                masm.bind(ordered);
            },
        );
    }

    fn int_to_double(&mut self, width: Width, dst: Fpr, src: Gpr) {
        self.mov_double(dst, 0.0);
        self.encode(0xf2, width, &[0x0f, 0x2a], dst.0, src.into());
    }

    fn double_to_int(&mut self, dst: Gpr, src: Fpr) {
        self.encode(0xf2, W32, &[0x0f, 0x2c], dst.0, src.into());
    }

    fn wrap_double(&mut self, dst: Gpr, src: Fpr, slowly: impl FnOnce(&mut Masm) + 'static) {
        self.encode(0xf2, W64, &[0x0f, 0x2c], dst.0, src.into());
        // Only the least integer, which is what too large a number gives, overflows.
        self.group(Group::Cmp, W64, dst.into(), 1.into());
        self.with_slow_path(|masm, slow| masm.jump_on(Flags::OVERFLOW, Reach::Any, slow), slowly);
        self.mov(W32, dst, dst);
    }

    fn clamp_double(&mut self, dst: Gpr, src: Fpr) {
        self.mov_double(FLOAT_SCRATCH, src);
        // Given a NaN, this gives its second operand.
        self.sse(Sse::Max, FLOAT_SCRATCH, 0.0);
        self.sse(Sse::Min, FLOAT_SCRATCH, 255.0);
        self.encode(0xf2, W32, &[0x0f, 0x2d], dst.0, FLOAT_SCRATCH.into());
    }

    fn jump(&mut self, target: Label) {
        match self.short_distance(target) {
            Some(distance) => self.ops.extend([0xeb, distance as u8]),
            None => asm!(self; jmp =>target.0),
        }
    }

    fn branch(&mut self, cond: Cond, target: Label) {
        self.branch_within(Reach::Any, cond, target);
    }

    fn branch_near(&mut self, cond: Cond, target: Label) {
        self.branch_within(Reach::Near, cond, target);
    }

    fn switch(&mut self, index: Gpr, targets: Vec<Label>) {
        let table = self.label();
        self.skip_if(!W32.below(index, targets.len() as u32), |masm| {
            // The table has the distance to each target from the entry for it.
            asm!(masm; lea r11, [=>table.0]; lea r11, [r11 + Rq(index.0) * 8]; add r11, [r11]; jmp r11);
        });
        self.target.tables.push((table, targets));
    }

    fn jump_to(&mut self, target: impl Into<Arg>) {
        let target = self.place(W64, target.into());
        self.sized(W32, 0xff, 4, target);
    }

    fn call(&mut self, target: impl Into<Arg>) {
        let target = self.place(W64, target.into());
        self.sized(W32, 0xff, 2, target);
    }

    fn call_from_anywhere(&mut self, target: impl Into<Arg>) {
        self.call(target);
    }

    fn ret_and_drop(&mut self, bytes: u8) {
        match bytes {
            0 => asm!(self; ret),
            _ => asm!(self; ret i16::from(bytes)),
        }
    }

    fn link_frame(&mut self) {
        asm!(self; push rbp; mov rbp, rsp);
    }

    fn leave_frame(&mut self) {
        asm!(self; leave);
    }

    fn take_return_address(&mut self, temp: Gpr) -> Gpr {
        self.short(0x58, temp);
        temp
    }

    fn give_return_address(&mut self, address: Gpr) {
        self.push(address);
    }

    fn trap(&mut self) {
        asm!(self; ud2);
    }

    fn align(&mut self, alignment: u32) {
        let mut missing = self.offset().next_multiple_of(alignment) - self.offset();
        while missing > 0 {
            let nop: &[u8] = match missing {
                1 => &[0x90],
                2 => &[0x66, 0x90],
                3 => &[0x0f, 0x1f, 0],
                4..8 => &[0x0f, 0x1f, 0x40, 0],
                _ => &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
            };
            self.ops.extend(nop);
            missing -= nop.len() as u32;
        }
    }
}
