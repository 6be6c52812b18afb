//! A value as a `Runtime.RemoteObject`, with a preview of what is in it.

use std::sync::Arc;

use colobus_builtins::Table;
use colobus_bytecode::Function;
use colobus_vm::{
    Buffer, Class, Cx, GcVec, Handle, JsResult, Key, Name, Object, Promise, Unpacked, Value, View,
};
use serde_json::{Value as Json, json};

use super::copy::number_json;
use super::properties::name_of;
use super::{Held, Showing};
use crate::agent::Agent;

const MAX_PREVIEWED_NAMES: usize = 5;
const MAX_PREVIEWED_ITEMS: usize = 100;
/// The characters of a string in a preview, and of an error's name and message.
const MAX_PREVIEWED_TEXT: usize = 100;
const MAX_ERROR_TEXT: usize = 10_000;

fn type_of(value: Value) -> &'static str {
    match value.unpack() {
        Unpacked::Undefined => "undefined",
        Unpacked::Boolean(_) => "boolean",
        Unpacked::Number(_) => "number",
        Unpacked::String(_) => "string",
        Unpacked::Symbol(_) => "symbol",
        Unpacked::BigInt(_) => "bigint",
        Unpacked::Object(object) if object.is_callable() && !object.is_proxy() => "function",
        Unpacked::Null | Unpacked::Object(_) | Unpacked::Compound(_) => "object",
    }
}

fn subtype_of(value: Value) -> Option<&'static str> {
    let Some(object) = value.as_object() else { return value.is_null().then_some("null") };
    Some(match object.class() {
        Class::Array | Class::Arguments | Class::MappedArguments => "array",
        Class::Proxy | Class::CallableProxy => "proxy",
        Class::Error => "error",
        Class::Date => "date",
        Class::RegExp => "regexp",
        Class::Map => "map",
        Class::Set => "set",
        Class::WeakMap => "weakmap",
        Class::WeakSet => "weakset",
        Class::WeakRef => "weakref",
        Class::Promise => "promise",
        Class::Generator | Class::AsyncGenerator => "generator",
        Class::MapIterator | Class::SetIterator => "iterator",
        Class::ArrayBuffer | Class::SharedArrayBuffer => "arraybuffer",
        Class::DataView => "dataview",
        class if class.scalar().is_some() => "typedarray",
        _ => return None,
    })
}

fn class_name(cx: &Cx, object: Object) -> String {
    if object.is_proxy() {
        return "Object".into();
    } else if matches!(object.class(), Class::Arguments | Class::MappedArguments) {
        return "Arguments".into();
    }
    let tag = || Some(cx.peek(object, Name::SymbolToStringTag)?.as_string()?.excerpt(cx, MAX_PREVIEWED_TEXT));
    let named = object.shape(cx).prototype().and_then(|prototype| cx.constructor_name(prototype));
    named.filter(|name| name != "Object").or_else(tag).unwrap_or("Object".into())
}

fn size_of(cx: &Cx, object: Object) -> Option<usize> {
    match object.class() {
        Class::Array => Some(object.array_length() as usize),
        Class::Arguments | Class::MappedArguments => cx.peek(object, Name::Length)?.as_index(),
        Class::Map | Class::Set => Some(Table(object).size()),
        _ => {
            let bytes = || Buffer::from_value(object.into()).map(|buffer| buffer.bytes().len());
            View::from_value(object.into()).map(View::length).or_else(bytes)
        }
    }
}

/// One line about a value, such as an error's name and message.
pub fn summary(cx: &Cx, value: Value) -> String {
    let Some(error) = value.as_class(Class::Error) else { return cx.describe(value) };
    let text =
        |key| cx.peek(error, key).and_then(Value::as_string).map(|text| text.excerpt(cx, MAX_ERROR_TEXT));
    let name = text(Name::Name).unwrap_or("Error".into());
    text(Name::Message)
        .filter(|message| !message.is_empty())
        .map_or(name.clone(), |it| format!("{name}: {it}"))
}

/// What a closure was made from, unless that is part of the library.
pub(super) fn written_function(object: Object) -> Option<Arc<Function>> {
    let closure = Value::from(object).as_class(Class::Function)?;
    closure.feedback().function.clone().filter(|function| !function.info.is_self_hosted)
}

fn description_of(cx: &Cx, value: Value) -> JsResult<String> {
    let object = match value.unpack() {
        Unpacked::Object(object) => object,
        Unpacked::String(text) => return Ok(text.excerpt(cx, MAX_PREVIEWED_TEXT)),
        Unpacked::Undefined | Unpacked::Null | Unpacked::Symbol(_) => return Ok(cx.describe(value)),
        _ => return colobus_web::inspect_plainly(cx, value),
    };
    if let Some(function) = written_function(object) {
        return Ok(function.source.slice(function.info.span).to_string());
    }
    Ok(match object.class() {
        Class::Proxy | Class::CallableProxy => "Proxy(Object)".into(),
        _ if object.is_callable() => format!("function {}() {{ [native code] }}", cx.function_name(object)),
        // Its `stack` is made when it is first read, and may call the script's own hook for that.
        Class::Error => {
            let frames: String =
                cx.call_sites(value).iter().map(|site| format!("\n    at {}", site.text(None))).collect();
            summary(cx, value) + &frames
        }
        Class::Date
        | Class::RegExp
        | Class::Boolean
        | Class::Number
        | Class::String
        | Class::Symbol
        | Class::BigInt => colobus_web::inspect_plainly(cx, value)?,
        _ => match size_of(cx, object) {
            Some(size) => format!("{}({size})", class_name(cx, object)),
            None => class_name(cx, object),
        },
    })
}

