//! How a unit starts and ends, and how it makes closures.

use std::sync::{Arc, OnceLock};

use colobus_abi::{MethodKind, Special};
use colobus_syntax::ast::{Expr, ExprKind, FunctionId, LinkKind, Pattern, StmtKind};
use colobus_syntax::scope::{ScopeIndex, VariableId, VariableKind};
use colobus_syntax::{CodeKind, Context, Name};

use super::Emitter;
use super::control::Exit;
use super::pattern::Binds;
use crate::{Constant, Function, FunctionInfo, FunctionKind, Reg, Span, Text, WaypointKind};

/// The name that an anonymous function or class takes from its place.
#[derive(Clone, Copy)]
pub(super) enum Naming {
    Anonymous,
    Name(Name),
    /// A property key, known only at run time.
    Key(Reg),
    /// None, but for stack traces, which go by the text of the property that it is assigned to.
    Target(Span),
}

impl<'e> Emitter<'_> {
    pub(super) fn unit(&mut self, name: &Text) {
        let code = &self.unit.code;
        let is_module = code.kind == CodeKind::Module;
        let is_generator = code.context.contains(Context::GENERATOR);
        let is_async = if is_module {
            self.unit.module.has_top_level_await
        } else {
            code.context.contains(Context::ASYNC)
        };
        self.at(code.span.start);
        if is_module || is_generator || is_async {
            self.code.resume();
            self.coroutine = Some(self.allocate(true));
        }
        if self.scopes.uses_enclosure {
            self.enclosure = self.allocate(true);
            self.code.load_callee_scope(self.enclosure);
        }
        if matches!(code.kind, CodeKind::BaseConstructor | CodeKind::DerivedConstructor) {
            self.require(&format!("Class constructor {name} cannot be invoked without 'new'"), |code, ok| {
                code.jump_if_special(Reg::NEW_TARGET, Special::Undefined, false, ok);
            });
        }
        self.enter(ScopeIndex::TOP);
        match self.coroutine {
            Some(coroutine) if !is_generator => {
                self.code.new_coroutine(coroutine, Reg::CALLEE, Reg::THIS);
                if is_async {
                    self.async_body(coroutine, Self::prologue_and_body)
                } else {
                    self.prologue_and_body()
                }
            }
            _ if code.kind == CodeKind::DerivedConstructor => self.derived_constructor(),
            _ => self.prologue_and_body(),
        }
    }

    /// The slot of the frame in which the caller passes a variable's value.
    pub(super) fn passed_in(&self, id: VariableId) -> Option<Reg> {
        let variable = self.scopes.variable(id);
        match (variable.binding.kind, variable.name) {
            (VariableKind::OwnName, _) | (VariableKind::Pseudo, Name::ACTIVE_FUNCTION) => Some(Reg::CALLEE),
            (VariableKind::Pseudo, Name::THIS) => Some(Reg::THIS),
            (VariableKind::Pseudo, Name::NEW_TARGET) => Some(Reg::NEW_TARGET),
            _ => variable.argument.map(Reg::parameter),
        }
    }

    fn prologue_and_body(&mut self) {
        let code = &self.unit.code;
        self.implicit_variables();
        if code.kind == CodeKind::BaseConstructor {
            self.initialize_fields(Reg::THIS);
        }
        self.parameters();
        if let Some(scope) = code.body_scope.get() {
            self.enter_body(scope);
        }
        match code.kind {
            CodeKind::Module => {
                self.make_export_cells();
                if self.origin.has_module_value {
                    self.completion = Some(self.allocate(true));
                    self.reset_completion();
                }
            }
            kind if !kind.is_function() => {
                self.completion = Some(self.allocate(true));
                self.reset_completion();
                self.declare_externals();
            }
            _ => {}
        }
        self.hoist_functions();
        self.initial_suspension();
        self.started_body(Self::statements_and_return);
    }

    fn statements_and_return(&mut self) {
        let code = &self.unit.code;
        self.disposing(code.body, |e| {
            for statement in code.body {
                e.statement(statement, &[]);
                if let StmtKind::Expr(expr) = statement.kind {
                    e.note_super_call(expr);
                }
            }
        });
        self.at(code.span.end.saturating_sub(1));
        if code.kind == CodeKind::DerivedConstructor
            && let Some(this) = self.fixed_place(Name::THIS).readable()
        {
            self.waypoint_here(WaypointKind::Return(this));
            return self.code.return_op(this);
        }
        let result = match self.completion {
            // In an array, so that the promise of a module that awaits does not follow a value that is a promise.
            Some(value) if code.kind == CodeKind::Module => {
                self.produce(|code, dst| code.new_array(dst, &[value]))
            }
            Some(value) => value,
            None => self.special(Special::Undefined),
        };
        if code.kind != CodeKind::Initializer {
            self.waypoint_here(WaypointKind::Return(result));
        }
        self.leave(Exit::Return, Some(result));
    }

