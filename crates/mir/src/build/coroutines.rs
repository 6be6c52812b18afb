//! Saving and restoring the registers of generators and async functions, which are never inlined.

use colobus_abi::{Location, ResumeMode, Types, coroutine, layout};
use colobus_bytecode::Reg;

use super::generated::Coroutines;
use super::{Builder, Invocation};
use crate::{Area, Test, Type, Value};

fn field(index: u32) -> i32 {
    Location::inline(index).offset() as i32
}

impl Builder<'_> {
    fn saved_registers(&mut self, state: Value) -> Value {
        self.load(state, field(coroutine::REGISTERS), Area::FIELD, Type::INTERNAL)
    }

    pub fn suspension_point(&mut self, state: Value) -> Value {
        self.load(state, field(coroutine::POINT), Area::FIELD, Type::INT32)
    }

    /// The call that sends a value to a suspended generator.
    pub fn resumption(&mut self, generator: Value, sent: Value) -> Invocation {
        let mode = self.get(ResumeMode::Next as i32);
        self.store(generator, field(coroutine::MODE), Area::FIELD, mode);
        let callee = self.load(generator, field(coroutine::CALLEE), Area::FIELD, Type::OBJECT);
        Invocation { callee, this: sent, new_target: generator, args: Vec::new(), constructs: false }
    }

    fn set_point(&mut self, state: Value, point: i32) {
        let point = self.get(point);
        self.store(state, field(coroutine::POINT), Area::FIELD, point);
    }
}

impl Coroutines for Builder<'_> {
    fn resume(&mut self) {
        let target = self.get(Reg::NEW_TARGET);
        let points = &self.frame().code.resume_points;
        self.jump_if(Test::Is(Types::UNDEFINED), &[target], true, self.frame().next);
        let state = self.emit(crate::Op::Refine { types: Types::OBJECT }, &[target]);
        let index = self.suspension_point(state);
        let saved = self.saved_registers(state);
        let sent = self.get(Reg::THIS);
        self.set_point(state, coroutine::RUNNING);
        self.jump_by_index(index, points.len(), |builder, index| {
            let point = &points[index];
            for (offset, &reg) in (layout::LIST_ITEMS..).step_by(8).zip(&point.saved) {
                let value = builder.load(saved, offset, Area::FIELD, Type::ANYTHING);
                builder.set(reg, value);
            }
            builder.set(point.dst, sent);
            builder.go_to(point.pc);
        });
        self.finish(crate::Op::Unreachable, &[], &[]);
    }

    fn suspend(&mut self, _: Reg, state: Reg, value: Reg, point: u32) {
        let state = self.get(state);
        let value = self.get(value);
        let saved = self.saved_registers(state);
        let registers = &self.frame().code.resume_points[point as usize].saved;
        for (offset, &reg) in (layout::LIST_ITEMS..).step_by(8).zip(registers) {
            let value = self.get(reg);
            self.store(saved, offset, Area::FIELD, value);
        }
        self.set_point(state, point as i32);
        self.leave(value);
    }
}
