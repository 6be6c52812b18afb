//! [String exotic objects](https://tc39.es/ecma262/#sec-string-exotic-objects).

use super::Exotic;
use crate::{Attributes, Cx, Descriptor, GcVec, JsResult, JsString, Key, Name, Object, OwnProperty, ToKey};

pub(super) struct StringExotic;

fn wrapped(object: Object) -> JsString {
    object.field(0).as_string().expect("a String object holds a string")
}

/// The `length` or one of the characters.
fn fixed_property(cx: &Cx, object: Object, key: Key) -> JsResult<Option<OwnProperty>> {
    let string = wrapped(object);
    let Some(index) = key.as_index() else {
        return Ok(Some(OwnProperty::data(string.len().into(), Attributes::empty())));
    };
    let unit = string.chars(cx)?.get(index as usize);
    Ok(unit.map(|unit| OwnProperty::data(JsString::from_unit(cx, unit).into(), Attributes::ENUMERABLE)))
}

impl Exotic for StringExotic {
    fn intercepts(&self, cx: &Cx, key: Key) -> bool {
        key.as_index().is_some() || key == Name::Length.to_key(cx)
    }

    fn get_own(&self, cx: &Cx, object: Object, key: Key) -> JsResult<Option<OwnProperty>> {
        Ok(fixed_property(cx, object, key)?.or_else(|| object.ordinary_get_own(cx, key)))
    }

    fn define_own(&self, cx: &Cx, object: Object, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        match fixed_property(cx, object, key)? {
            Some(current) => descriptor.is_compatible(cx, false, Some(current)),
            None => object.ordinary_define_own(cx, key, descriptor),
        }
    }

    fn delete(&self, cx: &Cx, object: Object, key: Key) -> JsResult<bool> {
        Ok(fixed_property(cx, object, key)?.is_none() && object.ordinary_delete(cx, key)?)
    }

    fn own_keys(&self, cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
        let length = wrapped(object).len();
        let mut keys = GcVec::with_capacity(cx, length + 1)?;
        for index in 0..length {
            cx.poll()?;
            keys.push(cx, Key::index(index as u32))?;
        }
        object.collect_indices(cx, &mut keys)?;
        keys.push(cx, Name::Length.to_key(cx))?;
        object.collect_names(cx, &mut keys)?;
        Ok(keys)
    }
}
