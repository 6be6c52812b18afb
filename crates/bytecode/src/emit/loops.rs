//! Loops. Each has one `LoopHead`, at its only entry, and at most one jump back to it.
//!
//! A loop with a test is inverted: the test is emitted once to guard the entry, and again at the bottom.

use colobus_abi::Special;
use colobus_syntax::Name;
use colobus_syntax::ast::{DeclarationKind, Expr, For, ForEach, ForEachKind, Stmt, StmtKind};

use super::Emitter;
use super::control::{Control, Exit};
use super::iteration::Protocol;
use super::pattern::Binds;
use crate::{Label, Reg, WaypointKind};

impl<'e> Emitter<'_> {
    fn loop_head(&mut self) -> Label {
        let head = self.code.label();
        self.code.bind(head);
        self.code.loop_head();
        head
    }

    /// Repeats `body` until it jumps to its label.
    pub(super) fn repeat(&mut self, body: impl FnOnce(&mut Self, Label)) {
        self.skippable(|e, done| {
            let head = e.loop_head();
            body(e, done);
            e.code.jump(head);
        });
    }

    /// Emits what `continue` skips the rest of.
    fn loop_body(&mut self, labels: &'e [Name], on_break: Label, body: impl FnOnce(&mut Self)) {
        self.skippable(|e, next| {
            let target = Control::Target {
                labels: labels.into(),
                takes_plain_break: true,
                on_break,
                on_continue: Some(next),
            };
            e.with_control(target, body);
        });
    }

    pub(super) fn do_while(&mut self, body: &'e Stmt<'e>, test: &'e Expr<'e>, labels: &'e [Name]) {
        self.skippable(|e, end| {
            let head = e.loop_head();
            e.loop_body(labels, end, |e| e.statement(body, &[]));
            e.back_edge(test, head, end);
        });
    }

    pub(super) fn for_loop(&mut self, repeat: &'e For<'e>, labels: &'e [Name]) {
        self.in_scope(&repeat.scope, |e| {
            e.disposing(repeat.init.as_slice(), |e| e.skippable(|e, end| e.for_turns(repeat, labels, end)));
        });
    }

    fn for_turns(&mut self, repeat: &'e For<'e>, labels: &'e [Name], end: Label) {
        let start = self.code.offset();
        let captures = self.captures;
        let mut copied = None;
        match repeat.init.as_ref().map(|init| init.kind) {
            Some(StmtKind::Declaration(declaration)) => {
                self.declaration(declaration);
                let record = self.scopes.scope(self.scope).record.as_ref();
                copied =
                    record.filter(|_| declaration.kind == DeclarationKind::Let).map(|record| record.slots);
            }
            Some(StmtKind::Expr(expr)) => {
                self.waypoint(WaypointKind::Statement, expr.span.start);
                self.effect(expr);
            }
            _ => {}
        }
        // Each turn has its own `let` variables, which only a closure could tell.
        let next_turn = |e: &mut Self| {
            if let Some(slots) = copied {
                e.code.copy_scope(e.record(), e.record(), slots);
            }
        };
        if self.captures != captures {
            next_turn(self);
        }
        if let Some(test) = repeat.test {
            self.waypoint(WaypointKind::Statement, test.span.start);
            self.branch(test, false, end);
        }
        let head = self.loop_head();
        // Every loop has somewhere to pause.
        if repeat.test.is_none() {
            self.waypoint(WaypointKind::Statement, start);
        }
        self.loop_body(labels, end, |e| e.statement(&repeat.body, &[]));
        next_turn(self);
        if let Some(update) = repeat.update {
            self.waypoint(WaypointKind::Statement, update.span.start);
            self.effect(update);
        }
        match repeat.test {
            Some(test) => self.back_edge(test, head, end),
            None => self.code.jump(head),
        }
    }

    pub(super) fn for_each(&mut self, each: &'e ForEach<'e>, labels: &'e [Name]) {
        if each.target.default.is_some() {
            self.declarator(DeclarationKind::Var, &each.target);
        }
        self.waypoint(WaypointKind::Statement, each.subject.span.start);
        let subject = self.temp();
        // The subject sees the loop's variables, uninitialized.
        self.in_scope(&each.scope, |e| e.expr(subject, each.subject));
        match each.kind {
            ForEachKind::In => self.for_in(each, subject, labels),
            ForEachKind::Of => self.for_of(each, subject, Protocol::ArrayOrSync, labels),
            ForEachKind::AwaitOf => self.for_of(each, subject, Protocol::Async, labels),
        }
    }

    fn turn(&mut self, each: &'e ForEach<'e>, value: Reg) {
        self.waypoint(WaypointKind::Statement, each.target.target.span().start);
        self.in_scope(&each.scope, |e| {
            e.disposing_of(each.declaration.into_iter(), |e| {
                let lexical = each.declaration.filter(|&kind| kind != DeclarationKind::Var);
                if let Some(kind) = lexical {
                    e.acquire(kind, value);
                }
                e.bind(each.target.target, lexical.map_or(Binds::Assigned, |_| Binds::Declared), value);
                e.statement(&each.body, &[]);
            });
        });
    }

    fn for_in(&mut self, each: &'e ForEach<'e>, object: Reg, labels: &'e [Name]) {
        let keys = self.temp();
        let index = self.temp();
        let key = self.temp();
        self.skippable(|e, end| {
            e.code.jump_if_nullish(object, true, end);
            e.code.to_object(object, object);
            e.code.for_in_keys(keys, object);
            e.code.move_op(index, 0);
            e.repeat(|e, _| {
                e.code.for_in_key(key, object, keys, index);
                e.code.jump_if_special(key, Special::Hole, true, end);
                e.code.inc(index, index);
                e.skippable(|e, deleted| {
                    e.code.jump_if_special(key, Special::Undefined, true, deleted);
                    e.loop_body(labels, end, |e| e.turn(each, key));
                });
            });
        });
    }

    fn for_of(&mut self, each: &'e ForEach<'e>, subject: Reg, protocol: Protocol, labels: &'e [Name]) {
        let iterator = self.open_iterator(subject, protocol, each.subject.span);
        let value = self.temp();
        let end = self.code.label();
        let next = self.code.label();
        let head = self.loop_head();
        self.step_iterator(value, iterator, end);
        // `break` closes the iterator on its way, as the exits to outer statements do. `continue` does not.
        let outer = Control::Target {
            labels: labels.into(),
            takes_plain_break: true,
            on_break: end,
            on_continue: None,
        };
        let on_break = Exit::Jump(self.controls.len(), end);
        self.with_control(outer, |e| {
            let turn = |e: &mut Self| {
                let broken = e.code.label();
                let inner = Control::Target {
                    labels: labels.into(),
                    takes_plain_break: true,
                    on_break: broken,
                    on_continue: Some(next),
                };
                e.with_control(inner, |e| e.turn(each, value));
                e.code.bind(next);
                e.code.jump(head);
                e.code.bind(broken);
                e.leave(on_break, None);
            };
            e.closing(iterator, None, turn);
        });
        self.code.bind(end);
    }
}
