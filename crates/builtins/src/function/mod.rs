//! [Function objects](https://tc39.es/ecma262/#sec-function-objects).

mod bound;

use colobus_abi::Inlinable;
use colobus_vm::{
    AnyIntrinsic, Args, Attributes, Blueprint, Body, Class, Cx, Intrinsic, JsResult, JsString, Member,
    MemberValue, Name, NativeDef, Object, OwnProperty, Value, ops, type_error,
};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Function", 1, construct),
    &[&[Member::prototype(Intrinsic::FunctionPrototype)]],
);

pub static PROTOTYPE: Blueprint = Blueprint {
    parent: Some(AnyIntrinsic::Standard(Intrinsic::ObjectPrototype)),
    body: Body::Function(NativeDef::new("", 0, |_, _| Ok(Value::UNDEFINED))),
    members: &[&[
        restricted("arguments"),
        restricted("caller"),
        Member::intrinsic("constructor", Intrinsic::Function),
        Member::inlined("apply", 2, apply, Inlinable::FunctionApply),
        Member::method("bind", 1, bound::bind),
        Member::inlined("call", 1, call, Inlinable::FunctionCall),
        Member::method("toString", 0, to_string),
        Member::inlined("[Symbol.hasInstance]", 1, has_instance, Inlinable::FunctionHasInstance)
            .keyed(Name::SymbolHasInstance)
            .with(Attributes::empty()),
    ]],
};

/// [%ThrowTypeError%](https://tc39.es/ecma262/#sec-%throwtypeerror%)
pub static THROW_TYPE_ERROR: Blueprint = Blueprint {
    parent: Some(AnyIntrinsic::Standard(Intrinsic::FunctionPrototype)),
    body: Body::Custom(|cx, parent| {
        static DEF: NativeDef = NativeDef::new("", 0, throw_restricted);
        let thrower = Object::callable(cx, Class::Native, parent, &DEF, &[]);
        thrower.add(cx, Name::Length, 0.into(), Attributes::empty());
        thrower.add(cx, Name::Name, Name::Empty.value(cx), Attributes::empty());
        thrower.forbid_additions(cx);
        thrower
    }),
    members: &[],
};

/// Old code reads `caller` and `arguments` on sloppy functions, where the standard lets them be undefined.
fn throw_restricted(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let function = args.this().as_class(Class::Function).filter(|function| function.is_constructor());
    if args.is_empty() && function.is_some_and(|function| !function.feedback().get_function().info.is_strict)
    {
        return Ok(Value::UNDEFINED);
    }
    Err(type_error!(
        cx,
        "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the \
         arguments objects for calls to them"
    ))
}

/// <https://tc39.es/ecma262/#sec-addrestrictedfunctionproperties>
const fn restricted(name: &'static str) -> Member {
    let accessors = MemberValue::Computed(|cx| {
        let thrower = cx.intrinsic(Intrinsic::ThrowTypeError).into();
        OwnProperty::accessor(cx, thrower, thrower, Attributes::empty()).value
    });
    Member::new(name, accessors).with(Attributes::CONFIGURABLE.union(Attributes::ACCESSOR))
}

/// <https://tc39.es/ecma262/#sec-function-p1-p2-pn-body>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    cx.create_dynamic_function(args, "function", Intrinsic::FunctionPrototype)
}

/// <https://tc39.es/ecma262/#sec-function.prototype.apply>
fn apply(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (function, list) = (crate::operations::callable(cx, args.this())?, args.get(1));
    if list.is_nullish() {
        return cx.call(function, args.get(0), &[]);
    }
    cx.call(function, args.get(0), &list.to_arguments(cx)?)
}

/// <https://tc39.es/ecma262/#sec-function.prototype.call>
fn call(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    cx.call(args.this(), args.get(0), args.from(1))
}

/// <https://tc39.es/ecma262/#sec-function.prototype-%symbol.hasinstance%>
fn has_instance(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(ops::ordinary_has_instance(cx, args.this(), args.get(0))?.into())
}

/// <https://tc39.es/ecma262/#sec-function.prototype.tostring>
fn to_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(function) = args.this().as_object().filter(|function| function.is_callable()) else {
        return Err(type_error!(cx, "Function.prototype.toString requires that 'this' be a Function"));
    };
    let name = match &function.feedback().function {
        Some(defined) if !defined.info.is_self_hosted => {
            return Ok(JsString::try_new(cx, (&defined.source.slice(defined.info.span)).into())?.into());
        }
        Some(defined) => defined.info.name.to_string(),
        None => function.native_def().map_or("", |def| def.name).to_owned(),
    };
    // The text must parse as a function, which some of the legacy names of RegExp would not.
    let is_name =
        name.starts_with('[') || name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let name = if is_name { &name } else { "" };
    Ok(JsString::from_utf8(cx, &format!("function {name}() {{ [native code] }}")).into())
}
