//! Declaring a scope's variables as it is entered: hoisting, and the errors of redeclaration.

use rustc_hash::FxHashSet;

use super::analyzer::{Use, Walk};
use super::{Binding, ScopeIndex, ScopeKind, Variable, VariableId, VariableKind};
use crate::ast::{Declaration, DeclarationKind, FunctionId, Identifier, Pattern, Stmt, StmtKind};
use crate::parser::{Result, fail};
use crate::{CodeKind, Context, Name};

/// Functions in blocks that sloppy code also assigns to a `var`, unless something further out forbids it.
type Candidates = Vec<(Name, FunctionId)>;

impl<'a> Walk<'_> {
    fn redeclared<T>(&self, Identifier { name, span }: Identifier) -> Result<T> {
        fail(format!("Identifier '{}' has already been declared", self.text.names.text(name)), span)
    }

    /// Declares a name that the current scope must not have yet.
    pub fn declare(
        &mut self,
        identifier: Identifier,
        kind: VariableKind,
        mut initialized_at: u32,
    ) -> Result<VariableId> {
        self.check(identifier.span)?;
        if self.scopes.find(self.current, identifier.name).is_some() {
            return self.redeclared(identifier);
        }
        if initialized_at != 0 && self.scope(self.current).kind == ScopeKind::Switch {
            initialized_at = Binding::NEVER_SURE;
        }
        Ok(self.add(self.current, identifier.name, kind, initialized_at))
    }

    pub fn declare_pattern(
        &mut self,
        pattern: &Pattern,
        kind: DeclarationKind,
        initialized_at: u32,
    ) -> Result<()> {
        let kind = if kind == DeclarationKind::Let { VariableKind::Let } else { VariableKind::Const };
        pattern.try_each_name(|identifier| {
            if identifier.name == Name::LET {
                return fail("let is disallowed as a lexically bound name", identifier.span);
            }
            self.declare(identifier, kind, initialized_at).map(drop)
        })
    }

