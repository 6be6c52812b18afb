//! JavaScript values that Rust holds.

use std::fmt;

use colobus_vm::{self as vm, Cx, Handle, JsResult, ToKey, type_error};

use crate::{Error, FromJs, Function, HostFn, IntoArgs, IntoJs, Realm, Result};

/// Any JavaScript value. It stays alive while this handle does, and clones refer to the same value.
#[derive(Clone)]
pub struct Value {
    realm: Realm,
    pub(crate) slot: Slot,
}

#[derive(Clone)]
pub(crate) enum Slot {
    /// Undefined, null, a boolean or a number.
    Immediate(vm::Value),
    Rooted(Handle),
}

impl Realm {
    #[inline]
    pub(crate) fn root(&self, cx: &Cx, value: vm::Value) -> Value {
        let slot =
            if value.is_cell() { Slot::Rooted(Handle::new(cx, value)) } else { Slot::Immediate(value) };
        Value { realm: self.clone(), slot }
    }

    pub(crate) fn immediate(&self, value: impl Into<vm::Value>) -> Value {
        let value = value.into();
        assert!(!value.is_cell());
        Value { realm: self.clone(), slot: Slot::Immediate(value) }
    }
}

impl Value {
    /// The realm through which the value was reached, and in which what is passed to it is made.
    #[inline]
    pub fn realm(&self) -> &Realm {
        &self.realm
    }

    /// Converts to a Rust type.
    pub fn to<T: FromJs>(&self) -> Result<T> {
        T::from_js(self.clone())
    }

    /// Whether this is `undefined`.
    pub fn is_undefined(&self) -> bool {
        self.as_immediate().is_some_and(vm::Value::is_undefined)
    }

    /// Whether this is `null`.
    pub fn is_null(&self) -> bool {
        self.as_immediate().is_some_and(vm::Value::is_null)
    }

    /// What `typeof` gives.
    pub fn type_of(&self) -> Result<&'static str> {
        self.with(|_, value| Ok(value.type_name().as_str()))
    }

    /// What `String(value)` gives, which may run the value's `toString`.
    pub fn coerce_to_string(&self) -> Result<String> {
        self.with(|cx, value| match value.as_symbol() {
            Some(symbol) => Ok(symbol.to_string()),
            None => Ok(value.to_js_string(cx)?.to_utf8(cx)?),
        })
    }

    #[inline]
    pub(crate) fn as_immediate(&self) -> Option<vm::Value> {
        match self.slot {
            Slot::Immediate(value) => Some(value),
            Slot::Rooted(_) => None,
        }
    }

    #[inline]
    pub(crate) fn raw(&self, cx: &Cx) -> JsResult<vm::Value> {
        match &self.slot {
            Slot::Immediate(value) => Ok(*value),
            Slot::Rooted(handle) => {
                handle.get(cx).ok_or_else(|| type_error!(cx, "The value belongs to another runtime"))
            }
        }
    }

    pub(crate) fn with<T>(&self, body: impl FnOnce(&Cx, vm::Value) -> JsResult<T>) -> Result<T> {
        self.realm.attempt(|cx| body(cx, self.raw(cx)?))
    }

    /// Reads what takes no allocation, no time and no script, and so no entry.
    pub(crate) fn look<T>(&self, read: impl FnOnce(vm::Value) -> T) -> Result<T> {
        let engine = self.realm.engine()?;
        if let Slot::Rooted(handle) = &self.slot
            && let Some(value) = handle.get(&engine.cx)
        {
            return Ok(read(value));
        }
        self.with(|_, value| Ok(read(value)))
    }

    /// This value if it passes a test, and otherwise the error that `expected` was not found.
    pub(crate) fn checked(self, expected: &str, test: fn(vm::Value) -> bool) -> Result<Value> {
        if self.look(test)? { Ok(self) } else { Err(Error::mismatch(expected, &self)) }
    }
}

