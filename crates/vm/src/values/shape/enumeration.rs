//! The keys that a shape lists.

use super::Shape;
use crate::values::door;
use crate::{Attributes, Cx, GcVec, List, Value};

impl Shape {
    /// The keys that are strings and have these attributes, of a shape that is not [large](Shape::is_large).
    pub fn names_with(self, cx: &Cx, attributes: Attributes) -> GcVec {
        let count = self.table.borrow().end().min(self.count as usize);
        let names = List::with_capacity(cx, count);
        let table = self.table.borrow();
        let listed = table.iter().take(count).filter(|property| property.attributes.contains(attributes));
        names.fill_from(cx, listed.filter_map(|property| property.key.as_atom()).map(Value::from));
        names.into()
    }

    /// The list that `ForInKeys` last made for this shape, unless it or a prototype has changed since.
    #[inline]
    pub(crate) fn enumeration(self, cx: &Cx) -> Option<Value> {
        self.rare.borrow().as_ref().filter(|rare| rare.enumerated_in == door::lookup_epoch(cx))?.enumeration
    }

    pub(crate) fn set_enumeration(self, cx: &Cx, keys: Value) {
        if self.is_unique {
            self.forget_enumeration(cx);
        }
        self.note_cached(cx, true);
        self.with_rare(cx, |rare| {
            rare.enumeration = Some(keys);
            rare.enumerated_in = door::lookup_epoch(cx);
        });
    }

    /// A unique shape keeps its id as it changes, so the loops that are using its list must stop trusting that.
    pub(super) fn forget_enumeration(self, cx: &Cx) {
        let old = self.rare.borrow().as_ref().and_then(|rare| rare.enumeration);
        if let Some(keys) = old.and_then(Value::as_list) {
            keys.set(cx, 0, Value::UNDEFINED);
            self.with_rare(cx, |rare| rare.enumeration = None);
        }
    }
}
