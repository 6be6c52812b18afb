//! Moving and testing values, and reaching scope records.

use colobus_abi::{Special, TypeName, Types};
use colobus_bytecode::{ConstId, Reg, RegOrInt};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, constant, home};
use crate::generated::{Generic, Moves, Predicates, Scopes};

/// A larger record is left to the runtime.
const MAX_INLINE_SLOTS: u32 = 32;

impl Moves for Compiler<'_> {
    fn move_op(&mut self, dst: Reg, value: RegOrInt) {
        self.load(RAX, value);
        self.store(dst);
    }

    fn load_special(&mut self, dst: Reg, value: Special) {
        self.masm.store_word(home(dst), value);
    }

    fn load_const(&mut self, dst: Reg, value: ConstId) {
        self.masm.mov(W64, RAX, constant(value));
        self.store(dst);
    }

    fn get_field(&mut self, dst: Reg, object: Reg, field: u32) {
        self.load(RAX, object);
        self.masm.mov(W64, RAX, RAX.at(layout::field(field)));
        self.store(dst);
    }
}

impl Predicates for Compiler<'_> {
    fn not(&mut self, dst: Reg, value: Reg) {
        self.load_truthiness(value);
        self.masm.alu_imm(Alu::Xor, W32, RAX, 1);
        self.store(dst);
    }

    fn is_special(&mut self, dst: Reg, value: Reg, special: Special) {
        let is_special = self.masm.test_special(home(value), special);
        self.masm.box_condition(is_special, RAX);
        self.store(dst);
    }

    fn is_nullish(&mut self, dst: Reg, value: Reg) {
        self.load(RAX, value);
        let is_nullish = self.masm.test_types(RAX, Types::NULLISH);
        self.masm.box_condition(is_nullish, RAX);
        self.store(dst);
    }

    fn type_of_is(&mut self, dst: Reg, value: Reg, expected: u32) {
        let name = TypeName::from_index(expected as usize);
        self.load(RAX, value);
        self.masm.materialize_boolean(RAX, |masm, no| masm.guard_type_name(RAX, Types::ANY, name, no));
        self.store(dst);
    }
}

impl Compiler<'_> {
    /// Leaves the record in `rax`.
    fn variable(&mut self, scope: Reg, hops: u32, slot: u32) -> Address {
        self.load(RAX, scope);
        (0..hops).for_each(|_| self.masm.mov(W64, RAX, RAX.at(layout::SCOPE_PARENT)));
        RAX.at(layout::SCOPE_SLOTS + slot as i32 * 8)
    }
}

impl Scopes for Compiler<'_> {
    fn load_callee_scope(&mut self, dst: Reg) {
        self.get_field(dst, Reg::CALLEE, colobus_vm::callable_field::SCOPE);
    }

    fn new_scope(&mut self, dst: Reg, parent: Reg, slots: u32, holes: u32) {
        if slots > MAX_INLINE_SLOTS {
            return self.generic();
        }
        self.masm.new_scope(RAX, home(parent).into(), slots, holes);
        self.store(dst);
    }

    fn copy_scope(&mut self, dst: Reg, scope: Reg, slots: u32) {
        if slots > MAX_INLINE_SLOTS {
            return self.generic();
        }
        let size = layout::SCOPE_SLOTS + slots as i32 * 8;
        let header = Arg::Constant(colobus_vm::Scope::header_bits(slots));
        self.load(RDX, scope);
        let contents = (8..size).step_by(8).map(|offset| RDX.at(offset).into());
        self.masm.new_cell(RAX, size as usize, [header].into_iter().chain(contents));
        self.store(dst);
    }

    fn get_slot(&mut self, dst: Reg, scope: Reg, hops: u32, slot: u32, _: bool) {
        let variable = self.variable(scope, hops, slot);
        self.masm.mov(W64, RAX, variable);
        self.store(dst);
    }

    fn set_slot(&mut self, scope: Reg, hops: u32, slot: u32, value: Reg) {
        self.load(RDX, value);
        let variable = self.variable(scope, hops, slot);
        self.masm.store_value(variable, RDX, Types::ANY);
    }

    fn check_initialized(&mut self, value: Reg, _: ConstId) {
        let is_hole = self.masm.test_special(home(value), Special::Hole);
        self.masm.detour_if(is_hole, self.runtime_call());
        self.stored = self.cached;
    }

    fn new_closure(&mut self, dst: Reg, function: ConstId, scope: Reg) {
        let (call, done) = (self.runtime_call(), self.masm.label());
        let first = self.masm.defer(move |masm| {
            call(masm);
            masm.jump(done);
        });
        self.masm.mov(W64, RDX, constant(function));
        self.masm.mov(W64, RCX, RDX.at(layout::FEEDBACK_CLOSURE_HEADER));
        self.masm.test(W64, RCX, RCX);
        self.masm.branch(Cond::ZERO, first);
        let words = [RCX.into(), Arg::Constant(0), home(scope).into(), RDX.into()];
        self.masm.new_cell(RAX, layout::CLOSURE_SIZE as usize, words);
        self.masm.bind(done);
        self.store(dst);
    }
}
