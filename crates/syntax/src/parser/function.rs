//! Functions: summarizing them on the first parse, and skipping or re-reading them on the second.

use std::sync::Arc;

use super::expression::In;
use super::{Parser, Rereader, Result, check_assignable, check_identifier, fail};
use crate::ast::{
    Code, Expr, ExprKind, FunctionId, Identifier, Parameters, Pattern, PatternElement, Stmt, StmtKind,
};
use crate::lexer::{Lexer, TokenKind as T};
use crate::summary::Body;
use crate::{CodeKind, Context, FunctionSummary, Name, Span, arena_bytes};

/// A summary, with its counts and its place among its siblings.
const SUMMARY_BYTES: usize = size_of::<FunctionSummary>() + 4 * size_of::<usize>();

/// The parameters of the function whose body is a CommonJS module.
const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

/// What precedes a function's parameters.
#[derive(Clone, Copy)]
pub(super) struct FunctionHead {
    pub kind: CodeKind,
    /// [`Context::ASYNC`] and [`Context::GENERATOR`].
    pub flavor: Context,
    pub start: u32,
    name: Option<Identifier>,
    is_expression: bool,
    /// Nothing does, and the whole source is the body.
    is_commonjs: bool,
}

impl FunctionHead {
    pub fn new(kind: CodeKind, start: u32) -> Self {
        Self { kind, flavor: Context::empty(), start, name: None, is_expression: false, is_commonjs: false }
    }

    pub fn context(&self, outer: Context) -> Context {
        use Context as C;
        let method = outer & C::INHERITED | C::NEW_TARGET | C::SUPER_PROPERTY;
        self.flavor
            | match self.kind {
                CodeKind::Arrow => outer & C::INHERITED_BY_ARROW | C::RETURN,
                CodeKind::Function => outer & C::INHERITED | C::NEW_TARGET | C::RETURN,
                CodeKind::DerivedConstructor => method | C::RETURN | C::SUPER_CALL,
                CodeKind::Initializer => method | C::NO_ARGUMENTS,
                CodeKind::StaticBlock => method | C::NO_ARGUMENTS | C::STATIC_BLOCK,
                _ => method | C::RETURN,
            }
    }
}

impl<'p, 's, 'a> Parser<'p, 's, 'a> {
    /// Parses a function for the second time.
    pub fn reparse(&mut self, summary: &'p FunctionSummary) -> Result<Code<'a>> {
        self.known = Some(&summary.children);
        let mut code = match &summary.body {
            Body::DefaultConstructor => self.default_constructor_code(summary.kind, summary.span),
            Body::Initializer(steps) => self.reparse_initializer(steps, summary.span)?,
            Body::CommonJs => self.commonjs_code()?,
            Body::Written => {
                self.session.lexer.seek(summary.id.0);
                let head = FunctionHead::new(summary.kind, summary.span.start);
                let parameters = match self.kind() {
                    T::Identifier => {
                        let only = self.binding_pattern()?;
                        let only = PatternElement { target: only, default: None };
                        Parameters { items: self.arena.alloc([only]), rest: None }
                    }
                    _ => self.parameters(head.kind)?,
                };
                // Whether `in` ends an arrow's body depends on what surrounds it. The end of the text now does.
                self.session.lexer.bytes = &self.session.lexer.bytes[..summary.span.end as usize];
                self.function_body(head, parameters, In::Allowed)?
            }
        };
        code.own_name = summary.name.filter(|_| summary.binds_own_name);
        Ok(code)
    }

    /// The source that the `Function` constructor assembles, whose body must start at `body_start` and reach
    /// the end. Otherwise text given as parameters or as the body could close them early.
    pub fn dynamic_function(&mut self, body_start: u32) -> Result<Code<'a>> {
        self.session.lexer.seek(0);
        let mut head = self.function_keyword();
        head.name = Some(self.unchecked_identifier()?);
        let id = FunctionId(self.start());
        if self.inner_function(id, head, None, In::Allowed)? != body_start {
            return fail("Arg string terminates parameters early", self.span_from(id.0));
        }
        self.script_of_function(id)
    }

