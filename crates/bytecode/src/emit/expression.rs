//! The ways to ask for an expression: into a register, in whichever register has it, or for its effects.

use colobus_abi::Special;
use colobus_syntax::ast::{Expr, ExprKind, LogicalOp, UnaryOp};
use colobus_syntax::scope::Target;
use colobus_syntax::{Arena, Context, Name};

use super::Emitter;
use super::function::Naming;
use super::literal::as_int;
use super::variable::Place;
use crate::{Label, Reg, RegOrInt, Span};

impl<'e> Emitter<'_> {
    /// Evaluates into a new temporary.
    pub(super) fn temporary(&mut self, expr: &'e Expr<'e>) -> Reg {
        let dst = self.temp();
        self.expr(dst, expr);
        dst
    }

    /// Evaluates into a register that must be read before anything else is evaluated.
    pub(super) fn value(&mut self, expr: &'e Expr<'e>) -> Reg {
        self.operand(expr, Span::default())
    }

    /// Evaluates into a register that keeps the value `during` the evaluation of a span.
    pub(super) fn operand(&mut self, expr: &'e Expr<'e>, during: Span) -> Reg {
        let Some(place) = self.static_place(expr) else { return self.temporary(expr) };
        self.stable(place, during).unwrap_or_else(|| {
            let dst = self.temp();
            self.at(expr.span.start);
            self.read(dst, place);
            dst
        })
    }

    pub(super) fn int_or_operand(&mut self, expr: &'e Expr<'e>, during: Span) -> RegOrInt {
        as_int(expr).map_or_else(|| self.operand(expr, during).into(), RegOrInt::Int)
    }

    /// The register of a variable that nothing assigns to `during` a span.
    pub(super) fn stable(&self, place: Place, during: Span) -> Option<Reg> {
        place.readable().filter(|_| place.id.is_some_and(|id| !self.scopes.is_assigned_in(id, during)))
    }

    /// The variable that an expression names, unless `with` or `eval` may have something to say.
    pub(super) fn static_place(&self, expr: &Expr) -> Option<Place> {
        match expr.kind {
            ExprKind::This => Some(self.fixed_place(Name::THIS)),
            ExprKind::NewTarget => Some(self.fixed_place(Name::NEW_TARGET)),
            ExprKind::Identifier(name) => {
                let resolution = self.scopes.resolve(self.scope, name);
                resolution.dynamic.is_empty().then(|| self.place(name, resolution.target))
            }
            _ => None,
        }
    }

    /// The value of `null`, `true`, `false`, `void 0` and the global `undefined`.
    pub(super) fn as_special(&self, expr: &Expr) -> Option<Special> {
        match expr.kind {
            ExprKind::Null => Some(Special::Null),
            ExprKind::Boolean(true) => Some(Special::True),
            ExprKind::Boolean(false) => Some(Special::False),
            ExprKind::Hole => Some(Special::Hole),
            ExprKind::Unary(UnaryOp::Void, Expr { kind: ExprKind::Number(_), .. }) => {
                Some(Special::Undefined)
            }
            ExprKind::Identifier(Name::UNDEFINED) => {
                let resolution = self.scopes.resolve(self.scope, Name::UNDEFINED);
                (resolution.dynamic.is_empty() && matches!(resolution.target, Target::Global))
                    .then_some(Special::Undefined)
            }
            _ => None,
        }
    }

    pub(super) fn expr(&mut self, dst: Reg, expr: &'e Expr<'e>) {
        if self.can_descend(expr.span) {
            self.scoped(|e| e.evaluate(dst, expr));
        }
    }

    fn evaluate(&mut self, dst: Reg, expr: &'e Expr<'e>) {
        use ExprKind::*;
        let span = expr.span;
        match expr.kind {
            Null | Boolean(_) | Hole | Number(_) | BigInt | String => self.primitive(dst, expr),
            RegExp { pattern, flags } => self.regexp(dst, pattern, flags),
            Template(template) => self.template(dst, template),
            Array { elements, .. } => self.array(dst, elements, span),
            Object { properties, .. } => self.object(dst, properties, span),
            Tuple(elements) => self.tuple_literal(dst, elements),
            Record(fields) => self.record_literal(dst, fields),
            Function(id) => self.closure(dst, id, Naming::Anonymous),
            Class(class) => self.class(dst, class, Naming::Anonymous),
            This | NewTarget | Identifier(_) => self.variable(dst, expr),
            ImportMeta => {
                let module = self.pseudo(Name::IMPORT_META);
                self.code.import_meta(dst, module);
            }
            Import { specifier, options } => self.import_call(dst, specifier, options, span),
            Unary(op, operand) => self.unary(dst, op, operand, expr),
            Binary { first, rest } => self.binary(dst, first, rest),
            PrivateIn(name, object) => self.private_in(dst, name, object),
            Logical(op, operands) => self.logical(dst, op, operands),
            Conditional { arms, otherwise } => self.conditional(arms, otherwise, |e, arm| e.expr(dst, arm)),
            Sequence(list) => {
                let last = self.all_but_last(list);
                self.expr(dst, last);
            }
            Assign(..) | CompoundAssign(..) | LogicalAssign(..) | Update { .. } => {
                self.assignment(Some(dst), expr)
            }
            Chain { base, links } => self.chain(dst, base, links, None),
            New { callee, arguments } => self.new_expression(dst, callee, arguments, span),
            Yield(operand) => self.yield_value(dst, operand),
            YieldAll(operand) => self.yield_all(dst, operand),
            Await(operand) => {
                let value = self.value(operand);
                self.at(span.start);
                self.await_value(dst, value);
            }
            Super | Spread(_) | Deferred(_) | DeferredOperations(_) => {
                unreachable!("handled with the expression around it")
            }
        }
    }

