//! The instructions that loop over the text by themselves.

use colobus_regexp::UNSET;
use colobus_regexp::ir::{Class, ClassId, Guard, GuardId, Step, UNBOUNDED};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, Value};

use super::Translator;
use super::vector::Stops;

/// Up to this many members that a run must have are read without a loop.
const MAX_UNROLLED: u32 = 3;

impl Translator<'_, '_> {
    /// Reads members of a class from `start`, and moves the position past each. Goes on after `count`
    /// of them, and leaves at the first character that is not one.
    fn members(&mut self, class: ClassId, step: Step, start: Value, count: u32, stop: Block) {
        self.set_position(start);
        if count <= MAX_UNROLLED {
            for _ in 0..count {
                self.step_over(class, step, stop);
            }
            return;
        }
        let [head, done] = self.new_blocks();
        let left = self.builder.declare_var(I64);
        let all = self.constant(count);
        self.builder.def_var(left, all);
        self.fall_into(head);
        self.step_over(class, step, stop);
        if count == UNBOUNDED {
            self.jump(head);
        } else {
            let before = self.builder.use_var(left);
            let after = self.add(before, -1);
            self.builder.def_var(left, after);
            self.branch(after, head, done);
        }
        self.enter(done);
    }

    fn step_over(&mut self, class: ClassId, step: Step, stop: Block) {
        let position = self.builder.use_var(self.position);
        let beyond = self.member(class, step, position, stop);
        self.set_position(beyond);
    }

    /// Reads exactly `count` members, and gives the position beyond them.
    pub(super) fn require_run(
        &mut self,
        class: ClassId,
        step: Step,
        start: Value,
        count: u32,
        fail: Block,
    ) -> Value {
        self.members(class, step, start, count, fail);
        self.builder.use_var(self.position)
    }

    /// Reads up to `max` members, and gives the position beyond them.
    pub(super) fn consume(&mut self, class: ClassId, step: Step, mut start: Value, max: u32) -> Value {
        let [done] = self.new_blocks();
        let members = &self.program.classes[class as usize];
        if max == UNBOUNDED && !step.backward {
            if !self.is_wide && members.latin1 == Guard::ALWAYS.latin1 {
                return self.length;
            }
            // Many runs are empty, and one unit tells that sooner than a vector does.
            self.members(class, step, start, 1, done);
            let position = self.builder.use_var(self.position);
            start = self.skip_to(&self.non_members(members, step), position);
        }
        self.members(class, step, start, max, done);
        self.fall_into(done);
        self.builder.use_var(self.position)
    }

    /// The units that may end a run, or that are only a part of a character.
    fn non_members(&self, class: &Class, step: Step) -> Stops {
        let mut stops = Stops::latin1(&class.latin1, false);
        if self.is_wide {
            let mut next = 0x100;
            let limit = if step.pairs { 0xd800 } else { 0x10000 };
            for &(first, last) in class.beyond_latin1.iter().take_while(|range| range.0 < limit) {
                stops.add(next, first - 1);
                next = limit.min(last + 1);
            }
            stops.add(next, 0xffff);
        }
        stops
    }

    /// Moves the position from `end` towards `floor` until the guard passes, and gives it.
    pub(super) fn give_back(
        &mut self,
        step: Step,
        until: GuardId,
        end: Value,
        floor: Value,
        fail: Block,
    ) -> Value {
        let [head] = self.new_blocks();
        self.set_position(end);
        self.fall_into(head);
        let position = self.builder.use_var(self.position);
        self.leave_if(IntCC::Equal, position, floor, fail);
        let position = self.add(position, if step.backward { 1 } else { -1 });
        self.set_position(position);
        self.require_guard(&self.program.guards[until as usize], position, !step.backward, head);
        if step.pairs {
            self.refuse_split_pair(position, head);
        }
        position
    }

    /// Consumes the text of a group, forwards and with exact case.
    pub(super) fn back_reference(&mut self, group: u32, fail: Block) {
        let [head, done] = self.new_blocks();
        let cursor = self.builder.declare_var(I64);
        let (start, end) = (self.register(group * 2), self.register(group * 2 + 1));
        self.leave_if_constant(IntCC::Equal, end, UNSET, done);
        self.builder.def_var(cursor, start);
        self.fall_into(head);
        let index = self.builder.use_var(cursor);
        let position = self.builder.use_var(self.position);
        self.leave_if(IntCC::UnsignedGreaterThanOrEqual, index, end, done);
        self.leave_if(IntCC::Equal, position, self.length, fail);
        let wanted = self.unit_at(index, 0);
        let actual = self.unit_at(position, 0);
        self.leave_if(IntCC::NotEqual, wanted, actual, fail);
        let index = self.add(index, 1);
        let position = self.add(position, 1);
        self.builder.def_var(cursor, index);
        self.set_position(position);
        self.jump(head);
        self.enter(done);
    }
}
