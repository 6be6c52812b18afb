//! Operators. Int32s are handled inline, and the entry notes that they were.

use colobus_abi::{Bitwise, Special, Types, layout};
use colobus_bytecode::{IcId, Pc, Reg, RegOrInt};
use colobus_masm::*;

use super::{Compiler, entry, word};
use crate::generated::{Arithmetic, Comparisons, Generic};

/// The int32 of a right operand that has been loaded.
fn right(rhs: RegOrInt) -> Arg {
    match rhs {
        RegOrInt::Reg(_) => T1.into(),
        RegOrInt::Int(int) => int.into(),
    }
}

impl Compiler<'_> {
    /// Loads the operands into `T0` and `T1`, and goes on if they are int32s. Gives a label for the slow path, which
    /// runs the cache and then `rejoin`.
    fn int32_operands(
        &mut self,
        lhs: Reg,
        rhs: RegOrInt,
        ic: IcId,
        rejoin: impl FnOnce(&mut Masm) + 'static,
    ) -> Label {
        let site = self.site();
        let slow = self.masm.defer(move |masm| {
            if let RegOrInt::Int(_) = rhs {
                masm.mov(W64, T1, word(rhs));
            }
            site.call_cache(masm, ic);
            rejoin(masm);
        });
        let both = if let RegOrInt::Reg(_) = rhs {
            self.load_inputs(&[lhs.into(), rhs]);
            self.masm.and(W64, T2, T0, T1);
            T2
        } else {
            self.load(T0, lhs);
            T0
        };
        self.masm.guard_types(both, Types::ANY, Types::INT32, slow);
        self.masm.store(W8, entry(ic).plus(layout::ENTRY_INLINE_RAN), 1);
        slow
    }

    fn binary(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId) {
        let op = self.instr.op();
        let done = self.masm.label();
        let slow = self.int32_operands(lhs, rhs, ic, move |masm| masm.jump(done));
        if let Some(op) = op.bitwise() {
            self.bitwise(op, right(rhs), slow);
        } else if let Some(op) = op.arith().and_then(Alu::of) {
            self.masm.checked(op, W32, T3, T0, right(rhs), slow);
            if op == Alu::Mul {
                self.masm.guard_product_sign(T3, T0, right(rhs), slow);
            }
        } else {
            self.masm.mov(W32, T3, T0);
        }
        self.masm.box_int32(RESULT, T3);
        self.masm.bind(done);
        self.store(dst);
    }

    /// Computes `T3` from `T0`.
    fn bitwise(&mut self, op: Bitwise, mut rhs: Arg, slow: Label) {
        if let (true, Arg::Register(_), Some(count)) = (op.is_shift(), rhs, target::SHIFT_COUNT) {
            self.masm.mov(W32, count, rhs);
            rhs = count.into();
        }
        self.masm.bitwise(op, T3, T0, rhs);
        if op == Bitwise::Ushr {
            self.masm.guard_not_negative(T3, slow);
        }
    }

    /// Goes on if both are int32s, and gives the condition that the comparison holds.
    fn compare_int32(
        &mut self,
        lhs: Reg,
        rhs: RegOrInt,
        ic: IcId,
        rejoin: impl FnOnce(&mut Masm) + 'static,
    ) -> Cond {
        self.int32_operands(lhs, rhs, ic, rejoin);
        W32.compare(self.instr.op().compare().expect("the op is a comparison"), true, T0, right(rhs))
    }

    fn compare(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId) {
        let done = self.masm.label();
        let holds = self.compare_int32(lhs, rhs, ic, move |masm| masm.jump(done));
        self.masm.box_condition(holds, RESULT);
        self.masm.bind(done);
        self.store(dst);
    }

    fn compare_and_jump(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId) {
        let target = self.label(target);
        let done = self.masm.label();
        let holds = self.compare_int32(lhs, rhs, ic, move |masm| {
            masm.branch(W64.equal(RESULT, Special::True).is(sense), target);
            masm.jump(done);
        });
        self.masm.branch(holds.is(sense), target);
        self.masm.bind(done);
    }
}

/// Implements ops that differ only in their operator, which the shared method reads from the instruction.
macro_rules! alike {
    ($method:ident $parameters:tt: $($name:ident)*) => { $(alike!($name => $method $parameters);)* };
    ($name:ident => $method:ident($($parameter:ident: $ty:ty),*)) => {
        fn $name(&mut self, $($parameter: $ty),*) {
            self.$method($($parameter),*);
        }
    };
}

impl Arithmetic for Compiler<'_> {
    alike!(binary(dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId): add sub mul bit_and bit_or bit_xor shl shr ushr);

    fn div(&mut self, _: Reg, _: Reg, _: RegOrInt, _: IcId) {
        self.generic();
    }

    fn rem(&mut self, _: Reg, _: Reg, _: RegOrInt, _: IcId) {
        self.generic();
    }

    fn pow(&mut self, _: Reg, _: Reg, _: RegOrInt, _: IcId) {
        self.generic();
    }

    fn neg(&mut self, dst: Reg, value: Reg, ic: IcId) {
        self.binary(dst, value, RegOrInt::Int(-1), ic);
    }

    fn bit_not(&mut self, dst: Reg, value: Reg, ic: IcId) {
        self.binary(dst, value, RegOrInt::Int(-1), ic);
    }

    fn inc(&mut self, dst: Reg, value: Reg, ic: IcId) {
        self.binary(dst, value, RegOrInt::Int(1), ic);
    }

    fn dec(&mut self, dst: Reg, value: Reg, ic: IcId) {
        self.binary(dst, value, RegOrInt::Int(1), ic);
    }

    fn to_number(&mut self, dst: Reg, value: Reg, ic: IcId) {
        self.binary(dst, value, RegOrInt::Int(0), ic);
    }

    fn to_numeric(&mut self, dst: Reg, value: Reg, ic: IcId) {
        self.binary(dst, value, RegOrInt::Int(0), ic);
    }
}

impl Comparisons for Compiler<'_> {
    alike!(compare(dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId):
        equal strict_equal less less_equal greater greater_equal);
    alike!(compare_and_jump(lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId):
        jump_if_equal jump_if_strict_equal jump_if_less jump_if_less_equal jump_if_greater jump_if_greater_equal);
}
