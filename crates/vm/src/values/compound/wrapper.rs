//! The frozen objects that ToObject makes of compounds.

use super::Compound;
use crate::{
    Attributes, Class, Cx, Descriptor, Exotic, GcVec, Intrinsic, JsResult, Key, Name, Object, OwnProperty,
    ToKey, Value,
};

/// The methods of the wrappers of one class.
pub(crate) struct Wrapper(pub Class);

pub(super) fn is_tuple_key(cx: &Cx, key: Key) -> bool {
    key.as_index().is_some() || key == Name::Length.to_key(cx)
}

fn wrapped(object: Object) -> Compound {
    object.field(0).as_compound().expect("a wrapper holds a compound")
}

impl Compound {
    pub fn wrap(self, cx: &Cx) -> Object {
        let prototype = self.is_tuple().then(|| cx.intrinsic(Intrinsic::TuplePrototype));
        let wrapper = Object::of_class(cx, self.class(), prototype, &[self.into()]);
        wrapper.forbid_additions(cx);
        wrapper
    }
}

impl Exotic for Wrapper {
    fn intercepts(&self, cx: &Cx, key: Key) -> bool {
        self.0 == Class::Record || is_tuple_key(cx, key)
    }

    fn get_own(&self, cx: &Cx, object: Object, key: Key) -> JsResult<Option<OwnProperty>> {
        let is_length = self.0 == Class::Tuple && key.as_index().is_none();
        let attributes = if is_length { Attributes::empty() } else { Attributes::ENUMERABLE };
        Ok(wrapped(object).own(cx, key)?.map(|value| OwnProperty::data(value, attributes)))
    }

    fn define_own(&self, cx: &Cx, object: Object, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        descriptor.is_compatible(cx, false, self.get_own(cx, object, key)?)
    }

    fn has(&self, cx: &Cx, object: Object, key: Key) -> JsResult<bool> {
        Ok(wrapped(object).own(cx, key)?.is_some())
    }

    fn get(&self, cx: &Cx, object: Object, key: Key, _: Value) -> JsResult<Value> {
        Ok(wrapped(object).own(cx, key)?.unwrap_or_default())
    }

    fn delete(&self, cx: &Cx, object: Object, key: Key) -> JsResult<bool> {
        Ok(!self.has(cx, object, key)?)
    }

    fn own_keys(&self, cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
        let (names, len) = (wrapped(object).keys(), wrapped(object).items().len());
        let mut keys = GcVec::with_capacity(cx, len + 1)?;
        for index in 0..len {
            cx.poll()?;
            keys.push(
                cx,
                names.map_or(Ok(Key::index(index as u32)), |names| names.items()[index].to_key(cx))?,
            )?;
        }
        if names.is_none() {
            keys.push(cx, Name::Length.to_key(cx))?;
        }
        Ok(keys)
    }
}
