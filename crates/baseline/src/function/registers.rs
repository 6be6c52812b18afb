//! Moving and testing values, and reaching scope records.

use colobus_abi::{Special, TypeName, Types, layout};
use colobus_bytecode::{ConstId, Reg, RegOrInt};
use colobus_masm::*;

use super::{Compiler, constant, home};
use crate::generated::{Generic, Moves, Predicates, Scopes};

/// A larger record is left to the runtime.
const MAX_INLINE_SLOTS: u32 = 32;

impl Moves for Compiler<'_> {
    fn move_op(&mut self, dst: Reg, value: RegOrInt) {
        self.load(RESULT, value);
        self.store(dst);
    }

    fn load_special(&mut self, dst: Reg, value: Special) {
        self.masm.store(W64, home(dst), value);
    }

    fn load_const(&mut self, dst: Reg, value: ConstId) {
        self.masm.mov(W64, RESULT, constant(value));
        self.store(dst);
    }

    fn get_field(&mut self, dst: Reg, object: Reg, field: u32) {
        self.load(RESULT, object);
        self.masm.mov(W64, RESULT, RESULT.at(layout::field(field)));
        self.store(dst);
    }
}

impl Predicates for Compiler<'_> {
    fn not(&mut self, dst: Reg, value: Reg) {
        self.load_truthiness(value);
        self.masm.xor(W32, RESULT, RESULT, 1);
        self.store(dst);
    }

    fn is_special(&mut self, dst: Reg, value: Reg, special: Special) {
        let is_special = W64.equal(home(value), special);
        self.masm.box_condition(is_special, RESULT);
        self.store(dst);
    }

    fn is_nullish(&mut self, dst: Reg, value: Reg) {
        self.load(RESULT, value);
        let is_nullish = self.masm.test_types(RESULT, Types::NULLISH);
        self.masm.box_condition(is_nullish, RESULT);
        self.store(dst);
    }

    fn type_of_is(&mut self, dst: Reg, value: Reg, expected: u32) {
        let name = TypeName::from_index(expected as usize);
        self.load(RESULT, value);
        self.masm.materialize_boolean(RESULT, |masm, no| masm.guard_type_name(RESULT, Types::ANY, name, no));
        self.store(dst);
    }
}

impl Compiler<'_> {
    /// Leaves the record in `RESULT`.
    fn variable(&mut self, scope: Reg, hops: u32, slot: u32) -> Address {
        self.load(RESULT, scope);
        for _ in 0..hops {
            self.masm.mov(W64, RESULT, RESULT.at(layout::SCOPE_PARENT));
        }
        RESULT.at(layout::SCOPE_SLOTS + slot as i32 * 8)
    }
}

impl Scopes for Compiler<'_> {
    fn load_callee_scope(&mut self, dst: Reg) {
        self.load(RESULT, Reg::CALLEE);
        self.masm.mov(W64, RESULT, RESULT.at(layout::CLOSURE_SCOPE));
        self.store(dst);
    }

    fn new_scope(&mut self, dst: Reg, parent: Reg, slots: u32, holes: u32) {
        if slots > MAX_INLINE_SLOTS {
            return self.generic();
        }
        self.masm.new_scope(RESULT, home(parent).into(), slots, holes);
        self.store(dst);
    }

    fn copy_scope(&mut self, dst: Reg, scope: Reg, slots: u32) {
        if slots > MAX_INLINE_SLOTS {
            return self.generic();
        }
        let size = layout::SCOPE_SLOTS + slots as i32 * 8;
        let mut words = vec![layout::scope_header(slots).into()];
        words.extend((8..size).step_by(8).map(|offset| Arg::from(T1.at(offset))));
        self.load(T1, scope);
        self.masm.new_cell(RESULT, size as usize, &words);
        self.store(dst);
    }

    fn get_slot(&mut self, dst: Reg, scope: Reg, hops: u32, slot: u32, _: bool) {
        let variable = self.variable(scope, hops, slot);
        self.masm.mov(W64, RESULT, variable);
        self.store(dst);
    }

    fn set_slot(&mut self, scope: Reg, hops: u32, slot: u32, value: Reg) {
        self.load(T1, value);
        let variable = self.variable(scope, hops, slot);
        self.masm.store_value(variable, T1, Types::ANY);
    }

    fn check_initialized(&mut self, value: Reg, _: ConstId) {
        let is_hole = W64.equal(home(value), Special::Hole);
        self.masm.detour_if(is_hole, self.runtime_call());
        self.stored = self.cached;
    }

    fn new_closure(&mut self, dst: Reg, function: ConstId, scope: Reg) {
        let call = self.runtime_call();
        let make = |masm: &mut Masm, first| {
            masm.mov(W64, T1, constant(function));
            masm.mov(W64, T2, T1.at(layout::FEEDBACK_CLOSURE_HEADER));
            masm.branch(W64.zero(T2), first);
            let words = [T2.into(), Arg::Constant(0), home(scope).into(), T1.into()];
            masm.new_cell(RESULT, layout::CLOSURE_SIZE as usize, &words);
        };
        self.masm.with_slow_path(make, call);
        self.store(dst);
    }
}
