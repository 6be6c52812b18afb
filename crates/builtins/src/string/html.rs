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
    let (content, mut html) = (this_string(cx, args)?, StringBuilder::new());
    html.push_str(&format!("<{tag}"));
    if let Some(attribute) = attribute {
        html.push_str(&format!(" {attribute}=\""));
        for unit in args.get(0).to_js_string(cx)?.chars(cx)?.iter() {
            cx.poll()?;
            let units = [unit];
            html.append(
                cx,
                if unit == u16::from(b'"') { Chars::Latin1(b"&quot;") } else { Chars::Utf16(&units) },
            )?;
        }
        html.push_str("\"");
    }
    html.push_str(">");
    html.append_string(cx, content)?;
    html.push_str(&format!("</{tag}>"));
    Ok(html.finish(cx)?.into())
}
