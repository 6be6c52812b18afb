//! The scopes that each kind of syntax opens, and the names that it uses.

use super::analyzer::{ArgumentsUse, Use, Walk};
use super::{ScopeKind, VariableKind};
use crate::ast::{
    Block, Catch, Class, ClassMember, Declaration, DeclarationKind, Expr, ExprKind, FieldKey, For, ForEach,
    FunctionId, Link, LinkKind, Method, Pattern, PatternElement, Property, PropertyKey, ScopeId, Stmt,
    StmtKind, UnaryOp,
};
use crate::parser::Result;
use crate::{Arena, Context, Name, Span, SyntaxError};

/// Analyses of bytecode go over a function once for each level.
const MOST_NESTED_LOOPS: u32 = 200;

impl<'a> Walk<'_> {
    pub fn statements(&mut self, list: &[Stmt<'a>]) -> Result<()> {
        list.iter().try_for_each(|statement| self.statement(statement))
    }

    /// Opens a scope for a list of statements, if they declare anything in it.
    fn open_for<'s>(
        &mut self,
        id: &ScopeId,
        kind: ScopeKind,
        start: u32,
        list: impl Iterator<Item = &'s Stmt<'a>>,
    ) -> Result<()>
    where
        'a: 's,
    {
        for statement in list.filter(|statement| statement.kind.is_lexical_declaration()) {
            if id.get().is_none() {
                self.open(id, kind, start);
            }
            self.declare_lexicals(statement)?;
        }
        Ok(())
    }

    fn block(&mut self, block: &Block<'a>) -> Result<()> {
        let outer = self.current;
        self.open_for(&block.scope, ScopeKind::Block, block.span.start, block.body.iter())?;
        self.statements(block.body)?;
        self.current = outer;
        Ok(())
    }

    fn statement(&mut self, statement: &Stmt<'a>) -> Result<()> {
        self.check(statement.span)?;
        let outer = (self.current, self.loop_depth);
        let start = statement.span.start;
        match statement.kind {
            StmtKind::Empty
            | StmtKind::Debugger
            | StmtKind::Break(_)
            | StmtKind::Continue(_)
            | StmtKind::Return(None) => {}
            StmtKind::Expr(expr) | StmtKind::Throw(expr) | StmtKind::Return(Some(expr)) => self.expr(expr)?,
            StmtKind::Declaration(Declaration { kind, declarators }) => {
                for declarator in declarators {
                    self.declarator(kind, declarator, declarator.default.is_some())?;
                }
            }
            StmtKind::Function(identifier, function) => {
                self.closure(function);
                if self.scopes.is_hoisted(function) {
                    self.use_from(self.var_scope, identifier.name, Use::Write(start));
                }
            }
            StmtKind::Deferred(context) => self.deferred_statements(statement.span, context)?,
            StmtKind::Class(_, class) => self.class(class)?,
            StmtKind::Block(block) => self.block(block)?,
            StmtKind::If { arms, otherwise } => {
                for (test, branch) in arms {
                    self.expr(test)?;
                    self.statement(branch)?;
                }
                otherwise.map_or(Ok(()), |branch| self.statement(branch))?;
            }
            StmtKind::For(repeat) => self.for_loop(repeat, start)?,
            StmtKind::DoWhile(body, test) => {
                self.enter_loop(start)?;
                self.statement(body)?;
                self.expr(test)?;
            }
            StmtKind::ForEach(each) => self.for_each(each, start)?,
            StmtKind::Switch(switch) => {
                self.expr(switch.discriminant)?;
                self.open_for(
                    &switch.scope,
                    ScopeKind::Switch,
                    start,
                    switch.cases.iter().flat_map(|case| case.body),
                )?;
                for case in switch.cases {
                    self.exprs(case.test)?;
                    self.statements(case.body)?;
                }
            }
            StmtKind::Try(attempt) => {
                self.block(attempt.block)?;
                attempt.catch.as_ref().map_or(Ok(()), |catch| self.catch(catch))?;
                attempt.finally.map_or(Ok(()), |block| self.block(block))?;
            }
            StmtKind::With(with) => {
                self.expr(with.object)?;
                self.open(&with.scope, ScopeKind::With, start);
                self.statement(&with.body)?;
            }
            StmtKind::Labelled(_, body) => self.statement(body)?,
            StmtKind::Brand(name) => self.use_name(name, Use::Read),
            StmtKind::Field(key, value) => {
                if let FieldKey::Private(name) | FieldKey::Computed(name) = key {
                    self.use_name(name, Use::Read);
                }
                self.exprs(value)?;
            }
            StmtKind::StaticBlock(function) => self.closure(function),
            StmtKind::ForwardToSuper => self.super_call(),
        }
        (self.current, self.loop_depth) = outer;
        Ok(())
    }

