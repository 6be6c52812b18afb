//! The iterators of [Maps](https://tc39.es/ecma262/#sec-map-iterator-objects) and
//! [Sets](https://tc39.es/ecma262/#sec-set-iterator-objects), whose fields hold a [`Cursor`].

use colobus_vm::{Args, Blueprint, Class, Cx, Intrinsic, JsResult, Member, Object, Value};

use super::table::{Cursor, Table};
use super::this_table;
use crate::array::iterator::IterationKind;
use crate::operations::{class_this, incompatible, iterator_result};

pub static MAP_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::method("next", 0, |cx, args| next(cx, class_this(cx, args, Class::MapIterator)?)),
    Member::to_string_tag("Map Iterator"),
]])
.inheriting(Intrinsic::IteratorPrototype);

pub static SET_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::method("next", 0, |cx, args| next(cx, class_this(cx, args, Class::SetIterator)?)),
    Member::to_string_tag("Set Iterator"),
]])
.inheriting(Intrinsic::IteratorPrototype);

/// What `for_each.js` calls.
pub const SELF_HOSTED: &[Member] = &[
    Member::method("mapCursor", 1, |cx, args| cursor_of(cx, args.get(0), Class::Map)),
    Member::method("setCursor", 1, |cx, args| cursor_of(cx, args.get(0), Class::Set)),
    Member::method("nextKey", 1, |cx, args| {
        Ok(advance(cx, args.get(0).to_object(cx)?).map_or(args.get(0), |(key, _)| key))
    }),
    Member::method("lastValue", 1, |cx, args| {
        Ok(cursor_in(args.get(0).to_object(cx)?)
            .map_or(Value::UNDEFINED, |cursor| cursor.entries.at(cursor.position - 1)))
    }),
];

/// Undefined once the iterator is exhausted.
const ENTRIES: u32 = 0;
const POSITION: u32 = 1;
const KIND: u32 = 2;

fn create(cx: &Cx, table: Table, kind: IterationKind) -> Value {
    let (class, prototype) = match table.0.class() {
        Class::Map => (Class::MapIterator, Intrinsic::MapIteratorPrototype),
        _ => (Class::SetIterator, Intrinsic::SetIteratorPrototype),
    };
    let Cursor { entries, position, .. } = table.cursor();
    let fields = [Value::cell(entries), position.into(), (kind as i32).into()];
    Object::new(cx, class, Some(cx.intrinsic(prototype)), &fields).into()
}

pub(super) fn over_this(cx: &Cx, args: Args<'_>, class: Class, kind: IterationKind) -> JsResult<Value> {
    Ok(create(cx, this_table(cx, args, class)?, kind))
}

fn cursor_of(cx: &Cx, this: Value, class: Class) -> JsResult<Value> {
    let table = this
        .as_class(class)
        .ok_or_else(|| incompatible(cx, &format!("{class:?}.prototype.forEach"), this))?;
    Ok(create(cx, Table(table), IterationKind::Entries))
}

#[inline]
fn cursor_in(iterator: Object) -> Option<Cursor> {
    Some(Cursor {
        entries: iterator.field(ENTRIES).as_list()?,
        position: iterator.field(POSITION).as_index()?,
        stride: 1 + usize::from(iterator.class() == Class::MapIterator),
    })
}

#[inline]
fn advance(cx: &Cx, iterator: Object) -> Option<(Value, Value)> {
    let mut cursor = cursor_in(iterator)?;
    let entry = cursor.next();
    iterator.set_field(cx, ENTRIES, entry.map_or(Value::UNDEFINED, |_| Value::cell(cursor.entries)));
    iterator.set_field(cx, POSITION, cursor.position.into());
    entry
}

fn item(cx: &Cx, iterator: Object, (key, value): (Value, Value)) -> Value {
    match iterator.field(KIND) {
        kind if kind == Value::int32(IterationKind::Keys as i32) => key,
        kind if kind == Value::int32(IterationKind::Values as i32) => value,
        _ => Object::array(cx, &[key, value]).into(),
    }
}

fn next(cx: &Cx, iterator: Object) -> JsResult<Value> {
    let item = advance(cx, iterator).map(|entry| item(cx, iterator, entry));
    Ok(iterator_result(cx, item.unwrap_or_default(), item.is_none()))
}

/// What the iterator of a Map or a Set has yet to give. It does not advance.
pub fn remaining_items(cx: &Cx, iterator: Object) -> impl Iterator<Item = Value> {
    cursor_in(iterator).into_iter().flatten().map(move |entry| item(cx, iterator, entry))
}
