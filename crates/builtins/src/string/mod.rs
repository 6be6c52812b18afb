//! [String objects](https://tc39.es/ecma262/#sec-string-objects).

pub mod case;
mod extract;
pub mod finder;
mod html;
pub mod iterator;
mod pattern;
mod repeat;
mod search;
pub mod substitution;
mod unicode;

use colobus_abi::{Inlinable, Types};
use colobus_vm::{
    AnyIntrinsic, Args, Blueprint, Body, Chars, Class, Cx, Intrinsic, JsResult, JsString, Member,
    MemberValue, Name, NativeDef, Object, Signature, StringBuilder, Value, leaf, range_error,
};
use smallvec::{SmallVec, smallvec};
use unicode::locale_compare;
pub use unicode::{advance, code_points};

use crate::operations::iterator_state::iterator_method;
use crate::operations::{coercible_this, primitive_this, wrap_if_constructing};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("String", 1, construct).inlined(Inlinable::String),
    &[&[
        Member::prototype(Intrinsic::StringPrototype),
        Member::inlined("fromCharCode", 1, from_char_code, Inlinable::StringFromCharCode),
        Member::native(
            leaf!("fromCodePoint", 1, Signature::pure(&[Types::NUMBER], Types::STRING), from_code_point)
                .inlined(Inlinable::StringFromCodePoint),
        ),
        Member::method("raw", 1, raw),
    ]],
);

pub static PROTOTYPE: Blueprint = Blueprint {
    parent: Some(AnyIntrinsic::Standard(Intrinsic::ObjectPrototype)),
    body: Body::Custom(|cx, parent| Object::new(cx, Class::String, parent, &[Name::Empty.value(cx)])),
    members: &[METHODS, html::METHODS],
};

const POSITION: Types = Types::NUMBER.union(Types::UNDEFINED);
const NEEDLE: &[Types] = &[Types::STRING, POSITION];
const SPAN: &[Types] = &[POSITION, POSITION];

const fn of_string(parameters: &'static [Types], result: Types) -> Signature {
    Signature::of_primitive(Types::STRING, parameters, result)
}

const METHODS: &[Member] = &[
    Member::intrinsic("constructor", Intrinsic::String),
    Member::native(leaf!(
        "at",
        1,
        of_string(&[POSITION], Types::STRING.union(Types::UNDEFINED)),
        extract::at
    )),
    Member::native(
        leaf!("charAt", 1, of_string(&[POSITION], Types::STRING), extract::char_at)
            .inlined(Inlinable::StringCharAt),
    ),
    Member::inlined("charCodeAt", 1, extract::char_code_at, Inlinable::StringCharCodeAt),
    Member::native(
        leaf!(
            "codePointAt",
            1,
            of_string(&[POSITION], Types::INT32.union(Types::UNDEFINED)),
            extract::code_point_at
        )
        .inlined(Inlinable::StringCodePointAt),
    ),
    Member::method("concat", 1, concat),
    Member::native(leaf!("endsWith", 1, of_string(NEEDLE, Types::BOOLEAN), search::ends_with)),
    Member::native(leaf!("includes", 1, of_string(NEEDLE, Types::BOOLEAN), search::includes)),
    Member::native(leaf!("indexOf", 1, of_string(NEEDLE, Types::INT32), search::index_of)),
    Member::method("isWellFormed", 0, unicode::is_well_formed),
    Member::native(leaf!("lastIndexOf", 1, of_string(NEEDLE, Types::INT32), search::last_index_of)),
    Member::method("localeCompare", 1, locale_compare),
    Member::method("match", 1, |cx, args| pattern::with_reg_exp(cx, args, Name::SymbolMatch)),
    Member::method("matchAll", 1, |cx, args| pattern::with_reg_exp(cx, args, Name::SymbolMatchAll)),
    Member::method("normalize", 0, unicode::normalize),
    Member::method("padEnd", 1, |cx, args| repeat::pad(cx, args, Side::End)),
    Member::method("padStart", 1, |cx, args| repeat::pad(cx, args, Side::Start)),
    Member::method("repeat", 1, repeat::repeat),
    Member::method("replace", 2, |cx, args| pattern::replace(cx, args, false)),
    Member::method("replaceAll", 2, |cx, args| pattern::replace(cx, args, true)),
    Member::method("search", 1, |cx, args| pattern::with_reg_exp(cx, args, Name::SymbolSearch)),
    Member::native(leaf!("slice", 2, of_string(SPAN, Types::STRING), extract::slice)),
    Member::method("split", 2, pattern::split),
    Member::native(leaf!("substr", 2, of_string(SPAN, Types::STRING), extract::substr)),
    Member::native(leaf!("substring", 2, of_string(SPAN, Types::STRING), extract::substring)),
    Member::native(leaf!("startsWith", 1, of_string(NEEDLE, Types::BOOLEAN), search::starts_with)),
    Member::native(leaf!("toString", 0, of_string(&[], Types::STRING), |cx, args| primitive_this(
        cx,
        args,
        Class::String
    ))),
    Member::method("toWellFormed", 0, unicode::to_well_formed),
    Member::native(leaf!("trim", 0, of_string(&[], Types::STRING), |cx, args| extract::trim(
        cx,
        args,
        &[Side::Start, Side::End]
    ))),
    Member::native(leaf!("trimStart", 0, of_string(&[], Types::STRING), |cx, args| extract::trim(
        cx,
        args,
        &[Side::Start]
    ))),
    Member::new("trimLeft", MemberValue::Alias("trimStart")),
    Member::native(leaf!("trimEnd", 0, of_string(&[], Types::STRING), |cx, args| extract::trim(
        cx,
        args,
        &[Side::End]
    ))),
    Member::new("trimRight", MemberValue::Alias("trimEnd")),
    Member::method("toLocaleLowerCase", 0, case::to_lower_case),
    Member::method("toLocaleUpperCase", 0, case::to_upper_case),
    Member::native(leaf!("toLowerCase", 0, of_string(&[], Types::STRING), case::to_lower_case)),
    Member::native(leaf!("toUpperCase", 0, of_string(&[], Types::STRING), case::to_upper_case)),
    Member::native(leaf!("valueOf", 0, of_string(&[], Types::STRING), |cx, args| primitive_this(
        cx,
        args,
        Class::String
    ))),
    Member::native(iterator_method!("[Symbol.iterator]", String, Values, iterator::create))
        .keyed(Name::SymbolIterator),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    End,
}

