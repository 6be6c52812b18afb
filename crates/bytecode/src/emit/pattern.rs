//! Binding and assigning through patterns.

use colobus_abi::Special;
use colobus_syntax::ast::{Exprs, Pattern, PatternElement, PropertyKey};
use smallvec::SmallVec;

use super::Emitter;
use super::function::Naming;
use super::iteration::{Iterator, Protocol};
use super::reference::Reference;
use crate::{Reg, Span};

/// What a pattern does to the variables that it names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binds {
    Declared,
    Assigned,
}

impl<'e> Emitter<'_> {
    /// The target of an assignment, unless it is an array or object pattern.
    pub(super) fn pattern_reference(
        &mut self,
        target: &'e Pattern<'e>,
        during: Span,
    ) -> Option<(Reference, Naming)> {
        match target {
            Pattern::Identifier(it) => {
                Some((self.name_reference(it.name, it.span.start), Naming::Name(it.name)))
            }
            Pattern::Expr(expr) => Some((self.reference(expr, during), Naming::Target(expr.span))),
            _ => None,
        }
    }

    /// `value` is a register that the pattern does not assign to.
    pub(super) fn bind(&mut self, target: &'e Pattern<'e>, binds: Binds, value: Reg) {
        self.element(&PatternElement { target, default: None }, binds, |_| value);
    }

    /// Evaluates a target, then its value by `fetch`, then its default if that is needed, and binds.
    fn element(&mut self, element: &PatternElement<'e>, binds: Binds, fetch: impl FnOnce(&mut Self) -> Reg) {
        self.scoped(|e| {
            let during = element.default.map_or_else(Span::default, |default| default.span);
            let reference =
                (binds == Binds::Assigned).then(|| e.pattern_reference(element.target, during)).flatten();
            let value = fetch(e);
            e.apply_default(element, value);
            match (reference, element.target) {
                (Some((reference, _)), _) => e.put(reference, value),
                (None, Pattern::Identifier(it)) => e.initialize(e.declared(it.name), value),
                (None, pattern) => e.destructure(pattern, binds, value, Span::default()),
            }
        });
    }

    /// Replaces an undefined `value` with the element's default.
    pub(super) fn apply_default(&mut self, element: &PatternElement<'e>, value: Reg) {
        let Some(default) = element.default else { return };
        let naming = if let Pattern::Identifier(it) = element.target {
            Naming::Name(it.name)
        } else {
            Naming::Anonymous
        };
        self.skippable(|e, is_given| {
            e.code.jump_if_special(value, Special::Undefined, false, is_given);
            e.named(value, default, naming);
        });
    }

    /// Takes `value` apart. `subject` is its source text, if it has any.
    pub(super) fn destructure(&mut self, pattern: &'e Pattern<'e>, binds: Binds, value: Reg, subject: Span) {
        let span = pattern.span();
        if !self.can_descend(span) {
            return;
        }
        self.at(span.start);
        match *pattern {
            Pattern::Object { properties, rest, .. } => self.object_pattern(properties, rest, binds, value),
            Pattern::Array { elements, rest, .. } => {
                let subject =
                    if subject == Span::default() { Span::new(span.start, span.start) } else { subject };
                let object = self.produce(|code, dst| code.move_op(dst, value));
                let iterator = self.open_iterator(object, Protocol::ArrayOrSync, subject);
                self.array_pattern(elements, rest, binds, iterator);
            }
            _ => unreachable!("other targets are references"),
        }
    }

    /// The register into which to fetch an element's value: its variable's, if nothing could tell.
    fn landing(&mut self, element: &PatternElement, binds: Binds) -> Reg {
        let home = match (element.target, element.default, binds) {
            (Pattern::Identifier(it), None, Binds::Declared) => {
                self.locals[self.declared(it.name).0 as usize].home
            }
            _ => None,
        };
        home.unwrap_or_else(|| self.temp())
    }

    fn object_pattern(
        &mut self,
        properties: &'e [(PropertyKey<'e>, PatternElement<'e>)],
        rest: Option<&'e Pattern<'e>>,
        binds: Binds,
        source: Reg,
    ) {
        // Reading a property fails by itself, and says which.
        if !matches!((properties.first(), binds), (Some((PropertyKey::Name(_), _)), Binds::Declared)) {
            self.require("Cannot destructure null or undefined", |code, ok| {
                code.jump_if_nullish(source, false, ok)
            });
        }
        let taken = rest.map(|_| self.produce(|code, dst| code.new_array(dst, &[])));
        for (key, element) in properties {
            if !self.can_descend(element.target.span()) {
                break;
            }
            self.scoped(|e| {
                let key = e.property_key(key);
                if let Some(taken) = taken {
                    let key = e.key_register(key);
                    e.code.append_elements(taken, &[key]);
                }
                e.element(element, binds, |e| {
                    let dst = e.landing(element, binds);
                    e.at(element.target.span().start);
                    e.get_keyed(dst, source, key);
                    dst
                });
            });
        }
        if let Some((target, taken)) = rest.zip(taken) {
            self.element(&PatternElement { target, default: None }, binds, |e| {
                let names = e.name_list([]);
                let copy = e.produce(|code, dst| code.new_object(dst, names, 0, &[]));
                e.code.copy_properties(copy, source, taken);
                copy
            });
        }
    }

