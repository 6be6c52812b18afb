//! Arithmetic with JavaScript's rules, and the numbers in typed arrays.

use colobus_abi::value::CANONICAL_NAN;
use colobus_abi::{Arith, Bitwise, Compare, Helper, MathFn, MathFn2, Scalar, Service, Types};

use crate::*;

impl Alu {
    /// `None` for a division.
    pub fn of(op: Arith) -> Option<Alu> {
        match op {
            Arith::Add => Some(Alu::Add),
            Arith::Sub => Some(Alu::Sub),
            Arith::Mul => Some(Alu::Mul),
            Arith::Div | Arith::Rem => None,
        }
    }
}

impl FloatFn {
    fn of(function: MathFn) -> Option<FloatFn> {
        match function {
            MathFn::Floor => Some(FloatFn::Floor),
            MathFn::Ceil => Some(FloatFn::Ceil),
            MathFn::Trunc => Some(FloatFn::Trunc),
            MathFn::Sqrt => Some(FloatFn::Sqrt),
            MathFn::Abs => Some(FloatFn::Abs),
            MathFn::Fround => Some(FloatFn::Fround),
            _ => None,
        }
    }
}

impl Masm {
    /// Only the low halves of the operands count. `dst` may be either.
    pub fn bitwise(&mut self, op: Bitwise, dst: Gpr, lhs: Gpr, rhs: impl Into<Arg>) {
        match op {
            Bitwise::And => self.and(W32, dst, lhs, rhs),
            Bitwise::Or => self.or(W32, dst, lhs, rhs),
            Bitwise::Xor => self.xor(W32, dst, lhs, rhs),
            Bitwise::Mul => self.mul(W32, dst, lhs, rhs),
            Bitwise::Shl => self.shift(Shift::Left, W32, dst, lhs, rhs),
            Bitwise::Shr => self.shift(Shift::RightSigned, W32, dst, lhs, rhs),
            Bitwise::Ushr => self.shift(Shift::Right, W32, dst, lhs, rhs),
        }
    }

    pub fn guard_not_negative(&mut self, value: Gpr, fail: Label) {
        self.branch(W32.negative(value), fail);
    }

    /// Fails if a product of int32s is negative zero. `rhs` is in a register, or is a constant.
    pub fn guard_product_sign(&mut self, product: Gpr, lhs: Gpr, rhs: Arg, fail: Label) {
        let Arg::Constant(factor) = rhs else {
            return self.detour_if(W32.zero(product), move |masm| {
                masm.or(W32, SCRATCH, lhs, rhs);
                masm.guard_not_negative(SCRATCH, fail);
            });
        };
        match factor as i32 {
            ..0 => self.branch(W32.zero(product), fail),
            0 => self.guard_not_negative(lhs, fail),
            1.. => {}
        }
    }

    /// Gives a quotient and a remainder, and fails unless the one that `op` asks for is exactly an int32. The results
    /// are as for [`Instructions::divide`].
    pub fn divide_int32(&mut self, op: Arith, results: [Gpr; 2], [lhs, rhs]: [Gpr; 2], fail: Label) {
        self.detour_if(!W32.greater(rhs, 0), move |masm| {
            masm.branch(W32.zero(rhs), fail);
            if op == Arith::Div {
                masm.branch(W32.zero(lhs), fail);
            }
            masm.skip_if(!W32.equal(rhs, -1), |masm| masm.branch(W32.equal(lhs, i32::MIN), fail));
        });
        self.divide(W32, true, results, [lhs, rhs], true);
        let [_, remainder] = results;
        if op == Arith::Div {
            self.branch(!W32.zero(remainder), fail);
        } else {
            self.guard_remainder_sign(remainder, lhs, fail);
        }
    }

    /// The condition that a divisor is zero or, if it is signed, minus one. A processor may trap on those.
    pub fn test_awkward_divisor(&mut self, width: Width, is_signed: bool, divisor: Gpr, temp: Gpr) -> Cond {
        if !is_signed {
            return width.zero(divisor);
        }
        self.add(width, temp, divisor, 1);
        !width.above(temp, 1)
    }

    /// Fails if a remainder of int32s is negative zero.
    pub fn guard_remainder_sign(&mut self, remainder: Gpr, dividend: Gpr, fail: Label) {
        self.detour_if(W32.negative(dividend), move |masm| masm.branch(W32.zero(remainder), fail));
    }

    /// ToInt32.
    pub fn truncate_double(&mut self, dst: Gpr, src: Fpr) {
        self.wrap_double(dst, src, move |masm| {
            masm.mov(W64, dst, src);
            masm.call_service(Service::Truncate, &[dst.into()]);
            masm.mov(W32, dst, SCRATCH);
        });
    }

    /// ToInt32 of a boxed number. `dst` may be `value`.
    pub fn truncate_number(&mut self, dst: Gpr, value: Gpr) {
        self.with_slow_path(
            |masm, double| {
                masm.guard_types(value, Types::NUMBER, Types::INT32, double);
                masm.mov(W32, dst, value);
            },
            move |masm| {
                masm.unbox_number(FLOAT_SCRATCH, value, Types::DOUBLE);
                masm.truncate_double(dst, FLOAT_SCRATCH);
            },
        );
    }

