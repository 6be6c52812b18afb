//! Changing case, by Unicode's default rules.

use colobus_unicode::{CASE_IGNORABLE, CASED};
use colobus_vm::{Args, Chars, Cx, JsResult, JsString, StringBuilder, Value};

use super::this_string;
use super::unicode::{as_ascii, code_points};

#[inline]
fn change_ascii(cx: &Cx, string: JsString, units: &[u8], change: impl Fn(&u8) -> u8) -> JsResult<Value> {
    let chars = Chars::Latin1(units);
    if chars.find_rare(cx, |unit| u16::from(change(&(unit as u8))) != unit)?.is_none() {
        return Ok(string.into());
    }
    cx.reserve(units.len() * 2)?;
    let mut changed = smallvec::SmallVec::<[u8; 64]>::with_capacity(units.len());
    for step in cx.steps(0..units.len()) {
        let step = step?;
        changed.extend_from_slice(&units[step.clone()]);
        for unit in &mut changed[step] {
            *unit = change(unit);
        }
    }
    Ok(JsString::try_new(cx, Chars::Latin1(&changed))?.into())
}

/// Maps each character outside ASCII, given its position. Lone surrogates stay.
#[inline]
fn change_each<Letters: Iterator<Item = char>>(
    cx: &Cx,
    chars: Chars<'_>,
    change_ascii: impl Fn(&u8) -> u8,
    change: impl Fn(char, usize) -> Letters,
) -> JsResult<Value> {
    let mut result = StringBuilder::new();
    let mut position = 0;
    let mut changed = Vec::new();
    for piece in chars.pieces(cx) {
        let piece = piece?;
        changed.clear();
        changed.reserve(piece.len());
        for point in code_points(piece) {
            match char::from_u32(point) {
                _ if point < 0x80 => changed.push(change_ascii(&(point as u8)).into()),
                Some(letter) => {
                    for letter in change(letter, position) {
                        changed.extend(letter.encode_utf16(&mut [0; 2]).iter().copied());
                    }
                }
                None => changed.push(point as u16),
            }
            position += 1 + usize::from(point > 0xffff);
        }
        result.append(cx, Chars::Utf16(&changed))?;
    }
    Ok(result.finish(cx)?.into())
}

/// Whether the first of these that case does not ignore has a case.
fn reaches_cased(cx: &Cx, points: impl Iterator<Item = u32>) -> bool {
    let mut points = points.take_while(|_| !cx.is_interrupt_requested());
    let letter = points.find(|&point| !CASE_IGNORABLE.contains(point));
    letter.is_some_and(|point| CASED.contains(point))
}

/// Unicode's condition Final_Sigma.
fn ends_word(cx: &Cx, chars: Chars<'_>, position: usize) -> bool {
    let mut rest = chars.slice(0..position);
    let backwards = std::iter::from_fn(|| {
        let last = code_points(rest.slice(rest.len().saturating_sub(2)..rest.len())).last()?;
        rest = rest.slice(0..rest.len() - 1 - usize::from(last > 0xffff));
        Some(last)
    });
    reaches_cased(cx, backwards) && !reaches_cased(cx, code_points(chars.slice(position + 1..chars.len())))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.tolowercase>
pub fn to_lower_case(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    lower_case(cx, this_string(cx, args)?)
}

#[inline]
pub fn lower_case(cx: &Cx, string: JsString) -> JsResult<Value> {
    let chars = string.chars(cx)?;
    match as_ascii(cx, chars)? {
        Some(units) => change_ascii(cx, string, units, u8::to_ascii_lowercase),
        None => change_each(cx, chars, u8::to_ascii_lowercase, |letter, position| {
            if letter == 'Σ' && ends_word(cx, chars, position) { 'ς' } else { letter }.to_lowercase()
        }),
    }
}

/// <https://tc39.es/ecma262/#sec-string.prototype.touppercase>
pub fn to_upper_case(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    upper_case(cx, this_string(cx, args)?)
}

#[inline]
pub fn upper_case(cx: &Cx, string: JsString) -> JsResult<Value> {
    let chars = string.chars(cx)?;
    match as_ascii(cx, chars)? {
        Some(units) => change_ascii(cx, string, units, u8::to_ascii_uppercase),
        None => change_each(cx, chars, u8::to_ascii_uppercase, |letter, _| letter.to_uppercase()),
    }
}
