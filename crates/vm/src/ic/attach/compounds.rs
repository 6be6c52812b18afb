//! Stubs for records and tuples. A record's tuple of keys is guarded as an object's shape is.

use colobus_abi::Types;
use colobus_cacheir::Id;

use super::{Case, Generator, Input};
use crate::{Compound, Key, Name, Object, ToKey, Value};

/// Copying a record with more fields might meet the heap's limit, and throw.
const MOST_COPIED_FIELDS: usize = colobus_gc::size_class::MAX_SMALL / size_of::<Value>();

impl Generator<'_> {
    pub(super) fn on_check_item(&mut self, value: Input) -> Option<()> {
        self.pass(value, Types::ANY - Types::OBJECT)
    }

    pub(super) fn on_to_record(&mut self, source: Input) -> Option<()> {
        self.pass(source, Types::RECORD)
    }

    pub(super) fn on_with_field(&mut self, record: Input, name: Key, value: Input) -> Option<()> {
        let old = record.value.as_compound().filter(|old| old.items().len() <= MOST_COPIED_FIELDS)?;
        let position = self.cx.shielded(|| old.position(self.cx, name))?;
        self.guard_type(record, Types::RECORD)?;
        self.guard_type(value, Types::ANY - Types::OBJECT)?;
        self.guard_keys(record, old.keys()?)?;
        let result = self.ir.replace_field(record.id, value.id, position as u32, name.bits());
        self.finish(result)
    }

    /// `record` has been guarded to be one.
    fn guard_keys(&mut self, record: Input, keys: Compound) -> Option<()> {
        self.case = Case::Other;
        if self.is_full(Case::Other) {
            return None;
        }
        let loaded = self.ir.load_keys(record.id);
        self.ir.guard_value(loaded, Value::from(keys).bits());
        Some(())
    }

    /// Reads a name that no prototype is asked for.
    pub(super) fn get_field(&mut self, receiver: Input, key: Key, computed: Option<Input>) -> Option<()> {
        let compound = receiver.value.as_compound().filter(|_| !key.is_private())?;
        self.guard_named(receiver, key, computed)?;
        let Some(keys) = compound.keys() else {
            let length =
                (key == Name::Length.to_key(self.cx)).then(|| self.ir.load_item_count(receiver.id))?;
            return self.finish(length);
        };
        self.guard_keys(receiver, keys)?;
        let Some(position) = self.cx.shielded(|| compound.position(self.cx, key)) else {
            return self.finish_with(Value::UNDEFINED);
        };
        let index = self.constant(position);
        let item = self.ir.load_item(receiver.id, index);
        self.finish(item)
    }

    pub(super) fn compare_compounds(&mut self, lhs: Input, rhs: Input) -> Option<Id> {
        let (compound, other) = if lhs.value.as_compound().is_some() { (lhs, rhs) } else { (rhs, lhs) };
        self.guard_type(compound, Types::COMPOUND)?;
        if self.guard_type(other, Types::COMPOUND).is_none() {
            self.guard_type(other, Types::ANY - Types::COMPOUND - Types::OBJECT)?;
            return Some(self.constant(false));
        }
        let [lhs, rhs] = [lhs, rhs].map(|input| self.ir.load_twin(input.id));
        Some(self.ir.compare_bits(lhs, rhs))
    }

    /// `Tuple.isTuple`
    pub(super) fn is_tuple(&mut self, args: &[Value]) -> Id {
        let input = self.argument(args, 0);
        match input.value.as_object().map(Object::class) {
            Some(class) => self.ir.guard_class(input.id, class),
            None if input.value.types() == Types::TUPLE => self.ir.guard_type(input.id, Types::TUPLE),
            None => self.ir.guard_type(input.id, Types::ANY - Types::TUPLE - Types::OBJECT),
        }
        self.constant(input.value.unwrap_tuple().is_some())
    }
}
