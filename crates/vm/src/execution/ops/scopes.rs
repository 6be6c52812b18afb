//! Scope records and closures.

use crate::{Cx, ErrorKind, Feedback, JsResult, Key, Object, Scope, Throw, Value};

#[inline]
pub fn new_scope(cx: &Cx, parent: Value, slots: u32, holes: u32) -> Scope {
    Scope::new(cx, parent, slots, |slot| if slot < holes { Value::HOLE } else { Value::UNDEFINED })
}

pub fn copy_scope(cx: &Cx, scope: Value, slots: u32) -> Scope {
    let scope = scope.as_scope().expect("the operand is a scope record");
    Scope::new(cx, scope.parent(), slots, |slot| scope.get(slot))
}

pub fn check_initialized(cx: &Cx, value: Value, name: Key) -> JsResult<()> {
    if value.is_hole() { Err(throw_uninitialized(cx, name)) } else { Ok(()) }
}

#[cold]
pub fn throw_uninitialized(cx: &Cx, name: Key) -> Throw {
    let message = match name.to_string().as_str() {
        "this" => "Must call super constructor in derived class before accessing 'this' or returning from derived constructor".into(),
        name => format!("Cannot access '{name}' before initialization"),
    };
    cx.throw_error(ErrorKind::ReferenceError, &message)
}

#[inline]
pub fn new_closure(cx: &Cx, function: Feedback, scope: Value) -> Object {
    Object::closure(cx, function, scope)
}
