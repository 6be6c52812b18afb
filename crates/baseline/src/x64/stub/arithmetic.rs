//! Operators and mathematical functions.

use colobus_abi::{Arith, Bitwise, Compare, Helper, MathFn, MathFn2, Types};
use colobus_cacheir::{Arithmetic, Field, Id};
use colobus_masm::*;

use super::{Compiler, TEMP, data, reg};

impl Compiler {
    fn unbox_pair(&mut self, lhs: Id, rhs: Id) {
        self.unbox_number(XMM0, lhs);
        self.unbox_number(XMM1, rhs);
    }

    /// The processor divides in the registers of the inputs, so they are set aside.
    fn divide(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        let (fail, dividend) = (self.fail, reg(result));
        let restore = |masm: &mut Masm| [RDX, RAX].into_iter().for_each(|register| masm.pop(register));
        let inexact = self.masm.defer(move |masm| {
            restore(masm);
            masm.jump(fail);
        });
        self.masm.mov(W32, dividend, reg(lhs));
        self.masm.mov(W32, TEMP, reg(rhs));
        self.masm.push_words(&[RDX.into(), RAX.into()]);
        self.masm.divide_int32(op, dividend, TEMP, inexact);
        self.box_int32(result, if op == Arith::Div { RAX } else { RDX });
        restore(&mut self.masm);
    }
}

impl Arithmetic for Compiler {
    fn to_number(&mut self, result: Id, value: Id) {
        self.masm.to_number(reg(result), reg(value));
    }

    fn to_int32(&mut self, result: Id, number: Id, is_index: bool) {
        self.masm.number_to_int32(TEMP, reg(number), XMM0, is_index, self.fail);
        self.box_int32(result, TEMP);
    }

    fn int32_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        self.masm.mov(W32, TEMP, reg(lhs));
        match op {
            Arith::Add => self.masm.alu(Alu::Add, W32, TEMP, reg(rhs)),
            Arith::Sub => self.masm.alu(Alu::Sub, W32, TEMP, reg(rhs)),
            Arith::Mul => self.masm.multiply(W32, TEMP, reg(rhs)),
            Arith::Div | Arith::Rem => return self.divide(result, lhs, rhs, op),
        }
        self.fail_unless(Cond::NoOverflow);
        if op == Arith::Mul {
            self.masm.guard_product_sign(TEMP, reg(lhs), reg(rhs), self.fail);
        }
        self.box_int32(result, TEMP);
    }

    fn number_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        self.unbox_pair(lhs, rhs);
        match Sse::of(op) {
            Some(op) => self.masm.sse(op, XMM0, XMM1),
            None => self.masm.call_number_helper(Helper::Remainder),
        }
        self.box_double(result, XMM0);
    }

    fn number_bitwise(&mut self, result: Id, lhs: Id, rhs: Id, op: Bitwise, is_wide: bool) {
        self.masm.truncate_number(TEMP, reg(lhs));
        self.masm.truncate_number(reg(result), reg(rhs));
        self.masm.mov(W64, SCRATCH, RCX);
        self.masm.mov(W32, RCX, reg(result));
        self.masm.bitwise(op, TEMP, RCX);
        self.masm.mov(W64, RCX, SCRATCH);
        if op == Bitwise::Ushr {
            self.box_uint32(result, TEMP, is_wide)
        } else {
            self.box_int32(result, TEMP)
        }
    }

    fn count_leading_zeros(&mut self, result: Id, number: Id) {
        self.masm.truncate_number(TEMP, reg(number));
        self.masm.count_leading_zeros(TEMP, TEMP);
        self.box_int32(result, TEMP);
    }

    fn math(&mut self, result: Id, number: Id, function: MathFn) {
        self.unbox_number(XMM0, number);
        self.masm.math(function, XMM0);
        self.box_double(result, XMM0);
    }

    fn math2(&mut self, result: Id, lhs: Id, rhs: Id, function: MathFn2) {
        self.unbox_pair(lhs, rhs);
        self.masm.math2(function, XMM0, XMM1);
        self.box_double(result, XMM0);
    }

    fn call_numeric(&mut self, result: Id, a: Id, b: Id, c: Id, d: Id, function: Field) {
        (0..).zip([a, b, c, d]).for_each(|(index, number)| self.unbox_number(Xmm(index), number));
        self.masm.call_numeric(data(function).into());
        self.masm.canonicalize(XMM0);
        self.box_double(result, XMM0);
    }

    fn compare_numbers(&mut self, result: Id, lhs: Id, rhs: Id, op: Compare) {
        if (self.known(lhs) | self.known(rhs)).is_within(Types::INT32) {
            self.masm.alu(Alu::Cmp, W32, reg(lhs), reg(rhs));
            return self.masm.box_condition(Cond::signed(op), reg(result));
        }
        self.unbox_pair(lhs, rhs);
        self.masm.materialize_boolean(reg(result), |masm, no| masm.branch_doubles(op, XMM0, XMM1, false, no));
    }

    fn compare_bits(&mut self, result: Id, lhs: Id, rhs: Id) {
        let is_same = self.masm.compare_word(reg(lhs), reg(rhs).into());
        self.masm.box_condition(is_same, reg(result));
    }

    fn is_truthy(&mut self, result: Id, value: Id) {
        self.masm.materialize_boolean(reg(result), |masm, no| {
            masm.branch_truthy(reg(value), Types::ANY, false, no)
        });
    }

    fn loosely_identical(&mut self, result: Id, lhs: Id, rhs: Id) {
        self.masm.materialize_boolean(reg(result), |masm, no| {
            masm.guard_loosely_identical(reg(lhs), reg(rhs), no)
        });
    }
}
