//! The iterators of a `URLSearchParams`, which keep an index and so see changes.

use colobus_builtins::operations::branded_this;
use colobus_vm::{
    Appearance, Args, Blueprint, Brand, Cx, GcVec, Intrinsic, JsResult, Listing, Member, Object, Value,
    iterator_result,
};

use super::Query;
use crate::interface::enumerable;

static PROTOTYPE: Blueprint = Blueprint::object(&[
    &enumerable([Member::method("next", 0, next)]),
    &[Member::to_string_tag("URLSearchParams Iterator")],
])
.inheriting(Intrinsic::IteratorPrototype);

const QUERY: u32 = 0;
const KIND: u32 = 1;
const INDEX: u32 = 2;

static BRAND: Brand = Brand::new("URLSearchParams Iterator", 3).shown_as(Appearance::Remaining(list));

#[derive(Clone, Copy)]
pub enum Kind {
    Keys,
    Values,
    Entries,
}

pub fn create(cx: &Cx, query: Query, kind: Kind) -> Value {
    let fields = [query.into(), Value::int32(kind as i32), Value::int32(0)];
    BRAND.create(cx, Some(cx.intrinsic(&PROTOTYPE)), &fields).into()
}

fn index(iterator: Object) -> usize {
    iterator.field(INDEX).as_index().expect("the field holds an index")
}

/// What an iterator has yet to give. It does not advance.
fn remaining(cx: &Cx, iterator: Object) -> impl Iterator<Item = Value> {
    let query = Query::from_value(cx, iterator.field(QUERY)).expect("the field holds the parameters");
    let kind = iterator.field(KIND);
    query.iter_from(index(iterator)).map(move |[name, value]| match kind {
        _ if kind == Value::int32(Kind::Keys as i32) => name.into(),
        _ if kind == Value::int32(Kind::Values as i32) => value.into(),
        _ => Object::array(cx, &[name.into(), value.into()]).into(),
    })
}

fn list(cx: &Cx, iterator: Object, most: usize) -> JsResult<Listing> {
    let mut values = GcVec::new(cx);
    for item in remaining(cx, iterator).take(most) {
        cx.poll()?;
        values.push(cx, item)?;
    }
    Ok(Listing { values, omitted: 0 })
}

fn next(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let iterator = branded_this(cx, args, &BRAND)?;
    let Some(item) = remaining(cx, iterator).next() else {
        return Ok(iterator_result(cx, Value::UNDEFINED, true));
    };
    iterator.set_field(cx, INDEX, (index(iterator) + 1).into());
    Ok(iterator_result(cx, item, false))
}
