//! Unary and binary operators, for their values.

use colobus_abi::Special;
use colobus_syntax::ast::{BinaryOp, Expr, ExprKind, Operation, UnaryOp};
use colobus_syntax::{Arena, Context};

use super::Emitter;
use super::literal::as_int;
use super::reference::Reference;
use super::variable::Storage;
use crate::{Reg, RegOrInt, Span};

/// The operator that gives the same result with its operands exchanged, when one is an integer.
fn mirrored(op: BinaryOp) -> Option<BinaryOp> {
    use BinaryOp::*;
    match op {
        Multiply | BitAnd | BitOr | BitXor | Equal | NotEqual | StrictEqual | StrictNotEqual => Some(op),
        Less => Some(Greater),
        Greater => Some(Less),
        LessEqual => Some(GreaterEqual),
        GreaterEqual => Some(LessEqual),
        _ => None,
    }
}

impl<'e> Emitter<'_> {
    pub(super) fn unary(&mut self, dst: Reg, op: UnaryOp, operand: &'e Expr<'e>, whole: &'e Expr<'e>) {
        if self.is_literal(whole) {
            return self.primitive(dst, whole);
        }
        let value = match op {
            UnaryOp::Delete => return self.delete(dst, operand),
            UnaryOp::Void => {
                self.effect(operand);
                return self.code.load_special(dst, Special::Undefined);
            }
            UnaryOp::Typeof => self.typeof_operand(operand),
            _ => self.value(operand),
        };
        self.at(whole.span.start);
        match op {
            UnaryOp::Minus => self.code.neg(dst, value),
            UnaryOp::Plus => self.code.to_number(dst, value),
            UnaryOp::BitNot => self.code.bit_not(dst, value),
            UnaryOp::Not => self.code.not(dst, value),
            _ => self.code.type_of(dst, value),
        }
    }

    /// Like [`Self::value`], but a global that does not exist is undefined.
    pub(super) fn typeof_operand(&mut self, operand: &'e Expr<'e>) -> Reg {
        let ExprKind::Identifier(name) = operand.kind else { return self.value(operand) };
        match self.name_reference(name, operand.span.start) {
            Reference::Variable { place, object, .. } if matches!(place.storage, Storage::Global) => {
                let dst = self.temp();
                let name = self.name(name);
                self.either_binding(
                    object,
                    |e, object| e.code.get_binding(dst, object, name, false),
                    |e| e.code.get_global(dst, name, true),
                );
                dst
            }
            reference => self.reference_value(reference, Span::default()),
        }
    }

    pub(super) fn binary(&mut self, dst: Reg, first: &'e Expr<'e>, rest: &'e [Operation<'e>]) {
        let (last, earlier) = rest.split_last().expect("there is an operator");
        if earlier.is_empty()
            && let Some((test, value, holds)) = self.simple_test(first, last)
        {
            self.test_into(dst, test, value);
            if !holds {
                self.code.not(dst, dst);
            }
            return;
        }
        let (op, lhs, rhs) = self.last_operands(first, earlier, last);
        self.apply(dst, op, lhs, rhs);
    }

    /// Evaluates a run of operators, up to the operands of the last.
    pub(super) fn last_operands(
        &mut self,
        first: &'e Expr<'e>,
        earlier: &'e [Operation<'e>],
        last: &'e Operation<'e>,
    ) -> (BinaryOp, Reg, RegOrInt) {
        let Some((second, middle)) = earlier.split_first() else { return self.first_operands(first, last) };
        let total = self.temp();
        self.scoped(|e| e.binary(total, first, std::slice::from_ref(second)));
        self.accumulate(total, first, middle);
        (last.op, total, self.right_operand(first, last))
    }

    /// Applies operations to the `total` of a run that starts with `first`.
    fn accumulate(&mut self, total: Reg, first: &Expr, operations: &'e [Operation<'e>]) {
        for next in operations {
            if !self.can_descend(next.operand.span) {
                break;
            }
            if let ExprKind::DeferredOperations(context) = next.operand.kind {
                self.accumulate_deferred(total, first, next.operand.span, context);
                continue;
            }
            self.scoped(|e| {
                let rhs = e.right_operand(first, next);
                e.apply(total, next.op, total, rhs);
            });
        }
    }

    #[inline(never)]
    fn accumulate_deferred(&mut self, total: Reg, first: &Expr, span: Span, context: Context) {
        let arena = Arena::new();
        let run = self.unit.rereader(self.source).operations(&arena, span, context, self.stack);
        if let Some(run) = self.unless_failed(run) {
            self.accumulate(total, first, run);
        }
    }

    fn first_operands(&mut self, first: &'e Expr<'e>, next: &'e Operation<'e>) -> (BinaryOp, Reg, RegOrInt) {
        if let (Some(int), Some(op)) = (as_int(first), mirrored(next.op)) {
            let lhs = self.value(next.operand);
            self.at_operation(first, next);
            return (op, lhs, int.into());
        }
        let lhs = self.operand(first, next.operand.span);
        (next.op, lhs, self.right_operand(first, next))
    }

    fn right_operand(&mut self, first: &Expr, operation: &'e Operation<'e>) -> RegOrInt {
        let rhs = self.int_or_operand(operation.operand, Span::default());
        self.at_operation(first, operation);
        rhs
    }

    fn at_operation(&mut self, first: &Expr, operation: &Operation) {
        self.code
            .position(operation.position, Span::new(self.outer_start(first), operation.operand.span.end));
    }

    pub(super) fn in_register(&mut self, operand: RegOrInt) -> Reg {
        match operand {
            RegOrInt::Reg(reg) => reg,
            RegOrInt::Int(int) => self.produce(|code, dst| code.move_op(dst, int)),
        }
    }

    pub(super) fn apply(&mut self, dst: Reg, op: BinaryOp, lhs: Reg, rhs: RegOrInt) {
        use BinaryOp::*;
        let code = &mut self.code;
        match op {
            Add => code.add(dst, lhs, rhs),
            Subtract => code.sub(dst, lhs, rhs),
            Multiply => code.mul(dst, lhs, rhs),
            Divide => code.div(dst, lhs, rhs),
            Remainder => code.rem(dst, lhs, rhs),
            Power => code.pow(dst, lhs, rhs),
            BitAnd => code.bit_and(dst, lhs, rhs),
            BitOr => code.bit_or(dst, lhs, rhs),
            BitXor => code.bit_xor(dst, lhs, rhs),
            ShiftLeft => code.shl(dst, lhs, rhs),
            ShiftRight => code.shr(dst, lhs, rhs),
            ShiftRightUnsigned => code.ushr(dst, lhs, rhs),
            Equal | NotEqual => code.equal(dst, lhs, rhs),
            StrictEqual | StrictNotEqual => code.strict_equal(dst, lhs, rhs),
            Less => code.less(dst, lhs, rhs),
            LessEqual => code.less_equal(dst, lhs, rhs),
            Greater => code.greater(dst, lhs, rhs),
            GreaterEqual => code.greater_equal(dst, lhs, rhs),
            In => {
                let object = self.in_register(rhs);
                self.code.in_op(dst, lhs, object);
            }
            Instanceof => {
                let constructor = self.in_register(rhs);
                self.code.instance_of(dst, lhs, constructor);
            }
        }
        if matches!(op, NotEqual | StrictNotEqual) {
            self.code.not(dst, dst);
        }
    }
}
