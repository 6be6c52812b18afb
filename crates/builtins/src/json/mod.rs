//! [The JSON object](https://tc39.es/ecma262/#sec-json-object).

mod build;
mod parse;
mod quote;
mod revive;
mod scan;
mod stringify;

use colobus_vm::{Args, Attributes, Blueprint, Class, Cx, ErrorKind, JsResult, Member, Object, Value};
pub use parse::parse;

pub static JSON: Blueprint = Blueprint::object(&[&[
    Member::method("parse", 2, |cx, args| {
        let text = args.get(0).to_js_string(cx)?;
        if args.get(1).is_callable() { revive::parse(cx, text, args.get(1)) } else { parse(cx, text) }
    }),
    Member::method("stringify", 3, stringify::stringify),
    Member::method("rawJSON", 1, raw_json),
    Member::method("isRawJSON", 1, |_, args| Ok(args.get(0).as_class(Class::RawJson).is_some().into())),
    Member::to_string_tag("JSON"),
]]);

/// <https://tc39.es/ecma262/#sec-json.rawjson>. The object's one internal field is the text.
fn raw_json(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let text = args.get(0).to_js_string(cx)?;
    let is_padded = |end: Option<u16>| end.is_some_and(|unit| u8::try_from(unit).is_ok_and(scan::is_space));
    let chars = text.chars(cx)?;
    if is_padded(chars.get(0)) || is_padded(chars.iter().next_back()) || parse(cx, text)?.is_object() {
        return Err(cx.throw_error(ErrorKind::SyntaxError, "Invalid value for JSON.rawJSON"));
    }
    let object = Object::new(cx, Class::RawJson, None, &[text.into()]);
    object.add(cx, "rawJSON", text.into(), Attributes::ENUMERABLE);
    object.forbid_additions(cx);
    Ok(object.into())
}
