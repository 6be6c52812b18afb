//! Preventing extensions, sealing and freezing.

use colobus_vm::{Args, Attributes, Cx, Descriptor, GcVec, JsResult, Object, Value, type_error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Sealed,
    Frozen,
}

fn forbid_additions(cx: &Cx, object: Object) -> JsResult<()> {
    if object.prevent_extensions(cx)? {
        return Ok(());
    }
    Err(type_error!(cx, "Cannot prevent extensions of {}", cx.describe(object.into())))
}

/// <https://tc39.es/ecma262/#sec-object.preventextensions>
pub fn prevent_extensions(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    args.get(0).as_object().map_or(Ok(()), |object| forbid_additions(cx, object))?;
    Ok(args.get(0))
}

/// <https://tc39.es/ecma262/#sec-object.isextensible>
pub fn is_extensible(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(args.get(0).as_object().map_or(Ok(false), |object| object.is_extensible(cx))?.into())
}

/// [SetIntegrityLevel](https://tc39.es/ecma262/#sec-setintegritylevel), which throws if it is refused.
pub fn set_level(cx: &Cx, value: Value, level: Level) -> JsResult<Value> {
    let Some(object) = value.as_object() else { return Ok(value) };
    let lost = match level {
        Level::Frozen => Attributes::WRITABLE | Attributes::CONFIGURABLE,
        Level::Sealed => Attributes::CONFIGURABLE,
    };
    if object.try_close(cx, lost) {
        return Ok(value);
    }
    let mut keys = GcVec::new(cx);
    if object.try_fix_elements(cx, lost)? {
        object.collect_names(cx, &mut keys)?;
    } else {
        forbid_additions(cx, object)?;
        keys = object.own_keys(cx)?;
    }
    for &key in keys.iter() {
        cx.poll()?;
        let mut descriptor = Descriptor { configurable: Some(false), ..Descriptor::default() };
        if level == Level::Frozen {
            let Some(current) = object.get_own(cx, key)? else { continue };
            descriptor.writable = (!current.is_accessor()).then_some(false);
        }
        object.define(cx, key, descriptor)?;
    }
    Ok(value)
}

/// [TestIntegrityLevel](https://tc39.es/ecma262/#sec-testintegritylevel). A primitive has every level.
pub fn has_level(cx: &Cx, value: Value, level: Level) -> JsResult<Value> {
    let Some(object) = value.as_object() else { return Ok(Value::TRUE) };
    if object.is_extensible(cx)? {
        return Ok(Value::FALSE);
    }
    let mut keys = GcVec::new(cx);
    if object.dense_attributes() == Attributes::ENUMERABLE {
        object.collect_names(cx, &mut keys)?;
    } else {
        keys = object.own_keys(cx)?;
    }
    for &key in keys.iter() {
        cx.poll()?;
        let own = object.get_own(cx, key)?;
        if own.is_some_and(|own| own.is_configurable() || level == Level::Frozen && own.is_writable()) {
            return Ok(Value::FALSE);
        }
    }
    Ok(Value::TRUE)
}
