//! [Async-from-sync iterators](https://tc39.es/ecma262/#sec-async-from-sync-iterator-objects).

use colobus_abi::{Class, ResumeMode};

use crate::execution::iterator::check_result;
use crate::{
    Capability, Continuation, Cx, Intrinsic, IteratorRecord, JsResult, List, Name, Object, Promise, Value,
    iterator_result, type_error,
};

/// Its fields are those of an [`IteratorRecord`].
#[derive(Clone, Copy)]
pub struct AsyncFromSync(Object);

impl AsyncFromSync {
    /// [CreateAsyncFromSyncIterator](https://tc39.es/ecma262/#sec-createasyncfromsynciterator)
    pub fn create(cx: &Cx, IteratorRecord { iterator, next }: IteratorRecord) -> Object {
        let prototype = cx.intrinsic(Intrinsic::AsyncFromSyncIteratorPrototype);
        Object::of_class(cx, Class::AsyncFromSyncIterator, Some(prototype), &[iterator, next])
    }

    pub fn from_value(value: Value) -> Option<AsyncFromSync> {
        value.as_class(Class::AsyncFromSyncIterator).map(AsyncFromSync)
    }

    fn record(self) -> IteratorRecord {
        IteratorRecord { iterator: self.0.internal(0), next: self.0.internal(1) }
    }

    /// What `next`, `return` and `throw` do. There is at most one argument.
    pub fn request(self, cx: &Cx, mode: ResumeMode, arguments: &[Value]) -> JsResult<Promise> {
        let promise = Promise::new(cx);
        if let Err(exception) = cx.attempt(self.forward(cx, mode, arguments, promise))? {
            promise.reject(cx, exception);
        }
        Ok(promise)
    }

    fn forward(self, cx: &Cx, mode: ResumeMode, arguments: &[Value], promise: Promise) -> JsResult<()> {
        let record = self.record();
        let method = match mode {
            ResumeMode::Next => Some(record.next),
            ResumeMode::Return => record.iterator.get_method(cx, Name::Return)?,
            ResumeMode::Throw => record.iterator.get_method(cx, Name::Throw)?,
        };
        let Some(method) = method else {
            if mode == ResumeMode::Return {
                return promise
                    .resolve(cx, iterator_result(cx, arguments.first().copied().unwrap_or_default(), true));
            }
            record.close(cx)?;
            return Err(type_error!(cx, "The iterator does not provide a 'throw' method"));
        };
        let result = check_result(cx, cx.call(method, record.iterator, arguments)?)?;
        let done = result.get(cx, Name::Done)?.is_truthy();
        let closes = !done && mode != ResumeMode::Return;
        let value = Promise::coerce(cx, result.get(cx, Name::Value)?);
        let value = value.map_err(|thrown| if closes { record.close_after(cx, thrown) } else { thrown })?;
        let closing = if closes { self.0.into() } else { Value::UNDEFINED };
        value.continue_with(
            cx,
            &UNWRAP,
            Value::cell(List::from_slice(cx, &[promise.into(), done.into(), closing])),
        );
        Ok(())
    }
}

/// The end of [AsyncFromSyncIteratorContinuation](https://tc39.es/ecma262/#sec-asyncfromsynciteratorcontinuation).
static UNWRAP: Continuation = Continuation(|cx, data, outcome| {
    let data = data.as_list().expect("registered with a list");
    let promise = Promise::from_value(data.at(0)).expect("the list starts with the promise");
    if let (Err(_), Some(closing)) = (outcome, AsyncFromSync::from_value(data.at(2))) {
        _ = cx.attempt(closing.record().close(cx))?;
    }
    Capability::from(promise)
        .settle(cx, outcome.map(|value| iterator_result(cx, value, data.at(1) == Value::TRUE)))
});
