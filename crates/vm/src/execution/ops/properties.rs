//! Reading, writing, defining and deleting properties, by name and by computed key.

use colobus_abi::{Class, Elements, Query};

use crate::{Attributes, Cx, JsResult, JsString, Key, Name, Object, Throw, ToKey, Value, View, type_error};

#[inline]
pub fn get_prop(cx: &Cx, object: Value, name: Key) -> JsResult<Value> {
    object
        .as_object()
        .and_then(|object| object.cached_load(cx, name))
        .map_or_else(|| load(cx, object, name), Ok)
}

fn load(cx: &Cx, receiver: Value, key: Key) -> JsResult<Value> {
    let object = match (receiver.as_object(), receiver.wrapper()) {
        (Some(array), _) if array.class() == Class::Array && key == Name::Length.to_key(cx) => {
            return Ok(array.array_length().into());
        }
        (Some(object), _) => object,
        _ if receiver.as_compound().is_some_and(|compound| compound.decides(cx, key)) => {
            let own = receiver.as_compound().map_or(Ok(None), |compound| compound.own(cx, key))?;
            return Ok(own.unwrap_or_default());
        }
        (_, Some((_, prototype))) => {
            match receiver.as_string().map_or(Ok(None), |string| string_property(cx, string, key))? {
                Some(own) => return Ok(own),
                None => cx.intrinsic(prototype),
            }
        }
        _ => {
            return Err(type_error!(
                cx,
                "Cannot read properties of {} (reading '{key}')",
                cx.describe(receiver)
            ));
        }
    };
    load_from(cx, object, key, receiver)
}

/// `[[Get]]`, through the runtime's caches.
#[inline]
pub(crate) fn load_from(cx: &Cx, object: Object, key: Key, receiver: Value) -> JsResult<Value> {
    if let Some(value) = object.cached_load(cx, key) {
        return Ok(value);
    }
    if let Some(getter) = object.cached(cx, Query::Getter, key) {
        return cx.call(getter, receiver, &[]);
    }
    match object.load_and_cache(cx, key) {
        Some(property) => property.read(cx, receiver),
        None => object.get_uncached(cx, key, receiver),
    }
}

fn string_property(cx: &Cx, string: JsString, key: Key) -> JsResult<Option<Value>> {
    Ok(match key.as_index() {
        Some(index) => string.chars(cx)?.get(index as usize).map(|unit| JsString::from_unit(cx, unit).into()),
        None => (key == Name::Length.to_key(cx)).then(|| string.len().into()),
    })
}

/// A key for a message about a base that is null or undefined, found without running JavaScript.
fn unconverted(cx: &Cx, key: Value) -> String {
    key.as_symbol()
        .filter(|&symbol| Key::from(symbol).is_private())
        .map_or_else(|| cx.describe(key), private_name)
}

fn private_name(symbol: crate::Symbol) -> String {
    symbol.description().map(|name| name.linear_chars().to_string()).unwrap_or_default()
}

pub fn get_elem(cx: &Cx, object: Value, key: Value) -> JsResult<Value> {
    if let Some((object, index)) = object.as_object().zip(key.as_index())
        && let Some(element) = object.dense_element(index).or_else(|| object.try_get_scalar(cx, index))
    {
        return Ok(element);
    }
    if let Some((view, index)) = View::typed_array(object).zip(key.as_index()) {
        return Ok(view.get(cx, index).unwrap_or_default());
    }
    if object.is_nullish() {
        return Err(type_error!(
            cx,
            "Cannot read properties of {} (reading '{}')",
            cx.describe(object),
            unconverted(cx, key)
        ));
    }
    match key.to_key(cx)? {
        private if private.is_private() => {
            if let Some(value) = object.as_object().and_then(|object| object.cached_load(cx, private)) {
                return Ok(value);
            }
            let own = object.as_object().and_then(|object| object.load_and_cache(cx, private));
            own.ok_or_else(|| undeclared(cx, "read", "from", key))?.read(cx, object)
        }
        key => load(cx, object, key),
    }
}

fn undeclared(cx: &Cx, verb: &str, preposition: &str, key: Value) -> Throw {
    type_error!(
        cx,
        "Cannot {verb} private member {} {preposition} an object whose class did not declare it",
        unconverted(cx, key)
    )
}

