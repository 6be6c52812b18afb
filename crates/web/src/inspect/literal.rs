//! Primitives and keys as they would be written.

use colobus_vm::{Chars, Cx, Key, Unpacked, Value};

use super::layout::{LINE_WIDTH, counted};

const MAX_STRING_LENGTH: usize = 10_000;
/// A string this short is never split into its lines.
const SHORT_STRING: usize = 16;

pub fn primitive(cx: &Cx, value: Value, indent: usize) -> String {
    match value.unpack() {
        Unpacked::String(text) => string(text.chars(cx), indent),
        Unpacked::Number(number) if number == 0.0 && number.is_sign_negative() => "-0".into(),
        Unpacked::BigInt(big) => format!("{}n", big.to_big()),
        _ => cx.describe(value),
    }
}

fn string(text: Chars<'_>, indent: usize) -> String {
    let units: Vec<u16> = text.iter().take(MAX_STRING_LENGTH).collect();
    let mut shown = if units.len() > SHORT_STRING && units.len() + indent + 4 > LINE_WIDTH {
        let lines: Vec<_> = units.split_inclusive(|&unit| unit == b'\n'.into()).map(quoted).collect();
        lines.join(&format!(" +\n{}", " ".repeat(indent + 2)))
    } else {
        quoted(&units)
    };
    if text.len() > units.len() {
        shown += &format!("... {}", counted(text.len() - units.len(), "more character"));
    }
    shown
}

/// Between the first kind of quote that the text does not have.
fn quoted(units: &[u16]) -> String {
    let has = |text: &str| units.windows(text.len()).any(|window| Chars::Utf16(window) == *text);
    let quote = [('\'', has("'")), ('"', has("\"")), ('`', has("`") || has("${"))];
    let quote = quote.iter().find(|(_, is_taken)| !is_taken).map_or('\'', |&(quote, _)| quote);
    let mut shown = String::from(quote);
    for letter in char::decode_utf16(units.iter().copied()) {
        match letter {
            Ok('\x08') => shown += "\\b",
            Ok('\x0c') => shown += "\\f",
            Ok(letter @ ('\t' | '\n' | '\r' | '\\')) => shown.extend(letter.escape_default()),
            Ok(letter) if letter == quote => shown.extend(['\\', quote]),
            Ok(letter) if letter.is_control() => shown += &format!("\\x{:02X}", letter as u32),
            Ok(letter) => shown.push(letter),
            Err(lone) => shown += &format!("\\u{:04x}", lone.unpaired_surrogate()),
        }
    }
    shown.push(quote);
    shown
}

pub fn key(cx: &Cx, key: Key) -> String {
    let text = key.to_string();
    let is_word = text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match key.to_value(cx).as_string() {
        Some(_) if text == "__proto__" => "['__proto__']".into(),
        Some(name) if !is_word => quoted(&name.chars(cx).iter().collect::<Vec<_>>()),
        _ => text,
    }
}
