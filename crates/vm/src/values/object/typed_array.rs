//! [TypedArray exotic objects](https://tc39.es/ecma262/#sec-typedarray-exotic-objects).

use super::Exotic;
use crate::{
    Attributes, Chars, Class, Cx, Descriptor, GcVec, JsResult, Key, Object, OwnProperty, Value, View, number,
};

pub(super) struct TypedArrayExotic;

/// A numeric key that is no array index is out of bounds of any buffer.
fn index_of(key: Key) -> usize {
    key.as_index().map_or(usize::MAX, |index| index as usize)
}

fn is_valid(array: Object, key: Key) -> bool {
    index_of(key) < View(array).length()
}

/// [CanonicalNumericIndexString](https://tc39.es/ecma262/#sec-canonicalnumericindexstring)
fn is_canonical_number(text: Chars<'_>) -> bool {
    const LONGEST_NUMBER: usize = 25;
    let may_be = matches!(text.get(0).map(u8::try_from), Some(Ok(b'0'..=b'9' | b'-' | b'I' | b'N')));
    may_be
        && text.len() <= LONGEST_NUMBER
        && (text == *"-0"
            || number::with_text(number::parse_decimal(text), |again| text == Chars::Latin1(again)))
}

impl Exotic for TypedArrayExotic {
    fn intercepts(&self, _: &Cx, key: Key) -> bool {
        key.as_index().is_some() || key.as_atom().is_some_and(|atom| is_canonical_number(atom.linear_chars()))
    }

    fn get_own(&self, cx: &Cx, array: Object, key: Key) -> JsResult<Option<OwnProperty>> {
        Ok(View(array).get(cx, index_of(key)).map(|value| OwnProperty::data(value, Attributes::DEFAULT)))
    }

    fn define_own(&self, cx: &Cx, array: Object, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        let flags = [descriptor.configurable, descriptor.enumerable, descriptor.writable];
        if !is_valid(array, key) || descriptor.is_accessor() || flags.contains(&Some(false)) {
            return Ok(false);
        }
        descriptor.value.map_or(Ok(()), |value| View(array).set(cx, index_of(key), value)).map(|()| true)
    }

    fn has(&self, _: &Cx, array: Object, key: Key) -> JsResult<bool> {
        Ok(is_valid(array, key))
    }

    fn get(&self, cx: &Cx, array: Object, key: Key, _: Value) -> JsResult<Value> {
        Ok(View(array).get(cx, index_of(key)).unwrap_or_default())
    }

    fn set(&self, cx: &Cx, array: Object, key: Key, value: Value, receiver: Value) -> JsResult<bool> {
        if receiver == array.into() {
            return View(array).set(cx, index_of(key), value).map(|()| true);
        }
        self.get_own(cx, array, key)?
            .map_or(Ok(true), |own| Object::set_found(cx, Some(own), key, value, receiver))
    }

    fn delete(&self, _: &Cx, array: Object, key: Key) -> JsResult<bool> {
        Ok(!is_valid(array, key))
    }

    fn own_keys(&self, cx: &Cx, array: Object) -> JsResult<GcVec<Key>> {
        let mut keys = GcVec::with_capacity(cx, View(array).length())?;
        (0..View(array).length() as u32)
            .try_for_each(|index| cx.poll().and(keys.push(cx, Key::index(index))))?;
        array.collect_names(cx, &mut keys)?;
        Ok(keys)
    }

    fn prevent_extensions(&self, cx: &Cx, array: Object) -> JsResult<bool> {
        let buffer = View(array).buffer();
        let can_shrink = buffer.max_len().is_some() && buffer.object().class() == Class::ArrayBuffer;
        let is_fixed = !can_shrink && !View(array).tracks_length();
        if is_fixed {
            array.ordinary_prevent_extensions(cx)?;
        }
        Ok(is_fixed)
    }
}
