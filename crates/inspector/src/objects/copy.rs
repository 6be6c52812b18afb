//! Values that cross as JSON.

use colobus_vm::{Class, Cx, JsResult, JsString, Object, Unpacked, Value};
use serde_json::{Map, Value as Json, json};

use super::describe::unheld;
use crate::protocol::{Outcome, refused};

/// Deeper nesting is taken for a cycle.
const MAX_DEPTH: usize = 100;
const MAX_VALUES: usize = 1 << 22;

/// A `Runtime.RemoteObject` that has the value in it.
pub fn copied(cx: &Cx, value: Value) -> Outcome {
    if value.is_object() {
        let kind = if value.is_callable() { "function" } else { "object" };
        return Ok(json!({ "type": kind, "value": to_json(cx, value, 0, &mut (0..MAX_VALUES))? }));
    }
    Ok(unheld(cx, value)?)
}

/// As `JSON.stringify` would, but with no `toJSON`.
fn to_json(cx: &Cx, value: Value, depth: usize, room: &mut std::ops::Range<usize>) -> Outcome {
    if depth > MAX_DEPTH {
        return Err(refused("Object reference chain is too long"));
    } else if room.next().is_none() {
        return Err(refused("Object is too large to be returned by value"));
    }
    cx.poll()?;
    cx.check_stack()?;
    Ok(match value.unpack() {
        Unpacked::Undefined | Unpacked::Null => Json::Null,
        Unpacked::Boolean(flag) => flag.into(),
        Unpacked::Number(number) => number_json(number),
        Unpacked::String(text) => text.to_utf8(cx)?.into(),
        Unpacked::Object(array) if array.class() == Class::Array => {
            let mut items = Vec::new();
            for index in 0..array.array_length() {
                items.push(to_json(cx, array.get(cx, colobus_vm::Key::index(index))?, depth + 1, room)?);
            }
            items.into()
        }
        Unpacked::Object(object) => {
            let mut entries = Map::new();
            for &key in object.own_keys(cx)?.iter() {
                if key.as_symbol().is_none()
                    && object.is_enumerable(cx, key)?
                    && let Some(inner) = object.get(cx, key)?.defined()
                {
                    entries
                        .insert(super::properties::name_of(cx, key)?, to_json(cx, inner, depth + 1, room)?);
                }
            }
            entries.into()
        }
        _ => return Err(refused("Object couldn't be returned by value")),
    })
}

/// A whole number has no fraction, and one that JSON lacks is null.
pub(super) fn number_json(number: f64) -> Json {
    if number as i64 as f64 == number && number.abs() < 2f64.powi(53) {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// The parser has bounded its depth.
pub(super) fn from_json(cx: &Cx, json: &Json) -> JsResult<Value> {
    cx.poll()?;
    cx.check_stack()?;
    Ok(match json {
        Json::Null => Value::NULL,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => Value::number(number.as_f64().unwrap_or(f64::NAN)),
        Json::String(text) => JsString::try_from_utf8(cx, text)?.into(),
        Json::Array(items) => {
            let array = Object::array(cx, &[]);
            for item in items {
                array.push_dense(cx, from_json(cx, item)?)?;
            }
            array.into()
        }
        Json::Object(entries) => {
            let object = Object::plain(cx);
            for (name, item) in entries {
                let key = Value::from(JsString::try_from_utf8(cx, name)?).to_key(cx)?;
                object.create(cx, key, from_json(cx, item)?)?;
            }
            object.into()
        }
    })
}

/// `NaN`, `Infinity`, `-Infinity`, `-0`, or a BigInt's literal.
pub(super) fn unserializable(cx: &Cx, text: &str) -> Outcome<Value> {
    let string = |text| JsString::try_from_utf8(cx, text).map(Value::from);
    Ok(match text.strip_suffix('n') {
        Some(digits) => string(digits)?.to_bigint(cx)?.into(),
        None => Value::number(string(text)?.to_number(cx)?),
    })
}
