//! Records and tuples. Making one means looking it up in the runtime's table, which takes a call.

use colobus_abi::layout;
use colobus_bytecode::Op as Bytecode;
use colobus_masm::*;

use super::calls::count;
use super::generated::Compounds;
use super::{Generator, Operand, words};

impl Compounds for Generator<'_> {
    fn new_tuple(&mut self, items: &[Operand]) {
        self.call_harmless(Glue::op(Bytecode::NewTuple as u8), &words(&[count(items)], items));
    }

    fn new_record(&mut self, keys: Arg, values: &[Operand]) {
        self.call_harmless(Glue::op(Bytecode::NewRecord as u8), &words(&[keys, count(values)], values));
    }

    fn load_item(&mut self, dst: Gpr, compound: Gpr, index: Gpr) {
        self.masm.mov(W64, dst, compound.at(layout::COMPOUND_ITEMS).indexed(index, 8));
    }

    fn replace_field(&mut self, record: Arg, name: Arg, value: Arg, _: u32) {
        self.call_harmless(Glue::op(Bytecode::WithField as u8), &[record, name, value]);
    }
}