    #[inline(never)]
    fn deferred_statements(&mut self, span: Span, context: Context) -> Result<()> {
        self.audit()?;
        let arena = Arena::new();
        self.statements(self.text.statements(&arena, span, context, self.stack)?)
    }

    #[inline(never)]
    fn deferred_elements(&mut self, span: Span, context: Context) -> Result<()> {
        self.audit()?;
        let arena = Arena::new();
        self.exprs(self.text.elements(&arena, span, context, self.stack)?.iter().copied())
    }

    #[inline(never)]
    fn deferred_operations(&mut self, span: Span, context: Context) -> Result<()> {
        self.audit()?;
        let arena = Arena::new();
        self.exprs(self.text.operations(&arena, span, context, self.stack)?.iter().map(|next| next.operand))
    }

    fn declarator(
        &mut self,
        kind: DeclarationKind,
        declarator: &PatternElement<'a>,
        has_value: bool,
    ) -> Result<()> {
        let is_var = kind == DeclarationKind::Var;
        if is_var {
            declarator.target.try_each_name(|identifier| self.check_var(identifier))?;
        }
        self.element(declarator, is_var && has_value)
    }

    fn enter_loop(&mut self, start: u32) -> Result<()> {
        self.loop_depth += 1;
        if self.loop_depth > MOST_NESTED_LOOPS {
            return Err(Box::new(SyntaxError::too_large(
                "Loops are nested too deeply",
                Span::new(start, start),
            )));
        }
        Ok(())
    }

    fn for_loop(&mut self, repeat: &For<'a>, start: u32) -> Result<()> {
        self.open_for(&repeat.scope, ScopeKind::Block, start, repeat.init.iter())?;
        self.statements(repeat.init.as_slice())?;
        self.enter_loop(start)?;
        self.exprs(repeat.test.into_iter().chain(repeat.update))?;
        self.statement(&repeat.body)
    }

    fn for_each(&mut self, each: &ForEach<'a>, start: u32) -> Result<()> {
        self.enter_loop(start)?;
        match each.declaration {
            Some(kind) => {
                if kind != DeclarationKind::Var {
                    self.open(&each.scope, ScopeKind::Block, start);
                    self.declare_pattern(each.target.target, kind, each.subject.span.end)?;
                }
                self.declarator(kind, &each.target, true)?;
            }
            None => self.element(&each.target, true)?,
        }
        self.expr(each.subject)?;
        self.statement(&each.body)
    }

    fn catch(&mut self, catch: &Catch<'a>) -> Result<()> {
        let outer = self.current;
        if let Some(pattern) = catch.parameter {
            let scope = self.open(&catch.scope, ScopeKind::Block, pattern.span().start);
            let (kind, initialized_at) = match pattern {
                Pattern::Identifier(_) => (VariableKind::CatchParameter, 0),
                _ => (VariableKind::Let, pattern.span().end),
            };
            pattern.try_each_name(|identifier| self.declare(identifier, kind, initialized_at).map(drop))?;
            self.pattern(pattern, false)?;
            self.check_shadowing(catch.block.body, scope)?;
        }
        self.block(catch.block)?;
        self.current = outer;
        Ok(())
    }

    /// Unless it `assigns`, a pattern initializes the variables that it names.
    pub fn element(&mut self, element: &PatternElement<'a>, assigns: bool) -> Result<()> {
        self.pattern(element.target, assigns)?;
        self.exprs(element.default)
    }

