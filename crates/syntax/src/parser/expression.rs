//! Operators.

use super::{Parser, Result, fail};
use crate::ast::{BinaryOp, Expr, ExprKind, Link, LinkKind, LogicalOp, Operation, UnaryOp};
use crate::lexer::TokenKind as T;
use crate::{CodeKind, Context, Name, summary};

/// Whether `in` is an operator here. It is not at the start of a `for` head.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum In {
    Allowed,
    Forbidden,
}

#[derive(Clone, Copy)]
enum Infix {
    Binary(BinaryOp),
    Logical(LogicalOp),
}

const RELATIONAL: u8 = 7;

/// An infix operator and its precedence.
#[inline]
fn infix(token: T) -> Option<(Infix, u8)> {
    use BinaryOp::*;
    use Infix::{Binary, Logical};
    Some(match token {
        T::Coalesce => (Logical(LogicalOp::Coalesce), 1),
        T::OrOr => (Logical(LogicalOp::Or), 1),
        T::AndAnd => (Logical(LogicalOp::And), 2),
        T::Or => (Binary(BitOr), 3),
        T::Xor => (Binary(BitXor), 4),
        T::And => (Binary(BitAnd), 5),
        T::Equal => (Binary(Equal), 6),
        T::NotEqual => (Binary(NotEqual), 6),
        T::StrictEqual => (Binary(StrictEqual), 6),
        T::StrictNotEqual => (Binary(StrictNotEqual), 6),
        T::Less => (Binary(Less), RELATIONAL),
        T::LessEqual => (Binary(LessEqual), RELATIONAL),
        T::Greater => (Binary(Greater), RELATIONAL),
        T::GreaterEqual => (Binary(GreaterEqual), RELATIONAL),
        T::In => (Binary(In), RELATIONAL),
        T::Instanceof => (Binary(Instanceof), RELATIONAL),
        T::ShiftLeft => (Binary(ShiftLeft), 8),
        T::ShiftRight => (Binary(ShiftRight), 8),
        T::ShiftRightUnsigned => (Binary(ShiftRightUnsigned), 8),
        T::Plus => (Binary(Add), 9),
        T::Minus => (Binary(Subtract), 9),
        T::Star => (Binary(Multiply), 10),
        T::Slash => (Binary(Divide), 10),
        T::Percent => (Binary(Remainder), 10),
        T::StarStar => (Binary(Power), 11),
        _ => return None,
    })
}

/// The operator of a compound assignment.
fn compound(token: T) -> Option<Infix> {
    let plain = match token {
        T::CoalesceAssign => T::Coalesce,
        T::OrOrAssign => T::OrOr,
        T::AndAndAssign => T::AndAnd,
        T::OrAssign => T::Or,
        T::XorAssign => T::Xor,
        T::AndAssign => T::And,
        T::ShiftLeftAssign => T::ShiftLeft,
        T::ShiftRightAssign => T::ShiftRight,
        T::ShiftRightUnsignedAssign => T::ShiftRightUnsigned,
        T::PlusAssign => T::Plus,
        T::MinusAssign => T::Minus,
        T::StarAssign => T::Star,
        T::SlashAssign => T::Slash,
        T::PercentAssign => T::Percent,
        T::StarStarAssign => T::StarStar,
        _ => return None,
    };
    infix(plain).map(|(op, _)| op)
}

impl<'a> Parser<'_, '_, 'a> {
    pub(super) fn expression(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let first = self.assignment(In::Allowed)?;
        self.sequence(first, start, In::Allowed)
    }

    /// Whatever follows `first` after commas.
    pub(super) fn sequence(&mut self, first: &'a Expr<'a>, start: u32, mode: In) -> Result<&'a Expr<'a>> {
        if !self.at(T::Comma) {
            return Ok(first);
        }
        let mut items = self.list();
        items.push(first);
        while self.eat(T::Comma) {
            if mode == In::Allowed {
                self.defer_operands(&mut items);
            }
            items.push(self.assignment(mode)?);
        }
        Ok(self.expr(ExprKind::Sequence(items.into_bump_slice()), start))
    }

