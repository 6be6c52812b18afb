//! [Operations on iterator objects](https://tc39.es/ecma262/#sec-operations-on-iterator-objects).

use crate::{
    Assumption, Attributes, CommonShape, Cx, Intrinsic, JsResult, Layout, Name, Object, Shape, Throw, Value,
    ops, type_error,
};

/// An iterator and its `next` method.
#[derive(Clone, Copy)]
pub struct IteratorRecord {
    pub iterator: Value,
    pub next: Value,
}

impl IteratorRecord {
    /// [GetIterator](https://tc39.es/ecma262/#sec-getiterator), for the synchronous kind.
    pub fn get(cx: &Cx, iterable: Value) -> JsResult<IteratorRecord> {
        let method = if iterable.is_nullish() { iterable } else { iterable.get(cx, Name::SymbolIterator)? };
        if !method.is_callable() {
            return Err(type_error!(cx, "{} is not iterable", cx.describe_subject(iterable)));
        }
        IteratorRecord::from_method(cx, iterable, method)
    }

    /// [GetIteratorFromMethod](https://tc39.es/ecma262/#sec-getiteratorfrommethod)
    pub fn from_method(cx: &Cx, iterable: Value, method: Value) -> JsResult<IteratorRecord> {
        match cx.call(method, iterable, &[])? {
            iterator if iterator.is_object() => IteratorRecord::direct(cx, iterator),
            _ => Err(type_error!(cx, "Result of the Symbol.iterator method is not an object")),
        }
    }

    /// [GetIteratorDirect](https://tc39.es/ecma262/#sec-getiteratordirect)
    pub fn direct(cx: &Cx, iterator: Value) -> JsResult<IteratorRecord> {
        Ok(IteratorRecord { iterator, next: iterator.get(cx, Name::Next)? })
    }

    /// [IteratorStepValue](https://tc39.es/ecma262/#sec-iteratorstepvalue)
    pub fn step(self, cx: &Cx) -> JsResult<Option<Value>> {
        let result = check_result(cx, cx.call(self.next, self.iterator, &[])?)?;
        if result.get(cx, Name::Done)?.is_truthy() { Ok(None) } else { result.get(cx, Name::Value).map(Some) }
    }

    /// [IteratorClose](https://tc39.es/ecma262/#sec-iteratorclose) after a normal completion.
    pub fn close(self, cx: &Cx) -> JsResult<()> {
        let Some(method) = self.iterator.get_method(cx, Name::Return)? else { return Ok(()) };
        check_result(cx, cx.call(method, self.iterator, &[])?).map(drop)
    }

    /// IteratorClose after a throw, whose exception outlasts any that closing throws.
    #[cold]
    pub fn close_after(self, cx: &Cx, thrown: Throw) -> Throw {
        rethrow_after(cx, thrown, || self.close(cx))
    }

    /// Passes each value to `visit`, and closes the iterator if that throws.
    pub fn for_each(self, cx: &Cx, mut visit: impl FnMut(Value) -> JsResult<()>) -> JsResult<()> {
        while let Some(value) = self.step(cx)? {
            visit(value).map_err(|thrown| self.close_after(cx, thrown))?;
        }
        Ok(())
    }
}

#[cold]
fn rethrow_after(cx: &Cx, thrown: Throw, close: impl FnOnce() -> JsResult<()>) -> Throw {
    let exception = cx.catch(thrown).and_then(|exception| cx.attempt(close()).map(|_| exception));
    exception.map_or(Throw, |exception| cx.throw(exception))
}

pub(crate) fn check_result(cx: &Cx, result: Value) -> JsResult<Value> {
    if result.is_object() {
        Ok(result)
    } else {
        Err(type_error!(cx, "Iterator result {} is not an object", cx.describe(result)))
    }
}

/// Passes each value of an iterable to `visit`. An untouched array or a tuple needs no iterator.
pub fn iterate(cx: &Cx, iterable: Value, mut visit: impl FnMut(Value) -> JsResult<()>) -> JsResult<()> {
    // What `visit` ran may have given array iterators a `return`.
    let close_at = |cursor: u32, thrown| {
        rethrow_after(cx, thrown, || {
            ops::close_iterator(cx, ops::iterator_at(cx, iterable, cursor.into())?, false)
        })
    };
    if let Some(tuple) = iterable.as_compound().filter(|compound| compound.is_tuple())
        && cx.realm().assumes(cx, Assumption::TupleIteration)
    {
        return tuple.items().iter().zip(1..).try_for_each(|(&item, cursor)| {
            cx.poll()?;
            visit(item).map_err(|thrown| close_at(cursor, thrown))
        });
    }
    let Some(array) = iterable.as_object().filter(|_| !ops::array_cursor(cx, iterable).is_undefined()) else {
        return IteratorRecord::get(cx, iterable)?.for_each(cx, visit);
    };
    let mut index = 0u32;
    while index < array.array_length() {
        cx.poll()?;
        visit(array.get(cx, u64::from(index))?).map_err(|thrown| close_at(index + 1, thrown))?;
        index += 1;
    }
    Ok(())
}

/// [CreateIteratorResultObject](https://tc39.es/ecma262/#sec-createiterresultobject)
#[inline]
pub fn iterator_result(cx: &Cx, value: Value, done: bool) -> Value {
    let shape = cx.realm().shape(cx, CommonShape::IteratorResult, || {
        let root = Shape::root(cx, Some(cx.intrinsic(Intrinsic::ObjectPrototype)), Layout::plain(2));
        let sample = Object::assemble(cx, root, &[]);
        // Undefined fits no narrower field type, so the shape admits every value.
        for name in [Name::Value, Name::Done] {
            sample.add(cx, name, Value::UNDEFINED, Attributes::DEFAULT);
        }
        sample.shape(cx)
    });
    Object::assemble(cx, shape, &[value, done.into()]).into()
}
