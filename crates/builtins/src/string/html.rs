//! The methods of Annex B that wrap a string in a tag.

use colobus_vm::{Args, Chars, Cx, JsResult, Member, StringBuilder, Value};

use super::this_string;

pub const METHODS: &[Member] = &[
    Member::method("anchor", 1, |cx, args| wrap(cx, args, "a", Some("name"))),
    Member::method("big", 0, |cx, args| wrap(cx, args, "big", None)),
    Member::method("blink", 0, |cx, args| wrap(cx, args, "blink", None)),
    Member::method("bold", 0, |cx, args| wrap(cx, args, "b", None)),
    Member::method("fixed", 0, |cx, args| wrap(cx, args, "tt", None)),
    Member::method("fontcolor", 1, |cx, args| wrap(cx, args, "font", Some("color"))),
    Member::method("fontsize", 1, |cx, args| wrap(cx, args, "font", Some("size"))),
    Member::method("italics", 0, |cx, args| wrap(cx, args, "i", None)),
    Member::method("link", 1, |cx, args| wrap(cx, args, "a", Some("href"))),
    Member::method("small", 0, |cx, args| wrap(cx, args, "small", None)),
    Member::method("strike", 0, |cx, args| wrap(cx, args, "strike", None)),
    Member::method("sub", 0, |cx, args| wrap(cx, args, "sub", None)),
    Member::method("sup", 0, |cx, args| wrap(cx, args, "sup", None)),
];

/// [CreateHTML](https://tc39.es/ecma262/#sec-createhtml)
fn wrap(cx: &Cx, args: Args<'_>, tag: &str, attribute: Option<&str>) -> JsResult<Value> {
    let content = this_string(cx, args)?;
    let mut html = StringBuilder::new();
    let write = |html: &mut StringBuilder, parts: &[&str]| {
        parts.iter().try_for_each(|part| html.append(cx, Chars::Latin1(part.as_bytes())))
    };
    write(&mut html, &["<", tag])?;
    if let Some(attribute) = attribute {
        write(&mut html, &[" ", attribute, "=\""])?;
        let mut rest = args.get(0).to_js_string(cx)?.chars(cx)?;
        while let Some(quote) = rest.position(cx, |unit| unit == u16::from(b'"'))? {
            html.append(cx, rest.slice(0..quote))?;
            write(&mut html, &["&quot;"])?;
            rest = rest.skip(quote + 1);
            cx.poll()?;
        }
        html.append(cx, rest)?;
        write(&mut html, &["\""])?;
    }
    write(&mut html, &[">"])?;
    let opened = html.finish(cx)?.concat(cx, content)?;
    let mut closing = StringBuilder::new();
    write(&mut closing, &["</", tag, ">"])?;
    Ok(opened.concat(cx, closing.finish(cx)?)?.into())
}
