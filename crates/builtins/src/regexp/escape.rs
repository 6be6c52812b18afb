//! Writing text as the source of a pattern.

use colobus_vm::{Args, Cx, JsResult, StringBuilder, Value, number, type_error};

use super::this_pattern;
use crate::string::code_points;

/// <https://tc39.es/ecma262/#sec-get-regexp.prototype.source>
pub fn source(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(source) = this_pattern(cx, args)?.map(|pattern| pattern.source).filter(|it| !it.is_empty())
    else {
        return Ok(cx.atom("(?:)").into());
    };
    let may_need_escape =
        |unit: u16| [b'/', b'\n', b'\r'].map(u16::from).contains(&unit) || unit | 1 == 0x2029;
    if source.chars(cx)?.position(cx, may_need_escape)?.is_none() {
        return Ok(source.into());
    }
    let (mut text, mut is_escaped, mut is_in_class) = (StringBuilder::new(), false, false);
    for unit in source.chars(cx)?.iter() {
        text.check(cx)?;
        let letter = char::from_u32(unit.into()).unwrap_or_default();
        let escape = match letter {
            '/' if !is_in_class => Some("\\/"),
            '\n' => Some("\\n"),
            '\r' => Some("\\r"),
            '\u{2028}' => Some("\\u2028"),
            '\u{2029}' => Some("\\u2029"),
            _ => None,
        };
        match escape {
            Some(escape) => text.push_str(&escape[usize::from(is_escaped)..]),
            None => text.push(unit),
        }
        if !is_escaped && matches!(letter, '[' | ']') {
            is_in_class = letter == '[';
        }
        is_escaped = !is_escaped && letter == '\\';
    }
    Ok(text.finish(cx)?.into())
}

/// <https://tc39.es/ecma262/#sec-regexp.escape>
pub fn escape(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = args.get(0).as_string().ok_or_else(|| type_error!(cx, "RegExp.escape requires a string"))?;
    let mut text = StringBuilder::new();
    for code in code_points(string.chars(cx)?) {
        text.check(cx)?;
        let is_first = text.is_empty();
        let needs_code = |letter: char| match letter {
            ',' | '-' | '=' | '<' | '>' | '#' | '&' | '!' | '%' | ':' | ';' | '@' | '~' | '\'' | '`'
            | '"' => true,
            _ if letter.is_ascii_alphanumeric() => is_first,
            _ => u16::try_from(code).is_ok_and(number::is_whitespace),
        };
        match char::from_u32(code) {
            Some(
                '^' | '$' | '\\' | '.' | '*' | '+' | '?' | '(' | ')' | '[' | ']' | '{' | '}' | '|' | '/',
            ) => {
                text.push(b'\\'.into());
                text.push(code as u16);
            }
            Some('\t'..='\r') => text.push_str(["\\t", "\\n", "\\v", "\\f", "\\r"][code as usize - 9]),
            Some(letter) if !needs_code(letter) => text.push_code_point(code),
            _ => {
                let (prefix, count) = if code <= 0xff { ("\\x", 2) } else { ("\\u", 4) };
                text.push_str(prefix);
                for place in (0..count).rev() {
                    text.push(b"0123456789abcdef"[(code >> (place * 4)) as usize % 16].into());
                }
            }
        }
    }
    Ok(text.finish(cx)?.into())
}
