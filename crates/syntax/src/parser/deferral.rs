//! Keeps the tree of a huge function small. A tree takes some fifty times the room of its text.
//!
//! Once a tree is large, the items of its long lists are first read *on trial*, into an arena that is thrown
//! away. A run of items that pass leaves one `Deferred` node, which a [`Rereader`] opens for each later pass.
//! An item that fails, for whatever reason, is read again in the usual way.
//!
//! An item passes if it is short, is not its list's last, and leaves nothing behind but its tree: it has no
//! declaration, scope, function, label or private name, it does not suspend, and it jumps only within itself.
//! So analysis notes nothing in it, and it reads the same wherever it is read from.

use std::sync::Arc;

use bumpalo::Bump;

use super::expression::In;
use super::{List, Parser, Result, Session, fail};
use crate::ast::{BinaryOp, Expr, ExprKind, Exprs, Operation, Stmt, StmtKind};
use crate::lexer::TokenKind as T;
use crate::{Context, Names, Span, StackLimit, arena_bytes};

/// A smaller tree is kept whole, since reading it once is quicker.
const LARGE_TREE_BYTES: usize = 8 << 20;
/// So many items of a list are always kept.
const KEPT_ITEMS: usize = 17;
/// In bytes of source: the length at which a run ends, and that at which an item fails.
const RUN_LENGTH: u32 = 1 << 13;
const MOST_ITEM_LENGTH: u32 = 1 << 16;
/// After a failure, one part in this many of the text that was tried is not tried again. That bounds how often
/// the lists nested in a failed item can have the same text read.
const RETRIES: u32 = 8;

/// Whether a parser defers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deferral {
    /// The tree is small so far.
    NotYet,
    /// From this offset on.
    From(u32),
    /// It is reading on trial the item that starts here.
    Trial(u32),
    Never,
}

impl<'a> Parser<'_, '_, 'a> {
    /// Takes note of the size of the tree. Says whether to go on, which a trial that is too long does not.
    pub(super) fn review_deferral(&mut self, tree_bytes: usize) -> bool {
        let is_large = tree_bytes > LARGE_TREE_BYTES.max(self.session.lexer.limit.spare_bytes());
        match self.deferral {
            Deferral::NotYet if is_large => self.deferral = Deferral::From(0),
            Deferral::Trial(start) => return self.start() - start < MOST_ITEM_LENGTH,
            _ => {}
        }
        true
    }

    /// Comes before whatever cannot be deferred.
    #[inline]
    pub(super) fn fail_trial(&self) -> Result<()> {
        if let Deferral::Trial(_) = self.deferral { fail("", Span::default()) } else { Ok(()) }
    }

    #[inline]
    fn may_defer(&self, listed: usize) -> bool {
        matches!(self.deferral, Deferral::From(start) if start <= self.start() && listed >= KEPT_ITEMS)
    }

    /// Adds to a list those of the statements ahead that can be deferred. Another is sure to follow them.
    #[inline(always)]
    pub(super) fn defer_statements(&mut self, list: &mut List<'a, Stmt<'a>>) {
        while self.may_defer(list.len())
            && let Some(span) = self.try_run(|trial| {
                trial.statement_list_item(false)?;
                Ok(matches!(
                    trial.kind(),
                    T::End | T::RightBrace | T::Case | T::Default | T::Export | T::Import
                ))
            })
        {
            list.push(Stmt { kind: StmtKind::Deferred(self.context), span });
        }
    }

    /// The same, for the elements of an array literal.
    #[inline(always)]
    pub(super) fn defer_elements(&mut self, list: &mut List<'a, &'a Expr<'a>>) {
        while self.may_defer(list.len())
            && let Some(span) = self.try_run(|trial| {
                trial.element_and_comma()?;
                Ok(trial.at(T::RightBracket))
            })
        {
            list.push(self.expr_at(ExprKind::Deferred(self.context), span));
        }
    }

    /// The same, for the operands of a comma, outside any parentheses that could make them parameters.
    #[inline(always)]
    pub(super) fn defer_operands(&mut self, list: &mut List<'a, &'a Expr<'a>>) {
        while self.may_defer(list.len())
            && let Some(span) = self.try_run(|trial| {
                trial.assignment(In::Allowed)?;
                trial.expect(T::Comma).map(|()| false)
            })
        {
            list.push(self.expr_at(ExprKind::Deferred(self.context), span));
        }
    }

