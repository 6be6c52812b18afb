//! Jumps, loops, returns and handlers.

use colobus_abi::{Special, Types, frame, layout};
use colobus_bytecode::{IcId, Pc, Reg, Targets};
use colobus_masm::*;

use super::{Compiler, entry, home};
use crate::generated::Control;

impl Compiler<'_> {
    /// Leaves the value's ToBoolean in `RESULT`.
    pub(super) fn load_truthiness(&mut self, value: Reg) {
        self.load(RESULT, value);
        let is_boolean = self.masm.test_types(RESULT, Types::BOOLEAN);
        self.masm.skip_if(is_boolean, |masm| masm.call(Word::Truthy.address()));
    }

    fn jump_if_type(&mut self, value: Reg, types: Types, sense: bool, target: Pc) {
        self.load(RESULT, value);
        self.masm.branch_types(RESULT, Types::ANY, types, sense, self.label(target));
        self.stored = Some(value);
    }
}

impl Control for Compiler<'_> {
    fn jump(&mut self, target: Pc) {
        self.masm.jump(self.label(target));
    }

    fn jump_if_truthy(&mut self, value: Reg, sense: bool, target: Pc) {
        self.load_truthiness(value);
        let is_true = W64.equal(RESULT, Special::True);
        self.masm.branch(is_true.is(sense), self.label(target));
    }

    fn jump_if_special(&mut self, value: Reg, special: Special, sense: bool, target: Pc) {
        let is_special = W64.equal(home(value), special);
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
        let other = self.masm.label();
        let targets = targets.iter().map(|target| self.label(target)).collect();
        self.load(RESULT, value);
        self.masm.guard_types(RESULT, Types::ANY, Types::NUMBER, other);
        self.masm.number_to_int32(T2, RESULT, F0, true, other);
        self.masm.sub(W32, T2, T2, low as i32);
        self.masm.switch(T2, targets);
        self.masm.bind(other);
    }

    fn loop_head(&mut self, _: IcId) {
        self.poll(self.site());
        self.masm.mov(W64, RESULT, slot(frame::OWNER));
        self.spend(self.site(), RESULT, 1);
    }

    fn return_op(&mut self, value: Reg) {
        if self.settings.is_sampled {
            self.poll(self.site());
            self.cached = None;
        }
        self.load(RESULT, value);
        self.masm.leave_and_return();
    }

    fn catch(&mut self, dst: Reg, ic: IcId) {
        self.reset_stack();
        self.masm.store(W8, entry(ic).plus(layout::ENTRY_INLINE_RAN), 1);
        self.masm.take_exception(RESULT);
        self.store(dst);
    }
}