    fn variable(&mut self, dst: Reg, expr: &'e Expr<'e>) {
        match self.static_place(expr) {
            Some(place) => {
                if place.readable().is_none() {
                    self.at(expr.span.start);
                }
                self.read(dst, place);
            }
            None => {
                let reference = self.reference(expr, Span::default());
                self.get(dst, reference);
            }
        }
    }

    fn import_call(&mut self, dst: Reg, specifier: &'e Expr<'e>, options: Option<&'e Expr<'e>>, span: Span) {
        let specifier = self.operand(specifier, span);
        let options = match options {
            Some(options) => self.value(options),
            None => self.special(Special::Undefined),
        };
        let referrer = self.string(self.source.referrer());
        self.at(span.start);
        self.code.import_call(dst, referrer, specifier, options);
    }

    pub(super) fn effect(&mut self, expr: &'e Expr<'e>) {
        use ExprKind::*;
        if !self.can_descend(expr.span) {
            return;
        }
        self.scoped(|e| match expr.kind {
            Null | Boolean(_) | Number(_) | String | Function(_) => {}
            Assign(..) | CompoundAssign(..) | LogicalAssign(..) | Update { .. } => e.assignment(None, expr),
            Unary(UnaryOp::Void | UnaryOp::Not, operand) => e.effect(operand),
            Deferred(context) => e.deferred_effects(expr.span, context),
            Sequence(list) => {
                for item in list {
                    e.effect(item);
                }
            }
            Conditional { arms, otherwise } => e.conditional(arms, otherwise, Self::effect),
            Logical(op @ (LogicalOp::And | LogicalOp::Or), [tests @ .., last]) => e.skippable(|e, end| {
                for test in tests {
                    e.branch(test, op == LogicalOp::Or, end);
                }
                e.effect(last);
            }),
            _ => _ = e.value(expr),
        });
    }

    #[inline(never)]
    fn deferred_effects(&mut self, span: Span, context: Context) {
        let arena = Arena::new();
        let run = self.unit.rereader(self.source).elements(&arena, span, context, self.stack);
        for item in self.unless_failed(run).unwrap_or_default() {
            self.effect(item);
        }
    }

    /// Evaluates the start of a sequence, and gives its last expression.
    pub(super) fn all_but_last(&mut self, list: &'e [&'e Expr<'e>]) -> &'e Expr<'e> {
        let (last, rest) = list.split_last().expect("a sequence is not empty");
        for item in rest {
            self.effect(item);
        }
        last
    }

    pub(super) fn conditional(
        &mut self,
        arms: &'e [(&'e Expr<'e>, &'e Expr<'e>)],
        otherwise: &'e Expr<'e>,
        mut emit: impl FnMut(&mut Self, &'e Expr<'e>),
    ) {
        self.skippable(|e, end| {
            for &(test, arm) in arms {
                if !e.can_descend(test.span) {
                    break;
                }
                e.skippable(|e, next| {
                    e.branch(test, false, next);
                    emit(e, arm);
                    e.code.jump(end);
                });
            }
            emit(e, otherwise);
        });
    }

    /// Jumps if a logical operator need not look past this value.
    pub(super) fn short_circuit(&mut self, op: LogicalOp, value: Reg, target: Label) {
        match op {
            LogicalOp::Coalesce => self.code.jump_if_nullish(value, false, target),
            _ => self.code.jump_if_truthy(value, op == LogicalOp::Or, target),
        }
    }

    fn logical(&mut self, dst: Reg, op: LogicalOp, operands: &'e [&'e Expr<'e>]) {
        let value = self.scratch(dst);
        self.skippable(|e, end| {
            for (index, operand) in operands.iter().enumerate() {
                if !e.can_descend(operand.span) {
                    break;
                }
                if index > 0 {
                    e.short_circuit(op, value, end);
                }
                e.expr(value, operand);
            }
        });
        self.copy(dst, value);
    }
}
