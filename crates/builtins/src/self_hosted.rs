//! What the free names of self-hosted code refer to. No script can reach this object.

use colobus_vm::{Attributes, Blueprint, Body, Member, MemberValue, Value, range_error, type_error};

pub static GLOBAL: Blueprint = Blueprint { parent: None, body: Body::Ordinary, members: &[COMMON] };

const COMMON: &[Member] = &[
    Member::new("undefined", MemberValue::Computed(|_| Value::UNDEFINED)).with(Attributes::empty()),
    Member::constant("Infinity", f64::INFINITY),
    Member::method("throwTypeError", 1, |cx, args| {
        Err(type_error!(cx, "{}", args.get(0).to_js_string(cx)?.chars(cx)))
    }),
    Member::method("throwRangeError", 1, |cx, args| {
        Err(range_error!(cx, "{}", args.get(0).to_js_string(cx)?.chars(cx)))
    }),
    Member::method("throwNotCallable", 1, |cx, args| Err(cx.throw_not_callable(args.get(0)))),
    Member::method("describe", 1, |cx, args| Ok(cx.atom(&cx.describe(args.get(0))).into())),
    Member::method("isConstructor", 1, |_, args| Ok(args.get(0).is_constructor().into())),
    Member::method("toLength", 1, |cx, args| Ok(args.get(0).to_length(cx)?.into())),
    Member::method("toInteger", 1, |cx, args| Ok(args.get(0).to_integer(cx)?.into())),
];
