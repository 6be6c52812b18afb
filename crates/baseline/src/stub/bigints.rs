//! BigInts.

use colobus_abi::{BigIntOp, BigIntSize, Compare, Helper, Types};
use colobus_cacheir::{Bigints, Id};
use colobus_masm::*;

use super::{Compiler, TEMP, reg};

impl Bigints for Compiler {
    fn guard_big_int_size(&mut self, bigint: Id, size: BigIntSize) {
        self.masm.guard_bigint_size(reg(bigint), size, self.fail);
    }

    fn big_int_arith(&mut self, result: Id, lhs: Id, rhs: Id, op: BigIntOp, size: BigIntSize) {
        let result = reg(result);
        self.masm.call_helper(Helper::BigInt(op), reg(lhs).into(), reg(rhs).into());
        self.masm.mov(W64, result, SCRATCH);
        if size != BigIntSize::Short {
            self.masm.guard_bigint_size(result, size, self.fail);
        }
    }

    fn compare_big_ints(&mut self, result: Id, lhs: Id, rhs: Id, op: Compare, is_signed: bool) {
        self.masm.bigint_to_word(TEMP, reg(lhs));
        self.masm.bigint_to_word(reg(result), reg(rhs));
        self.masm.box_condition(W64.compare(op, is_signed, TEMP, reg(result)), reg(result));
    }

    fn wrap_big_int(&mut self, result: Id, bigint: Id, bits: u8, is_signed: bool) {
        self.masm.bigint_to_word(TEMP, reg(bigint));
        for shift in [Shift::Left, Shift::right(is_signed)] {
            self.masm.shift(shift, W64, TEMP, TEMP, 64 - u32::from(bits));
        }
        self.masm.new_bigint(reg(result), TEMP, is_signed);
    }

    fn int32_to_big_int(&mut self, result: Id, int: Id) {
        self.masm.sign_extend(TEMP, reg(int));
        self.masm.new_bigint(reg(result), TEMP, true);
    }

    fn big_int_to_number(&mut self, result: Id, bigint: Id, is_wide: bool) {
        let fail = self.fail;
        self.masm.bigint_to_word(TEMP, reg(bigint));
        self.masm.mov(W32, SCRATCH, TEMP);
        self.masm.box_int32(reg(result), SCRATCH);
        let fits = self.masm.test_fits_int32(TEMP);
        self.masm.detour_if(!fits, move |masm| {
            if !is_wide {
                return masm.jump(fail);
            }
            masm.int_to_double(W64, F0, TEMP);
            masm.box_double(reg(result), F0);
        });
        self.learn(result, Types::NUMBER);
    }
}
