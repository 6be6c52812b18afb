//! String literals and template text.
//!
//! Scanning only checks them. Their values are worked out from the source when code is emitted, which most
//! functions never come to.

use super::{Lexer, TokenKind, starts_with_line_terminator};
use crate::text::{decode_wtf8, push_wtf8};
use crate::{Span, SyntaxError};

/// A stretch of template text, and what ended it.
pub(crate) struct TemplatePart {
    pub span: Span,
    /// Only a tagged template may have a bad escape.
    pub bad_escape: Option<&'static str>,
    pub is_last: bool,
}

struct Escape {
    /// `None` for a line continuation.
    point: Option<u32>,
    length: usize,
    is_legacy_octal: bool,
}

impl Lexer<'_> {
    pub(super) fn string(&mut self, quote: u8) -> TokenKind {
        self.position += 1;
        loop {
            self.skip_while(|byte| byte != quote && !matches!(byte, b'\\' | b'\n' | b'\r'));
            match self.byte(0) {
                b'\\' if !self.limit.is_interrupted() => match escape(self.rest()) {
                    Ok(escape) => {
                        self.token.irregular |= escape.is_legacy_octal;
                        self.position += escape.length;
                    }
                    Err(complaint) => return self.invalid(complaint),
                },
                byte if byte == quote => return self.take(1, TokenKind::String),
                _ => return self.invalid(super::INVALID_TOKEN),
            }
        }
    }

    /// Reads the text after the current backtick or `}`, and moves past the backtick or `${` that ends it.
    pub fn template_part(&mut self) -> Result<TemplatePart, SyntaxError> {
        let start = self.position as u32;
        let mut bad_escape = None;
        let is_last = loop {
            self.skip_to(|stride| memchr::memchr3(b'`', b'$', b'\\', stride));
            if self.rest().is_empty() || self.limit.is_interrupted() {
                return Err(SyntaxError::new("Unterminated template literal", self.token.span));
            }
            match self.byte(0) {
                b'`' => break true,
                b'$' if self.byte(1) == b'{' => break false,
                b'$' => self.position += 1,
                _ => {
                    bad_escape = bad_escape.or(match escape(self.rest()) {
                        Ok(Escape { is_legacy_octal: false, .. }) => None,
                        Ok(_) => Some("Octal escape sequences are not allowed in template strings"),
                        Err(complaint) => Some(complaint),
                    });
                    self.position += 2;
                }
            }
        };
        let span = Span::new(start, self.position as u32);
        self.position += if is_last { 1 } else { 2 };
        self.advance();
        Ok(TemplatePart { span, bad_escape, is_last })
    }
}

fn hex_value(digits: &[u8]) -> Option<u32> {
    digits
        .iter()
        .try_fold(0u32, |value, &digit| Some(value.saturating_mul(16) | char::from(digit).to_digit(16)?))
}

/// Reads `\uXXXX` or `\u{X…}`, giving the code point and the length.
pub(super) fn unicode_escape(text: &[u8]) -> Result<(u32, usize), &'static str> {
    const INVALID: &str = "Invalid Unicode escape sequence";
    match text {
        [_, b'u', b'{', rest @ ..] => {
            let count = rest.iter().take_while(|byte| byte.is_ascii_hexdigit()).count();
            match hex_value(&rest[..count]) {
                _ if count == 0 || rest.get(count) != Some(&b'}') => Err(INVALID),
                Some(point @ ..=0x10FFFF) => Ok((point, count + 4)),
                _ => Err("Undefined Unicode code-point"),
            }
        }
        [_, b'u', rest @ ..] => Ok((rest.get(..4).and_then(hex_value).ok_or(INVALID)?, 6)),
        _ => Err(INVALID),
    }
}

/// Reads the escape that `text` starts with.
fn escape(text: &[u8]) -> Result<Escape, &'static str> {
    let mut is_legacy_octal = false;
    let (point, length) = match &text[1..] {
        [] => return Err(super::INVALID_TOKEN),
        [b'\r', b'\n', ..] => return Ok(Escape { point: None, length: 3, is_legacy_octal }),
        rest if starts_with_line_terminator(rest) => {
            return Ok(Escape { point: None, length: 1 + decode_wtf8(rest).1, is_legacy_octal });
        }
        [b'b', ..] => (0x08, 2),
        [b't', ..] => (0x09, 2),
        [b'n', ..] => (0x0A, 2),
        [b'v', ..] => (0x0B, 2),
        [b'f', ..] => (0x0C, 2),
        [b'r', ..] => (0x0D, 2),
        [b'x', rest @ ..] => {
            (rest.get(..2).and_then(hex_value).ok_or("Invalid hexadecimal escape sequence")?, 4)
        }
        [b'u', ..] => unicode_escape(text)?,
        [b'0', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_digit) => (0, 2),
        digits @ [first @ b'0'..=b'7', ..] => {
            is_legacy_octal = true;
            let most = if *first <= b'3' { 3 } else { 2 };
            let digits = digits.iter().take(most).take_while(|digit| (b'0'..=b'7').contains(digit));
            digits.fold((0, 1), |(value, length), digit| (value * 8 + u32::from(digit - b'0'), length + 1))
        }
        rest => {
            is_legacy_octal = rest[0].is_ascii_digit();
            let (point, length) = decode_wtf8(rest);
            (point, length + 1)
        }
    };
    Ok(Escape { point: Some(point), length, is_legacy_octal })
}

/// The value, as WTF-8, of checked text from inside a literal. Line ends become `\n`, and unless `raw` is set,
/// escapes become what they stand for.
pub(crate) fn value(mut text: &[u8], raw: bool) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len());
    loop {
        let (point, length) = match text {
            [] => return out,
            [b'\r', b'\n', ..] => (Some(0x0A), 2),
            [b'\r', ..] => (Some(0x0A), 1),
            [b'\\', ..] if !raw => escape(text).map_or((None, 1), |escape| (escape.point, escape.length)),
            [byte @ ..0x80, ..] => {
                out.push(*byte);
                (None, 1)
            }
            _ => {
                let (point, length) = decode_wtf8(text);
                (Some(point), length)
            }
        };
        if let Some(point) = point {
            push_wtf8(&mut out, point);
        }
        text = &text[length..];
    }
}
