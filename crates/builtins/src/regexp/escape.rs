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
        let needs_code = |letter: char| {
            u16::try_from(code).is_ok_and(number::is_whitespace)
                || ",-=<>#&!%:;@~'`\"".contains(letter)
                || is_first && letter.is_ascii_alphanumeric()
        };
        match char::from_u32(code) {
            Some(letter) if "^$\\.*+?()[]{}|/".contains(letter) => text.push_str(&format!("\\{letter}")),
            Some('\t'..='\r') => text.push_str(["\\t", "\\n", "\\v", "\\f", "\\r"][code as usize - 9]),
            Some(letter) if !needs_code(letter) => text.push_code_point(code),
            _ if code <= 0xff => text.push_str(&format!("\\x{code:02x}")),
            _ => text.push_str(&format!("\\u{code:04x}")),
        }
    }
    Ok(text.finish(cx)?.into())
}
