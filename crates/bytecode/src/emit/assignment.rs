//! Assignments, `++` and `--`. Each has a destination only if its value is wanted.

use colobus_abi::ErrorKind;
use colobus_syntax::ast::{BinaryOp, Expr, ExprKind, LogicalOp, Pattern};

use super::Emitter;
use super::function::Naming;
use super::pattern::Binds;
use super::reference::Reference;
use super::variable::{Place, Storage};
use crate::{Reg, Span};

/// An assignment like `[a, b] = [b, a]` makes no array if it has at most this many values.
const MOST_EXCHANGED: usize = 16;

impl<'e> Emitter<'_> {
    pub(super) fn assignment(&mut self, dst: Option<Reg>, expr: &'e Expr<'e>) {
        match expr.kind {
            ExprKind::Assign(target, value) => self.assign(dst, target, value),
            ExprKind::CompoundAssign(op, target, value) => self.compound_assign(dst, op, target, value),
            ExprKind::LogicalAssign(op, target, value) => self.logical_assign(dst, op, target, value),
            ExprKind::Update { increment, prefix, target } => self.update(dst, increment, prefix, target),
            _ => unreachable!("the expression is an assignment"),
        }
    }

    fn deliver(&mut self, dst: Option<Reg>, value: Reg) {
        if let Some(dst) = dst {
            self.copy(dst, value);
        }
    }

    /// Assigns what `fill` writes as its last step.
    fn put_with(&mut self, dst: Option<Reg>, reference: Reference, fill: impl FnOnce(&mut Self, Reg)) {
        let value =
            reference.register().or(dst.filter(|&dst| self.is_temp(dst))).unwrap_or_else(|| self.temp());
        fill(self, value);
        self.put(reference, value);
        self.deliver(dst, value);
    }

    pub(super) fn assign(&mut self, dst: Option<Reg>, target: &'e Pattern<'e>, source: &'e Expr<'e>) {
        if let (None, Pattern::Array { elements, rest: None, .. }, ExprKind::Array { elements: values, .. }) =
            (dst, target, source.kind)
            && elements.len() == values.len()
            && values.len() <= MOST_EXCHANGED
            && !values.iter().any(|value| matches!(value.kind, ExprKind::Spread(_) | ExprKind::Hole))
        {
            return self.exchange(elements, values, source.span);
        }
        let Some((reference, naming)) = self.pattern_reference(target, source.span) else {
            let value = self.operand(source, target.span());
            self.destructure(target, Binds::Assigned, value, source.span);
            return self.deliver(dst, value);
        };
        match self.static_place(source).and_then(|place| place.readable()) {
            Some(value) => {
                self.put(reference, value);
                self.deliver(dst, value);
            }
            None => self.put_with(dst, reference, |e, value| {
                e.resolving(reference, |e| e.named(value, source, naming))
            }),
        }
    }

    /// Strict code may not assign to a global that came to exist only while `evaluate` ran.
    fn resolving(&mut self, reference: Reference, evaluate: impl FnOnce(&mut Self)) {
        let name = match reference {
            Reference::Variable {
                place: Place { name, storage: Storage::Global, .. }, object: None, ..
            } if self.is_strict && !self.origin.globals.contains(&name) => name,
            _ => return evaluate(self),
        };
        let constant = self.name(name);
        let exists = self.produce(|code, dst| code.has_global(dst, constant));
        evaluate(self);
        self.at_reference(reference);
        self.skippable(|e, resolved| {
            e.code.jump_if_truthy(exists, true, resolved);
            e.throw(ErrorKind::ReferenceError, &format!("{} is not defined", e.unit.names.text(name)));
        });
    }

    fn compound_assign(
        &mut self,
        dst: Option<Reg>,
        op: BinaryOp,
        target: &'e Expr<'e>,
        source: &'e Expr<'e>,
    ) {
        let reference = self.reference(target, source.span);
        let reference = self.settle_key(reference);
        let old = self.reference_value(reference, source.span);
        let rhs = self.int_or_operand(source, Span::default());
        self.at(target.span.start);
        self.put_with(dst, reference, |e, value| e.apply(value, op, old, rhs));
    }

    fn logical_assign(
        &mut self,
        dst: Option<Reg>,
        op: LogicalOp,
        target: &'e Expr<'e>,
        source: &'e Expr<'e>,
    ) {
        let naming = match target.kind {
            ExprKind::Identifier(name) if !target.parenthesized.get() => Naming::Name(name),
            _ => Naming::Anonymous,
        };
        let reference = self.reference(target, source.span);
        let reference = self.settle_key(reference);
        let value = reference.register().unwrap_or_else(|| self.temp());
        self.get(value, reference);
        self.skippable(|e, end| {
            e.short_circuit(op, value, end);
            e.named(value, source, naming);
            e.put(reference, value);
        });
        self.deliver(dst, value);
    }

    fn update(&mut self, dst: Option<Reg>, increment: bool, prefix: bool, target: &'e Expr<'e>) {
        let reference = self.reference(target, Span::default());
        let reference = self.settle_key(reference);
        let mut old = self.reference_value(reference, Span::default());
        self.at(target.span.start);
        let postfix = dst.filter(|_| !prefix);
        if let Some(dst) = postfix {
            let numeric = self.scratch(dst);
            self.code.to_numeric(numeric, std::mem::replace(&mut old, numeric));
        }
        self.put_with(dst.filter(|_| prefix), reference, |e, value| {
            if increment { e.code.inc(value, old) } else { e.code.dec(value, old) }
        });
        self.deliver(postfix, old);
    }
}
