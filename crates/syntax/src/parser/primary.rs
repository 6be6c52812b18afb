//! Primary expressions, and the member accesses and calls on them.

use super::expression::In;
use super::{Parser, Result, fail};
use crate::ast::{Expr, ExprKind, Exprs, Identifier, Link, LinkKind};
use crate::lexer::{Token, TokenKind as T};
use crate::{Context, Name};

impl<'a> Parser<'_, '_, 'a> {
    #[inline]
    pub(super) fn left_hand_side(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let base = self.primary()?;
        match self.kind() {
            T::Dot | T::QuestionDot | T::LeftBracket | T::LeftParen | T::Backtick => {
                self.chain(base, start, true)
            }
            _ => Ok(base),
        }
    }

    /// The operand of `new` takes no calls.
    fn chain(&mut self, base: &'a Expr<'a>, start: u32, takes_calls: bool) -> Result<&'a Expr<'a>> {
        let mut links = self.list();
        let mut in_optional_chain = false;
        if takes_calls && self.at_async_call(base) {
            let open = self.start();
            let (arguments, trailing_comma) = self.elements(T::RightParen, Self::assignment_or_pattern)?;
            if self.at(T::Arrow) {
                return self.arrow_parameters(arguments, trailing_comma, start);
            }
            self.settle_as_expression(open)?;
            links.push(Link { kind: LinkKind::Call(arguments), optional: false, span: self.span_from(open) });
        }
        loop {
            let optional = self.at(T::QuestionDot);
            if optional {
                if !takes_calls {
                    return fail("Invalid optional chain from new expression", self.token().span);
                }
                self.advance();
                in_optional_chain = true;
            }
            let mut link_start = self.start();
            let kind = match self.kind() {
                T::LeftBracket => LinkKind::Index(self.enclosed(T::LeftBracket, T::RightBracket)?),
                T::LeftParen if takes_calls => LinkKind::Call(self.arguments()?),
                T::Backtick if in_optional_chain => {
                    return fail("Invalid tagged template on optional chain", self.token().span);
                }
                T::Backtick => LinkKind::Template(self.template(true)?),
                _ if optional || self.eat(T::Dot) => {
                    link_start = self.start();
                    match self.kind() {
                        T::PrivateName => LinkKind::Private(self.private_name_use().name),
                        _ => LinkKind::Member(self.word()?.name),
                    }
                }
                _ if links.is_empty() => return Ok(base),
                _ => return Ok(self.expr(ExprKind::Chain { base, links: links.into_bump_slice() }, start)),
            };
            links.push(Link { kind, optional, span: self.span_from(link_start) });
        }
    }

    /// Whether this is `async (`, which may begin an arrow function.
    #[inline]
    fn at_async_call(&self, base: &Expr) -> bool {
        matches!(base.kind, ExprKind::Identifier(Name::ASYNC))
            && self.at(T::LeftParen)
            && !self.token().newline_before
            && !base.parenthesized.get()
            && self.source(base.span) == b"async"
    }

    pub(super) fn enclosed(&mut self, open: T, close: T) -> Result<&'a Expr<'a>> {
        self.expect(open)?;
        let expr = self.expression()?;
        self.expect(close)?;
        Ok(expr)
    }

