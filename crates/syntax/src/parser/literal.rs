//! Object, template and regular expression literals.

use super::expression::In;
use super::function::FunctionHead;
use super::{Parser, Result, fail};
use crate::ast::{Expr, ExprKind, Method, Property, PropertyKey, ScopeId, Template, TemplateText};
use crate::lexer::TokenKind as T;
use crate::text::wtf8_to_utf16;
use crate::{CodeKind, Context, Name, Span, SyntaxError, arena_bytes};

impl<'a> Parser<'_, '_, 'a> {
    pub(super) fn object(&mut self) -> Result<ExprKind<'a>> {
        self.advance();
        let mut properties = self.list();
        let mut trailing_comma = false;
        let mut has_prototype = false;
        while !self.eat(T::RightBrace) {
            let span = self.token().span;
            let property = self.property()?;
            if matches!(property, Property::Prototype(_)) && std::mem::replace(&mut has_prototype, true) {
                self.cover_error
                    .get_or_insert(("Duplicate __proto__ fields are not allowed in object literals", span));
            }
            properties.push(property);
            trailing_comma = self.separator(T::RightBrace)?;
        }
        Ok(ExprKind::Object { properties: properties.into_bump_slice(), trailing_comma })
    }

    pub(super) fn property(&mut self) -> Result<Property<'a>> {
        if self.eat(T::Ellipsis) {
            return Ok(Property::Spread(self.assignment_or_pattern(In::Allowed)?));
        }
        if self.at_shorthand() {
            let name = self.token().name;
            return Ok(Property::Value(PropertyKey::Name(name), self.shorthand()?));
        }
        let (head, has_modifier) = self.method_modifiers();
        let key = self.property_key()?;
        if has_modifier || self.at(T::LeftParen) {
            return Ok(Property::Method(key, self.method(head)?));
        }
        self.expect(T::Colon)?;
        let value = self.assignment_or_pattern(In::Allowed)?;
        Ok(match key {
            PropertyKey::Name(Name::PROTO) => Property::Prototype(value),
            _ => Property::Value(key, value),
        })
    }

    /// Whether a property is an identifier that stands for both its key and its value.
    pub(super) fn at_shorthand(&mut self) -> bool {
        self.at(T::Identifier)
            && self.session.lexer.bytes.get(self.token().span.end as usize) != Some(&b':')
            && matches!(self.peek().kind, T::Comma | T::RightBrace | T::Assign)
    }

    fn shorthand(&mut self) -> Result<&'a Expr<'a>> {
        let target = self.identifier_reference()?;
        if !self.at(T::Assign) {
            return Ok(target);
        }
        let equals = self.token().span;
        self.cover_error.get_or_insert(("Invalid shorthand property initializer", equals));
        self.advance();
        let pattern = self.pattern(target)?;
        let default = self.assignment(In::Allowed)?;
        Ok(self.expr(ExprKind::Assign(pattern, default), target.span.start))
    }

    /// Consumes `async`, `*`, `get` or `set` if a key follows, and tells whether it did.
    pub(super) fn method_modifiers(&mut self) -> (FunctionHead, bool) {
        let mut head = FunctionHead::new(CodeKind::Method, self.start());
        let word = self.token().name;
        if matches!(word, Name::ASYNC | Name::GET | Name::SET) && self.token().is_word(word) {
            let next = self.peek();
            if word != Name::ASYNC && starts_key(next.kind) {
                self.advance();
                head.kind = if word == Name::GET { CodeKind::Getter } else { CodeKind::Setter };
                return (head, true);
            }
            if word == Name::ASYNC && !next.newline_before && (starts_key(next.kind) || next.kind == T::Star)
            {
                self.advance();
                head.flavor |= Context::ASYNC;
            }
        }
        head.flavor.set(Context::GENERATOR, self.eat(T::Star));
        (head, !head.flavor.is_empty())
    }

    pub(super) fn method(&mut self, head: FunctionHead) -> Result<Method> {
        Ok(Method { function: self.function(head)?, scope: ScopeId::default() })
    }

    pub(super) fn property_key(&mut self) -> Result<PropertyKey<'a>> {
        let span = self.token().span;
        Ok(match self.kind() {
            T::String => {
                let value = self.string_value()?;
                PropertyKey::Name(self.session.lexer.intern(&value))
            }
            T::Number => {
                let number = self.literal_token()?.number;
                PropertyKey::Computed(self.expr_at(ExprKind::Number(number), span))
            }
            T::BigInt => {
                self.advance();
                PropertyKey::Computed(self.expr_at(ExprKind::BigInt, span))
            }
            T::LeftBracket => {
                self.advance();
                let key = self.assignment(In::Allowed)?;
                self.expect(T::RightBracket)?;
                PropertyKey::Computed(key)
            }
            _ => PropertyKey::Name(self.word()?.name),
        })
    }

    pub(super) fn template(&mut self, is_tagged: bool) -> Result<&'a Template<'a>> {
        let mut parts = self.list();
        let mut substitutions = self.list();
        loop {
            let part = self.session.lexer.template_part()?;
            if let (Some(complaint), false) = (part.bad_escape, is_tagged) {
                return fail(complaint, part.span);
            }
            parts.push(TemplateText { span: part.span, has_bad_escape: part.bad_escape.is_some() });
            if part.is_last {
                let parts = parts.into_bump_slice();
                let substitutions = substitutions.into_bump_slice();
                return Ok(self.arena.alloc(Template { parts, substitutions }));
            }
            substitutions.push(self.expression()?);
            if !self.at(T::RightBrace) {
                return Err(self.unexpected());
            }
        }
    }

    pub(super) fn regexp(&mut self) -> Result<ExprKind<'a>> {
        let (pattern, flags) = self.session.lexer.regexp()?;
        if self.known.is_none() {
            self.check_regexp(pattern, flags)?;
        }
        Ok(ExprKind::RegExp { pattern, flags })
    }

    fn check_regexp(&mut self, pattern: Span, letters: Span) -> Result<()> {
        let Some(flags) = colobus_regexp::Flags::parse(&wtf8_to_utf16(self.source(letters))) else {
            return fail("Invalid regular expression flags", letters);
        };
        let literal = Span::new(pattern.start - 1, letters.end);
        let held_bytes = arena_bytes(self.arena) + self.source(pattern).len() * size_of::<u16>();
        if !self.session.check_memory(held_bytes) {
            return Err(Box::new(SyntaxError::stopped()));
        }
        let units = wtf8_to_utf16(self.source(pattern));
        let stack_limit = self.session.lexer.limit.lowest_address;
        let mut may_hold = |bytes| self.session.check_memory(held_bytes + bytes);
        match colobus_regexp::check(&units, flags, stack_limit, &mut may_hold) {
            Ok(()) => Ok(()),
            Err(error) => {
                let text = String::from_utf8_lossy(self.source(literal));
                fail(format!("Invalid regular expression: {text}: {error}"), literal)
            }
        }
    }
}

pub(super) fn starts_key(kind: T) -> bool {
    kind.is_word() || matches!(kind, T::String | T::Number | T::BigInt | T::LeftBracket | T::PrivateName)
}
