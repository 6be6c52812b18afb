//! Records and tuples.

use colobus_abi::layout;
use colobus_bytecode::Op;
use colobus_cacheir::{Compounds, Field, Id};
use colobus_masm::*;

use super::{Compiler, TEMP, data, reg};

impl Compounds for Compiler {
    fn load_item_count(&mut self, result: Id, compound: Id) {
        self.masm.mov(W32, TEMP, reg(compound).at(layout::COMPOUND_LEN));
        self.box_int32(result, TEMP);
    }

    fn load_item(&mut self, result: Id, compound: Id, index: Id) {
        self.check_bounds(index, reg(compound).at(layout::COMPOUND_LEN), self.fail);
        self.masm.mov(W64, reg(result), reg(compound).at(layout::COMPOUND_ITEMS).indexed(TEMP, 8));
    }

    fn load_keys(&mut self, result: Id, record: Id) {
        self.masm.mov(W64, reg(result), reg(record).at(layout::COMPOUND_KEYS));
    }

    fn load_twin(&mut self, result: Id, compound: Id) {
        self.masm.mov(W64, reg(result), reg(compound).at(layout::COMPOUND_TWIN));
    }

    fn replace_field(&mut self, result: Id, record: Id, value: Id, _: u32, name: Field) {
        let glue = Glue::op(Op::WithField as u8);
        self.masm.call_service(glue, &[reg(record).into(), data(name).into(), reg(value).into()]);
        self.masm.unwind_unless_value(SCRATCH);
        self.masm.mov(W64, reg(result), SCRATCH);
    }
}
