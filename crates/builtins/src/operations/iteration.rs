//! Iterating on behalf of built-ins.

use colobus_vm::{Cx, JsResult, Value};
pub use colobus_vm::{IteratorRecord, iterate, iterator_result};

use super::callable;

/// [GroupBy](https://tc39.es/ecma262/#sec-groupby). `add` takes each key, unconverted, and its item.
pub fn group_by(
    cx: &Cx,
    items: Value,
    callback: Value,
    mut add: impl FnMut(Value, Value) -> JsResult<()>,
) -> JsResult<()> {
    let (callback, mut count) = (callable(cx, callback)?, 0u64);
    iterate(cx, items, |item| {
        let key = cx.call(callback, Value::UNDEFINED, &[item, count.into()])?;
        count += 1;
        add(key, item)
    })
}