#[inline]
pub fn set_prop(cx: &Cx, object: Value, name: Key, value: Value, strict: bool) -> JsResult<()> {
    if object.as_object().is_some_and(|object| object.cached_store(cx, Query::Store, name, value)) {
        return Ok(());
    }
    if let (Some(array), Some(length)) = (object.as_class(Class::Array), value.as_index())
        && name == Name::Length.to_key(cx)
        && array.elements_kind().intersects(Elements::WRITABLE)
    {
        return array.resize_array(cx, length as u32).map(|_| ());
    }
    store(cx, object, name, value, strict, true)
}

fn store(cx: &Cx, receiver: Value, key: Key, value: Value, strict: bool, is_constant: bool) -> JsResult<()> {
    if receiver.is_nullish() {
        return Err(type_error!(cx, "Cannot set properties of {} (setting '{key}')", cx.describe(receiver)));
    }
    let object = receiver.to_object(cx)?;
    let is_quick = receiver.is_object() && store_quickly(cx, object, key, value, is_constant)?;
    if is_quick || object.set_for(cx, key, value, receiver)? || !strict {
        Ok(())
    } else {
        Err(object.refuse_set(cx, key, receiver))
    }
}

/// Assigns through the runtime's caches, and says whether it could.
#[inline]
fn store_quickly(cx: &Cx, object: Object, key: Key, value: Value, is_constant: bool) -> JsResult<bool> {
    if object.cached_store(cx, Query::Store, key, value) || object.cached_store(cx, Query::Grow, key, value) {
        return Ok(true);
    }
    match object.cached(cx, Query::Setter, key) {
        Some(setter) => cx.call(setter, object.into(), &[value]).map(|_| true),
        None => Ok(object.store_and_cache(cx, key, value, is_constant)),
    }
}

pub fn set_elem(cx: &Cx, object: Value, key: Value, value: Value, strict: bool) -> JsResult<()> {
    if let Some((object, index)) = object.as_object().zip(key.as_index())
        && (object.try_set_element(cx, index, value)? || object.try_set_scalar(cx, index, value))
    {
        return Ok(());
    }
    if let Some((view, index)) = View::typed_array(object).zip(key.as_index()) {
        return view.set(cx, index, value);
    }
    if object.is_nullish() {
        return Err(type_error!(
            cx,
            "Cannot set properties of {} (setting '{}')",
            cx.describe(object),
            unconverted(cx, key)
        ));
    }
    match key.to_key(cx)? {
        private if private.is_private() => {
            if object
                .as_object()
                .map_or(Ok(false), |object| store_quickly(cx, object, private, value, true))?
            {
                return Ok(());
            }
            let own = object.as_object().and_then(|object| object.get_named(cx, private));
            let own = own.ok_or_else(|| undeclared(cx, "write", "to", key))?;
            let is_stored = Object::set_found(cx, Some(own), private, value, object)?;
            if is_stored {
                Ok(())
            } else {
                Err(type_error!(cx, "Private member {} is not writable", unconverted(cx, key)))
            }
        }
        key => store(cx, object, key, value, strict, false),
    }
}

pub fn define_prop(cx: &Cx, object: Object, name: Key, value: Value) -> JsResult<()> {
    if object.cached_store(cx, Query::Define, name, value) {
        return Ok(());
    }
    let before = object.shape(cx);
    let is_ordinary = object.exotic_for(cx, name).is_none();
    if !name.is_private() {
        object.create(cx, name, value)?;
    } else if object.find_named(cx, name).is_none() {
        object.add(cx, name, value, Attributes::WRITABLE);
    } else {
        let shown = unconverted(cx, name.to_value(cx));
        return Err(type_error!(cx, "Cannot initialize {shown} twice on the same object"));
    }
    if is_ordinary {
        object.cache_definition(cx, before);
    }
    Ok(())
}

pub fn define_elem(cx: &Cx, object: Object, key: Value, value: Value) -> JsResult<()> {
    define_prop(cx, object, key.to_key(cx)?, value)
}

pub fn delete(cx: &Cx, object: Value, key: Value, strict: bool) -> JsResult<bool> {
    let (object, key) = (object.to_object(cx)?, key.to_key(cx)?);
    if strict { object.delete_or_throw(cx, key).map(|()| true) } else { object.delete(cx, key) }
}

pub fn has_property(cx: &Cx, key: Value, object: Value) -> JsResult<bool> {
    let Some(object) = object.as_object() else {
        return Err(type_error!(
            cx,
            "Cannot use 'in' operator to search for '{}' in {}",
            unconverted(cx, key),
            cx.describe(object)
        ));
    };
    object.has(cx, key.to_key(cx)?)
}
