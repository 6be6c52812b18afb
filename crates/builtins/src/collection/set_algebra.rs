//! The methods that combine or compare a Set with anything that has `size`, `has` and `keys`.

use colobus_vm::{Args, Class, Cx, Intrinsic, JsResult, Member, Name, Value, range_error, type_error};

use super::Table;
use super::iterator::are_of_sets_untouched;
use super::set::this_set;
use super::table::Cursor;
use crate::operations::{IteratorRecord, callable, original_method};

pub const METHODS: &[Member] = &[
    Member::method("union", 1, union),
    Member::method("intersection", 1, intersection),
    Member::method("difference", 1, difference),
    Member::method("symmetricDifference", 1, symmetric_difference),
    Member::method("isSubsetOf", 1, is_subset_of),
    Member::method("isSupersetOf", 1, is_superset_of),
    Member::method("isDisjointFrom", 1, is_disjoint_from),
];

/// A [Set Record](https://tc39.es/ecma262/#sec-set-records).
struct SetLike {
    object: Value,
    size: usize,
    has: Value,
    keys: Value,
    /// It is a Set whose methods and iterators are the library's own, so no script could tell that they are not called.
    plain: Option<Table>,
}

/// The keys of a [`SetLike`].
enum Keys {
    Plain(Cursor),
    Iterated(IteratorRecord),
}

impl Keys {
    fn step(&mut self, cx: &Cx) -> JsResult<Option<Value>> {
        match self {
            Keys::Plain(cursor) => cx.poll().map(|()| cursor.next().map(|(key, _)| key)),
            Keys::Iterated(record) => record.step(cx),
        }
    }

    fn for_each(mut self, cx: &Cx, mut visit: impl FnMut(Value) -> JsResult<()>) -> JsResult<()> {
        while let Some(key) = self.step(cx)? {
            visit(key)?;
        }
        Ok(())
    }

    fn close(self, cx: &Cx) -> JsResult<()> {
        match self {
            Keys::Plain(_) => Ok(()),
            Keys::Iterated(record) => record.close(cx),
        }
    }
}

impl SetLike {
    fn has(&self, cx: &Cx, key: Value) -> JsResult<bool> {
        match self.plain {
            Some(set) => cx.poll().and_then(|()| set.has(cx, key)),
            None => Ok(cx.call(self.has, self.object, &[key])?.is_truthy()),
        }
    }

    fn keys(&self, cx: &Cx) -> JsResult<Keys> {
        match self.plain {
            Some(set) => Ok(Keys::Plain(set.cursor())),
            None => IteratorRecord::from_method(cx, self.object, self.keys).map(Keys::Iterated),
        }
    }

    /// Whether it has every key of `set`, or if not `wanted`, none.
    fn answers_for_all(&self, cx: &Cx, set: Table, wanted: bool) -> JsResult<bool> {
        for (key, _) in set.cursor() {
            if self.has(cx, key)? != wanted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether `set` has every one of its keys, or if not `wanted`, none.
    fn is_answered_for_all(&self, cx: &Cx, set: Table, wanted: bool) -> JsResult<bool> {
        let mut keys = self.keys(cx)?;
        while let Some(key) = keys.step(cx)? {
            if set.has(cx, key)? != wanted {
                return keys.close(cx).map(|()| false);
            }
        }
        Ok(true)
    }
}

fn operands(cx: &Cx, args: Args<'_>) -> JsResult<(Table, SetLike)> {
    let (set, object) = (this_set(cx, args)?, args.get(0));
    if !object.is_object() {
        return Err(type_error!(cx, "{} is not a set-like object", cx.describe(object)));
    }
    let size = object.get(cx, Name::Size)?.to_number(cx)?.trunc();
    if size.is_nan() {
        return Err(type_error!(cx, "The 'size' property must be a number"));
    } else if size < 0.0 {
        return Err(range_error!(cx, "The 'size' property must not be negative"));
    }
    let has = callable(cx, object.get(cx, Name::Has)?)?;
    let keys = callable(cx, object.get(cx, Name::Keys)?)?;
    let is_original = |name, method| original_method(cx, Intrinsic::SetPrototype, name) == Some(method);
    let is_plain = is_original(Name::Has, has) && is_original(Name::Keys, keys) && are_of_sets_untouched(cx);
    let plain = object.as_class(Class::Set).filter(|_| is_plain).map(Table);
    Ok((set, SetLike { object, size: size as usize, has, keys, plain }))
}

fn empty(cx: &Cx) -> JsResult<Table> {
    Table::new(cx, Class::Set, cx.intrinsic(Intrinsic::SetPrototype))
}

fn copy(cx: &Cx, set: Table) -> JsResult<Table> {
    let copy = empty(cx)?;
    copy.copy_from(cx, set).map(|()| copy)
}

/// <https://tc39.es/ecma262/#sec-set.prototype.union>
fn union(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (set, other) = operands(cx, args)?;
    let (keys, result) = (other.keys(cx)?, copy(cx, set)?);
    keys.for_each(cx, |key| result.add(cx, key)).map(|()| result.0.into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.intersection>
fn intersection(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let ((set, other), result) = (operands(cx, args)?, empty(cx)?);
    let keep = |key, is_shared| if is_shared { result.add(cx, key) } else { Ok(()) };
    if set.size() <= other.size {
        set.cursor().try_for_each(|(key, _)| keep(key, other.has(cx, key)?))?;
    } else {
        other.keys(cx)?.for_each(cx, |key| keep(key, set.has(cx, key)?))?;
    }
    Ok(result.0.into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.difference>
fn difference(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (set, other) = operands(cx, args)?;
    let result = copy(cx, set)?;
    let remove = |key| result.remove(cx, key).map(drop);
    if set.size() <= other.size {
        result.cursor().try_for_each(|(key, _)| if other.has(cx, key)? { remove(key) } else { Ok(()) })?;
    } else {
        other.keys(cx)?.for_each(cx, remove)?;
    }
    Ok(result.0.into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.symmetricdifference>
fn symmetric_difference(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (set, other) = operands(cx, args)?;
    let (keys, result) = (other.keys(cx)?, copy(cx, set)?);
    keys.for_each(cx, |key| {
        if set.has(cx, key)? { result.remove(cx, key).map(drop) } else { result.add(cx, key) }
    })?;
    Ok(result.0.into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.issubsetof>
fn is_subset_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (set, other) = operands(cx, args)?;
    Ok((set.size() <= other.size && other.answers_for_all(cx, set, true)?).into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.issupersetof>
fn is_superset_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (set, other) = operands(cx, args)?;
    Ok((set.size() >= other.size && other.is_answered_for_all(cx, set, true)?).into())
}

/// <https://tc39.es/ecma262/#sec-set.prototype.isdisjointfrom>
fn is_disjoint_from(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (set, other) = operands(cx, args)?;
    let test = if set.size() <= other.size { SetLike::answers_for_all } else { SetLike::is_answered_for_all };
    test(&other, cx, set, false).map(Value::from)
}
