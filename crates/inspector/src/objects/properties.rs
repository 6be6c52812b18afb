//! `Runtime.getProperties`.

use colobus_builtins::Table;
use colobus_vm::limits::MAX_SHOWN_NAME;
use colobus_vm::{
    Class, Cx, GcVec, JsResult, JsString, Key, Name, Object, OwnProperty, Promise, ToKey, Value,
};
use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::{Showing, bare_object};
use crate::agent::Agent;
use crate::protocol::{Outcome, Parameters};

/// A client asks for the rest of a longer list in ranges.
const MAX_LISTED: usize = 100_000;

pub(super) fn name_of(cx: &Cx, key: Key) -> JsResult<String> {
    match key.as_symbol() {
        Some(symbol) => Ok(symbol.to_string()),
        None => key.to_value(cx).to_js_string(cx)?.to_utf8(cx),
    }
}

/// With its `#`, which a class's brand lacks.
pub fn private_name(cx: &Cx, key: Key) -> Option<String> {
    Some(key.as_symbol()?.description()?.excerpt(cx, MAX_SHOWN_NAME)).filter(|name| name.starts_with('#'))
}

/// Those that classes declare, without the engine's own.
pub fn private_fields(cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
    let is_field = |key: Key| {
        key.is_private()
            && private_name(cx, key).is_some()
            && Name::ALL.iter().all(|name| name.to_key(cx) != key)
    };
    let mut keys = GcVec::new(cx);
    for property in object.shape(cx).properties().filter(|property| is_field(property.key)) {
        keys.push(cx, property.key)?;
    }
    Ok(keys)
}

pub(super) fn state_of(promise: Promise) -> (&'static str, Value) {
    match promise.outcome() {
        None => ("pending", Value::UNDEFINED),
        Some(Ok(value)) => ("fulfilled", value),
        Some(Err(reason)) => ("rejected", reason),
    }
}

impl Agent {
    pub(crate) fn get_properties(&self, cx: &Cx, parameters: Parameters<'_>) -> Outcome {
        let id = parameters.text("objectId")?;
        let (_, group) = self.objects.borrow().find(id)?;
        let showing = Showing { group: &group, ..Showing::asked_by(parameters) };
        let object = self.object_named(cx, id)?.to_object(cx)?;
        let only_accessors = parameters.flag("accessorPropertiesOnly");
        let mut listed = Vec::new();
        let mut seen = FxHashSet::default();
        let mut holder = Some(object);
        while let Some(current) = holder.filter(|it| !it.is_proxy()) {
            for &key in keys_of(cx, current, parameters.flag("nonIndexedPropertiesOnly"))?.iter() {
                cx.poll()?;
                // An export that is yet to be initialized throws.
                let Ok(Some(own)) = cx.attempt(current.get_own(cx, key))? else { continue };
                let name = name_of(cx, key)?;
                let is_new = key.as_symbol().is_some() || seen.insert(name.clone());
                if is_new && (own.is_accessor() || !only_accessors) && listed.len() < MAX_LISTED {
                    let mut property = self.describe_property(cx, &name, own, showing)?;
                    property["isOwn"] = (current == object).into();
                    if key.as_symbol().is_some() {
                        property["symbol"] = self.describe(cx, key.to_value(cx), showing)?;
                    }
                    listed.push(property);
                }
            }
            holder = if parameters.flag("ownProperties") { None } else { current.prototype(cx)? };
        }
        if only_accessors {
            return Ok(json!({ "result": listed }));
        }
        Ok(json!({
            "result": listed,
            "internalProperties": self.internal_properties(cx, object, showing)?,
            "privateProperties": self.private_properties(cx, object, showing)?,
        }))
    }

    fn describe_property(
        &self,
        cx: &Cx,
        name: &str,
        own: OwnProperty,
        showing: Showing<'_>,
    ) -> JsResult<Json> {
        let mut property =
            json!({ "name": name, "configurable": own.is_configurable(), "enumerable": own.is_enumerable() });
        if let Some((get, set)) = own.accessors() {
            property["get"] = self.describe(cx, get, showing)?;
            property["set"] = self.describe(cx, set, showing)?;
        } else {
            property["value"] = self.describe(cx, own.value, showing)?;
            property["writable"] = own.is_writable().into();
        }
        Ok(property)
    }

    fn private_properties(&self, cx: &Cx, object: Object, showing: Showing<'_>) -> JsResult<Vec<Json>> {
        let mut listed = Vec::new();
        for &key in private_fields(cx, object)?.iter() {
            if let Some(own) = object.get_named(cx, key) {
                listed.push(
                    json!({ "name": private_name(cx, key), "value": self.describe(cx, own.value, showing)? }),
                );
            }
        }
        Ok(listed)
    }

    fn internal_properties(&self, cx: &Cx, object: Object, showing: Showing<'_>) -> JsResult<Vec<Json>> {
        let mut listed = Vec::new();
        let mut add = |name: &str, value: Value| -> JsResult<()> {
            listed.push(json!({ "name": name, "value": self.describe(cx, value, showing)? }));
            Ok(())
        };
        if object.is_proxy() {
            add("[[Target]]", object.proxy_target().map_or(Value::NULL, Value::from))?;
            add("[[IsRevoked]]", object.proxy_target().is_none().into())?;
        } else if let Some(prototype) = object.prototype(cx)? {
            add("[[Prototype]]", prototype.into())?;
        }
        if let Some((state, result)) = Promise::from_value(object.into()).map(state_of) {
            add("[[PromiseState]]", JsString::from_utf8(cx, state).into())?;
            add("[[PromiseResult]]", result)?;
        }
        if matches!(object.class(), Class::Map | Class::Set) {
            add("[[Entries]]", entries_of(cx, object)?.into())?;
        }
        if matches!(object.class(), Class::MapIterator | Class::SetIterator) {
            let remaining = Object::array(cx, &[]);
            for item in colobus_builtins::remaining_items(cx, object).take(MAX_LISTED) {
                remaining.push_dense(cx, item)?;
            }
            add("[[Entries]]", remaining.into())?;
        }
        if let Some(function) = super::describe::written_function(object) {
            let place = self.location(&function.source, function.info.span.start);
            let value = json!({ "type": "object", "subtype": "internal#location", "value": place, "description": "Object" });
            listed.push(json!({ "name": "[[FunctionLocation]]", "value": value }));
        }
        Ok(listed)
    }
}

fn keys_of(cx: &Cx, object: Object, skips_indices: bool) -> JsResult<GcVec<Key>> {
    let is_list = object.class() == Class::Array || object.class().scalar().is_some();
    if !(skips_indices && is_list) {
        return object.own_keys(cx);
    }
    let mut keys = GcVec::new(cx);
    object.collect_names(cx, &mut keys)?;
    let length = Name::Length.to_key(cx);
    if !keys.contains(&length) {
        keys.push(cx, length)?;
    }
    Ok(keys)
}

fn entries_of(cx: &Cx, collection: Object) -> JsResult<Object> {
    let entries = Object::array(cx, &[]);
    for (key, value) in Table(collection).cursor().take(MAX_LISTED) {
        let entry = bare_object(cx)?;
        if collection.class() == Class::Map {
            entry.create(cx, "key", key)?;
            entry.create(cx, "value", value)?;
        } else {
            entry.create(cx, "value", key)?;
        }
        entries.push_dense(cx, entry.into())?;
    }
    Ok(entries)
}
