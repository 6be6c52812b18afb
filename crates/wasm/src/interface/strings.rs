//! [The string built-ins](https://webassembly.github.io/spec/js-api/#builtins-js-string). Each is a native, which is
//! imported like any function, but for its exceptions being traps.

use colobus_vm::{Args, Chars, Cx, JsResult, JsString, NativeDef, NativeFn, Throw, Value};
use wasmtime::wasmparser::types::{CoreTypeId, TypesRef};
use wasmtime::wasmparser::{CompositeInnerType, GlobalType, HeapType, RefType, StorageType, ValType};
use wasmtime::{ArrayRef, RootScope, Rooted, Val};

use super::errors::RUNTIME_ERROR;
use crate::calls::failure::OrThrow;
use crate::group::Group;
use crate::values::{group_of, to_wasm};

#[derive(Clone, Copy)]
enum Type {
    I32,
    /// `externref`
    Any,
    /// `(ref extern)`
    Text,
    /// `(ref null (array (mut i16)))`
    Units,
}
use Type::*;

pub struct Builtin {
    pub def: NativeDef,
    parameters: &'static [Type],
    result: Type,
}

const fn builtin(name: &'static str, parameters: &'static [Type], result: Type, call: NativeFn) -> Builtin {
    Builtin { def: NativeDef::new(name, parameters.len() as u8, call), parameters, result }
}

static BUILTINS: [Builtin; 13] = [
    builtin("cast", &[Any], Text, |cx, args| string(cx, args.get(0)).map(Value::from)),
    builtin("test", &[Any], I32, |_, args| Ok(args.get(0).is_string().into())),
    builtin("fromCharCodeArray", &[Units, I32, I32], Text, from_char_code_array),
    builtin("intoCharCodeArray", &[Any, Units, I32], I32, into_char_code_array),
    builtin("fromCharCode", &[I32], Text, |cx, args| {
        Ok(JsString::from_unit(cx, index(args, 0) as u16).into())
    }),
    builtin("fromCodePoint", &[I32], Text, from_code_point),
    builtin("charCodeAt", &[Any, I32], I32, |cx, args| Ok(Value::int32(unit_at(cx, args)?.0.into()))),
    builtin("codePointAt", &[Any, I32], I32, code_point_at),
    builtin("length", &[Any], I32, |cx, args| Ok(string(cx, args.get(0))?.len().into())),
    builtin("concat", &[Any, Any], Text, |cx, args| {
        Ok(string(cx, args.get(0))?.concat(cx, string(cx, args.get(1))?)?.into())
    }),
    builtin("substring", &[Any, I32, I32], Text, substring),
    builtin("equals", &[Any, Any], I32, equals),
    builtin("compare", &[Any, Any], I32, compare),
];

pub fn find(module: &str, name: &str) -> Option<&'static Builtin> {
    if module == "wasm:js-string" { BUILTINS.iter().find(|builtin| builtin.def.name == name) } else { None }
}

pub fn fits_constant(global: GlobalType) -> bool {
    !global.mutable && [RefType::EXTERN, RefType::EXTERNREF].map(ValType::Ref).contains(&global.content_type)
}

/// A type that has no relatives. Any other is a different type, whatever it looks like.
fn plain_type<'a>(types: TypesRef<'a>, id: CoreTypeId) -> Option<&'a CompositeInnerType> {
    let ty = types.get(id).filter(|ty| ty.is_final && ty.supertype_idx.is_none())?;
    (types.rec_group_elements(types.rec_group_id_of(id)).len() == 1).then_some(&ty.composite_type.inner)
}

impl Builtin {
    pub fn fits(&self, types: TypesRef<'_>, id: CoreTypeId) -> bool {
        let Some(CompositeInnerType::Func(function)) = plain_type(types, id) else { return false };
        let all_fit = |wanted: &[Type], given: &[ValType]| {
            wanted.len() == given.len()
                && wanted.iter().zip(given).all(|(wanted, &given)| wanted.fits(types, given))
        };
        all_fit(self.parameters, function.params()) && all_fit(&[self.result], function.results())
    }
}

