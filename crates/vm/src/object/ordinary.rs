//! [The ordinary internal methods](https://tc39.es/ecma262/#sec-ordinary-object-internal-methods-and-internal-slots)
//! that concern one object.

use colobus_abi::cell::object_flags as flags;
use colobus_abi::{Class, Elements};

use crate::{Attributes, Cx, Descriptor, GcVec, Intrinsic, JsResult, Key, Object, OwnProperty};

impl Object {
    #[inline]
    pub fn ordinary_get_own(self, cx: &Cx, key: Key) -> Option<OwnProperty> {
        match key.as_index() {
            Some(index) => self.get_indexed(index),
            None => self.get_named(cx, key),
        }
    }

    pub fn ordinary_define_own(self, cx: &Cx, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        let current = self.ordinary_get_own(cx, key);
        if !descriptor.is_compatible(cx, self.ordinary_is_extensible(), current) {
            return Ok(false);
        }
        let new = descriptor.applied_to(cx, current);
        match (
            key.as_index(),
            current.filter(|_| key.as_index().is_none()).and_then(|_| self.find_named(cx, key)),
        ) {
            (Some(index), _) => self.put_indexed(cx, index, new)?,
            (None, Some(property)) => self.redefine_named(cx, property, new),
            (None, None) => self.add_named(cx, key, new),
        }
        Ok(true)
    }

    pub fn ordinary_delete(self, cx: &Cx, key: Key) -> bool {
        let Some(current) = self.ordinary_get_own(cx, key) else { return true };
        if current.is_configurable() {
            match key.as_index() {
                Some(index) => self.remove_indexed(cx, index),
                None => {
                    self.find_named(cx, key).into_iter().for_each(|property| self.remove_named(cx, property))
                }
            }
        }
        current.is_configurable()
    }

    pub fn ordinary_own_keys(self, cx: &Cx) -> JsResult<GcVec<Key>> {
        let mut keys = GcVec::new(cx);
        self.collect_indices(cx, &mut keys)?;
        self.collect_names(cx, &mut keys)?;
        Ok(keys)
    }

    /// Appends the string keys and then the symbols, each in the order they were added.
    pub fn collect_names(self, cx: &Cx, keys: &mut GcVec<Key>) -> JsResult<()> {
        self.materialize_function(cx);
        let all = || self.shape(cx).properties().map(|property| property.key);
        let symbols = all().filter(|key| key.as_symbol().is_some() && !key.is_private());
        all().filter(|key| key.as_atom().is_some()).chain(symbols).try_for_each(|key| keys.push(cx, key))
    }

    #[inline]
    pub fn ordinary_is_extensible(self) -> bool {
        !self.has_flag(flags::NOT_EXTENSIBLE)
    }

    pub fn ordinary_prevent_extensions(self, cx: &Cx) {
        if self.elements_kind().intersects(Elements::WRITABLE.union(Elements::OBJECT)) {
            self.make_sparse(cx);
        }
        self.forbid_additions(cx);
    }

    /// Prevents extensions of a plain object and takes attributes from all of its properties, in one
    /// step that leaves its shape shared. Says whether it could.
    pub fn try_close(self, cx: &Cx, lost: Attributes) -> bool {
        self.class() == Class::Ordinary && !self.may_have_elements() && self.try_close_shape(cx, lost)
    }

    /// The part of [`Object::try_close`] that concerns named properties.
    pub(super) fn try_close_shape(self, cx: &Cx, lost: Attributes) -> bool {
        let shape = self.shape(cx);
        if shape.is_unique {
            return false;
        }
        let Some(closed) = shape.closed(cx, lost, |property| self.read_named(property).value) else {
            return false;
        };
        shape.leave(cx);
        // SAFETY: the new shape has the same properties in the same places, and admits their values.
        unsafe { self.set_shape_id(closed.id()) };
        self.set_flag(flags::NOT_EXTENSIBLE, true);
        true
    }

    pub(super) fn forbid_additions(self, cx: &Cx) {
        // No stub adds a property to a unique shape.
        self.make_unique(cx);
        self.set_flag(flags::NOT_EXTENSIBLE, true);
    }

    pub fn ordinary_set_prototype(self, cx: &Cx, prototype: Option<Object>) -> bool {
        let shape = self.shape(cx);
        if prototype == shape.prototype() {
            return true;
        }
        let is_immutable =
            shape.realm().is_some_and(|realm| realm.intrinsic(cx, Intrinsic::ObjectPrototype) == self);
        let mut chain = std::iter::successors(prototype, |ancestor| ancestor.shape(cx).prototype());
        let may_loop = self.has_flag(flags::PROTOTYPE) || prototype == Some(self);
        if is_immutable
            || !self.ordinary_is_extensible()
            || may_loop && chain.any(|ancestor| ancestor == self)
        {
            return false;
        }
        self.replace_prototype(cx, prototype);
        true
    }
}
