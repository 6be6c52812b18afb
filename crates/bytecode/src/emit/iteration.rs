//! The iteration protocol, spelled out as property reads and calls so that each has its inline cache.
//!
//! An array whose iteration no script could observe is walked by index instead. Both ways are emitted,
//! and the optimizer drops the one that never ran.

use colobus_abi::Special;

use super::Emitter;
use crate::{Constant, Label, Reg, Span, WellKnownSymbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Sync,
    ArrayOrSync,
    Async,
}

#[derive(Clone, Copy)]
pub(super) struct Iterator {
    /// The iterator, or the array.
    pub object: Reg,
    pub next: Reg,
    /// Holds the next index of an array, or else undefined.
    cursor: Option<Reg>,
    is_async: bool,
    position: u32,
}

impl Emitter<'_> {
    pub(super) fn get_named(&mut self, dst: Reg, object: Reg, name: &str) {
        let name = self.string(name);
        self.code.get_prop(dst, object, name);
    }

    fn get_symbol(&mut self, dst: Reg, object: Reg, symbol: WellKnownSymbol) {
        let symbol = self.code.constant(Constant::Symbol(symbol));
        self.code.get_prop(dst, object, symbol);
    }

    pub(super) fn require_result(&mut self, result: Reg) {
        self.require("Iterator result is not an object", |code, ok| code.jump_if_object(result, true, ok));
    }

    /// [GetIterator](https://tc39.es/ecma262/#sec-getiterator), which replaces the value in `object`.
    pub(super) fn open_iterator(&mut self, object: Reg, protocol: Protocol, subject: Span) -> Iterator {
        let next = self.temp();
        self.open_iterator_in(object, next, protocol, subject)
    }

    pub(super) fn open_iterator_in(
        &mut self,
        object: Reg,
        next: Reg,
        protocol: Protocol,
        subject: Span,
    ) -> Iterator {
        let is_async = protocol == Protocol::Async;
        let cursor = (protocol == Protocol::ArrayOrSync).then(|| self.temp());
        let start = |e: &mut Self| {
            e.at(subject.start);
            e.code.call_method(object, next, object, &[]);
            e.require("Result of the iterator method is not an object", |code, ok| {
                code.jump_if_object(object, true, ok);
            });
            e.get_named(next, object, "next");
        };
        self.at(subject.start);
        self.skippable(|e, opened| {
            let refused = e.code.label();
            let accepted = e.code.label();
            if let Some(cursor) = cursor {
                e.code.array_cursor(cursor, object);
                e.code.load_special(next, Special::Undefined);
                e.code.jump_if_special(cursor, Special::Undefined, false, opened);
            }
            e.code.jump_if_nullish(object, true, refused);
            if is_async {
                e.skippable(|e, is_sync| {
                    e.get_symbol(next, object, WellKnownSymbol::AsyncIterator);
                    e.code.jump_if_nullish(next, true, is_sync);
                    start(e);
                    e.code.jump(opened);
                });
            }
            e.get_symbol(next, object, WellKnownSymbol::Iterator);
            e.code.jump_if_object(next, true, accepted);
            e.code.bind(refused);
            e.code.position(subject.start, subject);
            e.code.throw_not_iterable(object);
            e.code.bind(accepted);
            start(e);
            if is_async {
                e.code.new_async_from_sync(object, object, next);
                e.get_named(next, object, "next");
            }
        });
        Iterator { object, next, cursor, is_async, position: subject.start }
    }

    /// [IteratorStepValue](https://tc39.es/ecma262/#sec-iteratorstepvalue) into a temporary.
    pub(super) fn step_iterator(&mut self, dst: Reg, iterator: Iterator, exhausted: Label) {
        self.advance(dst, iterator, exhausted, true);
    }

    /// Reads the result's `value` only if it `is_wanted`.
    pub(super) fn advance(&mut self, dst: Reg, iterator: Iterator, exhausted: Label, is_wanted: bool) {
        let Iterator { object, next, cursor, is_async, position } = iterator;
        let is_array = self.code.label();
        let stepped = self.code.label();
        self.at(position);
        if let Some(cursor) = cursor {
            self.code.jump_if_special(cursor, Special::Undefined, false, is_array);
        }
        self.code.call_method(dst, next, object, &[]);
        if is_async {
            self.await_value(dst, dst);
        }
        self.require_result(dst);
        self.jump_if_done(dst, exhausted);
        if is_wanted {
            self.get_named(dst, dst, "value");
        }
        if let Some(cursor) = cursor {
            self.code.jump(stepped);
            self.code.bind(is_array);
            self.code.array_step(dst, object, cursor);
            self.code.jump_if_special(dst, Special::Hole, true, exhausted);
            self.code.inc(cursor, cursor);
        }
        self.code.bind(stepped);
    }

    pub(super) fn jump_if_done(&mut self, result: Reg, target: Label) {
        self.scoped(|e| {
            let done = e.temp();
            e.get_named(done, result, "done");
            e.code.jump_if_truthy(done, true, target);
        });
    }

    /// Closing asks anew, since what ran meanwhile may have given array iterators a `return`.
    pub(super) fn jump_if_iteration_plain(&mut self, target: Label) {
        self.scoped(|e| {
            let is_plain = e.produce(|code, dst| code.is_iteration_plain(dst));
            e.code.jump_if_special(is_plain, Special::True, true, target);
        });
    }

    /// [IteratorClose](https://tc39.es/ecma262/#sec-iteratorclose), unless the register `done` is true.
    /// It closes `quietly` while an exception is on its way.
    pub(super) fn close_iterator(&mut self, iterator: Iterator, done: Option<Reg>, quietly: bool) {
        self.at(iterator.position);
        self.skippable(|e, closed| {
            if let Some(done) = done {
                e.code.jump_if_special(done, Special::True, true, closed);
            }
            if let Some(cursor) = iterator.cursor {
                e.skippable(|e, has_iterator| {
                    e.code.jump_if_special(cursor, Special::Undefined, true, has_iterator);
                    e.jump_if_iteration_plain(closed);
                    e.code.iterator_at(iterator.object, iterator.object, cursor);
                });
            }
            if !iterator.is_async {
                return e.code.close_iterator(iterator.object, quietly);
            }
            let result = e.temp();
            let close = |e: &mut Self| {
                e.get_named(result, iterator.object, "return");
                e.code.jump_if_nullish(result, true, closed);
                e.code.call_method(result, result, iterator.object, &[]);
                e.await_value(result, result);
            };
            if quietly {
                e.attempt(result, close, |_| {});
            } else {
                close(e);
                e.require_result(result);
            }
        });
    }

    /// Emits `body`, and closes the iterator if that throws or jumps out.
    pub(super) fn closing(&mut self, iterator: Iterator, done: Option<Reg>, body: impl FnOnce(&mut Self)) {
        self.closing_with(|e, quietly| e.close_iterator(iterator, done, quietly), body);
    }

    pub(super) fn closing_with(&mut self, close: impl Fn(&mut Self, bool), body: impl FnOnce(&mut Self)) {
        let mut handler = None;
        let (value, exits) = self.intercepting_exits(|e| handler = Some(e.catching(body)));
        self.skippable(|e, end| {
            e.code.jump(end);
            e.code.bind(handler.expect("set with the body"));
            e.code.catch(value);
            close(e, true);
            e.code.throw(value);
            for (exit, label) in exits {
                e.code.bind(label);
                e.scoped(|e| close(e, false));
                e.leave(exit, Some(value));
            }
        });
    }
}
