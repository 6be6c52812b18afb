//! Numbers to and from text.

use num_traits::ToPrimitive;

use crate::{BigInt, Chars, Cx, JsResult, JsString};

/// WhiteSpace or LineTerminator.
#[inline]
pub fn is_whitespace(unit: u16) -> bool {
    matches!(unit, 9..=13 | 0x20 | 0xa0 | 0x1680 | 0x2000..=0x200a | 0x2028 | 0x2029 | 0x202f | 0x205f | 0x3000 | 0xfeff)
}

/// The text without white space at either end, if that is all ASCII.
fn trimmed_ascii(chars: Chars<'_>) -> Option<std::borrow::Cow<'_, str>> {
    let start = chars.iter().position(|unit| !is_whitespace(unit)).unwrap_or(chars.len());
    let end = chars.iter().rposition(|unit| !is_whitespace(unit)).map_or(start, |last| last + 1);
    match chars.slice(start..end) {
        Chars::Latin1(units) => str::from_utf8(units).ok().filter(|text| text.is_ascii()).map(Into::into),
        wide => wide.iter().all(|unit| unit < 0x80).then(|| wide.to_string().into()),
    }
}

/// The radix and the digits of a literal that starts with `0x`, `0o` or `0b`.
fn split_prefix(text: &str) -> Option<(u32, &str)> {
    let radix = match text.get(..2)? {
        "0x" | "0X" => 16,
        "0o" | "0O" => 8,
        "0b" | "0B" => 2,
        _ => return None,
    };
    Some((radix, &text[2..]))
}

fn are_digits(digits: &str, radix: u32) -> bool {
    !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix))
}

/// The double nearest to a run of valid digits.
pub fn parse_digits(digits: &str, radix: u32) -> f64 {
    let digits = digits.trim_start_matches('0');
    if digits.len() > f64::MAX_EXP as usize + 1 {
        return f64::INFINITY;
    }
    let long = || num_bigint::BigUint::parse_bytes(digits.as_bytes(), radix).and_then(|big| big.to_f64());
    u64::from_str_radix(digits, radix).map(|small| small as f64).ok().or_else(long).unwrap_or(0.0)
}

/// [StringToNumber](https://tc39.es/ecma262/#sec-stringtonumber)
pub fn parse(chars: Chars<'_>) -> f64 {
    let Some(text) = trimmed_ascii(chars) else { return f64::NAN };
    if let Some((radix, digits)) = split_prefix(&text) {
        return if are_digits(digits, radix) { parse_digits(digits, radix) } else { f64::NAN };
    }
    // Rust's grammar is the same, but for how it spells what is not finite.
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if unsigned == "Infinity" || unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        text.parse().unwrap_or(f64::NAN)
    } else if text.is_empty() {
        0.0
    } else {
        f64::NAN
    }
}

/// [StringToBigInt](https://tc39.es/ecma262/#sec-stringtobigint)
pub fn parse_bigint(cx: &Cx, chars: Chars<'_>) -> JsResult<Option<num_bigint::BigInt>> {
    let Some(text) = trimmed_ascii(chars) else { return Ok(None) };
    let (radix, digits) = split_prefix(&text).unwrap_or((10, text.strip_prefix(['+', '-']).unwrap_or(&text)));
    if !are_digits(digits, radix) {
        return Ok(text.is_empty().then(num_bigint::BigInt::default));
    }
    let magnitude = BigInt::parse_digits(cx, digits, radix)?;
    Ok(Some(if text.starts_with('-') { -magnitude } else { magnitude }))
}

/// Passes [Number::toString](https://tc39.es/ecma262/#sec-numeric-types-number-tostring) to `take`.
#[inline]
pub fn with_text<T>(number: f64, take: impl FnOnce(&[u8]) -> T) -> T {
    let int = number as i32;
    if f64::from(int) != number {
        return take(ryu_js::Buffer::new().format(number).as_bytes());
    }
    let mut text = [b'-'; 11];
    let (mut start, mut rest) = (text.len(), int.unsigned_abs());
    loop {
        start -= 1;
        text[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
        if rest == 0 {
            return take(&text[start - usize::from(int < 0)..]);
        }
    }
}

impl JsString {
    pub fn from_number(cx: &Cx, number: f64) -> JsString {
        let make = || with_text(number, |text| JsString::new(cx, Chars::Latin1(text)));
        let Some(int) = colobus_abi::value::exact_int32(number) else { return make() };
        let entry = &cx.atoms.numbers[int as usize % cx.atoms.numbers.len()];
        entry.get().filter(|&(cached, _)| cached == int).map(|(_, string)| string).unwrap_or_else(|| {
            let string = make();
            entry.set(Some((int, string)));
            string
        })
    }
}
