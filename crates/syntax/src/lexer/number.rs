//! Numeric literals.

use super::{INVALID_TOKEN, Lexer, TokenKind, is_identifier_part};
use crate::text::decode_wtf8;

type Scanned<T> = Result<T, &'static str>;

impl Lexer<'_> {
    pub(super) fn number(&mut self) -> TokenKind {
        match self.numeric_literal() {
            Ok(_) if is_identifier_part(decode_wtf8(self.rest()).0) => self.invalid(INVALID_TOKEN),
            Ok(kind) => kind,
            Err(complaint) => self.invalid(complaint),
        }
    }

    fn numeric_literal(&mut self) -> Scanned<TokenKind> {
        let start = self.position;
        match (self.byte(0), self.byte(1)) {
            (b'0', b'x' | b'X') => return self.prefixed_integer(16),
            (b'0', b'o' | b'O') => return self.prefixed_integer(8),
            (b'0', b'b' | b'B') => return self.prefixed_integer(2),
            (b'0', b'_') => return Err("Numeric separator can not be used after leading 0"),
            (b'0', b'0'..=b'9') => {
                self.token.irregular = true;
                self.skip_digits(10)?;
                let digits = &self.bytes[start..self.position];
                if digits.iter().all(|&digit| digit < b'8') {
                    self.token.number = binary_radix_value(digits, 8);
                    return Ok(TokenKind::Number);
                }
            }
            (b'.', _) => {}
            _ => {
                self.digits(10)?;
                if self.byte(0) == b'n' {
                    return Ok(self.take(1, TokenKind::BigInt));
                }
            }
        }
        if self.byte(0) == b'.' {
            self.position += 1;
            if self.byte(0).is_ascii_digit() {
                self.digits(10)?;
            }
        }
        if let b'e' | b'E' = self.byte(0) {
            self.position += if let b'+' | b'-' = self.byte(1) { 2 } else { 1 };
            self.digits(10)?;
        }
        self.token.number = decimal_value(&self.bytes[start..self.position]).ok_or(INVALID_TOKEN)?;
        Ok(TokenKind::Number)
    }

    fn prefixed_integer(&mut self, radix: u32) -> Scanned<TokenKind> {
        self.position += 2;
        let start = self.position;
        self.digits(radix)?;
        if self.byte(0) == b'n' {
            return Ok(self.take(1, TokenKind::BigInt));
        }
        self.token.number = binary_radix_value(&self.bytes[start..self.position], radix);
        Ok(TokenKind::Number)
    }

    #[inline]
    fn skip_digits(&mut self, radix: u32) -> Scanned<()> {
        self.skip_while(|byte| char::from(byte).is_digit(radix));
        if self.limit.is_interrupted() { Err(INVALID_TOKEN) } else { Ok(()) }
    }

    /// One or more digits, with single separators between them.
    fn digits(&mut self, radix: u32) -> Scanned<()> {
        let mut complaint = INVALID_TOKEN;
        loop {
            if !char::from(self.byte(0)).is_digit(radix) {
                return Err(complaint);
            }
            self.skip_digits(radix)?;
            if self.byte(0) != b'_' {
                return Ok(());
            }
            self.position += 1;
            complaint = "Numeric separators are only allowed between two digits";
        }
    }
}

fn decimal_value(text: &[u8]) -> Option<f64> {
    if text.len() <= 9 && text.iter().all(u8::is_ascii_digit) {
        return Some(text.iter().fold(0u32, |value, digit| value * 10 + u32::from(digit - b'0')).into());
    }
    let text = str::from_utf8(text).ok()?;
    text.parse().or_else(|_| text.replace('_', "").parse()).ok()
}

/// Rounds once: digits past the 60th bit matter only in whether any is set.
fn binary_radix_value(text: &[u8], radix: u32) -> f64 {
    let bits = radix.trailing_zeros();
    let mut mantissa = 0u64;
    let mut dropped_bits = 0i32;
    for digit in text.iter().filter_map(|&byte| char::from(byte).to_digit(radix)) {
        if mantissa >> 60 == 0 {
            mantissa = mantissa << bits | u64::from(digit);
        } else {
            mantissa |= u64::from(digit != 0);
            dropped_bits = dropped_bits.saturating_add(bits as i32);
        }
    }
    mantissa as f64 * 2f64.powi(dropped_bits)
}
