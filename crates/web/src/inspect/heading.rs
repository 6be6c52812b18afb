//! What stands before an object's braces.

use colobus_bytecode::FunctionKind;
use colobus_vm::limits::MAX_SHOWN_NAME;
use colobus_vm::{Appearance, Class, Cx, Intrinsic, JsResult, Name, Object, ToKey, Value};

use super::layout::Block;
use super::objects::{gives_entries, is_list, item_count};
use super::{Inspector, literal};
use crate::exception;

/// The code units of an error or a pattern that are shown.
const MAX_HEADING: usize = 1 << 20;

/// The name of the nearest constructor whose prototype the object inherits from.
pub fn class_name(cx: &Cx, object: Object) -> Option<String> {
    let mut ancestors =
        std::iter::successors(Some(object.shape(cx).prototype()?), |it| it.shape(cx).prototype());
    ancestors.find_map(|ancestor| cx.constructor_name(ancestor)).or(Some("Object".into()))
}

/// As in `Map(2)`, `Point [tag]` or `[Object: null prototype]`.
pub fn prefix(cx: &Cx, object: Object, count: Option<usize>) -> JsResult<String> {
    let (name, count) = (class_name(cx, object), count.map(|count| format!("({count})")).unwrap_or_default());
    let tag = tag(cx, object)?;
    let tag = tag.filter(|tag| !tag.is_empty() && Some(tag) != name.as_ref()).map(|tag| format!(" [{tag}]"));
    Ok(match (name, object.class()) {
        (Some(name), _) => format!("{name}{count}{}", tag.unwrap_or_default()),
        (None, Class::ModuleNamespace) => "[Module: null prototype]".into(),
        (None, Class::Ordinary) => format!("[Object: null prototype]{}", tag.unwrap_or_default()),
        (None, class) => format!("[{class:?}{count}: null prototype]"),
    })
}

/// The object's `Symbol.toStringTag`, unless that is shown as a property.
fn tag(cx: &Cx, object: Object) -> JsResult<Option<String>> {
    if object.is_enumerable(cx, Name::SymbolToStringTag.to_key(cx))? {
        return Ok(None);
    }
    let tag = cx.attempt(object.get(cx, Name::SymbolToStringTag))?.ok().and_then(Value::as_string);
    Ok(tag.map(|tag| tag.excerpt(cx, MAX_SHOWN_NAME)))
}

/// What stands for an object that is nested too deep.
pub fn elided(cx: &Cx, object: Object) -> JsResult<String> {
    let prefix = prefix(cx, object, None)?;
    Ok(if prefix.starts_with('[') { prefix } else { format!("[{prefix}]") })
}

fn function_heading(cx: &Cx, function: Object) -> JsResult<String> {
    let name = Some(cx.function_name(function)).filter(|name| !name.is_empty());
    if !function.feedback().function.as_ref().is_some_and(|code| {
        matches!(code.info.kind, FunctionKind::BaseConstructor | FunctionKind::DerivedConstructor)
    }) {
        let kind = match class_name(cx, function) {
            None => "Function (null prototype)".into(),
            Some(kind) if kind.ends_with("Function") => kind,
            Some(_) => "Function".into(),
        };
        return Ok(name.map_or(format!("[{kind} (anonymous)]"), |name| format!("[{kind}: {name}]")));
    }
    let parent =
        function.prototype(cx)?.map(|parent| cx.function_name(parent)).filter(|name| !name.is_empty());
    let parent = parent.map(|parent| format!(" extends {parent}")).unwrap_or_default();
    Ok(format!("[class {}{parent}]", name.unwrap_or("(anonymous)".into())))
}

/// What a built-in method makes of the object, unless a script has replaced the method.
fn original_text(cx: &Cx, object: Object, prototype: Intrinsic, method: &str) -> JsResult<String> {
    let method =
        cx.peek(cx.intrinsic(prototype), method).filter(|method| method.as_class(Class::Native).is_some());
    let text = method.map(|method| cx.attempt(cx.call(method, object.into(), &[]))).transpose()?;
    match text.and_then(|text| text.ok()?.as_string()) {
        Some(text) => Ok(text.excerpt(cx, MAX_HEADING)),
        None => Ok(format!("Invalid {:?}", object.class())),
    }
}

