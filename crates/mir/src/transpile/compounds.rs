//! Records and tuples. Nothing in them changes, so their loads are from no area.

use colobus_abi::layout;

use colobus_cacheir::{Compounds, Field, Id};

use super::Transpiler;
use crate::{Area, Op, Test, Type};

impl Transpiler<'_, '_> {
    fn load_part(&mut self, result: Id, compound: Id, offset: i32, ty: Type) {
        self.define(result, Op::Load { offset, area: Area::NONE, ty }, &[self.get(compound)]);
    }
}

impl Compounds for Transpiler<'_, '_> {
    fn load_item_count(&mut self, result: Id, compound: Id) {
        self.load_part(result, compound, layout::COMPOUND_LEN, Type::INT32);
    }

    fn load_item(&mut self, result: Id, compound: Id, index: Id) {
        self.load_item_count(result, compound);
        let inputs = [self.int32(index), self.int32(result)];
        let index = self.check(Test::Below, &inputs, true);
        self.define(result, Op::LoadItem, &[self.get(compound), index]);
    }

    fn load_keys(&mut self, result: Id, record: Id) {
        self.load_part(result, record, layout::COMPOUND_KEYS, Type::TUPLE);
    }

    fn load_twin(&mut self, result: Id, compound: Id) {
        self.load_part(result, compound, layout::COMPOUND_TWIN, Type::COMPOUND);
    }

    fn replace_field(&mut self, result: Id, record: Id, value: Id, position: u32, name: Field) {
        let name = self.builder.graph.constant(self.word(name));
        self.define(result, Op::ReplaceField { position }, &[self.get(record), name, self.get(value)]);
    }
}
