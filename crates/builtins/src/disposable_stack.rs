//! [DisposableStack](https://tc39.es/ecma262/#sec-disposablestack-objects) and AsyncDisposableStack. The one
//! internal field holds the resources, as `using` keeps them, and is undefined after disposal.

use colobus_vm::ops::{self, Disposal};
use colobus_vm::{
    Args, Blueprint, Class, Continuation, Cx, ErrorKind, Intrinsic, JsResult, List, Member, MemberValue,
    Name, NativeDef, Object, Outcome, Promise, Value,
};

use crate::operations::{callable, callee_name, class_this, constructed_prototype};

/// The blueprints of a constructor and its prototype.
macro_rules! stack {
    ($class:ident, $dispose:literal, $run:expr, $symbol:ident) => {
        [
            Blueprint::function(
                NativeDef::constructor(stringify!($class), 0, |cx, args| {
                    let prototype = constructed_prototype(cx, args, Intrinsic::$class)?;
                    Ok(create(cx, Class::$class, prototype, Object::array(cx, &[])))
                }),
                &[&[Member::prototype(Intrinsic::$class.prototype())]],
            ),
            Blueprint::object(&[&[
                Member::intrinsic("constructor", Intrinsic::$class),
                Member::method("use", 1, |cx, args| use_resource(cx, args, Class::$class)),
                Member::method("adopt", 2, |cx, args| adopt(cx, args, Class::$class)),
                Member::method("defer", 1, |cx, args| {
                    defer(cx, args, Class::$class, || callable(cx, args.get(0)))
                }),
                Member::method("move", 0, |cx, args| {
                    let resources = open_resources(cx, args, Class::$class)?;
                    take_resources(cx, args, Class::$class)?;
                    Ok(create(cx, Class::$class, cx.intrinsic(Intrinsic::$class.prototype()), resources))
                }),
                Member::method($dispose, 0, $run),
                Member::getter("disposed", |cx, args| {
                    Ok(class_this(cx, args, Class::$class)?.field(0).is_undefined().into())
                }),
                Member::new("", MemberValue::Alias($dispose)).keyed(Name::$symbol),
                Member::to_string_tag(stringify!($class)),
            ]]),
        ]
    };
}

pub static SYNC: [Blueprint; 2] = stack!(DisposableStack, "dispose", dispose, SymbolDispose);
pub static ASYNC: [Blueprint; 2] =
    stack!(AsyncDisposableStack, "disposeAsync", dispose_async, SymbolAsyncDispose);

fn create(cx: &Cx, class: Class, prototype: Object, resources: Object) -> Value {
    Object::new(cx, class, Some(prototype), &[resources.into()]).into()
}

fn open_resources(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Object> {
    class_this(cx, args, class)?.field(0).as_object().ok_or_else(|| {
        let message = format!(
            "Cannot call {class:?}.prototype.{} on a stack that is already disposed",
            callee_name(args)
        );
        cx.throw_error(ErrorKind::ReferenceError, &message)
    })
}

/// Marks the stack as disposed, and gives what it held.
fn take_resources(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Object> {
    let stack = class_this(cx, args, class)?;
    let resources = stack.field(0).as_object().unwrap_or_else(|| Object::array(cx, &[]));
    stack.set_field(cx, 0, Value::UNDEFINED);
    Ok(resources)
}

fn use_resource(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Value> {
    ops::add_resource(
        cx,
        open_resources(cx, args, class)?,
        args.get(0),
        class == Class::AsyncDisposableStack,
    )?;
    Ok(args.get(0))
}

fn defer(cx: &Cx, args: Args<'_>, class: Class, method: impl FnOnce() -> JsResult<Value>) -> JsResult<Value> {
    let disposal = if class == Class::DisposableStack { Disposal::Sync } else { Disposal::Async };
    ops::push_resource(cx, open_resources(cx, args, class)?, Value::UNDEFINED, method()?, disposal)
        .map(Value::from)
}

fn adopt(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Value> {
    static CALL: NativeDef =
        NativeDef::new("", 0, |cx, args| cx.call(args.capture(1), Value::UNDEFINED, &[args.capture(0)]));
    defer(cx, args, class, || {
        Ok(Object::native(cx, &CALL, &[args.get(0), callable(cx, args.get(1))?]).into())
    })?;
    Ok(args.get(0))
}

/// Disposes of resources until one must be awaited, and gives that promise. `error` is the hole while
/// nothing has thrown.
fn drain(cx: &Cx, resources: Object, error: &mut Value) -> JsResult<Option<Promise>> {
    loop {
        let step = ops::dispose_next(cx, resources);
        match cx.attempt(
            step.and_then(|value| (!value.is_hole()).then(|| Promise::coerce(cx, value)).transpose()),
        )? {
            Ok(awaited) => return Ok(awaited),
            Err(thrown) => *error = ops::suppress_error(cx, thrown, *error),
        }
    }
}

/// <https://tc39.es/ecma262/#sec-disposablestack.prototype.dispose>
fn dispose(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut error = Value::HOLE;
    drain(cx, take_resources(cx, args, Class::DisposableStack)?, &mut error)?;
    if error.is_hole() { Ok(Value::UNDEFINED) } else { Err(cx.throw(error)) }
}

/// <https://tc39.es/ecma262/#sec-asyncdisposablestack.prototype.disposeAsync>
fn dispose_async(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let promise = Promise::new(cx);
    match cx.attempt(take_resources(cx, args, Class::AsyncDisposableStack))? {
        Ok(resources) => dispose_rest(cx, promise, resources, Value::HOLE)?,
        Err(reason) => promise.reject(cx, reason),
    }
    Ok(promise.into())
}

fn dispose_rest(cx: &Cx, promise: Promise, resources: Object, mut error: Value) -> JsResult<()> {
    static RESUME: Continuation = Continuation(|cx, state, outcome: Outcome| {
        let state = state.as_list().expect("registered with a list");
        let error = outcome.err().map_or(state.at(2), |thrown| ops::suppress_error(cx, thrown, state.at(2)));
        dispose_rest(
            cx,
            Promise::from_value(state.at(0)).expect("a promise"),
            state.at(1).to_object(cx)?,
            error,
        )
    });
    match drain(cx, resources, &mut error)? {
        Some(awaited) => {
            awaited.continue_with(
                cx,
                &RESUME,
                Value::cell(List::from_slice(cx, &[promise.into(), resources.into(), error])),
            );
        }
        None => promise.settle(cx, if error.is_hole() { Ok(Value::UNDEFINED) } else { Err(error) }),
    }
    Ok(())
}
