//! Moving and testing values, and reaching scope records.

use colobus_abi::cell::kind;
use colobus_abi::{Location, Special, TypeName, Types, layout};
use colobus_bytecode::{ConstId, Reg, RegOrInt};

use super::Builder;
use super::generated::{Generic, Moves, Predicates, Scopes};
use crate::{Area, Op, Test, Type, Value};

/// A larger record is left to the runtime.
const MAX_INLINE_SLOTS: u32 = 32;
/// A record, or undefined if there is none.
const SCOPE: Type = Type::boxed(Types::INTERNAL.union(Types::UNDEFINED));

impl Builder<'_> {
    pub fn load(&mut self, cell: Value, offset: i32, area: Area, ty: Type) -> Value {
        self.emit(Op::Load { offset, area, ty }, &[cell])
    }

    pub fn store(&mut self, cell: Value, offset: i32, area: Area, value: Value) {
        self.emit(Op::Store { offset, area, needs_barrier: true }, &[cell, value]);
    }

    /// Makes a cell with this first word. Unless it has a `size`, the words fill it.
    pub fn allocate(
        &mut self,
        ty: Type,
        size: Option<u32>,
        header: u64,
        words: impl IntoIterator<Item = Value>,
    ) -> Value {
        let words: Vec<_> = [self.graph.raw(header)].into_iter().chain(words).collect();
        self.emit(Op::Allocate { size: size.unwrap_or(words.len() as u32 * 8), ty }, &words)
    }

    fn test(&mut self, dst: Reg, test: Test, inputs: &[Value], sense: bool) {
        let result = self.emit(Op::Test { test, sense }, inputs);
        self.set(dst, result);
    }

    fn scope_at(&mut self, scope: Reg, hops: u32) -> Value {
        let first = self.get(scope);
        (0..hops).fold(first, |scope, _| self.load(scope, layout::SCOPE_PARENT, Area::NONE, SCOPE))
    }

    fn variable_offset(&self, slot: u32) -> i32 {
        layout::SCOPE_SLOTS + slot as i32 * 8
    }

    fn load_variable(&mut self, scope: Value, slot: u32) -> Value {
        self.load(scope, self.variable_offset(slot), Area::variable(slot), Type::ANYTHING)
    }

    fn make_scope(&mut self, dst: Reg, parent: Value, variables: Vec<Value>) {
        let header = u64::from(kind::SCOPE) | (variables.len() as u64) << 32;
        let scope = self.allocate(Type::INTERNAL, None, header, [parent].into_iter().chain(variables));
        self.set(dst, scope);
    }
}

impl Moves for Builder<'_> {
    fn move_op(&mut self, dst: Reg, value: RegOrInt) {
        let value = self.get(value);
        self.set(dst, value);
    }

    fn load_special(&mut self, dst: Reg, value: Special) {
        let value = self.graph.special(value);
        self.set(dst, value);
    }

    fn load_const(&mut self, dst: Reg, value: ConstId) {
        let value = self.constant(value);
        self.set(dst, value);
    }

    fn get_field(&mut self, dst: Reg, object: Reg, field: u32) {
        let object = self.get(object);
        // The branch that found the object to have the field is not an operand, so the load is pinned.
        let object = self.emit(Op::Refine { types: Types::ANY }, &[object]);
        let value = self.load(object, Location::inline(field).offset() as i32, Area::FIELD, Type::ANYTHING);
        self.set(dst, value);
    }
}

impl Predicates for Builder<'_> {
    fn not(&mut self, dst: Reg, value: Reg) {
        let value = self.get(value);
        self.test(dst, Test::Truthy, &[value], false);
    }

    fn is_special(&mut self, dst: Reg, value: Reg, special: Special) {
        let inputs = [self.get(value), self.graph.special(special)];
        self.test(dst, Test::Same, &inputs, true);
    }

    fn is_nullish(&mut self, dst: Reg, value: Reg) {
        let value = self.get(value);
        self.test(dst, Test::Is(Types::NULLISH), &[value], true);
    }

    fn type_of_is(&mut self, dst: Reg, value: Reg, expected: u32) {
        let value = self.get(value);
        self.test(dst, Test::TypeOf(TypeName::from_index(expected as usize)), &[value], true);
    }
}

impl Scopes for Builder<'_> {
    fn load_callee_scope(&mut self, dst: Reg) {
        let callee = self.get(Reg::CALLEE);
        let scope = self.load(callee, layout::CLOSURE_SCOPE, Area::NONE, SCOPE);
        self.set(dst, scope);
    }

    fn new_scope(&mut self, dst: Reg, parent: Reg, slots: u32, holes: u32) {
        if slots > MAX_INLINE_SLOTS {
            return self.generic();
        }
        let initial = |slot| if slot < holes { Special::Hole } else { Special::Undefined };
        let parent = self.get(parent);
        let variables = (0..slots).map(|slot| self.graph.special(initial(slot))).collect();
        self.make_scope(dst, parent, variables);
    }

    fn copy_scope(&mut self, dst: Reg, scope: Reg, slots: u32) {
        if slots > MAX_INLINE_SLOTS {
            return self.generic();
        }
        let parent = self.scope_at(scope, 1);
        let scope = self.get(scope);
        let variables = (0..slots).map(|slot| self.load_variable(scope, slot)).collect();
        self.make_scope(dst, parent, variables);
    }

    fn get_slot(&mut self, dst: Reg, scope: Reg, hops: u32, slot: u32, once: bool) {
        let scope = self.scope_at(scope, hops);
        let facts = self.graph.facts();
        let value = match self
            .graph
            .bits(scope)
            .filter(|_| once)
            .and_then(|scope| facts.variables.get(&(scope, slot)))
        {
            Some(&bits) => self.graph.constant(bits),
            None => self.load_variable(scope, slot),
        };
        self.set(dst, value);
    }

    fn set_slot(&mut self, scope: Reg, hops: u32, slot: u32, value: Reg) {
        let scope = self.scope_at(scope, hops);
        let value = self.get(value);
        self.store(scope, self.variable_offset(slot), Area::variable(slot), value);
    }

    fn check_initialized(&mut self, value: Reg, _: ConstId) {
        let value = self.get(value);
        let [hole, initialized] = self.fork(Test::Is(Types::HOLE), &[value], true);
        if let Some(hole) = hole {
            self.enter(hole);
            self.call_runtime();
            self.end_in_throw();
        }
        if let Some(block) = initialized {
            self.enter(block);
        }
    }

    fn new_closure(&mut self, dst: Reg, function: ConstId, scope: Reg) {
        let feedback = self.constant(function);
        let facts = self.graph.facts();
        let Some(&header) = self.graph.bits(feedback).and_then(|bits| facts.closure_headers.get(&bits))
        else {
            return self.generic();
        };
        let words = [self.graph.raw(0), self.get(scope), feedback];
        let closure = self.allocate(Type::OBJECT, None, header, words);
        self.set(dst, closure);
    }
}
