//! Statements and declarations.

use super::expression::In;
use super::{Parser, Result, fail};
use crate::ast::{
    Block, Case, Catch, Declaration, DeclarationKind, Expr, ExprKind, For, ForEach, ForEachKind, Identifier,
    Pattern, PatternElement, ScopeId, Stmt, StmtKind, Switch, Try, With,
};
use crate::lexer::TokenKind as T;
use crate::{Context, Name};

impl<'a> Parser<'_, '_, 'a> {
    fn stmt(&self, kind: StmtKind<'a>, start: u32) -> Stmt<'a> {
        Stmt { kind, span: self.span_from(start) }
    }

    /// A statement or a declaration.
    pub(super) fn statement_list_item(&mut self, allows_using: bool) -> Result<Stmt<'a>> {
        let start = self.start();
        let kind = match self.kind() {
            T::Function => self.function_declaration(false)?,
            T::Class => self.class_declaration(true)?,
            T::Identifier if self.at_async_function() => self.function_declaration(false)?,
            _ => match self.declaration_keyword(false) {
                Some(DeclarationKind::Using | DeclarationKind::AwaitUsing) if !allows_using => {
                    return fail(
                        "A using declaration must be inside a block, function or module",
                        self.span_from(start),
                    );
                }
                Some(kind) => self.declaration_statement(kind)?,
                None => self.statement_kind(true)?,
            },
        };
        Ok(self.stmt(kind, start))
    }

