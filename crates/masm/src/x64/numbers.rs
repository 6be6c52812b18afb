//! Arithmetic that takes more than one instruction.

use colobus_abi::{Arith, Bitwise, Compare, Helper, MathFn, MathFn2, Scalar, Types};
use colobus_vm::compiled::{Service, helper_detail};

use super::*;
use crate::Word;

impl Alu {
    pub fn of(op: Bitwise) -> Option<Alu> {
        match op {
            Bitwise::And => Some(Alu::And),
            Bitwise::Or => Some(Alu::Or),
            Bitwise::Xor => Some(Alu::Xor),
            _ => None,
        }
    }
}

impl Shift {
    pub fn of(op: Bitwise) -> Option<Shift> {
        match op {
            Bitwise::Shl => Some(Shift::Left),
            Bitwise::Shr => Some(Shift::RightSigned),
            Bitwise::Ushr => Some(Shift::Right),
            _ => None,
        }
    }
}

impl Sse {
    pub fn of(op: Arith) -> Option<Sse> {
        match op {
            Arith::Add => Some(Sse::Add),
            Arith::Sub => Some(Sse::Sub),
            Arith::Mul => Some(Sse::Mul),
            Arith::Div => Some(Sse::Div),
            Arith::Rem => None,
        }
    }
}

impl Masm {
    /// `dst op= src`. A shift's count must be in `rcx`.
    pub fn bitwise(&mut self, op: Bitwise, dst: Gpr, src: impl Into<Place>) {
        match (Alu::of(op), Shift::of(op)) {
            (Some(op), _) => self.alu(op, W32, dst, src),
            (_, Some(op)) => self.shift(op, W32, dst),
            _ => self.multiply(W32, dst, src),
        }
    }

    pub fn bitwise_imm(&mut self, op: Bitwise, dst: Gpr, value: i32) {
        match (Alu::of(op), Shift::of(op)) {
            (Some(Alu::Or | Alu::Xor), _) if value == 0 => {}
            (Some(op), _) => self.alu_imm(op, W32, dst, value),
            (_, Some(_)) if value & 31 == 0 => {}
            (_, Some(op)) => self.shift_imm(op, W32, dst, value as u8 & 31),
            _ => self.multiply_imm(W32, dst, dst, value),
        }
    }

    pub fn guard_not_negative(&mut self, value: Gpr, fail: Label) {
        self.test(W32, value, value);
        self.branch(Cond::Negative, fail);
    }

    /// Fails if a product of int32s is negative zero.
    pub fn guard_product_sign(&mut self, product: Gpr, lhs: Gpr, rhs: Gpr, fail: Label) {
        self.test(W32, product, product);
        self.detour_if(Cond::ZERO, move |masm| {
            masm.mov(W32, SCRATCH, lhs);
            masm.alu(Alu::Or, W32, SCRATCH, rhs);
            masm.branch(Cond::Negative, fail);
        });
    }

    /// Leaves a quotient in `rax` or a remainder in `rdx`, and overwrites the other. Fails unless the
    /// result is exactly an int32. Neither operand is in those registers.
    pub fn divide_int32(&mut self, op: Arith, lhs: Gpr, rhs: Gpr, fail: Label) {
        self.test(W32, rhs, rhs);
        self.detour_if(Cond::LessOrEqual, move |masm| {
            masm.branch(Cond::ZERO, fail);
            if op == Arith::Div {
                masm.test(W32, lhs, lhs);
                masm.branch(Cond::ZERO, fail);
            }
            masm.alu_imm(Alu::Cmp, W32, rhs, -1);
            masm.skip_if(Cond::NotEqual, |masm| {
                masm.alu_imm(Alu::Cmp, W32, lhs, i32::MIN);
                masm.branch(Cond::Equal, fail);
            });
        });
        self.mov(W32, RAX, lhs);
        self.unary(Unary::Divide, W32, rhs);
        if op == Arith::Div {
            self.test(W32, RDX, RDX);
            self.branch(Cond::NOT_ZERO, fail);
        } else {
            self.guard_remainder_sign(RDX, lhs, fail);
        }
    }

    /// Fails if a remainder of int32s is negative zero.
    pub fn guard_remainder_sign(&mut self, remainder: Gpr, dividend: Gpr, fail: Label) {
        self.test(W32, dividend, dividend);
        self.detour_if(Cond::Negative, move |masm| {
            masm.test(W32, remainder, remainder);
            masm.branch(Cond::ZERO, fail);
        });
    }

