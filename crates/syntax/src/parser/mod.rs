//! Recursive descent over the grammar, with all early errors except those about redeclaration, which
//! scope analysis finds.
//!
//! A parser reads one function. On a source's first parse, each inner function gets a parser and an arena of
//! its own, is analysed, and leaves only a [`FunctionSummary`]. When a function is parsed again to be
//! compiled, the summaries tell it where each inner function ends. So no text is read more than twice,
//! unless its function is huge (see [`deferral`]).
//!
//! Nothing else backtracks: arrow parameters and assignment patterns are read as expressions, then converted.

mod class;
mod compound;
mod deferral;
mod expression;
mod function;
mod literal;
mod module;
mod pattern;
mod primary;
mod session;
mod statement;

use std::sync::Arc;

use bumpalo::Bump;
use deferral::Deferral;
pub use deferral::Rereader;
pub(crate) use session::Session;

use crate::ast::{Code, Expr, ExprKind, Identifier, Parameters, ScopeId, Stmt};
use crate::lexer::{Token, TokenKind, string};
use crate::{CodeKind, Context, FunctionSummary, Name, Span, SyntaxError};

pub(crate) type Result<T> = std::result::Result<T, Box<SyntaxError>>;
type List<'a, T> = bumpalo::collections::Vec<'a, T>;

pub(crate) struct Parser<'p, 's, 'a> {
    session: &'p mut Session<'s>,
    arena: &'a Bump,
    context: Context,
    /// The inner functions met so far, ordered by id.
    pub children: Vec<Arc<FunctionSummary>>,
    /// On a second parse, the inner functions still ahead.
    known: Option<&'p [Arc<FunctionSummary>]>,
    /// What is wrong with an object literal, unless it turns out to be a pattern.
    cover_error: Option<(&'static str, Span)>,
    /// These are errors if the expression around them turns out to be parameters.
    last_suspension: Option<Span>,
    last_await_identifier: Option<Span>,
    /// The enclosing labels, and whether each is on a loop.
    labels: Vec<(Name, bool)>,
    can_break: bool,
    can_continue: bool,
    has_await: bool,
    deferral: Deferral,
}

#[cold]
pub(crate) fn fail<T>(message: impl Into<String>, span: Span) -> Result<T> {
    Err(Box::new(SyntaxError::new(message, span)))
}

impl<'p, 's, 'a> Parser<'p, 's, 'a> {
    pub fn new(session: &'p mut Session<'s>, arena: &'a Bump, context: Context) -> Self {
        Self {
            session,
            arena,
            context,
            children: Vec::new(),
            known: None,
            cover_error: None,
            last_suspension: None,
            last_await_identifier: None,
            labels: Vec::new(),
            can_break: false,
            can_continue: false,
            has_await: false,
            deferral: Deferral::NotYet,
        }
    }

