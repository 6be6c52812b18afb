//! Jumps, returns and handlers.

use colobus_abi::{Arith, Compare, Special, Types};
use colobus_bytecode::{IcId, Pc, Reg, Targets};

use super::Builder;
use super::generated::Control;
use crate::{Op, Repr, Test, Value};

impl Builder<'_> {
    /// Goes to the target at an index. Whatever is left of the current block is for any other index.
    pub(super) fn jump_by_index(
        &mut self,
        index: Value,
        count: usize,
        mut case: impl FnMut(&mut Self, usize),
    ) {
        let blocks: Vec<_> = (0..=count).map(|_| self.new_block()).collect();
        self.finish(Op::Switch, &[index], &blocks);
        for (index, &block) in blocks.iter().enumerate() {
            self.enter(block);
            if index < count {
                case(self, index);
            }
        }
    }

    /// Leaves the function with a value.
    pub(super) fn leave(&mut self, value: Value) {
        let block = self.current();
        match &mut self.frame_mut().inlining {
            Some(inlining) => inlining.returns.push((block, value)),
            None => self.finish(Op::Return, &[value], &[]),
        }
        self.block = None;
    }

    fn switch_on(&mut self, int: Value, low: u32, targets: Targets<'_>) {
        let low = self.graph.int32(low as i32);
        let targets = targets.iter().collect::<Vec<_>>();
        let index = self.emit(Op::WrappingArith { op: Arith::Sub, is_unsigned: false }, &[int, low]);
        match self.graph.as_int32(index) {
            Some(index) => {
                if let Some(&target) = targets.get(index as usize) {
                    self.go_to(target);
                }
            }
            None => self.jump_by_index(index, targets.len(), |builder, index| builder.go_to(targets[index])),
        }
    }
}

impl Control for Builder<'_> {
    fn jump(&mut self, target: Pc) {
        self.go_to(target);
    }

    fn jump_if_truthy(&mut self, value: Reg, sense: bool, target: Pc) {
        let value = self.get(value);
        self.jump_if(Test::Truthy, &[value], sense, target);
    }

    fn jump_if_special(&mut self, value: Reg, special: Special, sense: bool, target: Pc) {
        let inputs = [self.get(value), self.graph.special(special)];
        self.jump_if(Test::Same, &inputs, sense, target);
    }

    fn jump_if_nullish(&mut self, value: Reg, sense: bool, target: Pc) {
        let value = self.get(value);
        self.jump_if(Test::Is(Types::NULLISH), &[value], sense, target);
    }

    fn jump_if_object(&mut self, value: Reg, sense: bool, target: Pc) {
        let value = self.get(value);
        self.jump_if(Test::Is(Types::OBJECT), &[value], sense, target);
    }

    fn switch(&mut self, value: Reg, low: u32, targets: Targets<'_>) {
        let value = self.get(value);
        let next = self.frame().next;
        let [int, other] = self.fork(Test::Is(Types::INT32), &[value], true);
        // A double that is whole selects a case too, and joins the int32s for that.
        let mut ints = Vec::new();
        if let Some(block) = other {
            self.enter(block);
            self.graph[block].is_cold |= int.is_some();
            self.jump_if(Test::Is(Types::DOUBLE), &[value], false, next);
        }
        if self.block.is_some() {
            let number = self.emit(Op::Refine { types: Types::DOUBLE }, &[value]);
            let double = self.unbox(number, Repr::Double);
            let int = self.emit(Op::TruncateDouble, &[double]);
            let whole = self.emit(Op::Int32ToDouble { is_unsigned: false }, &[int]);
            self.jump_if(Test::Double(Compare::Equal), &[whole, double], false, next);
            ints.extend(self.block.take().map(|block| (block, int)));
        }
        if let Some(block) = int {
            self.enter(block);
            let refined = self.emit(Op::Refine { types: Types::INT32 }, &[value]);
            ints.push((block, self.unbox(refined, Repr::Int32)));
        }
        if let Some(int) = self.join_values(&ints) {
            self.switch_on(int, low, targets);
        }
    }

    fn loop_head(&mut self, _: IcId) {
        unreachable!("a loop is built whole");
    }

    fn return_op(&mut self, value: Reg) {
        let value = self.get(value);
        self.leave(value);
    }

    fn catch(&mut self, dst: Reg, _: IcId) {
        let exception = self.emit(Op::TakeException, &[]);
        self.set(dst, exception);
    }
}
