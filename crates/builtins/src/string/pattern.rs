//! The methods that take a string or a RegExp, and leave the work to a RegExp if they are given one.

use colobus_vm::{Args, Cx, GcVec, JsResult, JsString, Name, Value, type_error};

use super::finder::find;
use super::iterator::split_characters;
use super::substitution::{Replacement, Replacer};
use crate::operations::{array_of, callee_name, coercible_this};
use crate::regexp;

/// Refuses a RegExp that is not global.
fn check_global(cx: &Cx, args: Args<'_>) -> JsResult<()> {
    if !regexp::is_reg_exp(cx, args.get(0))? {
        return Ok(());
    }
    let flags = args.get(0).get(cx, Name::Flags)?;
    if flags.is_nullish()
        || flags.to_js_string(cx)?.chars(cx)?.position(cx, |flag| flag == u16::from(b'g'))?.is_none()
    {
        let method = callee_name(args);
        return Err(type_error!(cx, "String.prototype.{method} called with a non-global RegExp argument"));
    }
    Ok(())
}

/// Calls the first argument's method, if it is an object that has one.
#[inline]
fn delegate(cx: &Cx, args: Args<'_>, method: Name, arguments: &[Value]) -> JsResult<Option<Value>> {
    let pattern = args.get(0);
    if !pattern.is_object() {
        return Ok(None);
    }
    if let Some(result) = regexp::call_original(cx, pattern, method, arguments) {
        return result.map(Some);
    }
    pattern.get_method(cx, method)?.map(|method| cx.call(method, pattern, arguments)).transpose()
}

/// [`match`](https://tc39.es/ecma262/#sec-string.prototype.match),
/// [`matchAll`](https://tc39.es/ecma262/#sec-string.prototype.matchall) and
/// [`search`](https://tc39.es/ecma262/#sec-string.prototype.search).
#[inline]
pub fn with_reg_exp(cx: &Cx, args: Args<'_>, method: Name) -> JsResult<Value> {
    let (this, is_global) = (coercible_this(cx, args, "String")?, method == Name::SymbolMatchAll);
    if is_global {
        check_global(cx, args)?;
    }
    if let Some(result) = delegate(cx, args, method, &[this])? {
        return Ok(result);
    }
    let string = this.to_js_string(cx)?;
    let flags = if is_global { JsString::from_unit(cx, b'g'.into()).into() } else { Value::UNDEFINED };
    Value::from(regexp::create(cx, args.get(0), flags)?).invoke(cx, method, &[string.into()])
}

/// [`replace`](https://tc39.es/ecma262/#sec-string.prototype.replace) and
/// [`replaceAll`](https://tc39.es/ecma262/#sec-string.prototype.replaceall).
pub fn replace(cx: &Cx, args: Args<'_>, is_global: bool) -> JsResult<Value> {
    let this = coercible_this(cx, args, "String")?;
    if is_global {
        check_global(cx, args)?;
    }
    if let Some(result) = delegate(cx, args, Name::SymbolReplace, &[this, args.get(1)])? {
        return Ok(result);
    }
    let (string, needle) = (this.to_js_string(cx)?, args.get(0).to_js_string(cx)?);
    let (mut replacer, mut start) = (Replacer::new(string, Replacement::new(cx, args.get(1))?), 0);
    while let Some(position) = find(cx, string.chars(cx)?, needle.chars(cx)?, start)? {
        replacer.replace(cx, &(needle, position))?;
        if !is_global {
            break;
        }
        start = position + needle.len().max(1);
    }
    replacer.finish(cx)
}

/// <https://tc39.es/ecma262/#sec-string.prototype.split>
pub fn split(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let this = coercible_this(cx, args, "String")?;
    if let Some(result) = delegate(cx, args, Name::SymbolSplit, &[this, args.get(1)])? {
        return Ok(result);
    }
    let (string, limit) = (this.to_js_string(cx)?, regexp::split_limit(cx, args.get(1))?);
    let (chars, separator) = (string.chars(cx)?, args.get(0).to_js_string(cx)?.chars(cx)?);
    if separator.is_empty() {
        return Ok(array_of(cx, split_characters(cx, chars.slice(0..limit.min(chars.len())), false)?));
    }
    let (mut parts, mut start) = (GcVec::new(cx), 0);
    while start <= chars.len() && parts.len() < limit {
        cx.poll()?;
        let found = if args.get(0).is_undefined() { None } else { find(cx, chars, separator, start)? };
        let end = found.unwrap_or(chars.len());
        parts.push(cx, string.substring(cx, start..end)?.into())?;
        start = end + separator.len();
    }
    Ok(array_of(cx, parts))
}
