//! Record and tuple literals.

use colobus_bytecode::{ConstId, Reg, RegList};

use super::Builder;
use super::generated::Compounds;
use crate::Op;

impl Compounds for Builder<'_> {
    fn new_tuple(&mut self, dst: Reg, items: RegList<'_>) {
        let inputs: Vec<_> = items.iter().map(|reg| self.get(reg)).collect();
        let tuple = self.emit(Op::NewTuple, &inputs);
        self.set(dst, tuple);
    }

    fn new_record(&mut self, dst: Reg, keys: ConstId, values: RegList<'_>) {
        let mut inputs = vec![self.constant(keys)];
        inputs.extend(values.iter().map(|reg| self.get(reg)));
        let record = self.emit(Op::NewRecord, &inputs);
        self.set(dst, record);
    }
}
