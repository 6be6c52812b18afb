//! Turning an array into a string.

use std::cell::RefCell;

use colobus_vm::{
    Args, Chars, Cx, Extension, JsResult, JsString, Name, Object, StringBuilder, Trace, Tracer, Value, number,
};
use rustc_hash::FxHashSet;

use super::this_and_length;
use crate::operations::coercible_this;

/// The objects that are waiting for one of their elements to be converted. Each is on the stack, so
/// its bits identify it. As in every browser, one that contains itself counts as empty there.
#[derive(Default)]
struct Joining(RefCell<FxHashSet<u64>>);

impl Trace for Joining {
    fn trace(&self, _: &mut Tracer<'_>) {}
}

impl Extension for Joining {}

/// Joins the first `length` elements, with the string that `convert` gives for each that is not nullish.
fn join_with(
    cx: &Cx,
    object: Object,
    length: u64,
    separator: Chars<'_>,
    convert: impl Fn(Value) -> JsResult<Value>,
) -> JsResult<Value> {
    let separators = length.saturating_sub(1).saturating_mul(separator.len() as u64);
    JsString::check_length(cx, usize::try_from(separators).unwrap_or(usize::MAX))?;
    let (joining, identity) = (cx.extensions.get::<Joining>(), Value::from(object).bits());
    if joining.0.borrow().contains(&identity) {
        return Ok(JsString::empty(cx).into());
    }
    let (mut text, mut indices) = (StringBuilder::new(), 0..length);
    while let Some(index) = indices.next() {
        cx.poll()?;
        if index > 0 && !separator.is_empty() {
            text.append(cx, separator)?;
        }
        let mut element = object.get(cx, index)?;
        if element.is_object() {
            joining.0.borrow_mut().insert(identity);
            let converted = convert(element).and_then(|it| it.to_js_string(cx));
            joining.0.borrow_mut().remove(&identity);
            element = converted?.into();
        } else if element.is_nullish() {
            if separator.is_empty() {
                indices.start += object.count_missing(cx, indices.clone(), false);
            }
            continue;
        } else {
            element = convert(element)?;
        }
        match element.as_number() {
            Some(number) => number::with_text(number, |digits| text.append(cx, Chars::Latin1(digits)))?,
            None => text.append_string(cx, element.to_js_string(cx)?)?,
        }
    }
    Ok(text.finish(cx)?.into())
}

/// The steps of `join` that follow reading the length.
pub fn join_elements(cx: &Cx, object: Object, length: u64, separator: Value) -> JsResult<Value> {
    let separator = separator.defined().map(|separator| separator.to_js_string(cx)).transpose()?;
    join_with(cx, object, length, separator.map_or(Ok(Chars::Latin1(b",")), |it| it.chars(cx))?, Ok)
}

/// The steps of `toLocaleString` that follow reading the length.
pub fn join_localized(cx: &Cx, object: Object, length: u64, args: Args<'_>) -> JsResult<Value> {
    let passed: &[Value] = if cfg!(feature = "intl") { &[args.get(0), args.get(1)] } else { &[] };
    join_with(cx, object, length, Chars::Latin1(b","), |element| element.invoke(cx, "toLocaleString", passed))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.join>
pub fn join(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    join_elements(cx, object, length, args.get(0))
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tolocalestring>
pub fn to_locale_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (object, length) = this_and_length(cx, args)?;
    join_localized(cx, object, length, args)
}

/// <https://tc39.es/ecma262/#sec-array.prototype.tostring>
pub fn to_string(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let array = Value::from(coercible_this(cx, args, "Array")?.to_object(cx)?);
    let join = array.get(cx, Name::Join)?;
    if join.is_callable() { cx.call(join, array, &[]) } else { crate::object::to_string(cx, array) }
}
