//! The methods that change an array in place.

use std::ops::Range;

use colobus_vm::{Args, Cx, JsResult, Object, ToKey, Value};

use super::copy::subarray;
use super::{check_safe_length, element, set_length, this_and_length, writable_list};
use crate::operations::relative_end;

fn delete(cx: &Cx, object: Object, index: u64) -> JsResult<()> {
    cx.poll()?;
    object.delete_or_throw(cx, index.to_key(cx))
}

fn set_or_delete(cx: &Cx, object: Object, index: u64, value: Option<Value>) -> JsResult<()> {
    value.map_or_else(|| delete(cx, object, index), |value| object.set(cx, index, value))
}

/// Copies elements and holes one at a time, starting from the last if `is_backward`.
fn move_elements(cx: &Cx, object: Object, from: Range<u64>, to: u64, is_backward: bool) -> JsResult<()> {
    let mut offsets = 0..from.end - from.start;
    while let Some(offset) = if is_backward { offsets.next_back() } else { offsets.next() } {
        let value = element(cx, object, from.start + offset)?;
        set_or_delete(cx, object, to + offset, value)?;
        if value.is_none() {
            let missing =
                |base| object.count_missing(cx, base + offsets.start..base + offsets.end, is_backward);
            let idle = missing(from.start).min(missing(to));
            if is_backward { offsets.end -= idle } else { offsets.start += idle }
        }
    }
    Ok(())
}

/// Replaces a range of elements with `items`, and moves those after it.
fn replace(cx: &Cx, object: Object, length: u64, removed: Range<u64>, items: &[Value]) -> JsResult<()> {
    if writable_list(cx, object, length).is_some() {
        return object.splice_dense(cx, removed.start as usize..removed.end as usize, items);
    }
    let tail = removed.start + items.len() as u64;
    let new_length = tail + (length - removed.end);
    if tail != removed.end {
        move_elements(cx, object, removed.end..length, tail, tail > removed.end)?;
    }
    let mut surplus = new_length..length;
    while let Some(index) = surplus.next_back() {
        delete(cx, object, index)?;
        surplus.end -= object.count_missing(cx, surplus.clone(), true);
    }
    (removed.start..).zip(items).try_for_each(|(index, &item)| object.set(cx, index, item))?;
    set_length(cx, object, new_length)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.push>
pub fn push(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let new_length = check_safe_length(cx, length + args.len() as u64)?;
    match *args.from(0) {
        [item] if object.fast_elements(cx).is_some() => object.push_dense(cx, item)?,
        ref items => replace(cx, object, length, length..length, items)?,
    }
    Ok(new_length.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.pop>
pub fn pop(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let last = length.saturating_sub(1);
    if let Some(list) = object.fast_elements(cx) {
        let value = list.get(last as usize);
        list.truncate(last as usize);
        return Ok(value.unwrap_or_default());
    }
    remove_one(cx, object, length, last)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.shift>
pub fn shift(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    remove_one(cx, object, length, 0)
}

#[inline]
fn remove_one(cx: &Cx, object: Object, length: u64, index: u64) -> JsResult<Value> {
    if length == 0 {
        return set_length(cx, object, 0).map(Value::from);
    }
    let value = object.get(cx, index)?;
    replace(cx, object, length, index..index + 1, &[])?;
    Ok(value)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.unshift>
pub fn unshift(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let new_length = check_safe_length(cx, length + args.len() as u64)?;
    replace(cx, object, length, 0..0, args.from(0))?;
    Ok(new_length.into())
}

/// The elements that the first two arguments of `splice` or `toSpliced` select.
pub fn splice_range(cx: &Cx, args: Args<'_>, length: u64) -> JsResult<Range<u64>> {
    let start = args.get(0).to_relative_index(cx, length)?;
    let count = match args.len() {
        0 => 0,
        1 => length,
        _ => args.get(1).to_length(cx)?,
    };
    Ok(start..length.min(start + count))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.splice>
pub fn splice(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let (range, items) = (splice_range(cx, args, length)?, args.from(2));
    check_safe_length(cx, length - (range.end - range.start) + items.len() as u64)?;
    let removed = subarray(cx, object, range.clone())?;
    replace(cx, object, length, range, items)?;
    Ok(removed.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.reverse>
pub fn reverse(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    if writable_list(cx, object, length).is_some() {
        object.reverse_dense(cx)?;
        return Ok(object.into());
    }
    let mut rest = 0..length;
    while let (Some(low), Some(high)) = (rest.next(), rest.next_back()) {
        let (lower, upper) = (element(cx, object, low)?, element(cx, object, high)?);
        if lower.is_some() || upper.is_some() {
            set_or_delete(cx, object, low, upper)?;
            set_or_delete(cx, object, high, lower)?;
        } else {
            let missing = |from_end| object.count_missing(cx, rest.clone(), from_end);
            let idle = missing(false).min(missing(true));
            rest = rest.start + idle..rest.end - idle;
        }
    }
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.fill>
pub fn fill(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let range = args.get(1).to_relative_index(cx, length)?..relative_end(cx, args.get(2), length)?;
    if writable_list(cx, object, length).is_some() {
        object.fill_dense(cx, range.start as usize..range.end as usize, args.get(0))?;
        return Ok(object.into());
    }
    for index in range {
        cx.poll()?;
        object.set(cx, index, args.get(0))?;
    }
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.copywithin>
pub fn copy_within(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let to = args.get(0).to_relative_index(cx, length)?;
    let start = args.get(1).to_relative_index(cx, length)?;
    let end = relative_end(cx, args.get(2), length)?.clamp(start, start + (length - to));
    match writable_list(cx, object, length) {
        Some(list) => list.copy_within(cx, start as usize..end as usize, to as usize)?,
        None => move_elements(cx, object, start..end, to, start < to && to < end)?,
    }
    Ok(object.into())
}
