//! Turns WTF-8 bytes into tokens, one at a time.
//!
//! The lexer never reads past the current token. Where the grammar decides what follows (a regular
//! expression after `/`, template text after a backtick or `}`), the parser asks for it.
//!
//! An interrupt cuts a long token short, or a long gap between two. The error that follows means nothing.

mod number;
pub(crate) mod string;
mod token;
mod tokens;

use std::sync::Arc;

use colobus_unicode::{ID_CONTINUE, ID_START};
pub(crate) use token::{Token, TokenKind};
pub use tokens::Tokens;

use crate::text::{decode_wtf8, push_wtf8};
use crate::{Name, Names, Span, StackLimit, SyntaxError};

const INVALID_TOKEN: &str = "Invalid or unexpected token";

/// The bytes that are scanned between looks for an interrupt.
const STRIDE: usize = 1 << 16;

const IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'$' || byte == b'_';
        byte += 1;
    }
    table
};

pub(crate) struct Lexer<'s> {
    pub bytes: &'s [u8],
    position: usize,
    pub token: Token,
    pub previous_end: u32,
    pub names: Arc<Names>,
    /// Why the current token is [`TokenKind::Invalid`].
    complaint: &'static str,
    html_comments: bool,
    pub limit: StackLimit<'s>,
}

/// A place that the lexer can go back to.
pub(crate) struct Bookmark {
    position: usize,
    token: Token,
    previous_end: u32,
    complaint: &'static str,
}

impl<'s> Lexer<'s> {
    /// There is no current token until [`Self::seek`] is called.
    pub fn new(bytes: &'s [u8], names: Arc<Names>, html_comments: bool, limit: StackLimit<'s>) -> Self {
        let token = Token {
            kind: TokenKind::End,
            newline_before: false,
            irregular: false,
            name: Name::EMPTY,
            span: Span::default(),
            number: 0.0,
        };
        Self {
            bytes,
            position: 0,
            token,
            previous_end: 0,
            names,
            complaint: INVALID_TOKEN,
            html_comments,
            limit,
        }
    }

    /// Makes the first token at or after `offset` the current one.
    pub fn seek(&mut self, offset: u32) {
        self.position = offset as usize;
        if offset == 0 {
            // Editors put a byte order mark even before a hashbang.
            let text = self.bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(self.bytes);
            if text.starts_with(b"#!") {
                self.skip_line();
            }
        }
        self.advance();
    }

    /// The token that comes `distance` tokens after the current one.
    pub fn peek(&mut self, distance: usize) -> Token {
        let bookmark = self.bookmark();
        for _ in 0..distance {
            self.advance();
        }
        let token = self.token;
        self.return_to(bookmark);
        token
    }

    pub fn bookmark(&self) -> Bookmark {
        let Self { position, token, previous_end, complaint, .. } = *self;
        Bookmark { position, token, previous_end, complaint }
    }

    pub fn return_to(&mut self, bookmark: Bookmark) {
        Bookmark {
            position: self.position,
            token: self.token,
            previous_end: self.previous_end,
            complaint: self.complaint,
        } = bookmark;
    }

    pub fn complaint(&self) -> SyntaxError {
        SyntaxError::new(self.complaint, self.token.span)
    }

    #[inline]
    pub fn intern(&mut self, text: &[u8]) -> Name {
        self.intern_start(text, text.len())
    }

    #[inline]
    fn intern_start(&mut self, text: &[u8], length: usize) -> Name {
        self.names.find(text, length).unwrap_or_else(|| Arc::make_mut(&mut self.names).add(&text[..length]))
    }

    #[inline]
    fn byte(&self, ahead: usize) -> u8 {
        self.bytes.get(self.position + ahead).copied().unwrap_or(0)
    }

    fn rest(&self) -> &'s [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    /// Moves to the first byte that `find` finds, or else to the end. An interrupt takes it to the end too.
    #[inline]
    fn skip_to(&mut self, find: impl Fn(&[u8]) -> Option<usize>) {
        for stride in self.rest().chunks(STRIDE) {
            if let Some(distance) = find(stride) {
                self.position += distance;
                return;
            }
            self.position += stride.len();
            if self.limit.is_interrupted() {
                self.position = self.bytes.len();
                return;
            }
        }
    }

