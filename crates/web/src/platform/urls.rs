//! URLs and their queries, for the modules.

use colobus_builtins::operations::array_of;
use colobus_vm::{Args, Blueprint, Cx, GcVec, JsResult, Object, Value, type_error};

use super::{native, table};
use crate::query::{self, Query};
use crate::text::text_of;
use crate::url::parse_arguments;
use crate::url::record::Url;

pub(super) static NATIVES: Blueprint = table(&[&[
    native("parse", |cx, args| {
        let url = parse(cx, args)?;
        let parts = Object::plain(cx);
        parts.create(cx, "href", url.serialize(cx)?.into())?;
        parts.create(cx, "scheme", url.scheme.into())?;
        parts.create(cx, "hasCredentials", url.has_credentials().into())?;
        Ok(parts.into())
    }),
    native("originOf", |cx, args| Ok(parse(cx, args)?.origin(cx)?.into())),
    native("parseQuery", parse_query),
    // It gives `undefined` for anything but a `URLSearchParams`.
    native("serializeQuery", |cx, args| match Query::from_value(cx, args.get(0)) {
        Some(query) => Ok(query.serialize(cx)?.into()),
        None => Ok(Value::UNDEFINED),
    }),
]]);

fn parse(cx: &Cx, args: Args<'_>) -> JsResult<Url> {
    parse_arguments(cx, args)?
        .ok_or_else(|| type_error!(cx, "Failed to parse URL from {}", cx.describe(args.get(0))))
}

/// An array of pairs.
fn parse_query(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let query = Query::new(cx, cx.intrinsic(&query::PROTOTYPE));
    query.read(cx, &text_of(cx, args.get(0))?)?;
    let mut pairs = GcVec::new(cx);
    for pair in query.iter_from(0) {
        cx.poll()?;
        pairs.push(cx, Object::array(cx, &pair.map(Value::from)).into())?;
    }
    Ok(array_of(cx, pairs))
}
