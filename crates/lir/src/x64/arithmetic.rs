//! Arithmetic.

use colobus_abi::{Arith, Bitwise, Helper, MathFn, MathFn2};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::generated::Arithmetic;
use super::{Generator, Operand};
use crate::form::Division;

/// An int32 that is a constant, or is somewhere.
fn int_or_place(word: Arg) -> Result<Place, i32> {
    match word {
        Arg::Constant(bits) => Err(bits as i32),
        Arg::Register(register) => Ok(register.into()),
        Arg::Memory(address) | Arg::AddressOf(address) => Ok(address.into()),
    }
}

pub(super) fn alu(masm: &mut Masm, op: Alu, dst: Gpr, src: Arg) {
    match int_or_place(src) {
        Ok(place) => masm.alu(op, W32, dst, place),
        Err(int) => masm.alu_imm(op, W32, dst, int),
    }
}

impl Generator<'_> {
    fn divide(&mut self, op: Arith, lhs: Gpr, rhs: Gpr, division: Division) {
        if division == Division::Exact {
            let exit = self.exit();
            return self.masm.divide_int32(op, lhs, rhs, exit);
        }
        // The processor traps on a divisor of zero, and may on one of minus one.
        let done = self.masm.label();
        let special = self.masm.defer(move |masm| {
            masm.multiply(W32, RAX, rhs);
            masm.mov_imm(RDX, 0);
            masm.jump(done);
        });
        let is_signed = division == Division::Signed;
        self.masm.mov(W32, RAX, lhs);
        self.masm.lea(W32, RDX, rhs.at(is_signed.into()));
        self.masm.alu_imm(Alu::Cmp, W32, RDX, is_signed.into());
        self.masm.branch(Cond::BelowOrEqual, special);
        self.masm.unary(if is_signed { Unary::Divide } else { Unary::DivideUnsigned }, W32, rhs);
        self.masm.bind(done);
    }

    /// Multiplies by the divisor's reciprocal, rounded up at a precision that leaves no quotient wrong.
    fn quotient_by_constant(&mut self, dst: Gpr, lhs: Gpr, divisor: u32, is_unsigned: bool) {
        let bits = (divisor - 1).ilog2() as u8 + 1;
        let reciprocal = |precision: u8| (1 << precision) / u64::from(divisor) + 1;
        if is_unsigned && divisor.is_power_of_two() {
            self.masm.mov(W32, dst, lhs);
            self.masm.shift_imm(Shift::Right, W32, dst, bits);
        } else if is_unsigned {
            // The reciprocal has 33 bits, so its top one is added separately.
            self.masm.mov_imm(dst, reciprocal(32 + bits) - (1 << 32));
            self.masm.multiply(W64, dst, lhs);
            self.masm.shift_imm(Shift::Right, W64, dst, 32);
            self.masm.alu(Alu::Add, W64, dst, lhs);
            self.masm.shift_imm(Shift::Right, W64, dst, bits);
        } else {
            self.masm.sign_extend(SCRATCH, lhs);
            self.masm.mov_imm(dst, reciprocal(31 + bits));
            self.masm.multiply(W64, dst, SCRATCH);
            self.masm.shift_imm(Shift::RightSigned, W64, dst, 31 + bits);
            self.masm.shift_imm(Shift::RightSigned, W32, SCRATCH, 31);
            self.masm.alu(Alu::Sub, W32, dst, SCRATCH);
        }
    }
}

