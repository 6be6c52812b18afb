//! Values and shapes in the user's terms. Nothing here allocates a cell.

use std::hash::BuildHasher;

use colobus_abi::{Class, Types};
use colobus_bytecode::{IcKind, Instr};

use crate::{Cx, History, Key, Name, Object, Shape, Value};

const SHOWN_KEYS: usize = 6;
const SHOWN_CHARACTERS: usize = 48;

/// A short line of a script's text, with nothing in it that a terminal would obey.
pub fn clip(text: &str) -> String {
    let spaced = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars()));
    let mut letters = spaced.skip(1).map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    let shown: String = letters.by_ref().take(SHOWN_CHARACTERS).collect();
    if letters.next().is_some() { shown + "…" } else { shown }
}

pub(super) fn identity_of(case: impl std::hash::Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(case)
}

/// As in `x` or `[Symbol.iterator]`.
pub(super) fn describe_key(key: Key) -> String {
    let text = key.to_string();
    let description = key.as_symbol().and_then(|_| text.strip_prefix("Symbol(")?.strip_suffix(')'));
    description.map_or_else(|| clip(&text), |description| format!("[{}]", clip(description)))
}

pub(super) fn function_name(function: Object) -> String {
    function.native_def().map_or_else(|| function.feedback().name(), |def| def.name.into())
}

/// The name of the script's own constructor whose instances have this shape.
fn constructor_name(cx: &Cx, shape: Shape) -> Option<String> {
    let prototype = shape.prototype()?;
    let property = prototype.shape(cx).find(cx.names.0[Name::Constructor as usize].get()?)?;
    (!property.history.contains(History::LAZY)).then_some(())?;
    Some(prototype.read_named(property).value.as_class(Class::Function)?.feedback().name())
}

/// As in `{x, y}`, `Point {x, y}` or `Array`.
pub(super) fn describe_shape(cx: &Cx, shape: Shape) -> String {
    let class = (shape.class() != Class::Ordinary).then(|| format!("{:?}", shape.class()));
    let mut keys = shape.properties().map(|property| describe_key(property.key));
    let shown: Vec<_> = keys.by_ref().take(SHOWN_KEYS).collect();
    let listed = format!("{{{}{}}}", shown.join(", "), if keys.next().is_some() { ", …" } else { "" });
    match constructor_name(cx, shape).or(class) {
        Some(name) if shown.is_empty() => name,
        Some(name) => format!("{name} {listed}"),
        None => listed,
    }
}

/// Nothing is said of what scripts never see.
fn describe_value(cx: &Cx, value: Value) -> Option<String> {
    let kind = match (value.as_object(), value.types()) {
        (Some(object), _) if object.is_callable() => {
            return Some(format!("function {}", function_name(object)));
        }
        (Some(object), _) => return Some(describe_shape(cx, object.shape(cx))),
        (_, Types::INT32) => "an integer",
        (_, Types::DOUBLE) => "a float",
        (_, Types::BOOLEAN) => "a boolean",
        (_, Types::UNDEFINED) => "undefined",
        (_, Types::NULL) => "null",
        (_, Types::STRING) => "a string",
        (_, Types::BIGINT) => "a BigInt",
        (_, Types::SYMBOL) => "a symbol",
        _ => return None,
    };
    Some(kind.into())
}

/// What an instruction's cache looks at, as in `a string and an integer`.
pub fn describe_inputs(cx: &Cx, instr: &Instr<'_>, inputs: &[Value]) -> Option<String> {
    let count = if matches!(instr.op().info().ic?, IcKind::Call | IcKind::New) { 1 } else { inputs.len() };
    let parts: Vec<_> =
        inputs.iter().take(count).map(|&input| describe_value(cx, input)).collect::<Option<_>>()?;
    match parts.split_last()? {
        (only, []) => Some(only.clone()),
        (last, others) => Some(format!("{} and {last}", others.join(", "))),
    }
}