    #[inline]
    pub(super) fn assignment(&mut self, mode: In) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let expr = self.assignment_or_pattern(mode)?;
        self.settle_as_expression(start)?;
        Ok(expr)
    }

    /// Declares that what was read since `start` is no pattern.
    #[inline]
    pub(super) fn settle_as_expression(&self, start: u32) -> Result<()> {
        match self.cover_error {
            Some((message, span)) if span.start >= start => fail(message, span),
            _ => Ok(()),
        }
    }

    /// An assignment expression that may yet become part of a pattern: the caller settles `cover_error`.
    pub(super) fn assignment_or_pattern(&mut self, mode: In) -> Result<&'a Expr<'a>> {
        self.check_stack()?;
        let start = self.start();
        let outer_error = self.cover_error.take();
        let mut expr = self.assignment_or_test(mode)?;
        if self.at_conditional(expr) {
            expr = self.conditional(expr, start, mode)?;
        }
        if !matches!(expr.kind, ExprKind::Array { .. } | ExprKind::Object { .. }) {
            self.settle_as_expression(start)?;
        }
        self.cover_error = outer_error.or(self.cover_error);
        Ok(expr)
    }

    /// An assignment expression, except that a conditional is read only as far as its `?`.
    #[inline]
    fn assignment_or_test(&mut self, mode: In) -> Result<&'a Expr<'a>> {
        let start = self.start();
        if self.context.contains(Context::GENERATOR) && self.token().is_word(Name::YIELD) {
            return self.yield_expression(mode);
        }
        if let Some(arrow) = self.skip_known_arrow() {
            return Ok(arrow);
        }
        let starts_with_async = self.token().is_word(Name::ASYNC);
        let expr = self.binary(0, mode)?;
        match self.kind() {
            T::Arrow => self.arrow(expr, start, starts_with_async, mode),
            kind if kind.is_assignment() => self.assign_to(expr, start, mode),
            _ => Ok(expr),
        }
    }

    /// Whether `?` comes next and `expr` can be its test.
    #[inline]
    fn at_conditional(&self, expr: &Expr) -> bool {
        self.at(T::Question)
            && (expr.parenthesized.get()
                || match expr.kind {
                    ExprKind::Function(id) => summary::find(&self.children, id).kind != CodeKind::Arrow,
                    ExprKind::Assign(..) | ExprKind::CompoundAssign(..) | ExprKind::LogicalAssign(..) => {
                        false
                    }
                    ExprKind::Yield(_) | ExprKind::YieldAll(_) => false,
                    _ => true,
                })
    }

    fn assign_to(&mut self, target: &'a Expr<'a>, start: u32, mode: In) -> Result<&'a Expr<'a>> {
        const INVALID: &str = "Invalid left-hand side in assignment";
        let kind = if let Some(op) = compound(self.kind()) {
            self.check_simple_target(target, matches!(op, Infix::Binary(_)), INVALID)?;
            self.advance();
            let value = self.assignment(mode)?;
            match op {
                Infix::Binary(op) => ExprKind::CompoundAssign(op, target, value),
                Infix::Logical(op) => ExprKind::LogicalAssign(op, target, value),
            }
        } else {
            let pattern = self.assignment_target(target, INVALID)?;
            self.advance();
            ExprKind::Assign(pattern, self.assignment(mode)?)
        };
        Ok(self.expr(kind, start))
    }

    fn yield_expression(&mut self, mode: In) -> Result<&'a Expr<'a>> {
        let span = self.token().span;
        self.last_suspension = Some(span);
        self.advance();
        let ends = matches!(self.kind(), T::RightParen | T::RightBracket | T::Comma | T::Colon | T::In);
        let kind = if ends || self.at_statement_end() {
            ExprKind::Yield(None)
        } else if self.eat(T::Star) {
            ExprKind::YieldAll(self.assignment(mode)?)
        } else {
            ExprKind::Yield(Some(self.assignment(mode)?))
        };
        Ok(self.expr(kind, span.start))
    }

    /// Reads `a ? b : c ? d : e` in a loop.
    fn conditional(&mut self, mut last: &'a Expr<'a>, start: u32, mode: In) -> Result<&'a Expr<'a>> {
        let mut arms = self.list();
        while self.at_conditional(last) {
            self.settle_as_expression(start)?;
            self.advance();
            arms.push((last, self.assignment(In::Allowed)?));
            self.expect(T::Colon)?;
            last = self.assignment_or_test(mode)?;
        }
        Ok(self.expr(ExprKind::Conditional { arms: arms.into_bump_slice(), otherwise: last }, start))
    }

    /// The current token as an operator that binds more tightly than `floor`.
    #[inline]
    fn infix_above(&self, floor: u8, mode: In) -> Option<(Infix, u8)> {
        infix(self.kind())
            .filter(|&(_, precedence)| precedence > floor && !(self.at(T::In) && mode == In::Forbidden))
    }

    #[inline]
    fn binary(&mut self, floor: u8, mode: In) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let mut left = if self.at(T::PrivateName) { self.private_in(floor, mode)? } else { self.unary()? };
        while let Some((op, precedence)) = self.infix_above(floor, mode) {
            let kind = match op {
                Infix::Binary(_) => self.operations(left, floor, mode)?,
                Infix::Logical(op) => self.logical(left, op, precedence, mode)?,
            };
            left = self.expr(kind, start);
        }
        Ok(left)
    }

    fn operations(&mut self, first: &'a Expr<'a>, floor: u8, mode: In) -> Result<ExprKind<'a>> {
        self.check_stack()?;
        let mut rest = self.list();
        while self.at_operation(floor, mode) {
            if self.at(T::StarStar)
                && matches!(first.kind, ExprKind::Unary(..) | ExprKind::Await(_))
                && !first.parenthesized.get()
            {
                return fail("A unary operator before ** needs parentheses", first.span);
            }
            if mode == In::Allowed {
                self.defer_operations(&mut rest, floor);
            }
            rest.push(self.operation(mode)?);
        }
        Ok(ExprKind::Binary { first, rest: rest.into_bump_slice() })
    }

    #[inline]
    pub(super) fn at_operation(&self, floor: u8, mode: In) -> bool {
        matches!(self.infix_above(floor, mode), Some((Infix::Binary(_), _)))
    }

    /// A binary operator and its right operand.
    #[inline(always)]
    pub(super) fn operation(&mut self, mode: In) -> Result<Operation<'a>> {
        let Some((Infix::Binary(op), precedence)) = infix(self.kind()) else { return Err(self.unexpected()) };
        let position = self.start();
        self.advance();
        // `**` associates to the right.
        let operand = self.binary(precedence - u8::from(op == BinaryOp::Power), mode)?;
        Ok(Operation { op, position, operand })
    }

    fn logical(
        &mut self,
        first: &'a Expr<'a>,
        op: LogicalOp,
        precedence: u8,
        mode: In,
    ) -> Result<ExprKind<'a>> {
        let token = self.kind();
        let is_coalesce = op == LogicalOp::Coalesce;
        if let ExprKind::Logical(previous, _) = first.kind
            && !first.parenthesized.get()
            && (is_coalesce || previous == LogicalOp::Coalesce)
        {
            return Err(self.unexpected());
        }
        let mut operands = self.list();
        operands.push(first);
        while self.eat(token) {
            // An operand of `??` stops before `&&`, for the check above to see.
            operands.push(self.binary(precedence + u8::from(is_coalesce), mode)?);
        }
        Ok(ExprKind::Logical(op, operands.into_bump_slice()))
    }

    fn private_in(&mut self, floor: u8, mode: In) -> Result<&'a Expr<'a>> {
        if floor >= RELATIONAL || mode == In::Forbidden || self.peek().kind != T::In {
            return Err(self.unexpected());
        }
        let name = self.private_name_use();
        self.advance();
        let object = self.binary(RELATIONAL, mode)?;
        Ok(self.expr(ExprKind::PrivateIn(name.name, object), name.span.start))
    }

    fn unary(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let op = match self.kind() {
            T::Minus => UnaryOp::Minus,
            T::Plus => UnaryOp::Plus,
            T::Not => UnaryOp::Not,
            T::Tilde => UnaryOp::BitNot,
            T::Typeof => UnaryOp::Typeof,
            T::Void => UnaryOp::Void,
            T::Delete => UnaryOp::Delete,
            T::PlusPlus | T::MinusMinus => {
                let increment = self.at(T::PlusPlus);
                let target = self.prefix_operand()?;
                self.check_simple_target(
                    target,
                    true,
                    "Invalid left-hand side expression in prefix operation",
                )?;
                return Ok(self.expr(ExprKind::Update { increment, prefix: true, target }, start));
            }
            _ if self.at_await() => {
                self.last_suspension = Some(self.token().span);
                self.has_await = true;
                let operand = self.prefix_operand()?;
                return Ok(self.expr(ExprKind::Await(operand), start));
            }
            _ => return self.postfix(),
        };
        let operand = self.prefix_operand()?;
        if op == UnaryOp::Delete {
            self.check_deletable(operand)?;
        }
        Ok(self.expr(ExprKind::Unary(op, operand), start))
    }

    #[inline]
    pub(super) fn at_await(&self) -> bool {
        self.context.contains(Context::ASYNC) && self.token().is_word(Name::AWAIT)
    }

    fn prefix_operand(&mut self) -> Result<&'a Expr<'a>> {
        self.check_stack()?;
        self.advance();
        self.unary()
    }

    fn check_deletable(&self, operand: &Expr) -> Result<()> {
        match operand.kind {
            ExprKind::Identifier(_) if self.context.is_strict() => {
                fail("Delete of an unqualified identifier in strict mode", operand.span)
            }
            ExprKind::Chain { links: [.., Link { kind: LinkKind::Private(_), span, .. }], .. } => {
                fail("Private fields can not be deleted", *span)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn postfix(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let target = self.left_hand_side()?;
        if !matches!(self.kind(), T::PlusPlus | T::MinusMinus) || self.token().newline_before {
            return Ok(target);
        }
        self.check_simple_target(target, true, "Invalid left-hand side expression in postfix operation")?;
        let increment = self.at(T::PlusPlus);
        self.advance();
        Ok(self.expr(ExprKind::Update { increment, prefix: false, target }, start))
    }
}
