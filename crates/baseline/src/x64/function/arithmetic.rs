//! Operators. Int32s are handled inline, and the entry notes that they were.

use colobus_abi::{Arith, Bitwise, Special, Types};
use colobus_bytecode::{IcId, Pc, Reg, RegOrInt};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, entry, word};
use crate::generated::{Arithmetic, Comparisons, Generic};

impl Compiler<'_> {
    /// Loads the operands, and goes on if they are int32s. Gives a label for the slow path, which runs
    /// the cache and then `rejoin`.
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
                masm.load_word(RDX, word(rhs));
            }
            site.call_cache(masm, ic);
            rejoin(masm);
        });
        let both = if let RegOrInt::Reg(_) = rhs {
            self.load_inputs(&[lhs.into(), rhs]);
            self.masm.mov(W64, RCX, RAX);
            self.masm.alu(Alu::And, W64, RCX, RDX);
            RCX
        } else {
            self.load(RAX, lhs);
            RAX
        };
        self.masm.guard_types(both, Types::ANY, Types::INT32, slow);
        self.masm.store_imm(W8, entry(ic).plus(layout::ENTRY_INLINE_RAN), 1);
        slow
    }

    fn alu(&mut self, op: Alu, dst: Gpr, rhs: RegOrInt) {
        match rhs {
            RegOrInt::Reg(_) => self.masm.alu(op, W32, dst, RDX),
            RegOrInt::Int(int) => self.masm.alu_imm(op, W32, dst, int),
        }
    }

    fn binary(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId) {
        let (op, done) = (self.instr.op(), self.masm.label());
        let slow = self.int32_operands(lhs, rhs, ic, move |masm| masm.jump(done));
        self.masm.mov(W32, RSI, RAX);
        match (op.arith(), op.bitwise(), rhs) {
            (Some(Arith::Add), ..) => self.alu(Alu::Add, RSI, rhs),
            (Some(Arith::Sub), ..) => self.alu(Alu::Sub, RSI, rhs),
            (Some(_), _, RegOrInt::Int(int)) => self.masm.multiply_imm(W32, RSI, RSI, int),
            (Some(_), ..) => self.masm.multiply(W32, RSI, RDX),
            (_, Some(op), RegOrInt::Int(int)) => self.masm.bitwise_imm(op, RSI, int),
            (_, Some(op), _) => {
                self.masm.mov(W32, RCX, RDX);
                self.masm.bitwise(op, RSI, RCX);
            }
            (None, None, _) => {}
        }
        if op.arith().is_some() {
            self.masm.branch(Cond::Overflow, slow);
        }
        match (op.arith(), op.bitwise(), rhs) {
            (Some(Arith::Mul), _, RegOrInt::Reg(_)) => self.masm.guard_product_sign(RSI, RAX, RDX, slow),
            (Some(Arith::Mul), _, RegOrInt::Int(..=0)) => {
                self.masm.test(W32, RSI, RSI);
                self.masm.branch(Cond::ZERO, slow);
            }
            (_, Some(Bitwise::Ushr), _) => self.masm.guard_not_negative(RSI, slow),
            _ => {}
        }
        self.masm.box_int32(RAX, RSI);
        self.masm.bind(done);
        self.store(dst);
    }

    /// Goes on, with the flags set, if both are int32s.
    fn compare_int32(
        &mut self,
        lhs: Reg,
        rhs: RegOrInt,
        ic: IcId,
        rejoin: impl FnOnce(&mut Masm) + 'static,
    ) -> Cond {
        self.int32_operands(lhs, rhs, ic, rejoin);
        self.alu(Alu::Cmp, RAX, rhs);
        Cond::signed(self.instr.op().compare().expect("the op is a comparison"))
    }

    fn compare(&mut self, dst: Reg, lhs: Reg, rhs: RegOrInt, ic: IcId) {
        let done = self.masm.label();
        let holds = self.compare_int32(lhs, rhs, ic, move |masm| masm.jump(done));
        self.masm.box_condition(holds, RAX);
        self.masm.bind(done);
        self.store(dst);
    }

    fn compare_and_jump(&mut self, lhs: Reg, rhs: RegOrInt, sense: bool, target: Pc, ic: IcId) {
        let (target, done) = (self.label(target), self.masm.label());
        let holds = self.compare_int32(lhs, rhs, ic, move |masm| {
            let is_true = masm.test_special(RAX, Special::True);
            masm.branch(is_true.is(sense), target);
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
