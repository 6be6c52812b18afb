//! `JSON.parse` with a reviver.

use colobus_vm::{Attributes, Cx, JsResult, JsString, Key, Name, Object, ToKey, Value};

use super::parse::parse_record;
use crate::object::enumerable_keys;
use crate::operations::is_array;

pub fn parse(cx: &Cx, text: JsString, reviver: Value) -> JsResult<Value> {
    let (record, root) = (parse_record(cx, text)?, Object::plain(cx));
    let value = record.and_then(|record| record.dense_element(0));
    root.add(cx, Name::Empty, value.unwrap_or_default(), Attributes::DEFAULT);
    revive(cx, reviver, root, Name::Empty.to_key(cx), record)
}

/// [InternalizeJSONProperty](https://tc39.es/ecma262/#sec-internalizejsonproperty)
fn revive(cx: &Cx, reviver: Value, holder: Object, key: Key, record: Option<Object>) -> JsResult<Value> {
    cx.check_stack()?;
    let value = holder.get(cx, key)?;
    let detail = match record.and_then(|record| record.dense_element(0).zip(record.dense_element(1))) {
        Some((parsed, detail)) if parsed.same_value(cx, value)? => detail,
        _ => Value::UNDEFINED,
    };
    if let Some(object) = value.as_object() {
        let revive_member = |key: Key| {
            let record = detail.as_object().and_then(|records| records.ordinary_get_own(cx, key));
            match revive(cx, reviver, object, key, record.and_then(|record| record.value.as_object()))?
                .defined()
            {
                Some(revived) => object.create_data_property(cx, key, revived).map(drop),
                None => object.delete(cx, key).map(drop),
            }
        };
        if is_array(cx, value)? {
            (0..object.length(cx)?).try_for_each(|index| revive_member(index.to_key(cx)))?;
        } else {
            enumerable_keys(cx, object)?.iter().try_for_each(|&key| revive_member(key))?;
        }
    }
    let context = Object::plain(cx);
    if detail.is_string() {
        context.add(cx, Name::Source, detail, Attributes::DEFAULT);
    }
    cx.call(reviver, holder.into(), &[key.to_value(cx), value, context.into()])
}
