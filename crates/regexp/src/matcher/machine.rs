//! The interpreter for [`Inst`].

use super::text::{Unit, holds, read, splits_pair, unit_at};
use super::{Abort, Budget, MAX_STACK_ENTRIES, POLL_INTERVAL};
use crate::UNSET;
use crate::ir::{Case, Class, Guard, Inst, Label, Program, Register, Step};

/// A choice, or with the label [`UNDO`] an undo.
#[derive(Clone, Copy)]
pub struct Entry {
    label: Label,
    /// A choice's position, or a register's old value.
    value: u32,
    /// A choice's floor, or the register.
    extra: u32,
}

const UNDO: Label = Label::MAX;

pub struct Machine<'a, 'b, U> {
    pub program: &'a Program,
    pub text: &'a [U],
    pub registers: &'a mut [u32],
    pub stack: &'a mut Vec<Entry>,
    pub budget: Budget<'b>,
}

impl<U: Unit> Machine<'_, '_, U> {
    /// Runs the program from one position, and gives the end of the match.
    #[inline(always)]
    pub fn attempt(&mut self, mut position: usize) -> Result<Option<usize>, Abort> {
        let program = self.program;
        let text = self.text;
        let insts = &program.insts[..];
        // Straight-line code is paid for in advance, at a jump or a failure, by its greatest length.
        let toll = 1 + insts.len() / 32;
        let mut next = 0;
        let mut floor = 0;
        loop {
            let label = next;
            next += 1;
            // An instruction that succeeds continues the loop; one that fails falls out of the match.
            match insts[label as usize] {
                Inst::Unit(unit) => {
                    if unit_at(text, position) == Some(unit.into()) {
                        position += 1;
                        continue;
                    }
                }
                Inst::Literal { start, len } => {
                    let literal = &program.literals[start as usize..][..len as usize];
                    self.budget.spent += literal.len();
                    if let Some(units) = text.get(position..position + literal.len())
                        && units.iter().zip(literal).all(|(&a, &b)| a.into() == u32::from(b))
                    {
                        position += literal.len();
                        continue;
                    }
                }
                Inst::Class { class, step } => {
                    if let Some((c, beyond)) = read(text, position, step)
                        && program.classes[class as usize].contains(c)
                    {
                        position = beyond;
                        continue;
                    }
                }
                Inst::Run { class, step, min, max, gives_back } => {
                    let class = &program.classes[class as usize];
                    let (end, count) = self.consume(class, step, position, max)?;
                    if count >= min {
                        if gives_back && count > min {
                            let floor = self.after(class, step, position, min)?;
                            self.push(next, end, floor)?;
                        }
                        next += u32::from(gives_back);
                        position = end;
                        continue;
                    }
                }
                Inst::GiveBack { step, until } => {
                    if let Some(end) =
                        self.give_back(step, &program.guards[until as usize], position, floor)?
                    {
                        position = end;
                        if position != floor {
                            self.push(label, position, floor)?;
                        }
                        continue;
                    }
                }
                Inst::BackReference { group, step, case } => {
                    if let Some(beyond) = self.back_reference(group, step, case, position)? {
                        position = beyond;
                        continue;
                    }
                }
                Inst::Assert(assertion) => {
                    if holds(assertion, text, position) {
                        continue;
                    }
                }
                Inst::FailIfAt(register) => {
                    if self.registers[register as usize] as usize != position {
                        continue;
                    }
                }
                Inst::Fail => {}
                Inst::Accept => return Ok(Some(position)),
                Inst::Jump(target) => {
                    self.budget.spend(toll)?;
                    next = target;
                    continue;
                }
                Inst::Fork(target) => {
                    self.push(target, position, 0)?;
                    continue;
                }
                Inst::Peek { guard, otherwise } => {
                    if !program.guards[guard as usize].passes(unit_at(text, position)) {
                        next = otherwise;
                    }
                    continue;
                }
                Inst::Switch { table } => {
                    if let Some(c @ 0..256) = unit_at(text, position) {
                        next = program.tables[table as usize][c as usize];
                    }
                    continue;
                }
                Inst::SavePosition { register, undo } => {
                    if undo {
                        self.preserve(register)?;
                    }
                    self.registers[register as usize] = position as u32;
                    continue;
                }
                Inst::Clear { first, end } => {
                    self.clear(first, end)?;
                    continue;
                }
                Inst::Zero(register) => {
                    self.preserve(register)?;
                    self.registers[register as usize] = 0;
                    continue;
                }
                Inst::Increment(register) => {
                    self.preserve(register)?;
                    self.registers[register as usize] += 1;
                    continue;
                }
                Inst::JumpIfBelow { register, limit, target } => {
                    if self.registers[register as usize] < limit {
                        next = target;
                    }
                    continue;
                }
                Inst::JumpIfAtLeast { register, limit, target } => {
                    if self.registers[register as usize] >= limit {
                        next = target;
                    }
                    continue;
                }
                Inst::Preserve { first, end } => {
                    self.budget.spend((end - first) as usize)?;
                    for register in first..end {
                        self.preserve(register)?;
                    }
                    continue;
                }
                Inst::Mark(register) => {
                    self.registers[register as usize] = position as u32;
                    self.registers[register as usize + 1] = self.stack.len() as u32;
                    continue;
                }
                Inst::Cut(register) => {
                    position = self.registers[register as usize] as usize;
                    self.stack.truncate(self.registers[register as usize + 1] as usize);
                    continue;
                }
            }
            self.budget.spend(toll)?;
            let Some(choice) = self.pop_choice() else { return Ok(None) };
            (next, position, floor) = (choice.label, choice.value as usize, choice.extra as usize);
        }
    }

