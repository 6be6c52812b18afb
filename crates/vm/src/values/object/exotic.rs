//! The internal methods of objects that are not ordinary.

use colobus_abi::Class;

use super::array::ArrayExotic;
use crate::values::door;
use crate::{Cx, Descriptor, GcVec, JsResult, Key, Object, OwnProperty, Value};

/// Each method defaults to the ordinary one. Those that take a key are called only for keys that the
/// class intercepts, and never for private names.
pub trait Exotic {
    /// Whether objects of the class treat this key specially. Inline caches rely on the answer, so
    /// it depends on nothing else.
    fn intercepts(&self, cx: &Cx, key: Key) -> bool;

    fn get_own(&self, cx: &Cx, object: Object, key: Key) -> JsResult<Option<OwnProperty>> {
        Ok(object.ordinary_get_own(cx, key))
    }

    fn define_own(&self, cx: &Cx, object: Object, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        object.ordinary_define_own(cx, key, descriptor)
    }

    fn has(&self, cx: &Cx, object: Object, key: Key) -> JsResult<bool> {
        cx.check_stack()?;
        Ok(self.get_own(cx, object, key)?.is_some()
            || object.prototype(cx)?.map_or(Ok(false), |parent| parent.has(cx, key))?)
    }

    fn get(&self, cx: &Cx, object: Object, key: Key, receiver: Value) -> JsResult<Value> {
        cx.check_stack()?;
        match self.get_own(cx, object, key)? {
            Some(property) => property.read(cx, receiver),
            None => {
                object.prototype(cx)?.map_or(Ok(Value::UNDEFINED), |parent| parent.get_for(cx, key, receiver))
            }
        }
    }

    fn set(&self, cx: &Cx, object: Object, key: Key, value: Value, receiver: Value) -> JsResult<bool> {
        cx.check_stack()?;
        match (self.get_own(cx, object, key)?, object.shape(cx).prototype()) {
            (None, Some(parent)) => parent.set_for(cx, key, value, receiver),
            (found, _) => Object::set_found(cx, found, key, value, receiver),
        }
    }

    fn delete(&self, cx: &Cx, object: Object, key: Key) -> JsResult<bool> {
        object.ordinary_delete(cx, key)
    }

    fn own_keys(&self, cx: &Cx, object: Object) -> JsResult<GcVec<Key>> {
        object.ordinary_own_keys(cx)
    }

    fn prototype(&self, cx: &Cx, object: Object) -> JsResult<Option<Object>> {
        Ok(object.shape(cx).prototype())
    }

    fn set_prototype(&self, cx: &Cx, object: Object, prototype: Option<Object>) -> JsResult<bool> {
        object.ordinary_set_prototype(cx, prototype)
    }

    fn is_extensible(&self, _cx: &Cx, object: Object) -> JsResult<bool> {
        Ok(object.ordinary_is_extensible())
    }

    fn prevent_extensions(&self, cx: &Cx, object: Object) -> JsResult<bool> {
        object.ordinary_prevent_extensions(cx)?;
        Ok(true)
    }
}

impl Object {
    #[inline]
    pub fn exotic(self) -> Option<&'static dyn Exotic> {
        match self.class() {
            Class::Array => Some(&ArrayExotic),
            Class::ModuleNamespace => Some(door::namespace_methods()),
            Class::String => Some(&super::string::StringExotic),
            Class::Record => Some(&crate::values::compound::Wrapper(Class::Record)),
            Class::Tuple => Some(&crate::values::compound::Wrapper(Class::Tuple)),
            Class::MappedArguments => Some(&super::arguments::MappedArguments),
            Class::Proxy | Class::CallableProxy => Some(&super::proxy::ProxyExotic),
            class if class.scalar().is_some() => Some(&super::typed_array::TypedArrayExotic),
            _ => None,
        }
    }

    /// The methods to use for this key, unless they are the ordinary ones.
    #[inline]
    pub fn exotic_for(self, cx: &Cx, key: Key) -> Option<&'static dyn Exotic> {
        self.exotic().filter(|exotic| exotic.intercepts(cx, key) && !key.is_private())
    }

    /// The target, if this is a proxy that has not been revoked.
    pub fn proxy_target(self) -> Option<Object> {
        match self.class() {
            Class::Proxy => self.internal(0).as_object(),
            Class::CallableProxy => self.internal(crate::callable_field::FIRST_CAPTURE).as_object(),
            _ => None,
        }
    }

    #[inline]
    pub fn is_proxy(self) -> bool {
        matches!(self.class(), Class::Proxy | Class::CallableProxy)
    }
}
