//! BigInts, and the words that stand for them.

use colobus_abi::{BigIntOp, Helper};
use colobus_masm::*;

use super::Generator;
use super::generated::{Bigints, Calls};

fn overflow(is_signed: bool) -> Cond {
    if is_signed { Cond::Overflow } else { Cond::Below }
}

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
        self.masm.sign_extend(SCRATCH, word);
        self.masm.alu(Alu::Cmp, W64, SCRATCH, word);
        self.exit_if(Cond::NotEqual);
        self.masm.mov(W32, dst, word);
    }

    fn word_to_double(&mut self, dst: Xmm, word: Gpr) {
        self.masm.int_to_double(W64, dst, word);
    }

    fn word_logic(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, op: BigIntOp, checked_as_signed: Option<bool>) {
        self.masm.mov(W64, dst, lhs);
        match op {
            BigIntOp::Add => self.masm.alu(Alu::Add, W64, dst, rhs),
            BigIntOp::Sub => self.masm.alu(Alu::Sub, W64, dst, rhs),
            BigIntOp::And => self.masm.alu(Alu::And, W64, dst, rhs),
            BigIntOp::Or => self.masm.alu(Alu::Or, W64, dst, rhs),
            BigIntOp::Xor => self.masm.alu(Alu::Xor, W64, dst, rhs),
            _ => self.masm.multiply(W64, dst, rhs),
        }
        checked_as_signed.inspect(|&is_signed| self.exit_if(overflow(is_signed)));
    }

    fn word_shift(&mut self, dst: Gpr, word: Gpr, op: BigIntOp, is_signed: bool, is_checked: bool) {
        if is_checked {
            self.masm.alu_imm(Alu::Cmp, W64, RCX, 64);
            self.exit_if(Cond::AboveOrEqual);
        }
        self.masm.mov(W64, dst, word);
        self.masm.shift(if op == BigIntOp::Shl { Shift::Left } else { Shift::right(is_signed) }, W64, dst);
        if is_checked && op == BigIntOp::Shl {
            self.masm.mov(W64, SCRATCH, dst);
            self.masm.shift(Shift::right(is_signed), W64, SCRATCH);
            self.masm.alu(Alu::Cmp, W64, SCRATCH, word);
            self.exit_if(Cond::NotEqual);
        }
    }

    fn double_word_arith(&mut self, lhs: Gpr, rhs: Gpr, op: BigIntOp, is_signed: bool) {
        self.masm.mov(W64, RAX, lhs);
        if op == BigIntOp::Mul {
            self.masm.unary(Unary::MultiplyUnsigned, W64, rhs);
            return self.exit_if(Cond::Overflow);
        }
        // Dividing by zero traps, and by minus one it may.
        self.masm.lea(W64, RDX, rhs.at(is_signed.into()));
        self.masm.alu_imm(Alu::Cmp, W64, RDX, is_signed.into());
        self.exit_if(Cond::BelowOrEqual);
        self.masm.unary(if is_signed { Unary::Divide } else { Unary::DivideUnsigned }, W64, rhs);
        if op == BigIntOp::Rem {
            self.masm.mov(W64, RAX, RDX);
        }
    }
}
