//! [URI handling](https://tc39.es/ecma262/#sec-uri-handling-functions), and the older `escape`.

use colobus_vm::{Args, Chars, Cx, ErrorKind, JsResult, Member, StringBuilder, Throw, Value};

pub const FUNCTIONS: &[Member] = &[
    Member::method("decodeURI", 1, |cx, args| decode(cx, args, RESERVED)),
    Member::method("decodeURIComponent", 1, |cx, args| decode(cx, args, "")),
    Member::method("encodeURI", 1, |cx, args| encode(cx, args, RESERVED)),
    Member::method("encodeURIComponent", 1, |cx, args| encode(cx, args, "")),
    Member::method("escape", 1, escape),
    Member::method("unescape", 1, unescape),
];

/// What separates the components of a URI.
const RESERVED: &str = ";/?:@&=+$,#";

fn malformed(cx: &Cx) -> Throw {
    cx.throw_error(ErrorKind::UriError, "URI malformed")
}

fn append_escape(cx: &Cx, output: &mut StringBuilder, prefix: &[u8], bytes: &[u8]) -> JsResult<()> {
    output.append(cx, Chars::Latin1(prefix))?;
    for nibble in bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]) {
        output.push(b"0123456789ABCDEF"[usize::from(nibble)].into());
    }
    cx.poll()
}

/// The number in an escape at `start`, which is `prefix` and then `count` hexadecimal digits.
fn read_escape(chars: Chars<'_>, start: usize, prefix: &str, count: usize) -> Option<u16> {
    let first = start + prefix.len();
    if first + count > chars.len() || chars.slice(start..first) != *prefix {
        return None;
    }
    let digit = |unit: u16| char::from_u32(unit.into())?.to_digit(16);
    chars
        .slice(first..first + count)
        .iter()
        .try_fold(0, |number, unit| Some(number << 4 | digit(unit)? as u16))
}

/// <https://tc39.es/ecma262/#sec-encode>
fn encode(cx: &Cx, args: Args<'_>, kept: &str) -> JsResult<Value> {
    let mut output = StringBuilder::new();
    for letter in char::decode_utf16(args.get(0).to_js_string(cx)?.chars(cx)?.iter()) {
        output.check(cx)?;
        let letter = letter.map_err(|_| malformed(cx))?;
        let is_mark = matches!(letter, '_' | '-' | '.' | '!' | '~' | '*' | '\'' | '(' | ')');
        if letter.is_ascii_alphanumeric() || is_mark || kept.chars().any(|kept| kept == letter) {
            output.push(letter as u16);
        } else {
            let mut utf8 = [0; 4];
            letter
                .encode_utf8(&mut utf8)
                .bytes()
                .try_for_each(|byte| append_escape(cx, &mut output, b"%", &[byte]))?;
        }
    }
    Ok(output.finish(cx)?.into())
}

/// The character whose UTF-8 bytes are escaped at `start`.
fn read_escaped_letter(chars: Chars<'_>, start: usize) -> Option<char> {
    let byte = |index: usize| read_escape(chars, start + index * 3, "%", 2).map(|byte| byte as u8);
    let mut utf8 = [0; 4];
    let utf8 = utf8.get_mut(..byte(0)?.leading_ones().max(1) as usize)?;
    for (index, slot) in utf8.iter_mut().enumerate() {
        *slot = byte(index)?;
    }
    str::from_utf8(utf8).ok()?.chars().next()
}

/// <https://tc39.es/ecma262/#sec-decode>
fn decode(cx: &Cx, args: Args<'_>, kept: &str) -> JsResult<Value> {
    replace_escapes(cx, args.get(0), |rest| match read_escaped_letter(rest, 0) {
        Some(letter) if kept.contains(letter) => Ok(None),
        Some(letter) => Ok(Some((letter.into(), letter.len_utf8() * 3))),
        None => Err(malformed(cx)),
    })
}

/// `read` is given the text from each `%` on. If that is to be replaced, it gives a code point and a length.
fn replace_escapes(
    cx: &Cx,
    text: Value,
    read: impl Fn(Chars<'_>) -> JsResult<Option<(u32, usize)>>,
) -> JsResult<Value> {
    let text = text.to_js_string(cx)?;
    let mut rest = text.chars(cx)?;
    let mut output = StringBuilder::new();
    while let Some(start) = rest.find_rare(cx, |unit| unit == u16::from(b'%'))? {
        output.append(cx, rest.slice(0..start))?;
        let (point, length) = read(rest.skip(start))?.unwrap_or((b'%'.into(), 1));
        output.push_code_point(point);
        cx.poll()?;
        rest = rest.skip(start + length);
    }
    if output.is_empty() {
        return Ok(text.into());
    }
    output.append(cx, rest)?;
    Ok(output.finish(cx)?.into())
}

/// <https://tc39.es/ecma262/#sec-escape-string>
fn escape(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut output = StringBuilder::new();
    for unit in args.get(0).to_js_string(cx)?.chars(cx)?.iter() {
        output.check(cx)?;
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii_alphanumeric() || b"_@*+-./".contains(&byte) => output.push(unit),
            Ok(byte) => append_escape(cx, &mut output, b"%", &[byte])?,
            Err(_) => append_escape(cx, &mut output, b"%u", &unit.to_be_bytes())?,
        }
    }
    Ok(output.finish(cx)?.into())
}

/// <https://tc39.es/ecma262/#sec-unescape-string>
fn unescape(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    replace_escapes(cx, args.get(0), |rest| {
        let escape =
            |prefix: &str, count| Some((read_escape(rest, 0, prefix, count)?.into(), prefix.len() + count));
        Ok(escape("%u", 4).or_else(|| escape("%", 2)))
    })
}
