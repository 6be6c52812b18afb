//! Variables that are properties of an object: those of `with`, and those that a sloppy `eval` adds.

use colobus_abi::Class;

use crate::{Attributes, Cx, JsResult, Key, Name, Object, Value};

/// [HasBinding](https://tc39.es/ecma262/#sec-object-environment-records-hasbinding-n)
pub fn find_binding(cx: &Cx, object: Object, name: Key, is_with: bool) -> JsResult<Value> {
    let is_blocked = || match object.get(cx, Name::SymbolUnscopables)?.as_object() {
        Some(unscopables) => unscopables.get(cx, name).map(Value::is_truthy),
        None => Ok(false),
    };
    let is_found = object.has(cx, name)? && !(is_with && is_blocked()?);
    Ok(if is_found { object.into() } else { Value::UNDEFINED })
}

/// [GetBindingValue](https://tc39.es/ecma262/#sec-object-environment-records-getbindingvalue-n-s)
pub fn get_binding(cx: &Cx, object: Object, name: Key, strict: bool) -> JsResult<Value> {
    match object.has(cx, name)? {
        true => object.get(cx, name),
        false if strict => Err(super::throw_not_defined(cx, name)),
        false => Ok(Value::UNDEFINED),
    }
}

/// [SetMutableBinding](https://tc39.es/ecma262/#sec-object-environment-records-setmutablebinding-n-v-s)
pub fn set_binding(cx: &Cx, object: Object, name: Key, value: Value, strict: bool) -> JsResult<()> {
    if !object.has(cx, name)? && strict {
        return Err(super::throw_not_defined(cx, name));
    }
    super::set_prop(cx, object.into(), name, value, strict)
}

pub fn declare_eval_var(cx: &Cx, variables: Value, name: Key) -> Object {
    let variables = variables.as_object().unwrap_or_else(|| Object::of_class(cx, Class::Ordinary, None, &[]));
    if variables.find_named(cx, name).is_none() {
        variables.add(cx, name, Value::UNDEFINED, Attributes::DEFAULT);
    }
    variables
}
