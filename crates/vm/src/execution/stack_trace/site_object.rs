//! [The objects](https://v8.dev/docs/stack-trace-api) that `Error.prepareStackTrace` is given. No source map is
//! applied to them, since the libraries that read them do that themselves.

use super::site::{CallSite, SourceLocation};
use super::trail::Trail;
use crate::{Args, Blueprint, Brand, Cx, JsResult, JsString, Member, NativeDef, Object, Value, type_error};

/// Its fields are a [`Trail`], and whether a script may have that frame's function and receiver.
static BRAND: Brand = Brand::new("CallSite", Trail::WORDS as u8 + 1);
const IS_OPEN: u32 = Trail::WORDS as u32;

static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("CallSite", 0, |cx, _| {
        Err(type_error!(cx, "Constructor CallSite cannot be called"))
    }),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    Member::method("getColumnNumber", 0, |cx, args| Ok(line_and_column(site(cx, args)?.location)[1])),
    Member::method("getEnclosingColumnNumber", 0, |cx, args| {
        Ok(line_and_column(function_start(cx, args)?)[1])
    }),
    Member::method("getEnclosingLineNumber", 0, |cx, args| Ok(line_and_column(function_start(cx, args)?)[0])),
    Member::method("getEvalOrigin", 0, |cx, args| {
        let origin = site(cx, args)?.location.and_then(|location| {
            let origin = location.eval_origin(None)?;
            Some(location.source.source_url().map_or(origin, Into::into))
        });
        Ok(text_or_undefined(cx, origin.as_deref()))
    }),
    Member::method("getFileName", 0, |cx, args| script_name(cx, args, false)),
    Member::method("getFunction", 0, |cx, args| {
        Ok(open_trail(cx, args)?.and_then(Trail::callee).map_or(Value::UNDEFINED, Value::from))
    }),
    Member::method("getFunctionName", 0, |cx, args| Ok(text(cx, Some(site(cx, args)?.shown_name())))),
    Member::method("getLineNumber", 0, |cx, args| Ok(line_and_column(site(cx, args)?.location)[0])),
    Member::method("getMethodName", 0, |cx, args| Ok(text(cx, site(cx, args)?.method_name.as_deref()))),
    Member::method("getPosition", 0, |cx, args| {
        let site = site(cx, args)?;
        let position = site.location.map(|location| {
            let (source, offset) = location.source.as_written(location.offset);
            source.units_before(offset)
        });
        Ok(position.or(site.promise_index).unwrap_or(0).into())
    }),
    Member::method("getPromiseIndex", 0, |cx, args| {
        Ok(site(cx, args)?.promise_index.map_or(Value::NULL, Value::from))
    }),
    Member::method("getScriptNameOrSourceURL", 0, |cx, args| script_name(cx, args, true)),
    Member::method("getThis", 0, |cx, args| {
        let Some(trail) = open_trail(cx, args)? else { return Ok(Value::UNDEFINED) };
        // Sloppy code sees an object, whether or not it has yet asked for one.
        Ok(if trail.is_top_level(cx) { cx.realm().global(cx) } else { trail.receiver.to_object(cx)? }.into())
    }),
    Member::method("getTypeName", 0, |cx, args| Ok(text(cx, site(cx, args)?.type_name.as_deref()))),
    Member::method("isAsync", 0, |cx, args| Ok(site(cx, args)?.is_async.into())),
    Member::method("isConstructor", 0, |cx, args| Ok(site(cx, args)?.is_constructing.into())),
    Member::method("isEval", 0, |cx, args| {
        Ok(site(cx, args)?.location.is_some_and(|location| location.source.maker().is_some()).into())
    }),
    // V8 no longer says this of any function.
    Member::method("isNative", 0, |cx, args| trail(cx, args).map(|_| false.into())),
    Member::method("isPromiseAll", 0, |cx, args| {
        let site = site(cx, args)?;
        Ok((site.promise_index.is_some() && site.function_name == "all").into())
    }),
    Member::method("isToplevel", 0, |cx, args| Ok(trail(cx, args)?.is_top_level(cx).into())),
    Member::method("toString", 0, |cx, args| Ok(text(cx, Some(&site(cx, args)?.text(None).to_string())))),
]]);

/// Strict code, the library and other realms keep their functions and receivers to themselves, and those of their callers.
pub fn list(cx: &Cx, trails: impl Iterator<Item = Trail>) -> JsResult<Object> {
    let array = Object::array(cx, &[]);
    let mut is_open = true;
    for trail in trails {
        is_open &= trail.feedback().is_some_and(|feedback| feedback.is_open_to(cx));
        let [owner, receiver, position] = trail.words();
        let site =
            BRAND.create(cx, Some(cx.intrinsic(&PROTOTYPE)), &[owner, receiver, position, is_open.into()]);
        array.append_values(cx, &[site.into()])?;
    }
    Ok(array)
}

fn this(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
    BRAND
        .find(cx, args.this())
        .ok_or_else(|| type_error!(cx, "{} is not a CallSite", cx.describe(args.this())))
}

fn trail(cx: &Cx, args: Args<'_>) -> JsResult<Trail> {
    let object = this(cx, args)?;
    Ok(Trail::from_words(std::array::from_fn(|index| object.field(index as u32))))
}

fn open_trail(cx: &Cx, args: Args<'_>) -> JsResult<Option<Trail>> {
    let is_open = this(cx, args)?.field(IS_OPEN).is_truthy();
    Ok(Some(trail(cx, args)?).filter(|_| is_open))
}

fn site(cx: &Cx, args: Args<'_>) -> JsResult<CallSite> {
    Ok(trail(cx, args)?.site(cx))
}

fn function_start(cx: &Cx, args: Args<'_>) -> JsResult<Option<SourceLocation>> {
    let function = trail(cx, args)?.feedback().and_then(|feedback| feedback.function.clone());
    Ok(function.and_then(|function| CallSite::within(&function, None).location))
}

/// Code that was made from a string has no name but its `sourceURL`.
fn script_name(cx: &Cx, args: Args<'_>, prefers_url: bool) -> JsResult<Value> {
    let site = site(cx, args)?;
    let Some(SourceLocation { source, .. }) = &site.location else { return Ok(Value::NULL) };
    let url = if prefers_url { source.source_url() } else { None };
    let name = source.maker().is_none().then(|| site.script_name(source));
    Ok(text_or_undefined(cx, url.or(name.as_deref())))
}

fn text_or_undefined(cx: &Cx, text: Option<&str>) -> Value {
    text.map_or(Value::UNDEFINED, |text| JsString::from_utf8(cx, text).into())
}

fn text(cx: &Cx, text: Option<&str>) -> Value {
    text.filter(|text| !text.is_empty()).map_or(Value::NULL, |text| JsString::from_utf8(cx, text).into())
}

fn line_and_column(location: Option<SourceLocation>) -> [Value; 2] {
    let place = location.map(|location| location.place());
    place.map_or([Value::NULL; 2], |place| [place.line.into(), place.column.into()])
}
