//! The methods that read a string as code points: well-formedness and normalization.

use colobus_unicode::GRAPHEME_EXTEND;
use colobus_vm::{Args, Chars, Cx, JsResult, JsString, StringBuilder, Value, limits, range_error};
use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{self as normal, IsNormalized, UnicodeNormalization};

use super::this_string;

/// The code points, with each lone surrogate as one.
#[inline]
pub fn code_points(chars: Chars<'_>) -> impl Iterator<Item = u32> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let unit = u32::from(chars.get(position)?);
        position += 1;
        if let (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) = (unit, chars.get(position)) {
            position += 1;
            return Some(0x1_0000 + ((unit - 0xd800) << 10) + u32::from(low - 0xdc00));
        }
        Some(unit)
    })
}

/// [AdvanceStringIndex](https://tc39.es/ecma262/#sec-advancestringindex)
#[inline]
pub fn advance(chars: Chars<'_>, index: u64, is_unicode: bool) -> u64 {
    let rest = match chars {
        Chars::Utf16(units) if is_unicode => usize::try_from(index).ok().and_then(|index| units.get(index..)),
        _ => None,
    };
    index + if let Some([0xd800..0xdc00, 0xdc00..0xe000, ..]) = rest { 2 } else { 1 }
}

/// How many units come before the first lone surrogate, or all of them.
pub fn well_formed_length(cx: &Cx, chars: Chars<'_>) -> JsResult<usize> {
    let Chars::Utf16(units) = chars else { return Ok(chars.len()) };
    let mut start = 0;
    while let Some(offset) = chars.skip(start).find_rare(cx, |unit| unit & 0xf800 == 0xd800)? {
        start += offset;
        let [0xd800..0xdc00, 0xdc00..0xe000, ..] = units[start..] else { return Ok(start) };
        start += 2;
        cx.poll()?;
    }
    Ok(units.len())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.iswellformed>
pub fn is_well_formed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    Ok((!string.is_wide() || well_formed_length(cx, string.chars(cx)?)? == string.len()).into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.towellformed>
pub fn to_well_formed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let mut rest = string.chars(cx)?;
    let mut result = StringBuilder::new();
    loop {
        let run = well_formed_length(cx, rest)?;
        if run == string.len() {
            return Ok(string.into());
        }
        result.append(cx, rest.slice(0..run))?;
        if run == rest.len() {
            return Ok(result.finish(cx)?.into());
        }
        result.push(0xfffd);
        cx.poll()?;
        rest = rest.skip(run + 1);
    }
}

/// Appends code points, within the limits on time and memory.
#[inline]
fn collect(cx: &Cx, mut points: impl Iterator<Item = u32>, result: &mut StringBuilder) -> JsResult<()> {
    points.try_for_each(|point| {
        result.push_code_point(point);
        result.check(cx)
    })
}

pub(super) fn as_ascii<'a>(cx: &Cx, chars: Chars<'a>) -> JsResult<Option<&'a [u8]>> {
    Ok(match chars {
        Chars::Latin1(units) if chars.is_ascii(cx)? => Some(units),
        _ => None,
    })
}

#[derive(Clone, Copy)]
enum Form {
    Nfc,
    Nfd,
    Nfkc,
    Nfkd,
}

/// <https://tc39.es/ecma262/#sec-string.prototype.normalize>
pub fn normalize(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let form = args.get(0).defined().map(|form| form.to_js_string(cx)).transpose()?;
    let form = match form.map_or(Ok(Chars::Latin1(b"NFC")), |form| form.chars(cx))? {
        form if form == *"NFC" => Form::Nfc,
        form if form == *"NFD" => Form::Nfd,
        form if form == *"NFKC" => Form::Nfkc,
        form if form == *"NFKD" => Form::Nfkd,
        _ => return Err(range_error!(cx, "The normalization form should be one of NFC, NFD, NFKC, NFKD.")),
    };
    normalized(cx, string, form).map(Value::from)
}

/// Unicode's quick check. It may say no of a string that is normalized.
fn is_normalized(cx: &Cx, chars: Chars<'_>, form: Form) -> JsResult<bool> {
    // Nothing before the first combining mark composes, and nothing in ASCII decomposes.
    let first_doubtful = if matches!(form, Form::Nfc) { 0x300 } else { 0x80 };
    let Some(start) = chars.find_rare(cx, |unit| unit >= first_doubtful)? else { return Ok(true) };
    let chars = chars.skip(start);
    let letters = code_points(chars).take_while(|_| !cx.is_interrupt_requested());
    let letters = letters.map(|point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER));
    let answer = match form {
        Form::Nfc => normal::is_nfc_quick(letters),
        Form::Nfd => normal::is_nfd_quick(letters),
        Form::Nfkc => normal::is_nfkc_quick(letters),
        Form::Nfkd => normal::is_nfkd_quick(letters),
    };
    cx.poll().map(|()| answer == IsNormalized::Yes)
}

fn normalized(cx: &Cx, string: JsString, form: Form) -> JsResult<JsString> {
    if is_normalized(cx, string.chars(cx)?, form)? {
        return Ok(string);
    }
    let (mut points, mut result) = (code_points(string.chars(cx)?).peekable(), StringBuilder::new());
    while points.peek().is_some() {
        let mut marks = 0;
        let letters = std::iter::from_fn(|| {
            let letter = char::from_u32(*points.peek()?)?;
            // The normalizer gathers a run of marks and sorts it, in one step.
            marks = if may_be_mark(letter) { marks + 1 } else { 0 };
            (marks <= limits::MAX_COMBINING_MARKS).then(|| points.next().map(|_| letter))?
        });
        match form {
            Form::Nfc => collect(cx, letters.nfc().map(u32::from), &mut result)?,
            Form::Nfd => collect(cx, letters.nfd().map(u32::from), &mut result)?,
            Form::Nfkc => collect(cx, letters.nfkc().map(u32::from), &mut result)?,
            Form::Nfkd => collect(cx, letters.nfkd().map(u32::from), &mut result)?,
        }
        if marks > limits::MAX_COMBINING_MARKS {
            return Err(range_error!(cx, "Too many combining marks in a row to normalize"));
        }
        let lone_surrogate = points.next();
        collect(cx, lone_surrogate.into_iter(), &mut result)?;
    }
    result.finish(cx)
}

/// True of each character that decomposes to combining marks alone.
fn may_be_mark(letter: char) -> bool {
    letter >= '\u{300}' && (canonical_combining_class(letter) != 0 || GRAPHEME_EXTEND.contains(letter.into()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.localecompare>, which without ECMA-402 only needs strings that
/// are canonically equivalent to be equal.
pub fn locale_compare(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (left, right) = (this_string(cx, args)?, args.get(0).to_js_string(cx)?);
    let (left, right) = (normalized(cx, left, Form::Nfd)?, normalized(cx, right, Form::Nfd)?);
    Ok((left.chars(cx)?.compare(cx, right.chars(cx)?)? as i32).into())
}
