//! Leaving statements: `break`, `continue`, `return`, exceptions, and what must run on the way out.
//!
//! A region with something to clean up intercepts each exit that crosses it. The exit jumps to a label
//! past the region, and so past its exception handler, where the cleanup runs and the exit starts anew.

use colobus_abi::Special;
use colobus_syntax::Name;
use colobus_syntax::ast::{Catch, DeclarationKind, Stmt, StmtKind, Try};
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::Emitter;
use super::pattern::Binds;
use crate::{Label, Reg};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Exit {
    /// To a label that belongs to the control at this depth.
    Jump(usize, Label),
    Return,
}

pub(super) type Exits = IndexMap<Exit, Label>;

pub(super) enum Control {
    Target {
        labels: SmallVec<[Name; 2]>,
        takes_plain_break: bool,
        on_break: Label,
        on_continue: Option<Label>,
    },
    /// `result` keeps the value being returned.
    Region { result: Reg, exits: Exits },
}

/// Why a `finally` block is running. Exits take the numbers after these.
const NORMAL: i32 = 0;
const THROWN: i32 = 1;

impl<'e> Emitter<'_> {
    #[inline]
    pub(super) fn with_control(&mut self, control: Control, body: impl FnOnce(&mut Self)) -> Control {
        self.controls.push(control);
        body(self);
        self.controls.pop().expect("pushed above")
    }

    pub(super) fn break_or_continue(&mut self, label: Option<Name>, is_continue: bool) {
        let exit = self.controls.iter().enumerate().rev().find_map(|(depth, control)| match *control {
            Control::Target { ref labels, takes_plain_break, on_break, on_continue }
                if label.map_or(takes_plain_break, |label| labels.contains(&label)) =>
            {
                Some(Exit::Jump(depth, if is_continue { on_continue? } else { on_break }))
            }
            _ => None,
        });
        self.leave(exit.expect("the parser checked the target"), None);
    }

    /// `value` is what a `Return` returns.
    pub(super) fn leave(&mut self, exit: Exit, value: Option<Reg>) {
        let depth = if let Exit::Jump(depth, _) = exit { depth } else { 0 };
        let region = self.controls[depth..].iter_mut().rev().find_map(|control| match control {
            Control::Region { result, exits } => {
                Some((*result, *exits.entry(exit).or_insert_with(|| self.code.label())))
            }
            Control::Target { .. } => None,
        });
        match (region, exit, value) {
            (Some((result, label)), Exit::Return, Some(value)) => {
                self.copy(result, value);
                self.code.jump(label);
            }
            (Some((_, label)), ..) | (None, Exit::Jump(_, label), _) => self.code.jump(label),
            (None, Exit::Return, value) => self.code.return_op(value.expect("a return has a value")),
        }
    }

    /// Gives the register with the value being returned, and the unbound label of each exit from `body`.
    pub(super) fn intercepting_exits(&mut self, body: impl FnOnce(&mut Self)) -> (Reg, Exits) {
        let result = self.temp();
        let shown = self.shown_scope();
        let region = self.with_control(Control::Region { result, exits: Exits::default() }, body);
        self.show_again(shown);
        match region {
            Control::Region { exits, .. } => (result, exits),
            Control::Target { .. } => unreachable!("controls nest"),
        }
    }

    /// Gives the unbound label at which exceptions from `body` arrive. A `Catch` must come first there.
    pub(super) fn catching(&mut self, body: impl FnOnce(&mut Self)) -> Label {
        let start = self.code.pc();
        let handler = self.code.label();
        body(self);
        self.code.end_try(start, handler);
        handler
    }

    /// Runs `body`, and `recover` if it throws, with the exception in `exception`.
    pub(super) fn attempt(
        &mut self,
        exception: Reg,
        body: impl FnOnce(&mut Self),
        recover: impl FnOnce(&mut Self),
    ) {
        self.skippable(|e, end| {
            let handler = e.catching(body);
            e.code.jump(end);
            e.code.bind(handler);
            e.code.catch(exception);
            recover(e);
        });
    }

