//! Stubs for conversions, most of which only check that there is nothing to convert.

use colobus_abi::Types;

use super::{Generator, Input};

impl Generator<'_> {
    /// Gives the input itself, provided that it has one of these types.
    pub(super) fn pass(&mut self, input: Input, types: Types) -> Option<()> {
        self.guard_type(input, types).and_then(|same| self.finish(same))
    }

    pub(super) fn on_to_string(&mut self, input: Input) -> Option<()> {
        self.stringify(input).and_then(|string| self.finish(string))
    }

    pub(super) fn on_type_of(&mut self, input: Input) -> Option<()> {
        self.ir.guard_type_name(input.id, input.value.type_name());
        self.finish_with(crate::ops::type_of(self.cx, input.value))
    }

    pub(super) fn on_to_property_key(&mut self, input: Input) -> Option<()> {
        self.pass(input, Types::INT32 | Types::STRING | Types::SYMBOL)
    }

    pub(super) fn on_to_object(&mut self, input: Input) -> Option<()> {
        self.pass(input, Types::OBJECT)
    }

    pub(super) fn on_coerce_this(&mut self, this: Input) -> Option<()> {
        match self.guard_type(this, Types::NULLISH) {
            Some(_) => self.finish_with(self.entry.feedback().realm.global(self.cx)),
            None => self.on_to_object(this),
        }
    }
}
