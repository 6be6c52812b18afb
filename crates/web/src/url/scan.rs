//! Searches that take interrupts. Every delimiter in a URL is ASCII, so they test bytes.

use colobus_vm::{Cx, JsResult};

use crate::text::STRIDE;

/// The index of the first byte that passes the test, or else the length.
pub fn find(cx: &Cx, text: &str, mut test: impl FnMut(u8) -> bool) -> JsResult<usize> {
    for (number, piece) in text.as_bytes().chunks(STRIDE).enumerate() {
        cx.poll()?;
        if let Some(index) = piece.iter().position(|&byte| test(byte)) {
            return Ok(number * STRIDE + index);
        }
    }
    Ok(text.len())
}

/// The index after the last byte that passes the test, or else zero.
pub fn find_end(cx: &Cx, text: &str, test: impl Fn(u8) -> bool) -> JsResult<usize> {
    for (number, piece) in text.as_bytes().chunks(STRIDE).enumerate().rev() {
        cx.poll()?;
        if let Some(index) = piece.iter().rposition(|&byte| test(byte)) {
            return Ok(number * STRIDE + index + 1);
        }
    }
    Ok(0)
}

pub fn all(cx: &Cx, text: &str, test: impl Fn(u8) -> bool) -> JsResult<bool> {
    Ok(find(cx, text, |byte| !test(byte))? == text.len())
}

/// What comes before the first delimiter, and what comes after it if there is one.
pub fn split<'a>(
    cx: &Cx,
    text: &'a str,
    is_delimiter: impl FnMut(u8) -> bool,
) -> JsResult<(&'a str, Option<&'a str>)> {
    let index = find(cx, text, is_delimiter)?;
    Ok((&text[..index], text.get(index + 1..)))
}

/// Gives the value of digits that are all of the radix, or `u64::MAX` if it is greater.
pub fn number(cx: &Cx, digits: &str, radix: u32) -> JsResult<Option<u64>> {
    if !all(cx, digits, |byte| char::from(byte).is_digit(radix))? {
        return Ok(None);
    }
    Ok(Some(match &digits[find(cx, digits, |byte| byte != b'0')?..] {
        "" => 0,
        significant => u64::from_str_radix(significant, radix).unwrap_or(u64::MAX),
    }))
}
