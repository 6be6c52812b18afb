//! Moving and testing values, and reaching scope records.

use colobus_abi::TypeName;
use colobus_bytecode::Reg;

use super::Interpreter;
use super::cursor::narrow;
use super::generated::{Moves, Predicates, Scopes};
use crate::{Object, Scope, Value, callable_field, ops};

impl Moves for Interpreter<'_> {
    #[inline(always)]
    fn move_op(&mut self, value: Value) -> Value {
        value
    }

    #[inline(always)]
    fn load_special(&mut self, value: Value) -> Value {
        value
    }

    #[inline(always)]
    fn load_const(&mut self, value: Value) -> Value {
        value
    }

    #[inline(always)]
    fn get_field(&mut self, object: Value, field: u32) -> Value {
        // SAFETY: the op is emitted only for an object that has the field.
        unsafe { narrow::<Object>(object) }.internal(field)
    }
}

impl Predicates for Interpreter<'_> {
    #[inline(always)]
    fn not(&mut self, value: Value) -> Value {
        (!value.is_truthy()).into()
    }

    #[inline(always)]
    fn is_special(&mut self, value: Value, special: Value) -> Value {
        (value == special).into()
    }

    #[inline(always)]
    fn is_nullish(&mut self, value: Value) -> Value {
        value.is_nullish().into()
    }

    #[inline(always)]
    fn type_of_is(&mut self, value: Value, expected: u32) -> Value {
        (value.type_name() == TypeName::from_index(expected as usize)).into()
    }
}

impl Scopes for Interpreter<'_> {
    #[inline(always)]
    fn load_callee_scope(&mut self) -> Value {
        // SAFETY: a callee is an object.
        unsafe { narrow::<Object>(self.cursor.frame.get(Reg::CALLEE)) }.internal(callable_field::SCOPE)
    }

    #[inline(always)]
    fn new_scope(&mut self, parent: Value, slots: u32, holes: u32) -> Option<Value> {
        Some(ops::new_scope(self.cursor.cx, parent, slots, holes).into())
    }

    #[inline(always)]
    fn copy_scope(&mut self, _: Value, _: u32) -> Option<Value> {
        None
    }

    #[inline(always)]
    fn get_slot(&mut self, scope: Value, hops: u32, slot: u32, _: bool) -> Value {
        // SAFETY: the emitter resolved the variable to this record and slot.
        unsafe { Scope::at(scope, hops).slot_unchecked(slot) }.get()
    }

    #[inline(always)]
    fn set_slot(&mut self, scope: Value, hops: u32, slot: u32, value: Value) {
        // SAFETY: the emitter resolved the variable to this record and slot.
        unsafe {
            let scope = Scope::at(scope, hops);
            scope.slot_unchecked(slot).set(&self.cursor.cx.heap, scope.0, value);
        }
    }

    #[inline(always)]
    fn check_initialized(&mut self, value: Value, _: Value) -> Option<()> {
        (!value.is_hole()).then_some(())
    }

    #[inline(always)]
    fn new_closure(&mut self, _: Value, _: Value) -> Option<Value> {
        None
    }
}
