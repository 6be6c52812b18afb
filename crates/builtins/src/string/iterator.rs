//! [String iterator objects](https://tc39.es/ecma262/#sec-string-iterator-objects).

use colobus_vm::{Args, Blueprint, Class, Cx, Intrinsic, JsResult, Member, Object, Value};

use super::{advance, this_string};
use crate::operations::{incompatible, iterator_result};

pub static PROTOTYPE: Blueprint =
    Blueprint::object(&[&[Member::method("next", 0, next), Member::to_string_tag("String Iterator")]])
        .inheriting(Intrinsic::IteratorPrototype);

const STRING: u32 = 0;
const POSITION: u32 = 1;

/// <https://tc39.es/ecma262/#sec-string.prototype-%symbol.iterator%>
pub(super) fn create(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let fields = [this_string(cx, args)?.into(), 0.into()];
    Ok(Object::new(
        cx,
        Class::StringIterator,
        Some(cx.intrinsic(Intrinsic::StringIteratorPrototype)),
        &fields,
    )
    .into())
}

/// <https://tc39.es/ecma262/#sec-%stringiteratorprototype%.next>
fn next(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(iterator) = args.this().as_class(Class::StringIterator) else {
        return Err(incompatible(cx, "String Iterator.prototype.next", args.this()));
    };
    let string = iterator.field(STRING).to_js_string(cx)?;
    let Some(start) = iterator.field(POSITION).as_index().filter(|&start| start < string.len()) else {
        return Ok(iterator_result(cx, Value::UNDEFINED, true));
    };
    let end = advance(string.chars(cx), start as u64, true);
    iterator.set_field(cx, POSITION, end.into());
    Ok(iterator_result(cx, string.substring(cx, start..end as usize).into(), false))
}
