//! [Error objects](https://tc39.es/ecma262/#sec-error-objects), with V8's additions for stack traces.

use colobus_vm::{
    Args, Attributes, Blueprint, Class, Cx, ErrorKind, GcVec, Intrinsic, JsResult, Member, MemberValue, Name,
    NativeDef, Object, ToKey, Value, type_error,
};

use crate::operations::{incompatible, iterate, new_prototype};

/// The blueprints of a subclass of `Error` and of its prototype.
macro_rules! subclass {
    ($kind:ident, $name:literal) => {
        subclass!($kind, $name, 1, |cx, args| Ok(create(cx, args, ErrorKind::$kind, 0)?.into()))
    };
    ($kind:ident, $name:literal, $length:literal, $construct:expr) => {
        [
            Blueprint::function(
                NativeDef::constructor($name, $length, $construct),
                &[&[Member::prototype(Intrinsic::$kind.prototype())]],
            )
            .inheriting(Intrinsic::Error),
            Blueprint::object(&[&[
                Member::intrinsic("constructor", Intrinsic::$kind),
                Member::new("name", MemberValue::Text($name)),
                Member::new("message", MemberValue::Text("")),
            ]])
            .inheriting(Intrinsic::ErrorPrototype),
        ]
    };
}

/// Each constructor and its prototype, in the order of `ErrorKind`.
static BLUEPRINTS: [[Blueprint; 2]; ErrorKind::ALL.len()] = [
    [CONSTRUCTOR, PROTOTYPE],
    subclass!(EvalError, "EvalError"),
    subclass!(RangeError, "RangeError"),
    subclass!(ReferenceError, "ReferenceError"),
    subclass!(SyntaxError, "SyntaxError"),
    subclass!(TypeError, "TypeError"),
    subclass!(UriError, "URIError"),
    subclass!(AggregateError, "AggregateError", 2, construct_aggregate),
    subclass!(SuppressedError, "SuppressedError", 3, construct_suppressed),
];

pub fn blueprint(intrinsic: Intrinsic) -> Option<&'static Blueprint> {
    BLUEPRINTS.as_flattened().get((intrinsic as usize).checked_sub(Intrinsic::Error as usize)?)
}

const CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Error", 1, |cx, args| Ok(create(cx, args, ErrorKind::Error, 0)?.into())),
    &[&[
        Member::prototype(Intrinsic::ErrorPrototype),
        Member::method("captureStackTrace", 2, capture_stack_trace),
        Member::method("isError", 1, |_, args| Ok(args.get(0).as_class(Class::Error).is_some().into())),
        Member::new("stackTraceLimit", MemberValue::Number(10.0)).with(Attributes::DEFAULT),
    ]],
);

const PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::intrinsic("constructor", Intrinsic::Error),
    Member::new("name", MemberValue::Text("Error")),
    Member::new("message", MemberValue::Text("")),
    Member::method("toString", 0, to_string),
]]);

/// What the constructors share. The argument at `message` is followed by the options.
fn create(cx: &Cx, args: Args<'_>, kind: ErrorKind, message: usize) -> JsResult<Object> {
    let prototype = new_prototype(cx, args, Intrinsic::error(kind).prototype())?;
    let text = args.get(message).defined().map(|text| text.to_js_string(cx)).transpose()?;
    let error = cx.construct_error(prototype, text, args.new_target().unwrap_or(args.callee()));
    if let Some(options) = args.get(message + 1).as_object()
        && kind != ErrorKind::SuppressedError
        && options.has(cx, Name::Cause.to_key(cx))?
    {
        error.add(cx, Name::Cause, options.get(cx, Name::Cause)?, Attributes::HIDDEN);
    }
    Ok(error)
}

/// <https://tc39.es/ecma262/#sec-aggregate-error>
fn construct_aggregate(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (error, mut errors) = (create(cx, args, ErrorKind::AggregateError, 1)?, GcVec::new(cx));
    iterate(cx, args.get(0), |item| errors.push(cx, item))?;
    error.add(cx, "errors", Object::try_array(cx, &errors)?.into(), Attributes::HIDDEN);
    Ok(error.into())
}

/// <https://tc39.es/ecma262/#sec-suppressederror>
fn construct_suppressed(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let error = create(cx, args, ErrorKind::SuppressedError, 2)?;
    error.add(cx, "error", args.get(0), Attributes::HIDDEN);
    error.add(cx, "suppressed", args.get(1), Attributes::HIDDEN);
    Ok(error.into())
}

fn capture_stack_trace(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(object) = args.get(0).as_object() else {
        return Err(type_error!(cx, "Invalid argument {}", cx.describe(args.get(0))));
    };
    let above = args.get(1).as_object().filter(|function| function.is_callable());
    cx.capture_stack_trace(object, above.unwrap_or(args.callee())).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-error.prototype.tostring>
fn to_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let error =
        args.this().as_object().ok_or_else(|| incompatible(cx, "Error.prototype.toString", args.this()))?;
    cx.error_heading(error).map(Value::from)
}
