//! Expressions that are evaluated in order to jump.

use colobus_abi::{Special, TypeName};
use colobus_syntax::ast::{BinaryOp, Expr, ExprKind, LogicalOp, Operation, UnaryOp};

use super::Emitter;
use crate::{Label, Reg};

/// A comparison with a literal that needs no inline cache.
#[derive(Clone, Copy)]
pub(super) enum Test {
    Is(Special),
    Nullish,
    TypeOf(TypeName),
}

impl<'e> Emitter<'_> {
    /// Jumps if the expression's truth is `sense`.
    pub(super) fn branch(&mut self, expr: &'e Expr<'e>, sense: bool, target: Label) {
        if !self.can_descend(expr.span) {
            return;
        }
        self.scoped(|e| match expr.kind {
            ExprKind::Boolean(truth) => e.jump_when(truth == sense, target),
            ExprKind::Number(number) => e.jump_when((number != 0.0) == sense, target),
            ExprKind::Unary(UnaryOp::Not, operand) => e.branch(operand, !sense, target),
            ExprKind::Sequence(list) => {
                let last = e.all_but_last(list);
                e.branch(last, sense, target);
            }
            ExprKind::Logical(op @ (LogicalOp::And | LogicalOp::Or), [tests @ .., last]) => {
                e.skippable(|e, end| {
                    let deciding = op == LogicalOp::Or;
                    for test in tests {
                        e.branch(test, deciding, if deciding == sense { target } else { end });
                    }
                    e.branch(last, sense, target);
                })
            }
            ExprKind::Binary { first, rest: [earlier @ .., last] } => {
                e.compare(first, earlier, last, sense, target)
            }
            _ => {
                let value = e.value(expr);
                e.code.jump_if_truthy(value, sense, target);
            }
        });
    }

    fn jump_when(&mut self, is_taken: bool, target: Label) {
        if is_taken {
            self.code.jump(target);
        }
    }

    /// Goes back to a loop's `head`, by a single jump, if the test holds. `end` is what comes next.
    pub(super) fn back_edge(&mut self, mut test: &'e Expr<'e>, head: Label, end: Label) {
        self.waypoint(crate::WaypointKind::Statement, test.span.start);
        while let ExprKind::Logical(LogicalOp::And, [tests @ .., last]) = test.kind {
            for test in tests {
                self.branch(test, false, end);
            }
            test = last;
        }
        let mut core = test;
        while let ExprKind::Unary(UnaryOp::Not, operand) = core.kind {
            core = operand;
        }
        if matches!(core.kind, ExprKind::Logical(..) | ExprKind::Sequence(_)) {
            self.branch(test, false, end);
            self.code.jump(head);
        } else {
            self.branch(test, true, head);
        }
    }

    fn compare(
        &mut self,
        first: &'e Expr<'e>,
        earlier: &'e [Operation<'e>],
        last: &'e Operation<'e>,
        sense: bool,
        target: Label,
    ) {
        if earlier.is_empty()
            && let Some((test, value, holds)) = self.simple_test(first, last)
        {
            return self.jump_on_test(test, value, sense == holds, target);
        }
        let (op, lhs, rhs) = self.last_operands(first, earlier, last);
        let code = &mut self.code;
        match op {
            BinaryOp::Equal => code.jump_if_equal(lhs, rhs, sense, target),
            BinaryOp::NotEqual => code.jump_if_equal(lhs, rhs, !sense, target),
            BinaryOp::StrictEqual => code.jump_if_strict_equal(lhs, rhs, sense, target),
            BinaryOp::StrictNotEqual => code.jump_if_strict_equal(lhs, rhs, !sense, target),
            BinaryOp::Less => code.jump_if_less(lhs, rhs, sense, target),
            BinaryOp::LessEqual => code.jump_if_less_equal(lhs, rhs, sense, target),
            BinaryOp::Greater => code.jump_if_greater(lhs, rhs, sense, target),
            BinaryOp::GreaterEqual => code.jump_if_greater_equal(lhs, rhs, sense, target),
            _ => {
                let result = self.scratch(lhs);
                self.apply(result, op, lhs, rhs);
                self.code.jump_if_truthy(result, sense, target);
            }
        }
    }

    /// If a comparison is a [`Test`], evaluates its subject. The flag is false for `!=` and `!==`.
    pub(super) fn simple_test(
        &mut self,
        lhs: &'e Expr<'e>,
        operation: &Operation<'e>,
    ) -> Option<(Test, Reg, bool)> {
        let (is_strict, holds) = match operation.op {
            BinaryOp::Equal => (false, true),
            BinaryOp::NotEqual => (false, false),
            BinaryOp::StrictEqual => (true, true),
            BinaryOp::StrictNotEqual => (true, false),
            _ => return None,
        };
        [(lhs, operation.operand), (operation.operand, lhs)].into_iter().find_map(|(subject, literal)| {
            if let (ExprKind::Unary(UnaryOp::Typeof, operand), ExprKind::String) =
                (subject.kind, literal.kind)
            {
                return Some((self.type_test(literal)?, self.typeof_operand(operand), holds));
            }
            let test = match self.as_special(literal)? {
                special if is_strict => Test::Is(special),
                Special::Null | Special::Undefined => Test::Nullish,
                _ => return None,
            };
            Some((test, self.value(subject), holds))
        })
    }

    /// The test that `typeof` gives this string literal, if it ever can.
    pub(super) fn type_test(&self, literal: &Expr) -> Option<Test> {
        let text = self.string_value(literal);
        TypeName::ALL
            .iter()
            .find(|name| text.units().eq(name.as_str().encode_utf16()))
            .copied()
            .map(Test::TypeOf)
    }

    pub(super) fn test_into(&mut self, dst: Reg, test: Test, value: Reg) {
        match test {
            Test::Is(special) => self.code.is_special(dst, value, special),
            Test::Nullish => self.code.is_nullish(dst, value),
            Test::TypeOf(name) => self.code.type_of_is(dst, value, name as u32),
        }
    }

    pub(super) fn jump_on_test(&mut self, test: Test, value: Reg, sense: bool, target: Label) {
        match test {
            Test::Is(special) => self.code.jump_if_special(value, special, sense, target),
            Test::Nullish => self.code.jump_if_nullish(value, sense, target),
            Test::TypeOf(TypeName::Undefined) => {
                self.code.jump_if_special(value, Special::Undefined, sense, target)
            }
            Test::TypeOf(_) => {
                let result = self.temp();
                self.test_into(result, test, value);
                self.code.jump_if_truthy(result, sense, target);
            }
        }
    }
}