/// The receiver of a generic method, as a string.
#[inline]
fn this_string(cx: &Cx, args: Args<'_>) -> JsResult<JsString> {
    args.this().as_string().map_or_else(|| coercible_this(cx, args, "String")?.to_js_string(cx), Ok)
}

/// An integer clamped to `0..=length`, or `default` for undefined.
#[inline]
fn clamped_position(cx: &Cx, position: Value, length: usize, default: usize) -> JsResult<usize> {
    match position.as_int32() {
        Some(int) => Ok(length.min(int.max(0) as usize)),
        None if position.is_undefined() => Ok(default),
        None => Ok(position.to_length(cx)?.min(length as u64) as usize),
    }
}

/// <https://tc39.es/ecma262/#sec-string-constructor-string-value>
fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let string = match args.get(0).as_symbol() {
        Some(symbol) if args.new_target().is_none() => crate::symbol::descriptive_string(cx, symbol)?,
        _ if args.is_empty() => JsString::empty(cx),
        _ => args.get(0).to_js_string(cx)?,
    };
    wrap_if_constructing(cx, args, string.into())
}

/// <https://tc39.es/ecma262/#sec-string.fromcharcode>
fn from_char_code(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut units: SmallVec<[u16; 16]> = smallvec![0; args.len()];
    for (unit, code) in units.iter_mut().zip(args.from(0)) {
        *unit = code.as_int32().map_or_else(|| code.to_int32(cx), Ok)? as u16;
    }
    Ok(JsString::new(cx, Chars::Utf16(&units)).into())
}

/// <https://tc39.es/ecma262/#sec-string.fromcodepoint>
fn from_code_point(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    if let Some(unit) =
        args.get(0).as_int32().and_then(|code| u16::try_from(code).ok()).filter(|_| args.len() == 1)
    {
        return Ok(JsString::from_unit(cx, unit).into());
    }
    let mut units = SmallVec::<[u16; 16]>::with_capacity(args.len());
    for code in args.from(0) {
        let number = code.to_number(cx)?;
        let point = (number as u32).min(char::MAX.into());
        if f64::from(point) != number {
            return Err(range_error!(cx, "Invalid code point {}", cx.describe(*code)));
        }
        match char::from_u32(point).filter(|_| point > 0xffff) {
            Some(letter) => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
            None => units.push(point as u16),
        }
    }
    Ok(JsString::new(cx, Chars::Utf16(&units)).into())
}

/// <https://tc39.es/ecma262/#sec-string.raw>
fn raw(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let literals = args.get(0).to_object(cx)?.get(cx, "raw")?.to_object(cx)?;
    let (mut text, mut substitutions) = (StringBuilder::new(), args.from(1).iter());
    for index in 0..literals.length(cx)? {
        cx.poll()?;
        if index > 0
            && let Some(substitution) = substitutions.next()
        {
            text.append_string(cx, substitution.to_js_string(cx)?)?;
        }
        text.append_string(cx, literals.get(cx, index)?.to_js_string(cx)?)?;
    }
    Ok(text.finish(cx)?.into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.concat>
fn concat(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let first = this_string(cx, args)?;
    Ok(args.from(0).iter().try_fold(first, |text, next| text.concat(cx, next.to_js_string(cx)?))?.into())
}
