//! [`WebAssembly.Table`](https://webassembly.github.io/spec/js-api/#tables). A new one has a group to itself, until an
//! instance imports it.

use colobus_builtins::operations::{added_prototype, payload_this, require_new};
use colobus_vm::{
    Args, Blueprint, Brand, Cx, JsResult, Member, NativeDef, Payload, Throw, Value, range_error, type_error,
};
use wasmtime::{Ref, RefType, RootScope, Table, TableType};

use super::idl::{Dictionary, attribute, from_address, operation, to_address, value_type};
use crate::calls::Export;
use crate::calls::failure::OrThrow;
use crate::group::{Group, Item, Resident};
use crate::limits::MAX_TABLE_LENGTH;
use crate::values::{self, coerce, is_visible, lower, throw_invisible, to_js};

pub static BRAND: Brand = Brand::new("WebAssembly.Table", 1);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Table", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    attribute("length", length, None),
    operation("grow", 1, grow),
    operation("set", 1, set),
    operation("get", 1, get),
    Member::to_string_tag("WebAssembly.Table"),
]]);

pub fn state(cx: &Cx, table: Value) -> JsResult<Payload<Resident>> {
    BRAND
        .payload(cx, table)
        .ok_or_else(|| type_error!(cx, "{} is not a WebAssembly.Table", cx.describe(table)))
}

pub fn wrap(cx: &Cx, group: Group, table: Item) -> Value {
    BRAND.wrap(cx, cx.intrinsic(&PROTOTYPE), || Resident::new(group, table)).into()
}

/// Where the receiver is now.
fn this(cx: &Cx, args: Args<'_>) -> JsResult<(Group, Table)> {
    match payload_this::<Resident>(cx, args, &BRAND)?.place() {
        (group, Item::Table(table)) => Ok((group, table)),
        (_, Item::Global(_)) => unreachable!("the brand is that of tables"),
    }
}

/// The receiver, its type, and the first argument as an index or a count.
fn this_and_address(cx: &Cx, args: Args<'_>) -> JsResult<(Group, Table, TableType, u64)> {
    let (group, table) = this(cx, args)?;
    let ty = table.ty(group);
    let address = to_address(cx, args.get(0), ty.is_64())?;
    let (group, table) = this(cx, args)?;
    Ok((group, table, ty, address))
}

fn element(cx: &Cx, group: Group, value: Option<Value>, ty: &RefType) -> JsResult<Ref> {
    let ty = ty.clone().into();
    let value = value.map_or(Ok(values::default(&ty)), |value| coerce(cx, value, &ty))?;
    Ok(lower(cx, group, value, &ty)?.ref_().expect("it has the type"))
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let descriptor = Dictionary::new(cx, args.get(0), "descriptor")?;
    let content = value_type(cx, descriptor.required(cx, "element")?)?;
    let content =
        content.as_ref().ok_or_else(|| type_error!(cx, "'element' must be 'anyfunc' or 'externref'"))?;
    let is_64 = descriptor.is_64(cx)?;
    let (initial, maximum) = descriptor.sizes(cx, is_64)?;
    if initial > MAX_TABLE_LENGTH {
        return Err(range_error!(cx, "A table cannot have {initial} elements"));
    }
    let ty = match is_64 {
        true => TableType::new64(content.clone(), initial, maximum),
        false => TableType::new(content.clone(), initial as u32, maximum.map(|maximum| maximum as u32)),
    };
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    let group = Group::new(cx)?;
    let _scope = RootScope::new(group);
    let table =
        Table::new(group, ty, element(cx, group, args.get(1).defined(), content)?).or_throw(cx, group)?;
    Ok(BRAND.wrap(cx, prototype, || Resident::new(group, Item::Table(table))).into())
}

fn length(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (group, table) = this(cx, args)?;
    Ok(from_address(cx, table.size(group), table.ty(group).is_64()))
}

fn grow(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (group, table, ty, added) = this_and_address(cx, args)?;
    let _scope = RootScope::new(group);
    let filler = element(cx, group, args.from(1).first().copied(), ty.element())?;
    if table.size(group).saturating_add(added) > ty.maximum().unwrap_or(u64::MAX).min(MAX_TABLE_LENGTH) {
        return Err(range_error!(cx, "The table cannot grow by {added} elements"));
    }
    Ok(from_address(cx, table.grow(group, added, filler).or_throw(cx, group)?, ty.is_64()))
}

#[cold]
fn throw_out_of_bounds(cx: &Cx, index: u64) -> Throw {
    range_error!(cx, "The table has no element {index}")
}

fn get(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (group, table, ty, index) = this_and_address(cx, args)?;
    let _scope = RootScope::new(group);
    let element = table.get(group, index).ok_or_else(|| throw_out_of_bounds(cx, index))?;
    to_js(cx, group, element.into(), &ty.element().clone().into())
}

fn set(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (group, table, ty, index) = this_and_address(cx, args)?;
    let content = ty.element().clone().into();
    if !is_visible(&content) {
        return Err(throw_invisible(cx, &content));
    }
    let _scope = RootScope::new(group);
    let old = table.get(group, index);
    let is_plain_function = ty.element().heap_type().is_func() && Export::of(cx, args.get(1)).is_some();
    let element = match is_plain_function && old.is_some() {
        true => Ref::Func(Some(group.place_export(cx, args.get(1))?)),
        false => element(cx, group, args.from(1).first().copied(), ty.element())?,
    };
    let old = old.ok_or_else(|| throw_out_of_bounds(cx, index))?;
    table.set(group, index, element).or_throw(cx, group)?;
    if let Ref::Func(Some(old)) = old {
        group.displace(cx, old);
    }
    Ok(Value::UNDEFINED)
}
