//! Gives captured variables their slots.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Record, ScopeIndex, ScopeKind, Scopes, Variable, VariableKind};
use crate::ast::{Code, PrivateKind};
use crate::parser::Result;
use crate::{StackLimit, SyntaxError};

/// A scope's variables past this many live in its record, which keeps frames and liveness sets small.
const MOST_IN_REGISTERS: usize = 2000;
/// A record's header has three bytes for its size.
const MOST_SLOTS: u32 = (1 << 24) - 1;

impl Scopes {
    pub(super) fn lay_out(&mut self, code: &Code, limit: StackLimit<'_>) -> Result<()> {
        self.assignments.sort_unstable();
        for index in 0..self.scopes.len() {
            limit.check(code.span)?;
            self.decide_captures(index);
            let record = self.record_for(ScopeIndex(index as u32));
            if record.as_ref().is_some_and(|record| record.slots > MOST_SLOTS) {
                return Err(Box::new(SyntaxError::too_large("Too many variables in one scope", code.span)));
            }
            self.scopes[index].record = record.map(Arc::new);
        }
        Ok(())
    }

    fn decide_captures(&mut self, index: usize) {
        use VariableKind::*;
        let scope = &self.scopes[index];
        for (count, id) in scope.variables.iter().enumerate() {
            let variable = &mut self.variables[id.0 as usize];
            variable.is_captured |= scope.is_visible_to_eval || count >= MOST_IN_REGISTERS;
            variable.is_captured &= !variable.is_external;
            variable.binding.once = matches!(variable.binding.kind, Const | OwnName | Pseudo | Private(_))
                || variable.writes < Variable::MANY && !scope.is_visible_to_eval && !self.is_debuggable;
        }
    }

    fn record_for(&mut self, index: ScopeIndex) -> Option<Record> {
        let scope = &self.scopes[index.0 as usize];
        let mut captured: Vec<_> =
            scope.variables.iter().filter(|&&id| self.variable(id).is_captured).collect();
        if captured.is_empty() && !scope.is_dynamic {
            return None;
        }
        let initialized: Vec<_> =
            captured.extract_if(.., |id| !self.variable(**id).binding.starts_uninitialized()).collect();
        captured.extend(initialized);
        let mut slots = 0;
        let mut holes = 0;
        if scope.kind == ScopeKind::ClassBody {
            slots = Record::brand_slot(true) + 1;
        }
        let mut bindings = FxHashMap::with_capacity_and_hasher(captured.len(), Default::default());
        for id in captured {
            let Variable { name, binding, .. } = &mut self.variables[id.0 as usize];
            binding.slot = slots;
            slots += if matches!(binding.kind, VariableKind::Private(PrivateKind::Accessor { .. })) {
                2
            } else {
                1
            };
            holes += u32::from(binding.starts_uninitialized());
            bindings.insert(*name, *binding);
        }
        Some(Record {
            kind: scope.kind,
            slots: slots + u32::from(scope.is_dynamic),
            holes,
            dynamic_slot: scope.is_dynamic.then_some(slots),
            bindings,
            parent: scope
                .parent
                .map_or_else(|| self.enclosure.clone(), |parent| self.enclosure_at(parent, scope.start)),
        })
    }
}
