//! Bounds the stack, the backtracking and the memory of oxc's parser.
//!
//! Its lexer asks its configuration for a table of handlers at the start of every token. Ours looks at the limits then,
//! and once one is passed gives a table by which the text has ended. The parser fails as it would on a file that was
//! cut short.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use colobus_syntax::{Span, SyntaxError};
use oxc_allocator::Allocator;
use oxc_parser::config::{LexerConfig, NoTokensLexerConfig, ParserConfig};
use oxc_parser::lexer::{Kind, Lexer};
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_span::SourceType;

/// Enough for all that screening lets through, in an unoptimized build.
pub const PARSER_STACK_BYTES: usize = 64 << 20;
/// Reading a text once takes less than a token for each byte.
const TOKENS_PER_BYTE: usize = 4;
const SPARE_TOKENS: usize = 1 << 20;
/// All the phases together take about this many times the memory of the tree.
const MEMORY_PER_TREE_BYTE: usize = 2;

/// What the worker and its caller tell each other.
#[derive(Default)]
pub struct Progress {
    tree_bytes: AtomicUsize,
    is_abandoned: AtomicBool,
}

impl Progress {
    /// The memory that the work will take, by what has been read so far.
    pub fn bytes(&self) -> usize {
        self.tree_bytes.load(Relaxed) * MEMORY_PER_TREE_BYTE
    }

    pub fn abandon(&self) {
        self.is_abandoned.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), SyntaxError> {
        if self.is_abandoned.load(Relaxed) { Err(SyntaxError::stopped()) } else { Ok(()) }
    }
}

struct Leash {
    allocator: Rc<Allocator>,
    progress: Arc<Progress>,
    lowest_address: usize,
    tokens_left: usize,
    refusal: Option<SyntaxError>,
}

thread_local! {
    /// The configuration itself must have no size.
    static LEASH: RefCell<Option<Leash>> = const { RefCell::new(None) };
}

fn stack_pointer() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

impl Leash {
    fn allows_token(&mut self) -> bool {
        if self.refusal.is_none() {
            self.refusal = self.spend_token().err();
        }
        self.refusal.is_none()
    }

    fn spend_token(&mut self) -> Result<(), SyntaxError> {
        if stack_pointer() < self.lowest_address {
            return Err(SyntaxError::too_deep(Span::default()));
        }
        self.tokens_left = self.tokens_left.checked_sub(1).ok_or_else(|| {
            SyntaxError::too_large("TypeScript source nests too many ambiguous expressions", Span::default())
        })?;
        self.progress.tree_bytes.store(self.allocator.capacity(), Relaxed);
        self.progress.check()
    }
}

#[derive(Default)]
struct Leashed;

type Handlers<Config> = [unsafe fn(&mut Lexer<'_, Config>) -> Kind; 256];

static ENDED: Handlers<Leashed> = [|_| Kind::Eof; 256];

const _: () = assert!(size_of::<Lexer<'_, Leashed>>() == size_of::<Lexer<'_, NoTokensLexerConfig>>());

impl ParserConfig for Leashed {
    type LexerConfig = Leashed;

    fn lexer_config(&self) -> Leashed {
        Leashed
    }
}

impl LexerConfig for Leashed {
    type ByteHandlers = Handlers<Leashed>;

    const TOKENS_METHOD_IS_STATIC: bool = true;

    fn tokens(&self) -> bool {
        false
    }

    fn byte_handlers(&self) -> &Handlers<Leashed> {
        if !LEASH.with_borrow_mut(|leash| leash.as_mut().is_some_and(Leash::allows_token)) {
            return &ENDED;
        }
        let usual: *const Handlers<NoTokensLexerConfig> = NoTokensLexerConfig.byte_handlers();
        // SAFETY: the table is static. oxc keeps its handlers private, so they are borrowed from a configuration that
        // gives the same answers. The two lexers differ only in the type of one field with no size and no alignment,
        // and rustc lays out a struct by the layouts of its fields, unless it is told to shuffle them.
        unsafe { &*usual.cast() }
    }
}

/// The thread has [`PARSER_STACK_BYTES`] to spare, and some more. The error is a limit's: the others are in the result.
pub fn parse<'a>(
    allocator: &'a Rc<Allocator>,
    text: &'a str,
    kind: SourceType,
    progress: &Arc<Progress>,
) -> Result<ParserReturn<'a>, SyntaxError> {
    LEASH.set(Some(Leash {
        allocator: allocator.clone(),
        progress: progress.clone(),
        lowest_address: stack_pointer() - PARSER_STACK_BYTES,
        tokens_left: text.len() * TOKENS_PER_BYTE + SPARE_TOKENS,
        refusal: None,
    }));
    // The engine's own parser judges a `return`, once the format is known.
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(allocator, text, kind).with_options(options).with_config(Leashed).parse();
    match LEASH.take().and_then(|leash| leash.refusal) {
        Some(refusal) => Err(refusal),
        None => Ok(parsed),
    }
}
