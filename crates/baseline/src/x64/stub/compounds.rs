//! Records and tuples.

use colobus_cacheir::{Compounds, Id};
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, TEMP, reg};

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
}
