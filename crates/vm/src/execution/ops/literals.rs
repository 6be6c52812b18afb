//! Object, array and RegExp literals, and `arguments`.
//!
//! An object literal's site remembers its shape. An array literal's learns as `ic/array_sites.rs` says.

use colobus_abi::{Class, Elements};

use crate::ic::IcEntry;
use crate::{
    Attributes, CommonShape, Cx, Gc, Intrinsic, JsResult, JsString, Key, Layout, List, Name, Object,
    OwnProperty,
};
use crate::{Shape, ToKey, Value, tuning};

#[inline]
pub fn new_object(cx: &Cx, names: Gc<List<Value>>, spare: u32, values: &[Value], site: &IcEntry) -> Object {
    let Some(shape) = Shape::from_value(site.memo()) else {
        return first_object(cx, names, spare, values, site);
    };
    shape.admit_all(cx, values);
    Object::assemble(cx, shape, values)
}

fn first_object(cx: &Cx, names: Gc<List<Value>>, spare: u32, values: &[Value], site: &IcEntry) -> Object {
    let wanted = if values.is_empty() {
        spare.max(tuning::EMPTY_OBJECT_PROPERTIES.into())
    } else {
        values.len() as u32 + spare
    };
    let layout = Layout::plain(wanted.min(tuning::MAX_LITERAL_INLINE_PROPERTIES) as u8);
    let object =
        Object::assemble(cx, Shape::root(cx, Some(cx.intrinsic(Intrinsic::ObjectPrototype)), layout), &[]);
    for (name, &value) in names.iter().zip(values) {
        object.add(cx, Key::from_name(name), value, Attributes::DEFAULT);
    }
    let shape = object.shape(cx);
    if !shape.is_unique && shape.out_of_line_used() == 0 {
        site.set_memo(cx, shape.as_value());
    }
    object
}

#[inline]
pub fn new_array(cx: &Cx, values: &[Value], site: &IcEntry) -> JsResult<Object> {
    site.new_array(cx, |kind| {
        Ok(Object::array_of_kind(cx, site.feedback().realm.array_shape(cx), kind, values))
    })
}

pub fn new_const_array(cx: &Cx, values: Gc<List<Value>>, site: &IcEntry) -> JsResult<Object> {
    cx.reserve(values.len() * size_of::<Value>())?;
    // SAFETY: a constant's list never changes.
    new_array(cx, unsafe { std::slice::from_raw_parts(values.data(), values.len()) }, site)
}

pub fn append_elements(cx: &Cx, array: Object, values: &[Value]) -> JsResult<()> {
    values.iter().try_for_each(|&value| array.push_dense(cx, value))
}

pub fn set_literal_prototype(cx: &Cx, object: Object, prototype: Value) -> JsResult<bool> {
    Ok((prototype.is_object() || prototype.is_null())
        && object.ordinary_set_prototype(cx, prototype.as_object())?)
}

/// [GetTemplateObject](https://tc39.es/ecma262/#sec-gettemplateobject)
pub fn get_template(cx: &Cx, strings: Gc<List<Value>>) -> JsResult<Value> {
    if strings.at(2).is_undefined() {
        let [cooked, raw] = [0, 1].map(|index| {
            let array = Object::array(cx, &[]);
            let parts = strings.at(index).as_list().expect("the constant starts with two lists");
            parts.iter().try_for_each(|part| array.push_dense(cx, part)).map(|()| array)
        });
        let (cooked, raw) = (cooked?, raw?);
        cooked.add(cx, "raw", raw.into(), Attributes::empty());
        raw.try_fix_elements(cx, Attributes::WRITABLE | Attributes::CONFIGURABLE)?;
        cooked.try_fix_elements(cx, Attributes::WRITABLE | Attributes::CONFIGURABLE)?;
        strings.set(cx, 2, cooked.into());
    }
    Ok(strings.at(2))
}

pub fn new_rest(cx: &Cx, skip: u32, actuals: &[Value]) -> Object {
    // The optimizer makes the same kind, whatever the values are.
    let rest = actuals.get(skip as usize..).unwrap_or_default();
    Object::array_of_kind(cx, cx.realm().array_shape(cx), Elements::PACKED_ANY, rest)
}

pub fn new_reg_exp(cx: &Cx, pattern: JsString, flags: JsString, site: &IcEntry) -> JsResult<Object> {
    let original = match site.memo().as_object() {
        Some(original) => original,
        None => {
            let made = (cx.libraries.standard.reg_exp_literal)(cx, pattern, flags)?;
            site.set_memo(cx, made.into());
            made
        }
    };
    Ok(original.shallow_copy(cx))
}

/// [CreateUnmappedArgumentsObject](https://tc39.es/ecma262/#sec-createunmappedargumentsobject), or, if not
/// `strict`, what passes for a mapped one when no parameter is ever written.
pub fn new_arguments(cx: &Cx, callee: Value, strict: bool, actuals: &[Value]) -> Object {
    let realm = cx.realm();
    let values = realm.intrinsic(cx, Intrinsic::ArrayValues).into();
    let callee = if strict {
        let thrower = realm.intrinsic(cx, Intrinsic::ThrowTypeError).into();
        OwnProperty::accessor(cx, thrower, thrower, Attributes::empty())
    } else {
        OwnProperty::data(callee, Attributes::HIDDEN)
    };
    let shape = realm.shape(
        cx,
        if strict { CommonShape::StrictArguments } else { CommonShape::SloppyArguments },
        || {
            let root = Shape::root(
                cx,
                Some(realm.intrinsic(cx, Intrinsic::ObjectPrototype)),
                Layout::new(Class::Arguments, 0, 3),
            );
            let sample = Object::assemble(cx, root, &[]);
            sample.add(cx, Name::Length, 0.into(), Attributes::HIDDEN);
            sample.add_named(cx, Name::Callee.to_key(cx), callee);
            sample.add(cx, Name::SymbolIterator, values, Attributes::HIDDEN);
            sample.shape(cx)
        },
    );
    let arguments = Object::assemble(cx, shape, &[actuals.len().into(), callee.value, values]);
    arguments.init_elements(cx, actuals);
    arguments
}

/// [CreateMappedArgumentsObject](https://tc39.es/ecma262/#sec-createmappedargumentsobject)
pub fn new_mapped_arguments(
    cx: &Cx,
    callee: Value,
    scope: Value,
    slots: Gc<List<Value>>,
    actuals: &[Value],
) -> JsResult<Object> {
    crate::values::mapped_arguments(cx, callee, scope, slots, actuals)
}
