//! What each class of object shows besides its properties.

use colobus_builtins::Table;
use colobus_bytecode::FunctionKind;
use colobus_vm::{
    Buffer, Class, Cx, GcVec, Intrinsic, JsResult, Key, Name, Object, Promise, ToKey, Value, View,
};

use super::layout::{Block, counted};
use super::{Inspector, MAX_ITEMS, literal};
use crate::query::Query;

/// The enumerable keys that are not shown as items, and an error's causes.
pub fn shown_keys(cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
    let (mut all, mut shown, class) = (GcVec::new(cx), GcVec::new(cx), object.class());
    if is_list(class) || class == Class::String {
        object.collect_names(cx, &mut all)?;
    } else {
        all = object.own_keys(cx)?;
    }
    let is_heading =
        |key| class == Class::Error && [Name::Name, Name::Message].iter().any(|it| it.to_key(cx) == key);
    for &key in all.iter().filter(|&&key| !is_heading(key)) {
        if class == Class::ModuleNamespace && key.as_symbol().is_none() || object.is_enumerable(cx, key)? {
            shown.push(cx, key)?;
        }
    }
    for key in ["cause", "errors"].iter().filter(|_| class == Class::Error).map(|name| name.to_key(cx)) {
        if object.get_own(cx, key)?.is_some_and(|own| !own.is_enumerable()) {
            shown.push(cx, key)?;
        }
    }
    Ok(shown)
}

fn is_list(class: Class) -> bool {
    class == Class::Array || class.scalar().is_some()
}

fn item_count(object: Object) -> Option<usize> {
    match object.class() {
        Class::Array => Some(object.array_length() as usize),
        Class::Map | Class::Set => Some(Table(object).size()),
        _ => View::typed_array(object.into()).map(View::length),
    }
}

pub fn has_items(object: Object) -> bool {
    use Class::{
        ArrayBuffer, DataView, Host, MapIterator, Promise, SetIterator, SharedArrayBuffer, WeakMap, WeakSet,
    };
    item_count(object).is_some_and(|count| count > 0)
        || [
            Promise,
            WeakMap,
            WeakSet,
            ArrayBuffer,
            SharedArrayBuffer,
            DataView,
            MapIterator,
            SetIterator,
            Host,
        ]
        .contains(&object.class())
}

/// The name of the nearest constructor whose prototype the object inherits from.
fn class_name(cx: &Cx, object: Object) -> Option<String> {
    let mut ancestors =
        std::iter::successors(Some(object.shape(cx).prototype()?), |it| it.shape(cx).prototype());
    ancestors.find_map(|ancestor| cx.constructor_name(ancestor)).or(Some("Object".into()))
}

/// As in `Map(2)`, `Point [tag]` or `[Object: null prototype]`.
fn prefix(cx: &Cx, object: Object, count: Option<usize>) -> String {
    let (name, count) = (class_name(cx, object), count.map(|count| format!("({count})")).unwrap_or_default());
    let tag = cx.peek(object, Name::SymbolToStringTag).and_then(Value::as_string).map(|tag| tag.to_utf8(cx));
    let tag = tag.filter(|tag| !tag.is_empty() && Some(tag) != name.as_ref()).map(|tag| format!(" [{tag}]"));
    match (name, object.class()) {
        (Some(name), _) => format!("{name}{count}{}", tag.unwrap_or_default()),
        (None, Class::ModuleNamespace) => "[Module: null prototype]".into(),
        (None, Class::Ordinary) => format!("[Object: null prototype]{}", tag.unwrap_or_default()),
        (None, class) => format!("[{class:?}{count}: null prototype]"),
    }
}

/// What stands for an object that is nested too deep.
pub fn elided(cx: &Cx, object: Object) -> String {
    let prefix = prefix(cx, object, None);
    if prefix.starts_with('[') { prefix } else { format!("[{prefix}]") }
}

