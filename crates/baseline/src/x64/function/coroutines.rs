//! Saving and restoring the registers of generators and async functions.

use colobus_abi::value::box_int32;
use colobus_abi::{Special, coroutine};
use colobus_bytecode::Reg;
use colobus_masm::*;
use colobus_vm::compiled::layout;

use super::{Compiler, home};
use crate::generated::{Control, Coroutines};

fn saved(index: usize) -> Address {
    RDX.at(layout::LIST_ITEMS + index as i32 * 8)
}

impl Coroutines for Compiler<'_> {
    fn resume(&mut self) {
        let (fresh, points) = (self.masm.label(), &self.code.resume_points);
        let restores: Vec<_> = points.iter().map(|_| self.masm.label()).collect();
        self.load(RAX, Reg::NEW_TARGET);
        let is_fresh = self.masm.test_special(RAX, Special::Undefined);
        self.masm.branch(is_fresh, fresh);
        self.masm.mov(W64, RDX, RAX.at(layout::field(coroutine::REGISTERS)));
        self.masm.mov(W32, RCX, RAX.at(layout::field(coroutine::POINT)));
        self.masm.store_word(
            RAX.at(layout::field(coroutine::POINT)),
            Arg::Constant(box_int32(coroutine::RUNNING)),
        );
        self.masm.mov(W64, RAX, home(Reg::THIS));
        self.masm.switch(RCX, restores.clone());
        for (point, restore) in points.iter().zip(restores) {
            self.masm.bind(restore);
            point
                .saved
                .iter()
                .enumerate()
                .for_each(|(index, &reg)| self.masm.store_word(home(reg), saved(index)));
            self.masm.store(W64, home(point.dst), RAX);
            self.jump(point.pc);
        }
        self.masm.bind(fresh);
    }

    fn suspend(&mut self, _: Reg, state: Reg, value: Reg, point: u32) {
        let registers = &self.code.resume_points[point as usize].saved;
        self.load(RAX, state);
        self.masm.mov(W64, RDX, RAX.at(layout::field(coroutine::REGISTERS)));
        registers.iter().enumerate().for_each(|(index, &reg)| self.masm.store_word(saved(index), home(reg)));
        self.masm.barrier_range(saved(0), registers.len());
        self.masm.store_word(RAX.at(layout::field(coroutine::POINT)), Arg::Constant(box_int32(point as i32)));
        self.return_op(value);
    }
}
