//! What a site that makes arrays learns. It remembers the last one, so that the next starts with the kind of elements
//! and the room that the last came to need. A major collection takes that array from it, so that it can die.
//!
//! The entry's `location` is the kind so far, and its `shape` is one more than the usual length.

use colobus_abi::{Class, Elements};

use super::IcEntry;
use crate::{Cx, JsResult, Object, Value};

/// The `other_shape` of such a site. No shape has this id.
const MAKES_ARRAYS: u32 = u32::MAX;

impl IcEntry {
    /// The kind of elements that the arrays made here have needed, as far as is known.
    #[inline]
    pub fn array_kind(&self) -> Elements {
        let known = Elements((self.location.get() as u8).max(Elements::PACKED_INT32.0));
        let last = self.memo().as_class(Class::Array).map(Object::elements_kind);
        last.filter(|kind| kind.intersects(Elements::WRITABLE)).map_or(known, |last| known.join(last))
    }

    /// The length that the arrays made here have lately come to.
    #[inline]
    pub fn usual_array_length(&self) -> u32 {
        let last = self.memo().as_class(Class::Array).map_or(0, Object::array_length);
        last.max(self.shape.get().saturating_sub(1))
    }

    #[inline]
    pub(crate) fn new_array(
        &self,
        cx: &Cx,
        make: impl FnOnce(Elements) -> JsResult<Object>,
    ) -> JsResult<Object> {
        let kind = self.array_kind();
        self.shape.set(self.usual_array_length());
        let array = make(kind)?;
        self.location.set(kind.0.into());
        self.other_shape.set(MAKES_ARRAYS);
        self.set_memo(cx, array.into());
        Ok(array)
    }

    /// Keeps what the last array has taught, and lets go of it.
    pub(super) fn release_array(&self) {
        if self.other_shape.get() == MAKES_ARRAYS && self.memo().is_object() {
            self.location.set(self.array_kind().0.into());
            self.shape.set(self.usual_array_length().saturating_add(1));
            self.value.set(Value::NULL);
        }
    }
}