impl Arithmetic for Generator<'_> {
    fn checked_add(&mut self, lhs: Gpr, rhs: Arg, op: Arith) {
        let ((forwards, backwards), exit) =
            (if op == Arith::Add { (Alu::Add, Alu::Sub) } else { (Alu::Sub, Alu::Add) }, self.exit());
        let undo = self.masm.defer(move |masm| {
            alu(masm, backwards, lhs, rhs);
            masm.jump(exit);
        });
        alu(&mut self.masm, forwards, lhs, rhs);
        self.masm.branch(Cond::Overflow, undo);
    }

    fn checked_multiply(&mut self, dst: Gpr, lhs: Gpr, rhs: Operand, ignores_sign: bool) {
        let exit = self.exit();
        if let Some(factor) = rhs.int() {
            self.masm.multiply_imm(W32, dst, lhs, factor);
        } else {
            self.masm.mov(W32, dst, lhs);
            self.masm.multiply(W32, dst, rhs);
        }
        self.masm.branch(Cond::Overflow, exit);
        match rhs.int() {
            _ if ignores_sign => {}
            None => self.masm.guard_product_sign(dst, lhs, rhs.into(), exit),
            Some(0) => self.masm.guard_not_negative(lhs, exit),
            Some(1..) => {}
            Some(_) => {
                self.masm.test(W32, dst, dst);
                self.masm.branch(Cond::ZERO, exit);
            }
        }
    }

    fn add(&mut self, dst: Gpr, lhs: Gpr, rhs: Operand) {
        self.masm.lea(
            W32,
            dst,
            rhs.int().map_or_else(|| lhs.at(0).indexed(rhs.into(), 1), |int| lhs.at(int)),
        );
    }

    fn subtract(&mut self, lhs: Gpr, rhs: Arg) {
        alu(&mut self.masm, Alu::Sub, lhs, rhs);
    }

    fn quotient(&mut self, lhs: Gpr, rhs: Gpr, division: Division) {
        self.divide(Arith::Div, lhs, rhs, division);
    }

    fn remainder(&mut self, lhs: Gpr, rhs: Gpr, division: Division) {
        self.divide(Arith::Rem, lhs, rhs, division);
    }

    fn divide_by_constant(&mut self, dst: Gpr, lhs: Gpr, op: Arith, divisor: u32, division: Division) {
        if (op, division) == (Arith::Rem, Division::Unsigned) && divisor.is_power_of_two() {
            self.masm.mov(W32, dst, lhs);
            return self.masm.alu_imm(Alu::And, W32, dst, divisor as i32 - 1);
        }
        self.quotient_by_constant(dst, lhs, divisor, division == Division::Unsigned);
        if op == Arith::Rem {
            self.masm.multiply_imm(W32, dst, dst, -(divisor as i32));
            self.masm.alu(Alu::Add, W32, dst, lhs);
        }
        match (op, division) {
            (Arith::Rem, Division::Exact) => {
                let exit = self.exit();
                self.masm.guard_remainder_sign(dst, lhs, exit);
            }
            (_, Division::Exact) => {
                self.masm.multiply_imm(W32, SCRATCH, dst, divisor as i32);
                self.masm.alu(Alu::Cmp, W32, SCRATCH, lhs);
                self.exit_if(Cond::NotEqual);
            }
            _ => {}
        }
    }

    fn logic(&mut self, lhs: Gpr, rhs: Arg, op: Bitwise) {
        match int_or_place(rhs) {
            Ok(place) => self.masm.bitwise(op, lhs, place),
            Err(int) => self.masm.bitwise_imm(op, lhs, int),
        }
    }

    fn shift(&mut self, lhs: Gpr, op: Bitwise) {
        self.masm.bitwise(op, lhs, RCX);
    }

    fn uint32_to_int32(&mut self, dst: Gpr, bits: Gpr) {
        let exit = self.exit();
        self.masm.guard_not_negative(bits, exit);
        self.masm.mov(W64, dst, bits);
    }

    fn int32_abs(&mut self, dst: Gpr, int: Gpr) {
        self.masm.mov(W32, dst, int);
        self.masm.unary(Unary::Neg, W32, dst);
        self.exit_if(Cond::Overflow);
        self.masm.move_if(Cond::Negative, W32, dst, int);
    }

    fn keep_int32(&mut self, _: Operand) {}

    fn int32_min_max(&mut self, lhs: Gpr, rhs: Gpr, is_max: bool) {
        self.masm.alu(Alu::Cmp, W32, lhs, rhs);
        self.masm.move_if(Cond::Less.is(is_max), W32, lhs, rhs);
    }

    fn count_leading_zeros(&mut self, dst: Gpr, int: Gpr) {
        self.masm.count_leading_zeros(dst, int);
    }

    fn float_arith(&mut self, lhs: Xmm, rhs: Operand, op: Arith) {
        self.sse(Sse::of(op).expect("a remainder is a call"), lhs, rhs);
    }

    fn float_math(&mut self, value: Xmm, function: MathFn) {
        self.masm.math(function, value);
    }

    fn float_min_max(&mut self, lhs: Xmm, rhs: Xmm, function: MathFn2) {
        self.masm.math2(function, lhs, rhs);
    }

    fn number_call(&mut self, helper: Helper) {
        self.masm.call_number_helper(helper);
    }

    /// The same steps as `Cx::random`.
    fn random(&mut self, dst: Xmm, state: Gpr) {
        self.masm.mov(W64, state, CX.at(layout::CX_RANDOM_STATE));
        for (shift, count) in [(Shift::Right, 12), (Shift::Left, 25), (Shift::Right, 27)] {
            self.masm.mov(W64, SCRATCH, state);
            self.masm.shift_imm(shift, W64, SCRATCH, count);
            self.masm.alu(Alu::Xor, W64, state, SCRATCH);
        }
        self.masm.store(W64, CX.at(layout::CX_RANDOM_STATE), state);
        self.masm.mov_imm(SCRATCH, layout::RANDOM_MULTIPLIER);
        self.masm.multiply(W64, state, SCRATCH);
        self.masm.shift_imm(Shift::Right, W64, state, 11);
        self.masm.int_to_double(W64, dst, state);
        self.masm.sse_constant(Sse::Mul, dst, f64::EPSILON / 2.0);
    }
}
