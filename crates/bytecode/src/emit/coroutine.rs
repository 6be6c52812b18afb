//! `yield`, `await`, and how the functions that have them start and finish.
//!
//! What a `Suspend` returns goes to whoever resumed the function: a generator's complete iterator
//! result, an async function's promise, or an async generator's bare value, with the hole for `await`.

use colobus_abi::{ErrorKind, ResumeMode, Special, coroutine};
use colobus_syntax::ast::Expr;
use colobus_syntax::{CodeKind, Context};

use super::Emitter;
use super::control::Exit;
use super::iteration::Protocol;
use crate::{Constant, Reg, WaypointKind};

impl<'e> Emitter<'_> {
    pub(super) fn is_async_generator(&self) -> bool {
        self.unit.code.context.contains(Context::ASYNC | Context::GENERATOR)
    }

    fn own_coroutine(&self) -> Reg {
        self.coroutine.expect("the parser allows suspending only where there is a coroutine")
    }

    fn suspend(&mut self, sent: Reg, value: Reg) {
        self.code.suspend(sent, self.own_coroutine(), value, self.code.suspensions());
    }

    fn resume_mode(&mut self, dst: Reg) {
        self.code.get_field(dst, self.own_coroutine(), coroutine::MODE);
    }

    /// A generator or a module waits here, with its declarations instantiated, to be started.
    pub(super) fn initial_suspension(&mut self) {
        let Some(coroutine) = self.coroutine else { return };
        self.scoped(|e| {
            let sent = e.temp();
            if e.unit.code.kind == CodeKind::Module {
                e.code.new_array(sent, &[coroutine, e.record()]);
                e.suspend(sent, sent);
            } else if e.unit.code.context.contains(Context::GENERATOR) {
                e.code.new_coroutine(coroutine, Reg::CALLEE, Reg::THIS);
                e.suspend(sent, coroutine);
            }
        });
    }

    /// Runs `end` however `body` ends, with the value and whether it was thrown. `end` leaves the function.
    fn ending(&mut self, body: impl FnOnce(&mut Self), end: impl Fn(&mut Self, Reg, bool)) {
        let mut handler = None;
        let (value, exits) = self.intercepting_exits(|e| handler = Some(e.catching(body)));
        for (_, label) in exits {
            self.code.bind(label);
        }
        end(self, value, false);
        self.code.bind(handler.expect("set with the body"));
        self.code.catch(value);
        end(self, value, true);
    }

    /// Settles an async function's promise with however `body` ends.
    pub(super) fn async_body(&mut self, coroutine: Reg, body: impl FnOnce(&mut Self)) {
        self.ending(body, |e, value, rejects| {
            e.code.settle_async(value, coroutine, value, rejects);
            e.code.return_op(value);
        });
    }

    /// What a function runs once it has been started. A generator then marks itself as finished.
    pub(super) fn started_body(&mut self, body: impl FnOnce(&mut Self)) {
        if !self.unit.code.context.contains(Context::GENERATOR) || self.is_async_generator() {
            return body(self);
        }
        self.ending(body, |e, value, was_thrown| {
            let generator = e.own_coroutine();
            let result = e.produce(|code, dst| code.finish_generator(dst, generator, value));
            if was_thrown { e.code.throw(value) } else { e.code.return_op(result) }
        });
    }

    /// [Await](https://tc39.es/ecma262/#await)
    pub(super) fn await_value(&mut self, dst: Reg, value: Reg) {
        self.scoped(|e| {
            let sent = e.scratch(dst);
            let mode = e.temp();
            e.waypoint_here(WaypointKind::Suspend);
            e.code.await_op(sent, e.own_coroutine(), value);
            e.suspend(sent, sent);
            e.waypoint_here(WaypointKind::Resumed);
            e.resume_mode(mode);
            e.skippable(|e, is_fulfilled| {
                e.code.jump_if_truthy(mode, false, is_fulfilled);
                e.code.throw(sent);
            });
            e.copy(dst, sent);
        });
    }

    /// Suspends, and awaits what an async generator is asked to return.
    fn suspend_for_request(&mut self, sent: Reg, mode: Reg, value: Reg) {
        self.waypoint_here(WaypointKind::Suspend);
        self.suspend(sent, value);
        self.waypoint_here(WaypointKind::Resumed);
        self.resume_mode(mode);
        if self.is_async_generator() {
            self.skippable(|e, other| {
                e.code.jump_if_strict_equal(mode, ResumeMode::Return as i32, false, other);
                e.attempt(
                    sent,
                    |e| e.await_value(sent, sent),
                    |e| e.code.move_op(mode, ResumeMode::Throw as i32),
                );
            });
        }
    }

    pub(super) fn yield_value(&mut self, dst: Reg, operand: Option<&'e Expr<'e>>) {
        let sent = self.scratch(dst);
        let mode = self.temp();
        let value = match operand {
            Some(operand) => self.value(operand),
            None => self.special(Special::Undefined),
        };
        if self.is_async_generator() {
            self.await_value(sent, value);
        } else {
            let names = ["value", "done"].map(|name| Constant::String(name.into()));
            let names = self.code.constant(Constant::List(names.into()));
            let done = self.special(Special::False);
            self.code.new_object(sent, names, 0, &[value, done]);
        }
        self.suspend_for_request(sent, mode, sent);
        self.skippable(|e, goes_on| {
            e.code.jump_if_truthy(mode, false, goes_on);
            e.return_if_asked(mode, sent);
            e.code.throw(sent);
        });
        self.copy(dst, sent);
    }

    fn return_if_asked(&mut self, mode: Reg, value: Reg) {
        self.skippable(|e, other| {
            e.code.jump_if_strict_equal(mode, ResumeMode::Return as i32, false, other);
            e.leave(Exit::Return, Some(value));
        });
    }

    /// [`yield*`](https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation)
    pub(super) fn yield_all(&mut self, dst: Reg, operand: &'e Expr<'e>) {
        let is_async = self.is_async_generator();
        let subject = self.temporary(operand);
        let inner = self.open_iterator(
            subject,
            if is_async { Protocol::Async } else { Protocol::Sync },
            operand.span,
        );
        let value = self.special(Special::Undefined);
        let method = self.temp();
        let mode = self.produce(|code, dst| code.move_op(dst, ResumeMode::Next as i32));
        self.repeat(|e, done| {
            e.copy(method, inner.next);
            e.skippable(|e, found| {
                e.code.jump_if_truthy(mode, false, found);
                e.skippable(|e, is_throw| {
                    e.code.jump_if_strict_equal(mode, ResumeMode::Throw as i32, true, is_throw);
                    e.get_named(method, inner.object, "return");
                    e.code.jump_if_nullish(method, false, found);
                    if is_async {
                        e.await_value(value, value);
                    }
                    e.leave(Exit::Return, Some(value));
                });
                e.get_named(method, inner.object, "throw");
                e.code.jump_if_nullish(method, false, found);
                e.close_iterator(inner, None, false);
                e.throw(ErrorKind::TypeError, "The iterator does not provide a 'throw' method");
            });
            e.code.call_method(value, method, inner.object, &[value]);
            if is_async {
                e.await_value(value, value);
            }
            e.require_result(value);
            e.jump_if_done(value, done);
            if is_async {
                e.get_named(value, value, "value");
            }
            e.suspend_for_request(value, mode, value);
        });
        self.get_named(value, value, "value");
        self.return_if_asked(mode, value);
        self.copy(dst, value);
    }
}
