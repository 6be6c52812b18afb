//! [The Object constructor](https://tc39.es/ecma262/#sec-object-constructor).

mod enumerate;
mod integrity;
mod prototype;

use colobus_abi::Inlinable;
use colobus_vm::{
    Args, Blueprint, Class, Cx, Descriptor, GcVec, Intrinsic, JsResult, Member, NativeDef, Object, Value,
    type_error,
};
pub use enumerate::{enumerable_keys, is_described_by_shape};
pub use integrity::{Level, set_level};
pub use prototype::{PROTOTYPE, to_string};

use crate::operations::{
    self, callee_name, from_descriptor, iterate, new_prototype, read_entry, to_descriptor,
};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Object", 1, construct),
    &[&[
        Member::prototype(Intrinsic::ObjectPrototype),
        Member::method("assign", 2, enumerate::assign),
        Member::method("getOwnPropertyDescriptor", 2, get_own_property_descriptor),
        Member::method("getOwnPropertyDescriptors", 1, get_own_property_descriptors),
        Member::method("getOwnPropertyNames", 1, |cx, args| enumerate::own_keys(cx, args, false)),
        Member::method("getOwnPropertySymbols", 1, |cx, args| enumerate::own_keys(cx, args, true)),
        Member::inlined("hasOwn", 2, has_own, Inlinable::ObjectHasOwn),
        Member::inlined(
            "is",
            2,
            |cx, args| Ok(args.get(0).same_value(cx, args.get(1))?.into()),
            Inlinable::ObjectIs,
        ),
        Member::method("preventExtensions", 1, integrity::prevent_extensions),
        Member::method("seal", 1, |cx, args| set_level(cx, args.get(0), Level::Sealed)),
        Member::method("create", 2, create),
        Member::method("defineProperties", 2, |cx, args| {
            define_properties(cx, target(cx, args)?, args.get(1))
        }),
        Member::method("defineProperty", 3, define_property),
        Member::method("freeze", 1, |cx, args| set_level(cx, args.get(0), Level::Frozen)),
        Member::method("getPrototypeOf", 1, |cx, args| prototype_of(cx, args.get(0))),
        Member::method("setPrototypeOf", 2, set_prototype_of),
        Member::method("isExtensible", 1, integrity::is_extensible),
        Member::method("isFrozen", 1, |cx, args| integrity::has_level(cx, args.get(0), Level::Frozen)),
        Member::method("isSealed", 1, |cx, args| integrity::has_level(cx, args.get(0), Level::Sealed)),
        Member::method("keys", 1, enumerate::keys),
        Member::method("entries", 1, enumerate::entries),
        Member::method("fromEntries", 1, from_entries),
        Member::method("values", 1, enumerate::values),
        Member::method("groupBy", 2, group_by),
    ]],
);

/// <https://tc39.es/ecma262/#sec-object-value>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if args.get(0).is_nullish() || args.new_target().is_some_and(|target| target != args.callee()) {
        let prototype = new_prototype(cx, args, Intrinsic::ObjectPrototype)?;
        return Ok(Object::new(cx, Class::Ordinary, Some(prototype), &[]).into());
    }
    Ok(args.get(0).to_object(cx)?.into())
}

/// The first argument, which must be an object.
fn target(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
    args.get(0)
        .as_object()
        .ok_or_else(|| type_error!(cx, "Object.{} called on non-object", callee_name(args)))
}

fn to_prototype(cx: &Cx, value: Value) -> JsResult<Option<Object>> {
    if value.is_object() || value.is_null() {
        return Ok(value.as_object());
    }
    Err(type_error!(cx, "Object prototype may only be an Object or null: {}", cx.describe(value)))
}

/// <https://tc39.es/ecma262/#sec-object.create>
fn create(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = Object::new(cx, Class::Ordinary, to_prototype(cx, args.get(0))?, &[]);
    args.get(1).defined().map_or(Ok(object.into()), |properties| define_properties(cx, object, properties))
}

