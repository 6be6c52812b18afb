//! [Uint8Array to and from base64 and hex](https://tc39.es/ecma262/#sec-uint8array).

use colobus_abi::Scalar;
use colobus_vm::{
    Args, Bytes, Chars, Class, Cx, ErrorKind, JsResult, JsString, Member, Object, Value, View, type_error,
};

use super::construct::allocate;
use super::valid_this;
use crate::operations::class_this;

pub const STATICS: &[Member] = &[
    Member::method("fromBase64", 1, |cx, args| from_text(cx, args, Base64::from_options)),
    Member::method("fromHex", 1, |cx, args| from_text(cx, args, |_, _| Ok(Hex))),
];

pub const METHODS: &[Member] = &[
    Member::method("toBase64", 0, to_base64),
    Member::method("toHex", 0, to_hex),
    Member::method("setFromBase64", 1, |cx, args| set_from_text(cx, args, Base64::from_options)),
    Member::method("setFromHex", 1, |cx, args| set_from_text(cx, args, |_, _| Ok(Hex))),
];

/// What a text gave, before any error.
#[derive(Default)]
struct Decoded {
    read: usize,
    bytes: Vec<u8>,
}

/// The specification says how much a wrong or overlong text writes, which no library's decoder does.
trait Format {
    const NAME: &str;
    /// Decodes at most `room` bytes, and gives `None` at an error or an interrupt.
    fn decode(&self, cx: &Cx, text: Chars<'_>, room: usize, out: &mut Decoded) -> Option<()>;

    fn check(cx: &Cx, result: Option<()>) -> JsResult<()> {
        cx.poll()?;
        result.ok_or_else(|| {
            cx.throw_error(ErrorKind::SyntaxError, &format!("The string is not valid {}", Self::NAME))
        })
    }
}

struct Hex;

impl Format for Hex {
    const NAME: &str = "hex";

