//! `Symbol.matchAll` and [its iterators](https://tc39.es/ecma262/#sec-regexp-string-iterator-objects).

use colobus_regexp::Flags;
use colobus_vm::{Args, Blueprint, Class, Cx, Intrinsic, JsResult, Member, Name, Object, Value};

use super::exec::{exec_any, step_past};
use super::{flags, this_object};
use crate::operations::{incompatible, iterator_result, species_constructor};

pub static PROTOTYPE: Blueprint =
    Blueprint::object(&[&[Member::method("next", 0, next), Member::to_string_tag("RegExp String Iterator")]])
        .inheriting(Intrinsic::IteratorPrototype);

/// The RegExp, or undefined once the iterator is done.
const MATCHER: u32 = 0;
const SUBJECT: u32 = 1;
const FLAGS: u32 = 2;

/// <https://tc39.es/ecma262/#sec-regexp-prototype-%symbol.matchall%>
pub(super) fn match_all(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, subject) = (this_object(cx, args)?, args.get(0).to_js_string(cx)?);
    let constructor = species_constructor(cx, object, Intrinsic::RegExp)?;
    let (letters, flags) = flags::read(cx, object)?;
    let matcher = cx.construct(constructor, constructor, &[object.into(), letters.into()])?;
    matcher.set(cx, Name::LastIndex, object.get(cx, Name::LastIndex)?.to_length(cx)?.into())?;
    let fields = [matcher.into(), subject.into(), Value::int32(flags.bits().into())];
    let prototype = cx.intrinsic(Intrinsic::RegExpStringIteratorPrototype);
    Ok(Object::new(cx, Class::RegExpStringIterator, Some(prototype), &fields).into())
}

/// <https://tc39.es/ecma262/#sec-%regexpstringiteratorprototype%.next>
fn next(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(iterator) = args.this().as_class(Class::RegExpStringIterator) else {
        return Err(incompatible(cx, "%RegExpStringIterator%.prototype.next", args.this()));
    };
    let Some(matcher) = iterator.field(MATCHER).as_object() else {
        return Ok(iterator_result(cx, Value::UNDEFINED, true));
    };
    let subject = iterator.field(SUBJECT).to_js_string(cx)?;
    let flags = Flags::from_bits_retain(iterator.field(FLAGS).to_int32(cx)? as u8);
    let result = exec_any(cx, matcher, subject)?;
    match result.filter(|_| flags.contains(Flags::GLOBAL)) {
        Some(result) => _ = step_past(cx, matcher, subject, result, flags)?,
        None => iterator.set_field(cx, MATCHER, Value::UNDEFINED),
    }
    Ok(iterator_result(cx, result.map_or(Value::UNDEFINED, Value::from), result.is_none()))
}
