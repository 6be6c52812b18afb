//! Properties as they are, and as a definition describes them.

use colobus_gc::{Trace, Tracer};

use crate::{Cx, JsResult, List, Value};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Attributes: u8 {
        const WRITABLE = 1;
        const ENUMERABLE = 2;
        const CONFIGURABLE = 4;
        const ACCESSOR = 8;

        /// What assignment creates.
        const DEFAULT = 1 | 2 | 4;
        /// What the library's methods have.
        const HIDDEN = 1 | 4;
    }
}

/// A property that exists. An accessor's value is an immutable list of its getter and setter.
#[derive(Clone, Copy)]
pub struct OwnProperty {
    pub value: Value,
    pub attributes: Attributes,
}

impl OwnProperty {
    #[inline]
    pub fn data(value: Value, attributes: Attributes) -> OwnProperty {
        OwnProperty { value, attributes }
    }

    pub fn accessor(cx: &Cx, get: Value, set: Value, attributes: Attributes) -> OwnProperty {
        let attributes = attributes.difference(Attributes::WRITABLE) | Attributes::ACCESSOR;
        OwnProperty { value: Value::cell(List::from_slice(cx, &[get, set])), attributes }
    }

    /// The getter and the setter, either of which may be undefined.
    #[inline]
    pub fn accessors(self) -> Option<(Value, Value)> {
        let pair = self.value.as_list().filter(|_| self.is_accessor())?;
        Some((pair.at(0), pair.at(1)))
    }

    #[inline]
    pub fn is_accessor(self) -> bool {
        self.attributes.contains(Attributes::ACCESSOR)
    }

    #[inline]
    pub fn is_writable(self) -> bool {
        self.attributes.contains(Attributes::WRITABLE)
    }

    #[inline]
    pub fn is_enumerable(self) -> bool {
        self.attributes.contains(Attributes::ENUMERABLE)
    }

    #[inline]
    pub fn is_configurable(self) -> bool {
        self.attributes.contains(Attributes::CONFIGURABLE)
    }

    /// The value, or what the getter returns.
    #[inline]
    pub fn read(self, cx: &Cx, receiver: Value) -> JsResult<Value> {
        if !self.is_accessor() {
            return Ok(self.value);
        }
        let getter = self.accessors().and_then(|(getter, _)| getter.defined());
        getter.map_or(Ok(Value::UNDEFINED), |getter| cx.call(getter, receiver, &[]))
    }
}

impl Trace for OwnProperty {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.value.trace(tracer);
    }
}

/// A Property Descriptor, whose fields may be absent.
#[derive(Clone, Copy, Default)]
pub struct Descriptor {
    pub value: Option<Value>,
    pub get: Option<Value>,
    pub set: Option<Value>,
    pub writable: Option<bool>,
    pub enumerable: Option<bool>,
    pub configurable: Option<bool>,
}

impl Descriptor {
    pub fn data(value: Value, attributes: Attributes) -> Descriptor {
        OwnProperty::data(value, attributes).into()
    }

    pub fn is_accessor(&self) -> bool {
        self.get.is_some() || self.set.is_some()
    }

    pub fn is_data(&self) -> bool {
        self.value.is_some() || self.writable.is_some()
    }

    /// [IsCompatiblePropertyDescriptor](https://tc39.es/ecma262/#sec-iscompatiblepropertydescriptor)
    pub fn is_compatible(
        &self,
        cx: &Cx,
        is_extensible: bool,
        current: Option<OwnProperty>,
    ) -> JsResult<bool> {
        let Some(current) = current else { return Ok(is_extensible) };
        if current.is_configurable() {
            return Ok(true);
        }
        let keeps = |new: Option<Value>, old: Value| new.map_or(Ok(true), |new| new.same_value(cx, old));
        Ok(self.configurable != Some(true)
            && self.enumerable.is_none_or(|enumerable| enumerable == current.is_enumerable())
            && match current.accessors() {
                Some((get, set)) => !self.is_data() && keeps(self.get, get)? && keeps(self.set, set)?,
                None if self.is_accessor() => false,
                None => {
                    current.is_writable() || self.writable != Some(true) && keeps(self.value, current.value)?
                }
            })
    }

    /// The property that results from defining this over `current`.
    pub fn applied_to(&self, cx: &Cx, current: Option<OwnProperty>) -> OwnProperty {
        let current = current.unwrap_or(OwnProperty::data(Value::UNDEFINED, Attributes::empty()));
        let mut attributes = current.attributes;
        attributes.set(Attributes::WRITABLE, self.writable.unwrap_or(current.is_writable()));
        attributes.set(Attributes::ENUMERABLE, self.enumerable.unwrap_or(current.is_enumerable()));
        attributes.set(Attributes::CONFIGURABLE, self.configurable.unwrap_or(current.is_configurable()));
        if self.is_accessor() {
            let (get, set) = current.accessors().unwrap_or_default();
            OwnProperty::accessor(cx, self.get.unwrap_or(get), self.set.unwrap_or(set), attributes)
        } else if self.is_data() && current.is_accessor() {
            OwnProperty::data(self.value.unwrap_or_default(), attributes - Attributes::ACCESSOR)
        } else {
            OwnProperty { value: self.value.unwrap_or(current.value), attributes }
        }
    }
}

impl From<OwnProperty> for Descriptor {
    fn from(property: OwnProperty) -> Descriptor {
        let (enumerable, configurable) = (Some(property.is_enumerable()), Some(property.is_configurable()));
        let common = Descriptor { enumerable, configurable, ..Descriptor::default() };
        match property.accessors() {
            Some((get, set)) => Descriptor { get: Some(get), set: Some(set), ..common },
            None => {
                Descriptor { value: Some(property.value), writable: Some(property.is_writable()), ..common }
            }
        }
    }
}

colobus_persist::persist!(flags Attributes: u8);
colobus_persist::persist!(struct OwnProperty { value, attributes });
