//! Stubs for sites that have seen too many shapes, which ask the runtime's caches.

use colobus_abi::{Class, Query, Types};
use colobus_cacheir::Id;

use super::{Case, Generator, Input};
use crate::{Key, Name, Object, Value};

impl Generator<'_> {
    /// Whether this receiver and key are better left to the runtime's cache.
    pub(super) fn is_megamorphic(&self, receiver: Object, key: Key, computed: Option<Input>) -> bool {
        self.entry.is_megamorphic() || self.has_no_room_for(receiver, key, computed)
    }

    /// An accessor gets a stub of its own for as long as there is room, since then it can be inlined.
    pub(super) fn has_no_room_for(&self, receiver: Object, key: Key, computed: Option<Input>) -> bool {
        let is_uninterned = computed.is_some_and(|computed| computed.value.bits() != key.bits());
        is_uninterned || self.is_full(Case::Named(receiver.shape_id(), key.bits()))
    }

    /// Guards the receiver and any computed key, and gives the key.
    fn guard_any(&mut self, case: Case, receiver: Input, key: Key, computed: Option<Input>) -> Option<Id> {
        self.case = case;
        self.guard_type(receiver, Types::OBJECT)?;
        match computed {
            Some(computed) => self.guard_type(computed, Types::STRING | Types::SYMBOL),
            None => Some(self.constant(key.to_value(self.cx))),
        }
    }

    pub(super) fn load_any(&mut self, receiver: Input, key: Key, computed: Option<Input>) -> Option<()> {
        let key = self.guard_any(Case::Megamorphic, receiver, key, computed)?;
        let result = self.ir.megamorphic_load(receiver.id, key);
        self.finish(result)
    }

    pub(super) fn store_any(
        &mut self,
        query: Query,
        receiver: Input,
        key: Key,
        computed: Option<Input>,
        value: Input,
    ) -> Option<()> {
        let key = self.guard_any(Case::Megamorphic, receiver, key, computed)?;
        self.ir.megamorphic_store(receiver.id, key, value.id, query);
        self.finish(value.id)
    }

    /// Gives the answer to a query that has a value for one.
    pub(super) fn ask(
        &mut self,
        query: Query,
        receiver: Input,
        key: Key,
        computed: Option<Input>,
    ) -> Option<Id> {
        let case = if query == Query::Has { Case::Megamorphic } else { Case::Cached(query) };
        let key = self.guard_any(case, receiver, key, computed)?;
        Some(self.ir.megamorphic_lookup(receiver.id, key, query))
    }

    /// `new`, at a site with no room for another stub.
    pub(super) fn construct_any(&mut self, callee: Input, new_target: Value) -> Option<()> {
        let function = callee.value.as_object().filter(|function| !function.is_proxy())?;
        let takes_this = function.takes_this();
        if takes_this && new_target.as_class(Class::Function).is_none() {
            return None;
        }
        // So it is where a class that has many subclasses is called by one of them.
        let is_sole_callee =
            self.entry.stubs().all(|stub| stub.callee().is_some_and(|(_, it)| it == Some(function)));
        let key = self.constant(Name::Prototype.value(self.cx));
        if is_sole_callee && takes_this {
            self.case = Case::Cached(Query::InstanceShape);
            self.ir.guard_value(callee.id, callee.value.bits());
        } else {
            self.case = if takes_this { Case::Megamorphic } else { Case::Cached(Query::TakesThis) };
            self.guard_type(callee, Types::OBJECT)?;
            let answer = self.ir.megamorphic_lookup(callee.id, key, Query::TakesThis);
            self.ir.guard_value(answer, Value::from(takes_this).bits());
        }
        if takes_this {
            let new_target = self.ir.load_new_target();
            let shape = self.ir.megamorphic_lookup(new_target, key, Query::InstanceShape);
            self.ir.construct_any(callee.id, shape);
        } else {
            self.ir.call(callee.id);
        }
        Some(())
    }
}