    fn pattern(&mut self, pattern: &Pattern<'a>, assigns: bool) -> Result<()> {
        let rest = match *pattern {
            Pattern::Identifier(identifier) => {
                self.check(identifier.span)?;
                if assigns {
                    self.use_name(identifier.name, Use::Write(identifier.span.start));
                }
                return Ok(());
            }
            Pattern::Expr(target) => return self.target(target),
            Pattern::Array { elements, rest, span } => {
                self.check(span)?;
                for element in elements.iter().flatten() {
                    self.element(element, assigns)?;
                }
                rest
            }
            Pattern::Object { properties, rest, span } => {
                self.check(span)?;
                for (key, element) in properties {
                    self.key(key)?;
                    self.element(element, assigns)?;
                }
                rest
            }
        };
        rest.map_or(Ok(()), |rest| self.pattern(rest, assigns))
    }

    fn target(&mut self, target: &Expr<'a>) -> Result<()> {
        match target.kind {
            ExprKind::Identifier(name) => self.use_name(name, Use::Write(target.span.start)),
            _ => self.reference(target)?,
        }
        Ok(())
    }

    /// An expression that is assigned to, deleted or called, rather than only read.
    fn reference(&mut self, expr: &Expr<'a>) -> Result<()> {
        if let ExprKind::Chain {
            base: Expr { kind: ExprKind::Identifier(Name::ARGUMENTS), .. },
            links: [_],
        } = expr.kind
        {
            self.arguments = ArgumentsUse::Anything;
        }
        self.expr(expr)
    }

    fn key(&mut self, key: &PropertyKey<'a>) -> Result<()> {
        if let PropertyKey::Computed(key) = key { self.expr(key) } else { Ok(()) }
    }

    fn exprs(&mut self, list: impl IntoIterator<Item = &'a Expr<'a>>) -> Result<()> {
        list.into_iter().try_for_each(|expr| self.expr(expr))
    }

    fn expr(&mut self, expr: &Expr<'a>) -> Result<()> {
        use ExprKind::*;
        self.stack.check(expr.span)?;
        match expr.kind {
            Null | Boolean(_) | Number(_) | BigInt | String | RegExp { .. } | Hole | Yield(None) => {}
            Identifier(name) => self.use_name(name, Use::Read),
            Deferred(context) => self.deferred_elements(expr.span, context)?,
            DeferredOperations(context) => self.deferred_operations(expr.span, context)?,
            This => self.use_all(&[Name::THIS]),
            NewTarget => self.use_all(&[Name::NEW_TARGET]),
            ImportMeta => self.use_all(&[Name::IMPORT_META]),
            Super => self.use_all(&[Name::THIS, Name::HOME_OBJECT]),
            Function(function) => self.closure(function),
            Class(class) => self.class(class)?,
            Template(template) => self.exprs(template.substitutions.iter().copied())?,
            Unary(UnaryOp::Delete, operand) => self.reference(operand)?,
            Spread(operand)
            | Unary(_, operand)
            | Yield(Some(operand))
            | YieldAll(operand)
            | Await(operand) => {
                self.expr(operand)?;
            }
            Array { elements: list, .. } | Tuple(list) | Logical(_, list) | Sequence(list) => {
                self.exprs(list.iter().copied())?
            }
            Object { properties, .. } | Record(properties) => {
                properties.iter().try_for_each(|property| self.property(property))?
            }
            Update { target, .. } => self.target(target)?,
            Binary { first, rest } => {
                self.exprs([first].into_iter().chain(rest.iter().map(|next| next.operand)))?
            }
            PrivateIn(name, object) => {
                self.use_name(name, Use::Read);
                self.expr(object)?;
            }
            Conditional { arms, otherwise } => {
                self.exprs(arms.iter().flat_map(|&(test, value)| [test, value]).chain([otherwise]))?;
            }
            Assign(target, value) => self.element(&PatternElement { target, default: Some(value) }, true)?,
            CompoundAssign(_, target, value) | LogicalAssign(_, target, value) => {
                self.target(target)?;
                self.expr(value)?;
            }
            Chain { base, links } => self.chain(base, links)?,
            New { callee, arguments } => self.exprs([callee].into_iter().chain(arguments.iter().copied()))?,
            Import { specifier, options } => self.exprs([specifier].into_iter().chain(options))?,
        }
        Ok(())
    }