    /// Runs `cleanup` however `body` ends. It is given the reason, and the value thrown or returned.
    fn finally(&mut self, body: impl FnOnce(&mut Self), cleanup: impl FnOnce(&mut Self, Reg, Reg)) {
        let reason = self.temp();
        let start = self.code.label();
        let mut handler = None;
        let (value, exits) = self.intercepting_exits(|e| handler = Some(e.catching(body)));
        let arrive = |e: &mut Self, number: i32, has_value: bool| {
            if !has_value {
                e.code.load_special(value, Special::Undefined);
            }
            e.code.move_op(reason, number);
        };
        arrive(self, NORMAL, false);
        for (number, (&exit, &label)) in (THROWN + 1..).zip(&exits) {
            self.code.jump(start);
            self.code.bind(label);
            arrive(self, number, exit == Exit::Return);
        }
        self.code.jump(start);
        self.code.bind(handler.expect("set with the body"));
        self.code.catch(value);
        arrive(self, THROWN, true);
        self.code.bind(start);
        cleanup(self, reason, value);
        self.skippable(|e, end| {
            e.code.jump_if_truthy(reason, false, end);
            for (number, &exit) in (THROWN + 1..).zip(exits.keys()) {
                e.skippable(|e, other| {
                    e.code.jump_if_strict_equal(reason, number, false, other);
                    e.leave(exit, Some(value));
                });
            }
            e.code.throw(value);
        });
    }

    pub(super) fn try_statement(&mut self, statement: &'e Try<'e>) {
        let body = |e: &mut Self| match &statement.catch {
            Some(catch) => {
                let exception = e.temp();
                let block = |e: &mut Self| {
                    let start = e.code.pc();
                    e.block(statement.block);
                    e.note_caught(start);
                };
                e.attempt(exception, block, |e| e.catch_clause(catch, exception));
            }
            None => e.block(statement.block),
        };
        let Some(block) = statement.finally else { return body(self) };
        self.finally(body, |e, _, _| {
            let saved = e.completion.map(|it| (it, e.produce(|code, dst| code.move_op(dst, it))));
            e.reset_completion();
            e.block(block);
            if let Some((completion, saved)) = saved {
                e.copy(completion, saved);
            }
        });
    }

    fn catch_clause(&mut self, catch: &'e Catch<'e>, exception: Reg) {
        self.reset_completion();
        self.in_scope(&catch.scope, |e| {
            if let Some(pattern) = catch.parameter {
                e.bind(pattern, Binds::Declared, exception);
            }
            e.block(catch.block);
        });
    }

    /// Emits `body`, and then disposes of what the `using` declarations among `statements` acquired.
    #[inline]
    pub(super) fn disposing(&mut self, statements: &[Stmt], body: impl FnOnce(&mut Self)) {
        let kinds = statements.iter().filter_map(|statement| match statement.kind {
            StmtKind::Declaration(declaration) => Some(declaration.kind),
            _ => None,
        });
        self.disposing_of(kinds, body);
    }

    #[inline]
    pub(super) fn disposing_of(
        &mut self,
        kinds: impl Iterator<Item = DeclarationKind>,
        body: impl FnOnce(&mut Self),
    ) {
        let Some(awaits) = kinds.filter_map(disposal_awaits).max() else { return body(self) };
        let resources = self.produce(|code, dst| code.new_array(dst, &[]));
        let outer = self.resources.replace(resources);
        self.finally(body, |e, reason, value| e.dispose(resources, awaits, reason, value));
        self.resources = outer;
    }

    /// [AddDisposableResource](https://tc39.es/ecma262/#sec-adddisposableresource), if `kind` calls for it.
    pub(super) fn acquire(&mut self, kind: DeclarationKind, value: Reg) {
        if let (Some(awaits), Some(resources)) = (disposal_awaits(kind), self.resources) {
            self.code.add_resource(resources, value, awaits);
        }
    }

    /// [DisposeResources](https://tc39.es/ecma262/#sec-disposeresources)
    fn dispose(&mut self, resources: Reg, awaits: bool, reason: Reg, value: Reg) {
        let error = self.special(Special::Hole);
        let step = self.temp();
        self.skippable(|e, no_error| {
            e.code.jump_if_strict_equal(reason, THROWN, false, no_error);
            e.copy(error, value);
        });
        self.repeat(|e, done| {
            let next = |e: &mut Self| {
                e.code.dispose_next(step, resources);
                e.code.jump_if_special(step, Special::Hole, true, done);
                if awaits {
                    e.await_value(step, step);
                }
            };
            e.attempt(step, next, |e| e.code.suppress_error(error, step, error));
        });
        self.skippable(|e, no_error| {
            e.code.jump_if_special(error, Special::Hole, true, no_error);
            e.code.throw(error);
        });
    }
}

/// `None` unless this is a kind of `using`.
pub(super) fn disposal_awaits(kind: DeclarationKind) -> Option<bool> {
    match kind {
        DeclarationKind::Using => Some(false),
        DeclarationKind::AwaitUsing => Some(true),
        _ => None,
    }
}
