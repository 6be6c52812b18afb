//! The internal methods of any object, and the
//! [operations on objects](https://tc39.es/ecma262/#sec-operations-on-objects) built directly on them.

use crate::values::door;
use crate::{
    Attributes, Cx, Descriptor, GcVec, JsResult, Key, Name, Object, OwnProperty, Throw, ToKey, Value,
    type_error,
};

/// The property that a search found, if any, or else the exotic object at which it stopped.
type Searched = Result<Option<OwnProperty>, (Object, &'static dyn super::Exotic)>;

impl Object {
    pub fn prototype(self, cx: &Cx) -> JsResult<Option<Object>> {
        self.exotic().map_or(Ok(self.shape(cx).prototype()), |exotic| exotic.prototype(cx, self))
    }

    pub fn set_prototype(self, cx: &Cx, prototype: Option<Object>) -> JsResult<bool> {
        match self.exotic() {
            Some(exotic) => exotic.set_prototype(cx, self, prototype),
            None => self.ordinary_set_prototype(cx, prototype),
        }
    }

    pub fn is_extensible(self, cx: &Cx) -> JsResult<bool> {
        self.exotic().map_or(Ok(self.ordinary_is_extensible()), |exotic| exotic.is_extensible(cx, self))
    }

    pub fn prevent_extensions(self, cx: &Cx) -> JsResult<bool> {
        let Some(exotic) = self.exotic() else {
            self.ordinary_prevent_extensions(cx)?;
            return Ok(true);
        };
        exotic.prevent_extensions(cx, self)
    }

    pub fn own_keys(self, cx: &Cx) -> JsResult<GcVec<Key>> {
        self.exotic().map_or_else(|| self.ordinary_own_keys(cx), |exotic| exotic.own_keys(cx, self))
    }

    pub fn get_own(self, cx: &Cx, key: Key) -> JsResult<Option<OwnProperty>> {
        match self.exotic_for(cx, key) {
            Some(exotic) => exotic.get_own(cx, self, key),
            None => Ok(self.ordinary_get_own(cx, key)),
        }
    }

    /// Whether the object has an own, enumerable property with this key.
    pub fn is_enumerable(self, cx: &Cx, key: Key) -> JsResult<bool> {
        match self.shape(cx).find(key).filter(|_| self.exotic_for(cx, key).is_none()) {
            // A lazy member need not be made to answer this.
            Some(property) => Ok(property.attributes.contains(Attributes::ENUMERABLE)),
            None => Ok(self.get_own(cx, key)?.is_some_and(OwnProperty::is_enumerable)),
        }
    }

    pub fn define_own(self, cx: &Cx, key: Key, descriptor: Descriptor) -> JsResult<bool> {
        match self.exotic_for(cx, key) {
            Some(exotic) => exotic.define_own(cx, self, key, descriptor),
            None => self.ordinary_define_own(cx, key, descriptor),
        }
    }

    pub fn delete(self, cx: &Cx, key: Key) -> JsResult<bool> {
        self.exotic_for(cx, key)
            .map_or_else(|| self.ordinary_delete(cx, key), |exotic| exotic.delete(cx, self, key))
    }

    /// Walks up from this object to the first that has the key, or that must be asked itself.
    #[inline]
    fn search(mut self, cx: &Cx, key: Key) -> JsResult<Searched> {
        loop {
            if let Some(exotic) = self.exotic_for(cx, key) {
                return Ok(Err((self, exotic)));
            }
            match (self.ordinary_get_own(cx, key), self.shape(cx).prototype()) {
                (None, Some(parent)) => self = parent,
                (found, _) => return Ok(Ok(found)),
            }
            cx.poll()?;
        }
    }

    /// `[[HasProperty]]`.
    pub fn has(self, cx: &Cx, key: Key) -> JsResult<bool> {
        if let Some(answer) = door::has_named(cx, self, key) {
            return Ok(answer);
        }
        self.search(cx, key)?
            .map_or_else(|(holder, exotic)| exotic.has(cx, holder, key), |found| Ok(found.is_some()))
    }

    /// `[[Get]]`.
    #[inline]
    pub fn get_for(self, cx: &Cx, key: Key, receiver: Value) -> JsResult<Value> {
        let Some(index) = key.as_index() else { return door::get_named(cx, self, key, receiver) };
        self.dense_element(index as usize).map_or_else(|| self.get_uncached(cx, key, receiver), Ok)
    }

    pub(crate) fn get_uncached(self, cx: &Cx, key: Key, receiver: Value) -> JsResult<Value> {
        if let Some(element) = key.as_index().and_then(|index| self.dense_element(index as usize)) {
            return Ok(element);
        }
        match self.search(cx, key)? {
            Ok(found) => found.map_or(Ok(Value::UNDEFINED), |property| property.read(cx, receiver)),
            Err((holder, exotic)) => exotic.get(cx, holder, key, receiver),
        }
    }

    /// `[[Set]]`.
    pub fn set_for(self, cx: &Cx, key: Key, value: Value, receiver: Value) -> JsResult<bool> {
        if receiver == self.into() {
            if let Some(index) = key.as_index() {
                if self.try_set_element(cx, index as usize, value)? {
                    return Ok(true);
                }
            } else if self.exotic_for(cx, key).is_none()
                && let Some(own) =
                    self.find_named(cx, key).filter(|own| own.attributes.contains(Attributes::WRITABLE))
            {
                self.write_named(cx, own, value);
                return Ok(true);
            }
        }
        match self.search(cx, key)? {
            Ok(found) => Object::set_found(cx, found, key, value, receiver),
            Err((holder, exotic)) => exotic.set(cx, holder, key, value, receiver),
        }
    }

    /// [OrdinarySetWithOwnDescriptor](https://tc39.es/ecma262/#sec-ordinarysetwithowndescriptor), once
    /// the search of the prototype chain is over.
    pub fn set_found(
        cx: &Cx,
        found: Option<OwnProperty>,
        key: Key,
        value: Value,
        receiver: Value,
    ) -> JsResult<bool> {
        if let Some((_, setter)) = found.and_then(OwnProperty::accessors) {
            return setter
                .defined()
                .map_or(Ok(false), |setter| cx.call(setter, receiver, &[value]).map(|_| true));
        }
        let Some(receiver) = receiver.as_object().filter(|_| found.is_none_or(OwnProperty::is_writable))
        else {
            return Ok(false);
        };
        match receiver.get_own(cx, key)? {
            None => receiver.create_data_property(cx, key, value),
            Some(own) if own.is_writable() => {
                receiver.define_own(cx, key, Descriptor { value: Some(value), ..Descriptor::default() })
            }
            Some(_) => Ok(false),
        }
    }

    /// [Get](https://tc39.es/ecma262/#sec-get-o-p)
    #[inline]
    pub fn get(self, cx: &Cx, key: impl ToKey) -> JsResult<Value> {
        self.get_for(cx, key.to_key(cx), self.into())
    }

    /// [Set](https://tc39.es/ecma262/#sec-set-o-p-v-throw), which throws if it is refused.
    #[inline]
    pub fn set(self, cx: &Cx, key: impl ToKey, value: Value) -> JsResult<()> {
        let key = key.to_key(cx);
        if self.set_for(cx, key, value, self.into())? {
            Ok(())
        } else {
            Err(self.refuse_set(cx, key, self.into()))
        }
    }

    /// Throws the error that says why an assignment was refused.
    #[cold]
    pub fn refuse_set(self, cx: &Cx, key: Key, receiver: Value) -> Throw {
        let (kind, shown) = (receiver.type_name().as_str(), cx.describe(receiver));
        let Ok(searched) = self.search(cx, key) else { return Throw };
        let found = match searched {
            Err((holder, _)) if holder.is_proxy() => {
                return type_error!(cx, "'set' on proxy: trap returned falsish for property '{key}'");
            }
            Err((holder, _)) => holder.get_own(cx, key).unwrap_or(None),
            Ok(found) => found,
        };
        match found {
            Some(own) if own.is_accessor() => {
                type_error!(cx, "Cannot set property {key} of {shown} which has only a getter")
            }
            Some(own) if !own.is_writable() => {
                type_error!(cx, "Cannot assign to read only property '{key}' of {kind} '{shown}'")
            }
            _ if receiver.is_object() => {
                type_error!(cx, "Cannot add property {key}, object is not extensible")
            }
            _ => type_error!(cx, "Cannot create property '{key}' on {kind} '{shown}'"),
        }
    }

    /// [CreateDataProperty](https://tc39.es/ecma262/#sec-createdataproperty)
    pub fn create_data_property(self, cx: &Cx, key: Key, value: Value) -> JsResult<bool> {
        match key.as_index() {
            Some(index) if self.dense().is_some() && self.try_put_dense(cx, index as usize, value)? => {
                return Ok(true);
            }
            None if self.ordinary_is_extensible() && self.exotic_for(cx, key).is_none() => {
                match self.find_named(cx, key) {
                    None => self.add(cx, key, value, Attributes::DEFAULT),
                    Some(own) if own.attributes == Attributes::DEFAULT => self.write_named(cx, own, value),
                    Some(_) => return self.define_own(cx, key, Descriptor::data(value, Attributes::DEFAULT)),
                }
                return Ok(true);
            }
            _ => {}
        }
        self.define_own(cx, key, Descriptor::data(value, Attributes::DEFAULT))
    }

    /// [CreateDataPropertyOrThrow](https://tc39.es/ecma262/#sec-createdatapropertyorthrow)
    #[inline]
    pub fn create(self, cx: &Cx, key: impl ToKey, value: Value) -> JsResult<()> {
        let key = key.to_key(cx);
        if self.create_data_property(cx, key, value)? { Ok(()) } else { Err(self.refuse_definition(cx, key)) }
    }

    /// [DefinePropertyOrThrow](https://tc39.es/ecma262/#sec-definepropertyorthrow)
    pub fn define(self, cx: &Cx, key: Key, descriptor: Descriptor) -> JsResult<()> {
        if self.define_own(cx, key, descriptor)? { Ok(()) } else { Err(self.refuse_definition(cx, key)) }
    }

    #[cold]
    fn refuse_definition(self, cx: &Cx, key: Key) -> Throw {
        if self.ordinary_is_extensible() || self.ordinary_get_own(cx, key).is_some() {
            type_error!(cx, "Cannot redefine property: {key}")
        } else {
            type_error!(cx, "Cannot define property {key}, object is not extensible")
        }
    }

    /// [DeletePropertyOrThrow](https://tc39.es/ecma262/#sec-deletepropertyorthrow)
    pub fn delete_or_throw(self, cx: &Cx, key: Key) -> JsResult<()> {
        if self.delete(cx, key)? {
            return Ok(());
        }
        Err(type_error!(cx, "Cannot delete property '{key}' of {}", cx.describe(self.into())))
    }

    /// [LengthOfArrayLike](https://tc39.es/ecma262/#sec-lengthofarraylike)
    #[inline]
    pub fn length(self, cx: &Cx) -> JsResult<u64> {
        if self.class() == colobus_abi::Class::Array {
            return Ok(self.array_length().into());
        }
        self.get(cx, Name::Length)?.to_length(cx)
    }

    /// Whether `ancestor` is on this object's prototype chain.
    pub fn inherits_from(mut self, cx: &Cx, ancestor: Object) -> JsResult<bool> {
        while let Some(parent) = self.prototype(cx)? {
            if parent == ancestor {
                return Ok(true);
            }
            cx.poll()?;
            self = parent;
        }
        Ok(false)
    }
}

impl Value {
    /// [GetV](https://tc39.es/ecma262/#sec-getv)
    #[inline]
    pub fn get(self, cx: &Cx, key: impl ToKey) -> JsResult<Value> {
        door::get_property(cx, self, key.to_key(cx))
    }

    /// [GetMethod](https://tc39.es/ecma262/#sec-getmethod)
    pub fn get_method(self, cx: &Cx, key: impl ToKey) -> JsResult<Option<Value>> {
        match self.get(cx, key)? {
            method if method.is_nullish() => Ok(None),
            method if method.is_callable() => Ok(Some(method)),
            other => Err(cx.throw_not_callable(other)),
        }
    }

    /// [Invoke](https://tc39.es/ecma262/#sec-invoke)
    pub fn invoke(self, cx: &Cx, key: impl ToKey, args: &[Value]) -> JsResult<Value> {
        cx.call(self.get(cx, key)?, self, args)
    }
}
