//! Throwing, and the calls that do not push their frame in place.

use colobus_abi::{ErrorKind, Inlinable};

use crate::execution::compile_cache::Goal;
use crate::ic::IcEntry;
use crate::{Cx, Intrinsic, JsResult, JsString, NativeDef, Object, Throw, ToKey, Value, type_error};

pub fn throw(cx: &Cx, value: Value) -> JsResult<()> {
    cx.note_throw(value);
    Err(cx.throw(value))
}

pub fn throw_error(cx: &Cx, kind: u32, message: JsString) -> JsResult<()> {
    Err(cx.throw_error(ErrorKind::from_index(kind as usize), &message.to_utf8(cx)?))
}

/// For a call instruction whose callee cannot be called, or constructed.
#[cold]
pub fn throw_bad_callee(cx: &Cx, callee: Value, is_new: bool) -> Throw {
    let wanted = if is_new { "constructor" } else { "function" };
    let thrown = type_error!(cx, "{} is not a {wanted}", cx.describe_subject(callee));
    // Not every call hands its exception back.
    cx.show_exception_to_debugger().err().unwrap_or(thrown)
}

/// What a call with `...` goes through: `apply` to inline caches, and absent from stack traces.
pub(crate) static SPREAD_CALL: NativeDef =
    NativeDef::new("apply", 2, |cx, args| call_spread(cx, args.this(), args.get(0), args.get(1)))
        .inlined(Inlinable::FunctionApply);

pub fn throw_bad_result(cx: &Cx, value: Value) -> JsResult<()> {
    Err(cx.in_realm(cx.caller_realm(), || match value.defined() {
        Some(_) => type_error!(cx, "Derived constructors may only return object or undefined"),
        None => super::throw_uninitialized(cx, "this".to_key(cx)),
    }))
}

fn call_spread(cx: &Cx, callee: Value, this: Value, args: Value) -> JsResult<Value> {
    if !callee.is_callable() {
        return Err(throw_bad_callee(cx, callee, false));
    }
    cx.call(callee, this, &args.to_arguments(cx)?)
}

pub fn new_spread(cx: &Cx, callee: Value, new_target: Value, args: Value) -> JsResult<Object> {
    if !callee.is_constructor() {
        return Err(throw_bad_callee(cx, callee, true));
    }
    cx.construct(callee, new_target, &args.to_arguments(cx)?)
}

pub fn direct_eval(
    cx: &Cx,
    callee: Value,
    this: Value,
    args: Object,
    scope: Value,
    eval_site: u32,
    site: &IcEntry,
) -> JsResult<Value> {
    if callee != cx.intrinsic(Intrinsic::Eval).into() {
        return call_spread(cx, callee, this, args.into());
    }
    let goal = Goal::DirectEval(site.feedback().get_function().clone(), eval_site);
    cx.perform_eval(args.dense_element(0).unwrap_or_default(), goal, scope)
}

/// The `debugger` statement.
pub fn debugger(cx: &Cx) -> JsResult<()> {
    cx.pass_debugger_statement()
}

pub fn waypoint(cx: &Cx, index: u32) -> JsResult<()> {
    cx.pass_waypoint(index)
}
