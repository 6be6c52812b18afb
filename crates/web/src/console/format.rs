//! The line that `console.log` makes of its arguments.

use colobus_vm::{Class, Cx, Intrinsic, JsResult, JsString, Name, Object, StringBuilder, ToKey, Value};

use crate::inspect::{Options, inspect, inspect_with};
use crate::text::{STRIDE, text_of};

/// A first string can have directives such as `%s`.
pub fn format(cx: &Cx, values: &[Value]) -> JsResult<String> {
    let Some((&first, mut rest)) = values.split_first() else { return Ok(String::new()) };
    if rest.is_empty() {
        return if first.is_string() { text_of(cx, first) } else { inspect(cx, first) };
    }
    let mut line = StringBuilder::new();
    match first.as_string() {
        Some(template) => rest = fill_in(cx, &mut line, template, rest)?,
        None => push_plain(cx, &mut line, first)?,
    }
    push_each(cx, &mut line, rest)?;
    line.finish(cx)?.to_utf8(cx)
}

pub fn each_after_a_space(cx: &Cx, values: &[Value]) -> JsResult<String> {
    let mut line = StringBuilder::new();
    push_each(cx, &mut line, values)?;
    line.finish(cx)?.to_utf8(cx)
}

fn push_each(cx: &Cx, line: &mut StringBuilder, values: &[Value]) -> JsResult<()> {
    for &value in values {
        line.append_str(cx, " ")?;
        push_plain(cx, line, value)?;
    }
    Ok(())
}

fn push_plain(cx: &Cx, line: &mut StringBuilder, value: Value) -> JsResult<()> {
    match value.as_string() {
        Some(string) => line.append_string(cx, string),
        None => line.append_str(cx, &inspect(cx, value)?),
    }
}

/// Gives the values that no directive took.
fn fill_in<'a>(
    cx: &Cx,
    line: &mut StringBuilder,
    template: JsString,
    mut values: &'a [Value],
) -> JsResult<&'a [Value]> {
    let mut units = template.chars(cx)?.iter().peekable();
    while let Some(unit) = units.next() {
        let next = units.peek().and_then(|&next| u8::try_from(next).ok());
        match (next.filter(|_| unit == b'%'.into()), values) {
            (Some(b'%'), _) => {
                units.next();
                line.push(unit);
            }
            (Some(directive), [value, rest @ ..]) if b"sdifjoOc".contains(&directive) => {
                units.next();
                line.append_string(cx, substitute(cx, directive, *value)?)?;
                line.check(cx)?;
                values = rest;
            }
            _ => line.push(unit),
        }
        if line.len().is_multiple_of(STRIDE) {
            line.check(cx)?;
        }
    }
    Ok(values)
}

fn substitute(cx: &Cx, directive: u8, value: Value) -> JsResult<JsString> {
    let show = |value, options| JsString::try_from_utf8(cx, &inspect_with(cx, value, options)?);
    let call = |function| cx.call(cx.intrinsic(function).into(), Value::UNDEFINED, &[value]);
    let usual = Options::default();
    match directive {
        b's' if value.is_string() || value.as_object().is_some_and(|object| has_own_text(cx, object)) => {
            value.to_js_string(cx)
        }
        b's' => show(value, Options { levels: 1, ..usual }),
        b'd' | b'i' if value.as_bigint().is_some() => show(value, usual),
        b'd' | b'i' | b'f' if value.as_symbol().is_some() || value.as_compound().is_some() => {
            Ok(cx.atom("NaN"))
        }
        b'd' => show(call(Intrinsic::Number)?, usual),
        b'i' => show(call(Intrinsic::ParseInt)?, usual),
        b'f' => show(call(Intrinsic::ParseFloat)?, usual),
        b'j' => json(cx, value),
        b'o' => show(value, Options { levels: 5, shows_hidden: true, ..usual }),
        b'O' => show(value, usual),
        // `%c` takes a style sheet.
        _ => Ok(JsString::empty(cx)),
    }
}

/// Whether an object becomes a string in some way that says more than the language's own classes do.
fn has_own_text(cx: &Cx, object: Object) -> bool {
    let target = std::iter::successors(Some(object), |proxy| proxy.proxy_target()).last().unwrap_or(object);
    let is_scripted = |key: Name| {
        let method = cx.peek(target, key.to_key(cx)).and_then(|method| method.as_class(Class::Function));
        // `Array.prototype.toString` and its like may be written in JavaScript.
        method.is_some_and(|method| {
            method.feedback().function.as_ref().is_some_and(|code| !code.info.is_self_hosted)
        })
    };
    let inherited = || cx.peek(cx.intrinsic(Intrinsic::ObjectPrototype), Name::ToString);
    target.is_callable()
        || target.brand(cx).is_some()
            && cx.peek(target, Name::ToString).is_some_and(|own| Some(own) != inherited())
        || is_scripted(Name::ToString)
        || is_scripted(Name::SymbolToPrimitive)
}

fn json(cx: &Cx, value: Value) -> JsResult<JsString> {
    let is_about_cycle = |error: Value| {
        let message = error.as_object().and_then(|error| cx.peek(error, Name::Message));
        message.is_some_and(|message| cx.describe(message).starts_with("Converting circular structure"))
    };
    match cx.attempt(Value::from(cx.intrinsic(Intrinsic::Json)).invoke(cx, "stringify", &[value]))? {
        Ok(text) => text.to_js_string(cx),
        Err(error) if is_about_cycle(error) => Ok(cx.atom("[Circular]")),
        Err(error) => Err(cx.throw(error)),
    }
}
