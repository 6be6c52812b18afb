//! Throwing, and the calls that do not push their frame in place.

use colobus_abi::{Class, ErrorKind, ResumeMode, coroutine};

use crate::{Cx, Intrinsic, JsResult, JsString, List, Object, Throw, Value, type_error};

pub fn throw(cx: &Cx, value: Value) -> JsResult<()> {
    cx.note_throw(value);
    Err(cx.throw(value))
}

pub fn throw_error(cx: &Cx, kind: u32, message: JsString) -> JsResult<()> {
    Err(cx.throw_error(ErrorKind::from_index(kind as usize), &message.to_utf8(cx)))
}

/// For a call instruction whose callee cannot be called, or constructed.
#[cold]
pub fn throw_bad_callee(cx: &Cx, callee: Value, is_new: bool) -> Throw {
    type_error!(
        cx,
        "{} is not a {}",
        cx.describe_subject(callee),
        if is_new { "constructor" } else { "function" }
    )
}

pub fn call_spread(cx: &Cx, callee: Value, this: Value, args: Value) -> JsResult<Value> {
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

pub fn new_coroutine(cx: &Cx, callee: Object) -> JsResult<Object> {
    let feedback = callee.feedback();
    let info = &feedback.get_function().info;
    let (class, prototype) = match (info.is_generator, info.is_async) {
        (true, false) => {
            (Class::Generator, Some(callee.instance_prototype(cx, Intrinsic::GeneratorPrototype)?))
        }
        (true, true) => {
            (Class::AsyncGenerator, Some(callee.instance_prototype(cx, Intrinsic::AsyncGeneratorPrototype)?))
        }
        (false, _) => (Class::AsyncFunction, None),
    };
    let saved = feedback.code().resume_points.iter().map(|point| point.saved.len()).max().unwrap_or(0);
    let registers = List::with_capacity(cx, saved);
    registers.extend(cx, std::iter::repeat_n(Value::UNDEFINED, saved));
    let mut fields = [Value::UNDEFINED; coroutine::FIELDS as usize];
    fields[coroutine::CALLEE as usize] = callee.into();
    fields[coroutine::REGISTERS as usize] = Value::cell(registers);
    fields[coroutine::POINT as usize] = coroutine::RUNNING.into();
    fields[coroutine::MODE as usize] = (ResumeMode::Next as i32).into();
    Ok(Object::new(cx, class, prototype, &fields))
}
