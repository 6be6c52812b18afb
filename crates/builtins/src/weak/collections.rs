//! [WeakMap](https://tc39.es/ecma262/#sec-weakmap-objects) and
//! [WeakSet](https://tc39.es/ecma262/#sec-weakset-objects), whose one internal field is a [`WeakTable`].

use colobus_abi::Types;
use colobus_vm::{
    Args, Blueprint, Class, Cx, Intrinsic, JsResult, Member, Name, NativeDef, Object, Signature, Value,
    WeakKey, WeakTable, leaf,
};

use super::weak_key;
use crate::collection::{ENTRY, KEY, populate};
use crate::operations::{callable, class_this, constructed_prototype};

pub static MAP_CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("WeakMap", 0, |cx, args| {
        construct(cx, args, Class::WeakMap, Intrinsic::WeakMap, Name::Set)
    }),
    &[&[Member::prototype(Intrinsic::WeakMapPrototype)]],
);

pub static MAP_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::WeakMap),
    Member::native(leaf!("get", 1, Signature::reading(Class::WeakMap, KEY, Types::ANY), |cx, args| {
        Ok(find(cx, args, Class::WeakMap, WeakTable::get)?.unwrap_or_default())
    })),
    Member::native(leaf!("has", 1, Signature::reading(Class::WeakMap, KEY, Types::BOOLEAN), |cx, args| {
        Ok(find(cx, args, Class::WeakMap, WeakTable::get)?.is_some().into())
    })),
    Member::native(leaf!(
        "delete",
        1,
        Signature::writing(Class::WeakMap, KEY, Types::BOOLEAN),
        |cx, args| { Ok(find(cx, args, Class::WeakMap, WeakTable::remove)?.is_some().into()) }
    )),
    Member::native(leaf!("set", 2, Signature::writing(Class::WeakMap, ENTRY, Types::OBJECT), |cx, args| {
        let (table, key) = map_entry(cx, args)?;
        table.insert(cx, key, args.get(1)).map(|()| args.this())
    })),
    Member::native(leaf!(
        "getOrInsert",
        2,
        Signature::writing(Class::WeakMap, ENTRY, Types::ANY),
        |cx, args| { get_or_insert(cx, map_entry(cx, args)?, || Ok(args.get(1))) }
    )),
    Member::method("getOrInsertComputed", 2, |cx, args| {
        let (entry, compute) = (map_entry(cx, args)?, callable(cx, args.get(1))?);
        get_or_insert(cx, entry, || cx.call(compute, Value::UNDEFINED, &[args.get(0)]))
    }),
    Member::to_string_tag("WeakMap"),
]]);

pub static SET_CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("WeakSet", 0, |cx, args| {
        construct(cx, args, Class::WeakSet, Intrinsic::WeakSet, Name::Add)
    }),
    &[&[Member::prototype(Intrinsic::WeakSetPrototype)]],
);

pub static SET_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::WeakSet),
    Member::native(leaf!("has", 1, Signature::reading(Class::WeakSet, KEY, Types::BOOLEAN), |cx, args| {
        Ok(find(cx, args, Class::WeakSet, WeakTable::get)?.is_some().into())
    })),
    Member::native(leaf!(
        "delete",
        1,
        Signature::writing(Class::WeakSet, KEY, Types::BOOLEAN),
        |cx, args| { Ok(find(cx, args, Class::WeakSet, WeakTable::remove)?.is_some().into()) }
    )),
    Member::native(leaf!("add", 1, Signature::writing(Class::WeakSet, KEY, Types::OBJECT), |cx, args| {
        let table = this_table(cx, args, Class::WeakSet)?;
        table.insert(cx, weak_key(cx, args.get(0), "weak set member")?, Value::TRUE).map(|()| args.this())
    })),
    Member::to_string_tag("WeakSet"),
]]);

fn construct(cx: &Cx, args: Args<'_>, class: Class, constructor: Intrinsic, adder: Name) -> JsResult<Value> {
    let prototype = constructed_prototype(cx, args, constructor)?;
    populate(cx, args, Object::new(cx, class, Some(prototype), &[WeakTable::new(cx).into()]), adder)
}

#[inline]
fn this_table(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<WeakTable> {
    Ok(WeakTable::from_value(class_this(cx, args, class)?.field(0)).expect("the class was checked"))
}

#[inline]
fn find(
    cx: &Cx,
    args: Args<'_>,
    class: Class,
    look: fn(WeakTable, WeakKey) -> Option<Value>,
) -> JsResult<Option<Value>> {
    this_table(cx, args, class).map(|table| look(table, WeakKey::new(args.get(0))?))
}

fn map_entry(cx: &Cx, args: Args<'_>) -> JsResult<(WeakTable, WeakKey)> {
    Ok((this_table(cx, args, Class::WeakMap)?, weak_key(cx, args.get(0), "weak map key")?))
}

fn get_or_insert(
    cx: &Cx,
    (table, key): (WeakTable, WeakKey),
    make: impl FnOnce() -> JsResult<Value>,
) -> JsResult<Value> {
    table.get(key).map_or_else(|| make().and_then(|value| table.insert(cx, key, value).map(|()| value)), Ok)
}
