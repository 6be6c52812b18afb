//! [Boolean objects](https://tc39.es/ecma262/#sec-boolean-objects).

use colobus_abi::Inlinable;
use colobus_vm::{AnyIntrinsic, Blueprint, Body, Class, Intrinsic, Member, NativeDef, Object, Value};

use crate::operations::{primitive_this, wrap_if_constructing};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Boolean", 1, |cx, args| {
        wrap_if_constructing(cx, args, args.get(0).is_truthy().into())
    })
    .inlined(Inlinable::Boolean),
    &[&[Member::prototype(Intrinsic::BooleanPrototype)]],
);

pub static PROTOTYPE: Blueprint = Blueprint {
    parent: Some(AnyIntrinsic::Standard(Intrinsic::ObjectPrototype)),
    body: Body::Custom(|cx, parent| Object::new(cx, Class::Boolean, parent, &[Value::FALSE])),
    members: &[&[
        Member::intrinsic("constructor", Intrinsic::Boolean),
        Member::method("toString", 0, |cx, args| {
            Ok(primitive_this(cx, args, Class::Boolean)?.to_js_string(cx)?.into())
        }),
        Member::method("valueOf", 0, |cx, args| primitive_this(cx, args, Class::Boolean)),
    ]],
};
