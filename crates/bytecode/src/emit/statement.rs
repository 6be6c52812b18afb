//! Statements, other than loops and `try`.

use colobus_abi::Special;
use colobus_syntax::ast::{
    Block, Declaration, DeclarationKind, Expr, ExprKind, Pattern, PatternElement, Stmt, StmtKind, Switch,
    UnaryOp, With,
};
use colobus_syntax::{Arena, Context, Name};

use super::Emitter;
use super::control::{Control, Exit};
use super::function::Naming;
use super::literal::as_int;
use super::pattern::Binds;
use crate::{Label, Reg, Span, WaypointKind};

/// A `switch` on integers becomes a table if it has this many cases, and few enough gaps between them.
const FEWEST_TABLE_CASES: usize = 4;
const MOST_ENTRIES_PER_CASE: usize = 32;
const MOST_TABLE_ENTRIES: usize = 1 << 15;

impl<'e> Emitter<'_> {
    pub(super) fn block(&mut self, block: &'e Block<'e>) {
        self.in_scope(&block.scope, |e| e.disposing(block.body, |e| e.statements(block.body)));
    }

    fn statements(&mut self, list: &'e [Stmt<'e>]) {
        for statement in list {
            self.statement(statement, &[]);
        }
    }

    pub(super) fn reset_completion(&mut self) {
        if let Some(completion) = self.completion {
            self.code.load_special(completion, Special::Undefined);
        }
    }

    pub(super) fn statement(&mut self, statement: &'e Stmt<'e>, labels: &'e [Name]) {
        use StmtKind::*;
        if !self.can_descend(statement.span) {
            return;
        }
        self.at(statement.span.start);
        if matches!(
            statement.kind,
            If { .. } | For(_) | DoWhile(..) | ForEach(_) | Switch(_) | Try(_) | With(_)
        ) {
            self.reset_completion();
        }
        match statement.kind {
            Debugger => self.waypoint(WaypointKind::Debugger, statement.span.start),
            Expr(_)
            | Class(..)
            | If { .. }
            | Switch(_)
            | With(_)
            | Break(_)
            | Continue(_)
            | Return(_)
            | Throw(_) => {
                self.waypoint(WaypointKind::Statement, statement.span.start);
            }
            Field(_, Some(value)) => self.waypoint(WaypointKind::Statement, value.span.start),
            _ => {}
        }
        self.scoped(|e| match statement.kind {
            Empty => {}
            Deferred(context) => e.deferred_statements(statement.span, context),
            Debugger => e.code.debugger(),
            Expr(expr) => match e.completion {
                Some(completion) => e.expr(completion, expr),
                None => e.effect(expr),
            },
            Declaration(declaration) => e.declaration(declaration),
            Function(identifier, id) if e.scopes.is_hoisted(id) => e.publish_block_function(identifier.name),
            Function(..) => {}
            Class(it, class) => {
                e.initialize_with(e.declared(it.name), |e, dst| e.class(dst, class, Naming::Name(it.name)));
            }
            Block(block) => e.block(block),
            If { arms, otherwise } => e.if_statement(arms, otherwise),
            For(repeat) => e.for_loop(repeat, labels),
            DoWhile(body, test) => e.do_while(body, test, labels),
            ForEach(each) => e.for_each(each, labels),
            Switch(switch) => e.switch(switch, statement.span),
            Try(attempt) => e.try_statement(attempt),
            With(with) => e.with(with),
            Labelled(labels, body) => e.labelled(labels, body),
            Break(label) => e.break_or_continue(label, false),
            Continue(label) => e.break_or_continue(label, true),
            Return(value) => e.return_statement(value, statement.span),
            Throw(value) => {
                let value = e.value(value);
                e.at(statement.span.start);
                e.note_throw_statement();
                e.code.throw(value);
            }
            Brand(name) => e.add_brand(name),
            Field(key, value) => e.define_field(key, value),
            StaticBlock(id) => e.static_block(id),
            ForwardToSuper => e.forward_to_super(),
        });
    }

    #[inline(never)]
    fn deferred_statements(&mut self, span: Span, context: Context) {
        let arena = Arena::new();
        let run = self.unit.rereader(self.source).statements(&arena, span, context, self.stack);
        let run = self.unless_failed(run).unwrap_or_default();
        let is_expr = |statement: &Stmt| matches!(statement.kind, StmtKind::Expr(_));
        for (index, statement) in run.iter().enumerate() {
            let completion = self.completion;
            // A value that the next statement replaces is not worth the instructions that keep it.
            if is_expr(statement) && run.get(index + 1).is_some_and(is_expr) {
                self.completion = None;
            }
            self.statement(statement, &[]);
            self.completion = completion;
        }
    }

    fn labelled(&mut self, labels: &'e [Name], body: &'e Stmt<'e>) {
        self.skippable(|e, on_break| {
            let target = Control::Target {
                labels: labels.into(),
                takes_plain_break: false,
                on_break,
                on_continue: None,
            };
            e.with_control(target, |e| e.statement(body, labels));
        });
    }

    fn return_statement(&mut self, expr: Option<&'e Expr<'e>>, span: Span) {
        let value = match expr {
            Some(expr) if self.is_async_generator() => {
                let value = self.temporary(expr);
                self.await_value(value, value);
                value
            }
            Some(expr) => self.value(expr),
            None => self.special(Special::Undefined),
        };
        // The function may end with the statement, and the offset must lie within it.
        self.waypoint(WaypointKind::Return(value), span.end.min(self.unit.code.span.end - 1));
        self.leave(Exit::Return, Some(value));
    }

    pub(super) fn declaration(&mut self, Declaration { kind, declarators }: Declaration<'e>) {
        for declarator in declarators {
            self.scoped(|e| e.declarator(kind, declarator));
        }
    }

    pub(super) fn declarator(&mut self, kind: DeclarationKind, declarator: &PatternElement<'e>) {
        if !self.can_descend(declarator.target.span()) {
            return;
        }
        if kind != DeclarationKind::Var || declarator.default.is_some() {
            let span = declarator.default.map_or(declarator.target.span(), |value| value.span);
            let is_function = declarator.default.is_some_and(|it| matches!(it.kind, ExprKind::Function(_)));
            let start = if is_function { declarator.target.span().start } else { span.start };
            self.waypoint(WaypointKind::Statement, start);
        }
        match (kind, declarator.target, declarator.default) {
            (DeclarationKind::Var, target, Some(value)) => self.assign(None, target, value),
            (DeclarationKind::Var, _, None) => {}
            (_, Pattern::Identifier(it), value) => self.initialize_with(self.declared(it.name), |e, dst| {
                match value {
                    Some(value) => e.named(dst, value, Naming::Name(it.name)),
                    None => e.code.load_special(dst, Special::Undefined),
                }
                e.acquire(kind, dst);
            }),
            (_, pattern, value) => {
                let source = value.expect("a pattern has an initializer");
                let value = self.operand(source, pattern.span());
                self.destructure(pattern, Binds::Declared, value, source.span);
            }
        }
    }

    fn if_statement(&mut self, arms: &'e [(&'e Expr<'e>, Stmt<'e>)], otherwise: Option<&'e Stmt<'e>>) {
        self.skippable(|e, end| {
            for (index, (test, branch)) in arms.iter().enumerate() {
                if !e.can_descend(test.span) {
                    break;
                }
                if index > 0 {
                    e.waypoint(WaypointKind::Statement, test.span.start);
                }
                e.skippable(|e, next| {
                    e.branch(test, false, next);
                    e.statement(branch, &[]);
                    if index + 1 < arms.len() || otherwise.is_some() {
                        e.code.jump(end);
                    }
                });
            }
            if let Some(branch) = otherwise {
                e.statement(branch, &[]);
            }
        });
    }

    fn with(&mut self, with: &'e With<'e>) {
        let object = self.temporary(with.object);
        self.code.to_object(object, object);
        self.in_scope(&with.scope, |e| {
            let slot = e.scopes.scope(e.scope).record.as_ref().and_then(|record| record.dynamic_slot);
            e.code.set_slot(e.record(), 0, slot.expect("`with` has a dynamic slot"), object);
            e.statement(&with.body, &[]);
        });
    }

    fn switch(&mut self, switch: &'e Switch<'e>, span: Span) {
        let tests = || switch.cases.iter().filter_map(|case| case.test);
        let (value, is_by_type) = match switch.discriminant.kind {
            ExprKind::Unary(UnaryOp::Typeof, operand)
                if tests().all(|test| matches!(test.kind, ExprKind::String)) =>
            {
                (self.typeof_operand(operand), true)
            }
            _ if tests().all(|test| self.is_literal(test)) => (self.value(switch.discriminant), false),
            _ => (self.operand(switch.discriminant, span), false),
        };
        self.in_scope(&switch.scope, |e| {
            let on_break = e.code.label();
            let starts: Vec<_> = switch.cases.iter().map(|_| e.code.label()).collect();
            let default = switch.cases.iter().position(|case| case.test.is_none());
            let default = default.map_or(on_break, |index| starts[index]);
            let tests =
                switch.cases.iter().zip(&starts).filter_map(|(case, &start)| Some((case.test?, start)));
            if is_by_type {
                e.dispatch_by_type(value, tests);
            } else {
                e.dispatch(value, tests, default);
            }
            e.code.jump(default);
            let target = Control::Target {
                labels: Default::default(),
                takes_plain_break: true,
                on_break,
                on_continue: None,
            };
            e.with_control(target, |e| {
                for (case, &start) in switch.cases.iter().zip(&starts) {
                    e.code.bind(start);
                    e.statements(case.body);
                    for statement in case.body {
                        e.forget_initialization(statement);
                    }
                }
            });
            e.code.bind(on_break);
        });
    }

    /// The next `case` can be reached without passing this statement.
    fn forget_initialization(&mut self, statement: &Stmt) {
        let mut forget = |name| {
            let id = self.declared(name);
            self.locals[id.0 as usize].is_initialized = false;
        };
        match statement.kind {
            StmtKind::Class(identifier, _) => forget(identifier.name),
            StmtKind::Declaration(it) if it.kind != DeclarationKind::Var => {
                for part in it.declarators.iter().flat_map(|declarator| declarator.target.parts()) {
                    if let Pattern::Identifier(identifier) = part {
                        forget(identifier.name);
                    }
                }
            }
            _ => {}
        }
    }

    fn dispatch_by_type(&mut self, value: Reg, tests: impl Iterator<Item = (&'e Expr<'e>, Label)>) {
        for (literal, start) in tests {
            if let Some(test) = self.type_test(literal) {
                self.scoped(|e| e.jump_on_test(test, value, true, start));
            }
        }
    }

    fn dispatch(
        &mut self,
        value: Reg,
        tests: impl Iterator<Item = (&'e Expr<'e>, Label)> + Clone,
        default: Label,
    ) {
        let ints: Option<Vec<_>> = tests.clone().map(|(test, start)| Some((as_int(test)?, start))).collect();
        match ints.and_then(|ints| jump_table(&ints, default)) {
            Some((low, table)) => self.code.switch(value, low as u32, &table),
            None => {
                for (test, start) in tests {
                    if !self.can_descend(test.span) {
                        break;
                    }
                    self.scoped(|e| {
                        let test = e.int_or_operand(test, Span::default());
                        e.code.jump_if_strict_equal(value, test, true, start);
                    });
                }
            }
        }
    }
}

/// The lowest case, and the target of each integer from it on.
fn jump_table(cases: &[(i32, Label)], default: Label) -> Option<(i32, Vec<Label>)> {
    let values = cases.iter().map(|&(value, _)| value);
    let low = values.clone().min()?;
    let entries = values.max()?.abs_diff(low) as usize + 1;
    if cases.len() < FEWEST_TABLE_CASES
        || entries > MOST_TABLE_ENTRIES.min(cases.len() * MOST_ENTRIES_PER_CASE)
    {
        return None;
    }
    let mut table = vec![default; entries];
    for &(value, start) in cases.iter().rev() {
        table[value.abs_diff(low) as usize] = start;
    }
    Some((low, table))
}
