//! The methods that read a string as code points: case, normalization and collation.

use colobus_vm::{Args, Chars, Cx, JsResult, JsString, StringBuilder, Value, range_error};
use icu_collator::CollatorBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

use super::this_string;

/// The bytes of UTF-8 after which a mapping looks for a place to pause.
const PIECE_BYTES: usize = 1 << 16;

/// The code points, with each lone surrogate as one.
#[inline]
pub fn code_points(chars: Chars<'_>) -> impl Iterator<Item = u32> {
    char::decode_utf16(chars.iter())
        .map(|it| it.map_or_else(|lone| lone.unpaired_surrogate().into(), u32::from))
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

/// <https://tc39.es/ecma262/#sec-string.prototype.iswellformed>
pub fn is_well_formed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    Ok((!string.is_wide() || char::decode_utf16(string.chars(cx).iter()).all(|letter| letter.is_ok())).into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.towellformed>
pub fn to_well_formed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    if !string.is_wide() {
        return Ok(string.into());
    }
    map_text(cx, string, char::REPLACEMENT_CHARACTER.try_into().ok(), str::to_owned)
}

/// Applies a mapping to each well-formed part of a string. Lone surrogates stay, unless there is a
/// `replacement`. Long text goes a piece at a time, cut before characters that no context reaches across.
fn map_text(
    cx: &Cx,
    string: JsString,
    replacement: Option<u16>,
    map: impl Fn(&str) -> String,
) -> JsResult<Value> {
    let (mut result, mut piece) = (StringBuilder::new(), String::new());
    let flush = |result: &mut StringBuilder, piece: &mut String| {
        cx.poll()?;
        result.push_str(&map(piece));
        piece.clear();
        JsString::check_length(cx, result.len())
    };
    for letter in char::decode_utf16(string.chars(cx).iter()) {
        match letter {
            Ok(letter) => {
                if piece.len() > PIECE_BYTES
                    && matches!(letter, '\0'..=' ' | '0'..='9' | '\u{4e00}'..='\u{9fff}')
                {
                    flush(&mut result, &mut piece)?;
                } else if piece.len() + letter.len_utf8() > piece.capacity() {
                    cx.reserve(piece.len() * 4)?;
                }
                piece.push(letter);
            }
            Err(lone) => {
                flush(&mut result, &mut piece)?;
                result.push(replacement.unwrap_or(lone.unpaired_surrogate()));
            }
        }
    }
    flush(&mut result, &mut piece)?;
    Ok(result.finish(cx)?.into())
}

fn as_ascii(chars: Chars<'_>) -> Option<&[u8]> {
    match chars {
        Chars::Latin1(units) if units.is_ascii() => Some(units),
        _ => None,
    }
}

#[inline]
fn change_case(
    cx: &Cx,
    args: Args<'_>,
    ascii: impl Fn(&u8) -> u8,
    full: fn(&str) -> String,
) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let Some(units) = as_ascii(string.chars(cx)) else { return map_text(cx, string, None, full) };
    if units.iter().all(|unit| ascii(unit) == *unit) {
        return Ok(string.into());
    }
    cx.reserve(units.len() * 2)?;
    let mut changed = smallvec::SmallVec::<[u8; 64]>::from_slice(units);
    changed.iter_mut().for_each(|unit| *unit = ascii(unit));
    Ok(JsString::new(cx, Chars::Latin1(&changed)).into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.tolowercase>
pub fn to_lower_case(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    change_case(cx, args, u8::to_ascii_lowercase, str::to_lowercase)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.touppercase>
pub fn to_upper_case(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    change_case(cx, args, u8::to_ascii_uppercase, str::to_uppercase)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.normalize>
pub fn normalize(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let form = args.get(0).defined().map(|form| form.to_js_string(cx)).transpose()?;
    let map: fn(&str) -> String = match form.map_or(Chars::Latin1(b"NFC"), |form| form.chars(cx)) {
        form if form == *"NFC" => |text| ComposingNormalizerBorrowed::new_nfc().normalize(text).into(),
        form if form == *"NFD" => |text| DecomposingNormalizerBorrowed::new_nfd().normalize(text).into(),
        form if form == *"NFKC" => |text| ComposingNormalizerBorrowed::new_nfkc().normalize(text).into(),
        form if form == *"NFKD" => |text| DecomposingNormalizerBorrowed::new_nfkd().normalize(text).into(),
        _ => return Err(range_error!(cx, "The normalization form should be one of NFC, NFD, NFKC, NFKD.")),
    };
    if as_ascii(string.chars(cx)).is_some() { Ok(string.into()) } else { map_text(cx, string, None, map) }
}

/// <https://tc39.es/ecma262/#sec-string.prototype.localecompare>, in Unicode's root order, which is
/// also that of English.
pub fn locale_compare(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    static ROOT: std::sync::LazyLock<CollatorBorrowed<'static>> = std::sync::LazyLock::new(|| {
        CollatorBorrowed::try_new(Default::default(), Default::default())
            .expect("the root order is compiled in")
    });
    let (left, right) = (this_string(cx, args)?, args.get(0).to_js_string(cx)?);
    // At worst, the collator keeps weights for every character.
    cx.reserve((left.len() + right.len()) * 2 * size_of::<u64>())?;
    let order = match (left.chars(cx), right.chars(cx)) {
        (Chars::Latin1(left), Chars::Latin1(right)) => ROOT.compare_latin1(left, right),
        (Chars::Latin1(left), Chars::Utf16(right)) => ROOT.compare_latin1_utf16(left, right),
        (Chars::Utf16(left), Chars::Latin1(right)) => ROOT.compare_latin1_utf16(right, left).reverse(),
        (Chars::Utf16(left), Chars::Utf16(right)) => ROOT.compare_utf16(left, right),
    };
    Ok((order as i32).into())
}
