//! The functions of `Object` that go through an object's own properties.

use colobus_vm::{Args, Attributes, Copying, Cx, GcVec, JsResult, Key, Object, Value, ops};

use crate::operations::array_of;

/// Whether the object's shape alone lists its properties, and keeps doing so while it has that shape.
pub fn is_described_by_shape(cx: &Cx, object: Object) -> bool {
    let shape = object.shape(cx);
    !shape.is_unique
        && !shape.layout.is_lazy_function
        && !object.may_have_elements()
        && object.exotic().is_none()
}

/// The own, enumerable keys that are not symbols.
pub fn enumerable_keys(cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
    let mut keys = GcVec::new(cx);
    if object.exotic().is_none() && !object.may_have_elements() {
        for property in object.shape(cx).properties() {
            cx.poll()?;
            if property.attributes.contains(Attributes::ENUMERABLE) && property.key.as_atom().is_some() {
                keys.push(cx, property.key)?;
            }
        }
        return Ok(keys);
    }
    for &key in object.own_keys(cx)?.iter() {
        cx.poll()?;
        if key.as_symbol().is_none() && object.is_enumerable(cx, key)? {
            keys.push(cx, key)?;
        }
    }
    Ok(keys)
}

/// Reads each own property that is enumerable when its turn comes, and passes it to `visit`.
fn for_each_enumerable(
    cx: &Cx,
    object: Object,
    with_symbols: bool,
    mut visit: impl FnMut(Key, Value) -> JsResult<()>,
) -> JsResult<()> {
    let shape = object.shape(cx);
    if is_described_by_shape(cx, object)
        && shape.properties().all(|property| property.key.as_atom().is_some())
    {
        for property in shape.properties() {
            let own = if object.shape(cx) == shape {
                Some(object.read_named(property))
            } else {
                object.get_named(cx, property.key)
            };
            if let Some(own) = own.filter(|own| own.is_enumerable()) {
                visit(property.key, own.read(cx, object.into())?)?;
            }
        }
        return Ok(());
    }
    for &key in object.own_keys(cx)?.iter() {
        cx.poll()?;
        if (with_symbols || key.as_symbol().is_none()) && object.is_enumerable(cx, key)? {
            visit(key, object.get(cx, key)?)?;
        }
    }
    Ok(())
}

/// An array of those keys that are symbols, or of those that are not.
fn key_array(cx: &Cx, keys: &[Key], symbols: bool) -> JsResult<Value> {
    let array = Object::array(cx, &[]);
    array.reserve_elements(cx, if symbols { 0 } else { keys.len() })?;
    for key in keys {
        cx.poll()?;
        if key.as_symbol().is_some() == symbols {
            array.push_dense(cx, key.to_value(cx))?;
        }
    }
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-object.assign>
pub fn assign(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let target = args.get(0).to_object(cx)?;
    for source in args.from(1).iter().filter(|source| !source.is_nullish()) {
        cx.poll()?;
        let source = source.to_object(cx)?;
        if target.copy_by_shape(cx, source, &[], Copying::Assign) {
            continue;
        }
        for_each_enumerable(cx, source, true, |key, value| match key.as_index() {
            Some(_) => target.set(cx, key, value),
            None => ops::set_prop(cx, target.into(), key, value, true),
        })?;
    }
    Ok(target.into())
}

/// <https://tc39.es/ecma262/#sec-getownpropertykeys>
pub fn own_keys(cx: &Cx, args: Args<'_>, symbols: bool) -> JsResult<Value> {
    let keys = args.get(0).to_object(cx)?.own_keys(cx)?;
    key_array(cx, &keys, symbols)
}

/// <https://tc39.es/ecma262/#sec-object.keys>
pub fn keys(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = args.get(0).to_object(cx)?;
    if !is_described_by_shape(cx, object) {
        return key_array(cx, &enumerable_keys(cx, object)?, false);
    }
    Ok(array_of(cx, object.shape(cx).enumerable_names(cx)))
}

fn collect(cx: &Cx, args: Args<'_>, element: impl Fn(Key, Value) -> Value) -> JsResult<Value> {
    let (object, array) = (args.get(0).to_object(cx)?, Object::array(cx, &[]));
    if is_described_by_shape(cx, object) {
        array.reserve_elements(cx, object.shape(cx).count() as usize)?;
    }
    for_each_enumerable(cx, object, false, |key, value| array.push_dense(cx, element(key, value)))?;
    Ok(array.into())
}

/// <https://tc39.es/ecma262/#sec-object.values>
pub fn values(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    collect(cx, args, |_, value| value)
}

/// <https://tc39.es/ecma262/#sec-object.entries>
pub fn entries(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    collect(cx, args, |key, value| Object::array(cx, &[key.to_value(cx), value]).into())
}
