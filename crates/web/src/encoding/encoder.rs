//! [The TextEncoder class](https://encoding.spec.whatwg.org/#interface-textencoder).

use colobus_builtins::operations::added_prototype;
use colobus_vm::{Args, Blueprint, Class, Cx, JsResult, Member, NativeDef, Object, Value, View, type_error};

use crate::interface::enumerable;
use crate::text::{strides, text_of};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("TextEncoder", 0, |cx, args| {
        let prototype = added_prototype(cx, args, &PROTOTYPE)?;
        Ok(Object::new(cx, Class::Ordinary, Some(prototype), &[]).into())
    }),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[
    &[Member::added("constructor", &CONSTRUCTOR)],
    &enumerable([
        Member::getter("encoding", |cx, _| Ok(cx.atom("utf-8").into())),
        Member::method("encode", 0, |cx, args| {
            let text = args.get(0).defined().map_or(Ok(String::new()), |text| text_of(cx, text))?;
            Ok(View::from_vec(cx, text.into_bytes())?.into())
        }),
        Member::method("encodeInto", 2, encode_into),
    ]),
    &[Member::to_string_tag("TextEncoder")],
]);

fn encode_into(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let source = args.get(0).to_js_string(cx)?.chars(cx)?;
    let target = View::typed_array(args.get(1)).filter(|array| array.object().class() == Class::Uint8Array);
    let target = target.ok_or_else(|| type_error!(cx, "The destination must be a Uint8Array"))?;
    let room = target.bytes().len();
    let (mut read, mut written) = (0, 0);
    // No unit takes less than a byte, so the rest cannot fit. Nor can half a pair that this cuts off.
    for piece in strides(source.slice(0..source.len().min(room))) {
        cx.poll()?;
        let text = piece.to_string();
        let fitting = &text[..text.floor_char_boundary(room - written)];
        target.bytes().skip(written).write(cx, fitting.as_bytes())?;
        read += fitting.encode_utf16().count();
        written += fitting.len();
        if fitting.len() < text.len() {
            break;
        }
    }
    let result = Object::plain(cx);
    result.create(cx, "read", read.into())?;
    result.create(cx, "written", written.into())?;
    Ok(result.into())
}
