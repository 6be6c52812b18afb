//! What debuggable code has in addition. In other code, none of this does anything.

use colobus_abi::Special;
use colobus_syntax::scope::VariableKind;

use super::Emitter;
use crate::debug::Entered;
use crate::{Pc, WaypointKind};

impl Emitter<'_> {
    #[inline]
    pub(super) fn waypoint(&mut self, kind: WaypointKind, offset: u32) {
        if self.code.debug.is_some() {
            self.code.add_waypoint(kind, offset);
        }
    }

    /// A waypoint at the place that was last given for the next instructions.
    #[inline]
    pub(super) fn waypoint_here(&mut self, kind: WaypointKind) {
        if self.code.debug.is_some() {
            self.code.add_waypoint(kind, self.code.offset());
        }
    }

    /// Gives each register of the scope that was just entered a value, and has the debugger see it from here on.
    pub(super) fn show_scope(&mut self) {
        if self.code.debug.is_none() {
            return;
        }
        let scope = self.scopes.scope(self.scope);
        let mut registers = Vec::new();
        for &id in &scope.variables {
            let Some(home) = self.locals[id.0 as usize].home else { continue };
            let variable = self.scopes.variable(id);
            let kind = variable.binding.kind;
            if self.passed_in(id).is_none() {
                let first = if kind == VariableKind::Var { Special::Undefined } else { Special::Hole };
                self.code.load_special(home, first);
            }
            registers.push((variable.name, kind, home));
        }
        let entered = Entered {
            parent: self.shown_scope(),
            kind: scope.kind,
            record: self.record(),
            enclosure: self.scopes.enclosure_at(self.scope, 0),
            has_own_record: scope.record.is_some(),
            registers,
        };
        let Some(debug) = &mut self.code.debug else { return };
        debug.coroutine = self.coroutine;
        debug.entered.push(entered);
        let index = debug.entered.len() as u32 - 1;
        self.show_again(Some(index));
    }

    #[inline]
    pub(super) fn shown_scope(&self) -> Option<u32> {
        self.code.debug.as_ref()?.regions.last()?.1
    }

    #[inline]
    pub(super) fn show_again(&mut self, scope: Option<u32>) {
        let pc = self.code.pc();
        if let Some(debug) = &mut self.code.debug {
            debug.regions.push((pc, scope));
        }
    }

    /// A `catch` clause gets what is thrown from `start` up to here.
    pub(super) fn note_caught(&mut self, start: Pc) {
        let end = self.code.pc();
        if let Some(debug) = &mut self.code.debug {
            debug.caught.push((start, end));
        }
    }

    /// The next instruction is that of a `throw` statement.
    pub(super) fn note_throw_statement(&mut self) {
        let pc = self.code.pc();
        if let Some(debug) = &mut self.code.debug {
            debug.throws.push(pc);
        }
    }
}