    /// After a `super()` that every later statement comes after, `this` needs no check.
    fn note_super_call(&mut self, expr: &Expr) {
        if let ExprKind::Chain { base, links } = expr.kind
            && matches!((base.kind, links[0].kind), (ExprKind::Super, LinkKind::Call(_)))
            && let Some(id) = self.scopes.find(ScopeIndex::TOP, Name::THIS)
        {
            self.locals[id.0 as usize].is_initialized = true;
        }
    }

    /// A derived constructor checks its result outside any `try` in its body.
    fn derived_constructor(&mut self) {
        let this = self.declared(Name::THIS);
        let (result, exits) = self.intercepting_exits(Self::prologue_and_body);
        for (_, label) in exits {
            self.code.bind(label);
        }
        self.skippable(|e, is_primitive| {
            e.code.jump_if_object(result, false, is_primitive);
            e.code.return_op(result);
        });
        self.skippable(|e, is_bad| {
            e.code.jump_if_special(result, Special::Undefined, false, is_bad);
            let value = e.temp();
            e.read_unchecked(value, e.local_place(this));
            e.code.jump_if_special(value, Special::Hole, true, is_bad);
            e.code.return_op(value);
        });
        self.code.throw_bad_result(result);
    }

    fn implicit_variables(&mut self) {
        let kind = self.unit.code.kind;
        for &id in &self.scopes.scope(ScopeIndex::TOP).variables {
            match (self.scopes.variable(id).binding.kind, self.passed_in(id)) {
                (VariableKind::Arguments, _) => self.initialize_with(id, Self::arguments_object),
                (VariableKind::Parameter, _) | (_, None) => {}
                (_, Some(Reg::THIS)) if kind == CodeKind::DerivedConstructor => {}
                (_, Some(passed)) => {
                    if passed == Reg::THIS && !self.is_strict && kind.is_function() {
                        self.code.coerce_this(passed, passed);
                    }
                    self.initialize(id, passed);
                }
            }
        }
    }

    fn arguments_object(&mut self, dst: Reg) {
        let parameters = self.unit.code.parameters;
        if !self.scopes.maps_arguments {
            return self.code.new_arguments(dst, Reg::CALLEE, self.is_strict || !parameters.is_simple());
        }
        let mut slots = vec![Constant::Special(Special::Undefined); parameters.items.len()];
        for variable in &self.scopes.variables {
            if let Some(index) = variable.argument {
                slots[index as usize] = Constant::Number(variable.binding.slot.into());
            }
        }
        let slots = self.code.constant(Constant::List(slots.into()));
        self.code.new_mapped_arguments(dst, Reg::CALLEE, self.record(), slots);
    }

    fn parameters(&mut self) {
        let parameters = self.unit.code.parameters;
        self.scoped(|e| {
            let skip = parameters.items.len() as u32;
            let rest =
                parameters.rest.map(|pattern| (pattern, e.produce(|code, dst| code.new_rest(dst, skip))));
            for (index, item) in (0..).zip(parameters.items) {
                let is_shadowed = matches!(item.target, Pattern::Identifier(it)
                    if e.scopes.variable(e.declared(it.name)).argument != Some(index));
                if !is_shadowed {
                    e.apply_default(item, Reg::parameter(index));
                    e.bind(item.target, Binds::Declared, Reg::parameter(index));
                }
            }
            if let Some((pattern, value)) = rest {
                e.bind(pattern, Binds::Declared, value);
            }
        });
    }

    /// Enters a body whose `var`s are apart from the parameters. Each starts as its namesake there.
    fn enter_body(&mut self, scope: ScopeIndex) {
        self.enter(scope);
        let scopes = self.scopes;
        let kind = |id| scopes.variable(id).binding.kind;
        for &id in scopes.scope(scope).variables.iter().filter(|&&id| kind(id) == VariableKind::Var) {
            match scopes.find(ScopeIndex::TOP, scopes.variable(id).name) {
                Some(outer) if kind(outer) != VariableKind::OwnName => {
                    self.initialize_with(id, |e, dst| e.read(dst, e.local_place(outer)));
                }
                _ => self.initialize_with(id, |e, dst| e.code.load_special(dst, Special::Undefined)),
            }
        }
    }

