//! The methods that read a string as code points: well-formedness, normalization and collation.

use colobus_vm::{Args, Chars, Cx, JsResult, StringBuilder, Value, limits, range_error};
use icu_collator::CollatorBorrowed;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::props::{CanonicalCombiningClass, GraphemeExtend};
use icu_properties::{CodePointMapData, CodePointSetData};

use super::this_string;

/// How many code units are collated at a time.
const COLLATED_UNITS: usize = 1 << 19;
/// The longest prefix that the collator may find two strings to share.
const SHARED_UNITS: usize = 1 << 10;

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
    let has_lone_surrogate =
        |piece: Chars<'_>| char::decode_utf16(piece.iter()).any(|letter| letter.is_err());
    Ok((!string.is_wide() || !string.chars(cx)?.any_piece(cx, has_lone_surrogate)?).into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.towellformed>
pub fn to_well_formed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    if !string.is_wide() {
        return Ok(string.into());
    }
    let mut result = StringBuilder::new();
    let letters = code_points(string.chars(cx)?).map(|point| char::from_u32(point).map_or(0xfffd, u32::from));
    collect(cx, letters, &mut result)?;
    Ok(result.finish(cx)?.into())
}

/// Appends code points, within the limits on time and memory.
#[inline]
pub(super) fn collect(
    cx: &Cx,
    mut points: impl Iterator<Item = u32>,
    result: &mut StringBuilder,
) -> JsResult<()> {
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

enum Form {
    Composed(ComposingNormalizerBorrowed<'static>),
    Decomposed(DecomposingNormalizerBorrowed<'static>),
}

/// <https://tc39.es/ecma262/#sec-string.prototype.normalize>
pub fn normalize(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let form = args.get(0).defined().map(|form| form.to_js_string(cx)).transpose()?;
    let form = match form.map_or(Ok(Chars::Latin1(b"NFC")), |form| form.chars(cx))? {
        form if form == *"NFC" => Form::Composed(ComposingNormalizerBorrowed::new_nfc()),
        form if form == *"NFD" => Form::Decomposed(DecomposingNormalizerBorrowed::new_nfd()),
        form if form == *"NFKC" => Form::Composed(ComposingNormalizerBorrowed::new_nfkc()),
        form if form == *"NFKD" => Form::Decomposed(DecomposingNormalizerBorrowed::new_nfkd()),
        _ => return Err(range_error!(cx, "The normalization form should be one of NFC, NFD, NFKC, NFKD.")),
    };
    if string.chars(cx)?.is_ascii(cx)? {
        return Ok(string.into());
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
        match &form {
            Form::Composed(form) => collect(cx, form.normalize_iter(letters).map(u32::from), &mut result)?,
            Form::Decomposed(form) => collect(cx, form.normalize_iter(letters).map(u32::from), &mut result)?,
        }
        if marks > limits::MAX_COMBINING_MARKS {
            return Err(range_error!(cx, "Too many combining marks in a row to normalize"));
        }
        let lone_surrogate = points.next();
        collect(cx, lone_surrogate.into_iter(), &mut result)?;
    }
    Ok(result.finish(cx)?.into())
}

/// True of each character that decomposes to combining marks alone.
fn may_be_mark(letter: char) -> bool {
    letter >= '\u{300}'
        && (CodePointSetData::new::<GraphemeExtend>().contains(letter)
            || CodePointMapData::<CanonicalCombiningClass>::new().get(letter)
                != CanonicalCombiningClass::NotReordered)
}

/// The root order of strings of ASCII letters, digits and spaces: that of their codes without case, and
/// then lower case first.
fn compare_words(left: &[u8], right: &[u8]) -> Option<std::cmp::Ordering> {
    let is_plain = |text: &[u8]| text.iter().all(|unit| unit.is_ascii_alphanumeric() || *unit == b' ');
    let [first, second] = [left, right].map(|text| text.iter().map(u8::to_ascii_lowercase));
    (is_plain(left) && is_plain(right)).then(|| first.cmp(second).then_with(|| right.cmp(left)))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.localecompare>, in Unicode's root order, which is
/// also that of English.
pub fn locale_compare(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    static ROOT: std::sync::LazyLock<CollatorBorrowed<'static>> =
        std::sync::LazyLock::new(|| CollatorBorrowed::new_root(Default::default()));
    let (left, right) = (this_string(cx, args)?, args.get(0).to_js_string(cx)?);
    let (left, right) = (left.chars(cx)?, right.chars(cx)?);
    for start in (0..left.len().max(right.len())).step_by(COLLATED_UNITS) {
        cx.poll()?;
        let order = match [left, right]
            .map(|it| it.slice(start.min(it.len())..it.len().min(start + COLLATED_UNITS)))
        {
            [Chars::Latin1(left), Chars::Latin1(right)] => {
                compare_words(left, right).unwrap_or_else(|| ROOT.compare_latin1(left, right))
            }
            [Chars::Latin1(left), Chars::Utf16(right)] => ROOT.compare_latin1_utf16(left, right),
            [Chars::Utf16(left), Chars::Latin1(right)] => ROOT.compare_latin1_utf16(right, left).reverse(),
            [Chars::Utf16(left), Chars::Utf16(right)] if left.len().min(right.len()) > SHARED_UNITS => {
                // The collator skips a shared prefix, and then backs up over its accented letters in quadratic
                // time. These control characters leave it none, and have no weight.
                ROOT.compare_utf16(&[&[1], left].concat(), &[&[2], right].concat())
            }
            [Chars::Utf16(left), Chars::Utf16(right)] => ROOT.compare_utf16(left, right),
        };
        if order.is_ne() {
            return Ok((order as i32).into());
        }
    }
    Ok(0.into())
}
