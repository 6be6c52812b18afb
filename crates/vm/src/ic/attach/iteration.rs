//! Stubs for `for…in`, and for iterating over arrays.

use colobus_abi::{Missing, Types};

use super::{Generator, Input};
use crate::{Assumption, Name, Value};

impl Generator<'_> {
    fn assume(&mut self, assumption: Assumption) -> Option<()> {
        self.depend(&self.entry.feedback().realm.assumption_fuse(self.cx, assumption)?)
    }

    pub(super) fn on_for_in_key(&mut self, object: Input, keys: Input, index: Input) -> Option<()> {
        self.guard_type(index, Types::INT32)?;
        let key = self.ir.next_key(object.id, keys.id, index.id);
        self.finish(key)
    }

    pub(super) fn on_is_iteration_plain(&mut self) -> Option<()> {
        let is_plain = self.assume(Assumption::ArrayIteration).is_some();
        self.finish_with(is_plain)
    }

    pub(super) fn on_array_cursor(&mut self, input: Input) -> Option<()> {
        let (cx, realm) = (self.cx, self.entry.feedback().realm);
        let Some(object) = input.value.as_object() else {
            self.guard_type(input, input.value.types())?;
            return self.finish_with(Value::UNDEFINED);
        };
        let is_plain = object.inherits_as_array(cx, realm, Name::SymbolIterator)
            && self.assume(Assumption::ArrayIteration).is_some();
        self.ir.guard_shape(input.id, object.shape_id());
        self.finish_with(if is_plain { Value::int32(0) } else { Value::UNDEFINED })
    }

    pub(super) fn on_array_step(&mut self, array: Input, cursor: Input) -> Option<()> {
        let (kinds, _) = self.guard_readable(array, 0).filter(|_| cursor.value != Value::UNDEFINED)?;
        self.guard_type(cursor, Types::INT32)?;
        let result = self.ir.load_element(array.id, cursor.id, kinds, Missing::End);
        self.finish(result)
    }
}
