//! The fast paths of property access: the cache entry's summary, then the megamorphic cache.

use super::Interpreter;
use super::generated::Properties;
use crate::ic::IcEntry;
use crate::{Key, Value};

impl Properties for Interpreter<'_> {
    #[inline(always)]
    fn get_prop(&mut self, object: Value, name: Value, _: &IcEntry) -> Option<Value> {
        object.as_object()?.cached_load(self.cursor.cx, Key::from_name(name))
    }

    #[inline(always)]
    fn set_prop(&mut self, object: Value, name: Value, value: Value, _: bool, _: &IcEntry) -> Option<()> {
        object.as_object()?.cached_store(self.cursor.cx, Key::from_name(name), value).then_some(())
    }

    #[inline(always)]
    fn define_prop(&mut self, _: Value, _: Value, _: Value, _: &IcEntry) -> Option<()> {
        None
    }

    #[inline(always)]
    fn get_elem(&mut self, object: Value, key: Value, _: &IcEntry) -> Option<Value> {
        object.as_object()?.dense_element(key.as_int32()? as usize)
    }

    #[inline(always)]
    fn set_elem(&mut self, object: Value, key: Value, value: Value, _: bool, _: &IcEntry) -> Option<()> {
        object.as_object()?.try_overwrite(self.cursor.cx, key.as_int32()? as usize, value).then_some(())
    }

    #[inline(always)]
    fn get_global(&mut self, _: Value, _: bool, _: &IcEntry) -> Option<Value> {
        None
    }

    #[inline(always)]
    fn set_global(&mut self, _: Value, _: Value, _: bool, _: &IcEntry) -> Option<()> {
        None
    }
}