    fn chain(&mut self, base: &Expr<'a>, links: &[Link<'a>]) -> Result<()> {
        match (base.kind, links) {
            (ExprKind::Super, [Link { kind: LinkKind::Call(_), .. }, ..]) => self.super_call(),
            (ExprKind::Identifier(Name::ARGUMENTS), [Link { kind: LinkKind::Member(Name::LENGTH), .. }]) => {
                self.use_from(self.current, Name::ARGUMENTS, Use::Read);
            }
            (ExprKind::Identifier(Name::ARGUMENTS), [Link { kind: LinkKind::Index(_), .. }, rest @ ..])
                if rest.first().is_none_or(|next| !next.kind.is_call()) =>
            {
                self.arguments = self.arguments.max(ArgumentsUse::ReadsElements);
                self.use_from(self.current, Name::ARGUMENTS, Use::Read);
            }
            _ if links[0].kind.is_call() => self.reference(base)?,
            _ => self.expr(base)?,
        }
        if base.is_direct_eval(&links[0]) {
            self.direct_eval();
        }
        for link in links {
            match link.kind {
                LinkKind::Member(_) => {}
                LinkKind::Private(name) => self.use_name(name, Use::Read),
                LinkKind::Index(key) => self.expr(key)?,
                LinkKind::Call(arguments) => self.exprs(arguments.iter().copied())?,
                LinkKind::Template(template) => self.exprs(template.substitutions.iter().copied())?,
            }
        }
        Ok(())
    }

    fn property(&mut self, property: &Property<'a>) -> Result<()> {
        match property {
            Property::Value(key, value) => self.key(key).and_then(|()| self.expr(value)),
            Property::Prototype(value) | Property::Spread(value) => self.expr(value),
            Property::Method(key, method) => self.key(key).map(|()| self.method(method, None)),
        }
    }

    /// A constructor shares its scope with the initializer of the instance's `fields`.
    fn method(&mut self, method: &Method, fields: Option<FunctionId>) {
        let outer = self.current;
        let functions = [method.function].into_iter().chain(fields);
        let mut free = functions.clone().flat_map(|function| &self.child(function).free_variables);
        let needs_home = free.any(|free| free.name == Name::HOME_OBJECT);
        if needs_home || fields.is_some() {
            self.open(&method.scope, ScopeKind::Block, self.child(method.function).span.start);
        }
        for (name, is_needed) in [(Name::HOME_OBJECT, needs_home), (Name::FIELDS, fields.is_some())] {
            if is_needed {
                self.add_captured(name, VariableKind::Pseudo);
            }
        }
        for function in functions {
            self.closure(function);
        }
        self.current = outer;
    }

    fn add_captured(&mut self, name: Name, kind: VariableKind) {
        let id = self.add(self.current, name, kind, 0);
        self.variable(id).is_captured = true;
    }

    fn class(&mut self, class: &Class<'a>) -> Result<()> {
        let outer = (self.current, self.is_strict);
        self.is_strict = true;
        if let Some(name) = class.name {
            self.open(&class.scope, ScopeKind::Block, class.span.start);
            self.declare(name, VariableKind::Const, class.span.end)?;
        }
        self.exprs(class.heritage)?;
        self.open(&class.body_scope, ScopeKind::ClassBody, class.span.start);
        for &(name, kind) in class.private_names {
            self.add_captured(name, VariableKind::Private(kind));
        }
        for member in class.members {
            self.check(class.span)?;
            match member {
                ClassMember::Method { key, method, .. } => {
                    self.key(key)?;
                    self.method(method, None);
                }
                ClassMember::FieldKey { variable, key } => {
                    self.add_captured(*variable, VariableKind::Pseudo);
                    self.expr(key)?;
                }
            }
        }
        self.method(&class.constructor, class.instance_initializer);
        if let Some(method) = &class.static_initializer {
            self.method(method, None);
        }
        (self.current, self.is_strict) = outer;
        Ok(())
    }
}
