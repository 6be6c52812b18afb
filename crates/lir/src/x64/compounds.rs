//! Records and tuples. Making one means looking it up in the runtime's table, which takes a call.

use colobus_bytecode::Op as Bytecode;
use colobus_masm::*;
use colobus_vm::compiled::layout;
use colobus_vm::ops::GLUE;

use super::generated::Compounds;
use super::{Generator, Operand};

impl Generator<'_> {
    /// Calls a runtime function that is known not to throw, with what has been pushed after these words.
    fn make(&mut self, op: Bytecode, words: &[Arg]) {
        self.masm.push_words(words);
        self.masm.call_glue(GLUE[op as usize].expect("the op has a runtime function"));
        self.reset_stack();
    }
}

impl Compounds for Generator<'_> {
    fn new_tuple(&mut self, items: &[Operand]) {
        self.push_all(items);
        self.make(Bytecode::NewTuple, &[Arg::Constant(items.len() as u64)]);
    }

    fn new_record(&mut self, keys: Arg, values: &[Operand]) {
        self.push_all(values);
        self.make(Bytecode::NewRecord, &[keys, Arg::Constant(values.len() as u64)]);
    }

    fn load_item(&mut self, dst: Gpr, compound: Gpr, index: Gpr) {
        self.masm.mov(W64, dst, compound.at(layout::COMPOUND_ITEMS).indexed(index, 8));
    }

    fn replace_field(&mut self, record: Arg, name: Arg, value: Arg, _: u32) {
        self.make(Bytecode::WithField, &[record, name, value]);
    }
}
