//! Quantifiers. A body is never copied: counts are kept in registers.
//!
//! <https://tc39.es/ecma262/#sec-runtime-semantics-repeatmatcher-abstract-operation>

use super::{Compiler, Context, Result, UNBOUND};
use crate::ast::{Node, Repeat};
use crate::char_set::CharSet;
use crate::ir::{Guard, Inst, Label, Register, UNBOUNDED};

impl Compiler<'_, '_> {
    pub(super) fn repeat(&mut self, repeat: &Repeat, context: Context) -> Result {
        // An optional iteration may not be empty, and a second empty one changes nothing.
        let zero_width = self.facts(repeat.body).zero_width;
        if repeat.max == 0 || (zero_width && repeat.min == 0) {
            return Ok(());
        }
        if zero_width || (repeat.min, repeat.max) == (1, 1) {
            return self.node(repeat.body, context);
        }
        // Where only the longest run can be followed by a match, a lazy one comes to the same.
        let contested = context.backward || self.facts(repeat.body).consuming.overlaps(context.follow);
        let contested = contested && repeat.min != repeat.max;
        let tree = self.tree;
        match &tree[repeat.body] {
            _ if contested && !repeat.greedy => return self.general_loop(repeat, context),
            Node::Char(c) => self.run(&CharSet::single(*c), repeat, contested, context),
            Node::Set(set) => self.run(set, repeat, contested, context),
            _ => return self.general_loop(repeat, context),
        }
        Ok(())
    }

    /// A greedy loop over single characters, which needs at most one stack entry.
    fn run(&mut self, set: &CharSet, repeat: &Repeat, gives_back: bool, context: Context) {
        let (class, step) = self.class(set, context);
        self.emit(Inst::Run { class, step, min: repeat.min, max: repeat.max, gives_back });
        if gives_back {
            let until = self.guard_id(context.follow);
            self.emit(Inst::GiveBack { step, until });
        }
    }

    fn general_loop(&mut self, repeat: &Repeat, context: Context) -> Result {
        let &Repeat { min, max, .. } = repeat;
        let body = self.facts(repeat.body);
        let may_be_empty = body.min_length == 0;
        let again = if context.backward { Guard::ALWAYS } else { body.consuming };
        let counted = min > u32::from(!may_be_empty) || (max > 1 && max != UNBOUNDED);
        let counter = counted.then(|| self.registers(1));

        let mut to_body = Vec::new();
        let mut to_exit = Vec::new();
        match counter {
            Some(counter) => _ = self.emit(Inst::Zero(counter)),
            None if min == 1 => to_body.push(self.emit(Inst::Jump(UNBOUND))),
            None => {}
        }
        let head = self.here();
        if let Some(register) = counter {
            if min > 0 {
                to_body.push(self.emit(Inst::JumpIfBelow { register, limit: min, target: UNBOUND }));
            }
            if max != UNBOUNDED {
                to_exit.push(self.emit(Inst::JumpIfAtLeast { register, limit: max, target: UNBOUND }));
            }
        }
        to_exit.extend(self.peek(again));
        if again.overlaps(context.follow) {
            if repeat.greedy {
                to_exit.push(self.emit(Inst::Fork(UNBOUND)));
            } else {
                to_body.extend(self.peek(context.follow));
                to_body.push(self.emit(Inst::Fork(UNBOUND)));
                to_exit.push(self.emit(Inst::Jump(UNBOUND)));
            }
        }

        self.bind(to_body);
        let follow = if max > 1 { again | context.follow } else { context.follow };
        self.iteration(repeat, head, counter, Context { follow, exactly_once: false, ..context })?;
        self.bind(to_exit);
        Ok(())
    }

    fn iteration(
        &mut self,
        repeat: &Repeat,
        head: Label,
        counter: Option<Register>,
        context: Context,
    ) -> Result {
        let start = (self.facts(repeat.body).min_length == 0).then(|| self.registers(1));
        if let Some(register) = start {
            self.emit(Inst::SavePosition { register, undo: true });
        }
        // A group that is the whole body is set by every iteration; only a reference could see it unset.
        let overwritten = matches!(self.tree[repeat.body], Node::Capture { .. }) && !self.has_references;
        let stale = repeat.groups.start + u32::from(overwritten)..repeat.groups.end;
        if repeat.max > 1 && !stale.is_empty() {
            self.emit(Inst::Clear { first: stale.start * 2, end: stale.end * 2 });
        }
        self.node(repeat.body, context)?;
        if let Some(start) = start {
            let required = counter.filter(|_| repeat.min > 0).map(|register| {
                self.emit(Inst::JumpIfBelow { register, limit: repeat.min, target: UNBOUND })
            });
            self.emit(Inst::FailIfAt(start));
            self.bind(required);
        }
        if let Some(counter) = counter {
            self.emit(Inst::Increment(counter));
        }
        if repeat.max > 1 {
            self.emit(Inst::Jump(head));
        }
        Ok(())
    }
}
