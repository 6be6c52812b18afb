//! Checking how a constructor or a method of a class was called.

use colobus_vm::{
    Args, Blueprint, Brand, Class, Cx, Intrinsic, JsResult, Object, Payload, Throw, type_error,
};

use super::{callee_name, incompatible, new_prototype};

/// The receiver of a method of a class.
#[inline]
pub fn class_this(cx: &Cx, args: Args<'_>, class: Class) -> JsResult<Object> {
    args.this().as_class(class).ok_or_else(|| wrong_class(cx, args, class))
}

#[cold]
fn wrong_class(cx: &Cx, args: Args<'_>, class: Class) -> Throw {
    incompatible(cx, &format!("{class:?}.prototype.{}", callee_name(args)), args.this())
}

/// Refuses a call without `new`.
#[inline]
pub fn require_new(cx: &Cx, args: Args<'_>) -> JsResult<()> {
    args.new_target()
        .map(drop)
        .ok_or_else(|| type_error!(cx, "Constructor {} requires 'new'", callee_name(args)))
}

/// The prototype of the object that `constructor`, which must be called with `new`, makes.
#[inline]
pub fn constructed_prototype(cx: &Cx, args: Args<'_>, constructor: Intrinsic) -> JsResult<Object> {
    require_new(cx, args)?;
    new_prototype(cx, args, constructor.prototype())
}

/// Like [`constructed_prototype`], for a class that is not the language's. `default` is its prototype.
pub fn added_prototype(cx: &Cx, args: Args<'_>, default: &'static Blueprint) -> JsResult<Object> {
    require_new(cx, args)?;
    new_prototype(cx, args, default)
}

/// The receiver, if it has the brand.
#[inline]
pub fn branded_this(cx: &Cx, args: Args<'_>, brand: &'static Brand) -> JsResult<Object> {
    brand.find(cx, args.this()).ok_or_else(|| super::incompatible(cx, super::callee_name(args), args.this()))
}

/// The receiver's payload, if it has the brand.
#[inline]
pub fn payload_this<T: 'static>(cx: &Cx, args: Args<'_>, brand: &'static Brand) -> JsResult<Payload<T>> {
    brand
        .payload(cx, args.this())
        .ok_or_else(|| super::incompatible(cx, super::callee_name(args), args.this()))
}
