//! The ops that convert or classify one value.

use colobus_abi::TypeName;

use crate::{Cx, JsResult, JsString, Name, Object, Value};

pub fn type_of(cx: &Cx, value: Value) -> JsString {
    let name = match value.type_name() {
        TypeName::Undefined => Name::Undefined,
        TypeName::Object => Name::Object,
        TypeName::Boolean => Name::Boolean,
        TypeName::Number => Name::Number,
        TypeName::String => Name::String,
        TypeName::Symbol => Name::Symbol,
        TypeName::BigInt => Name::BigInt,
        TypeName::Function => Name::Function,
        TypeName::Record => Name::Record,
        TypeName::Tuple => Name::Tuple,
    };
    name.string(cx)
}

pub fn to_number(cx: &Cx, value: Value) -> JsResult<f64> {
    value.to_number(cx)
}

pub fn to_numeric(cx: &Cx, value: Value) -> JsResult<Value> {
    value.to_numeric(cx)
}

pub fn to_string(cx: &Cx, value: Value) -> JsResult<JsString> {
    value.to_js_string(cx)
}

pub fn to_property_key(cx: &Cx, value: Value) -> JsResult<Value> {
    if value.is_int32() || value.is_string() {
        return Ok(value);
    }
    Ok(value.as_index().map_or(value.to_key(cx)?.to_value(cx), Value::from))
}

pub fn to_object(cx: &Cx, value: Value) -> JsResult<Object> {
    value.to_object(cx)
}

#[inline]
pub fn coerce_this(cx: &Cx, this: Value) -> JsResult<Object> {
    if this.is_nullish() { Ok(cx.realm().global(cx)) } else { this.to_object(cx) }
}