    /// A CommonJS module. No text is put around it, so its positions are those of its file.
    pub fn commonjs(&mut self) -> Result<Code<'a>> {
        let id = FunctionId(0);
        let head = FunctionHead { is_commonjs: true, ..FunctionHead::new(CodeKind::Function, 0) };
        self.inner_function(id, head, None, In::Allowed)?;
        self.script_of_function(id)
    }

    fn commonjs_code(&mut self) -> Result<Code<'a>> {
        let mut items = self.list();
        for name in COMMONJS_PARAMETERS {
            let name = self.session.lexer.intern(name.as_bytes());
            let target = self.arena.alloc(Pattern::Identifier(Identifier { name, span: Span::default() }));
            items.push(PatternElement { target, default: None });
        }
        let parameters = Parameters { items: items.into_bump_slice(), rest: None };
        self.session.lexer.seek(0);
        let (body, _) = self.body_statements(T::End)?;
        Ok(Code { parameters, ..self.top_level_code(CodeKind::Function, body) })
    }

    /// A script whose value is the function that has just been read, and that must end the source.
    fn script_of_function(&mut self, id: FunctionId) -> Result<Code<'a>> {
        let function = self.expr(ExprKind::Function(id), 0);
        self.expect(T::End)?;
        let body = self.arena.alloc([Stmt { kind: StmtKind::Expr(function), span: function.span }]);
        Ok(self.top_level_code(CodeKind::Script, body))
    }

    pub(super) fn at_async_function(&mut self) -> bool {
        self.token().is_word(Name::ASYNC) && {
            let next = self.peek();
            next.kind == T::Function && !next.newline_before
        }
    }

    fn function_keyword(&mut self) -> FunctionHead {
        let mut head = FunctionHead::new(CodeKind::Function, self.start());
        head.flavor.set(Context::ASYNC, self.eat_word(Name::ASYNC));
        self.advance();
        head.flavor.set(Context::GENERATOR, self.eat(T::Star));
        head
    }

    pub(super) fn function_expression(&mut self) -> Result<FunctionId> {
        let mut head = self.function_keyword();
        head.is_expression = true;
        if !self.at(T::LeftParen) {
            let name = self.unchecked_identifier()?;
            check_identifier(name, head.context(self.context))?;
            head.name = Some(name);
        }
        self.function(head)
    }

    pub(super) fn function_declaration(&mut self, is_default_export: bool) -> Result<StmtKind<'a>> {
        let mut head = self.function_keyword();
        if !self.at(T::LeftParen) {
            head.name = Some(self.binding_identifier()?);
        } else if !is_default_export {
            return fail("Function statements require a function name", self.span_from(head.start));
        }
        let binding = head.name.unwrap_or(Identifier { name: Name::DEFAULT_EXPORT, span: self.token().span });
        Ok(StmtKind::Function(binding, self.function(head)?))
    }

    /// A function from its parameters on, or a static block from its brace.
    pub(super) fn function(&mut self, head: FunctionHead) -> Result<FunctionId> {
        let id = FunctionId(self.start());
        if let Some(known) = self.take_known(id) {
            self.session.lexer.seek(known.span.end);
            return Ok(id);
        }
        self.inner_function(id, head, None, In::Allowed)?;
        Ok(id)
    }

    /// On a second parse, adopts the next inner function if it has this id.
    pub(super) fn take_known(&mut self, id: FunctionId) -> Option<&'p FunctionSummary> {
        let (next, rest) = self.known?.split_first().filter(|(next, _)| next.id == id)?;
        self.known = Some(rest);
        self.children.push(Arc::clone(next));
        Some(next)
    }

    #[inline]
    pub(super) fn skip_known_arrow(&mut self) -> Option<&'a Expr<'a>> {
        let next = self
            .known?
            .first()
            .filter(|next| next.span.start == self.start() && next.kind == CodeKind::Arrow)?;
        self.take_known(next.id);
        self.session.lexer.seek(next.span.end);
        Some(self.expr_at(ExprKind::Function(next.id), next.span))
    }

    /// Reads an inner function into an arena of its own, and keeps only its summary. An arrow function's
    /// parameters have been read already. Gives the offset of the body.
    fn inner_function(
        &mut self,
        id: FunctionId,
        head: FunctionHead,
        parameters: Option<Parameters<'a>>,
        mode: In,
    ) -> Result<u32> {
        self.check_stack()?;
        self.fail_trial()?;
        let children = self.take_children_from(id.0);
        let tree_bytes = arena_bytes(self.arena);
        self.session.kept_bytes += tree_bytes;
        let mut arena = self.session.spare_arenas.pop().unwrap_or_default();
        let mut inner = Parser { children, ..Parser::new(self.session, &arena, head.context(self.context)) };
        let (mut code, body) = if head.is_commonjs {
            (inner.commonjs_code()?, Body::CommonJs)
        } else {
            let parameters = parameters.map_or_else(|| inner.parameters(head.kind), Ok)?;
            (inner.function_body(head, parameters, mode)?, Body::Written)
        };
        let children = inner.children;
        let body_start = code.body_start;
        let name = head.name.map(|name| name.name);
        code.own_name = name.filter(|_| head.is_expression);
        let inner_bytes = arena_bytes(&arena);
        self.session.kept_bytes += inner_bytes;
        let summary = self.summarize(id, &code, name, body, children)?;
        self.session.kept_bytes -= tree_bytes + inner_bytes;
        self.children.push(summary);
        arena.reset();
        self.session.spare_arenas.push(arena);
        Ok(body_start)
    }

    pub(super) fn summarize(
        &mut self,
        id: FunctionId,
        code: &Code,
        name: Option<Name>,
        body: Body,
        mut children: Vec<Arc<FunctionSummary>>,
    ) -> Result<Arc<FunctionSummary>> {
        let session = &mut *self.session;
        let limit = session.lexer.limit.holding(session.bytes());
        let Lexer { bytes, ref names, .. } = session.lexer;
        let text = Rereader { bytes, names, has_compounds: session.has_compounds };
        let (free_variables, contains_eval) = session.analyzer.summarize(code, &children, text, limit)?;
        session.kept_bytes += SUMMARY_BYTES + size_of_val(&*free_variables);
        children.shrink_to_fit();
        let parameters = code.parameters.items;
        Ok(Arc::new(FunctionSummary {
            id,
            kind: code.kind,
            context: code.context,
            span: code.span,
            name,
            length: parameters.iter().take_while(|parameter| parameter.default.is_none()).count() as u32,
            parameter_count: parameters.len() as u32,
            binds_own_name: code.own_name.is_some(),
            contains_eval,
            free_variables,
            body,
            children,
        }))
    }

    /// An arrow function from its `=>`. What precedes that, from `start`, was read as the expression `cover`.
    pub(super) fn arrow(
        &mut self,
        cover: &'a Expr<'a>,
        start: u32,
        starts_with_async: bool,
        mode: In,
    ) -> Result<&'a Expr<'a>> {
        let mut head = FunctionHead::new(CodeKind::Arrow, start);
        let parameters = match cover.kind {
            _ if self.token().newline_before => return Err(self.unexpected()),
            ExprKind::Identifier(_) => self.convert_parameters(self.arena.alloc([cover]))?,
            ExprKind::Sequence(items) => {
                head.flavor.set(Context::ASYNC, starts_with_async);
                self.convert_parameters(items)?
            }
            _ => return fail("Malformed arrow function parameter list", cover.span),
        };
        self.cover_error = None;
        self.check_no_suspension(start)?;
        let mut id = FunctionId(start);
        if head.flavor.contains(Context::ASYNC) {
            if let Some(span) = self.last_await_identifier.filter(|span| span.start >= start) {
                return fail("'await' is not a valid identifier name in an async function", span);
            }
            id.0 += "async".len() as u32;
        }
        self.inner_function(id, head, Some(parameters), mode)?;
        Ok(self.expr(ExprKind::Function(id), start))
    }

    /// Gives up the functions met since `start`, which have turned out to belong to another.
    pub(super) fn take_children_from(&mut self, start: u32) -> Vec<Arc<FunctionSummary>> {
        let count = self.children.iter().rev().take_while(|child| child.id.0 >= start).count();
        self.children.drain(self.children.len() - count..).collect()
    }

    fn check_no_suspension(&self, parameters_start: u32) -> Result<()> {
        match self.last_suspension.filter(|span| span.start >= parameters_start) {
            Some(span) if self.source(span) == b"yield" => {
                fail("Yield expression not allowed in formal parameter", span)
            }
            Some(span) => fail("Illegal await-expression in formal parameters of an async function", span),
            None => Ok(()),
        }
    }

    fn parameters(&mut self, kind: CodeKind) -> Result<Parameters<'a>> {
        if kind == CodeKind::StaticBlock {
            return Ok(Parameters::default());
        }
        let start = self.start();
        self.expect(T::LeftParen)?;
        let mut items = self.list();
        let mut rest = None;
        while !self.eat(T::RightParen) {
            if self.eat(T::Ellipsis) {
                rest = Some(self.binding_rest(T::RightParen)?);
            } else {
                items.push(self.binding_element(In::Allowed)?);
            }
            self.separator(T::RightParen)?;
        }
        self.check_no_suspension(start)?;
        match kind {
            CodeKind::Getter if !items.is_empty() || rest.is_some() => {
                fail("Getter must not have any formal parameters", self.span_from(start))
            }
            CodeKind::Setter if items.len() != 1 || rest.is_some() => {
                fail("Setter must have exactly one formal parameter", self.span_from(start))
            }
            _ => Ok(Parameters { items: items.into_bump_slice(), rest }),
        }
    }

    fn function_body(
        &mut self,
        head: FunctionHead,
        parameters: Parameters<'a>,
        mode: In,
    ) -> Result<Code<'a>> {
        if head.kind == CodeKind::Arrow {
            self.advance();
        }
        let body_start = self.start();
        let body: &[Stmt] = if head.kind == CodeKind::Arrow && !self.at(T::LeftBrace) {
            let value = self.assignment(mode)?;
            self.arena.alloc([Stmt { kind: StmtKind::Return(Some(value)), span: value.span }])
        } else {
            self.expect(T::LeftBrace)?;
            let (body, use_strict) = self.body_statements(T::RightBrace)?;
            if let (Some(span), false) = (use_strict, parameters.is_simple()) {
                return fail(
                    "Illegal 'use strict' directive in function with non-simple parameter list",
                    span,
                );
            }
            self.advance();
            body
        };
        // The body may have made these strict after they were read.
        let simple_parameters = parameters.items.iter().filter_map(|item| match item.target {
            Pattern::Identifier(identifier) => Some(*identifier),
            _ => None,
        });
        for identifier in simple_parameters.chain(head.name) {
            check_identifier(identifier, self.context & Context::STRICT)?;
            check_assignable(identifier, self.context)?;
        }
        Ok(Code { parameters, body_start, ..self.code(head.kind, self.span_from(head.start), body) })
    }

    /// Directives and statements up to `end`. Also gives the place of a `"use strict"` among the directives.
    pub(super) fn body_statements(&mut self, end: T) -> Result<(&'a [Stmt<'a>], Option<Span>)> {
        let mut body = self.list();
        let mut use_strict = None;
        let mut octal = None;
        while self.at(T::String) {
            let token = *self.token();
            let statement = self.statement()?;
            let is_directive = matches!(statement.kind, StmtKind::Expr(Expr { kind: ExprKind::String, .. }));
            body.push(statement);
            if !is_directive {
                break;
            }
            if token.irregular {
                octal = Some(token.span);
            }
            if let b"'use strict'" | b"\"use strict\"" = self.source(token.span) {
                self.context |= Context::STRICT;
                use_strict = Some(token.span);
            }
        }
        if let (Some(span), true) = (octal, self.context.is_strict()) {
            return fail("Octal escape sequences are not allowed in strict mode", span);
        }
        // Unlike a function or a static block, a script has nowhere to dispose of resources.
        let can_dispose = self.context.intersects(Context::RETURN | Context::STATIC_BLOCK);
        while !self.at(end) {
            self.defer_statements(&mut body);
            body.push(self.statement_list_item(can_dispose)?);
        }
        Ok((body.into_bump_slice(), use_strict))
    }
}
