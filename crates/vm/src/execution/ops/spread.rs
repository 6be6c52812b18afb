//! `...` in array and object literals, argument lists and patterns.

use colobus_abi::Elements;
use rustc_hash::FxHashSet;

use crate::ic::IcEntry;
use crate::{
    Class, Copying, Cx, Dense, GcVec, Intrinsic, IteratorRecord, JsResult, Key, Name, Object, Shape, Value,
};

/// A pattern's keys past this many go in a hash table.
const MOST_SEARCHED_KEYS: usize = 16;

pub fn append_spread(cx: &Cx, array: Object, iterable: Value) -> JsResult<()> {
    if let Some(values) = plain_arguments(cx, iterable) {
        return values.iter().try_for_each(|value| array.push_dense(cx, value));
    }
    let plain = iterable.as_object().filter(|_| !super::array_cursor(cx, iterable).is_undefined());
    match plain.and_then(|source| Some((source, source.readable_elements(cx)?))) {
        Some((source, elements))
            if source.elements_kind().intersects(Elements::PACKED) || !elements.has_hole(cx)? =>
        {
            array.append_range(cx, source, 0..elements.len())
        }
        None if iterable.is_object() || iterable.is_string() => match IteratorRecord::get(cx, iterable)? {
            record if (cx.libraries.standard.drain)(cx, record, array)? => Ok(()),
            record => record.for_each(cx, |value| array.push_dense(cx, value)),
        },
        _ => crate::iterate(cx, iterable, |value| array.push_dense(cx, value)),
    }
}

/// The elements of an `arguments` object, if they are just what iterating over it would give.
fn plain_arguments(cx: &Cx, value: Value) -> Option<Dense> {
    let (arguments, values) =
        value.as_class(Class::Arguments).and_then(|object| Some((object, object.dense()?)))?;
    let own = |name| Some(arguments.get_named(cx, name)?.value);
    let is_plain = own(Name::Length)? == values.len().into()
        && own(Name::SymbolIterator)? == cx.intrinsic(Intrinsic::ArrayValues).into()
        && super::is_iteration_plain(cx)
        && !values.iter().any(Value::is_hole);
    is_plain.then_some(values)
}

/// The site remembers the last shape that a copy could share.
pub fn clone_object(cx: &Cx, source: Value, site: &IcEntry) -> JsResult<Object> {
    if let Some(source) = source.as_object().filter(|source| !source.may_have_elements()) {
        if source.shape(cx).as_value() == site.memo() {
            return Ok(source.shallow_copy(cx));
        }
        let is_plain = |shape: &Shape| {
            !shape.layout.is_closed && shape.prototype() == Some(cx.intrinsic(Intrinsic::ObjectPrototype))
        };
        if let Some(shape) = source.simple_shape(cx).filter(is_plain) {
            site.set_memo(cx, shape.as_value());
            return Ok(source.shallow_copy(cx));
        }
    }
    let object = Object::plain(cx);
    copy_properties(cx, object, source, Value::UNDEFINED).map(|()| object)
}

/// [CopyDataProperties](https://tc39.es/ecma262/#sec-copydataproperties)
pub fn copy_properties(cx: &Cx, object: Object, source: Value, excluded: Value) -> JsResult<()> {
    if source.is_nullish() {
        return Ok(());
    }
    let source = source.to_object(cx)?;
    let mut skipped = GcVec::<Key>::new(cx);
    for key in excluded.as_object().and_then(Object::dense).iter().flat_map(|keys| keys.iter()) {
        skipped.push(cx, key.to_key(cx)?)?;
    }
    if object.copy_by_shape(cx, source, &skipped, Copying::Define) {
        return Ok(());
    }
    let (first, others) = skipped.split_at(skipped.len().min(MOST_SEARCHED_KEYS));
    let others: FxHashSet<_> = others.iter().collect();
    let is_wanted = |key: &Key| !first.contains(key) && !others.contains(key);
    if let Some(shape) = source.simple_shape(cx) {
        // Symbols come after strings in any listing of keys, wherever they are added.
        let mut wanted = shape.properties().filter(|property| is_wanted(&property.key));
        return wanted
            .try_for_each(|property| object.create(cx, property.key, source.read_named(property).value));
    }
    let keys = match skipped.is_empty() {
        true => source.keys_left_to_copy(cx, object)?,
        false => source.own_keys(cx)?,
    };
    for &key in keys.iter().filter(|key| is_wanted(key)) {
        cx.poll()?;
        if source.is_enumerable(cx, key)? {
            object.create(cx, key, source.get(cx, key)?)?;
        }
    }
    Ok(())
}