impl Inspector<'_> {
    pub(super) fn heading(&self, object: Object) -> JsResult<Block> {
        let (cx, class) = (self.cx, object.class());
        // Only a subclass is named.
        let subclass = || class_name(cx, object).filter(|name| *name != format!("{class:?}"));
        let named = |text: String| subclass().map(|name| format!("{name} {text}")).unwrap_or(text);
        let base = match class {
            _ if object.is_callable() => function_heading(cx, object)?,
            Class::Error => self.error_heading(object)?,
            Class::Date => named(original_text(cx, object, Intrinsic::DatePrototype, "toISOString")?),
            Class::RegExp => named(original_text(cx, object, Intrinsic::RegExpPrototype, "toString")?),
            Class::Boolean | Class::Number | Class::String | Class::Symbol | Class::BigInt => {
                let subclass = subclass().map(|name| format!(" ({name})")).unwrap_or_default();
                format!(
                    "[{class:?}{subclass}: {}]",
                    literal::primitive(cx, object.field(0), 0, &self.options)?
                )
            }
            _ => String::new(),
        };
        let is_iterator = matches!(class, Class::MapIterator | Class::SetIterator);
        let walk = if is_iterator && gives_entries(cx, object) { "Entries" } else { "Iterator" };
        let (open, close) = if is_list(class) { ('[', ']') } else { ('{', '}') };
        let open = match prefix(cx, object, item_count(object))? {
            _ if matches!(class, Class::Arguments | Class::MappedArguments) => "[Arguments] {".into(),
            _ if class == Class::MapIterator => format!("[Map {walk}] {{"),
            _ if class == Class::SetIterator => format!("[Set {walk}] {{"),
            name if !base.is_empty()
                || name == "Object"
                || name.starts_with("Array(") && name.ends_with(')') =>
            {
                open.into()
            }
            name => format!("{name} {open}"),
        };
        let open = match object.brand(cx) {
            Some(brand) if matches!(brand.appearance, Appearance::Remaining(_)) => {
                format!("{} {{", brand.name)
            }
            _ => open,
        };
        self.held.add(cx, base.len() + open.len())?;
        Ok(Block { base, open, close, is_list: is_list(class), is_iterator, ..Block::default() })
    }

    fn error_heading(&self, error: Object) -> JsResult<String> {
        let cx = self.cx;
        let text = |value: Option<Value>| Some(value?.as_string()?.excerpt(cx, MAX_HEADING));
        let stack = text(cx.attempt(error.get(cx, Name::Stack))?.ok()).filter(|stack| !stack.is_empty());
        let mut stack = stack.unwrap_or_else(|| {
            let name = text(cx.peek(error, Name::Name)).unwrap_or("Error".into());
            format!("{name}: {}", text(cx.peek(error, Name::Message)).unwrap_or_default())
        });
        // A subclass is named even if it has not set `name`, or did so after the stack was captured.
        let better = class_name(cx, error).filter(|class| !stack.starts_with(class) && class != "Object");
        if let Some(better) = better.filter(|_| stack.starts_with("Error")) {
            let better = if better.contains("Error") { better } else { format!("{better} [Error]") };
            stack = stack.replacen("Error", &better, 1);
        }
        if let Some([name, _]) = exception::parts(cx, error.into()) {
            let name = name.excerpt(cx, MAX_SHOWN_NAME);
            let class = class_name(cx, error).unwrap_or_default();
            if let Some(rest) = stack.strip_prefix(&name).filter(|_| name.ends_with("Error")) {
                stack = format!("{class} [{name}]{rest}");
            }
        }
        let stack = if stack.contains("\n    at ") { stack } else { format!("[{stack}]") };
        self.indented(&stack)
    }
}