/// JavaScript's `===`.
impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.with(|cx, value| {
            let other = other.raw(cx)?;
            Ok(cx.shielded(|| value.strict_equals(cx, other)))
        })
        .unwrap_or(false)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.with(|cx, value| Ok(cx.describe(value))).unwrap_or_else(|error| format!("<{error}>")),
        )
    }
}

/// Makes a newtype over a handle stand for the values that pass a test.
macro_rules! subtype {
    ($name:ident($parent:ident), $expected:literal, $declared:literal, $test:expr) => {
        impl std::ops::Deref for $name {
            type Target = $parent;

            fn deref(&self) -> &$parent {
                &self.0
            }
        }

        impl $crate::FromJs for $name {
            fn from_js(value: $crate::Value) -> $crate::Result<Self> {
                $crate::FromJs::from_js(value.checked($expected, $test)?).map($name)
            }

            fn declared_type() -> String {
                $declared.into()
            }
        }

        impl $crate::IntoJs for $name {
            fn into_js(self, realm: &$crate::Realm) -> $crate::Result<$crate::Value> {
                self.0.into_js(realm)
            }

            fn declared_type() -> String {
                $declared.into()
            }
        }

        impl $crate::IntoJs for &$name {
            fn into_js(self, realm: &$crate::Realm) -> $crate::Result<$crate::Value> {
                self.clone().into_js(realm)
            }

            fn declared_type() -> String {
                $declared.into()
            }
        }
    };
}

pub(crate) use subtype;

/// A value that is an object, an array or a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Object(pub(crate) Value);

subtype!(Object(Value), "an object", "object", vm::Value::is_object);

impl Object {
    /// An empty object, as `{}` makes.
    pub fn new(realm: &Realm) -> Result<Object> {
        realm.make(|cx| Ok(vm::Object::plain(cx).into())).map(Object)
    }

    /// Reads a property.
    pub fn get<T: FromJs>(&self, name: &str) -> Result<T> {
        let value = self.realm.make(|cx| self.raw(cx)?.get(cx, name))?;
        T::from_js(value).map_err(|error| error.in_property(name))
    }

    /// Assigns a property, as strict code does.
    pub fn set(&self, name: &str, value: impl IntoJs) -> Result<()> {
        let value = value.into_js(&self.realm)?;
        self.with_object(|cx, object| object.set(cx, name, value.raw(cx)?))
    }

    /// Makes a Rust closure a method.
    pub fn define<Parameters>(&self, name: &str, function: impl HostFn<Parameters>) -> Result<()> {
        self.set(name, Function::new(&self.realm, name, function)?)
    }

    /// Whether it has or inherits a property.
    pub fn has(&self, name: &str) -> Result<bool> {
        self.with_object(|cx, object| object.has(cx, name.to_key(cx)))
    }

    /// Removes a property, as strict code does.
    pub fn delete(&self, name: &str) -> Result<()> {
        self.with_object(|cx, object| object.delete_or_throw(cx, name.to_key(cx)))
    }

    /// What `Object.keys` gives.
    pub fn keys(&self) -> Result<Vec<String>> {
        self.with_object(|cx, object| {
            let keys = object.own_keys(cx)?;
            let mut names = Vec::new();
            for &key in keys.iter().filter(|key| key.as_symbol().is_none()) {
                if object.is_enumerable(cx, key)? {
                    names.push(crate::contents::name_of(cx, key)?);
                }
            }
            Ok(names)
        })
    }

    /// Calls a method with a tuple of arguments.
    pub fn call_method<T: FromJs>(&self, name: &str, arguments: impl IntoArgs) -> Result<T> {
        self.get::<Function>(name)?.call_with(self, arguments)
    }

    pub(crate) fn with_object<T>(&self, body: impl FnOnce(&Cx, vm::Object) -> JsResult<T>) -> Result<T> {
        self.with(|cx, value| body(cx, value.to_object(cx)?))
    }
}