/// The type, and any subtype.
fn kind_of(value: Value) -> Json {
    let mut described = json!({ "type": type_of(value) });
    if let Some(subtype) = subtype_of(value) {
        described["subtype"] = subtype.into();
    }
    described
}

/// All of a `Runtime.RemoteObject` but its id and its preview.
pub(super) fn unheld(cx: &Cx, value: Value) -> JsResult<Json> {
    let mut described = kind_of(value);
    match value.unpack() {
        Unpacked::Undefined => {}
        Unpacked::Null => described["value"] = Json::Null,
        Unpacked::Boolean(flag) => described["value"] = flag.into(),
        Unpacked::String(text) => described["value"] = text.to_utf8(cx)?.into(),
        unpacked => {
            let description = description_of(cx, value)?;
            match unpacked {
                Unpacked::Number(number) if number.is_finite() && description != "-0" => {
                    described["value"] = number_json(number);
                }
                Unpacked::Number(_) | Unpacked::BigInt(_) => {
                    described["unserializableValue"] = description.as_str().into();
                }
                Unpacked::Object(object) => described["className"] = class_name(cx, object).into(),
                _ => {}
            }
            described["description"] = description.into();
        }
    }
    Ok(described)
}

impl Agent {
    pub(crate) fn describe(&self, cx: &Cx, value: Value, showing: Showing<'_>) -> JsResult<Json> {
        let mut described = unheld(cx, value)?;
        if value.is_object() || value.as_symbol().is_some() || value.as_compound().is_some() {
            let held = Held::Value(Handle::new(cx, value));
            described["objectId"] = self.objects.borrow_mut().add(held, showing.group).into();
        }
        if let Some(object) = value.as_object().filter(|_| showing.has_preview && type_of(value) == "object")
        {
            described["preview"] = preview(cx, object)?;
        }
        Ok(described)
    }
}

/// A `Runtime.PropertyPreview`.
fn previewed_property(cx: &Cx, name: &str, value: Value) -> JsResult<Json> {
    let mut property = kind_of(value);
    property["name"] = name.into();
    let text = if type_of(value) == "function" { String::new() } else { description_of(cx, value)? };
    property["value"] = text.chars().take(MAX_PREVIEWED_TEXT).collect::<String>().into();
    Ok(property)
}

/// A `Runtime.ObjectPreview` with nothing inside.
fn outline(cx: &Cx, value: Value) -> JsResult<Json> {
    let mut outline = kind_of(value);
    outline["description"] = description_of(cx, value)?.into();
    outline["overflow"] = false.into();
    outline["properties"] = json!([]);
    Ok(outline)
}

fn preview(cx: &Cx, shown: Object) -> JsResult<Json> {
    let mut preview = outline(cx, shown.into())?;
    let object = std::iter::successors(Some(shown), |proxy| proxy.proxy_target()).last().unwrap_or(shown);
    if object.is_proxy() || object.class() == Class::ModuleNamespace {
        return Ok(preview);
    }
    let mut properties = Vec::new();
    if let Some(promise) = Promise::from_value(object.into()) {
        let (state, result) = super::properties::state_of(promise);
        properties.push(json!({ "name": "[[PromiseState]]", "type": "string", "value": state }));
        properties.push(previewed_property(cx, "[[PromiseResult]]", result)?);
    }
    // A long list is not asked for all of its keys.
    let length =
        size_of(cx, object).filter(|_| matches!(subtype_of(object.into()), Some("array" | "typedarray")));
    let mut keys = GcVec::new(cx);
    match length {
        Some(length) => {
            for index in 0..length.min(MAX_PREVIEWED_ITEMS + 1) {
                keys.push(cx, Key::index(index as u32))?;
            }
        }
        None if object.class() == Class::String => {}
        None => keys = object.own_keys(cx)?,
    }
    let room = if length.is_some() { MAX_PREVIEWED_ITEMS } else { MAX_PREVIEWED_NAMES };
    for &key in keys.iter() {
        let Some(own) = object.get_own(cx, key)?.filter(|own| own.is_enumerable()) else { continue };
        if properties.len() == room {
            preview["overflow"] = true.into();
            break;
        }
        let name = name_of(cx, key)?;
        properties.push(match own.is_accessor() {
            true => json!({ "name": name, "type": "accessor" }),
            false => previewed_property(cx, &name, own.value)?,
        });
    }
    preview["properties"] = properties.into();
    if matches!(object.class(), Class::Map | Class::Set) {
        let mut entries = Vec::new();
        for (key, value) in Table(object).cursor().take(MAX_PREVIEWED_NAMES) {
            entries.push(match object.class() {
                Class::Map => json!({ "key": outline(cx, key)?, "value": outline(cx, value)? }),
                _ => json!({ "value": outline(cx, key)? }),
            });
        }
        preview["overflow"] = (Table(object).size() > entries.len()).into();
        preview["entries"] = entries.into();
    }
    Ok(preview)
}
