//! `a|b|c`: the next character picks the alternatives that are worth trying.

use super::{Compiler, Context, Result, UNBOUND};
use crate::ast::NodeId;
use crate::ir::{Guard, Inst, Label};

/// From this many alternatives, a table is quicker than peeking at each in turn.
const SWITCH_THRESHOLD: usize = 4;
/// A table takes a kilobyte, so a pattern gets only so many.
const MAX_TABLES: usize = 256;

impl Compiler<'_, '_> {
    pub(super) fn alternation(&mut self, alternatives: &[NodeId], context: Context) -> Result {
        let context = Context { exactly_once: false, ..context };
        self.allowance.take(alternatives.len() * (size_of::<Guard>() + size_of::<Vec<Label>>()))?;
        let guards: Vec<Guard> = alternatives.iter().map(|&id| self.guard(id, context)).collect();
        let table = self.switch(&guards);
        // For each alternative, the instructions that go on to it, and where it starts past its guard.
        let mut sources = vec![Vec::new(); alternatives.len()];
        let mut bodies = Vec::with_capacity(alternatives.len());
        let mut exits = Vec::new();
        for (index, (&alternative, &guard)) in alternatives.iter().zip(&guards).enumerate() {
            self.bind(std::mem::take(&mut sources[index]));
            let later = &guards[index + 1..];
            if !later.is_empty() {
                sources[index + 1].extend(self.peek(guard));
            }
            bodies.push(self.here());
            if guard != Guard::NEVER
                && let Some(distance) = later.iter().position(|other| other.overlaps(guard))
            {
                sources[index + 1 + distance].push(self.emit(Inst::Fork(UNBOUND)));
            }
            self.node(alternative, context)?;
            if !later.is_empty() {
                exits.push(self.emit(Inst::Jump(UNBOUND)));
            }
        }
        self.bind(exits);
        if let Some(table) = table {
            fill_table(&mut self.program.tables[table], &guards, &bodies);
        }
        Ok(())
    }

    /// Emits a `Switch` if one would pay, and gives its table to fill.
    fn switch(&mut self, guards: &[Guard]) -> Option<usize> {
        let table = self.program.tables.len();
        (guards.len() >= SWITCH_THRESHOLD && guards[0] != Guard::ALWAYS && table < MAX_TABLES).then(|| {
            self.program.tables.push([UNBOUND; 256]);
            self.emit(Inst::Switch { table: table as u32 });
            table
        })
    }
}

/// Sends each character to the first alternative that can take it, or else to the last, to fail there.
#[inline(never)]
fn fill_table(table: &mut [Label; 256], guards: &[Guard], bodies: &[Label]) {
    for (c, target) in (0..=255).zip(table) {
        let first = guards.iter().position(|guard| guard.latin1.contains(c));
        *target = bodies[first.unwrap_or(bodies.len() - 1)];
    }
}