/// <https://tc39.es/ecma262/#sec-objectdefineproperties>
fn define_properties(cx: &Cx, object: Object, properties: Value) -> JsResult<Value> {
    let properties = properties.to_object(cx)?;
    // Every descriptor is read before any is applied. `roots` keeps what they name alive meanwhile.
    let (mut pending, mut roots) = (Vec::new(), GcVec::new(cx));
    let keys = properties.own_keys(cx)?;
    for (position, &key) in keys.iter().enumerate() {
        cx.poll()?;
        if properties.is_enumerable(cx, key)? {
            let descriptor = to_descriptor(cx, properties.get(cx, key)?)?;
            let Descriptor { value, get, set, .. } = descriptor;
            roots.extend_from_slice(cx, &[value, get, set].map(Option::unwrap_or_default))?;
            pending.push((position, descriptor));
        }
    }
    pending
        .into_iter()
        .try_for_each(|(position, descriptor)| object.define(cx, keys[position], descriptor))?;
    std::hint::black_box(&roots);
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.defineproperty>
fn define_property(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = target(cx, args)?;
    object.define(cx, args.get(1).to_key(cx)?, to_descriptor(cx, args.get(2))?)?;
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.fromentries>
fn from_entries(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let object = Object::plain(cx);
    iterate(cx, args.get(0), |entry| {
        let (key, value) = read_entry(cx, entry)?;
        object.create(cx, key.to_key(cx)?, value)
    })?;
    Ok(object.into())
}

/// <https://tc39.es/ecma262/#sec-object.getownpropertydescriptor>
fn get_own_property_descriptor(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let property = args.get(0).to_object(cx)?.get_own(cx, args.get(1).to_key(cx)?)?;
    Ok(property.map_or(Value::UNDEFINED, |property| from_descriptor(cx, property.into()).into()))
}

/// <https://tc39.es/ecma262/#sec-object.getownpropertydescriptors>
fn get_own_property_descriptors(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, descriptors) = (args.get(0).to_object(cx)?, Object::plain(cx));
    for &key in object.own_keys(cx)?.iter() {
        cx.poll()?;
        if let Some(property) = object.get_own(cx, key)? {
            descriptors.create(cx, key, from_descriptor(cx, property.into()).into())?;
        }
    }
    Ok(descriptors.into())
}

/// <https://tc39.es/ecma262/#sec-object.getprototypeof>
fn prototype_of(cx: &Cx, value: Value) -> JsResult<Value> {
    Ok(value.to_object(cx)?.prototype(cx)?.map_or(Value::NULL, Value::from))
}

/// <https://tc39.es/ecma262/#sec-object.groupby>
fn group_by(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let groups = Object::new(cx, Class::Ordinary, None, &[]);
    operations::group_by(cx, args.get(0), args.get(1), |key, item| {
        let key = key.to_key(cx)?;
        match groups.get(cx, key)?.as_object() {
            Some(group) => group.push_dense(cx, item),
            None => groups.create(cx, key, Object::array(cx, &[item]).into()),
        }
    })?;
    Ok(groups.into())
}

/// <https://tc39.es/ecma262/#sec-object.hasown>
fn has_own(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(args.get(0).to_object(cx)?.get_own(cx, args.get(1).to_key(cx)?)?.is_some().into())
}

/// <https://tc39.es/ecma262/#sec-object.setprototypeof>
fn set_prototype_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if args.get(0).is_nullish() {
        return Err(type_error!(cx, "Object.setPrototypeOf called on null or undefined"));
    }
    change_prototype(cx, args.get(0), to_prototype(cx, args.get(1))?)?;
    Ok(args.get(0))
}

/// Sets the prototype of an object, or throws the reason why not. A primitive is left alone.
fn change_prototype(cx: &Cx, value: Value, prototype: Option<Object>) -> JsResult<()> {
    let Some(object) = value.as_object() else { return Ok(()) };
    if object.set_prototype(cx, prototype)? {
        Ok(())
    } else if object.is_proxy() {
        Err(type_error!(cx, "'setPrototypeOf' on proxy: trap returned falsish"))
    } else if !object.is_extensible(cx)? {
        Err(type_error!(cx, "{} is not extensible", cx.describe(value)))
    } else if object == cx.intrinsic(Intrinsic::ObjectPrototype) {
        Err(type_error!(cx, "Immutable prototype object 'Object.prototype' cannot have their prototype set"))
    } else {
        Err(type_error!(cx, "Cyclic __proto__ value"))
    }
}
