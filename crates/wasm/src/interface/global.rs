//! [`WebAssembly.Global`](https://webassembly.github.io/spec/js-api/#globals). A new one has a group to itself, until an
//! instance imports it.

use colobus_builtins::operations::{added_prototype, payload_this, require_new};
use colobus_vm::{Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Value, type_error};
use wasmtime::{Global, GlobalType, Mutability, RootScope};

use super::idl::{Dictionary, attribute, operation, value_type};
use crate::calls::failure::OrThrow;
use crate::group::{Group, Item, Resident};
use crate::values::{self, coerce, lower, to_js};

pub static BRAND: Brand = Brand::new("WebAssembly.Global", 1);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Global", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    operation("valueOf", 0, get),
    attribute("value", get, Some(set)),
    Member::to_string_tag("WebAssembly.Global"),
]]);

pub fn wrap(cx: &Cx, group: Group, global: Item) -> Value {
    BRAND.wrap(cx, cx.intrinsic(&PROTOTYPE), || Resident::new(group, global)).into()
}

/// Where the receiver is now.
fn this(cx: &Cx, args: Args<'_>) -> JsResult<(Group, Global)> {
    match payload_this::<Resident>(cx, args, &BRAND)?.place() {
        (group, Item::Global(global)) => Ok((group, global)),
        (_, Item::Table(_)) => unreachable!("the brand is that of globals"),
    }
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let descriptor = Dictionary::new(cx, args.get(0), "descriptor")?;
    let mutability = if descriptor.flag(cx, "mutable")? { Mutability::Var } else { Mutability::Const };
    let ty = value_type(cx, descriptor.required(cx, "value")?)?;
    let value = args.get(1).defined().map_or(Ok(values::default(&ty)), |value| coerce(cx, value, &ty))?;
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    let group = Group::new(cx)?;
    let _scope = RootScope::new(group);
    let value = lower(cx, group, value, &ty)?;
    let global = Global::new(group, GlobalType::new(ty, mutability), value).or_throw(cx, group)?;
    Ok(BRAND.wrap(cx, prototype, || Resident::new(group, Item::Global(global))).into())
}

fn get(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (group, global) = this(cx, args)?;
    let _scope = RootScope::new(group);
    to_js(cx, group, global.get(group), global.ty(group).content())
}

fn set(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (group, global) = this(cx, args)?;
    let ty = global.ty(group);
    if ty.mutability() == Mutability::Const {
        return Err(type_error!(cx, "Cannot set a WebAssembly.Global that is not mutable"));
    }
    let value = coerce(cx, args.get(0), ty.content())?;
    let (group, global) = this(cx, args)?;
    let _scope = RootScope::new(group);
    global.set(group, lower(cx, group, value, ty.content())?).or_throw(cx, group)?;
    Ok(Value::UNDEFINED)
}
