//! [String objects](https://tc39.es/ecma262/#sec-string-objects).

mod case;
#[cfg(feature = "intl")]
mod collate;
mod extract;
mod finder;
mod html;
pub mod iterator;
mod pattern;
mod repeat;
mod search;
pub mod substitution;
mod unicode;

use colobus_abi::Inlinable;
use colobus_vm::{
    AnyIntrinsic, Args, Blueprint, Body, Chars, Class, Cx, Intrinsic, JsResult, JsString, Member,
    MemberValue, Name, NativeDef, Object, StringBuilder, Value, range_error,
};
#[cfg(feature = "intl")]
use collate::locale_compare;
#[cfg(not(feature = "intl"))]
use unicode::locale_compare;
pub use unicode::{advance, code_points};

use crate::operations::{coercible_this, primitive_this, wrap_if_constructing};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("String", 1, construct).inlined(Inlinable::String),
    &[&[
        Member::prototype(Intrinsic::StringPrototype),
        Member::inlined("fromCharCode", 1, from_char_code, Inlinable::StringFromCharCode),
        Member::method("fromCodePoint", 1, from_code_point),
        Member::method("raw", 1, raw),
    ]],
);

pub static PROTOTYPE: Blueprint = Blueprint {
    parent: Some(AnyIntrinsic::Standard(Intrinsic::ObjectPrototype)),
    body: Body::Custom(|cx, parent| Object::new(cx, Class::String, parent, &[Name::Empty.value(cx)])),
    members: &[METHODS, html::METHODS],
};

const METHODS: &[Member] = &[
    Member::intrinsic("constructor", Intrinsic::String),
    Member::method("at", 1, extract::at),
    Member::inlined("charAt", 1, extract::char_at, Inlinable::StringCharAt),
    Member::inlined("charCodeAt", 1, extract::char_code_at, Inlinable::StringCharCodeAt),
    Member::inlined("codePointAt", 1, extract::code_point_at, Inlinable::StringCodePointAt),
    Member::method("concat", 1, concat),
    Member::method("endsWith", 1, search::ends_with),
    Member::method("includes", 1, search::includes),
    Member::method("indexOf", 1, search::index_of),
    Member::method("isWellFormed", 0, unicode::is_well_formed),
    Member::method("lastIndexOf", 1, search::last_index_of),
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
    Member::method("slice", 2, extract::slice),
    Member::method("split", 2, pattern::split),
    Member::method("substr", 2, extract::substr),
    Member::method("substring", 2, extract::substring),
    Member::method("startsWith", 1, search::starts_with),
    Member::method("toString", 0, |cx, args| primitive_this(cx, args, Class::String)),
    Member::method("toWellFormed", 0, unicode::to_well_formed),
    Member::method("trim", 0, |cx, args| extract::trim(cx, args, &[Side::Start, Side::End])),
    Member::method("trimStart", 0, |cx, args| extract::trim(cx, args, &[Side::Start])),
    Member::new("trimLeft", MemberValue::Alias("trimStart")),
    Member::method("trimEnd", 0, |cx, args| extract::trim(cx, args, &[Side::End])),
    Member::new("trimRight", MemberValue::Alias("trimEnd")),
    Member::method("toLocaleLowerCase", 0, case::to_lower_case),
    Member::method("toLocaleUpperCase", 0, case::to_upper_case),
    Member::method("toLowerCase", 0, case::to_lower_case),
    Member::method("toUpperCase", 0, case::to_upper_case),
    Member::method("valueOf", 0, |cx, args| primitive_this(cx, args, Class::String)),
    Member::method("[Symbol.iterator]", 0, iterator::create).keyed(Name::SymbolIterator),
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
    position.defined().map_or(Ok(default), |position| Ok(position.to_length(cx)?.min(length as u64) as usize))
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
    let mut units = smallvec::SmallVec::<[u16; 16]>::with_capacity(args.len());
    for code in args.from(0) {
        units.push(code.to_int32(cx)? as u16);
    }
    Ok(JsString::new(cx, Chars::Utf16(&units)).into())
}

/// <https://tc39.es/ecma262/#sec-string.fromcodepoint>
fn from_code_point(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let mut text = StringBuilder::new();
    for code in args.from(0) {
        let number = code.to_number(cx)?;
        if f64::from((number as u32).min(char::MAX.into())) != number {
            return Err(range_error!(cx, "Invalid code point {}", cx.describe(*code)));
        }
        text.push_code_point(number as u32);
    }
    Ok(text.finish(cx)?.into())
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
