//! The methods that only look at elements.

use std::ops::Range;

use colobus_vm::{Args, Cx, Element, JsResult, Value, View};

use super::valid_this;
use crate::operations::index_from_either_end;

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.at>
pub fn at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let index = index_from_either_end(cx, args.get(0), len as u64)?;
    Ok(index.and_then(|index| array.get(cx, index as usize)).unwrap_or_default())
}

/// The first or the last of the indices, which are in bounds, whose element is `wanted` by SameValueZero.
fn search(
    cx: &Cx,
    array: View,
    wanted: Value,
    indices: Range<usize>,
    from_end: bool,
) -> JsResult<Option<usize>> {
    let scalar = array.scalar();
    if !(if scalar.is_bigint() { wanted.as_bigint().is_some() } else { wanted.is_number() }) {
        return Ok(None);
    }
    let bits = scalar.encode(cx, wanted)? & u64::MAX >> (64 - scalar.size() * 8);
    if !scalar.decode(cx, bits).same_value_zero(cx, wanted)? {
        return Ok(None);
    }
    let (bytes, size) = (array.bytes(), scalar.size());
    // Only zero and NaN have several encodings.
    match wanted.as_number().filter(|_| scalar.is_float()) {
        Some(number) if number.is_nan() => {
            bytes.search(cx, size, indices, from_end, |found| scalar.decode_number(found).is_nan())
        }
        number => {
            let ignored = u64::from(number == Some(0.0)) << (size * 8 - 1);
            bytes.search(cx, size, indices, from_end, |found| found | ignored == bits | ignored)
        }
    }
}

/// What `indexOf` and `lastIndexOf` return. They never find NaN.
fn position(cx: &Cx, array: View, wanted: Value, indices: Range<usize>, from_end: bool) -> JsResult<Value> {
    let found =
        if wanted.strict_equals(cx, wanted)? { search(cx, array, wanted, indices, from_end)? } else { None };
    Ok(found.map_or((-1).into(), Value::from))
}

fn start_of(cx: &Cx, args: Args<'_>, len: usize) -> JsResult<usize> {
    Ok(if len == 0 { 0 } else { args.get(1).to_relative_index(cx, len as u64)? as usize })
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.includes>
pub fn includes(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let (start, end) = (start_of(cx, args, len)?, len.min(array.length()));
    let finds_lost_element = args.get(0).is_undefined() && start.max(end) < len;
    Ok((finds_lost_element || search(cx, array, args.get(0), start..end, false)?.is_some()).into())
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.indexof>
pub fn index_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    position(cx, array, args.get(0), start_of(cx, args, len)?..len.min(array.length()), false)
}

/// <https://tc39.es/ecma262/#sec-%typedarray%.prototype.lastindexof>
pub fn last_index_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (array, len) = valid_this(cx, args)?;
    let from = if args.len() > 1 && len > 0 { args.get(1).to_integer(cx)? } else { -1.0 };
    let end = (if from < 0.0 { len as f64 + from } else { from } + 1.0) as usize;
    position(cx, array, args.get(0), 0..end.min(len).min(array.length()), true)
}