    fn arguments(&mut self) -> Result<Exprs<'a>> {
        Ok(self.elements(T::RightParen, Self::assignment)?.0)
    }

    /// A list in parentheses or brackets, from its opening token. Also tells whether a comma trails.
    pub(super) fn elements(
        &mut self,
        close: T,
        item: impl Fn(&mut Self, In) -> Result<&'a Expr<'a>>,
    ) -> Result<(Exprs<'a>, bool)> {
        let is_array = self.at(T::LeftBracket);
        self.advance();
        let mut elements = self.list();
        let mut trailing_comma = false;
        while !self.eat(close) {
            if is_array {
                self.defer_elements(&mut elements);
            }
            elements.push(self.list_element(close, &item)?);
            trailing_comma = self.separator(close)?;
        }
        Ok((elements.into_bump_slice(), trailing_comma))
    }

    #[inline]
    pub(super) fn list_element(
        &mut self,
        close: T,
        item: impl Fn(&mut Self, In) -> Result<&'a Expr<'a>>,
    ) -> Result<&'a Expr<'a>> {
        let start = self.start();
        if close == T::RightBracket && self.at(T::Comma) {
            Ok(self.expr_at(ExprKind::Hole, self.token().span))
        } else if self.eat(T::Ellipsis) {
            let operand = item(self, In::Allowed)?;
            Ok(self.expr(ExprKind::Spread(operand), start))
        } else {
            item(self, In::Allowed)
        }
    }

    pub(super) fn private_name_use(&mut self) -> Identifier {
        let Token { name, span, .. } = *self.token();
        self.session.private_uses.push(Identifier { name, span });
        self.advance();
        Identifier { name, span }
    }

    #[inline(always)]
    pub(super) fn identifier_reference(&mut self) -> Result<&'a Expr<'a>> {
        let Identifier { name, span } = self.identifier()?;
        if name == Name::ARGUMENTS && self.context.contains(Context::NO_ARGUMENTS) {
            return fail(
                "'arguments' is not allowed in class field initializer or static initialization block",
                span,
            );
        }
        Ok(self.expr_at(ExprKind::Identifier(name), span))
    }

    fn primary(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let kind = match self.kind() {
            T::Identifier if self.token().is_word(Name::ASYNC) => return self.async_primary(),
            T::Identifier => return self.identifier_reference(),
            T::LeftParen => return self.parenthesized(),
            T::This => self.keyword(ExprKind::This),
            T::Null => self.keyword(ExprKind::Null),
            T::True => self.keyword(ExprKind::Boolean(true)),
            T::False => self.keyword(ExprKind::Boolean(false)),
            T::BigInt => self.keyword(ExprKind::BigInt),
            T::Number => ExprKind::Number(self.literal_token()?.number),
            T::String => self.literal_token().map(|_| ExprKind::String)?,
            T::Backtick => ExprKind::Template(self.template(false)?),
            T::Slash | T::SlashAssign => self.regexp()?,
            T::LeftBracket => {
                let (elements, trailing_comma) =
                    self.elements(T::RightBracket, Self::assignment_or_pattern)?;
                ExprKind::Array { elements, trailing_comma }
            }
            T::LeftBrace => self.object()?,
            T::HashBrace | T::HashBracket => self.compound()?,
            T::Function => ExprKind::Function(self.function_expression()?),
            T::Class => ExprKind::Class(self.class(false)?),
            T::New => self.new_expression()?,
            T::Super => self.super_base()?,
            T::Import => self.import_expression()?,
            _ => return Err(self.unexpected()),
        };
        Ok(self.expr(kind, start))
    }

    #[inline]
    fn keyword(&mut self, kind: ExprKind<'a>) -> ExprKind<'a> {
        self.advance();
        kind
    }

    fn async_primary(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let next = self.peek();
        match next.kind {
            _ if next.newline_before => self.identifier_reference(),
            T::Function => {
                let function = self.function_expression()?;
                Ok(self.expr(ExprKind::Function(function), start))
            }
            T::Identifier if self.session.lexer.peek(2).kind == T::Arrow => {
                self.advance();
                let parameter = self.identifier_reference()?;
                self.arrow_parameters(self.arena.alloc([parameter]), false, start)
            }
            _ => self.identifier_reference(),
        }
    }

    fn parenthesized(&mut self) -> Result<&'a Expr<'a>> {
        let start = self.start();
        let (items, trailing_comma) = self.elements(T::RightParen, Self::assignment_or_pattern)?;
        if self.at(T::Arrow) {
            return self.arrow_parameters(items, trailing_comma, start);
        }
        self.settle_as_expression(start)?;
        if let Some(spread) = items.iter().find(|item| matches!(item.kind, ExprKind::Spread(_))) {
            return fail("Unexpected token '...'", spread.span);
        }
        let expr = match items {
            [only] if !trailing_comma => only,
            [_, ..] if !trailing_comma => self.expr(ExprKind::Sequence(items), start),
            _ => return fail("Unexpected token ')'", self.span_from(self.session.lexer.previous_end - 1)),
        };
        expr.parenthesized.set(true);
        Ok(expr)
    }

    /// Hands a parameter list up to [`Self::arrow`] as a bare sequence. With `=>` next, no operator takes it.
    fn arrow_parameters(&self, items: Exprs<'a>, trailing_comma: bool, start: u32) -> Result<&'a Expr<'a>> {
        match items {
            [.., Expr { kind: ExprKind::Spread(_), span, .. }] if trailing_comma => {
                fail("Rest parameter must be last formal parameter", *span)
            }
            _ => Ok(self.expr(ExprKind::Sequence(items), start)),
        }
    }

    fn new_expression(&mut self) -> Result<ExprKind<'a>> {
        self.check_stack()?;
        let keyword = self.start();
        self.advance();
        if self.eat(T::Dot) {
            self.expect_word(Name::TARGET)?;
            if !self.context.contains(Context::NEW_TARGET) {
                return fail("new.target expression is not allowed here", self.span_from(keyword));
            }
            return Ok(ExprKind::NewTarget);
        }
        let start = self.start();
        let base = self.primary()?;
        let callee = self.chain(base, start, false)?;
        if matches!(base.kind, ExprKind::Import { .. }) && !base.parenthesized.get() {
            return fail("Cannot use new with import", base.span);
        }
        if matches!(callee.kind, ExprKind::Super) {
            return fail("'super' keyword unexpected here", callee.span);
        }
        let arguments = if self.at(T::LeftParen) { self.arguments()? } else { &[] };
        Ok(ExprKind::New { callee, arguments })
    }

    fn super_base(&mut self) -> Result<ExprKind<'a>> {
        let span = self.token().span;
        self.advance();
        let is_allowed = match self.kind() {
            T::LeftParen => self.context.contains(Context::SUPER_CALL),
            T::Dot if self.peek().kind == T::PrivateName => false,
            T::Dot | T::LeftBracket => self.context.contains(Context::SUPER_PROPERTY),
            _ => false,
        };
        if is_allowed { Ok(ExprKind::Super) } else { fail("'super' keyword unexpected here", span) }
    }

    fn import_expression(&mut self) -> Result<ExprKind<'a>> {
        let start = self.start();
        self.advance();
        if self.eat(T::Dot) {
            self.expect_word(Name::META)?;
            if !self.context.contains(Context::MODULE) {
                return fail("Cannot use 'import.meta' outside a module", self.span_from(start));
            }
            return Ok(ExprKind::ImportMeta);
        }
        if !self.at(T::LeftParen) && !self.context.contains(Context::MODULE) {
            return fail("Cannot use import statement outside a module", self.span_from(start));
        }
        self.expect(T::LeftParen)?;
        let specifier = self.assignment(In::Allowed)?;
        let mut options = None;
        if self.eat(T::Comma) && !self.at(T::RightParen) {
            options = Some(self.assignment(In::Allowed)?);
            self.eat(T::Comma);
        }
        self.expect(T::RightParen)?;
        Ok(ExprKind::Import { specifier, options })
    }
}
