//! Binding patterns, and the conversion of expressions into patterns.

use super::expression::In;
use super::{List, Parser, Result, check_assignable, fail};
use crate::ast::{
    Expr, ExprKind, Exprs, Identifier, LinkKind, Parameters, Pattern, PatternElement, Property, PropertyKey,
};
use crate::lexer::TokenKind as T;
use crate::{Name, arena_bytes};

const INVALID_TARGET: &str = "Invalid destructuring assignment target";
const REST_NOT_LAST: &str = "Rest element must be last element";

impl<'a> Parser<'_, '_, 'a> {
    pub(super) fn binding_pattern(&mut self) -> Result<&'a Pattern<'a>> {
        let pattern = match self.kind() {
            T::LeftBracket => self.array_binding()?,
            T::LeftBrace => self.object_binding()?,
            _ => Pattern::Identifier(self.binding_identifier()?),
        };
        Ok(self.arena.alloc(pattern))
    }

    pub(super) fn binding_element(&mut self, mode: In) -> Result<PatternElement<'a>> {
        let target = self.binding_pattern()?;
        let default = if self.eat(T::Assign) { Some(self.assignment(mode)?) } else { None };
        Ok(PatternElement { target, default })
    }

    /// The target after `...`, which only `close` may follow.
    pub(super) fn binding_rest(&mut self, close: T) -> Result<&'a Pattern<'a>> {
        let rest = self.binding_pattern()?;
        match close {
            _ if self.at(close) => Ok(rest),
            T::RightParen => fail("Rest parameter must be last formal parameter", rest.span()),
            _ => fail(REST_NOT_LAST, rest.span()),
        }
    }

    fn array_binding(&mut self) -> Result<Pattern<'a>> {
        self.check_stack()?;
        let start = self.start();
        self.advance();
        let mut elements = self.list();
        let mut rest = None;
        while !self.eat(T::RightBracket) {
            if self.eat(T::Ellipsis) {
                rest = Some(self.binding_rest(T::RightBracket)?);
            } else {
                elements.push(if self.at(T::Comma) {
                    None
                } else {
                    Some(self.binding_element(In::Allowed)?)
                });
            }
            self.separator(T::RightBracket)?;
        }
        Ok(Pattern::Array { elements: elements.into_bump_slice(), rest, span: self.span_from(start) })
    }

    fn object_binding(&mut self) -> Result<Pattern<'a>> {
        self.check_stack()?;
        let start = self.start();
        self.advance();
        let mut properties = self.list();
        let mut rest = None;
        while !self.eat(T::RightBrace) {
            if self.eat(T::Ellipsis) {
                if !self.at(T::Identifier) {
                    return Err(self.unexpected());
                }
                rest = Some(self.binding_rest(T::RightBrace)?);
            } else if self.at_shorthand() {
                properties.push((PropertyKey::Name(self.token().name), self.binding_element(In::Allowed)?));
            } else {
                let key = self.property_key()?;
                self.expect(T::Colon)?;
                properties.push((key, self.binding_element(In::Allowed)?));
            }
            self.separator(T::RightBrace)?;
        }
        Ok(Pattern::Object { properties: properties.into_bump_slice(), rest, span: self.span_from(start) })
    }

    /// Checks a target that is no pattern. Sloppy code may assign to a call, which fails only when it runs.
    pub(super) fn check_simple_target(&self, target: &Expr, allows_call: bool, message: &str) -> Result<()> {
        let is_valid = match target.kind {
            ExprKind::Identifier(name) => {
                return check_assignable(Identifier { name, span: target.span }, self.context);
            }
            ExprKind::Chain { links, .. } if links.iter().any(|link| link.optional) => false,
            ExprKind::Chain { links: [.., last], .. } => match last.kind {
                LinkKind::Call(_) => allows_call && !self.context.is_strict(),
                kind => !kind.is_call(),
            },
            _ => false,
        };
        if is_valid { Ok(()) } else { fail(message, target.span) }
    }

    /// Converts all that precedes `=`, or `in` or `of` in a loop head.
    pub(super) fn assignment_target(
        &mut self,
        target: &'a Expr<'a>,
        message: &str,
    ) -> Result<&'a Pattern<'a>> {
        if matches!(target.kind, ExprKind::Array { .. } | ExprKind::Object { .. })
            && !target.parenthesized.get()
        {
            self.cover_error = None;
            return self.pattern(target);
        }
        self.check_simple_target(target, true, message)?;
        Ok(self.simple_pattern(target))
    }

    fn simple_pattern(&self, target: &'a Expr<'a>) -> &'a Pattern<'a> {
        self.arena.alloc(match target.kind {
            ExprKind::Identifier(name) if !target.parenthesized.get() => {
                Pattern::Identifier(Identifier { name, span: target.span })
            }
            _ => Pattern::Expr(target),
        })
    }

    pub(super) fn pattern(&self, expr: &'a Expr<'a>) -> Result<&'a Pattern<'a>> {
        self.check_stack()?;
        let span = expr.span;
        match expr.kind {
            ExprKind::Array { elements, trailing_comma } if !expr.parenthesized.get() => {
                let (items, rest) = self.split_rest(elements)?;
                if let (Some(rest), true) = (rest, trailing_comma) {
                    return fail(REST_NOT_LAST, rest.span());
                }
                let mut elements = self.list();
                self.convert_elements(items, &mut elements)?;
                Ok(self.arena.alloc(Pattern::Array { elements: elements.into_bump_slice(), rest, span }))
            }
            ExprKind::Object { properties: items, trailing_comma } if !expr.parenthesized.get() => {
                let mut properties = self.list();
                let mut rest = None;
                for item in items {
                    match *item {
                        Property::Value(key, value) => properties.push((key, self.element(value)?)),
                        Property::Prototype(value) => {
                            properties.push((PropertyKey::Name(Name::PROTO), self.element(value)?));
                        }
                        Property::Method(..) => return fail(INVALID_TARGET, span),
                        Property::Spread(target) if trailing_comma || properties.len() + 1 < items.len() => {
                            return fail(REST_NOT_LAST, target.span);
                        }
                        Property::Spread(target) => {
                            self.check_simple_target(target, false, INVALID_TARGET)?;
                            rest = Some(self.simple_pattern(target));
                        }
                    }
                }
                Ok(self.arena.alloc(Pattern::Object { properties: properties.into_bump_slice(), rest, span }))
            }
            _ => {
                self.check_simple_target(expr, false, INVALID_TARGET)?;
                Ok(self.simple_pattern(expr))
            }
        }
    }

    fn convert_elements(
        &self,
        items: Exprs<'a>,
        elements: &mut List<'a, Option<PatternElement<'a>>>,
    ) -> Result<()> {
        for item in items {
            match item.kind {
                ExprKind::Hole => elements.push(None),
                ExprKind::Deferred(context) => {
                    let limit = self.session.lexer.limit.holding(self.session.bytes());
                    let run = self.rereader().elements(self.arena, item.span, context, limit)?;
                    limit.check_memory(arena_bytes(self.arena))?;
                    self.convert_elements(run, elements)?;
                }
                _ => elements.push(Some(self.element(item)?)),
            }
        }
        Ok(())
    }

    fn split_rest(&self, items: Exprs<'a>) -> Result<(Exprs<'a>, Option<&'a Pattern<'a>>)> {
        match items {
            [before @ .., Expr { kind: ExprKind::Spread(rest), .. }] => {
                Ok((before, Some(self.pattern(rest)?)))
            }
            _ => Ok((items, None)),
        }
    }

    fn element(&self, expr: &'a Expr<'a>) -> Result<PatternElement<'a>> {
        match expr.kind {
            ExprKind::Assign(target, default) if !expr.parenthesized.get() => {
                if let Pattern::Expr(target) = target {
                    self.check_simple_target(target, false, INVALID_TARGET)?;
                }
                Ok(PatternElement { target, default: Some(default) })
            }
            ExprKind::Spread(_) => fail(REST_NOT_LAST, expr.span),
            _ => Ok(PatternElement { target: self.pattern(expr)?, default: None }),
        }
    }

    /// Scope analysis refuses the targets among these that are not bindings.
    pub(super) fn convert_parameters(&self, list: Exprs<'a>) -> Result<Parameters<'a>> {
        let (list, rest) = self.split_rest(list)?;
        let mut items = self.list();
        for item in list {
            items.push(self.element(item)?);
        }
        Ok(Parameters { items: items.into_bump_slice(), rest })
    }
}
