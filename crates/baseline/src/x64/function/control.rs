//! Jumps, loops, returns and handlers.

use colobus_abi::{Special, Types, frame};
use colobus_bytecode::{IcId, Pc, Reg, Targets};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, entry, home};
use crate::generated::Control;

impl Compiler<'_> {
    /// Leaves the value's ToBoolean in `rax`.
    pub(super) fn load_truthiness(&mut self, value: Reg) {
        self.load(RAX, value);
        let is_boolean = self.masm.test_types(RAX, Types::BOOLEAN);
        self.masm.skip_if(is_boolean, |masm| masm.call(Word::Truthy.address()));
    }

    fn jump_if_type(&mut self, value: Reg, types: Types, sense: bool, target: Pc) {
        self.load(RAX, value);
        self.masm.branch_types(RAX, Types::ANY, types, sense, self.label(target));
        self.stored = Some(value);
    }
}

impl Control for Compiler<'_> {
    fn jump(&mut self, target: Pc) {
        self.masm.jump(self.label(target));
    }

    fn jump_if_truthy(&mut self, value: Reg, sense: bool, target: Pc) {
        self.load_truthiness(value);
        let is_true = self.masm.test_special(RAX, Special::True);
        self.masm.branch(is_true.is(sense), self.label(target));
    }

    fn jump_if_special(&mut self, value: Reg, special: Special, sense: bool, target: Pc) {
        let is_special = self.masm.test_special(home(value), special);
        self.masm.branch(is_special.is(sense), self.label(target));
        self.stored = self.cached;
    }

    fn jump_if_nullish(&mut self, value: Reg, sense: bool, target: Pc) {
        self.jump_if_type(value, Types::NULLISH, sense, target);
    }

    fn jump_if_object(&mut self, value: Reg, sense: bool, target: Pc) {
        self.jump_if_type(value, Types::OBJECT, sense, target);
    }

    fn switch(&mut self, value: Reg, low: u32, targets: Targets<'_>) {
        let (other, targets) = (self.masm.label(), targets.iter().map(|target| self.label(target)).collect());
        self.load(RAX, value);
        self.masm.guard_types(RAX, Types::ANY, Types::NUMBER, other);
        self.masm.number_to_int32(RCX, RAX, XMM0, true, other);
        self.masm.alu_imm(Alu::Sub, W32, RCX, low as i32);
        self.masm.switch(RCX, targets);
        self.masm.bind(other);
    }

    fn loop_head(&mut self, _: IcId) {
        self.poll(self.site());
        self.masm.mov(W64, RAX, slot(frame::OWNER));
        self.spend(self.site(), RAX, 1);
    }

    fn return_op(&mut self, value: Reg) {
        if self.is_sampled {
            self.poll(self.site());
            self.cached = None;
        }
        self.load(RAX, value);
        self.masm.leave_and_return();
    }

    fn catch(&mut self, dst: Reg, ic: IcId) {
        self.reset_stack();
        self.masm.store_imm(W8, entry(ic).plus(layout::ENTRY_INLINE_RAN), 1);
        self.masm.mov(W64, RAX, CX.at(layout::CX_EXCEPTION));
        self.masm.store_imm(W64, CX.at(layout::CX_EXCEPTION), 0);
        let is_terminating = self.masm.test_exception(RAX);
        self.masm.branch(is_terminating, self.exit);
        self.store(dst);
    }
}