    /// `dst` may be `src`.
    pub fn count_leading_zeros(&mut self, dst: Gpr, src: Gpr) {
        asm!(self; mov r11d, 63; bsr Rd(dst.0), Rd(src.0); cmovz Rd(dst.0), r11d; xor Rd(dst.0), 31);
    }

    /// ToInt32.
    pub fn truncate_double(&mut self, dst: Gpr, src: Xmm) {
        self.double_to_int(W64, dst, src);
        // Only the least integer, which is what too large a number gives, overflows.
        self.alu_imm(Alu::Cmp, W64, dst, 1);
        self.detour_if(Cond::Overflow, move |masm| {
            masm.double_to_bits(dst, src);
            masm.call_service(Service::Truncate, &[dst.into()]);
            masm.mov(W32, dst, SCRATCH);
        });
        self.mov(W32, dst, dst);
    }

    /// ToInt32 of a boxed number. `dst` may be `value`.
    pub fn truncate_number(&mut self, dst: Gpr, value: Gpr) {
        let done = self.label();
        let double = self.defer(move |masm| {
            masm.unbox_number(FLOAT_SCRATCH, value, Types::DOUBLE);
            masm.truncate_double(dst, FLOAT_SCRATCH);
            masm.jump(done);
        });
        self.guard_types(value, Types::NUMBER, Types::INT32, double);
        self.mov(W32, dst, value);
        self.bind(done);
    }

    /// Fails unless the double is exactly an int32. `src` is not the scratch register.
    pub fn double_to_int32(&mut self, dst: Gpr, src: Xmm, allows_negative_zero: bool, fail: Label) {
        self.double_to_int(W32, dst, src);
        self.int_to_double(W32, FLOAT_SCRATCH, dst);
        self.sse(Sse::Compare, FLOAT_SCRATCH, src);
        self.branch(Cond::NotEqual, fail);
        self.branch(Cond::Unordered, fail);
        if !allows_negative_zero {
            self.test(W32, dst, dst);
            self.detour_if(Cond::ZERO, move |masm| {
                masm.double_to_bits(SCRATCH, src);
                masm.test(W64, SCRATCH, SCRATCH);
                masm.branch(Cond::NOT_ZERO, fail);
            });
        }
    }

    /// Like [`Masm::double_to_int32`], for a boxed number.
    pub fn number_to_int32(
        &mut self,
        dst: Gpr,
        value: Gpr,
        temp: Xmm,
        allows_negative_zero: bool,
        fail: Label,
    ) {
        self.mov(W32, dst, value);
        let is_int32 = self.test_types(value, Types::INT32);
        self.detour_if(is_int32.is(false), move |masm| {
            masm.unbox_number(temp, value, Types::DOUBLE);
            masm.double_to_int32(dst, temp, allows_negative_zero, fail);
        });
    }

    /// Rounds to the nearest of 0 to 255, and halves to even.
    pub fn clamp_double(&mut self, dst: Gpr, src: Xmm) {
        self.sse(Sse::Copy, FLOAT_SCRATCH, src);
        // Given a NaN, this gives its second operand.
        self.sse_constant(Sse::Max, FLOAT_SCRATCH, 0.0);
        self.sse_constant(Sse::Min, FLOAT_SCRATCH, 255.0);
        asm!(self; cvtsd2si Rd(dst.0), xmm15);
    }

    pub fn store_float(&mut self, scalar: Scalar, dst: Address, value: Xmm) {
        if scalar == Scalar::Float64 {
            return self.store_double(dst, value);
        }
        self.sse(Sse::Copy, FLOAT_SCRATCH, value);
        self.sse(Sse::ToSingle, FLOAT_SCRATCH, FLOAT_SCRATCH);
        self.store_single(dst, FLOAT_SCRATCH);
    }

    /// Loads an element of a typed array.
    pub fn load_float(&mut self, scalar: Scalar, value: Xmm, src: Address) {
        if scalar == Scalar::Float32 {
            self.sse(Sse::Xor, value, value);
        }
        self.sse(if scalar == Scalar::Float32 { Sse::FromSingle } else { Sse::Load }, value, src);
        self.canonicalize(value);
    }

