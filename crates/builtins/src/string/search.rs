//! The methods that look for one string in another.

use colobus_vm::{Args, Chars, Cx, JsResult, Value, type_error};

use super::finder::{find, find_last};
use super::{clamped_position, this_string};
use crate::operations::callee_name;
use crate::regexp::is_reg_exp;

/// The receiver, and a first argument that must not be a RegExp.
#[inline(always)]
fn text_and_needle<'a>(cx: &'a Cx, args: Args<'_>) -> JsResult<(Chars<'a>, Chars<'a>)> {
    let text = this_string(cx, args)?;
    if is_reg_exp(cx, args.get(0))? {
        let method = callee_name(args);
        return Err(type_error!(
            cx,
            "First argument to String.prototype.{method} must not be a regular expression"
        ));
    }
    Ok((text.chars(cx)?, args.get(0).to_js_string(cx)?.chars(cx)?))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.indexof>
#[inline]
pub fn index_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (text, needle) = (this_string(cx, args)?, args.get(0).to_js_string(cx)?);
    let start = clamped_position(cx, args.get(1), text.len(), 0)?;
    Ok(find(cx, text.chars(cx)?, needle.chars(cx)?, start)?.map_or(Value::int32(-1), Value::from))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.lastindexof>
pub fn last_index_of(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (text, needle) = (this_string(cx, args)?, args.get(0).to_js_string(cx)?);
    // The minimum of NaN and a number is the number.
    let last = args.get(1).to_number(cx)?.min(text.len() as f64) as usize;
    let searched = text.chars(cx)?.slice(0..text.len().min(last + needle.len()));
    Ok(find_last(cx, searched, needle.chars(cx)?)?.map_or(Value::int32(-1), Value::from))
}

/// <https://tc39.es/ecma262/#sec-string.prototype.includes>
#[inline]
pub fn includes(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (text, needle) = text_and_needle(cx, args)?;
    Ok(find(cx, text, needle, clamped_position(cx, args.get(1), text.len(), 0)?)?.is_some().into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.startswith>
#[inline]
pub fn starts_with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (text, needle) = text_and_needle(cx, args)?;
    let start = clamped_position(cx, args.get(1), text.len(), 0)?;
    Ok(text.slice(start..text.len().min(start + needle.len())).equals(cx, needle)?.into())
}

/// <https://tc39.es/ecma262/#sec-string.prototype.endswith>
#[inline]
pub fn ends_with(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (text, needle) = text_and_needle(cx, args)?;
    let end = clamped_position(cx, args.get(1), text.len(), text.len())?;
    Ok(text.slice(end.saturating_sub(needle.len())..end).equals(cx, needle)?.into())
}
