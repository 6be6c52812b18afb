//! [Disposable resources](https://tc39.es/ecma262/#sec-operations-on-disposable-objects).
//!
//! A stack of resources is a hidden array, which starts empty. Its first element says how disposal
//! stands with awaiting, and each resource adds three: its value, its method and its [`Disposal`].

use colobus_abi::indexed_enum;

use crate::{Attributes, Cx, ErrorKind, JsResult, Name, Object, Promise, Value, type_error};

indexed_enum! {
    pub enum Disposal {
        Sync,
        /// The method's result is awaited.
        Async,
        /// An `await using` found only a `Symbol.dispose` method, whose result is ignored.
        AsyncFromSync,
    }
}

const NEEDS_AWAIT: i32 = 1;
const HAS_AWAITED: i32 = 2;

/// [AddDisposableResource](https://tc39.es/ecma262/#sec-adddisposableresource)
pub fn add_resource(cx: &Cx, resources: Object, value: Value, awaits: bool) -> JsResult<()> {
    if value.is_nullish() {
        return if awaits {
            push_resource(cx, resources, value, Value::UNDEFINED, Disposal::Async)
        } else {
            Ok(())
        };
    }
    if value.is_object() {
        if awaits && let Some(method) = value.get_method(cx, Name::SymbolAsyncDispose)? {
            return push_resource(cx, resources, value, method, Disposal::Async);
        }
        if let Some(method) = value.get_method(cx, Name::SymbolDispose)? {
            let disposal = if awaits { Disposal::AsyncFromSync } else { Disposal::Sync };
            return push_resource(cx, resources, value, method, disposal);
        }
    }
    Err(type_error!(cx, "{} is not disposable", cx.describe(value)))
}

/// Has `method` called on `value` when the stack is disposed of.
pub fn push_resource(
    cx: &Cx,
    resources: Object,
    value: Value,
    method: Value,
    disposal: Disposal,
) -> JsResult<()> {
    if resources.array_length() == 0 {
        resources.push_dense(cx, 0.into())?;
    }
    super::append_elements(cx, resources, &[value, method, (disposal as i32).into()])
}

/// A stretch of [DisposeResources](https://tc39.es/ecma262/#sec-disposeresources).
pub fn dispose_next(cx: &Cx, resources: Object) -> JsResult<Value> {
    let at = |index: u32| resources.dense_element(index as usize).unwrap_or_default();
    let number = |index: u32| at(index).as_int32().unwrap_or_default();
    let note = |flags: i32| resources.set_dense(cx, 0, flags.into());
    loop {
        let last = resources.array_length().checked_sub(3);
        let disposal = last.map_or(Disposal::Sync, |last| Disposal::from_index(number(last + 2) as usize));
        if disposal == Disposal::Sync && number(0) == NEEDS_AWAIT {
            note(0)?;
            return Ok(Value::UNDEFINED);
        }
        let Some(last) = last else { return Ok(Value::HOLE) };
        let (value, method) = (at(last), at(last + 1));
        resources.resize_array(cx, last)?;
        if method.is_undefined() {
            note(number(0) | NEEDS_AWAIT)?;
            continue;
        }
        let result = cx.call(method, value, &[]);
        let awaited = match disposal {
            Disposal::Sync => {
                result?;
                continue;
            }
            Disposal::Async => result?,
            Disposal::AsyncFromSync => {
                let promise = Promise::new(cx);
                promise.complete(cx, result.map(|_| Value::UNDEFINED))?;
                promise.into()
            }
        };
        note(HAS_AWAITED)?;
        return Ok(awaited);
    }
}

pub fn suppress_error(cx: &Cx, error: Value, earlier: Value) -> Value {
    if earlier.is_hole() {
        return error;
    }
    let both = cx.new_error(ErrorKind::SuppressedError, "An error was suppressed during disposal");
    both.add(cx, "error", error, Attributes::HIDDEN);
    both.add(cx, "suppressed", earlier, Attributes::HIDDEN);
    both.into()
}