impl Type {
    fn fits(self, types: TypesRef<'_>, given: ValType) -> bool {
        match (self, given) {
            (I32, _) => given == ValType::I32,
            (Any, _) => given == ValType::EXTERNREF,
            (Text, _) => given == ValType::Ref(RefType::EXTERN),
            (Units, ValType::Ref(reference)) if reference.is_nullable() => {
                let HeapType::Concrete(index) = reference.heap_type() else { return false };
                let array = index.as_core_type_id().and_then(|id| plain_type(types, id));
                matches!(array, Some(CompositeInnerType::Array(it)) if it.0.mutable && it.0.element_type == StorageType::I16)
            }
            (Units, _) => false,
        }
    }
}

#[cold]
fn trap(cx: &Cx, message: &str) -> Throw {
    RUNTIME_ERROR.throw(cx, message)
}

fn string(cx: &Cx, value: Value) -> JsResult<JsString> {
    value.as_string().ok_or_else(|| trap(cx, "illegal cast"))
}

/// An `i32`, as unsigned.
fn index(args: Args<'_>, position: usize) -> usize {
    args.get(position).as_int32().unwrap_or_default() as u32 as usize
}

/// The code unit, and the next.
fn unit_at(cx: &Cx, args: Args<'_>) -> JsResult<(u16, Option<u16>)> {
    let chars = string(cx, args.get(0))?.chars(cx)?;
    let unit = chars.get(index(args, 1)).ok_or_else(|| trap(cx, "string offset out of bounds"))?;
    Ok((unit, chars.get(index(args, 1) + 1)))
}

fn code_point_at(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (unit, next) = unit_at(cx, args)?;
    let decoded = char::decode_utf16([unit].into_iter().chain(next)).next().and_then(Result::ok);
    Ok(decoded.map_or(u32::from(unit), u32::from).into())
}

fn from_code_point(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let point = index(args, 0) as u32;
    if let Ok(unit) = u16::try_from(point) {
        return Ok(JsString::from_unit(cx, unit).into());
    }
    let letter = char::from_u32(point).ok_or_else(|| trap(cx, &format!("Invalid code point {point}")))?;
    Ok(JsString::new(cx, Chars::Utf16(letter.encode_utf16(&mut [0; 2]))).into())
}

fn substring(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let text = string(cx, args.get(0))?;
    let end = index(args, 2).min(text.len());
    text.substring(cx, index(args, 1).min(end)..end).map(Value::from)
}

fn equals(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    for operand in args.from(0).iter().filter(|operand| !operand.is_null()) {
        string(cx, *operand)?;
    }
    args.get(0).strict_equals(cx, args.get(1)).map(Value::from)
}

fn compare(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (first, second) = (string(cx, args.get(0))?, string(cx, args.get(1))?);
    Ok(Value::int32(first.chars(cx)?.compare(cx, second.chars(cx)?)? as i32))
}

/// Calls `work` with an array of code units that has at least `end` of them.
fn with_array<T>(
    cx: &Cx,
    array: Value,
    end: usize,
    work: impl FnOnce(Group, Rooted<ArrayRef>) -> JsResult<T>,
) -> JsResult<T> {
    let group = group_of(cx, array).ok_or_else(|| trap(cx, "dereferencing a null pointer"))?;
    let _scope = RootScope::new(group);
    let array =
        *to_wasm(cx, group, array, &wasmtime::ValType::ARRAYREF)?.unwrap_anyref().expect("it is not null");
    let array = array.unwrap_array(group).or_throw(cx, group)?;
    if end > array.len(group).or_throw(cx, group)? as usize {
        return Err(trap(cx, "array element access out of bounds"));
    }
    work(group, array)
}

fn from_char_code_array(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (start, end) = (index(args, 1), index(args, 2));
    with_array(cx, args.get(0), end, |group, array| {
        let len = end.checked_sub(start).ok_or_else(|| trap(cx, "array element access out of bounds"))?;
        JsString::check_length(cx, len)?;
        cx.reserve(len * 2)?;
        let mut units = Vec::with_capacity(len);
        for position in start..end {
            cx.poll()?;
            units.push(array.get(group, position as u32).or_throw(cx, group)?.unwrap_i32() as u16);
        }
        JsString::try_new(cx, Chars::Utf16(&units)).map(Value::from)
    })
}

fn into_char_code_array(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (text, start) = (string(cx, args.get(0))?, index(args, 2));
    with_array(cx, args.get(1), start + text.len(), |group, array| {
        for (position, unit) in (start..).zip(text.chars(cx)?.iter()) {
            cx.poll()?;
            array.set(group, position as u32, Val::I32(unit.into())).or_throw(cx, group)?;
        }
        Ok(text.len().into())
    })
}
