//! Values between JavaScript and a store.
//!
//! They go by way of a [`Portable`], which belongs to no store. Only [`coerce`] can run a script, and only [`lower`] and
//! [`lift`] use the store. A [`Val`] is good until the innermost `RootScope` of its store ends.

use std::rc::Rc;

use colobus_vm::{BigInt, Brand, Cx, JsResult, Throw, Trace, Tracer, Value, type_error};
use wasmtime::{AnyRef, ExternRef, HeapType, I31, Ref, RefType, Rooted, Val, ValRaw, ValType};

use crate::calls::Export;
use crate::calls::failure::OrThrow;
use crate::group::{Group, Identity, Root};
use crate::interface::exception;

#[derive(Clone, Copy)]
pub enum Portable {
    /// Of a number or a vector.
    Bits(u128),
    Null,
    /// What a reference is to JavaScript. That of an exception is what was thrown, which may be null.
    Reference(Value),
}

/// A struct or an array, as scripts see it.
static OBJECT: Brand = Brand::new("WebAssembly object", 1);

pub struct Opaque {
    pub group: Group,
    identity: Rc<Identity>,
}

impl Trace for Opaque {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.group.trace(tracer);
    }
}

/// The group of a struct or an array.
pub fn group_of(cx: &Cx, value: Value) -> Option<Group> {
    OBJECT.payload::<Opaque>(cx, value).map(|opaque| opaque.group)
}

/// Whether a value of the type can be a struct or an array, other than as an `externref`.
pub fn may_be_object(ty: &ValType) -> bool {
    ty.as_ref().is_some_and(|ty| matches!(ty.heap_type().top(), HeapType::Any))
}

/// Whether JavaScript has values of the type.
pub fn is_visible(ty: &ValType) -> bool {
    !ty.is_v128() && !ty.as_ref().is_some_and(|ty| matches!(ty.heap_type().top(), HeapType::Exn))
}

#[cold]
pub fn throw_invisible(cx: &Cx, ty: &ValType) -> Throw {
    type_error!(cx, "JavaScript has no values of the WebAssembly type {ty}")
}

#[derive(Clone, Copy)]
pub enum NumberType {
    I32,
    I64,
    F32,
    F64,
}

impl NumberType {
    pub fn of(ty: &ValType) -> Option<NumberType> {
        match ty {
            ValType::I32 => Some(NumberType::I32),
            ValType::I64 => Some(NumberType::I64),
            ValType::F32 => Some(NumberType::F32),
            ValType::F64 => Some(NumberType::F64),
            ValType::V128 | ValType::Ref(_) => None,
        }
    }

    #[inline(always)]
    pub fn encode(self, cx: &Cx, value: Value) -> JsResult<ValRaw> {
        Ok(match self {
            NumberType::I32 => ValRaw::i32(value.to_int32(cx)?),
            NumberType::I64 => ValRaw::u64(value.to_bigint(cx)?.low_bits()),
            NumberType::F32 => ValRaw::f32((value.to_number(cx)? as f32).to_bits()),
            NumberType::F64 => ValRaw::f64(value.to_number(cx)?.to_bits()),
        })
    }

    #[inline(always)]
    pub fn decode(self, cx: &Cx, raw: &ValRaw) -> Value {
        match self {
            NumberType::I32 => Value::int32(raw.get_i32()),
            NumberType::I64 => BigInt::from_i128(cx, raw.get_i64().into()).into(),
            NumberType::F32 => Value::number(f32::from_bits(raw.get_f32()).into()),
            NumberType::F64 => Value::number(f64::from_bits(raw.get_f64())),
        }
    }
}

/// The part of [ToWebAssemblyValue](https://webassembly.github.io/spec/js-api/#towebassemblyvalue) that needs no store.
pub fn coerce(cx: &Cx, value: Value, ty: &ValType) -> JsResult<Portable> {
    match NumberType::of(ty) {
        Some(number) => Ok(Portable::Bits(number.encode(cx, value)?.get_u64().into())),
        None if !is_visible(ty) => Err(throw_invisible(cx, ty)),
        None if value.is_null() => Ok(Portable::Null),
        None => Ok(Portable::Reference(value)),
    }
}

/// The part of [ToJSValue](https://webassembly.github.io/spec/js-api/#tojsvalue) that needs no store.
pub fn reveal(cx: &Cx, value: Portable, ty: &ValType) -> JsResult<Value> {
    match (value, NumberType::of(ty)) {
        (Portable::Bits(bits), Some(number)) => Ok(number.decode(cx, &ValRaw::u64(bits as u64))),
        (Portable::Null, _) if is_visible(ty) => Ok(Value::NULL),
        (Portable::Reference(value), _) if is_visible(ty) => Ok(value),
        _ => Err(throw_invisible(cx, ty)),
    }
}

/// [DefaultValue](https://webassembly.github.io/spec/js-api/#defaultvalue)
pub fn default(ty: &ValType) -> Portable {
    match ty {
        ValType::Ref(ty) if ty.is_nullable() && ty.heap_type().is_extern() => {
            Portable::Reference(Value::UNDEFINED)
        }
        ValType::Ref(_) => Portable::Null,
        _ => Portable::Bits(0),
    }
}

