//! Objects whose properties are the host's.

use std::rc::Rc;

use colobus_vm as vm;

use crate::{IntoJs, Object, Realm, Result, Value};

/// Serves the properties of an object that have strings as names. To scripts the object is a proxy, whose
/// other properties are those of an ordinary object.
pub trait Interceptor: 'static {
    /// What its properties hold.
    type Item: IntoJs;

    /// A property's value, or `None` if there is no such property.
    fn get(&self, realm: &Realm, name: &str) -> Result<Option<Self::Item>>;

    /// Assigns a property, or refuses by returning `false`, as it does by default.
    fn set(&self, _name: &str, _value: Value) -> Result<bool> {
        Ok(false)
    }

    /// Removes a property, or refuses by returning `false`, as it does by default.
    fn delete(&self, _name: &str) -> Result<bool> {
        Ok(false)
    }

    /// The names that `Object.keys` and `for…in` give. By default there are none.
    fn keys(&self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// The property with this key, if the interceptor has it.
fn lookup(host: &impl Interceptor, key: &Value) -> Result<Option<Value>> {
    let Ok(name) = key.to::<String>() else { return Ok(None) };
    host.get(key.realm(), &name)?.map(|item| item.into_js(key.realm())).transpose()
}

impl Object {
    /// An object whose property reads and writes go to `interceptor`.
    pub fn intercepted(realm: &Realm, interceptor: impl Interceptor) -> Result<Object> {
        let host = Rc::new(interceptor);
        let handler = bare(realm)?;
        macro_rules! trap {
            ($name:literal, |$host:ident $(, $parameter:ident: $ty:ty)*| $body:expr) => {{
                let $host = host.clone();
                handler.define($name, move |$($parameter: $ty),*| -> Result<_> { $body })?;
            }};
        }
        trap!("get", |host, target: Value, key: Value| {
            let inherited = || target.realm().make(|cx| target.raw(cx)?.get(cx, key.raw(cx)?.to_key(cx)?));
            lookup(&*host, &key)?.map_or_else(inherited, Ok)
        });
        trap!("has", |host, target: Object, key: Value| {
            Ok(lookup(&*host, &key)?.is_some()
                || target.with_object(|cx, it| it.has(cx, key.raw(cx)?.to_key(cx)?))?)
        });
        trap!("getOwnPropertyDescriptor", |host, _target: Value, key: Value| {
            let Some(value) = lookup(&*host, &key)? else { return Ok(None) };
            let descriptor = |cx: &vm::Cx| Ok(vm::Descriptor::data(value.raw(cx)?, vm::Attributes::DEFAULT));
            key.realm().make(|cx| Ok(vm::from_descriptor(cx, descriptor(cx)?).into())).map(Some)
        });
        trap!("set", |host, _target: Value, key: Value, value: Value| key
            .to::<String>()
            .map_or(Ok(false), |name| host.set(&name, value)));
        trap!("deleteProperty", |host, _target: Value, key: Value| key
            .to::<String>()
            .map_or(Ok(true), |name| host.delete(&name)));
        trap!("ownKeys", |host| host.keys());
        for name in ["defineProperty", "preventExtensions"] {
            handler.define(name, || false)?;
        }
        realm
            .make(|cx| {
                Ok(vm::Object::proxy(cx, vm::Object::plain(cx), handler.raw(cx)?.to_object(cx)?).into())
            })
            .map(Object)
    }
}

/// An object with no prototype, from which scripts could lend it traps.
fn bare(realm: &Realm) -> Result<Object> {
    realm.make(|cx| Ok(vm::Object::new(cx, vm::Class::Ordinary, None, &[]).into())).map(Object)
}
