//! Defining classes and methods, and `super`.

use colobus_abi::{Class, MethodKind};

use crate::{
    Attributes, Cx, Descriptor, Intrinsic, JsResult, JsString, Name, Object, StringBuilder, Symbol,
    SymbolKind, ToKey, Value, type_error,
};

/// The part of [ClassDefinitionEvaluation](https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation)
/// that makes the prototype.
pub fn link_class(cx: &Cx, constructor: Object, heritage: Value) -> JsResult<Object> {
    let parent = match heritage.as_object().filter(|base| base.is_constructor()) {
        Some(base) => {
            let parent = base.get(cx, Name::Prototype)?;
            if !parent.is_object() && !parent.is_null() {
                let parent = cx.describe(parent);
                return Err(type_error!(
                    cx,
                    "Class extends value does not have valid prototype property {parent}"
                ));
            }
            constructor.ordinary_set_prototype(cx, Some(base))?;
            parent.as_object()
        }
        None if heritage.is_hole() => Some(cx.intrinsic(Intrinsic::ObjectPrototype)),
        None if heritage.is_null() => None,
        None => {
            return Err(type_error!(
                cx,
                "Class extends value {} is not a constructor or null",
                cx.describe(heritage)
            ));
        }
    };
    let prototype = Object::of_class(cx, Class::Ordinary, parent, &[]);
    prototype.add(cx, Name::Constructor, constructor.into(), Attributes::HIDDEN);
    constructor.add(cx, Name::Prototype, prototype.into(), Attributes::empty());
    Ok(prototype)
}

pub fn define_method(
    cx: &Cx,
    object: Object,
    key: Value,
    function: Value,
    kind: u32,
    enumerable: bool,
) -> JsResult<()> {
    let common =
        Descriptor { enumerable: Some(enumerable), configurable: Some(true), ..Descriptor::default() };
    let descriptor = match MethodKind::from_index(kind as usize) {
        MethodKind::Plain => Descriptor { value: Some(function), writable: Some(true), ..common },
        MethodKind::Getter => Descriptor { get: Some(function), ..common },
        MethodKind::Setter => Descriptor { set: Some(function), ..common },
    };
    object.define(cx, key.to_key(cx)?, descriptor)
}

/// [SetFunctionName](https://tc39.es/ecma262/#sec-setfunctionname)
pub fn set_function_name(cx: &Cx, function: Object, key: Value, kind: u32) -> JsResult<()> {
    let mut name = StringBuilder::new();
    name.push_str(MethodKind::from_index(kind as usize).prefix());
    match key.as_symbol().map(Symbol::description) {
        None => name.append_string(cx, key.to_js_string(cx)?)?,
        Some(None) => {}
        Some(Some(description)) => {
            name.push_str("[");
            name.append_string(cx, description)?;
            name.push_str("]");
        }
    }
    function.define(
        cx,
        Name::Name.to_key(cx),
        Descriptor::data(name.finish(cx)?.into(), Attributes::CONFIGURABLE),
    )
}

pub fn new_private_name(cx: &Cx, description: JsString) -> Symbol {
    Symbol::new(cx, SymbolKind::Private, Some(description))
}

#[inline]
pub fn get_prototype(cx: &Cx, object: Object) -> Value {
    object.shape(cx).prototype().map_or(Value::NULL, Value::from)
}

pub fn get_super(cx: &Cx, base: Value, key: Value, this: Value) -> JsResult<Value> {
    match base.as_object() {
        Some(base) => base.get_for(cx, key.to_key(cx)?, this),
        None => super::get_elem(cx, base, key),
    }
}

pub fn set_super(cx: &Cx, base: Value, key: Value, this: Value, value: Value, strict: bool) -> JsResult<()> {
    let Some(base) = base.as_object() else { return super::set_elem(cx, base, key, value, strict) };
    let key = key.to_key(cx)?;
    if base.set_for(cx, key, value, this)? || !strict { Ok(()) } else { Err(base.refuse_set(cx, key, this)) }
}
