//! Iterating on behalf of built-ins.

use colobus_vm::{Cx, JsResult, Value, type_error};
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

/// The key and the value of an item, as [AddEntriesFromIterable](https://tc39.es/ecma262/#sec-add-entries-from-iterable)
/// reads them.
#[inline]
pub fn read_entry(cx: &Cx, item: Value) -> JsResult<(Value, Value)> {
    match item.as_object() {
        Some(entry) => Ok((entry.get(cx, 0)?, entry.get(cx, 1)?)),
        None if item.unwrap_tuple().is_some() => Ok((item.get(cx, 0)?, item.get(cx, 1)?)),
        None => Err(type_error!(cx, "Iterator value {} is not an entry object", cx.describe(item))),
    }
}
