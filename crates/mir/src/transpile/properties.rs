//! Named properties.

use colobus_abi::{Class, Elements, Query, Special, Types, layout};
use colobus_cacheir::{Field, Id, Properties, Slot};

use super::Transpiler;
use crate::capture::PropertyFacts;
use crate::{Area, Op, ShapeId, Test, Type, Value};

impl Transpiler<'_, '_> {
    /// The cell that holds a property, its offset there, and what is known of it.
    fn property(&mut self, object: Id, is_inline: bool, slot: Field) -> (Value, i32, PropertyFacts) {
        let properties = &self.builder.graph.facts().properties;
        let slots = self.twins.iter().map(|twin| Slot::from(twin.data[usize::from(slot.0)]));
        let facts =
            slots.map(|slot| properties[&(slot.shape, slot.location(is_inline).0)]).reduce(|all, one| {
                PropertyFacts {
                    area: all.area | one.area,
                    types: all.types | one.types,
                    is_constant: all.is_constant && one.is_constant,
                }
            });
        let object = self.get(object);
        let cell = if is_inline {
            object
        } else {
            self.builder.load(object, layout::OBJECT_SLOTS, Area::SLOTS, Type::INTERNAL)
        };
        (cell, Slot::from(self.word(slot)).offset as i32, facts.expect("a stub is among its twins"))
    }

    /// The result of an op that asks the runtime's cache. If that has none, the next stub is tried.
    fn probe(&mut self, op: Op, inputs: &[Value]) -> Value {
        let result = self.builder.emit(op, inputs);
        self.check_or_try_next(Test::Succeeded, &[result])
    }

    fn interned(&mut self, key: Id) -> Value {
        let key = self.get(key);
        let graph = &self.builder.graph;
        let is_atom = |bits| graph.facts().cells.get(&bits).is_some_and(|cell| cell.is_atom());
        if graph.bits(key).is_some_and(is_atom) { key } else { self.builder.emit(Op::Intern, &[key]) }
    }
}

impl Properties for Transpiler<'_, '_> {
    fn load_slot(&mut self, result: Id, object: Id, is_inline: bool, slot: Field) {
        let (cell, offset, facts) = self.property(object, is_inline, slot);
        let ty = if facts.types == Types::INT32 { Type::INT32 } else { Type::boxed(facts.types) };
        self.define(
            result,
            Op::Load { offset, area: if facts.is_constant { Area::NONE } else { facts.area }, ty },
            &[cell],
        );
    }

    fn load_field(&mut self, result: Id, object: Id, field: u32, types: Types) {
        let ty = if types == Types::INT32 { Type::INT32 } else { Type::boxed(types) };
        let offset = layout::field(field);
        self.define(result, Op::Load { offset, area: Area::FIELD, ty }, &[self.get(object)]);
    }

    fn new_iterator(&mut self, result: Id, source: Id, position: Id, kind: Id, class: Class, shape: Field) {
        let words = vec![self.get(source), self.get(position), self.get(kind)];
        let iterator = self.builder.make_object(self.word(shape) as u32, class, Elements::NONE, words);
        self.set(result, iterator);
    }

    fn new_list_view(&mut self, result: Id, list: Id, shape: Field) {
        let words = vec![self.get(list)];
        let view =
            self.builder.make_object(self.word(shape) as u32, Class::Array, Elements::HOLEY_ANY, words);
        self.set(result, view);
    }

    fn store_slot(&mut self, object: Id, value: Id, is_inline: bool, slot: Field) {
        let (cell, offset, facts) = self.property(object, is_inline, slot);
        let value = self.get(value);
        self.builder.store(cell, offset, facts.area, value);
    }

    fn add_slot(&mut self, object: Id, value: Id, is_inline: bool, grows: bool, slot: Field) {
        let added = Slot::from(self.word(slot));
        if grows {
            self.builder.emit(Op::GrowSlots { location: added.location(is_inline) }, &[self.get(object)]);
        }
        self.store_slot(object, value, is_inline, slot);
        self.builder
            .emit(Op::SetShape { shape: ShapeId(added.shape), needs_barrier: true }, &[self.get(object)]);
    }

    fn megamorphic_load(&mut self, result: Id, object: Id, key: Id) {
        let inputs = [self.get(object), self.interned(key)];
        let value = self.probe(Op::MegamorphicLoad, &inputs);
        self.set(result, value);
    }

    fn megamorphic_store(&mut self, object: Id, key: Id, value: Id, query: Query) {
        let inputs = [self.get(object), self.interned(key), self.get(value)];
        self.probe(Op::MegamorphicStore { query }, &inputs);
    }

    fn megamorphic_lookup(&mut self, result: Id, object: Id, key: Id, query: Query) {
        let types = match query {
            Query::Has | Query::TakesThis => Types::BOOLEAN,
            Query::InstanceShape => Types::INT32,
            _ => Types::OBJECT,
        };
        let inputs = [self.get(object), self.interned(key)];
        let value = self.probe(Op::MegamorphicLookup { query, ty: Type::boxed(types) }, &inputs);
        self.set(result, value);
    }

    fn has_prototype(&mut self, result: Id, value: Id, prototype: Id) {
        let value = self.get(value);
        let mut others = Vec::new();
        self.divert(Test::Inherits, &[value, self.get(prototype)], true, Some(&mut others));
        self.conclude_missing(&others, Special::False.bits(), |transpiler| {
            _ = transpiler.check(Test::NoProxy, &[value], true)
        });
        let found = self.builder.graph.boolean(true);
        self.set(result, found);
    }

    fn next_key(&mut self, result: Id, object: Id, keys: Id, index: Id) {
        let inputs = [self.get(object), self.get(keys), self.int32(index)];
        let key = self.attempt(Op::NextKey, &inputs);
        self.set(result, key);
    }
}
