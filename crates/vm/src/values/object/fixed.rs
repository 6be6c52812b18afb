//! The elements of an array that cannot be extended, and may be sealed or frozen.
//!
//! They stay in their list, which stubs read but never write. All have the same attributes, which the list keeps.
//! Whatever would set one apart, or change the length, first makes them sparse.

use colobus_abi::Elements;
use colobus_gc::Gc;

use super::Dense;
use crate::{Attributes, Cx, JsResult, List, Object, Value};

impl Object {
    fn fixed_list(self) -> Option<Gc<List<Value>>> {
        match self.dense()? {
            Dense::Values(list) if self.elements_kind() == Elements::FIXED => Some(list),
            _ => None,
        }
    }

    /// The attributes of each dense element. An array's length is writable if they are.
    #[inline]
    pub fn dense_attributes(self) -> Attributes {
        self.fixed_list().map_or(Attributes::DEFAULT, |list| Attributes::from_bits_retain(list.note()))
    }

    /// Fixes the elements of a dense array, and takes attributes from them. Says whether it could. If so, the
    /// array is not extensible, but its named properties may have yet to lose the attributes.
    pub fn try_fix_elements(self, cx: &Cx, lost: Attributes) -> JsResult<bool> {
        if !self.elements_kind().intersects(Elements::ARRAY) {
            return Ok(false);
        }
        let attributes = self.dense_attributes() - lost;
        if self.elements_kind() != Elements::FIXED {
            // An empty array may have the list that all of them share.
            if self.generalize(cx, Elements::HOLEY_ANY)?.is_empty() {
                self.set_backing(cx, Elements::HOLEY_ANY, Value::cell(List::<Value>::with_capacity(cx, 0)));
            }
            self.set_kind(Elements::FIXED);
        }
        self.fixed_list().expect("the elements were just fixed").set_note(attributes.bits());
        if !self.try_close_shape(cx, lost) {
            self.forbid_additions(cx);
        }
        Ok(true)
    }

    /// Overwrites a fixed element, if it is there and is writable.
    #[inline]
    pub(super) fn try_set_fixed(self, cx: &Cx, index: usize, value: Value) -> bool {
        let is_writable = self.dense_attributes().contains(Attributes::WRITABLE);
        match self.fixed_list() {
            Some(list) if is_writable && self.dense_element(index).is_some() => list.set(cx, index, value),
            _ => return false,
        }
        true
    }
}
