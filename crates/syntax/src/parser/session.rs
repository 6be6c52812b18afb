//! What the parsers of nested functions share, and the count of the memory that they hold.

use std::sync::Arc;

use bumpalo::Bump;

use super::{Parser, Result};
use crate::ast::Identifier;
use crate::lexer::{Lexer, TokenKind};
use crate::scope::Analyzer;
use crate::{Context, Names, StackLimit, SyntaxError, arena_bytes};

/// The bytes of source between two counts of the memory held.
const AUDIT_INTERVAL: u32 = 1 << 13;

pub(crate) struct Session<'s> {
    pub lexer: Lexer<'s>,
    pub analyzer: Analyzer,
    pub(super) has_compounds: bool,
    pub(super) spare_arenas: Vec<Bump>,
    /// Uses of private names that no class has claimed yet.
    pub private_uses: Vec<Identifier>,
    /// The memory of summaries, of a module's entries, and of the trees of the enclosing functions.
    pub(super) kept_bytes: usize,
    /// The offset at which memory is next counted.
    pub(super) next_audit: u32,
    is_out_of_room: bool,
}

impl<'s> Session<'s> {
    pub fn new(
        bytes: &'s [u8],
        names: Arc<Names>,
        context: Context,
        has_compounds: bool,
        limit: StackLimit<'s>,
    ) -> Self {
        Self {
            lexer: Lexer::new(bytes, names, !context.contains(Context::MODULE), limit),
            analyzer: Analyzer::default(),
            has_compounds,
            spare_arenas: Vec::new(),
            private_uses: Vec::new(),
            kept_bytes: 0,
            next_audit: AUDIT_INTERVAL,
            is_out_of_room: false,
        }
    }

    /// The memory held outside the current parser's arena. Names that an earlier parse left are not its doing.
    pub fn bytes(&self) -> usize {
        let names = &self.lexer.names;
        let own_names = if Arc::strong_count(names) == 1 { names.size() } else { 0 };
        self.kept_bytes + own_names + size_of_val(&*self.private_uses)
    }

    /// Says whether `outcome` stands. A parse that was stopped saw tokens that are not in the text.
    pub fn conclude<T>(&self, outcome: Result<T>) -> Result<T> {
        if self.is_out_of_room || self.lexer.limit.is_interrupted() {
            return Err(Box::new(SyntaxError::stopped()));
        }
        outcome
    }

    pub(super) fn check_memory(&mut self, more_bytes: usize) -> bool {
        self.is_out_of_room =
            self.is_out_of_room || self.lexer.limit.check_memory(self.bytes() + more_bytes).is_err();
        !self.is_out_of_room
    }
}

impl Parser<'_, '_, '_> {
    /// Counts the memory held. If the parse is not to go on, the current token becomes one that no rule takes.
    #[cold]
    pub(super) fn audit(&mut self) {
        let tree_bytes = arena_bytes(self.arena);
        if self.session.check_memory(tree_bytes) && self.review_deferral(tree_bytes) {
            self.session.next_audit = self.start() + AUDIT_INTERVAL;
        } else {
            self.session.lexer.token.kind = TokenKind::Invalid;
        }
    }
}
