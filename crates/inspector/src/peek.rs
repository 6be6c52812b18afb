//! Evaluating what is sure to change nothing, for hovering and completion: a variable, and data properties of it.

use colobus_vm::{Cx, ErrorKind, JsResult, JsString, Key, Object, Value};

/// Clients know it by its message.
pub fn side_effect_error(cx: &Cx) -> Value {
    cx.new_error(ErrorKind::EvalError, "Possible side-effect in debug-evaluate").into()
}

/// One `.name`, `.#name`, `[0]` or `["name"]`.
struct Link<'a> {
    name: &'a str,
    is_private: bool,
    is_optional: bool,
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|it: char| !it.is_alphanumeric() && !"$_".contains(it)).unwrap_or(text.len());
    Some(text.split_at(end)).filter(|(name, _)| !name.is_empty() && *name != "debugger")
}

fn split_link(text: &str) -> Option<(Link<'_>, &str)> {
    let after_question = text.strip_prefix("?.");
    let is_optional = after_question.is_some();
    if let Some((inside, rest)) =
        after_question.unwrap_or(text).strip_prefix('[').and_then(|it| it.split_once(']'))
    {
        let quoted = ['"', '\''].iter().find_map(|&quote| inside.strip_prefix(quote)?.strip_suffix(quote));
        let is_index = inside.parse::<u32>().is_ok_and(|index| index.to_string() == inside);
        let name = quoted.filter(|it| !it.contains(['"', '\'', '\\'])).or(is_index.then_some(inside))?;
        return Some((Link { name, is_private: false, is_optional }, rest));
    }
    let member = after_question.or(text.strip_prefix('.'))?;
    let private = member.strip_prefix('#');
    let (name, rest) = split_name(private.unwrap_or(member))?;
    Some((Link { name, is_private: private.is_some(), is_optional }, rest))
}

pub fn peek(cx: &Cx, text: &str, variable: impl FnOnce(&str) -> JsResult<Value>) -> JsResult<Value> {
    let refuse = || cx.throw(side_effect_error(cx));
    let (first, mut rest) = split_name(text.trim()).ok_or_else(refuse)?;
    let getter = cx.realm().global(cx).get_named(cx, first).and_then(|own| own.accessors()?.0.as_object());
    if getter.is_some_and(|getter| getter.native_def().is_none()) {
        return Err(refuse());
    }
    let mut value = variable(first)?;
    while !rest.is_empty() {
        let link;
        (link, rest) = split_link(rest).ok_or_else(refuse)?;
        if link.is_optional && value.is_nullish() {
            return Ok(Value::UNDEFINED);
        }
        value = read(cx, value.to_object(cx)?, &link)?.ok_or_else(refuse)?;
    }
    Ok(value)
}

/// `None` if it would take the script's code.
fn read(cx: &Cx, object: Object, link: &Link<'_>) -> JsResult<Option<Value>> {
    if link.is_private {
        let fields = crate::objects::private_fields(cx, object)?;
        let field = fields.iter().find(|key| {
            crate::objects::private_name(cx, **key).as_deref() == Some(&format!("#{}", link.name))
        });
        return Ok(field.and_then(|&key| object.get_named(cx, key)).map(|own| own.value));
    }
    let key = Key::from_string(cx, JsString::try_from_utf8(cx, link.name)?)?;
    let mut holder = Some(object);
    while let Some(object) = holder {
        if object.is_proxy() {
            return Ok(None);
        }
        match object.get_own(cx, key)? {
            Some(own) => return Ok((!own.is_accessor()).then_some(own.value)),
            None => holder = object.prototype(cx)?,
        }
    }
    Ok(Some(Value::UNDEFINED))
}
