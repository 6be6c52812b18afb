//! The one walk over a unit that finds its scopes, redeclarations and captures.
//!
//! A scope's variables are all declared when it is entered, so each use is resolved where it is met.

use std::sync::Arc;

use super::{Binding, Enclosure, Scope, ScopeIndex, ScopeKind, Scopes, Variable, VariableId, VariableKind};
use crate::ast::{Code, FunctionId, Identifier, Pattern, PatternElement, ScopeId};
use crate::module::{Exported, ModuleSyntax};
use crate::parser::{Result, fail};
use crate::summary::{self, FreeVariable};
use crate::{CodeKind, Context, FunctionSummary, Name, Rereader, Span, StackLimit};

/// Keeps its buffers from one inner function to the next.
#[derive(Default)]
pub(crate) struct Analyzer {
    scopes: Scopes,
    free: Vec<FreeVariable>,
}

/// Clearing a table costs its capacity, so one large function must not slow the small ones after it.
const KEPT_CAPACITY: usize = 128;

/// The statements and declarations between two counts of the memory held.
const AUDIT_INTERVAL: usize = 1 << 11;
/// A shorter list of free variables may have repeats.
const FEWEST_FREE_TO_MERGE: usize = 1 << 12;

/// Leaves each name once, in order.
fn merge(free: &mut Vec<FreeVariable>) {
    free.sort_unstable_by_key(|free| (free.name, !free.is_assigned));
    free.dedup_by_key(|free| free.name);
}

impl Analyzer {
    /// Checks an inner function. Gives its free variables, and whether it contains a direct `eval`.
    pub fn summarize(
        &mut self,
        code: &Code,
        children: &[Arc<FunctionSummary>],
        text: Rereader<'_>,
        stack: StackLimit<'_>,
    ) -> Result<(Box<[FreeVariable]>, bool)> {
        self.walk(code, children, text, stack).function_or_script()?;
        merge(&mut self.free);
        let summary = (self.free.as_slice().into(), self.scopes.scope(ScopeIndex::TOP).is_visible_to_eval);
        self.free.clear();
        self.scopes.scopes.clear();
        self.scopes.variables.clear();
        self.scopes.assignments.clear();
        self.scopes.hoisted_names.clear();
        self.scopes.hoisted_functions = Default::default();
        self.scopes.by_name.clear();
        self.scopes.by_name.shrink_to(KEPT_CAPACITY);
        Ok(summary)
    }

    pub fn set_debuggable(&mut self, is_debuggable: bool) {
        self.scopes.is_debuggable = is_debuggable;
    }

    /// Checks a unit and lays out its records.
    pub fn analyze(
        mut self,
        code: &Code,
        module: &ModuleSyntax,
        children: &[Arc<FunctionSummary>],
        enclosure: &Enclosure,
        text: Rereader<'_>,
        stack: StackLimit<'_>,
    ) -> Result<Scopes> {
        self.scopes.enclosure = enclosure.clone();
        let mut walk = self.walk(code, children, text, stack);
        match code.kind {
            CodeKind::Module => walk.module(module)?,
            _ => walk.function_or_script()?,
        }
        walk.map_arguments();
        let reaches_out = !children.is_empty()
            || self.free.iter().any(|free| {
                enclosure
                    .records()
                    .any(|(_, record, _)| record.dynamic_slot.is_some() || record.find(free.name).is_some())
            });
        let mut scopes = self.scopes;
        scopes.lay_out(code, stack)?;
        let has_records = scopes.scopes.iter().any(|scope| scope.record.is_some());
        scopes.uses_enclosure =
            reaches_out || has_records || scopes.is_debuggable || code.kind == CodeKind::DirectEval;
        Ok(scopes)
    }

    fn walk<'w>(
        &'w mut self,
        code: &'w Code<'w>,
        children: &'w [Arc<FunctionSummary>],
        text: Rereader<'w>,
        stack: StackLimit<'w>,
    ) -> Walk<'w> {
        Walk {
            scopes: &mut self.scopes,
            free: &mut self.free,
            code,
            children,
            text,
            steps: 0,
            stack,
            current: ScopeIndex::TOP,
            var_scope: ScopeIndex::TOP,
            loop_depth: 0,
            is_strict: code.context.is_strict(),
            arguments: ArgumentsUse::Length,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    /// At this offset.
    Write(u32),
    Capture {
        is_assigned: bool,
    },
}

/// The most that a function does with `arguments`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ArgumentsUse {
    Length,
    ReadsElements,
    Anything,
}

pub(super) struct Walk<'w> {
    pub scopes: &'w mut Scopes,
    free: &'w mut Vec<FreeVariable>,
    pub code: &'w Code<'w>,
    children: &'w [Arc<FunctionSummary>],
    pub text: Rereader<'w>,
    /// Counts the checks made.
    steps: usize,
    pub stack: StackLimit<'w>,
    pub current: ScopeIndex,
    pub var_scope: ScopeIndex,
    pub loop_depth: u32,
    pub is_strict: bool,
    pub arguments: ArgumentsUse,
}

