//! [The Reflect object](https://tc39.es/ecma262/#sec-reflect-object).

use colobus_abi::Inlinable;
use colobus_vm::{Args, Blueprint, Cx, GcVec, JsResult, Key, Member, Object, Value, type_error};

use crate::operations::{callable, callee_name, from_descriptor, to_descriptor};

pub static REFLECT: Blueprint = Blueprint::object(&[&[
    Member::inlined(
        "apply",
        3,
        |cx, args| cx.call(callable(cx, args.get(0))?, args.get(1), &args.get(2).to_arguments(cx)?),
        Inlinable::ReflectApply,
    ),
    Member::method("construct", 2, construct),
    Member::method("defineProperty", 3, |cx, args| {
        with_key(cx, args, |target, key| target.define_own(cx, key, to_descriptor(cx, args.get(2))?))
    }),
    Member::method("deleteProperty", 2, |cx, args| with_key(cx, args, |target, key| target.delete(cx, key))),
    Member::method("get", 2, |cx, args| {
        with_key(cx, args, |target, key| target.get_for(cx, key, or_target(args, 2)))
    }),
    Member::method("set", 3, |cx, args| {
        with_key(cx, args, |target, key| target.set_for(cx, key, args.get(2), or_target(args, 3)))
    }),
    Member::method("has", 2, |cx, args| with_key(cx, args, |target, key| target.has(cx, key))),
    Member::method("getOwnPropertyDescriptor", 2, |cx, args| {
        with_key(cx, args, |target, key| {
            Ok(target
                .get_own(cx, key)?
                .map_or(Value::UNDEFINED, |own| from_descriptor(cx, own.into()).into()))
        })
    }),
    Member::method("getPrototypeOf", 1, |cx, args| {
        Ok(target(cx, args)?.prototype(cx)?.map_or(Value::NULL, Value::from))
    }),
    Member::method("setPrototypeOf", 2, set_prototype_of),
    Member::method("isExtensible", 1, |cx, args| Ok(target(cx, args)?.is_extensible(cx)?.into())),
    Member::method("preventExtensions", 1, |cx, args| Ok(target(cx, args)?.prevent_extensions(cx)?.into())),
    Member::method("ownKeys", 1, own_keys),
    Member::to_string_tag("Reflect"),
]]);

fn target(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
    args.get(0)
        .as_object()
        .ok_or_else(|| type_error!(cx, "Reflect.{} called on non-object", callee_name(args)))
}

fn with_key<T: Into<Value>>(
    cx: &Cx,
    args: Args<'_>,
    body: impl FnOnce(Object, Key) -> JsResult<T>,
) -> JsResult<Value> {
    body(target(cx, args)?, args.get(1).to_key(cx)?).map(Into::into)
}

/// An argument that defaults to the first.
fn or_target(args: Args<'_>, index: usize) -> Value {
    args.get(if index < args.len() { index } else { 0 })
}

/// <https://tc39.es/ecma262/#sec-reflect.construct>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let [target, new_target] = [args.get(0), or_target(args, 2)];
    if let Some(other) = [target, new_target].into_iter().find(|value| !value.is_constructor()) {
        return Err(type_error!(cx, "{} is not a constructor", cx.describe(other)));
    }
    Ok(cx.construct(target, new_target, &args.get(1).to_arguments(cx)?)?.into())
}

/// <https://tc39.es/ecma262/#sec-reflect.setprototypeof>
fn set_prototype_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (target, prototype) = (target(cx, args)?, args.get(1));
    if !prototype.is_object() && !prototype.is_null() {
        return Err(type_error!(
            cx,
            "Object prototype may only be an Object or null: {}",
            cx.describe(prototype)
        ));
    }
    Ok(target.set_prototype(cx, prototype.as_object())?.into())
}

/// <https://tc39.es/ecma262/#sec-reflect.ownkeys>
pub fn own_keys(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let keys = target(cx, args)?.own_keys(cx)?;
    let mut values = GcVec::with_capacity(cx, keys.len())?;
    keys.iter().try_for_each(|key| cx.poll().and_then(|()| values.push(cx, key.to_value(cx))))?;
    Ok(Object::try_array(cx, &values)?.into())
}
