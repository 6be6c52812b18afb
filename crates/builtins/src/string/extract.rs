//! The methods that give a part of a string.

use colobus_vm::{Args, Chars, Cx, JsResult, JsString, Value, number};

use super::{Side, clamped_position, code_points, this_string};
use crate::operations::{index_from_either_end, relative_end};

/// The receiver from the position that the first argument gives, which is empty if that is out of bounds.
#[inline]
fn tail<'a>(cx: &'a Cx, args: Args<'_>) -> JsResult<Chars<'a>> {
    let string = this_string(cx, args)?;
    let position = usize::try_from(args.get(0).to_saturated(cx)?).unwrap_or(usize::MAX);
    Ok(string.chars(cx)?.slice(position.min(string.len())..string.len()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.at>
#[inline]
pub fn at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let index = index_from_either_end(cx, args.get(0), string.len() as u64)?;
    let chars = string.chars(cx)?;
    let unit = index.and_then(|index| chars.get(index as usize));
    Ok(unit.map_or(Value::UNDEFINED, |unit| JsString::from_unit(cx, unit).into()))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.charat>
#[inline]
pub fn char_at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(tail(cx, args)?
        .get(0)
        .map_or_else(|| JsString::empty(cx), |unit| JsString::from_unit(cx, unit))
        .into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.charcodeat>
pub fn char_code_at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(tail(cx, args)?.get(0).map_or(Value::NAN, |unit| Value::int32(unit.into())))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.codepointat>
#[inline]
pub fn code_point_at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(code_points(tail(cx, args)?).next().map_or(Value::UNDEFINED, Value::from))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.slice>
#[inline]
pub fn slice(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let start = args.get(0).to_relative_index(cx, string.len() as u64)? as usize;
    let end = relative_end(cx, args.get(1), string.len() as u64)? as usize;
    Ok(string.substring(cx, start..end.max(start))?.into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.substring>
#[inline]
pub fn substring(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let start = clamped_position(cx, args.get(0), string.len(), 0)?;
    let end = clamped_position(cx, args.get(1), string.len(), string.len())?;
    Ok(string.substring(cx, start.min(end)..start.max(end))?.into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.substr>
#[inline]
pub fn substr(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let start = args.get(0).to_relative_index(cx, string.len() as u64)? as usize;
    let rest = string.len() - start;
    Ok(string.substring(cx, start..start + clamped_position(cx, args.get(1), rest, rest)?)?.into())
}

/// [TrimString](https://tc39.es/ecma262/#sec-trimstring)
#[inline]
pub(super) fn trim(cx: &Cx, args: Args<'_>, sides: &[Side]) -> JsResult<Value> {
    let string = this_string(cx, args)?;
    let (chars, mut kept) = (string.chars(cx)?, 0..string.len());
    if sides.contains(&Side::Start) {
        kept.start = chars.count_leading(cx, number::is_whitespace)?;
    }
    if sides.contains(&Side::End) {
        kept.end -= chars.slice(kept.clone()).count_trailing(cx, number::is_whitespace)?;
    }
    Ok(string.substring(cx, kept)?.into())
}
