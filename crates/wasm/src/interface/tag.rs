//! [`WebAssembly.Tag`](https://webassembly.github.io/spec/js-api/#tags). It belongs to no group.

use colobus_builtins::operations::{added_prototype, iterate, require_new};
use colobus_vm::{
    Args, Blueprint, Body, Brand, Cx, JsResult, Member, NativeDef, Payload, Trace, Tracer, Value, type_error,
};
use wasmtime::{FuncType, TagType, ValType};

use super::idl::{Dictionary, value_type};
use crate::engine::engine;

const MAX_PARAMETERS: usize = 1000;

pub static BRAND: Brand = Brand::new("WebAssembly.Tag", 1);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Tag", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    Member::to_string_tag("WebAssembly.Tag"),
]]);

/// A realm's `WebAssembly.JSTag`. It gets its state afterwards, since that can fail.
static JAVASCRIPT: Blueprint = Blueprint {
    body: Body::Custom(|cx, prototype| BRAND.create(cx, prototype, &[Value::UNDEFINED])),
    ..Blueprint::object(&[]).inheriting_added(&PROTOTYPE)
};

pub struct TagState {
    pub ty: TagType,
    /// It is the tag of all that scripts throw, other than a `WebAssembly.Exception`.
    pub is_javascript: bool,
}

impl Trace for TagState {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

pub fn state(cx: &Cx, tag: Value) -> JsResult<Payload<TagState>> {
    BRAND.payload(cx, tag).ok_or_else(|| type_error!(cx, "{} is not a WebAssembly.Tag", cx.describe(tag)))
}

pub fn wrap(cx: &Cx, ty: TagType) -> Value {
    BRAND.wrap(cx, cx.intrinsic(&PROTOTYPE), || TagState { ty, is_javascript: false }).into()
}

pub fn javascript(cx: &Cx) -> JsResult<Value> {
    let tag = cx.intrinsic(&JAVASCRIPT);
    if tag.field(0).is_undefined() {
        let ty = TagType::new(FuncType::new(engine(cx)?, [ValType::EXTERNREF], []));
        tag.set_field(cx, 0, Value::cell(cx.new_payload(|| TagState { ty, is_javascript: true })));
    }
    Ok(tag.into())
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let names = Dictionary::new(cx, args.get(0), "type")?.required(cx, "parameters")?;
    if !names.is_object() {
        return Err(type_error!(cx, "'parameters' must be a list of types"));
    }
    let mut parameters = Vec::new();
    iterate(cx, names, |name| {
        if parameters.len() == MAX_PARAMETERS {
            return Err(type_error!(cx, "A tag may have at most {MAX_PARAMETERS} parameters"));
        }
        parameters.push(value_type(cx, name)?);
        Ok(())
    })?;
    let ty = TagType::new(FuncType::new(engine(cx)?, parameters, []));
    Ok(BRAND
        .wrap(cx, added_prototype(cx, args, &PROTOTYPE)?, || TagState { ty, is_javascript: false })
        .into())
}
