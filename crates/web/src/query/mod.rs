//! [The URLSearchParams class](https://url.spec.whatwg.org/#interface-urlsearchparams).

mod iterator;
mod pairs;

use colobus_builtins::Table;
use colobus_builtins::operations::{added_prototype, array_of, callable, callee_name, incompatible, iterate};
use colobus_vm::{
    Args, Blueprint, Class, Cx, GcVec, Intrinsic, JsResult, JsString, Member, MemberValue, Name, NativeDef,
    Object, Value, type_error,
};

use crate::interface::{enumerable, require};
use crate::text::{text_of, well_formed};
use iterator::Kind;
use pairs::Pair;
pub use pairs::Query;

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("URLSearchParams", 0, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR)],
    &enumerable([
        Member::getter("size", |cx, args| Ok(receiver(cx, args)?.len().into())),
        Member::method("append", 2, |cx, args| {
            receiver(cx, args)?.append(cx, pair(cx, args)?).map(Value::from)
        }),
        Member::method("delete", 1, |cx, args| {
            receiver(cx, args)?.delete(cx, name(cx, args)?, optional_value(cx, args)?).map(Value::from)
        }),
        Member::method("get", 1, get),
        Member::method("getAll", 1, get_all),
        Member::method("has", 1, |cx, args| {
            Ok(receiver(cx, args)?.find(cx, 0, name(cx, args)?, optional_value(cx, args)?)?.is_some().into())
        }),
        Member::method("set", 2, |cx, args| receiver(cx, args)?.set(cx, pair(cx, args)?).map(Value::from)),
        Member::method("sort", 0, |cx, args| receiver(cx, args)?.sort(cx).map(Value::from)),
        Member::method("entries", 0, |cx, args| Ok(iterator::create(cx, receiver(cx, args)?, Kind::Entries))),
        Member::method("forEach", 1, for_each),
        Member::method("keys", 0, |cx, args| Ok(iterator::create(cx, receiver(cx, args)?, Kind::Keys))),
        Member::method("values", 0, |cx, args| Ok(iterator::create(cx, receiver(cx, args)?, Kind::Values))),
        Member::method("toString", 0, |cx, args| Ok(receiver(cx, args)?.serialize(cx)?.into())),
    ]),
    &[
        Member::new("", MemberValue::Alias("entries")).keyed(Name::SymbolIterator),
        Member::to_string_tag("URLSearchParams"),
    ],
]);

fn receiver(cx: &Cx, args: Args<'_>) -> JsResult<Query> {
    Query::from_value(cx, args.this()).ok_or_else(|| incompatible(cx, callee_name(args), args.this()))
}

fn name(cx: &Cx, args: Args<'_>) -> JsResult<JsString> {
    require(cx, args, 1)?;
    well_formed(cx, args.get(0))
}

fn optional_value(cx: &Cx, args: Args<'_>) -> JsResult<Option<JsString>> {
    args.get(1).defined().map(|value| well_formed(cx, value)).transpose()
}

fn pair(cx: &Cx, args: Args<'_>) -> JsResult<Pair> {
    require(cx, args, 2)?;
    Ok([well_formed(cx, args.get(0))?, well_formed(cx, args.get(1))?])
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let query = Query::new(cx, added_prototype(cx, args, &PROTOTYPE)?);
    let source = args.get(0);
    match source.as_object() {
        None if source.is_undefined() => {}
        None => {
            let text = text_of(cx, source)?;
            query.read(cx, text.strip_prefix('?').unwrap_or(&text))?;
        }
        Some(_) if source.get_method(cx, Name::SymbolIterator)?.is_some() => {
            iterate(cx, source, |item| query.append(cx, pair_from_sequence(cx, item)?))?;
        }
        Some(record) => append_record(cx, query, record)?,
    }
    Ok(query.into())
}

fn pair_from_sequence(cx: &Cx, sequence: Value) -> JsResult<Pair> {
    let mut parts = GcVec::<JsString>::new(cx);
    if sequence.is_object() {
        iterate(cx, sequence, |part| parts.push(cx, well_formed(cx, part)?))?;
    }
    parts[..].try_into().map_err(|_| type_error!(cx, "Each pair must be a name and a value"))
}

fn append_record(cx: &Cx, query: Query, record: Object) -> JsResult<()> {
    // Keys that differ only in their lone surrogates become one name.
    let values = Table::new(cx, Class::Map, cx.intrinsic(Intrinsic::MapPrototype))?;
    for &key in record.own_keys(cx)?.iter() {
        cx.poll()?;
        if record.is_enumerable(cx, key)? {
            let name = well_formed(cx, key.to_value(cx))?;
            values.set(cx, name.into(), well_formed(cx, record.get(cx, key)?)?.into())?;
        }
    }
    for (name, value) in values.cursor() {
        query.append(cx, [name.to_js_string(cx)?, value.to_js_string(cx)?])?;
    }
    Ok(())
}

fn get(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let query = receiver(cx, args)?;
    let found = query.find(cx, 0, name(cx, args)?, None)?.and_then(|index| query.get(index));
    Ok(found.map_or(Value::NULL, |[_, value]| value.into()))
}

fn get_all(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let query = receiver(cx, args)?;
    let wanted = name(cx, args)?;
    let mut values = GcVec::new(cx);
    for [name, value] in query.iter_from(0) {
        cx.poll()?;
        if name.equals(cx, wanted)? {
            values.push(cx, value.into())?;
        }
    }
    Ok(array_of(cx, values))
}

fn for_each(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let query = receiver(cx, args)?;
    let callback = callable(cx, args.get(0))?;
    for [name, value] in query.iter_from(0) {
        cx.poll()?;
        cx.call(callback, args.get(1), &[value.into(), name.into(), args.this()])?;
    }
    Ok(Value::UNDEFINED)
}
