//! Sends each access by a key to the generator for names or to the one for elements.

use super::{Generator, Input};
use crate::Key;

impl Generator<'_> {
    pub(super) fn on_get_prop(&mut self, object: Input, name: Key) -> Option<()> {
        self.get_named(object, name, None)
    }

    pub(super) fn on_set_prop(&mut self, object: Input, name: Key, value: Input) -> Option<()> {
        self.set_named(object, name, None, value)
    }

    pub(super) fn on_define_prop(&mut self, object: Input, name: Key, value: Input) -> Option<()> {
        self.define_named(object, name, None, value)
    }

    pub(super) fn on_get_elem(&mut self, object: Input, key: Input) -> Option<()> {
        match self.name_of(key) {
            Some(name) => self.get_named(object, name, Some(key)),
            None => self.get_element(object, key),
        }
    }

    pub(super) fn on_set_elem(&mut self, object: Input, key: Input, value: Input) -> Option<()> {
        match self.name_of(key) {
            Some(name) => self.set_named(object, name, Some(key), value),
            None => self.set_element(object, key, value),
        }
    }

    pub(super) fn on_define_elem(&mut self, object: Input, key: Input, value: Input) -> Option<()> {
        match self.name_of(key) {
            Some(name) => self.define_named(object, name, Some(key), value),
            None => self.set_element(object, key, value),
        }
    }
}