    /// [FromHex](https://tc39.es/ecma262/#sec-fromhex)
    fn decode(&self, cx: &Cx, text: Chars<'_>, room: usize, out: &mut Decoded) -> Option<()> {
        text.len().is_multiple_of(2).then_some(())?;
        let digit = |index| char::from_u32(text.get(index)?.into())?.to_digit(16);
        while out.read < text.len() && out.bytes.len() < room {
            (!cx.is_interrupt_requested()).then_some(())?;
            out.bytes.push((digit(out.read)? << 4 | digit(out.read + 1)?) as u8);
            out.read += 2;
        }
        Some(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LastChunk {
    Loose,
    Strict,
    StopBeforePartial,
}

struct Base64 {
    /// The digits for 62 and 63.
    symbols: [u8; 2],
    last_chunk: LastChunk,
}

const ALPHABETS: &[(&str, [u8; 2])] = &[("base64", *b"+/"), ("base64url", *b"-_")];
const LAST_CHUNKS: &[(&str, LastChunk)] = &[
    ("loose", LastChunk::Loose),
    ("strict", LastChunk::Strict),
    ("stop-before-partial", LastChunk::StopBeforePartial),
];

impl Base64 {
    fn from_options(cx: &Cx, options: Value) -> JsResult<Base64> {
        let symbols = choice(cx, options, "alphabet", ALPHABETS)?;
        Ok(Base64 { symbols, last_chunk: choice(cx, options, "lastChunkHandling", LAST_CHUNKS)? })
    }

    fn digit(&self, unit: u16) -> Option<u32> {
        let digit = match u8::try_from(unit).ok()? {
            letter @ b'A'..=b'Z' => letter - b'A',
            letter @ b'a'..=b'z' => letter - b'a' + 26,
            digit @ b'0'..=b'9' => digit - b'0' + 52,
            other => 62 + self.symbols.iter().position(|&symbol| symbol == other)? as u8,
        };
        Some(digit.into())
    }
}

impl Format for Base64 {
    const NAME: &str = "base64";

    /// [FromBase64](https://tc39.es/ecma262/#sec-frombase64)
    fn decode(&self, cx: &Cx, text: Chars<'_>, room: usize, out: &mut Decoded) -> Option<()> {
        const PADDING: u16 = b'=' as u16;
        let is_seen = |unit| !matches!(unit, 9 | 10 | 12 | 13 | 32) || cx.is_interrupt_requested();
        let mut units = text.iter().enumerate().filter(|&(_, unit)| is_seen(unit));
        let (mut chunk, mut digits) = (0u32, 0);
        let stops_early = self.last_chunk == LastChunk::StopBeforePartial;
        loop {
            (!cx.is_interrupt_requested()).then_some(())?;
            let left = room - out.bytes.len();
            if left == 0 {
                return Some(());
            }
            match units.next() {
                None if digits == 0 => break,
                None if stops_early => return Some(()),
                None if digits > 1 && self.last_chunk == LastChunk::Loose => break,
                Some((_, PADDING)) if digits > 1 => {
                    match (digits, units.next().map(|(_, unit)| unit), units.next()) {
                        (2, None, _) if stops_early => return Some(()),
                        (2, Some(PADDING), None) | (3, None, _) => break,
                        _ => return None,
                    };
                }
                None => return None,
                Some((index, unit)) => {
                    chunk = chunk << 6 | self.digit(unit)?;
                    if digits > left {
                        return Some(());
                    }
                    digits += 1;
                    if digits == 4 {
                        out.bytes.extend(&chunk.to_be_bytes()[1..]);
                        (chunk, digits, out.read) = (0, 0, index + 1);
                    }
                }
            }
        }
        if digits > 0 {
            let bytes = (chunk << (6 * (4 - digits))).to_be_bytes();
            (self.last_chunk != LastChunk::Strict || bytes[digits] == 0).then_some(())?;
            out.bytes.extend(&bytes[1..digits]);
        }
        out.read = text.len();
        Some(())
    }
}

fn option(cx: &Cx, options: Value, name: &str) -> JsResult<Value> {
    match options.defined() {
        Some(options) if options.is_object() => options.get(cx, name),
        Some(other) => Err(type_error!(cx, "Options must be an object, not {}", cx.describe(other))),
        None => Ok(Value::UNDEFINED),
    }
}

/// An option that is one of some strings, of which the first is the default.
fn choice<T: Copy>(cx: &Cx, options: Value, name: &str, choices: &[(&str, T)]) -> JsResult<T> {
    let Some(given) = option(cx, options, name)?.defined() else { return Ok(choices[0].1) };
    let chars = given.as_string().map(|given| given.chars(cx)).transpose()?;
    let found = choices.iter().find(|(text, _)| chars.is_some_and(|chars| chars == **text));
    found.map(|&(_, choice)| choice).ok_or_else(|| type_error!(cx, "Invalid {name}: {}", cx.describe(given)))
}

fn text_of(cx: &Cx, args: Args<'_>) -> JsResult<JsString> {
    args.get(0).as_string().ok_or_else(|| type_error!(cx, "{} is not a string", cx.describe(args.get(0))))
}

fn from_text<F: Format>(cx: &Cx, args: Args<'_>, format: fn(&Cx, Value) -> JsResult<F>) -> JsResult<Value> {
    let (text, format, mut decoded) = (text_of(cx, args)?, format(cx, args.get(1))?, Decoded::default());
    F::check(cx, format.decode(cx, text.chars(cx)?, usize::MAX, &mut decoded))?;
    let array = allocate(cx, Scalar::Uint8, decoded.bytes.len())?;
    array.bytes().write(cx, &decoded.bytes)?;
    Ok(array.into())
}

fn set_from_text<F: Format>(
    cx: &Cx,
    args: Args<'_>,
    format: fn(&Cx, Value) -> JsResult<F>,
) -> JsResult<Value> {
    class_this(cx, args, Class::Uint8Array)?;
    let (text, format, mut decoded) = (text_of(cx, args)?, format(cx, args.get(1))?, Decoded::default());
    let (array, len) = valid_this(cx, args)?;
    let outcome = format.decode(cx, text.chars(cx)?, len, &mut decoded);
    array.bytes().write(cx, &decoded.bytes)?;
    F::check(cx, outcome)?;
    let result = Object::plain(cx);
    result.create(cx, "read", decoded.read.into())?;
    result.create(cx, "written", decoded.bytes.len().into()).map(|()| result.into())
}

fn encode(cx: &Cx, (array, len): (View, usize), encoding: &data_encoding::Encoding) -> JsResult<Value> {
    JsString::check_length(cx, encoding.encode_len(len))?;
    let mut text = String::with_capacity(encoding.encode_len(len));
    for start in (0..len).step_by(Bytes::STRIDE) {
        cx.poll()?;
        encoding.encode_append(&array.bytes().skip(start).take(Bytes::STRIDE).to_vec(), &mut text);
    }
    Ok(JsString::try_new(cx, Chars::Latin1(text.as_bytes()))?.into())
}

/// <https://tc39.es/ecma262/#sec-uint8array.prototype.tobase64>
fn to_base64(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    class_this(cx, args, Class::Uint8Array)?;
    let is_for_urls = choice(cx, args.get(0), "alphabet", ALPHABETS)? == *b"-_";
    let encoding = match (is_for_urls, option(cx, args.get(0), "omitPadding")?.is_truthy()) {
        (false, false) => data_encoding::BASE64,
        (false, true) => data_encoding::BASE64_NOPAD,
        (true, false) => data_encoding::BASE64URL,
        (true, true) => data_encoding::BASE64URL_NOPAD,
    };
    encode(cx, valid_this(cx, args)?, &encoding)
}

/// <https://tc39.es/ecma262/#sec-uint8array.prototype.tohex>
fn to_hex(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    class_this(cx, args, Class::Uint8Array)?;
    encode(cx, valid_this(cx, args)?, &data_encoding::HEXLOWER)
}