    /// Fails unless the double is exactly an int32. `src` is not the scratch register.
    pub fn double_to_int32(&mut self, dst: Gpr, src: Fpr, allows_negative_zero: bool, fail: Label) {
        self.double_to_int(dst, src);
        self.int_to_double(W32, FLOAT_SCRATCH, dst);
        self.branch(!Cond::doubles(Compare::Equal, FLOAT_SCRATCH, src), fail);
        if !allows_negative_zero {
            self.detour_if(W32.zero(dst), move |masm| {
                masm.mov(W64, SCRATCH, src);
                masm.branch(!W64.zero(SCRATCH), fail);
            });
        }
    }

    /// Like [`Masm::double_to_int32`], for a boxed number.
    pub fn number_to_int32(
        &mut self,
        dst: Gpr,
        value: Gpr,
        temp: Fpr,
        allows_negative_zero: bool,
        fail: Label,
    ) {
        self.mov(W32, dst, value);
        let is_int32 = self.test_types(value, Types::INT32);
        self.detour_if(!is_int32, move |masm| {
            masm.unbox_number(temp, value, Types::DOUBLE);
            masm.double_to_int32(dst, temp, allows_negative_zero, fail);
        });
    }

    /// Loads an integer element of a typed array, extended to 32 bits unless it has 64.
    pub fn load_integer(&mut self, scalar: Scalar, dst: Gpr, src: Address) {
        match scalar {
            Scalar::Int8 | Scalar::Int16 => self.load_signed(Width::of(scalar), dst, src),
            _ => self.mov(Width::of(scalar), dst, src),
        }
    }

    /// Loads a floating-point element of a typed array.
    pub fn load_float(&mut self, scalar: Scalar, dst: Fpr, src: Address) {
        match scalar {
            Scalar::Float32 => self.load_single(dst, src),
            _ => self.mov_double(dst, src),
        }
        self.canonicalize(dst);
    }

    pub fn store_float(&mut self, scalar: Scalar, dst: Address, value: Fpr) {
        match scalar {
            Scalar::Float32 => self.store_single(dst, value),
            _ => self.store(W64, dst, value),
        }
    }

    /// Copies a scalar with its bytes reversed.
    pub fn copy_swapped(&mut self, scalar: Scalar, dst: Address, src: Address, temp: Gpr) {
        let width = Width::of(scalar);
        self.mov(width, temp, src);
        self.reverse_bytes(temp);
        self.shift(Shift::Right, W64, temp, temp, 64 - u32::from(width.bits()));
        self.store(width, dst, temp);
    }

    /// Replaces a NaN, whose payload might otherwise box into an int32 or a cell.
    pub fn canonicalize(&mut self, value: Fpr) {
        self.detour_if(Cond::is_nan(value), move |masm| masm.mov_double(value, CANONICAL_NAN));
    }

    /// Whether [`Masm::math`] needs no call.
    pub fn inlines(function: MathFn) -> bool {
        function == MathFn::Round || FloatFn::of(function).is_some()
    }

    /// `dst` may be `src`. If the function takes a call, both are `F0`.
    pub fn math(&mut self, function: MathFn, dst: Fpr, src: Fpr) {
        match FloatFn::of(function) {
            Some(function) => self.float_fn(function, dst, src),
            None if function == MathFn::Round => self.round(dst, src),
            None => self.call_number_helper(Helper::Math(function)),
        }
    }

    /// The ceiling, or one less if that is more than a half too great. The ceiling's bits are kept, since
    /// arithmetic would lose the sign of a zero.
    fn round(&mut self, dst: Fpr, src: Fpr) {
        self.mov_double(FLOAT_SCRATCH, src);
        self.float_fn(FloatFn::Ceil, dst, src);
        self.mov(W64, SCRATCH, dst);
        self.float(Arith::Sub, dst, dst, 0.5);
        self.skip_if(!Cond::doubles(Compare::Greater, dst, FLOAT_SCRATCH), |masm| {
            masm.float(Arith::Sub, dst, dst, 0.5);
            masm.mov(W64, SCRATCH, dst);
        });
        self.mov_double(dst, SCRATCH);
    }

    /// `dst` may be an input. For any function but `Min` and `Max`, they are `F0`, `F0` and `F1`.
    pub fn math2(&mut self, function: MathFn2, dst: Fpr, lhs: Fpr, rhs: Fpr) {
        match function {
            MathFn2::Min | MathFn2::Max => self.float_min_max(function == MathFn2::Max, dst, lhs, rhs),
            _ => self.call_number_helper(Helper::Math2(function)),
        }
    }

    /// Computes `F0` from it and `F1`. Overwrites the other floating-point registers.
    pub fn call_number_helper(&mut self, helper: Helper) {
        self.mov(W32, SCRATCH, helper.detail());
        self.call_from_anywhere(Word::NumberHelper.address());
    }
}
