//! [The objects](https://v8.dev/docs/stack-trace-api) that `Error.prepareStackTrace` is given.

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
        let origin = eval_origin(cx, args)?.map(|maker| format!("eval at {maker}"));
        Ok(origin.map_or(Value::UNDEFINED, |origin| JsString::from_utf8(cx, &origin).into()))
    }),
    Member::method("getFileName", 0, file_name),
    Member::method("getFunction", 0, |cx, args| {
        Ok(open_trail(cx, args)?.and_then(Trail::callee).map_or(Value::UNDEFINED, Value::from))
    }),
    Member::method("getFunctionName", 0, |cx, args| Ok(text(cx, Some(&site(cx, args)?.function_name)))),
    Member::method("getLineNumber", 0, |cx, args| Ok(line_and_column(site(cx, args)?.location)[0])),
    Member::method("getMethodName", 0, |cx, args| Ok(text(cx, site(cx, args)?.method_name.as_deref()))),
    Member::method("getPromiseIndex", 0, |cx, args| {
        Ok(site(cx, args)?.promise_index.map_or(Value::NULL, Value::from))
    }),
    Member::method("getScriptNameOrSourceURL", 0, file_name),
    Member::method("getThis", 0, |cx, args| {
        let Some(trail) = open_trail(cx, args)? else { return Ok(Value::UNDEFINED) };
        // Sloppy code sees an object, whether or not it has yet asked for one.
        Ok(if trail.is_top_level(cx) { cx.realm().global(cx) } else { trail.receiver.to_object(cx)? }.into())
    }),
    Member::method("getTypeName", 0, |cx, args| Ok(text(cx, site(cx, args)?.type_name.as_deref()))),
    Member::method("isAsync", 0, |cx, args| Ok(site(cx, args)?.is_async.into())),
    Member::method("isConstructor", 0, |cx, args| Ok(site(cx, args)?.is_constructing.into())),
    Member::method("isEval", 0, |cx, args| Ok(eval_origin(cx, args)?.is_some().into())),
    // V8 no longer says this of any function.
    Member::method("isNative", 0, |cx, args| trail(cx, args).map(|_| false.into())),
    Member::method("isPromiseAll", 0, |cx, args| {
        let site = site(cx, args)?;
        Ok((site.promise_index.is_some() && site.function_name == "all").into())
    }),
    Member::method("isToplevel", 0, |cx, args| Ok(trail(cx, args)?.is_top_level(cx).into())),
    Member::method("toString", 0, |cx, args| Ok(text(cx, Some(&site(cx, args)?.to_string())))),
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

/// The script that made a frame's code from a string, if one did.
fn eval_origin(cx: &Cx, args: Args<'_>) -> JsResult<Option<String>> {
    let source = site(cx, args)?.location.map(|location| location.source);
    Ok(source.filter(|source| source.referrer() != source.name()).map(|source| source.referrer().into()))
}

fn file_name(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(text(cx, site(cx, args)?.location.as_ref().map(|location| location.source.name())))
}

fn text(cx: &Cx, text: Option<&str>) -> Value {
    text.filter(|text| !text.is_empty()).map_or(Value::NULL, |text| JsString::from_utf8(cx, text).into())
}

fn line_and_column(location: Option<SourceLocation>) -> [Value; 2] {
    let place = location.map(|location| location.source.line_column(location.offset));
    place.map_or([Value::NULL; 2], |(line, column)| [line.into(), column.into()])
}
