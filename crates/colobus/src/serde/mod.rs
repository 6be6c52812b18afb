//! Conversions through serde. They take the same forms as `serde_json`'s, but need no text, and keep
//! `NaN`, big integers and bytes.

mod declare;
mod deserialize;
mod name;
mod probe;
pub(crate) mod results;
mod serialize;

use std::fmt::Display;

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use crate::{Error, FromJs, IntoJs, Realm, Result, Value};

/// Converts what it wraps with `Serialize` or `Deserialize`.
///
/// Reading follows `JSON.stringify`: it calls `toJSON`, and leaves out a property that is `undefined`. It also
/// takes a `Map` as a map and a `Set` as a sequence. Any other object whose contents are not its properties,
/// such as a promise or a `RegExp`, is an error.
///
/// [`Realm::declarations`] learns its TypeScript type by calling `Deserialize` with made-up input. So a result has one
/// only if it implements that too, and belongs to a [`macro@crate::function`] or a [`macro@crate::class`].
///
/// ```
/// #[derive(serde::Deserialize)]
/// struct User {
///     age: u8,
/// }
///
/// let js = colobus::Runtime::new()?;
/// let colobus::Serde(users) = js.eval::<colobus::Serde<Vec<User>>>("[{ age: 36 }]")?;
/// assert_eq!(users[0].age, 36);
/// # Ok::<(), colobus::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Serde<T>(pub T);

impl<T: DeserializeOwned> FromJs for Serde<T> {
    fn from_js(value: Value) -> Result<Self> {
        let realm = value.realm();
        realm.converting(|cx| {
            let value = value.raw(cx).map_err(|thrown| realm.caught(cx, thrown))?;
            deserialize::Level { realm, cx, depth: 0 }
                .read(value, colobus_vm::Value::UNDEFINED, |reader| T::deserialize(reader).map(Serde))
        })
    }

    fn declared_type() -> String {
        declare::type_of::<T>("null | undefined")
    }
}

impl<T: Serialize> IntoJs for Serde<T> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        realm.enter(|cx| serialize::write(realm, cx, &self.0))
    }
}

impl serde_core::de::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error::conversion(message)
    }

    fn invalid_type(found: serde_core::de::Unexpected<'_>, expected: &dyn serde_core::de::Expected) -> Error {
        match found {
            serde_core::de::Unexpected::Unit => {
                Error::conversion(format_args!("expected {expected}, found null or undefined"))
            }
            found => Error::conversion(format_args!("expected {expected}, found {found}")),
        }
    }

    fn invalid_value(
        found: serde_core::de::Unexpected<'_>,
        expected: &dyn serde_core::de::Expected,
    ) -> Error {
        Self::invalid_type(found, expected)
    }
}

impl serde_core::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Error {
        Error::conversion(message)
    }
}