    pub fn declare_parameters(&mut self) -> Result<()> {
        let parameters = self.code.parameters;
        let allows_duplicates =
            self.code.kind == CodeKind::Function && !self.is_strict && parameters.is_simple();
        let has_expressions = self.scope(ScopeIndex::TOP).kind == ScopeKind::Parameters;
        let items = (0..).zip(parameters.items).map(|(index, item)| (Some(index), item.target, item.end()));
        for (index, pattern, end) in items.chain(parameters.rest.map(|rest| (None, rest, rest.span().end))) {
            pattern.try_each_name(|Identifier { name, span }| {
                self.check(span)?;
                let id = match self.scopes.find(ScopeIndex::TOP, name) {
                    Some(id) if allows_duplicates => id,
                    Some(_) => return fail("Duplicate parameter name not allowed in this context", span),
                    None => self.add(
                        ScopeIndex::TOP,
                        name,
                        VariableKind::Parameter,
                        if has_expressions { end } else { 0 },
                    ),
                };
                self.variable(id).argument = index.filter(|_| matches!(pattern, Pattern::Identifier(_)));
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn declare_own_name(&mut self) {
        let is_visible =
            |&name: &Name| name != Name::ARGUMENTS && self.scopes.find(ScopeIndex::TOP, name).is_none();
        if let Some(name) = self.code.own_name.filter(is_visible) {
            self.add(ScopeIndex::TOP, name, VariableKind::OwnName, 0);
        }
    }

    /// Declares all that belongs to the top of the unit's body.
    pub fn declare_body(&mut self) -> Result<()> {
        let mut candidates = Candidates::new();
        for statement in self.code.body {
            match statement.kind {
                StmtKind::Function(identifier, function) if self.code.kind != CodeKind::Module => {
                    self.hoist_var(identifier)?;
                    self.use_name(identifier.name, Use::Write(identifier.span.start));
                    self.scope(self.current).functions.push((identifier.name, function));
                }
                _ => {
                    self.declare_lexicals(statement)?;
                    self.hoist(statement, &mut candidates)?;
                }
            }
        }
        if self.var_scope != ScopeIndex::TOP {
            self.check_shadowing(self.code.body, ScopeIndex::TOP)?;
        }
        for (name, function) in candidates {
            self.hoist_function(name, function);
        }
        Ok(())
    }

    /// Declares in the current scope what one statement of its list declares lexically.
    pub fn declare_lexicals(&mut self, statement: &Stmt) -> Result<()> {
        match statement.kind {
            StmtKind::Declaration(Declaration { kind, declarators }) if kind != DeclarationKind::Var => {
                for declarator in declarators {
                    self.declare_pattern(declarator.target, kind, declarator.end())?;
                    if declarator.default.is_none() {
                        let only = self.scopes.variables.len() - 1;
                        self.scopes.variables[only].writes = 0;
                    }
                }
            }
            StmtKind::Class(identifier, class) => {
                _ = self.declare(identifier, VariableKind::Let, class.span.end)?
            }
            StmtKind::Function(identifier, function) => self.declare_block_function(identifier, function)?,
            _ => {}
        }
        Ok(())
    }

    fn declare_block_function(&mut self, identifier: Identifier, function: FunctionId) -> Result<()> {
        let is_sloppy = self.is_sloppy_function(function);
        match self.scopes.find(self.current, identifier.name) {
            Some(id) if is_sloppy && self.variable(id).may_repeat => {
                self.variable(id).writes = Variable::MANY
            }
            _ => {
                let id = self.declare(identifier, VariableKind::BlockFunction, 0)?;
                self.variable(id).may_repeat = is_sloppy;
            }
        }
        self.scope(self.current).functions.push((identifier.name, function));
        Ok(())
    }

    /// Whether Annex B's allowances apply to a function in a block.
    fn is_sloppy_function(&self, function: FunctionId) -> bool {
        !self.is_strict && !self.child(function).context.intersects(Context::ASYNC | Context::GENERATOR)
    }

    /// A body may not lexically declare the name of one of its parameters.
    pub fn check_shadowing(&self, body: &[Stmt], parameters: ScopeIndex) -> Result<()> {
        let is_function_body = parameters == ScopeIndex::TOP;
        let clashes = |name| {
            let kind = self.scopes.find(parameters, name).map(|id| self.scopes.variable(id).binding.kind);
            kind.is_some_and(|kind| !matches!(kind, VariableKind::OwnName | VariableKind::Arguments))
        };
        body.iter()
            .filter(|statement| !(is_function_body && matches!(statement.kind, StmtKind::Function(..))))
            .try_for_each(|statement| {
                each_lexical_name(statement, |found| {
                    if clashes(found.name) { self.redeclared(found) } else { Ok(()) }
                })
            })
    }

    /// Checks that no block between here and the function forbids a `var`.
    pub fn check_var(&self, identifier: Identifier) -> Result<()> {
        let blocks = self.scopes.chain(self.current).take_while(|&scope| scope != self.var_scope);
        let mut namesakes = blocks.filter_map(|scope| self.scopes.find(scope, identifier.name));
        match namesakes.any(|id| self.scopes.variable(id).binding.kind.is_lexical()) {
            true => self.redeclared(identifier),
            false => Ok(()),
        }
    }

    fn forbids_var(&self, name: Name) -> bool {
        match self.scopes.find(self.var_scope, name) {
            Some(id) => self.scopes.variable(id).binding.kind.is_lexical(),
            None => {
                self.scopes.scope(self.var_scope).kind == ScopeKind::Open
                    && self.scopes.enclosure.forbids_var(name)
            }
        }
    }

    fn hoist_var(&mut self, identifier: Identifier) -> Result<()> {
        self.check(identifier.span)?;
        let name = identifier.name;
        if self.forbids_var(name) {
            return self.redeclared(identifier);
        }
        if self.scopes.find(self.var_scope, name).is_some() {
            return Ok(());
        }
        // A `var` starts with the value of the parameter, or the `arguments` object, that it is named after.
        if name == Name::ARGUMENTS && self.has_arguments() {
            self.use_name(name, Use::Read);
            if self.var_scope == ScopeIndex::TOP {
                return Ok(());
            }
        }
        let id = self.add(self.var_scope, name, VariableKind::Var, 0);
        if self.var_scope != ScopeIndex::TOP && self.scopes.find(ScopeIndex::TOP, name).is_some() {
            self.variable(id).writes = 1;
        }
        Ok(())
    }

    fn hoist_function(&mut self, name: Name, function: FunctionId) {
        let outer = self.scopes.find(ScopeIndex::TOP, name).map(|id| self.scopes.variable(id).binding.kind);
        let is_parameter =
            outer == Some(VariableKind::Parameter) || name == Name::ARGUMENTS && self.has_arguments();
        if is_parameter || self.forbids_var(name) {
            return;
        }
        if self.scopes.find(self.var_scope, name).is_none() {
            self.add(self.var_scope, name, VariableKind::Var, 0);
            self.scopes.hoisted_names.push(name);
        }
        self.scopes.hoisted_functions.insert(function);
    }

    /// Declares the `var`s anywhere inside a statement.
    fn hoist(&mut self, statement: &Stmt<'a>, candidates: &mut Candidates) -> Result<()> {
        self.check(statement.span)?;
        let first = candidates.len();
        match statement.kind {
            StmtKind::Declaration(Declaration { kind: DeclarationKind::Var, declarators }) => {
                declarators.iter().try_for_each(|item| item.target.try_each_name(|name| self.hoist_var(name)))
            }
            StmtKind::Block(block) => self.hoist_list(block.body.iter(), candidates),
            StmtKind::If { arms, otherwise } => arms
                .iter()
                .map(|arm| &arm.1)
                .chain(otherwise)
                .try_for_each(|branch| self.hoist(branch, candidates)),
            StmtKind::For(repeat) => self.hoist_list(repeat.init.iter().chain([&repeat.body]), candidates),
            StmtKind::ForEach(each) => {
                self.hoist(&each.body, candidates)?;
                match each.declaration {
                    Some(DeclarationKind::Var) => {
                        each.target.target.try_each_name(|name| self.hoist_var(name))
                    }
                    Some(_) => withdraw(candidates, first, |note| each.target.target.try_each_name(note)),
                    None => Ok(()),
                }
            }
            StmtKind::Switch(switch) => {
                self.hoist_list(switch.cases.iter().flat_map(|case| case.body), candidates)
            }
            StmtKind::Try(attempt) => {
                if let Some(catch) = &attempt.catch {
                    self.hoist_list(catch.block.body.iter(), candidates)?;
                    if let Some(pattern @ (Pattern::Array { .. } | Pattern::Object { .. })) = catch.parameter
                    {
                        withdraw(candidates, first, |note| pattern.try_each_name(note))?;
                    }
                }
                let mut blocks = [attempt.block].into_iter().chain(attempt.finally);
                blocks.try_for_each(|block| self.hoist_list(block.body.iter(), candidates))
            }
            StmtKind::With(with) => self.hoist(&with.body, candidates),
            StmtKind::DoWhile(body, _) | StmtKind::Labelled(_, body) => self.hoist(body, candidates),
            _ => Ok(()),
        }
    }

    fn hoist_list<'s>(
        &mut self,
        list: impl Iterator<Item = &'s Stmt<'a>> + Clone,
        candidates: &mut Candidates,
    ) -> Result<()>
    where
        'a: 's,
    {
        let first = candidates.len();
        for statement in list.clone() {
            self.hoist(statement, candidates)?;
        }
        withdraw(candidates, first, |note| {
            list.clone().try_for_each(|item| each_lexical_name(item, &mut *note))
        })?;
        candidates.extend(list.filter_map(|statement| match statement.kind {
            StmtKind::Function(identifier, id) if self.is_sloppy_function(id) => Some((identifier.name, id)),
            _ => None,
        }));
        Ok(())
    }
}

/// Drops the candidates from `first` on that have one of the names which `list` goes through.
fn withdraw(
    candidates: &mut Candidates,
    first: usize,
    list: impl FnOnce(&mut dyn FnMut(Identifier) -> Result<()>) -> Result<()>,
) -> Result<()> {
    if candidates.len() > first {
        let mut taken = FxHashSet::default();
        list(&mut |identifier| {
            taken.insert(identifier.name);
            Ok(())
        })?;
        let inner = candidates.split_off(first);
        candidates.extend(inner.into_iter().filter(|(name, _)| !taken.contains(name)));
    }
    Ok(())
}

fn each_lexical_name(statement: &Stmt, mut visit: impl FnMut(Identifier) -> Result<()>) -> Result<()> {
    match statement.kind {
        StmtKind::Declaration(Declaration { kind, declarators }) if kind != DeclarationKind::Var => {
            declarators.iter().try_for_each(|declarator| declarator.target.try_each_name(&mut visit))
        }
        StmtKind::Class(identifier, _) | StmtKind::Function(identifier, _) => visit(identifier),
        _ => Ok(()),
    }
}
