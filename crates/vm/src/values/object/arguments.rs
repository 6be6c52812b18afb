//! [Arguments exotic objects](https://tc39.es/ecma262/#sec-arguments-exotic-objects), whose elements
//! alias the slots of a scope record.

use colobus_abi::Class;

use super::Exotic;
use crate::{
    Attributes, Cx, Descriptor, Gc, Intrinsic, JsResult, Key, List, Name, Object, OwnProperty, Scope, Value,
};

/// The internal fields: the record, and a list of each element's slot, or undefined once it is unmapped.
const SCOPE: u32 = 0;
const SLOTS: u32 = 1;

pub(crate) fn mapped_arguments(
    cx: &Cx,
    callee: Value,
    scope: Value,
    slots: Gc<List<Value>>,
    actuals: &[Value],
) -> JsResult<Object> {
    let mapped = List::with_capacity(cx, slots.len());
    mapped.extend(cx, slots.iter().take(actuals.len()));
    let prototype = cx.intrinsic(Intrinsic::ObjectPrototype);
    let arguments =
        Object::of_class(cx, Class::MappedArguments, Some(prototype), &[scope, Value::cell(mapped)]);
    for (index, &value) in actuals.iter().enumerate() {
        arguments.put_indexed(cx, index as u32, OwnProperty::data(value, Attributes::DEFAULT))?;
    }
    arguments.add(cx, Name::Length, actuals.len().into(), Attributes::HIDDEN);
    arguments.add(cx, Name::Callee, callee, Attributes::HIDDEN);
    arguments.add(cx, Name::SymbolIterator, cx.intrinsic(Intrinsic::ArrayValues).into(), Attributes::HIDDEN);
    Ok(arguments)
}

fn alias(arguments: Object, key: Key) -> Option<(Scope, u32)> {
    let slot =
        arguments.internal(SLOTS).as_list()?.items().get(key.as_index()? as usize)?.get().as_int32()?;
    Some((arguments.internal(SCOPE).as_scope()?, slot as u32))
}

fn unmap(cx: &Cx, arguments: Object, key: Key) {
    if let (Some(_), Some(slots), Some(index)) =
        (alias(arguments, key), arguments.internal(SLOTS).as_list(), key.as_index())
    {
        slots.set(cx, index as usize, Value::UNDEFINED);
    }
}

pub(super) struct MappedArguments;

impl Exotic for MappedArguments {
    fn intercepts(&self, _: &Cx, key: Key) -> bool {
        key.as_index().is_some()
    }

    fn get_own(&self, cx: &Cx, arguments: Object, key: Key) -> JsResult<Option<OwnProperty>> {
        let aliased = alias(arguments, key).map(|(scope, slot)| scope.get(slot));
        Ok(arguments
            .ordinary_get_own(cx, key)
            .map(|own| OwnProperty { value: aliased.unwrap_or(own.value), ..own }))
    }

    fn define_own(&self, cx: &Cx, arguments: Object, key: Key, mut descriptor: Descriptor) -> JsResult<bool> {
        let Some((scope, slot)) = alias(arguments, key) else {
            return arguments.ordinary_define_own(cx, key, descriptor);
        };
        if descriptor.writable == Some(false) {
            descriptor.value.get_or_insert(scope.get(slot));
        }
        if !arguments.ordinary_define_own(cx, key, descriptor)? {
            return Ok(false);
        }
        if let Some(value) = descriptor.value {
            scope.set(cx, slot, value);
        }
        if descriptor.is_accessor() || descriptor.writable == Some(false) {
            unmap(cx, arguments, key);
        }
        Ok(true)
    }

    fn delete(&self, cx: &Cx, arguments: Object, key: Key) -> JsResult<bool> {
        let is_deleted = arguments.ordinary_delete(cx, key)?;
        if is_deleted {
            unmap(cx, arguments, key);
        }
        Ok(is_deleted)
    }
}
