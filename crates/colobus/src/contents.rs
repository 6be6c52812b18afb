//! Reading an object as keys and values, without mistaking one that keeps its contents elsewhere for empty.

use colobus_builtins::Table;
use colobus_vm::{self as vm, Class, Cx, JsResult, Name, ToKey};

use crate::{Error, Result, Value};

pub(crate) enum Key {
    /// A property's name, or a string that is a key of a `Map`.
    Name(String),
    /// Any other key of a `Map`.
    Other(Value),
}

impl Key {
    /// Says of a failed conversion that it was under this key.
    pub fn locate(&self, error: Error) -> Error {
        match self {
            Key::Name(name) => error.in_property(name),
            Key::Other(key) => error.within(format_args!("[{key:?}]")),
        }
    }
}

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

/// The entries of a `Map`, or the enumerable properties of an object or a record.
pub(crate) fn entries(source: &Value) -> Result<Vec<(Key, Value)>> {
    let root = |cx: &Cx, value| source.realm().root(cx, value);
    let entries = source.with(|cx, value| {
        let mut entries = Vec::new();
        if let Some(map) = value.as_class(Class::Map) {
            for (key, value) in Table(map).cursor() {
                cx.poll()?;
                let key = match key.as_string() {
                    Some(name) => Key::Name(name.to_utf8(cx)?),
                    None => Key::Other(root(cx, key)),
                };
                entries.push((key, root(cx, value)));
            }
        } else if is_record(value) {
            for_each_property(cx, value.to_object(cx)?, |name, value| {
                entries.push((Key::Name(name), root(cx, value)));
            })?;
        } else {
            return Ok(None);
        }
        let bytes = |(key, _): &(Key, Value)| match key {
            Key::Name(name) => size_of::<vm::Value>() + name.len(),
            Key::Other(_) => size_of::<vm::Value>(),
        };
        source.realm().count_copy(cx, entries.iter().map(bytes).sum())?;
        Ok(Some(entries))
    })?;
    entries.ok_or_else(|| Error::mismatch("a plain object or a Map", source))
}

/// The whole text of a key that is no symbol.
pub(crate) fn name_of(cx: &Cx, key: vm::Key) -> JsResult<String> {
    key.to_value(cx).to_js_string(cx)?.to_utf8(cx)
}

fn for_each_property(cx: &Cx, object: vm::Object, mut visit: impl FnMut(String, vm::Value)) -> JsResult<()> {
    // What an error has to say is not enumerable.
    if class_behind(object) == Class::Error {
        for key in [Name::Name.to_key(cx), Name::Message.to_key(cx)] {
            if !object.is_enumerable(cx, key)? {
                visit(name_of(cx, key)?, object.get(cx, key)?);
            }
        }
    }
    for &key in object.own_keys(cx)?.iter().filter(|key| key.as_symbol().is_none()) {
        cx.poll()?;
        if object.is_enumerable(cx, key)? {
            visit(name_of(cx, key)?, object.get(cx, key)?);
        }
    }
    Ok(())
}

/// The members of a `Set`, as an array.
pub(crate) fn members(set: &Value) -> Result<Value> {
    set.realm().make(|cx| {
        let mut members = vm::GcVec::new(cx);
        for (member, _) in Table(set.raw(cx)?.to_object(cx)?).cursor() {
            cx.poll()?;
            members.push(cx, member)?;
        }
        Ok(vm::Object::try_array(cx, &members)?.into())
    })
}
