//! Changing case, by Unicode's default rules.

use colobus_unicode::{CASE_IGNORABLE, CASED};
use colobus_vm::{Args, Chars, Cx, JsResult, JsString, StringBuilder, Value};

use super::this_string;
use super::unicode::{as_ascii, code_points, collect};

#[inline]
fn change_ascii(cx: &Cx, string: JsString, units: &[u8], change: impl Fn(&u8) -> u8) -> JsResult<Value> {
    let chars = Chars::Latin1(units);
    if chars.position(cx, |unit| u16::from(change(&(unit as u8))) != unit)?.is_none() {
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

/// Maps each character, given its position. Lone surrogates stay.
fn change_each<Letters: Iterator<Item = char>>(
    cx: &Cx,
    chars: Chars<'_>,
    change: impl Fn(char, usize) -> Letters,
) -> JsResult<Value> {
    let (mut result, mut position) = (StringBuilder::new(), 0);
    for point in code_points(chars) {
        match char::from_u32(point) {
            Some(letter) => collect(cx, change(letter, position).map(u32::from), &mut result)?,
            None => collect(cx, std::iter::once(point), &mut result)?,
        }
        position += 1 + usize::from(point > 0xffff);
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
    let string = this_string(cx, args)?;
    let chars = string.chars(cx)?;
    match as_ascii(cx, chars)? {
        Some(units) => change_ascii(cx, string, units, u8::to_ascii_lowercase),
        None => change_each(cx, chars, |letter, position| {
            if letter == 'Σ' && ends_word(cx, chars, position) { 'ς' } else { letter }.to_lowercase()
        }),
    }
}

/// <https://tc39.es/ecma262/#sec-string.prototype.touppercase>
pub fn to_upper_case(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let chars = string.chars(cx)?;
    match as_ascii(cx, chars)? {
        Some(units) => change_ascii(cx, string, units, u8::to_ascii_uppercase),
        None => change_each(cx, chars, |letter, _| letter.to_uppercase()),
    }
}
