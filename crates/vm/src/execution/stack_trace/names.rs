//! What a stack trace calls a function and its receiver. Nothing here runs JavaScript.

use colobus_abi::Class;
use colobus_bytecode::{CodeKind, Function};

use crate::limits::MAX_SHOWN_NAME;
use crate::{Cx, Key, Name, Object, OwnProperty, Value};

/// How many of a receiver's properties are searched for a function that it does not know by the function's own name.
const MAX_SEARCHED: usize = 1 << 10;

pub fn is_identifier(text: &str) -> bool {
    let is_part = |letter: char| letter.is_alphanumeric() || matches!(letter, '$' | '_');
    text.chars().all(is_part) && text.starts_with(|first: char| !first.is_ascii_digit())
}

/// The name that a function was given, or else one from the property that it was assigned to: `Point.move` for
/// `Point.prototype.move`, and `table.<computed>` for `table[key]`.
pub fn in_source(function: &Function) -> String {
    let target = function.info.assigned_to;
    if target.start == target.end || (target.end - target.start) as usize > MAX_SHOWN_NAME {
        return function.info.name.to_string();
    }
    let text = function.source.slice(target).to_string();
    let mut words = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let word;
        (word, rest) = match rest.strip_prefix('[').and_then(|inside| inside.split_once(']')) {
            Some((key, after)) => (unquoted(key.trim()).unwrap_or("<computed>"), after),
            None => {
                let rest = rest.strip_prefix('.').unwrap_or(rest);
                rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()))
            }
        };
        let word = word.trim();
        if word != "<computed>" && !is_identifier(word.trim_start_matches('#')) {
            return String::new();
        } else if !matches!(word, "prototype" | "this") {
            words.push(word);
        }
    }
    words.join(".")
}

/// V8's name for the function that defines a class's fields, or for a static block.
pub fn of_initializer(function: &Function, receiver: Value) -> Option<&'static str> {
    let is_own_class = || {
        let class = receiver.as_class(Class::Function).and_then(|class| class.feedback().function.clone());
        class.is_some_and(|class| {
            std::sync::Arc::ptr_eq(&class.source, &function.source) && class.info.span == function.info.span
        })
    };
    match function.code_kind()? {
        CodeKind::Initializer if !is_own_class() => Some("<instance_members_initializer>"),
        CodeKind::Initializer | CodeKind::StaticBlock => Some("<static_initializer>"),
        _ => None,
    }
}

fn unquoted(key: &str) -> Option<&str> {
    key.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// The class of a receiver, or the name of one that is a function.
pub fn of_type(cx: &Cx, receiver: Object) -> String {
    if receiver.proxy_target().is_some() {
        return "Proxy".into();
    }
    let own_name = receiver.is_callable().then(|| cx.function_name(receiver)).filter(|name| !name.is_empty());
    // A prototype is not an instance of its own `constructor`.
    let class = || cx.constructor_name(receiver.shape(cx).prototype()?).filter(|name| name != "Object");
    let tag = || Some(cx.peek(receiver, Name::SymbolToStringTag)?.as_string()?.excerpt(cx, MAX_SHOWN_NAME));
    own_name.or_else(class).or_else(tag).unwrap_or("Object".into())
}

/// The key under which a receiver has a function: the function's own name, or else the only one that there is.
pub fn of_method(cx: &Cx, receiver: Object, callee: Object, function_name: &str) -> Option<String> {
    let holds = |property: OwnProperty| match property.accessors() {
        Some((get, set)) => [get, set].contains(&callee.into()),
        None => property.value == callee.into(),
    };
    let is_inspectable = |object: &Object| object.proxy_target().is_none() && object.class() != Class::Bound;
    let parent = |object: &Object| object.shape(cx).prototype();
    let chain = std::iter::successors(Some(receiver), parent).take_while(is_inspectable).take(MAX_SEARCHED);
    let own_name = function_name.rsplit(['.', ' ']).next().unwrap_or_default();
    if chain.clone().find_map(|object| object.get_named(cx, own_name)).is_some_and(holds) {
        return Some(own_name.into());
    }
    // The objects hold their keys, and nothing is allocated while they are listed.
    let properties = chain.flat_map(|object| object.shape(cx).properties().map(move |it| (object, it)));
    let mut keys = properties.take(MAX_SEARCHED).filter_map(|(object, property)| {
        let is_listed = property.attributes.contains(crate::Attributes::ENUMERABLE);
        (is_listed && holds(object.read_named(property))).then_some(property.key).and_then(Key::as_atom)
    });
    let first = keys.next()?;
    keys.all(|key| Value::from(key) == first.into()).then(|| first.excerpt(cx, MAX_SHOWN_NAME))
}