    /// [IsAnonymousFunctionDefinition](https://tc39.es/ecma262/#sec-isanonymousfunctiondefinition)
    pub(super) fn is_anonymous(&self, expr: &Expr) -> bool {
        match expr.kind {
            ExprKind::Function(id) => self.unit.function(id).name.is_none(),
            ExprKind::Class(class) => class.name.is_none(),
            _ => false,
        }
    }

    /// [NamedEvaluation](https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation)
    pub(super) fn named(&mut self, dst: Reg, expr: &'e Expr<'e>, naming: Naming) {
        match expr.kind {
            ExprKind::Function(id) if self.is_anonymous(expr) => self.closure(dst, id, naming),
            ExprKind::Class(class) if self.is_anonymous(expr) => self.class(dst, class, naming),
            _ => self.expr(dst, expr),
        }
    }

    /// Like [`Self::value`], for an expression that may take a name.
    pub(super) fn named_value(&mut self, expr: &'e Expr<'e>, naming: Naming) -> Reg {
        if !self.is_anonymous(expr) {
            return self.value(expr);
        }
        let dst = self.temp();
        self.named(dst, expr, naming);
        dst
    }

    pub(super) fn closure(&mut self, dst: Reg, id: FunctionId, naming: Naming) {
        self.closure_at(dst, id, naming, self.unit.function(id).span.start);
    }

    pub(super) fn closure_at(&mut self, dst: Reg, id: FunctionId, naming: Naming, position: u32) {
        let summary = self.unit.function(id);
        let naming = summary.name.map_or(naming, Naming::Name);
        self.make_closure(dst, id, naming, summary.span, position, self.has_fields);
    }

    /// `span` is the function's text, and `position` how far control has come when it can first run.
    pub(super) fn make_closure(
        &mut self,
        dst: Reg,
        id: FunctionId,
        naming: Naming,
        span: Span,
        position: u32,
        has_fields: bool,
    ) {
        let summary = self.unit.function(id);
        let around = self.surroundings(position, has_fields);
        let info = FunctionInfo {
            name: self.static_name(naming, self.method_kind(id)),
            length: summary.length,
            parameter_count: summary.parameter_count.min(Reg::LIMIT),
            kind: match summary.kind {
                CodeKind::Function => FunctionKind::Ordinary,
                CodeKind::Arrow => FunctionKind::Arrow,
                CodeKind::BaseConstructor => FunctionKind::BaseConstructor,
                CodeKind::DerivedConstructor => FunctionKind::DerivedConstructor,
                _ => FunctionKind::Method,
            },
            is_strict: summary.context.is_strict(),
            is_async: summary.context.contains(Context::ASYNC),
            is_generator: summary.context.contains(Context::GENERATOR),
            is_self_hosted: self.origin.is_self_hosted,
            span,
            assigned_to: if let Naming::Target(target) = naming { target } else { Span::default() },
        };
        let constant = *self.functions.entry(id).or_insert_with(|| {
            let source = self.source.clone();
            let lazy = Some((summary.clone(), around));
            self.code.constant(Constant::Function(Arc::new(Function {
                info,
                source,
                code: OnceLock::new(),
                lazy,
            })))
        });
        self.code.new_closure(dst, constant, self.record());
        if let Naming::Key(key) = naming {
            self.code.set_function_name(dst, key, self.method_kind(id) as u32);
        }
    }

    pub(super) fn method_kind(&self, id: FunctionId) -> MethodKind {
        match self.unit.function(id).kind {
            CodeKind::Getter => MethodKind::Getter,
            CodeKind::Setter => MethodKind::Setter,
            _ => MethodKind::Plain,
        }
    }

    fn static_name(&self, naming: Naming, kind: MethodKind) -> Text {
        match (naming, kind) {
            (Naming::Name(Name::DEFAULT_EXPORT), _) if self.unit.code.kind == CodeKind::Module => {
                "default".into()
            }
            (Naming::Name(name), MethodKind::Plain) => self.unit.names.text(name),
            (Naming::Name(name), _) => {
                let name = self.unit.names.text(name);
                Text::from_utf16(&kind.prefix().encode_utf16().chain(name.units()).collect::<Vec<_>>())
            }
            _ => Text::default(),
        }
    }
}
