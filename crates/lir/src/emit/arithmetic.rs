//! Arithmetic.

use colobus_abi::{Arith, Bitwise, Helper, MathFn, MathFn2, layout};
use colobus_masm::*;

use super::generated::Arithmetic;
use super::{Generator, Operand};
use crate::form::Division;

impl Generator<'_> {
    fn divide(&mut self, op: Arith, results: [Gpr; 2], [lhs, rhs]: [Gpr; 2], division: Division) {
        if division == Division::Exact {
            let exit = self.exit();
            return self.masm.divide_int32(op, results, [lhs, rhs], exit);
        }
        let [quotient, remainder] = results;
        let is_signed = division == Division::Signed;
        self.masm.with_slow_path(
            |masm, awkward| {
                let is_awkward = masm.test_awkward_divisor(W32, is_signed, rhs, remainder);
                masm.branch(is_awkward, awkward);
                masm.divide(W32, is_signed, results, [lhs, rhs], op == Arith::Rem);
            },
            move |masm| {
                masm.mul(W32, quotient, lhs, rhs);
                masm.mov(W32, remainder, 0);
            },
        );
    }

    /// Multiplies by the divisor's reciprocal, rounded up at a precision that leaves no quotient wrong.
    fn quotient_by_constant(&mut self, dst: Gpr, lhs: Gpr, divisor: u32, is_unsigned: bool) {
        let bits = (divisor - 1).ilog2() + 1;
        let reciprocal = |precision: u32| (1 << precision) / u64::from(divisor) + 1;
        let masm = &mut self.masm;
        if is_unsigned && divisor.is_power_of_two() {
            masm.shift(Shift::Right, W32, dst, lhs, bits);
        } else if is_unsigned {
            // The reciprocal has 33 bits, so its top one is added separately.
            masm.mov(W64, dst, reciprocal(32 + bits) - (1 << 32));
            masm.mul(W64, dst, dst, lhs);
            masm.shift(Shift::Right, W64, dst, dst, 32);
            masm.add(W64, dst, dst, lhs);
            masm.shift(Shift::Right, W64, dst, dst, bits);
        } else {
            masm.sign_extend(SCRATCH, lhs);
            masm.mov(W64, dst, reciprocal(31 + bits));
            masm.mul(W64, dst, dst, SCRATCH);
            masm.shift(Shift::RightSigned, W64, dst, dst, 31 + bits);
            masm.shift(Shift::RightSigned, W32, SCRATCH, SCRATCH, 31);
            masm.sub(W32, dst, dst, SCRATCH);
        }
    }
}