    fn array_pattern(
        &mut self,
        elements: &'e [Option<PatternElement<'e>>],
        rest: Option<&'e Pattern<'e>>,
        binds: Binds,
        iterator: Iterator,
    ) {
        // True while a step is under way too, since an iterator that throws is not closed.
        let done = self.special(Special::False);
        let body = |e: &mut Self| {
            for element in elements {
                if !e.can_descend(e.unit.code.span) {
                    break;
                }
                match element {
                    Some(element) => e.element(element, binds, |e| e.next_element(iterator, done, true)),
                    None => e.scoped(|e| _ = e.next_element(iterator, done, false)),
                }
            }
            if let Some(target) = rest {
                e.element(&PatternElement { target, default: None }, binds, |e| e.remaining(iterator, done));
            }
        };
        let is_plain =
            |target: &Pattern| binds == Binds::Declared && matches!(target, Pattern::Identifier(_));
        let mut items = elements.iter().flatten();
        if items.all(|item| item.default.is_none() && is_plain(item.target)) && rest.is_none_or(is_plain) {
            body(self);
        } else {
            self.closing(iterator, Some(done), body);
        }
        if rest.is_none() {
            self.close_iterator(iterator, Some(done), false);
        }
    }

    /// `[a, b] = [b, a]`. The array is made only if a script could observe its iteration.
    pub(super) fn exchange(
        &mut self,
        elements: &'e [Option<PatternElement<'e>>],
        values: Exprs<'e>,
        span: Span,
    ) {
        let values: SmallVec<[Reg; 4]> = values.iter().map(|value| self.temporary(value)).collect();
        let is_plain = self.produce(|code, dst| code.is_iteration_plain(dst));
        let done = self.special(Special::True);
        // Both ways must set the iterator's registers, or they would seem live from the function's start.
        let array = self.special(Special::Undefined);
        let next = self.special(Special::Undefined);
        let opened = self.code.label();
        self.code.jump_if_special(is_plain, Special::True, true, opened);
        self.code.new_array(array, &values);
        let iterator = self.open_iterator_in(array, next, Protocol::Sync, span);
        self.code.load_special(done, Special::False);
        self.code.bind(opened);
        let cursor = self.produce(|code, dst| code.move_op(dst, 0));
        let close = |e: &mut Self, quietly| {
            e.skippable(|e, is_ready| {
                e.code.jump_if_special(is_plain, Special::True, false, is_ready);
                e.jump_if_iteration_plain(is_ready);
                e.code.new_array(array, &values);
                e.code.iterator_at(array, array, cursor);
                e.code.load_special(done, Special::False);
            });
            e.close_iterator(iterator, Some(done), quietly);
        };
        self.closing_with(close, |e| {
            for ((element, &value), taken) in elements.iter().zip(&values).zip(1..) {
                let fetch = |e: &mut Self| {
                    e.code.move_op(cursor, taken);
                    e.skippable(|e, fetched| {
                        e.code.jump_if_special(is_plain, Special::True, true, fetched);
                        let next = e.next_element(iterator, done, element.is_some());
                        e.copy(value, next);
                    });
                    value
                };
                match element {
                    Some(element) => e.element(element, Binds::Assigned, fetch),
                    None => _ = e.scoped(fetch),
                }
            }
        });
        close(self, false);
    }

    fn next_element(&mut self, iterator: Iterator, done: Reg, is_wanted: bool) -> Reg {
        let value = self.temp();
        self.skippable(|e, end| {
            e.skippable(|e, exhausted| {
                e.code.jump_if_special(done, Special::True, true, exhausted);
                e.code.load_special(done, Special::True);
                e.advance(value, iterator, exhausted, is_wanted);
                e.code.load_special(done, Special::False);
                e.code.jump(end);
            });
            e.code.load_special(value, Special::Undefined);
        });
        value
    }

    fn remaining(&mut self, iterator: Iterator, done: Reg) -> Reg {
        let array = self.produce(|code, dst| code.new_array(dst, &[]));
        let value = self.temp();
        self.skippable(|e, end| {
            e.code.jump_if_special(done, Special::True, true, end);
            e.code.load_special(done, Special::True);
            e.repeat(|e, exhausted| {
                e.step_iterator(value, iterator, exhausted);
                e.code.append_elements(array, &[value]);
            });
        });
        array
    }
}
