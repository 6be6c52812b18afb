//! Starting generators and async functions, awaiting, and finishing.

use crate::{AsyncFromSync, Capability, Coroutine, Cx, IteratorRecord, JsResult, Object, Promise, Value};

pub fn new_coroutine(cx: &Cx, callee: Object, this: Value) -> JsResult<Object> {
    Ok(Coroutine::new(cx, callee, this)?.0)
}

pub fn await_value(cx: &Cx, coroutine: Object, value: Value) -> JsResult<Value> {
    Coroutine(coroutine).wait_for(cx, value)?;
    Ok(Coroutine(coroutine).promise().map_or(Value::HOLE, Value::from))
}

pub fn settle_async(cx: &Cx, coroutine: Object, value: Value, rejects: bool) -> JsResult<Promise> {
    let promise = Coroutine(coroutine).promise().expect("an async function has a promise");
    Capability::from(promise).settle(cx, if rejects { Err(value) } else { Ok(value) })?;
    Ok(promise)
}

pub fn new_async_from_sync(cx: &Cx, iterator: Value, next: Value) -> Object {
    AsyncFromSync::create(cx, IteratorRecord { iterator, next })
}

pub fn finish_generator(cx: &Cx, generator: Object, value: Value) -> Value {
    Coroutine(generator).finish(cx);
    crate::iterator_result(cx, value, true)
}
