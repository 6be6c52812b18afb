//! Reading what an object holds, without mistaking one that keeps its contents elsewhere for empty.

use colobus_builtins::Table;
use colobus_vm::{self as vm, Class, Cx, GcVec, JsResult, JsString, Name, ToKey};

use crate::{Error, Realm};

/// The class of an object, or of the one at the end of a chain of proxies.
pub(crate) fn class_behind(object: vm::Object) -> Class {
    std::iter::successors(Some(object), |proxy| proxy.proxy_target()).last().unwrap_or(object).class()
}

/// Whether a value's properties are all that it holds.
pub(crate) fn is_record(value: vm::Value) -> bool {
    let Some(object) = value.as_object() else {
        return value.as_compound().is_some_and(|compound| !compound.is_tuple());
    };
    match class_behind(object) {
        Class::Ordinary
        | Class::Array
        | Class::Arguments
        | Class::MappedArguments
        | Class::ModuleNamespace
        | Class::Error
        | Class::Record
        | Class::Tuple => true,
        // Reading one that was revoked throws.
        Class::Proxy => true,
        class => class.scalar().is_some(),
    }
}

/// The length of an array, a typed array or a tuple that is about to be copied.
pub(crate) fn length_of(realm: &Realm, cx: &Cx, value: vm::Value) -> JsResult<Option<usize>> {
    let is_array =
        |object: &vm::Object| class_behind(*object) == Class::Array || object.class().scalar().is_some();
    let Some(object) = value.as_object().filter(is_array) else {
        return Ok(value.unwrap_tuple().map(|tuple| tuple.items().len()));
    };
    // A sparse array can claim any length, and what Rust makes of it is outside the heap.
    let length = object.length(cx)? as usize;
    let bytes = length.saturating_mul(size_of::<vm::Value>());
    cx.reserve(bytes)?;
    realm.count_copy(cx, bytes).map(|()| Some(length))
}

#[inline]
pub(crate) fn element(cx: &Cx, array: vm::Value, index: usize) -> JsResult<vm::Value> {
    cx.poll()?;
    match array.as_class(Class::Array).and_then(|array| array.dense_element(index)) {
        Some(element) => Ok(element),
        None => array.get(cx, index as u64),
    }
}

/// Each key and then its value, of a `Map` or of the enumerable properties of an object or a record that is about to be
/// copied. A property's key is a string.
pub(crate) fn pairs(realm: &Realm, cx: &Cx, source: vm::Value) -> JsResult<Option<GcVec>> {
    const USUAL_PAIRS: usize = 7;
    let mut pairs = GcVec::with_capacity(cx, USUAL_PAIRS * 2)?;
    let mut bytes = 0;
    let mut add = |key: vm::Value, value| {
        cx.poll()?;
        bytes += size_of::<vm::Value>() + key.as_string().map_or(0, JsString::len);
        pairs.push(cx, key)?;
        pairs.push(cx, value)
    };
    if let Some(map) = source.as_class(Class::Map) {
        for (key, value) in Table(map).cursor() {
            add(key, value)?;
        }
    } else if is_record(source) {
        for_each_property(cx, source.to_object(cx)?, add)?;
    } else {
        return Ok(None);
    }
    realm.count_copy(cx, bytes).map(|()| Some(pairs))
}

fn for_each_property(
    cx: &Cx,
    object: vm::Object,
    mut visit: impl FnMut(vm::Value, vm::Value) -> JsResult<()>,
) -> JsResult<()> {
    let shape = object.shape(cx);
    let is_plain = object.class() == Class::Ordinary && !shape.is_unique && !object.has_elements();
    if is_plain && shape.properties().all(|property| !property.attributes.contains(vm::Attributes::ACCESSOR))
    {
        for property in shape.properties().filter(|it| it.attributes.contains(vm::Attributes::ENUMERABLE)) {
            if property.key.to_value(cx).is_string() {
                visit(property.key.to_value(cx), object.read_named(property).value)?;
            }
        }
        return Ok(());
    }
    // What an error has to say is not enumerable.
    if class_behind(object) == Class::Error {
        for key in [Name::Name.to_key(cx), Name::Message.to_key(cx)] {
            if !object.is_enumerable(cx, key)? {
                visit(key.to_value(cx), object.get(cx, key)?)?;
            }
        }
    }
    for &key in object.own_keys(cx)?.iter().filter(|key| key.as_symbol().is_none()) {
        cx.poll()?;
        if object.is_enumerable(cx, key)? {
            visit(key.to_value(cx).to_js_string(cx)?.into(), object.get(cx, key)?)?;
        }
    }
    Ok(())
}

/// The whole text of a key that is no symbol.
pub(crate) fn name_of(cx: &Cx, key: vm::Key) -> JsResult<String> {
    key.to_value(cx).to_js_string(cx)?.to_utf8(cx)
}

/// Lends a string's text, which for the usual name needs no copy.
#[inline]
pub(crate) fn with_text<T>(cx: &Cx, string: JsString, read: impl FnOnce(&str) -> T) -> JsResult<T> {
    // An atom's characters stay where they are, whatever `read` does.
    if let (true, vm::Chars::Latin1(units)) = (string.is_atom(), string.chars(cx)?)
        && units.is_ascii()
        && let Ok(text) = str::from_utf8(units)
    {
        return Ok(read(text));
    }
    Ok(read(&string.to_utf8(cx)?))
}

/// Says of a failed conversion that it was under this key.
#[cold]
pub(crate) fn locate(realm: &Realm, cx: &Cx, key: vm::Value, error: Error) -> Error {
    match key.as_string().map(|name| name.to_utf8(cx)) {
        Some(Ok(name)) => error.in_property(&name),
        Some(Err(thrown)) => realm.caught(cx, thrown),
        None => error.within(format_args!("[{:?}]", realm.root(cx, key))),
    }
}

/// The members of a `Set`, as an array.
pub(crate) fn members(cx: &Cx, set: vm::Value) -> JsResult<vm::Value> {
    let mut members = GcVec::new(cx);
    for (member, _) in Table(set.to_object(cx)?).cursor() {
        cx.poll()?;
        members.push(cx, member)?;
    }
    Ok(vm::Object::try_array(cx, &members)?.into())
}
