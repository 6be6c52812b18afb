//! The methods that look for one element.

use std::ops::Range;

use colobus_abi::Elements;
use colobus_vm::{Args, Cx, Dense, JsResult, Object, Value};

use super::{element, find_element, readable_list, this_and_length};
use crate::operations::index_from_either_end;

/// <https://tc39.es/ecma262/#sec-array.prototype.at>
pub fn at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    index_from_either_end(cx, args.get(0), length)?
        .map_or(Ok(Value::UNDEFINED), |index| object.get(cx, index))
}

/// The first element of a list that is strictly equal to `wanted`, or with `from_end` the last.
#[inline]
fn position(
    cx: &Cx,
    object: Object,
    range: Range<u64>,
    from_end: bool,
    wanted: Value,
) -> JsResult<Option<u64>> {
    let mut indices = range.start as usize..range.end as usize;
    let found = match (object.dense(), wanted.as_number()) {
        (Some(Dense::Doubles(list)), Some(number)) => {
            list.search(cx, indices, from_end, |item| item == number)?
        }
        (Some(Dense::Values(list)), Some(number)) if object.elements_kind().intersects(Elements::INT32) => {
            let int = Value::number(number + 0.0);
            list.search(cx, indices, from_end, |item| item == int)?
        }
        (Some(Dense::Values(list)), Some(number)) => {
            list.search(cx, indices, from_end, |item| item.as_number() == Some(number))?
        }
        (Some(Dense::Values(list)), None) if wanted.is_cell() && !wanted.is_object() => {
            let text = wanted.as_string();
            let may_be_equal = |item: Value| match text {
                Some(text) => item.as_string().is_some_and(|item| item.len() == text.len()),
                None => item.is_cell(),
            };
            loop {
                let Some(index) = (if from_end { indices.next_back() } else { indices.next() }) else {
                    break None;
                };
                cx.poll()?;
                if may_be_equal(list.at(index)) && list.at(index).strict_equals(cx, wanted)? {
                    break Some(index);
                }
            }
        }
        (Some(Dense::Values(list)), None) => list.search(cx, indices, from_end, |item| item == wanted)?,
        _ => None,
    };
    Ok(found.map(|index| index as u64))
}

fn index_or_minus_one(index: Option<u64>) -> JsResult<Value> {
    Ok(index.map_or(Value::int32(-1), Value::from))
}

/// The indices that `indexOf` and `includes` search.
fn forward_range(cx: &Cx, from: Value, length: u64) -> JsResult<Range<u64>> {
    Ok(if length == 0 || from.is_undefined() { 0 } else { from.to_relative_index(cx, length)? }..length)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.indexof>
pub fn index_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let (wanted, range) = (args.get(0), forward_range(cx, args.get(1), length)?);
    index_or_minus_one(match readable_list(cx, object, length) {
        Some(_) => position(cx, object, range, false, wanted)?,
        None => {
            find_element(cx, object, range, |index, it| Ok(it.strict_equals(cx, wanted)?.then_some(index)))?
        }
    })
}

/// <https://tc39.es/ecma262/#sec-array.prototype.includes>
pub fn includes(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let (wanted, mut range) = (args.get(0), forward_range(cx, args.get(1), length)?);
    let is_like_index_of = !wanted.is_undefined() && !wanted.as_number().is_some_and(f64::is_nan);
    if is_like_index_of && readable_list(cx, object, length).is_some() {
        return Ok(position(cx, object, range, false, wanted)?.is_some().into());
    }
    while let Some(index) = range.next() {
        cx.poll()?;
        if object.get(cx, index)?.same_value_zero(cx, wanted)? {
            return Ok(Value::TRUE);
        } else if !wanted.is_undefined() {
            range.start += object.count_missing(cx, range.clone(), false);
        }
    }
    Ok(Value::FALSE)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.lastindexof>
pub fn last_index_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let from = if length > 0 && args.len() > 1 { args.get(1).to_integer(cx)? } else { -1.0 };
    let last = if from < 0.0 { length as f64 + from } else { from };
    let mut range = 0..length.min((last + 1.0) as u64);
    if readable_list(cx, object, range.end).is_some() {
        return index_or_minus_one(position(cx, object, range, true, args.get(0))?);
    }
    while let Some(index) = range.next_back() {
        match element(cx, object, index)? {
            Some(element) if element.strict_equals(cx, args.get(0))? => return Ok(index.into()),
            Some(_) => {}
            None => range.end -= object.count_missing(cx, range.clone(), true),
        }
    }
    index_or_minus_one(None)
}