fn function_heading(cx: &Cx, function: Object) -> JsResult<String> {
    let name = Some(cx.function_name(function)).filter(|name| !name.is_empty());
    if !function.feedback().function.as_ref().is_some_and(|code| {
        matches!(code.info.kind, FunctionKind::BaseConstructor | FunctionKind::DerivedConstructor)
    }) {
        let kind =
            class_name(cx, function).filter(|kind| kind.ends_with("Function")).unwrap_or("Function".into());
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
    Ok(text
        .and_then(|text| Some(text.ok()?.as_string()?.to_utf8(cx)))
        .unwrap_or_else(|| format!("Invalid {:?}", object.class())))
}

impl Inspector<'_> {
    pub(super) fn heading(&self, object: Object) -> JsResult<Block> {
        let (cx, class) = (self.cx, object.class());
        let base = match class {
            _ if object.is_callable() => function_heading(cx, object)?,
            Class::Error => self.error_heading(object)?,
            Class::Date => original_text(cx, object, Intrinsic::DatePrototype, "toISOString")?,
            Class::RegExp => original_text(cx, object, Intrinsic::RegExpPrototype, "toString")?,
            Class::Boolean | Class::Number | Class::String | Class::Symbol | Class::BigInt => {
                format!("[{class:?}: {}]", literal::primitive(cx, object.field(0), 0))
            }
            _ => String::new(),
        };
        let (open, close) = if is_list(class) { ('[', ']') } else { ('{', '}') };
        let open = match prefix(cx, object, item_count(object)) {
            _ if matches!(class, Class::Arguments | Class::MappedArguments) => "[Arguments] {".into(),
            _ if class == Class::MapIterator => "[Map Iterator] {".into(),
            _ if class == Class::SetIterator => "[Set Iterator] {".into(),
            name if !base.is_empty()
                || name == "Object"
                || name.starts_with("Array(") && name.ends_with(')') =>
            {
                open.into()
            }
            name => format!("{name} {open}"),
        };
        Ok(Block { base, open, close, is_list: is_list(class), ..Block::default() })
    }

    fn error_heading(&self, error: Object) -> JsResult<String> {
        let cx = self.cx;
        let text = |key: Name| cx.peek(error, key).and_then(Value::as_string).map(|text| text.to_utf8(cx));
        let stack = cx
            .attempt(error.get(cx, Name::Stack))?
            .ok()
            .and_then(Value::as_string)
            .map(|text| text.to_utf8(cx));
        let name = text(Name::Name).unwrap_or("Error".into());
        let mut stack =
            stack.unwrap_or_else(|| format!("{name}: {}", text(Name::Message).unwrap_or_default()));
        // A subclass is named even if it has not set `name`, or did so after the stack was captured.
        let better =
            class_name(cx, error).filter(|class| class.ends_with("Error") && !stack.starts_with(class));
        if let Some(better) = better.filter(|_| stack.starts_with("Error")) {
            stack = stack.replacen("Error", &better, 1);
        }
        let stack = if stack.contains("\n    at ") { stack } else { format!("[{stack}]") };
        Ok(stack.replace('\n', &format!("\n{}", " ".repeat(self.indent))))
    }

    /// An object of the host's keeps its contents behind native getters.
    fn host_items(&mut self, object: Object, block: &mut Block) -> JsResult<()> {
        let (cx, Some(prototype)) = (self.cx, object.shape(self.cx).prototype()) else { return Ok(()) };
        if let Some(query) = object.field(0).as_payload::<Query>() {
            for pair in (0..MAX_ITEMS).map_while(|index| query.pair_at(cx, index).transpose()) {
                block.entries.push(pair?.map(|part| literal::primitive(cx, part, 0)).join(" => "));
            }
            return Ok(());
        }
        for &key in prototype.ordinary_own_keys(cx)?.iter() {
            let getter = prototype
                .ordinary_get_own(cx, key)
                .and_then(|own| own.accessors()?.0.as_class(Class::Native));
            if let Some(Ok(value)) =
                getter.map(|getter| cx.attempt(cx.call(getter.into(), object.into(), &[]))).transpose()?
            {
                block.entries.push(format!("{}: {}", literal::key(cx, key), self.nested(value)?));
            }
        }
        Ok(())
    }

    pub(super) fn items(&mut self, object: Object, block: &mut Block) -> JsResult<()> {
        let (cx, value) = (self.cx, Value::from(object));
        match (object.class(), Promise::from_value(value), Buffer::from_value(value), View::from_value(value))
        {
            (Class::Array, ..) => {
                return self.elements(object, block);
            }
            (class @ (Class::Map | Class::Set), ..) => {
                for (key, value) in Table(object).cursor().take(MAX_ITEMS) {
                    let key = self.nested(key)?;
                    block.entries.push(if class == Class::Map {
                        format!("{key} => {}", self.nested(value)?)
                    } else {
                        key
                    });
                }
            }
            (Class::MapIterator | Class::SetIterator, ..) => {
                for item in colobus_builtins::remaining_items(cx, object).take(MAX_ITEMS) {
                    block.entries.push(self.nested(item)?);
                }
            }
            (Class::Host, ..) => return self.host_items(object, block),
            (Class::WeakMap | Class::WeakSet, ..) => block.entries.push("<items unknown>".into()),
            (_, Some(promise), ..) => block.entries.push(match promise.outcome() {
                None => "<pending>".into(),
                Some(Ok(value)) => self.nested(value)?,
                Some(Err(reason)) => format!("<rejected> {}", self.nested(reason)?),
            }),
            (_, _, Some(buffer), _) => block.entries.extend(buffer_entries(buffer)),
            (Class::DataView, .., Some(view)) => block.entries.extend([
                format!("[byteLength]: {}", view.length()),
                format!("[byteOffset]: {}", view.byte_offset()),
                format!("[buffer]: {}", self.nested(view.buffer().into())?),
            ]),
            (.., Some(array)) => {
                let elements = (0..MAX_ITEMS).map_while(|index| array.get(cx, index));
                block.entries.extend(elements.map(|element| literal::primitive(cx, element, 0)));
                block.numbers = block.entries.len();
            }
            _ => {}
        }
        block.omit(item_count(object).unwrap_or(0).saturating_sub(MAX_ITEMS), "more item");
        Ok(())
    }
}

fn buffer_entries(buffer: Buffer) -> [String; 2] {
    let bytes = buffer.bytes();
    let mut shown: Vec<_> = bytes.take(MAX_ITEMS).to_vec().iter().map(|byte| format!("{byte:02x}")).collect();
    shown.extend(
        (bytes.len() > MAX_ITEMS).then(|| format!("... {}", counted(bytes.len() - MAX_ITEMS, "more byte"))),
    );
    let contents = if buffer.is_detached() {
        "(detached)".into()
    } else {
        format!("[Uint8Contents]: <{}>", shown.join(" "))
    };
    [contents, format!("[byteLength]: {}", bytes.len())]
}
