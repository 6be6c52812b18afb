//! BigInts, and the words that stand for them.

use colobus_abi::{BigIntOp, Helper};
use colobus_masm::*;

use super::Generator;
use super::generated::{Bigints, Calls};

impl Bigints for Generator<'_> {
    fn new_big_int(&mut self, dst: Gpr, word: Gpr, is_signed: bool) {
        self.masm.new_bigint(dst, word, is_signed);
    }

    fn big_int_to_word(&mut self, dst: Gpr, bigint: Gpr) {
        self.masm.bigint_to_word(dst, bigint);
    }

    fn short_big_int_arith(&mut self, lhs: Arg, rhs: Arg, op: BigIntOp, _: u8) {
        self.helper(lhs, rhs, Helper::BigInt(op));
    }

    fn int32_to_word(&mut self, dst: Gpr, int: Gpr) {
        self.masm.sign_extend(dst, int);
    }

    fn word_to_int32(&mut self, dst: Gpr, word: Gpr) {
        let fits = self.masm.test_fits_int32(word);
        self.exit_if(!fits);
        self.masm.mov(W32, dst, word);
    }

    fn word_to_double(&mut self, dst: Fpr, word: Gpr) {
        self.masm.int_to_double(W64, dst, word);
    }

    fn word_logic(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, op: BigIntOp, checked_as_signed: Option<bool>) {
        let op = match op {
            BigIntOp::Add => Alu::Add,
            BigIntOp::Sub => Alu::Sub,
            BigIntOp::And => Alu::And,
            BigIntOp::Or => Alu::Or,
            BigIntOp::Xor => Alu::Xor,
            _ => Alu::Mul,
        };
        let (Some(is_signed), Alu::Add | Alu::Sub | Alu::Mul) = (checked_as_signed, op) else {
            return self.masm.alu(op, W64, dst, lhs, rhs);
        };
        let exit = self.exit();
        if is_signed {
            self.masm.checked(op, W64, dst, lhs, rhs, exit);
        } else {
            self.masm.checked_unsigned(op, dst, lhs, rhs, exit);
        }
    }

    fn word_shift(
        &mut self,
        dst: Gpr,
        word: Gpr,
        count: Gpr,
        op: BigIntOp,
        is_signed: bool,
        is_checked: bool,
    ) {
        if is_checked {
            self.exit_if(!W64.below(count, 64));
        }
        let shift = if op == BigIntOp::Shl { Shift::Left } else { Shift::right(is_signed) };
        self.masm.shift(shift, W64, dst, word, count);
        if is_checked && op == BigIntOp::Shl {
            self.masm.shift(Shift::right(is_signed), W64, SCRATCH, dst, count);
            self.exit_if(!W64.equal(SCRATCH, word));
        }
    }

    fn double_word_arith(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, temp: Gpr, op: BigIntOp, is_signed: bool) {
        let exit = self.exit();
        if op == BigIntOp::Mul {
            return self.masm.checked_unsigned_product(dst, temp, lhs, rhs, exit);
        }
        let is_awkward = self.masm.test_awkward_divisor(W64, is_signed, rhs, temp);
        self.masm.branch(is_awkward, exit);
        self.masm.divide(W64, is_signed, [dst, temp], [lhs, rhs], op == BigIntOp::Rem);
        if op == BigIntOp::Rem {
            self.masm.mov(W64, dst, temp);
        }
    }
}
