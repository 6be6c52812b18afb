//! Entering scopes, and the declarations of scripts and `eval`s, which land outside them.

use colobus_abi::Special;
use colobus_syntax::ast::ScopeId;
use colobus_syntax::scope::{Binding, Holder, ScopeIndex, ScopeKind, VariableKind};
use colobus_syntax::{CodeKind, Name};
use rustc_hash::FxHashSet;

use super::Emitter;
use super::function::Naming;
use super::variable::{Local, Slot};
use crate::Reg;
use crate::compile::Surroundings;

impl Emitter<'_> {
    /// The innermost record.
    pub(super) fn record(&self) -> Reg {
        self.records[self.scope.0 as usize]
    }

    /// What code sees that is made here and runs no earlier than `position`.
    pub(super) fn surroundings(&mut self, position: u32, has_fields: bool) -> Surroundings {
        self.captures += 1;
        Surroundings {
            origin: self.origin.clone(),
            names: self.unit.names.clone(),
            enclosure: self.scopes.enclosure_at(self.scope, position),
            has_fields,
        }
    }

    /// Emits `body` in a scope, if analysis found it needed.
    #[inline]
    pub(super) fn in_scope(&mut self, id: &ScopeId, body: impl FnOnce(&mut Self)) {
        let outer = self.scope;
        let shown = self.shown_scope();
        self.scoped(|e| {
            if let Some(index) = id.get() {
                e.enter(index);
                e.hoist_functions();
            }
            body(e);
        });
        self.scope = outer;
        self.show_again(shown);
    }

    /// Gives a scope's variables their places, and makes its record.
    pub(super) fn enter(&mut self, index: ScopeIndex) {
        let scope = self.scopes.scope(index);
        let mut record = scope.parent.map_or(self.enclosure, |parent| self.records[parent.0 as usize]);
        if let Some(layout) = &scope.record {
            let parent = std::mem::replace(&mut record, self.allocate(true));
            self.code.new_scope(record, parent, layout.slots, layout.holes);
        }
        (self.scope, self.records[index.0 as usize]) = (index, record);
        for &id in &scope.variables {
            let variable = self.scopes.variable(id);
            let home = (!variable.is_captured && !variable.is_external)
                .then(|| self.passed_in(id).unwrap_or_else(|| self.allocate(true)));
            self.locals[id.0 as usize] =
                Local { home, is_initialized: !variable.binding.starts_uninitialized() };
            let is_skippable =
                scope.kind == ScopeKind::Switch && variable.binding.initialized_at == Binding::NEVER_SURE;
            if let Some(home) = home.filter(|_| is_skippable) {
                self.code.load_special(home, Special::Hole);
            }
        }
        self.show_scope();
    }

    /// Makes the functions that the current scope declares.
    pub(super) fn hoist_functions(&mut self) {
        let scope = self.scopes.scope(self.scope);
        for &(name, function) in &scope.functions {
            if !self.can_descend(self.unit.code.span) {
                return;
            }
            let make = |e: &mut Self, dst| e.closure_at(dst, function, Naming::Name(name), scope.start);
            let id = self.declared(name);
            if !self.scopes.variable(id).is_external {
                self.initialize_with(id, make);
                continue;
            }
            self.scoped(|e| {
                let value = e.temp();
                make(e, value);
                if !e.set_eval_var(name, value) {
                    let name = e.name(name);
                    e.code.define_global_function(name, value, e.unit.code.kind != CodeKind::Script);
                }
            });
        }
    }

    /// [Annex B](https://tc39.es/ecma262/#sec-block-level-function-declarations-web-legacy-compatibility-semantics):
    /// copies a function in a block to the `var` of its name.
    pub(super) fn publish_block_function(&mut self, name: Name) {
        let value = self.place_value(self.local_place(self.declared(name)));
        let top = self.unit.code.body_scope.get().unwrap_or(ScopeIndex::TOP);
        let id = self.scopes.find(top, name).expect("analysis declared it");
        if !self.scopes.variable(id).is_external {
            self.write_unchecked(self.local_place(id), value);
        } else if !self.set_eval_var(name, value) {
            let name = self.name(name);
            self.code.set_hoisted_global(name, value);
        }
    }

    /// Where the function around a sloppy `eval` keeps a `var`, and whether that slot holds the variable
    /// itself rather than the object of those that `eval`s added. `None` if the variable is global.
    fn eval_var(&self, name: Name) -> Option<(Slot, bool)> {
        let (hops, record) = self.scopes.enclosure.var_record()?;
        let own = record.find(name).filter(|binding| binding.kind != VariableKind::OwnName);
        let index = own.map(|binding| binding.slot).or(record.dynamic_slot)?;
        Some((self.slot(Holder::Outer(hops), index), own.is_some()))
    }

    fn set_eval_var(&mut self, name: Name, value: Reg) -> bool {
        match self.eval_var(name) {
            Some((slot, true)) => self.set_slot(slot, value),
            Some((slot, false)) => {
                let variables = self.temp();
                let name = self.name(name);
                self.get_slot(variables, slot, false);
                self.code.set_prop(variables, name, value, false);
            }
            None => return false,
        }
        true
    }

    /// Creates the variables that a script or a sloppy `eval` declares for others to see.
    pub(super) fn declare_externals(&mut self) {
        let scopes = self.scopes;
        let top = self.scopes.scope(ScopeIndex::TOP);
        let externals = top.variables.iter().map(|&id| scopes.variable(id)).filter(|it| it.is_external);
        if externals.clone().next().is_none() {
            return;
        }
        if scopes.enclosure.var_record().is_some() {
            for variable in externals {
                self.declare_eval_var(variable.name);
            }
            return;
        }
        let is_deletable = self.unit.code.kind != CodeKind::Script;
        let mut apart: FxHashSet<Name> = scopes.hoisted_names.iter().copied().collect();
        let mut functions: Vec<_> =
            top.functions.iter().rev().map(|&(name, _)| name).filter(|&name| apart.insert(name)).collect();
        functions.reverse();
        let [vars, lets, consts] = [VariableKind::Var, VariableKind::Let, VariableKind::Const].map(|kind| {
            let of_kind = externals.clone().filter(|variable| variable.binding.kind == kind);
            self.name_list(of_kind.map(|variable| variable.name).filter(|name| !apart.contains(name)))
        });
        let functions = self.name_list(functions);
        self.code.declare_globals(vars, functions, lets, consts, is_deletable);
        for &name in &scopes.hoisted_names {
            let name = self.name(name);
            self.code.declare_hoisted_global(name, is_deletable);
        }
    }

    fn declare_eval_var(&mut self, name: Name) {
        if !self.can_descend(self.unit.code.span) {
            return;
        }
        let Some((slot, false)) = self.eval_var(name) else { return };
        self.scoped(|e| {
            let variables = e.temp();
            let name = e.name(name);
            e.get_slot(variables, slot, false);
            e.code.declare_eval_var(variables, variables, name);
            e.set_slot(slot, variables);
        });
    }

    /// Makes the cell of each binding that a module exports.
    pub(super) fn make_export_cells(&mut self) {
        for &id in &self.scopes.scope(ScopeIndex::TOP).variables {
            let binding = self.scopes.variable(id).binding;
            if binding.is_shared && binding.kind != VariableKind::Import {
                self.scoped(|e| {
                    let cell = e.temp();
                    e.code.new_scope(cell, e.enclosure, 1, binding.starts_uninitialized().into());
                    e.code.set_slot(e.record(), 0, binding.slot, cell);
                });
            }
        }
    }
}