    pub(super) fn class_declaration(&mut self, needs_name: bool) -> Result<StmtKind<'a>> {
        let class = self.class(needs_name)?;
        Ok(StmtKind::Class(
            class.name.unwrap_or(Identifier { name: Name::DEFAULT_EXPORT, span: class.span }),
            class,
        ))
    }

    /// Consumes the words that begin a variable declaration, if they do.
    pub(super) fn declaration_keyword(&mut self, in_loop_head: bool) -> Option<DeclarationKind> {
        let token = *self.token();
        let binding_follows = |parser: &mut Self, distance| {
            let next = parser.session.lexer.peek(distance);
            next.kind == T::Identifier && !next.newline_before
        };
        let kind = match token.kind {
            T::Var => DeclarationKind::Var,
            T::Const => DeclarationKind::Const,
            _ if token.is_word(Name::LET) => match self.peek().kind {
                T::Identifier | T::EscapedKeyword | T::LeftBracket | T::LeftBrace => DeclarationKind::Let,
                _ => return None,
            },
            _ if token.is_word(Name::USING) && binding_follows(self, 1) => {
                if in_loop_head
                    && self.peek().is_word(Name::OF)
                    && self.session.lexer.peek(2).kind != T::Assign
                {
                    return None;
                }
                DeclarationKind::Using
            }
            _ if self.at_await() && binding_follows(self, 1) && self.peek().is_word(Name::USING) => {
                if !binding_follows(self, 2) {
                    return None;
                }
                self.has_await = true;
                self.advance();
                DeclarationKind::AwaitUsing
            }
            _ => return None,
        };
        self.advance();
        Some(kind)
    }

    pub(super) fn declaration_statement(&mut self, kind: DeclarationKind) -> Result<StmtKind<'a>> {
        let first = self.declarator(kind, In::Allowed)?;
        let declaration = self.declaration(kind, first, In::Allowed)?;
        self.semicolon()?;
        Ok(declaration)
    }

    fn declarator(&mut self, kind: DeclarationKind, mode: In) -> Result<PatternElement<'a>> {
        self.fail_trial()?;
        if matches!(kind, DeclarationKind::Using | DeclarationKind::AwaitUsing) && !self.at(T::Identifier) {
            return Err(self.unexpected());
        }
        self.binding_element(mode)
    }

    fn declaration(
        &mut self,
        kind: DeclarationKind,
        mut next: PatternElement<'a>,
        mode: In,
    ) -> Result<StmtKind<'a>> {
        let mut declarators = self.list();
        loop {
            let needs_initializer = match kind {
                _ if !matches!(next.target, Pattern::Identifier(_)) => Some("destructuring"),
                DeclarationKind::Var | DeclarationKind::Let => None,
                DeclarationKind::Const => Some("const"),
                DeclarationKind::Using | DeclarationKind::AwaitUsing => Some("using"),
            };
            if let (Some(what), None) = (needs_initializer, next.default) {
                return fail(format!("Missing initializer in {what} declaration"), next.target.span());
            }
            declarators.push(next);
            if !self.eat(T::Comma) {
                return Ok(StmtKind::Declaration(Declaration {
                    kind,
                    declarators: declarators.into_bump_slice(),
                }));
            }
            next = self.declarator(kind, mode)?;
        }
    }

    pub(super) fn statement(&mut self) -> Result<Stmt<'a>> {
        let start = self.start();
        let kind = self.statement_kind(false)?;
        Ok(self.stmt(kind, start))
    }

    /// Only in a statement list may labels precede a function.
    fn statement_kind(&mut self, in_list: bool) -> Result<StmtKind<'a>> {
        self.check_stack()?;
        let span = self.token().span;
        match self.kind() {
            T::LeftBrace => Ok(StmtKind::Block(self.block()?)),
            T::Semicolon => {
                self.advance();
                Ok(StmtKind::Empty)
            }
            T::Debugger => {
                self.advance();
                self.semicolon().map(|()| StmtKind::Debugger)
            }
            T::Var => {
                self.advance();
                self.declaration_statement(DeclarationKind::Var)
            }
            T::If => self.if_statement(),
            T::For => self.for_statement(),
            T::While => self.while_statement(),
            T::Do => self.do_statement(),
            T::Switch => self.switch_statement(),
            T::Try => self.try_statement(),
            T::With => self.with_statement(),
            T::Break | T::Continue => self.jump_statement(),
            T::Return | T::Throw => self.exit_statement(),
            T::Class => Err(self.unexpected()),
            _ if self.at(T::Function) || self.at_async_function() => {
                fail("Functions can only be declared at top level or inside a block", span)
            }
            _ if self.token().is_word(Name::LET) && self.peek().kind == T::LeftBracket => {
                fail("Lexical declaration cannot appear in a single-statement context", span)
            }
            _ => {
                let expr = self.expression()?;
                match expr.kind {
                    ExprKind::Identifier(name) if self.at(T::Colon) && !expr.parenthesized.get() => {
                        self.labelled_statement(Identifier { name, span }, in_list)
                    }
                    _ => self.semicolon().map(|()| StmtKind::Expr(expr)),
                }
            }
        }
    }

    fn block(&mut self) -> Result<&'a Block<'a>> {
        let start = self.start();
        self.expect(T::LeftBrace)?;
        let mut body = self.list();
        while !self.eat(T::RightBrace) {
            self.defer_statements(&mut body);
            body.push(self.statement_list_item(true)?);
        }
        let block =
            Block { scope: ScopeId::default(), body: body.into_bump_slice(), span: self.span_from(start) };
        Ok(self.arena.alloc(block))
    }

    /// A keyword, then an expression in parentheses.
    fn keyword_and_operand(&mut self, keyword: T) -> Result<&'a Expr<'a>> {
        self.expect(keyword)?;
        self.enclosed(T::LeftParen, T::RightParen)
    }

    fn if_statement(&mut self) -> Result<StmtKind<'a>> {
        let mut arms = self.list();
        let otherwise = loop {
            arms.push((self.keyword_and_operand(T::If)?, self.branch()?));
            if !self.eat(T::Else) {
                break None;
            }
            if !self.at(T::If) {
                break Some(&*self.arena.alloc(self.branch()?));
            }
        };
        Ok(StmtKind::If { arms: arms.into_bump_slice(), otherwise })
    }

    /// Whether a function is declared here that sloppy code accepts in place of a statement.
    fn at_sloppy_function(&mut self) -> bool {
        self.at(T::Function) && !self.context.is_strict() && self.peek().kind != T::Star
    }

    fn branch(&mut self) -> Result<Stmt<'a>> {
        if !self.at_sloppy_function() {
            return self.statement();
        }
        let function = self.statement_list_item(false)?;
        let span = function.span;
        let block = Block { scope: ScopeId::default(), body: self.arena.alloc([function]), span };
        Ok(Stmt { kind: StmtKind::Block(self.arena.alloc(block)), span })
    }

    fn loop_body(&mut self) -> Result<Stmt<'a>> {
        let outer = (self.can_break, self.can_continue);
        self.can_break = true;
        self.can_continue = true;
        let body = self.statement();
        (self.can_break, self.can_continue) = outer;
        body
    }

    fn while_statement(&mut self) -> Result<StmtKind<'a>> {
        let test = Some(self.keyword_and_operand(T::While)?);
        let body = self.loop_body()?;
        Ok(StmtKind::For(self.arena.alloc(For {
            scope: ScopeId::default(),
            init: None,
            test,
            update: None,
            body,
        })))
    }

    fn do_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let body = self.arena.alloc(self.loop_body()?);
        let test = self.keyword_and_operand(T::While)?;
        self.eat(T::Semicolon);
        Ok(StmtKind::DoWhile(body, test))
    }

    fn for_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let is_await = self.at_await() && self.eat_word(Name::AWAIT);
        self.has_await |= is_await;
        self.expect(T::LeftParen)?;
        let first_token = *self.token();
        let start = first_token.span.start;
        let init = if self.at(T::Semicolon) {
            None
        } else if let Some(kind) = self.declaration_keyword(true) {
            let first = self.declarator(kind, In::Forbidden)?;
            if let Some(each) = self.for_each_kind(is_await) {
                self.check_loop_declaration(each, kind, first)?;
                return self.for_each_statement(each, Some(kind), first);
            }
            Some(self.declaration(kind, first, In::Forbidden)?)
        } else {
            let first = self.assignment_or_pattern(In::Forbidden)?;
            if let Some(each) = self.for_each_kind(is_await) {
                let is_async = first_token.is_word(Name::ASYNC) && first.span == first_token.span;
                if each != ForEachKind::In && first_token.is_word(Name::LET)
                    || each == ForEachKind::Of && is_async
                {
                    let word = self.show(first_token.name);
                    return fail(
                        format!("The left-hand side of a for-of loop may not start with '{word}'"),
                        first.span,
                    );
                }
                let target = self.assignment_target(first, "Invalid left-hand side in for-loop")?;
                return self.for_each_statement(each, None, PatternElement { target, default: None });
            }
            self.settle_as_expression(start)?;
            Some(StmtKind::Expr(self.sequence(first, start, In::Forbidden)?))
        };
        if is_await {
            return Err(self.unexpected());
        }
        let init = init.map(|kind| self.stmt(kind, start));
        self.expect(T::Semicolon)?;
        let test = self.optional_expression(T::Semicolon)?;
        let update = self.optional_expression(T::RightParen)?;
        let body = self.loop_body()?;
        Ok(StmtKind::For(self.arena.alloc(For { scope: ScopeId::default(), init, test, update, body })))
    }

    fn optional_expression(&mut self, end: T) -> Result<Option<&'a Expr<'a>>> {
        let expr = if self.at(end) { None } else { Some(self.expression()?) };
        self.expect(end)?;
        Ok(expr)
    }

    fn for_each_kind(&self, is_await: bool) -> Option<ForEachKind> {
        match self.token().is_word(Name::OF) {
            true if is_await => Some(ForEachKind::AwaitOf),
            true => Some(ForEachKind::Of),
            false => (self.at(T::In) && !is_await).then_some(ForEachKind::In),
        }
    }

    fn check_loop_declaration(
        &self,
        each: ForEachKind,
        kind: DeclarationKind,
        binding: PatternElement,
    ) -> Result<()> {
        let span = binding.target.span();
        if each == ForEachKind::In && matches!(kind, DeclarationKind::Using | DeclarationKind::AwaitUsing) {
            return fail("Invalid 'using' in for-in loop", span);
        }
        let allows_initializer = (each, kind) == (ForEachKind::In, DeclarationKind::Var)
            && matches!(binding.target, Pattern::Identifier(_))
            && !self.context.is_strict();
        if binding.default.is_some() && !allows_initializer {
            let word = if each == ForEachKind::In { "in" } else { "of" };
            return fail(format!("for-{word} loop variable declaration may not have an initializer"), span);
        }
        Ok(())
    }

    fn for_each_statement(
        &mut self,
        kind: ForEachKind,
        declaration: Option<DeclarationKind>,
        target: PatternElement<'a>,
    ) -> Result<StmtKind<'a>> {
        self.advance();
        let subject =
            if kind == ForEachKind::In { self.expression()? } else { self.assignment(In::Allowed)? };
        self.expect(T::RightParen)?;
        let scope = ScopeId::default();
        let body = self.loop_body()?;
        Ok(StmtKind::ForEach(self.arena.alloc(ForEach { kind, scope, declaration, target, subject, body })))
    }

    fn switch_statement(&mut self) -> Result<StmtKind<'a>> {
        let discriminant = self.keyword_and_operand(T::Switch)?;
        self.expect(T::LeftBrace)?;
        let could_break = std::mem::replace(&mut self.can_break, true);
        let mut cases = self.list();
        let mut has_default = false;
        while !self.eat(T::RightBrace) {
            let span = self.token().span;
            let test = if self.eat(T::Case) {
                Some(self.expression()?)
            } else {
                self.expect(T::Default).map(|()| None)?
            };
            if test.is_none() && std::mem::replace(&mut has_default, true) {
                return fail("More than one default clause in switch statement", span);
            }
            self.expect(T::Colon)?;
            let mut body = self.list();
            while !matches!(self.kind(), T::Case | T::Default | T::RightBrace) {
                self.defer_statements(&mut body);
                body.push(self.statement_list_item(false)?);
            }
            cases.push(Case { test, body: body.into_bump_slice() });
        }
        self.can_break = could_break;
        let switch = Switch { scope: ScopeId::default(), discriminant, cases: cases.into_bump_slice() };
        Ok(StmtKind::Switch(self.arena.alloc(switch)))
    }

    fn try_statement(&mut self) -> Result<StmtKind<'a>> {
        self.advance();
        let block = self.block()?;
        let mut catch = None;
        if self.eat(T::Catch) {
            let mut parameter = None;
            if self.eat(T::LeftParen) {
                self.fail_trial()?;
                parameter = Some(self.binding_pattern()?);
                self.expect(T::RightParen)?;
            }
            catch = Some(Catch { scope: ScopeId::default(), parameter, block: self.block()? });
        }
        let finally = if self.eat(T::Finally) { Some(self.block()?) } else { None };
        if catch.is_none() && finally.is_none() {
            return fail("Missing catch or finally after try", self.token().span);
        }
        Ok(StmtKind::Try(self.arena.alloc(Try { block, catch, finally })))
    }

    fn with_statement(&mut self) -> Result<StmtKind<'a>> {
        if self.context.is_strict() {
            return fail("Strict mode code may not include a with statement", self.token().span);
        }
        self.fail_trial()?;
        let object = self.keyword_and_operand(T::With)?;
        let body = self.statement()?;
        Ok(StmtKind::With(self.arena.alloc(With { scope: ScopeId::default(), object, body })))
    }

    fn jump_statement(&mut self) -> Result<StmtKind<'a>> {
        let is_break = self.at(T::Break);
        let span = self.token().span;
        self.advance();
        let mut label = None;
        if !self.at_statement_end() {
            let Identifier { name, span } = self.identifier()?;
            label = Some(name);
            match self.labels.iter().rfind(|label| label.0 == name) {
                None => return fail(format!("Undefined label '{}'", self.show(name)), span),
                Some((_, false)) if !is_break => {
                    let name = self.show(name);
                    return fail(
                        format!(
                            "Illegal continue statement: '{name}' does not denote an iteration statement"
                        ),
                        span,
                    );
                }
                Some(_) => {}
            }
        } else if is_break && !self.can_break {
            return fail("Illegal break statement", span);
        } else if !is_break && !self.can_continue {
            return fail("Illegal continue statement: no surrounding iteration statement", span);
        }
        self.semicolon()?;
        Ok(if is_break { StmtKind::Break(label) } else { StmtKind::Continue(label) })
    }

    fn exit_statement(&mut self) -> Result<StmtKind<'a>> {
        let is_throw = self.at(T::Throw);
        let span = self.token().span;
        self.advance();
        let kind = match is_throw {
            true if self.token().newline_before => return fail("Illegal newline after throw", span),
            true => StmtKind::Throw(self.expression()?),
            false if !self.context.contains(Context::RETURN) => {
                return fail("Illegal return statement", span);
            }
            false if self.at_statement_end() => StmtKind::Return(None),
            false => StmtKind::Return(Some(self.expression()?)),
        };
        self.semicolon()?;
        Ok(kind)
    }

    /// From the colon after the first label.
    fn labelled_statement(&mut self, mut label: Identifier, in_list: bool) -> Result<StmtKind<'a>> {
        self.fail_trial()?;
        let outer = self.labels.len();
        let mut names = self.list();
        loop {
            // Each label is compared with all those around it, so their count is limited like other nesting.
            if self.labels.len() == MOST_NESTED_LABELS {
                return Err(Box::new(crate::SyntaxError::too_deep(label.span)));
            }
            if self.labels.iter().any(|other| other.0 == label.name) {
                return fail(
                    format!("Label '{}' has already been declared", self.show(label.name)),
                    label.span,
                );
            }
            self.labels.push((label.name, false));
            names.push(label.name);
            self.advance();
            if !self.at(T::Identifier) || self.peek().kind != T::Colon {
                break;
            }
            label = self.identifier()?;
        }
        let is_loop = matches!(self.kind(), T::For | T::While | T::Do);
        for label in &mut self.labels[outer..] {
            label.1 = is_loop;
        }
        let kind = if in_list && self.at_sloppy_function() {
            self.function_declaration(false)?
        } else {
            StmtKind::Labelled(names.into_bump_slice(), self.arena.alloc(self.statement()?))
        };
        self.labels.truncate(outer);
        Ok(kind)
    }
}

const MOST_NESTED_LABELS: usize = 10_000;