    /// The same, for the binary operators that bind more tightly than `floor`, each with its right operand.
    #[inline(always)]
    pub(super) fn defer_operations(&mut self, list: &mut List<'a, Operation<'a>>, floor: u8) {
        while self.may_defer(list.len())
            && let Some(span) = self.try_run(|trial| {
                trial.operation(In::Allowed)?;
                Ok(!trial.at_operation(floor, In::Allowed))
            })
        {
            let operand = self.expr_at(ExprKind::DeferredOperations(self.context), span);
            list.push(Operation { op: BinaryOp::Add, position: span.start, operand });
        }
    }

    fn element_and_comma(&mut self) -> Result<&'a Expr<'a>> {
        let element = self.list_element(T::RightBracket, |parser, _| parser.assignment(In::Allowed))?;
        self.expect(T::Comma)?;
        Ok(element)
    }

    /// Passes over a run of items, if there is one. `item` reads one, and says whether it was the last.
    #[inline(never)]
    fn try_run(&mut self, item: impl Fn(&mut Parser<'_, '_, '_>) -> Result<bool>) -> Option<Span> {
        let start = self.start();
        let private_uses = self.session.private_uses.len();
        let mut arena = self.session.spare_arenas.pop().unwrap_or_default();
        let tree_bytes = arena_bytes(self.arena);
        self.session.kept_bytes += tree_bytes;
        let mut trial = Parser::new(self.session, &arena, self.context);
        trial.known = self.known.map(|_| &[][..]);
        while trial.start() - start < RUN_LENGTH {
            let item_start = trial.start();
            let bookmark = trial.session.lexer.bookmark();
            trial.deferral = Deferral::Trial(item_start);
            let has_passed = matches!(item(&mut trial), Ok(false))
                && !trial.at(T::Invalid)
                && trial.cover_error.is_none()
                && !trial.has_await
                && trial.last_suspension.is_none()
                && trial.last_await_identifier.is_none()
                && trial.session.private_uses.len() == private_uses;
            if !has_passed {
                self.deferral = Deferral::From(item_start + 1 + (trial.start() - item_start) / RETRIES);
                trial.session.lexer.return_to(bookmark);
                trial.session.private_uses.truncate(private_uses);
                break;
            }
        }
        self.session.kept_bytes -= tree_bytes;
        arena.reset();
        self.session.spare_arenas.push(arena);
        (self.start() > start).then(|| self.span_from(start))
    }

    pub(super) fn rereader(&self) -> Rereader<'_> {
        let lexer = &self.session.lexer;
        Rereader { bytes: lexer.bytes, names: &lexer.names, has_compounds: self.session.has_compounds }
    }
}

/// Gives the trees that `Deferred` nodes stand for. They have no such nodes in them.
#[derive(Clone, Copy)]
pub struct Rereader<'r> {
    pub(crate) bytes: &'r [u8],
    pub(crate) names: &'r Arc<Names>,
    pub(crate) has_compounds: bool,
}

impl Rereader<'_> {
    pub fn statements<'a>(
        self,
        arena: &'a Bump,
        span: Span,
        context: Context,
        limit: StackLimit<'_>,
    ) -> Result<&'a [Stmt<'a>]> {
        self.read(arena, span, context, limit, |parser| parser.statement_list_item(false))
    }

    pub fn elements<'a>(
        self,
        arena: &'a Bump,
        span: Span,
        context: Context,
        limit: StackLimit<'_>,
    ) -> Result<Exprs<'a>> {
        self.read(arena, span, context, limit, |parser| parser.element_and_comma())
    }

    pub fn operations<'a>(
        self,
        arena: &'a Bump,
        span: Span,
        context: Context,
        limit: StackLimit<'_>,
    ) -> Result<&'a [Operation<'a>]> {
        self.read(arena, span, context, limit, |parser| parser.operation(In::Allowed))
    }

    #[inline(never)]
    fn read<'a, Item>(
        self,
        arena: &'a Bump,
        span: Span,
        context: Context,
        limit: StackLimit<'_>,
        item: impl Fn(&mut Parser<'_, '_, 'a>) -> Result<Item>,
    ) -> Result<&'a [Item]> {
        let mut session =
            Session::new(self.bytes, Arc::clone(self.names), context, self.has_compounds, limit);
        session.lexer.seek(span.start);
        let mut parser = Parser::new(&mut session, arena, context);
        parser.known = Some(&[]);
        parser.deferral = Deferral::Never;
        let mut items = parser.list();
        let mut outcome = Ok(());
        while parser.start() < span.end && outcome.is_ok() {
            outcome = item(&mut parser).map(|item| items.push(item));
        }
        session.conclude(outcome.map(|()| items.into_bump_slice()))
    }
}