impl<'w> Walk<'w> {
    /// Each statement and each declaration asks this first. An expression adds far less than its tree holds.
    #[inline]
    pub fn check(&mut self, span: Span) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(AUDIT_INTERVAL) {
            self.audit()?;
        }
        self.stack.check(span)
    }

    #[cold]
    pub fn audit(&self) -> Result<()> {
        self.stack.check_memory(self.scopes.bytes() + size_of_val(&**self.free))
    }

    fn function_or_script(&mut self) -> Result<()> {
        let code = self.code;
        let has_expressions = code.parameters.has_expressions();
        let kind = match code.kind {
            CodeKind::Script => ScopeKind::Open,
            CodeKind::DirectEval | CodeKind::IndirectEval if !self.is_strict => ScopeKind::Open,
            _ if has_expressions => ScopeKind::Parameters,
            _ => ScopeKind::Function,
        };
        self.open(&code.scope, kind, code.span.start);
        self.declare_parameters()?;
        if has_expressions {
            self.declare_own_name();
            self.parameters()?;
            self.var_scope = self.open(&code.body_scope, ScopeKind::Function, code.body_start);
            self.declare_body()?;
        } else {
            self.declare_body()?;
            self.declare_own_name();
            self.parameters()?;
        }
        match code.kind {
            CodeKind::BaseConstructor => self.use_all(&[Name::THIS, Name::FIELDS]),
            CodeKind::DerivedConstructor | CodeKind::Initializer => self.use_all(&[Name::THIS]),
            _ => {}
        }
        self.statements(code.body)
    }

    fn parameters(&mut self) -> Result<()> {
        let parameters = self.code.parameters;
        let rest = parameters.rest.map(|target| PatternElement { target, default: None });
        for element in parameters.items.iter().chain(&rest) {
            match element {
                PatternElement { target: Pattern::Identifier(_), default: None } => {}
                _ => self.element(element, false)?,
            }
        }
        Ok(())
    }

    fn module(&mut self, module: &ModuleSyntax) -> Result<()> {
        self.open(&self.code.scope, ScopeKind::Function, 0);
        let meta = self.add(ScopeIndex::TOP, Name::IMPORT_META, VariableKind::Pseudo, 0);
        self.variable(meta).is_captured = true;
        for import in &module.imports {
            let id = self.declare(import.local, VariableKind::Import, Binding::NEVER_SURE)?;
            self.variable(id).writes = Variable::MANY;
            self.share(id);
        }
        self.declare_body()?;
        for export in &module.exports {
            if let Exported::Local(Identifier { name, span }) = export.value {
                let Some(id) = self.scopes.find(ScopeIndex::TOP, name) else {
                    return fail(
                        format!("Export '{}' is not defined in module", self.text.names.text(name)),
                        span,
                    );
                };
                self.share(id);
            }
        }
        self.statements(self.code.body)
    }

    fn share(&mut self, id: VariableId) {
        let variable = self.variable(id);
        variable.is_captured = true;
        variable.is_used = true;
        variable.binding.is_shared = true;
    }

    /// Moves the parameters into the record if the `arguments` object must alias them.
    fn map_arguments(&mut self) {
        let scopes = &mut *self.scopes;
        let has_object =
            scopes.variables.iter().any(|variable| variable.binding.kind == VariableKind::Arguments);
        let sees_eval = scopes.scope(ScopeIndex::TOP).is_visible_to_eval;
        let could_tell = |parameter: &Variable| match self.arguments {
            ArgumentsUse::Length => false,
            ArgumentsUse::ReadsElements => parameter.writes == Variable::MANY,
            ArgumentsUse::Anything => parameter.is_used || sees_eval,
        };
        scopes.maps_arguments = has_object
            && !self.is_strict
            && self.code.parameters.is_simple()
            && scopes.variables.iter().any(|variable| variable.argument.is_some() && could_tell(variable));
        if scopes.maps_arguments {
            for parameter in scopes.variables.iter_mut().filter(|variable| variable.argument.is_some()) {
                parameter.is_captured = true;
                parameter.writes = Variable::MANY;
            }
        }
    }

    pub fn child(&self, id: FunctionId) -> &'w FunctionSummary {
        summary::find(self.children, id)
    }

    pub fn variable(&mut self, id: VariableId) -> &mut Variable {
        &mut self.scopes.variables[id.0 as usize]
    }

    pub fn scope(&mut self, index: ScopeIndex) -> &mut Scope {
        &mut self.scopes.scopes[index.0 as usize]
    }

    /// Makes a new scope the current one.
    pub fn open(&mut self, id: &ScopeId, kind: ScopeKind, start: u32) -> ScopeIndex {
        let index = ScopeIndex(self.scopes.scopes.len() as u32);
        self.scopes.scopes.push(Scope {
            kind,
            parent: (index != ScopeIndex::TOP).then_some(self.current),
            start,
            variables: Vec::new(),
            functions: Vec::new(),
            record: None,
            is_dynamic: kind == ScopeKind::With,
            is_visible_to_eval: false,
            loop_depth: self.loop_depth,
        });
        id.0.set(Some(index));
        self.current = index;
        index
    }

    pub fn add(
        &mut self,
        scope: ScopeIndex,
        name: Name,
        kind: VariableKind,
        initialized_at: u32,
    ) -> VariableId {
        let id = VariableId(self.scopes.variables.len() as u32);
        let is_open = self.scope(scope).kind == ScopeKind::Open;
        let is_global_lexical = self.code.kind == CodeKind::Script && kind.is_lexical();
        self.scopes.variables.push(Variable {
            name,
            scope,
            binding: Binding { kind, slot: 0, initialized_at, once: false, is_shared: false },
            is_captured: false,
            is_used: false,
            is_external: is_open && (kind == VariableKind::Var || is_global_lexical),
            argument: None,
            may_repeat: false,
            writes: u8::from(kind != VariableKind::Var),
        });
        self.scopes.by_name.insert((scope, name), id);
        self.scope(scope).variables.push(id);
        id
    }

    pub fn has_arguments(&self) -> bool {
        use CodeKind::*;
        matches!(self.code.kind, Function | Method | Getter | Setter | BaseConstructor | DerivedConstructor)
    }

    /// Declares one of the variables that a function has without saying so, now that it is used.
    fn declare_implicit(&mut self, name: Name) -> Option<VariableId> {
        let kind = match name {
            Name::ARGUMENTS if self.has_arguments() => VariableKind::Arguments,
            Name::THIS | Name::NEW_TARGET | Name::ACTIVE_FUNCTION if self.code.kind.has_own_this() => {
                VariableKind::Pseudo
            }
            _ => return None,
        };
        let awaits_super = name == Name::THIS && self.code.kind == CodeKind::DerivedConstructor;
        Some(self.add(ScopeIndex::TOP, name, kind, if awaits_super { Binding::NEVER_SURE } else { 0 }))
    }

    #[inline]
    pub fn use_name(&mut self, name: Name, how: Use) {
        if name == Name::ARGUMENTS {
            self.arguments = ArgumentsUse::Anything;
        }
        self.use_from(self.current, name, how);
    }

    pub fn use_all(&mut self, names: &[Name]) {
        for &name in names {
            self.use_name(name, Use::Read);
        }
    }

    pub fn use_from(&mut self, scope: ScopeIndex, name: Name, how: Use) {
        let found = self.scopes.chain(scope).find_map(|scope| self.scopes.find(scope, name));
        let Some(id) = found.or_else(|| self.declare_implicit(name)) else {
            let is_assigned = matches!(how, Use::Write(_) | Use::Capture { is_assigned: true });
            if self.free.len() == self.free.capacity() && self.free.len() >= FEWEST_FREE_TO_MERGE {
                merge(self.free);
                self.free.reserve(self.free.len());
            }
            return self.free.push(FreeVariable { name, is_assigned });
        };
        let repeats = self.loop_depth > self.scopes.scope(self.scopes.variable(id).scope).loop_depth;
        let variable = self.variable(id);
        variable.is_used = true;
        match how {
            Use::Read => {}
            Use::Write(position) => {
                variable.writes =
                    if repeats { Variable::MANY } else { Variable::MANY.min(variable.writes + 1) };
                if !variable.is_external {
                    self.scopes.assignments.push((id, position));
                }
            }
            Use::Capture { is_assigned } => {
                variable.is_captured = true;
                if is_assigned {
                    variable.writes = Variable::MANY;
                }
            }
        }
    }

    /// Notes that an inner function is made in the current scope.
    pub fn closure(&mut self, id: FunctionId) {
        let child = self.child(id);
        // A class that has fields captures their initializer itself.
        let is_constructor = matches!(child.kind, CodeKind::BaseConstructor | CodeKind::DerivedConstructor);
        for free in child.free_variables.iter().filter(|free| !(is_constructor && free.name == Name::FIELDS))
        {
            self.use_name(free.name, Use::Capture { is_assigned: free.is_assigned });
        }
        if child.contains_eval {
            self.expose_to_eval();
        }
    }

    pub fn direct_eval(&mut self) {
        let context = self.code.context;
        self.use_all(&[Name::THIS, Name::ARGUMENTS]);
        if context.contains(Context::NEW_TARGET) {
            self.use_all(&[Name::NEW_TARGET]);
        }
        if context.contains(Context::SUPER_PROPERTY) {
            self.use_all(&[Name::HOME_OBJECT]);
        }
        if context.contains(Context::SUPER_CALL) {
            self.super_call();
        }
        let is_strict = self.is_strict;
        let var_scope = self.scope(self.var_scope);
        var_scope.is_dynamic |= !is_strict && var_scope.kind != ScopeKind::Open;
        self.expose_to_eval();
    }

    pub fn super_call(&mut self) {
        self.use_all(&[Name::THIS, Name::NEW_TARGET, Name::ACTIVE_FUNCTION, Name::FIELDS]);
    }

    fn expose_to_eval(&mut self) {
        let mut next = Some(self.current);
        while let Some(scope) = next.map(|index| self.scope(index)).filter(|scope| !scope.is_visible_to_eval)
        {
            scope.is_visible_to_eval = true;
            next = scope.parent;
        }
    }
}