    #[inline(always)]
    fn push(&mut self, label: Label, value: usize, extra: usize) -> Result<(), Abort> {
        if self.stack.len() == self.stack.capacity() {
            self.grow_stack()?;
        }
        self.stack.push(Entry { label, value: value as u32, extra: extra as u32 });
        Ok(())
    }

    #[cold]
    fn grow_stack(&mut self) -> Result<(), Abort> {
        if self.stack.len() >= MAX_STACK_ENTRIES {
            return Err(Abort::TooComplex);
        }
        let more = self.stack.len().max(64);
        self.budget.ask((self.stack.len() + more) * size_of::<Entry>())?;
        self.stack.try_reserve_exact(more).map_err(|_| Abort::TooComplex)
    }

    #[inline(always)]
    fn preserve(&mut self, register: Register) -> Result<(), Abort> {
        self.push(UNDO, self.registers[register as usize] as usize, register as usize)
    }

    #[inline(always)]
    fn pop_choice(&mut self) -> Option<Entry> {
        loop {
            let entry = self.stack.pop()?;
            if entry.label != UNDO {
                return Some(entry);
            }
            self.registers[entry.extra as usize] = entry.value;
        }
    }

    fn clear(&mut self, first: Register, end: Register) -> Result<(), Abort> {
        for register in first..end {
            if self.registers[register as usize] != UNSET {
                self.preserve(register)?;
                self.registers[register as usize] = UNSET;
            }
        }
        self.budget.spend((end - first) as usize)
    }

    /// Whether `step` reads this input one unit at a time, forwards.
    #[inline(always)]
    fn is_plain(step: Step) -> bool {
        !(step.backward || (step.pairs && U::HAS_SURROGATES))
    }

    /// Consumes up to `max` members of `class`. Gives the position reached, and how many there were.
    #[inline(always)]
    pub fn consume(
        &mut self,
        class: &Class,
        step: Step,
        start: usize,
        max: u32,
    ) -> Result<(usize, u32), Abort> {
        if !Self::is_plain(step) {
            return self.consume_stepwise(class, step, start, max);
        }
        let limit = self.text.len().min(start.saturating_add(max as usize));
        let mut position = start;
        loop {
            let units = &self.text[position..limit.min(position + POLL_INTERVAL)];
            let count = units.iter().position(|&unit| !class.contains(unit.into())).unwrap_or(units.len());
            self.budget.spend(count)?;
            position += count;
            if count < POLL_INTERVAL {
                return Ok((position, (position - start) as u32));
            }
        }
    }

    #[inline(never)]
    fn consume_stepwise(
        &mut self,
        class: &Class,
        step: Step,
        mut position: usize,
        max: u32,
    ) -> Result<(usize, u32), Abort> {
        let mut count = 0;
        while count < max
            && let Some((c, beyond)) = read(self.text, position, step)
            && class.contains(c)
        {
            self.budget.spend(1)?;
            (position, count) = (beyond, count + 1);
        }
        Ok((position, count))
    }

    /// The position beyond `count` members of `class`, which are known to be there.
    #[inline(always)]
    fn after(&mut self, class: &Class, step: Step, start: usize, count: u32) -> Result<usize, Abort> {
        if Self::is_plain(step) {
            return Ok(start + count as usize);
        }
        Ok(self.consume_stepwise(class, step, start, count)?.0)
    }

    #[inline(always)]
    fn give_back(
        &mut self,
        step: Step,
        until: &Guard,
        mut position: usize,
        floor: usize,
    ) -> Result<Option<usize>, Abort> {
        while position != floor {
            self.budget.spend(1)?;
            position = if step.backward { position + 1 } else { position - 1 };
            if until.passes(unit_at(self.text, position)) && !(step.pairs && splits_pair(self.text, position))
            {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn back_reference(
        &mut self,
        group: u32,
        step: Step,
        case: Case,
        position: usize,
    ) -> Result<Option<usize>, Abort> {
        let text = self.text;
        let start = self.registers[group as usize * 2];
        let end = self.registers[group as usize * 2 + 1];
        if start == UNSET || end == UNSET {
            return Ok(Some(position));
        }
        // Characters that compare equal have the same length, in every kind of `Case`.
        let captured = &text[start as usize..end as usize];
        let beyond =
            if step.backward { position.wrapping_sub(captured.len()) } else { position + captured.len() };
        if beyond > text.len() || (step.pairs && splits_pair(text, beyond)) {
            return Ok(None);
        }
        let candidate = &text[position.min(beyond)..position.max(beyond)];
        let forwards = Step { backward: false, ..step };
        let mut offset = 0;
        while let (Some((a, next)), Some((b, _))) =
            (read(captured, offset, forwards), read(candidate, offset, forwards))
        {
            if a != b && case.canonicalize(a) != case.canonicalize(b) {
                return Ok(None);
            }
            self.budget.spend(1)?;
            offset = next;
        }
        Ok(Some(beyond))
    }
}
