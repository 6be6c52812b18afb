//! Record and tuple literals. One that a single instruction cannot make is gathered in an object or an array.

use crate::{Compound, Cx, JsResult, Key, Object, Value};

#[inline]
pub fn check_item(cx: &Cx, value: Value) -> JsResult<Value> {
    value.to_item(cx)
}

pub fn new_tuple(cx: &Cx, items: &[Value]) -> JsResult<Compound> {
    Compound::new(cx, None, items.len(), |index| items[index])
}

pub fn new_record(cx: &Cx, keys: Value, values: &[Value]) -> JsResult<Compound> {
    Compound::new(cx, keys.as_compound(), values.len(), |index| values[index])
}

pub fn append_items(cx: &Cx, array: Object, iterable: Value) -> JsResult<()> {
    crate::iterate(cx, iterable, |item| array.push_dense(cx, item.to_item(cx)?))
}

pub fn define_field(cx: &Cx, object: Object, key: Value, value: Value) -> JsResult<()> {
    let key = key.to_key(cx)?;
    key.to_field_name(cx)?;
    object.create(cx, key, value.to_item(cx)?)
}

/// The array is one that no script has seen.
pub fn to_tuple(cx: &Cx, array: Object) -> JsResult<Compound> {
    let mut items = crate::GcVec::with_capacity(cx, array.array_length() as usize)?;
    for index in 0..array.array_length() {
        cx.poll()?;
        items.push(cx, array.get(cx, u64::from(index))?)?;
    }
    Compound::tuple(cx, &items)
}

pub fn to_record(cx: &Cx, source: Value) -> JsResult<Compound> {
    Compound::record_of(cx, if source.is_nullish() { Object::plain(cx).into() } else { source })
}

pub fn with_field(cx: &Cx, record: Value, name: Key, value: Value) -> JsResult<Compound> {
    let (old, value) = (record.as_compound().expect("the operand is a record"), value.to_item(cx)?);
    if let Some(position) = old.position(cx, name)? {
        return replace_field(cx, record, position, value);
    }
    let fields = Object::plain(cx);
    super::copy_properties(cx, fields, record, Value::UNDEFINED)?;
    fields.create(cx, name, value)?;
    Compound::record_of(cx, fields.into())
}

/// What `WithField` does if the record has the name.
pub fn replace_field(cx: &Cx, record: Value, position: usize, value: Value) -> JsResult<Compound> {
    let old = record.as_compound().expect("the operand is a record");
    let items = old.items();
    Compound::new(cx, old.keys(), items.len(), |index| if index == position { value } else { items[index] })
}