    /// Replaces a NaN, whose payload might otherwise box into an int32 or a cell.
    pub fn canonicalize(&mut self, value: Xmm) {
        self.sse(Sse::Compare, value, value);
        let nan = f64::from_bits(colobus_abi::value::CANONICAL_NAN);
        self.detour_if(Cond::Unordered, move |masm| masm.sse_constant(Sse::Load, value, nan));
    }

    /// Jumps if the comparison's result is `sense`.
    pub fn branch_doubles(&mut self, op: Compare, lhs: Xmm, rhs: Xmm, sense: bool, target: Label) {
        // An unordered comparison says "below" and "equal", so only "above" can be trusted.
        let (first, second) =
            if matches!(op, Compare::Less | Compare::LessEqual) { (rhs, lhs) } else { (lhs, rhs) };
        self.sse(Sse::Compare, first, second);
        match op {
            Compare::Less | Compare::Greater => self.branch(Cond::Above.is(sense), target),
            Compare::LessEqual | Compare::GreaterEqual => self.branch(Cond::AboveOrEqual.is(sense), target),
            Compare::Equal if sense => self.skip_if(Cond::Unordered, |masm| masm.branch(Cond::Equal, target)),
            Compare::Equal => {
                [Cond::NotEqual, Cond::Unordered].into_iter().for_each(|cond| self.branch(cond, target))
            }
        }
    }

    /// Whether [`Masm::math`] needs no call.
    pub fn inlines(function: MathFn) -> bool {
        function.rounds() || matches!(function, MathFn::Abs | MathFn::Sqrt | MathFn::Fround)
    }

    /// Applies a function in place. If that takes a call, `value` is `xmm0`.
    pub fn math(&mut self, function: MathFn, value: Xmm) {
        let round = |masm: &mut Masm, mode: i8| asm!(masm; roundsd Rx(value.0), Rx(value.0), mode | 8);
        match function {
            MathFn::Floor => round(self, 1),
            MathFn::Ceil => round(self, 2),
            MathFn::Trunc => round(self, 3),
            MathFn::Sqrt => self.sse(Sse::Sqrt, value, value),
            MathFn::Abs => {
                self.sse_constant(Sse::Load, FLOAT_SCRATCH, f64::from_bits(u64::MAX >> 1));
                self.sse(Sse::And, value, FLOAT_SCRATCH);
            }
            MathFn::Fround => {
                [Sse::ToSingle, Sse::FromSingle].into_iter().for_each(|op| self.sse(op, value, value))
            }
            MathFn::Round => {
                self.sse(Sse::Copy, FLOAT_SCRATCH, value);
                round(self, 2);
                self.double_to_bits(SCRATCH, value);
                self.sse_constant(Sse::Sub, value, 0.5);
                self.sse(Sse::Compare, value, FLOAT_SCRATCH);
                self.bits_to_double(value, SCRATCH);
                self.skip_if(Cond::BelowOrEqual, |masm| masm.sse_constant(Sse::Sub, value, 1.0));
            }
            _ => self.call_number_helper(Helper::Math(function)),
        }
    }

    /// `dst = function(dst, src)`. For any but `Min` and `Max`, these are `xmm0` and `xmm1`.
    pub fn math2(&mut self, function: MathFn2, dst: Xmm, src: Xmm) {
        let (pick, merge_zeros) = match function {
            MathFn2::Min => (Sse::Min, Sse::Or),
            MathFn2::Max => (Sse::Max, Sse::And),
            _ => return self.call_number_helper(Helper::Math2(function)),
        };
        let done = self.label();
        let equal_or_nan = self.defer(move |masm| {
            masm.sse(merge_zeros, dst, src);
            masm.branch(Cond::Ordered, done);
            masm.sse_constant(Sse::Load, dst, f64::NAN);
            masm.jump(done);
        });
        self.sse(Sse::Compare, dst, src);
        self.branch(Cond::Equal, equal_or_nan);
        self.sse(pick, dst, src);
        self.bind(done);
    }

    /// Computes `xmm0` from it and `xmm1`. Overwrites the other floating-point registers.
    pub fn call_number_helper(&mut self, helper: Helper) {
        self.mov_imm(SCRATCH, helper_detail(helper).into());
        self.call(Word::NumberHelper.address());
    }
}
