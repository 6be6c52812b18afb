//! Saving and restoring the registers of generators and async functions.

use colobus_abi::value::box_int32;
use colobus_abi::{Special, coroutine, layout};
use colobus_bytecode::Reg;
use colobus_masm::*;

use super::{Compiler, home};
use crate::generated::{Control, Coroutines};

fn saved(index: usize) -> Address {
    T1.at(layout::LIST_ITEMS + index as i32 * 8)
}

impl Coroutines for Compiler<'_> {
    fn resume(&mut self) {
        let fresh = self.masm.label();
        let points = &self.code.resume_points;
        let restores: Vec<_> = points.iter().map(|_| self.masm.label()).collect();
        self.load(RESULT, Reg::NEW_TARGET);
        let is_fresh = W64.equal(RESULT, Special::Undefined);
        self.masm.branch(is_fresh, fresh);
        self.masm.mov(W64, T1, RESULT.at(layout::field(coroutine::REGISTERS)));
        self.masm.mov(W32, T2, RESULT.at(layout::field(coroutine::POINT)));
        self.masm.store(
            W64,
            RESULT.at(layout::field(coroutine::POINT)),
            Arg::Constant(box_int32(coroutine::RUNNING)),
        );
        self.masm.mov(W64, RESULT, home(Reg::THIS));
        self.masm.switch(T2, restores.clone());
        for (point, restore) in points.iter().zip(restores) {
            self.masm.bind(restore);
            for (index, &reg) in point.saved.iter().enumerate() {
                self.masm.store(W64, home(reg), saved(index));
            }
            self.masm.store(W64, home(point.dst), RESULT);
            self.jump(point.pc);
        }
        self.masm.bind(fresh);
    }

    fn suspend(&mut self, _: Reg, state: Reg, value: Reg, point: u32) {
        let registers = &self.code.resume_points[point as usize].saved;
        self.load(RESULT, state);
        self.masm.mov(W64, T1, RESULT.at(layout::field(coroutine::REGISTERS)));
        let words: Vec<Arg> = registers.iter().map(|&reg| home(reg).into()).collect();
        self.masm.store_words(saved(0), &words);
        self.masm.barrier_range(saved(0), registers.len());
        self.masm.store(
            W64,
            RESULT.at(layout::field(coroutine::POINT)),
            Arg::Constant(box_int32(point as i32)),
        );
        self.return_op(value);
    }
}
