//! `for…in`, and iteration over arrays where no script could tell it from the protocol.
//!
//! The list that `ForInKeys` makes starts with a shape, or undefined. While the object has that shape,
//! it has all of the keys, which follow. A unique shape strikes itself out when it changes.

use crate::{
    Assumption, Class, Cx, Gc, GcVec, Intrinsic, IteratorRecord, JsResult, Key, KeySet, List, Name, Object,
    Value, type_error,
};

pub fn for_in_keys(cx: &Cx, object: Object) -> JsResult<Value> {
    let shape = object.shape(cx);
    let has_no_indices =
        !object.may_have_elements() && object.exotic().is_none() && shape.inherits_no_indices(cx);
    if let Some(keys) = shape.enumeration(cx).filter(|_| has_no_indices) {
        return Ok(keys);
    }
    let mut keys = GcVec::new(cx);
    let mut own_count = 0;
    keys.push(cx, Value::UNDEFINED)?;
    // Each level's keys stay alive in `levels`, so their bits identify them.
    let mut levels = GcVec::new(cx);
    let mut seen = KeySet::default();
    let mut is_ordinary = true;
    let mut next = Some(object);
    while let Some(holder) = next {
        cx.poll()?;
        is_ordinary &= !holder.is_proxy();
        let own = holder.own_keys(cx)?;
        for &key in own.iter() {
            cx.poll()?;
            let is_left_out = key.as_symbol().is_some() || seen.contains(key);
            // A proxy is asked about each key once, when its turn comes.
            if !is_left_out && (holder.is_proxy() || holder.is_enumerable(cx, key)?) {
                keys.push(cx, key.to_value(cx))?;
                own_count += usize::from(holder == object);
            }
        }
        next = holder.prototype(cx)?;
        // What a proxy names as its prototype is not marked as one, so no fuse speaks for its elements.
        if next.is_some_and(|parent| {
            holder.is_proxy() || !holder.shape(cx).inherits_no_indices(cx) || has_enumerable(cx, parent)
        }) {
            for &key in own.iter() {
                cx.poll()?;
                seen.insert(key);
            }
            levels.push(cx, Value::cell(own.into_list()))?;
        }
    }
    std::hint::black_box(&levels);
    let is_fixed = has_no_indices && is_ordinary && own_count + 1 == keys.len() && object.shape(cx) == shape;
    if is_fixed {
        keys.set(cx, 0, Value::int32(shape.id() as i32));
    }
    let keys = Value::cell(keys.into_list());
    if is_fixed {
        shape.set_enumeration(cx, keys);
    }
    Ok(keys)
}

/// Whether an object, or any that it inherits from, may have an enumerable property that is no element.
fn has_enumerable(cx: &Cx, object: Object) -> bool {
    std::iter::successors(Some(object), |object| object.shape(cx).prototype()).any(|object| {
        let mut properties = object.shape(cx).properties();
        object.is_proxy()
            || object.class() == Class::Record
            || object.shape(cx).is_large()
            || cx.is_interrupt_requested()
            || properties.any(|property| property.attributes.contains(crate::Attributes::ENUMERABLE))
    })
}

#[inline]
pub fn for_in_key(cx: &Cx, object: Object, keys: Gc<List<Value>>, index: Value) -> JsResult<Value> {
    let Some(key) = index.as_index().and_then(|index| keys.items().get(index + 1)).map(|key| key.get())
    else {
        return Ok(Value::HOLE);
    };
    let is_due =
        keys.at(0) == Value::int32(object.shape_id() as i32) || is_still_due(cx, object, key.to_key(cx)?)?;
    Ok(if is_due { key } else { Value::UNDEFINED })
}

/// Whether a listed key has not been deleted since, and is enumerable if a proxy may have listed it.
fn is_still_due(cx: &Cx, object: Object, key: Key) -> JsResult<bool> {
    let mut next = Some(object);
    let mut met_proxy = false;
    while let Some(holder) = next {
        met_proxy |= holder.is_proxy();
        if let Some(property) = holder.get_own(cx, key)? {
            return Ok(!met_proxy || property.is_enumerable());
        }
        cx.poll()?;
        next = holder.prototype(cx)?;
    }
    Ok(false)
}

#[inline]
pub fn array_cursor(cx: &Cx, value: Value) -> Value {
    let realm = cx.realm();
    let is_plain =
        value.as_object().is_some_and(|array| array.inherits_as_array(cx, realm, Name::SymbolIterator));
    if is_plain && realm.assumes(cx, Assumption::ArrayIteration) { Value::int32(0) } else { Value::UNDEFINED }
}

#[inline]
pub fn is_iteration_plain(cx: &Cx) -> bool {
    cx.realm().assumes(cx, Assumption::ArrayIteration)
}

#[inline]
pub fn array_step(cx: &Cx, array: Object, cursor: Value) -> JsResult<Value> {
    let index = cursor.to_uint32(cx)?;
    match array.dense_element(index as usize) {
        Some(element) => Ok(element),
        None if index < array.array_length() => array.get(cx, Key::index(index)),
        None => Ok(Value::HOLE),
    }
}

pub fn iterator_at(cx: &Cx, array: Value, cursor: Value) -> JsResult<Value> {
    let iterator = cx.call(cx.intrinsic(Intrinsic::ArrayValues).into(), array, &[])?.to_object(cx)?;
    iterator.set(cx, Name::PrivatePosition, cursor).map(|_| iterator.into())
}

pub fn throw_not_iterable(cx: &Cx, value: Value) -> JsResult<()> {
    Err(type_error!(cx, "{} is not iterable", cx.describe_subject(value)))
}

pub fn close_iterator(cx: &Cx, iterator: Value, quietly: bool) -> JsResult<()> {
    let result = IteratorRecord { iterator, next: Value::UNDEFINED }.close(cx);
    if quietly { cx.attempt(result).map(drop) } else { result }
}