    /// A script, or the argument of `eval`.
    pub fn script(&mut self, kind: CodeKind) -> Result<Code<'a>> {
        self.session.lexer.seek(0);
        let (body, _) = self.body_statements(TokenKind::End)?;
        Ok(self.top_level_code(kind, body))
    }

    fn top_level_code(&self, kind: CodeKind, body: &'a [Stmt<'a>]) -> Code<'a> {
        self.code(kind, Span::new(0, self.token().span.end), body)
    }

    /// Code without parameters.
    fn code(&self, kind: CodeKind, span: Span, body: &'a [Stmt<'a>]) -> Code<'a> {
        Code {
            kind,
            context: self.context,
            span,
            own_name: None,
            parameters: Parameters::default(),
            body,
            body_start: span.start,
            scope: ScopeId::default(),
            body_scope: ScopeId::default(),
        }
    }

    #[inline]
    fn token(&self) -> &Token {
        &self.session.lexer.token
    }

    #[inline]
    fn kind(&self) -> TokenKind {
        self.token().kind
    }

    #[inline]
    fn at(&self, kind: TokenKind) -> bool {
        self.kind() == kind
    }

    #[inline]
    fn start(&self) -> u32 {
        self.token().span.start
    }

    /// From `start` to the end of the last token consumed.
    #[inline]
    fn span_from(&self, start: u32) -> Span {
        Span::new(start, self.session.lexer.previous_end)
    }

    #[inline]
    fn advance(&mut self) {
        self.session.lexer.advance();
        if self.start() >= self.session.next_audit {
            self.audit();
        }
    }

    fn peek(&mut self) -> Token {
        self.session.lexer.peek(1)
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    fn eat_word(&mut self, word: Name) -> bool {
        let found = self.token().is_word(word);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    fn expect(&mut self, kind: TokenKind) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn expect_word(&mut self, word: Name) -> Result<()> {
        if self.eat_word(word) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// After an item of a list: a comma, unless `close` comes next.
    #[inline]
    fn separator(&mut self, close: TokenKind) -> Result<bool> {
        if self.at(close) { Ok(false) } else { self.expect(TokenKind::Comma).map(|()| true) }
    }

    fn at_statement_end(&self) -> bool {
        matches!(self.kind(), TokenKind::Semicolon | TokenKind::RightBrace | TokenKind::End)
            || self.token().newline_before
    }

    fn semicolon(&mut self) -> Result<()> {
        if self.eat(TokenKind::Semicolon) || self.at_statement_end() {
            Ok(())
        } else {
            Err(self.unexpected())
        }
    }

    #[inline]
    fn check_stack(&self) -> Result<()> {
        self.session.lexer.limit.check(self.token().span)
    }

    #[cold]
    fn unexpected(&self) -> Box<SyntaxError> {
        let Token { kind, span, .. } = *self.token();
        let text = || String::from_utf8_lossy(self.source(span));
        let previous_end = self.session.lexer.previous_end;
        let message = match kind {
            TokenKind::Invalid => return Box::new(self.session.lexer.complaint()),
            _ if self.last_await_identifier.is_some_and(|word| word.end == previous_end) => {
                "await is only valid in async functions and the top level bodies of modules".into()
            }
            TokenKind::End => "Unexpected end of input".into(),
            TokenKind::Number | TokenKind::BigInt => "Unexpected number".into(),
            TokenKind::String => "Unexpected string".into(),
            TokenKind::Backtick => "Unexpected template string".into(),
            TokenKind::Identifier | TokenKind::PrivateName => format!("Unexpected identifier '{}'", text()),
            TokenKind::EscapedKeyword => "Keyword must not contain escaped characters".into(),
            TokenKind::Enum => "Unexpected reserved word".into(),
            _ => format!("Unexpected token '{}'", text()),
        };
        Box::new(SyntaxError::new(message, span))
    }

    fn source(&self, span: Span) -> &'s [u8] {
        &self.session.lexer.bytes[span.start as usize..span.end as usize]
    }

    fn show(&self, name: Name) -> crate::Text {
        self.session.lexer.names.text(name)
    }

    fn list<T>(&self) -> List<'a, T> {
        List::new_in(self.arena)
    }

    #[inline]
    fn expr_at(&self, kind: ExprKind<'a>, span: Span) -> &'a Expr<'a> {
        self.arena.alloc(Expr { kind, span, parenthesized: false.into() })
    }

    /// An expression that ends with the last token consumed.
    #[inline]
    fn expr(&self, kind: ExprKind<'a>, start: u32) -> &'a Expr<'a> {
        self.expr_at(kind, self.span_from(start))
    }

    /// Consumes a string or a number, which in strict code must have no octal form.
    #[inline(always)]
    fn literal_token(&mut self) -> Result<Token> {
        let token = *self.token();
        if token.irregular && self.context.is_strict() {
            let what = if token.kind == TokenKind::String { "escape sequences" } else { "literals" };
            return fail(format!("Octal {what} are not allowed in strict mode"), token.span);
        }
        self.advance();
        Ok(token)
    }

    /// Consumes a string literal, and gives its value as WTF-8.
    fn string_value(&mut self) -> Result<Vec<u8>> {
        if !self.at(TokenKind::String) {
            return Err(self.unexpected());
        }
        let Span { start, end } = self.literal_token()?.span;
        Ok(string::value(self.source(Span::new(start + 1, end - 1)), false))
    }

    /// Consumes any word, reserved or not.
    fn word(&mut self) -> Result<Identifier> {
        let Token { kind, name, span, .. } = *self.token();
        if !kind.is_word() {
            return Err(self.unexpected());
        }
        self.advance();
        Ok(Identifier { name, span })
    }

    fn unchecked_identifier(&mut self) -> Result<Identifier> {
        if self.at(TokenKind::Identifier) { self.word() } else { Err(self.unexpected()) }
    }

    #[inline(always)]
    fn identifier(&mut self) -> Result<Identifier> {
        let identifier = self.unchecked_identifier()?;
        if identifier.name.is_restricted() {
            check_identifier(identifier, self.context)?;
            if identifier.name == Name::AWAIT {
                self.last_await_identifier = Some(identifier.span);
            }
        }
        Ok(identifier)
    }

    fn binding_identifier(&mut self) -> Result<Identifier> {
        let identifier = self.identifier()?;
        check_assignable(identifier, self.context)?;
        Ok(identifier)
    }
}

fn check_identifier(Identifier { name, span }: Identifier, context: Context) -> Result<()> {
    match name {
        Name::AWAIT if context.intersects(Context::MODULE | Context::ASYNC | Context::STATIC_BLOCK) => {
            fail("Unexpected reserved word", span)
        }
        _ if context.is_strict() && name.is_reserved_in_strict_code() => {
            fail("Unexpected strict mode reserved word", span)
        }
        Name::YIELD if context.contains(Context::GENERATOR) => fail("Unexpected identifier 'yield'", span),
        _ => Ok(()),
    }
}

#[inline]
fn check_assignable(Identifier { name, span }: Identifier, context: Context) -> Result<()> {
    if matches!(name, Name::EVAL | Name::ARGUMENTS) && context.is_strict() {
        return fail("Unexpected eval or arguments in strict mode", span);
    }
    Ok(())
}