/// The result has the type.
pub fn lower(cx: &Cx, group: Group, value: Portable, ty: &ValType) -> JsResult<Val> {
    match (value, ty) {
        (Portable::Bits(bits), ValType::I32) => Ok(Val::I32(bits as i32)),
        (Portable::Bits(bits), ValType::I64) => Ok(Val::I64(bits as i64)),
        (Portable::Bits(bits), ValType::F32) => Ok(Val::F32(bits as u32)),
        (Portable::Bits(bits), ValType::F64) => Ok(Val::F64(bits as u64)),
        (Portable::Bits(bits), ValType::V128) => Ok(Val::V128(bits.into())),
        (Portable::Null, ValType::Ref(ty)) if ty.is_nullable() => Ok(Val::null_ref(ty.heap_type())),
        (Portable::Reference(value), ValType::Ref(ty)) => {
            lower_reference(cx, group, value, ty).map(Val::from)
        }
        _ => Err(throw_mismatch(cx, Value::NULL, ty)),
    }
}

#[cold]
fn throw_mismatch(cx: &Cx, value: Value, ty: &dyn std::fmt::Display) -> Throw {
    type_error!(cx, "{} is not a value of the WebAssembly type {ty}", cx.describe(value))
}

fn lower_reference(cx: &Cx, group: Group, value: Value, ty: &RefType) -> JsResult<Ref> {
    let reference = match ty.heap_type().top() {
        HeapType::Func => {
            Export::of(cx, value).ok_or_else(|| throw_mismatch(cx, value, ty))?;
            Ref::Func(Some(group.import_export(cx, value)?))
        }
        HeapType::Exn => Ref::Exn(Some(exception::lower_exception(cx, group, value)?)),
        HeapType::Extern => Ref::Extern(Some(match as_native(cx, group, value) {
            Some(native) => ExternRef::convert_any(group, native).or_throw(cx, group)?,
            None => group.new_extern(cx, value)?,
        })),
        _ => Ref::Any(Some(match as_native(cx, group, value) {
            Some(native) => native,
            None if group_of(cx, value).is_some() => {
                return Err(type_error!(
                    cx,
                    "A struct or an array cannot be given to an instance that is not linked to its own"
                ));
            }
            None => AnyRef::convert_extern(group, group.new_extern(cx, value)?).or_throw(cx, group)?,
        })),
    };
    if ty.heap_type().is_top() || reference.matches_ty(group, ty).or_throw(cx, group)? {
        Ok(reference)
    } else {
        Err(throw_mismatch(cx, value, ty))
    }
}

/// A small integer, or one of the store's own objects.
fn as_native(cx: &Cx, group: Group, value: Value) -> Option<Rooted<AnyRef>> {
    if let Some(number) = value.as_number() {
        return Some(AnyRef::from_i31(group, I31::new_i32(Value::number(number).as_int32()?)?));
    }
    let opaque = OBJECT.payload::<Opaque>(cx, value).filter(|opaque| opaque.group == group)?;
    let Root::Object(root) = &opaque.identity.root else { return None };
    Some(root.to_rooted(group))
}

pub fn lift(cx: &Cx, group: Group, value: Val) -> JsResult<Portable> {
    Ok(match value {
        Val::I32(int) => Portable::Bits((int as u32).into()),
        Val::I64(int) => Portable::Bits((int as u64).into()),
        Val::F32(bits) => Portable::Bits(bits.into()),
        Val::F64(bits) => Portable::Bits(bits.into()),
        Val::V128(bits) => Portable::Bits(bits.into()),
        Val::FuncRef(Some(func)) => Portable::Reference(group.export_function(cx, func, None)?),
        Val::ExnRef(Some(thrown)) => Portable::Reference(exception::lift_exception(cx, group, thrown)?),
        Val::ExternRef(Some(reference)) => Portable::Reference(lift_extern(cx, group, reference)?),
        Val::AnyRef(Some(reference)) => {
            let reference = ExternRef::convert_any(group, reference).or_throw(cx, group)?;
            Portable::Reference(lift_extern(cx, group, reference)?)
        }
        _ => Portable::Null,
    })
}

fn lift_extern(cx: &Cx, group: Group, reference: Rooted<ExternRef>) -> JsResult<Value> {
    if let Some(value) = group.extern_value(reference) {
        return Ok(value);
    }
    let native = AnyRef::convert_extern(group, reference).or_throw(cx, group)?;
    if let Some(int) = native.as_i31(group).or_throw(cx, group)? {
        return Ok(Value::int32(int.get_i32()));
    }
    let root = Root::Object(native.to_owned_rooted(group).or_throw(cx, group)?);
    if let Some(wrapper) = group.wrapper_of(cx, &root)? {
        return Ok(wrapper.into());
    }
    let identity = Identity::new(root);
    let opaque = cx.new_payload(|| Opaque { group, identity: identity.clone() });
    let wrapper = OBJECT.create(cx, None, &[Value::cell(opaque)]);
    wrapper.prevent_extensions(cx)?;
    group.set_wrapper(cx, &identity, wrapper)?;
    Ok(wrapper.into())
}

pub fn to_wasm(cx: &Cx, group: Group, value: Value, ty: &ValType) -> JsResult<Val> {
    lower(cx, group, coerce(cx, value, ty)?, ty)
}

pub fn to_js(cx: &Cx, group: Group, value: Val, ty: &ValType) -> JsResult<Value> {
    reveal(cx, lift(cx, group, value)?, ty)
}
