//! Operators and mathematical functions.

use colobus_abi::{Arith, Bitwise, Compare, Helper, MathFn, MathFn2, Types};
use colobus_cacheir::{Arithmetic, Field, Id};
use colobus_masm::*;

use super::{Compiler, TEMP, data, reg};

impl Compiler {
    fn unbox_pair(&mut self, lhs: Id, rhs: Id) {
        self.unbox_number(F0, lhs);
        self.unbox_number(F1, rhs);
    }
}

impl Arithmetic for Compiler {
    fn to_number(&mut self, result: Id, value: Id) {
        self.masm.to_number(reg(result), reg(value));
    }

    fn to_int32(&mut self, result: Id, number: Id, is_index: bool) {
        self.masm.number_to_int32(TEMP, reg(number), F0, is_index, self.fail);
        self.box_int32(result, TEMP);
    }

    fn int32_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        let operands = [reg(lhs), reg(rhs)];
        match Alu::of(op) {
            Some(op) => self.masm.checked(op, W32, TEMP, reg(lhs), reg(rhs), self.fail),
            None if op == Arith::Div => self.masm.divide_int32(op, [TEMP, reg(result)], operands, self.fail),
            None => self.masm.divide_int32(op, [reg(result), TEMP], operands, self.fail),
        }
        if op == Arith::Mul {
            self.masm.guard_product_sign(TEMP, reg(lhs), reg(rhs).into(), self.fail);
        }
        self.box_int32(result, TEMP);
    }

    fn number_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: Arith) {
        self.unbox_pair(lhs, rhs);
        match op {
            Arith::Rem => self.masm.call_number_helper(Helper::Remainder),
            _ => self.masm.float(op, F0, F0, F1),
        }
        self.box_double(result, F0);
    }

    fn number_bitwise(&mut self, result: Id, lhs: Id, rhs: Id, op: Bitwise, is_wide: bool) {
        self.masm.truncate_number(TEMP, reg(lhs));
        self.masm.truncate_number(reg(result), reg(rhs));
        self.masm.bitwise(op, TEMP, TEMP, reg(result));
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
        self.unbox_number(F0, number);
        self.masm.math(function, F0, F0);
        self.box_double(result, F0);
    }

    fn math2(&mut self, result: Id, lhs: Id, rhs: Id, function: MathFn2) {
        self.unbox_pair(lhs, rhs);
        self.masm.math2(function, F0, F0, F1);
        self.box_double(result, F0);
    }

    fn call_numeric(&mut self, result: Id, a: Id, b: Id, c: Id, d: Id, function: Field) {
        for (register, number) in [(F0, a), (F1, b), (F2, c), (F3, d)] {
            self.unbox_number(register, number);
        }
        self.masm.call_numeric(data(function).into());
        self.box_double(result, F0);
    }

    fn compare_numbers(&mut self, result: Id, lhs: Id, rhs: Id, op: Compare) {
        if (self.known(lhs) | self.known(rhs)).is_within(Types::INT32) {
            return self.masm.box_condition(W32.compare(op, true, reg(lhs), reg(rhs)), reg(result));
        }
        self.unbox_pair(lhs, rhs);
        self.masm.box_condition(Cond::doubles(op, F0, F1), reg(result));
    }

    fn compare_bits(&mut self, result: Id, lhs: Id, rhs: Id) {
        self.masm.box_condition(W64.equal(reg(lhs), reg(rhs)), reg(result));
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