impl Arithmetic for Generator<'_> {
    fn checked_add(&mut self, lhs: Gpr, rhs: Arg, op: Arith) {
        let (forwards, backwards) =
            if op == Arith::Add { (Alu::Add, Alu::Sub) } else { (Alu::Sub, Alu::Add) };
        let exit = self.exit();
        let undo = self.masm.defer(move |masm| {
            masm.alu(backwards, W32, lhs, lhs, rhs);
            masm.jump(exit);
        });
        self.masm.checked(forwards, W32, lhs, lhs, rhs, undo);
    }

    fn checked_multiply(&mut self, dst: Gpr, lhs: Gpr, rhs: Operand, ignores_sign: bool) {
        let exit = self.exit();
        self.masm.checked(Alu::Mul, W32, dst, lhs, rhs, exit);
        if !ignores_sign {
            self.masm.guard_product_sign(dst, lhs, rhs.at, exit);
        }
    }

    fn add(&mut self, dst: Gpr, lhs: Gpr, rhs: Operand) {
        self.masm.add(W32, dst, lhs, rhs);
    }

    fn subtract(&mut self, dst: Gpr, lhs: Gpr, rhs: Arg) {
        self.masm.sub(W32, dst, lhs, rhs);
    }

    fn quotient(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, remainder: Gpr, division: Division) {
        self.divide(Arith::Div, [dst, remainder], [lhs, rhs], division);
    }

    fn remainder(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, quotient: Gpr, division: Division) {
        self.divide(Arith::Rem, [quotient, dst], [lhs, rhs], division);
    }

    fn divide_by_constant(&mut self, dst: Gpr, lhs: Gpr, op: Arith, divisor: u32, division: Division) {
        if (op, division) == (Arith::Rem, Division::Unsigned) && divisor.is_power_of_two() {
            return self.masm.and(W32, dst, lhs, divisor - 1);
        }
        self.quotient_by_constant(dst, lhs, divisor, division == Division::Unsigned);
        if op == Arith::Rem {
            self.masm.mul(W32, dst, dst, divisor.wrapping_neg());
            self.masm.add(W32, dst, dst, lhs);
        }
        match (op, division) {
            (Arith::Rem, Division::Exact) => {
                let exit = self.exit();
                self.masm.guard_remainder_sign(dst, lhs, exit);
            }
            (_, Division::Exact) => {
                self.masm.mul(W32, SCRATCH, dst, divisor);
                self.exit_if(!W32.equal(SCRATCH, lhs));
            }
            _ => {}
        }
    }

    fn logic(&mut self, dst: Gpr, lhs: Gpr, rhs: Arg, op: Bitwise) {
        self.masm.bitwise(op, dst, lhs, rhs);
    }

    fn shift(&mut self, dst: Gpr, lhs: Gpr, count: Gpr, op: Bitwise) {
        self.masm.bitwise(op, dst, lhs, count);
    }

    fn rotate_left(&mut self, dst: Gpr, bits: Gpr, count: u8) {
        self.masm.rotate_left(dst, bits, count);
    }

    fn uint32_to_int32(&mut self, dst: Gpr, bits: Gpr) {
        self.exit_if(W32.negative(bits));
        self.masm.mov(W64, dst, bits);
    }

    fn int32_abs(&mut self, dst: Gpr, int: Gpr) {
        let exit = self.exit();
        self.masm.mov(W32, dst, 0);
        self.masm.checked(Alu::Sub, W32, dst, dst, int, exit);
        self.masm.select(W32.negative(dst), W32, dst, int, dst);
    }

    fn keep_int32(&mut self, _: Operand) {}

    fn int32_min_max(&mut self, dst: Gpr, lhs: Gpr, rhs: Gpr, is_max: bool) {
        self.masm.select(W32.less(lhs, rhs).is(is_max), W32, dst, rhs, lhs);
    }

    fn count_leading_zeros(&mut self, dst: Gpr, int: Gpr) {
        self.masm.count_leading_zeros(dst, int);
    }

    fn float_arith(&mut self, dst: Fpr, lhs: Fpr, rhs: Operand, op: Arith) {
        self.masm.float(op, dst, lhs, rhs);
    }

    fn float_math(&mut self, dst: Fpr, value: Fpr, function: MathFn) {
        self.masm.math(function, dst, value);
    }

    fn float_min_max(&mut self, dst: Fpr, lhs: Fpr, rhs: Fpr, function: MathFn2) {
        self.masm.math2(function, dst, lhs, rhs);
    }

    fn number_call(&mut self, helper: Helper) {
        self.masm.call_number_helper(helper);
    }

    /// The same steps as `Cx::random`.
    fn random(&mut self, dst: Fpr, state: Gpr) {
        self.masm.mov(W64, state, CX.at(layout::CX_RANDOM_STATE));
        for (shift, count) in [(Shift::Right, 12), (Shift::Left, 25), (Shift::Right, 27)] {
            self.masm.shift(shift, W64, SCRATCH, state, count);
            self.masm.xor(W64, state, state, SCRATCH);
        }
        self.masm.store(W64, CX.at(layout::CX_RANDOM_STATE), state);
        self.masm.mul(W64, state, state, layout::RANDOM_MULTIPLIER);
        self.masm.shift(Shift::Right, W64, state, state, 11);
        self.masm.int_to_double(W64, dst, state);
        self.masm.float(Arith::Mul, dst, dst, f64::EPSILON / 2.0);
    }
}
