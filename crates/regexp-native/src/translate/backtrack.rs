//! The backtrack stack.
//!
//! Each instruction that pushes has an entry of its own size, tagged on top with its label, and a block
//! that *resumes* from that entry. Where only one entry can be on top, which is most places, a failure
//! jumps straight to that block; elsewhere it dispatches on the tag. The lowest entry ends the attempt.
//!
//! The stack is checked only where control goes backwards. Between two checks each instruction pushes at
//! most once, and the memory has that much slack.

use std::ops::Range;

use colobus_regexp::ir::{Inst, Label, Program, Register};
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};

use super::Translator;
use super::emit::{ACCESS, WORD};

/// What is known of the top entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Top {
    Lowest,
    PushedBy(Label),
    Unknown,
}

/// The registers whose old values an instruction pushes.
pub fn saved_registers(inst: Inst) -> Range<Register> {
    match inst {
        Inst::SavePosition { register, undo: true } | Inst::Zero(register) | Inst::Increment(register) => {
            register..register + 1
        }
        Inst::Clear { first, end } | Inst::Preserve { first, end } => first..end,
        _ => 0..0,
    }
}

/// The size of the entry that an instruction pushes, tag included, or zero.
pub fn entry_words(inst: Inst) -> usize {
    match (inst, saved_registers(inst).len()) {
        (Inst::Fork(_), _) => 2,
        (Inst::Run { gives_back: true, .. }, _) => 3,
        (_, 0) => 0,
        (_, saved) => saved + 1,
    }
}

/// What is on top before each instruction that can be reached.
pub fn find_tops(program: &Program) -> Vec<Option<Top>> {
    let mut tops = vec![None; program.insts.len()];
    let mut pending = vec![(0, Top::Lowest)];
    while let Some((label, arriving)) = pending.pop() {
        let known = &mut tops[label as usize];
        let top = if known.is_none_or(|known| known == arriving) { arriving } else { Top::Unknown };
        if known.replace(top) == Some(top) {
            continue;
        }
        let inst = program.insts[label as usize];
        let after = if entry_words(inst) > 0 { Top::PushedBy(label) } else { top };
        match inst {
            Inst::Fail | Inst::Accept => {}
            Inst::Jump(target) => pending.push((target, top)),
            Inst::Run { gives_back: true, .. } => pending.push((label + 2, after)),
            Inst::Cut(_) => pending.push((label + 1, Top::Unknown)),
            Inst::Fork(target)
            | Inst::Peek { otherwise: target, .. }
            | Inst::JumpIfBelow { target, .. }
            | Inst::JumpIfAtLeast { target, .. } => pending.extend([(target, top), (label + 1, after)]),
            Inst::Switch { table } => {
                let targets = program.tables[table as usize].iter().copied().chain([label + 1]);
                pending.extend(targets.map(|target| (target, top)));
            }
            _ => pending.push((label + 1, after)),
        }
    }
    tops
}

impl Translator<'_, '_> {
    /// Pushes the lowest entry, which is only a tag.
    pub(super) fn start_stack(&mut self) {
        self.set_register_to(self.program.register_count, 0);
        let stack = self.add(self.memory, (self.program.register_count as i32 + 1) * WORD);
        self.builder.def_var(self.stack, stack);
    }

    pub(super) fn check_stack(&mut self) {
        let stack = self.builder.use_var(self.stack);
        self.leave_if(IntCC::UnsignedGreaterThan, stack, self.stack_limit, self.stack_full);
    }

    /// Where an instruction goes when it fails, having pushed nothing.
    pub(super) fn failure(&self, label: Label) -> Block {
        match self.tops[label as usize] {
            Some(Top::Lowest) => self.attempt_failed,
            Some(Top::PushedBy(pusher)) => self.resumptions[pusher as usize].unwrap_or(self.dispatch),
            _ => self.dispatch,
        }
    }

    pub(super) fn push(&mut self, label: Label, words: &[Value]) {
        // The lowest entry's tag is zero.
        let tag = self.constant(self.resumptions[..=label as usize].iter().flatten().count() as u32);
        let stack = self.builder.use_var(self.stack);
        for (index, &word) in (0..).zip(words.iter().chain([&tag])) {
            self.builder.ins().istore32(ACCESS, word, stack, index * WORD);
        }
        let stack = self.add(stack, (words.len() as i32 + 1) * WORD);
        self.builder.def_var(self.stack, stack);
    }

    pub(super) fn save_registers(&mut self, label: Label, inst: Inst) {
        let old: Vec<_> = saved_registers(inst).map(|register| self.register(register)).collect();
        if !old.is_empty() {
            self.push(label, &old);
        }
    }

    /// Pops an instruction's entry, and gives what it pushed.
    fn pop(&mut self, inst: Inst) -> Vec<Value> {
        let words = entry_words(inst) as i32;
        let stack = self.builder.use_var(self.stack);
        let stack = self.add(stack, -words * WORD);
        self.builder.def_var(self.stack, stack);
        (0..words - 1).map(|index| self.builder.ins().uload32(ACCESS, stack, index * WORD)).collect()
    }

    /// Emits every resumption, and the dispatch to them.
    pub(super) fn resume_all(&mut self) {
        let mut by_tag = vec![self.attempt_failed];
        for (label, &inst) in (0..).zip(&self.program.insts) {
            if let Some(block) = self.resumptions[label as usize] {
                by_tag.push(block);
                self.enter(block);
                self.resume(label, inst);
            }
        }
        if self.tops.contains(&Some(Top::Unknown)) {
            self.enter(self.dispatch);
            let stack = self.builder.use_var(self.stack);
            let tag = self.builder.ins().uload32(ACCESS, stack, -WORD);
            self.jump_table(tag, &by_tag);
        }
    }

    fn resume(&mut self, label: Label, inst: Inst) {
        let words = self.pop(inst);
        let fail = self.failure(label);
        match (inst, self.program.insts.get(label as usize + 1)) {
            (Inst::Fork(target), _) => {
                self.poll();
                self.set_position(words[0]);
                self.go_to(label, target);
            }
            (Inst::Run { .. }, Some(&Inst::GiveBack { step, until })) => {
                self.poll();
                let position = self.give_back(step, until, words[1], words[0], fail);
                self.push(label, &[words[0], position]);
                self.go_to(label, label + 2);
            }
            _ => {
                for (register, old) in saved_registers(inst).zip(words) {
                    self.set_register(register, old);
                }
                self.jump(fail);
            }
        }
    }
}