    #[inline]
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.skip_to(|stride| stride.iter().position(|&byte| !is_skipped(byte)));
    }

    #[cold]
    fn invalid(&mut self, complaint: &'static str) -> TokenKind {
        self.complaint = complaint;
        TokenKind::Invalid
    }

    #[inline]
    fn take(&mut self, length: usize, kind: TokenKind) -> TokenKind {
        self.position += length;
        kind
    }

    /// An operator of `length` bytes, or its assigning form if `=` follows.
    #[inline]
    fn operator(&mut self, length: usize, plain: TokenKind, with_equals: TokenKind) -> TokenKind {
        if self.byte(length) == b'=' { self.take(length + 1, with_equals) } else { self.take(length, plain) }
    }

    pub fn advance(&mut self) {
        use TokenKind::*;
        self.previous_end = self.position as u32;
        self.token.newline_before = false;
        self.token.irregular = false;
        loop {
            if self.byte(0) == b' ' {
                self.position += 1;
                if self.byte(0) == b' ' {
                    self.skip_while(|byte| byte == b' ');
                }
            }
            let start = self.position;
            let kind = match self.byte(0) {
                b'a'..=b'z' | b'A'..=b'Z' | b'$' | b'_' | b'\\' => self.word(start),
                // These may start something that is skipped, of which there can be any amount.
                b'\t'..=b'\r' | b'/' | b'<' | b'-' | 0x80.. if self.limit.is_interrupted() => Invalid,
                b'\t' | 0x0B | 0x0C => {
                    self.position += 1;
                    continue;
                }
                b'\n' | b'\r' => {
                    self.position += 1;
                    self.token.newline_before = true;
                    continue;
                }
                b'(' => self.take(1, LeftParen),
                b')' => self.take(1, RightParen),
                b'{' => self.take(1, LeftBrace),
                b'}' => self.take(1, RightBrace),
                b'[' => self.take(1, LeftBracket),
                b']' => self.take(1, RightBracket),
                b';' => self.take(1, Semicolon),
                b',' => self.take(1, Comma),
                b':' => self.take(1, Colon),
                b'~' => self.take(1, Tilde),
                b'`' => self.take(1, Backtick),
                b'0'..=b'9' => self.number(),
                quote @ (b'"' | b'\'') => self.string(quote),
                b'.' => match self.byte(1) {
                    b'0'..=b'9' => self.number(),
                    b'.' if self.byte(2) == b'.' => self.take(3, Ellipsis),
                    _ => self.take(1, Dot),
                },
                b'=' => match self.byte(1) {
                    b'=' => self.operator(2, Equal, StrictEqual),
                    b'>' => self.take(2, Arrow),
                    _ => self.take(1, Assign),
                },
                b'!' if self.byte(1) == b'=' => self.operator(2, NotEqual, StrictNotEqual),
                b'!' => self.take(1, Not),
                b'+' if self.byte(1) == b'+' => self.take(2, PlusPlus),
                b'+' => self.operator(1, Plus, PlusAssign),
                b'-' if self.byte(1) == b'-' => {
                    let starts_line = self.token.newline_before || self.previous_end == 0;
                    if self.byte(2) == b'>' && starts_line && self.html_comments {
                        self.skip_line();
                        continue;
                    }
                    self.take(2, MinusMinus)
                }
                b'-' => self.operator(1, Minus, MinusAssign),
                b'*' if self.byte(1) == b'*' => self.operator(2, StarStar, StarStarAssign),
                b'*' => self.operator(1, Star, StarAssign),
                b'%' => self.operator(1, Percent, PercentAssign),
                b'^' => self.operator(1, Xor, XorAssign),
                b'&' if self.byte(1) == b'&' => self.operator(2, AndAnd, AndAndAssign),
                b'&' => self.operator(1, And, AndAssign),
                b'|' if self.byte(1) == b'|' => self.operator(2, OrOr, OrOrAssign),
                b'|' => self.operator(1, Or, OrAssign),
                b'?' => match self.byte(1) {
                    b'?' => self.operator(2, Coalesce, CoalesceAssign),
                    b'.' if !self.byte(2).is_ascii_digit() => self.take(2, QuestionDot),
                    _ => self.take(1, Question),
                },
                b'<' => match self.byte(1) {
                    b'<' => self.operator(2, ShiftLeft, ShiftLeftAssign),
                    b'!' if self.html_comments && self.rest().starts_with(b"<!--") => {
                        self.skip_line();
                        continue;
                    }
                    _ => self.operator(1, Less, LessEqual),
                },
                b'>' => match (self.byte(1), self.byte(2)) {
                    (b'>', b'>') => self.operator(3, ShiftRightUnsigned, ShiftRightUnsignedAssign),
                    (b'>', _) => self.operator(2, ShiftRight, ShiftRightAssign),
                    _ => self.operator(1, Greater, GreaterEqual),
                },
                b'/' => match self.byte(1) {
                    b'/' => {
                        self.skip_line();
                        continue;
                    }
                    b'*' if self.skip_block_comment() => continue,
                    b'*' => self.invalid("Unterminated comment"),
                    _ => self.operator(1, Slash, SlashAssign),
                },
                b'#' => match self.byte(1) {
                    b'{' => self.take(2, HashBrace),
                    b'[' => self.take(2, HashBracket),
                    _ => self.private_name(),
                },
                0x80.. if self.skip_unicode_space() => continue,
                0x80.. => self.word(start),
                _ if start >= self.bytes.len() => End,
                _ => self.invalid(INVALID_TOKEN),
            };
            self.token.kind = kind;
            self.token.span = Span::new(start as u32, self.position as u32);
            return;
        }
    }

    /// Moves to the next line terminator.
    fn skip_line(&mut self) {
        loop {
            self.skip_to(|stride| memchr::memchr3(b'\n', b'\r', 0xE2, stride));
            if self.byte(0) != 0xE2 || starts_with_line_terminator(self.rest()) || self.limit.is_interrupted()
            {
                return;
            }
            self.position += 1;
        }
    }

    fn skip_block_comment(&mut self) -> bool {
        let text = &self.rest()[2..];
        for start in (0..text.len()).step_by(STRIDE) {
            // Strides overlap, so that neither `*/` nor a line terminator is split in all of them.
            let stride = &text[start..text.len().min(start + STRIDE + 2)];
            let slash = memchr::memchr_iter(b'/', stride).find(|&slash| stride[..slash].ends_with(b"*"));
            let inside = &stride[..slash.unwrap_or(stride.len())];
            self.token.newline_before = self.token.newline_before || find_line_terminator(inside).is_some();
            if let Some(slash) = slash {
                self.position += start + slash + 3;
                return true;
            }
            if self.limit.is_interrupted() {
                break;
            }
        }
        false
    }

    fn skip_unicode_space(&mut self) -> bool {
        let (point, length) = decode_wtf8(self.rest());
        match point {
            0x2028 | 0x2029 => self.token.newline_before = true,
            0xA0 | 0x1680 | 0x2000..=0x200A | 0x202F | 0x205F | 0x3000 | 0xFEFF => {}
            _ => return false,
        }
        self.position += length;
        true
    }

    fn private_name(&mut self) -> TokenKind {
        let start = self.position;
        self.position += 1;
        match self.unusual_word(start) {
            TokenKind::Invalid => TokenKind::Invalid,
            _ => TokenKind::PrivateName,
        }
    }

    #[inline]
    fn word(&mut self, start: usize) -> TokenKind {
        let rest = self.rest();
        let length = rest[..rest.len().min(STRIDE)].iter().position(|&byte| !IS_WORD_BYTE[byte as usize]);
        let Some(length) = length.filter(|&length| !matches!(rest[length], b'\\' | 0x80..)) else {
            return self.unusual_word(start);
        };
        self.position += length;
        self.token.name = self.intern_start(rest, length);
        self.token.name.token_kind()
    }

    /// A word that may be huge, or have escapes or non-ASCII letters. The bytes from `start` on are a prefix of its name.
    #[inline(never)]
    fn unusual_word(&mut self, start: usize) -> TokenKind {
        let mut text = self.bytes[start..self.position].to_vec();
        let prefix = text.len();
        loop {
            if self.limit.is_interrupted() {
                return TokenKind::Invalid;
            }
            let fits = if text.len() == prefix { is_identifier_start } else { is_identifier_part };
            let (mut point, mut length) = decode_wtf8(self.rest());
            if point == u32::from(b'\\') {
                match string::unicode_escape(self.rest()) {
                    Ok(escape) if fits(escape.0) => (point, length) = escape,
                    _ => return self.invalid("Invalid Unicode escape sequence"),
                }
                self.token.irregular = true;
            } else if !fits(point) {
                break;
            }
            push_wtf8(&mut text, point);
            self.position += length;
        }
        if text.len() == prefix {
            return self.invalid(INVALID_TOKEN);
        }
        self.token.name = self.intern(&text);
        match self.token.name.token_kind() {
            TokenKind::Identifier => TokenKind::Identifier,
            _ if self.token.irregular => TokenKind::EscapedKeyword,
            keyword => keyword,
        }
    }

    /// Reads the current `/` or `/=` as the start of a regular expression, and moves past that.
    /// Returns the spans of its pattern and its flags.
    pub fn regexp(&mut self) -> Result<(Span, Span), SyntaxError> {
        let start = self.token.span.start + 1;
        self.position = start as usize;
        let mut in_class = false;
        let mut escaped = false;
        loop {
            if self.rest().is_empty()
                || starts_with_line_terminator(self.rest())
                || self.limit.is_interrupted()
            {
                return Err(SyntaxError::new("Invalid regular expression: missing /", self.token.span));
            }
            let byte = self.byte(0);
            self.position += 1;
            match byte {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'[' => in_class = true,
                b']' => in_class = false,
                b'/' if !in_class => break,
                _ => {}
            }
        }
        let flags_start = self.position as u32;
        while let (point, length) = decode_wtf8(self.rest())
            && is_identifier_part(point)
            && !self.limit.is_interrupted()
        {
            self.position += length;
        }
        let flags = Span::new(flags_start, self.position as u32);
        self.advance();
        Ok((Span::new(start, flags_start - 1), flags))
    }
}

fn starts_with_line_terminator(text: &[u8]) -> bool {
    matches!(text, [b'\n' | b'\r', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..])
}

fn find_line_terminator(text: &[u8]) -> Option<usize> {
    memchr::memchr3_iter(b'\n', b'\r', 0xE2, text).find(|&index| starts_with_line_terminator(&text[index..]))
}

fn is_identifier_start(point: u32) -> bool {
    match u8::try_from(point) {
        Ok(byte @ ..0x80) => IS_WORD_BYTE[byte as usize] && !byte.is_ascii_digit(),
        _ => ID_START.contains(point),
    }
}

fn is_identifier_part(point: u32) -> bool {
    match point {
        ..0x80 => IS_WORD_BYTE[point as usize],
        0x200C | 0x200D => true,
        _ => ID_CONTINUE.contains(point),
    }
}
