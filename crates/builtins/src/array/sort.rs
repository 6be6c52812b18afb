//! The parts of sorting that call no comparator. `sort.js` has the rest.

use colobus_abi::Elements;
use colobus_vm::{Args, Chars, Cx, GcVec, JsResult, JsString, Object, ToKey, Value};

use super::{for_each_element, readable_list, writable_list};

/// `readForSort(object, length, skipsHoles)` gives the elements in a new array without holes, with
/// every undefined at its end.
pub fn read(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = (args.get(0).to_object(cx)?, args.get(1).to_length(cx)?);
    let skips_holes = args.get(2).is_truthy();
    let is_dense = readable_list(cx, object, length).is_some();
    let room = if is_dense || !skips_holes { length } else { 0 };
    let list =
        Object::array_with_capacity(cx, Elements::PACKED_INT32, room.try_into().unwrap_or(usize::MAX))?;
    let mut undefined = 0;
    let mut add = |value: Value| {
        undefined += usize::from(value.is_undefined());
        value.defined().map_or(Ok(()), |value| list.push_dense(cx, value))
    };
    if skips_holes {
        for_each_element(cx, object, 0..length, |_, value| add(value))?;
    } else {
        (0..length).try_for_each(|index| cx.poll().and_then(|()| add(object.get(cx, index)?)))?;
    }
    (0..undefined).try_for_each(|_| cx.poll().and_then(|()| list.push_dense(cx, Value::UNDEFINED)))?;
    Ok(list.into())
}

/// `writeSorted(object, length, list)` stores the list, and deletes the elements after it.
pub fn write(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = (args.get(0).to_object(cx)?, args.get(1).to_length(cx)?);
    let list = args.get(2).to_object(cx)?;
    let count = u64::from(list.array_length());
    if let Some(old) = writable_list(cx, object, length).filter(|_| count == length) {
        old.truncate(0);
        return object.append_range(cx, list, 0..count as usize).map(Value::from);
    }
    (0..count).try_for_each(|index| cx.poll().and_then(|()| object.set(cx, index, list.get(cx, index)?)))?;
    let mut rest = count..length;
    while let Some(index) = rest.next() {
        cx.poll()?;
        object.delete_or_throw(cx, index.to_key(cx))?;
        rest.start += object.count_missing(cx, rest.clone(), false);
    }
    Ok(Value::UNDEFINED)
}

/// A string's place in the default order.
#[derive(Clone, Copy)]
struct SortKey {
    /// The first four code units, which decide most comparisons without a look at the string.
    prefix: u64,
    index: usize,
}

/// `sortByText(list, count)` puts the first `count` values in the order of their strings.
pub fn sort_by_text(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (list, count) = (args.get(0).to_object(cx)?, args.get(1).to_length(cx)? as usize);
    let (mut values, mut texts) =
        (GcVec::with_capacity(cx, count)?, GcVec::<JsString>::with_capacity(cx, count)?);
    cx.reserve(count * 2 * size_of::<SortKey>())?;
    let mut keys = Vec::with_capacity(count);
    for index in 0..count {
        cx.poll()?;
        values.push(cx, list.dense_element(index).unwrap_or_default())?;
        texts.push(cx, values[index].to_js_string(cx)?)?;
        keys.push(SortKey { prefix: prefix(texts[index].chars(cx)?), index });
    }
    colobus_vm::sort(cx, &mut keys, |a, b| {
        if a.prefix != b.prefix {
            return Ok(a.prefix < b.prefix);
        }
        Ok(texts[a.index].chars(cx)?.compare(cx, texts[b.index].chars(cx)?)?.is_lt())
    })?;
    for (place, key) in keys.iter().enumerate() {
        cx.poll()?;
        list.set_dense(cx, place, values[key.index])?;
    }
    Ok(Value::UNDEFINED)
}

fn prefix(chars: Chars<'_>) -> u64 {
    (0..4).fold(0, |prefix, index| prefix << 16 | u64::from(chars.get(index).unwrap_or(0)))
}
