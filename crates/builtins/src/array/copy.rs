//! The methods that make a new array from the elements of others.

use std::ops::Range;

use colobus_abi::Elements;
use colobus_vm::{Args, Class, Cx, JsResult, Name, Object, Value, range_error};

use super::mutate::splice_range;
use super::{
    check_safe_length, create, for_each_element, readable_list, set_length, species, species_create,
    this_and_length,
};
use crate::operations::{coercible_this, index_from_either_end, is_array, relative_end};

/// Copies a range of elements to an array of the source's species.
pub fn subarray(cx: &Cx, source: Object, range: Range<u64>) -> JsResult<Object> {
    let (species, count) = (species(cx, source)?, range.end - range.start);
    if species.is_none() && readable_list(cx, source, range.end).is_some() {
        let array = Object::array_with_capacity(cx, source.writable_kind(), count as usize)?;
        array.append_range(cx, source, range.start as usize..range.end as usize)?;
        return Ok(array);
    }
    let array = create(cx, species, count)?;
    for_each_element(cx, source, range.clone(), |index, value| array.create(cx, index - range.start, value))?;
    set_length(cx, array, count)?;
    Ok(array)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.slice>
pub fn slice(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let start = args.get(0).to_relative_index(cx, length)?;
    let end = relative_end(cx, args.get(1), length)?;
    Ok(subarray(cx, object, start..end.max(start))?.into())
}

/// [IsConcatSpreadable](https://tc39.es/ecma262/#sec-isconcatspreadable)
pub fn as_spreadable(cx: &Cx, item: Value) -> JsResult<Option<Object>> {
    let is_tuple = item.unwrap_tuple().is_some();
    if !item.is_object() && !is_tuple {
        return Ok(None);
    }
    let marked = item.get(cx, Name::SymbolIsConcatSpreadable)?.defined();
    let is_spread =
        marked.map_or_else(|| Ok(is_tuple || is_array(cx, item)?), |marked| Ok(marked.is_truthy()))?;
    is_spread.then(|| item.to_object(cx)).transpose()
}

/// <https://tc39.es/ecma262/#sec-array.prototype.concat>
pub fn concat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = coercible_this(cx, args, "Array")?.to_object(cx)?;
    let items = || std::iter::once(object.into()).chain(args.from(0).iter().copied());
    let species = species(cx, object)?;
    let array = if species.is_some() {
        create(cx, species, 0)?
    } else {
        let room =
            |item: Value| item.as_class(Class::Array).and_then(Object::dense).map_or(1, |list| list.len());
        Object::array_with_capacity(cx, Elements::PACKED_INT32, items().map(room).sum())?
    };
    let ends_at =
        |count: u64| species.is_none() && array.dense().is_some_and(|list| list.len() as u64 == count);
    let mut count = 0;
    for item in items() {
        let Some(source) = as_spreadable(cx, item)? else {
            check_safe_length(cx, count + 1)?;
            array.create(cx, count, item)?;
            count += 1;
            continue;
        };
        let length = source.length(cx)?;
        check_safe_length(cx, count + length)?;
        if ends_at(count) && readable_list(cx, source, length).is_some() {
            cx.poll()?;
            array.append_range(cx, source, 0..length as usize)?;
        } else {
            for_each_element(cx, source, 0..length, |index, value| array.create(cx, count + index, value))?;
        }
        count += length;
    }
    if !ends_at(count) {
        set_length(cx, array, count)?;
    }
    Ok(array.into())
}

/// One turn of [FlattenIntoArray](https://tc39.es/ecma262/#sec-flattenintoarray). Advances `count`.
fn flatten(cx: &Cx, target: Object, count: &mut u64, item: Value, depth: f64) -> JsResult<()> {
    if depth > 0.0 && is_array(cx, item)? {
        cx.check_stack()?;
        let source = item.to_object(cx)?;
        let indices = 0..source.length(cx)?;
        return for_each_element(cx, source, indices, |_, item| {
            flatten(cx, target, count, item, depth - 1.0)
        });
    }
    target.create(cx, *count, item)?;
    *count += 1;
    Ok(())
}

/// <https://tc39.es/ecma262/#sec-array.prototype.flat>
pub fn flat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let depth = args.get(0).defined().map_or(Ok(1.0), |depth| depth.to_integer(cx))?;
    let (array, mut count) = (species_create(cx, object, 0)?, 0);
    for_each_element(cx, object, 0..length, |_, item| flatten(cx, array, &mut count, item, depth))?;
    Ok(array.into())
}

/// `flattenOnce(target, count, item)` adds an item, or its elements, and returns the new count.
pub fn flatten_once(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut count = args.get(1).to_length(cx)?;
    flatten(cx, args.get(0).to_object(cx)?, &mut count, args.get(2), 1.0)?;
    Ok(count.into())
}

/// A plain array without holes.
fn tabulate(cx: &Cx, length: u64, mut element: impl FnMut(u64) -> JsResult<Value>) -> JsResult<Value> {
    if length > u32::MAX.into() {
        return Err(range_error!(cx, "Invalid array length"));
    }
    let array = Object::array_with_capacity(cx, Elements::PACKED_INT32, length as usize)?;
    for index in 0..length {
        cx.poll()?;
        array.push_dense(cx, element(index)?)?;
    }
    Ok(array.into())
}

/// A plain array with the first `length` elements and room for `spare` more, if they are dense and none is missing.
fn copy_if_packed(cx: &Cx, source: Object, length: u64, spare: usize) -> JsResult<Option<Object>> {
    let Some(list) = readable_list(cx, source, length) else { return Ok(None) };
    if !source.elements_kind().intersects(Elements::PACKED) && list.has_hole(cx)? {
        return Ok(None);
    }
    let array = Object::array_with_capacity(cx, source.writable_kind(), length as usize + spare)?;
    array.append_range(cx, source, 0..length as usize).map(|()| Some(array))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.toreversed>
pub fn to_reversed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    if let Some(array) = copy_if_packed(cx, object, length, 0)? {
        return array.reverse_dense(cx).map(|()| array.into());
    }
    tabulate(cx, length, |index| object.get(cx, length - 1 - index))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tospliced>
pub fn to_spliced(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let (removed, items) = (splice_range(cx, args, length)?, args.from(2));
    if let Some(array) = copy_if_packed(cx, object, length, items.len())? {
        return array
            .splice_dense(cx, removed.start as usize..removed.end as usize, items)
            .map(|()| array.into());
    }
    let inserted = removed.start..removed.start + items.len() as u64;
    tabulate(cx, check_safe_length(cx, inserted.end + length - removed.end)?, |index| {
        if inserted.contains(&index) {
            return Ok(items[(index - inserted.start) as usize]);
        }
        object.get(cx, index.checked_sub(inserted.end).map_or(index, |past| removed.end + past))
    })
}

/// <https://tc39.es/ecma262/#sec-array.prototype.with>
pub fn with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    let Some(replaced) = index_from_either_end(cx, args.get(0), length)? else {
        return Err(range_error!(cx, "Invalid index : {}", cx.describe(args.get(0))));
    };
    if let Some(array) = copy_if_packed(cx, object, length, 0)? {
        return array.set_dense(cx, replaced as usize, args.get(1)).map(|()| array.into());
    }
    tabulate(cx, length, |index| if index == replaced { Ok(args.get(1)) } else { object.get(cx, index) })
}
