//! What the eight classes have in common.
//!
//! An object holds its value as a few numbers in its internal fields. So it is one allocation, which can move, needs
//! no finalizer, and goes into a snapshot as it is.

use colobus_builtins::operations::{callee_name, incompatible, new_prototype, require_new};
use colobus_vm::{
    Appearance, Args, Blueprint, Brand, Cx, GcVec, JsResult, Listing, Member, Object, Value, type_error,
};
use temporal_rs::TemporalResult;

use crate::answer::{Answer, OrThrow};
use crate::locale;
use crate::read::Options;

/// A type of temporal_rs that scripts have a class for.
pub trait Class: Sized + 'static {
    const BRAND: &'static Brand;
    const PROTOTYPE: &'static Blueprint;
    /// The internal fields, as an array.
    type Packed: AsRef<[Value]>;

    fn pack(&self) -> Self::Packed;

    fn unpack(object: Object) -> TemporalResult<Self>;

    /// What `from` does, as in [ToTemporalDate](https://tc39.es/proposal-temporal/#sec-temporal-totemporaldate).
    fn convert(cx: &Cx, item: Value, options: Value) -> JsResult<Self>;

    /// What `toString` does.
    fn show(&self, options: Options<'_>) -> JsResult<String>;
}

pub const fn brand<T: Class>(name: &'static str) -> Brand {
    let fields = size_of::<T::Packed>() / size_of::<Value>();
    Brand::new(name, fields as u8).shown_as(Appearance::Remaining(list::<T>))
}

/// `console.log` shows the object's text as its one item.
fn list<T: Class>(cx: &Cx, object: Object, _: usize) -> JsResult<Listing> {
    let text = T::unpack(object).or_throw(cx)?.show(Options::none(cx))?.answer(cx)?;
    let mut values = GcVec::new(cx);
    values.push(cx, text)?;
    Ok(Listing { values, omitted: 0 })
}

pub fn create<T: Class>(cx: &Cx, prototype: Object, value: &T) -> Value {
    T::BRAND.create(cx, Some(prototype), value.pack().as_ref()).into()
}

/// What an object of the class holds.
pub fn find<T: Class>(cx: &Cx, value: Value) -> Option<T> {
    T::unpack(T::BRAND.find(cx, value)?).ok()
}

pub fn receiver<T: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Object> {
    T::BRAND.find(cx, args.this()).ok_or_else(|| {
        incompatible(cx, &format!("{}.prototype.{}", T::BRAND.name, callee_name(args)), args.this())
    })
}

/// What the receiver holds.
pub fn this<T: Class>(cx: &Cx, args: Args<'_>) -> JsResult<T> {
    T::unpack(receiver::<T>(cx, args)?).or_throw(cx)
}

/// Converts an operand, as `from` does with no options.
pub fn to<T: Class>(cx: &Cx, value: Value) -> JsResult<T> {
    find(cx, value).map_or_else(|| T::convert(cx, value, Value::UNDEFINED), Ok)
}

pub fn to_optional<T: Class>(cx: &Cx, value: Value) -> JsResult<Option<T>> {
    value.defined().map(|value| to(cx, value)).transpose()
}

/// The body of a constructor whose arguments `read` converts.
pub fn construct<T: Class>(
    cx: &Cx,
    args: Args<'_>,
    read: fn(&Cx, Args<'_>) -> JsResult<T>,
) -> JsResult<Value> {
    require_new(cx, args)?;
    let value = read(cx, args)?;
    Ok(create(cx, new_prototype(cx, args, T::PROTOTYPE)?, &value))
}

pub const fn from<T: Class>() -> Member {
    Member::method("from", 1, |cx, args| T::convert(cx, args.get(0), args.get(1))?.answer(cx))
}

/// The methods that every class ends with.
pub const fn conversions<T: Class>() -> [Member; 4] {
    [
        Member::method("toString", 0, |cx, args| {
            this::<T>(cx, args)?.show(Options::new(cx, args.get(0))?)?.answer(cx)
        }),
        Member::method("toLocaleString", 0, |cx, args| {
            receiver::<T>(cx, args)?;
            locale::format(cx, args)?.map_or_else(|| to_json::<T>(cx, args), Ok)
        }),
        Member::method("toJSON", 0, to_json::<T>),
        Member::method("valueOf", 0, |cx, _| {
            let name = T::BRAND.name;
            Err(type_error!(cx, "A {name} has no primitive value: use its methods to compare it or show it"))
        }),
    ]
}

fn to_json<T: Class>(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    this::<T>(cx, args)?.show(Options::none(cx))?.answer(cx)
}
