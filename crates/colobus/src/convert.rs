//! Conversions between JavaScript values and the usual Rust types. None of them coerces: a string is not
//! a number, and 1.5 is not an integer.

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

use colobus_vm::{self as vm, BigInt, JsString, MAX_SAFE_INTEGER};

use crate::contents::{element, length_of, pairs};
use crate::error::Cause;
use crate::function::raw_list;
use crate::value::Slot;
use crate::{Error, IntoArgs, Object, Realm, Result, Value};

/// A Rust type that can be made from a JavaScript value.
pub trait FromJs: Sized {
    #[doc(hidden)]
    const FROM_NUMBER: Option<fn(f64) -> Self> = None;

    /// Converts, or fails with [`Error::mismatch`].
    fn from_js(value: Value) -> Result<Self>;

    /// The TypeScript type of the values that it accepts.
    fn declared_type() -> String {
        "any".into()
    }
}

/// A Rust type that can become a JavaScript value.
pub trait IntoJs: Sized {
    #[doc(hidden)]
    const INTO_NUMBER: Option<fn(Self) -> f64> = None;

    /// Converts, making any objects in `realm`.
    fn into_js(self, realm: &Realm) -> Result<Value>;

    /// The TypeScript type of the values that it gives.
    fn declared_type() -> String {
        "any".into()
    }
}

/// Implements both conversions for a type.
macro_rules! convert {
    ($ty:ty, $declared:literal, |$value:pat_param| $from:expr, |$it:pat_param, $realm:pat_param| $into:expr $(, $same:expr)?) => {
        impl FromJs for $ty {
            $(const FROM_NUMBER: Option<fn(f64) -> Self> = Some($same);)?

            #[inline]
            fn from_js($value: Value) -> Result<Self> {
                $from
            }

            fn declared_type() -> String {
                $declared.into()
            }
        }

        impl IntoJs for $ty {
            $(const INTO_NUMBER: Option<fn(Self) -> f64> = Some($same);)?

            #[inline]
            fn into_js(self, $realm: &Realm) -> Result<Value> {
                let $it = self;
                $into
            }

            fn declared_type() -> String {
                $declared.into()
            }
        }
    };
}

#[inline]
fn immediate<T>(value: &Value, expected: &str, read: fn(vm::Value) -> Option<T>) -> Result<T> {
    value.as_immediate().and_then(read).ok_or_else(|| Error::mismatch(expected, value))
}

/// The host can see for itself what becomes of a promise that it is given.
fn hand_over(value: Value) -> Result<Value> {
    if let Slot::Rooted(handle) = &value.slot
        && let Ok(engine) = value.realm().engine()
        && let Some(promise) = handle.get(&engine.cx).and_then(vm::Promise::from_value)
    {
        promise.set_handed_over(&engine.cx, true);
    }
    Ok(value)
}

convert!(Value, "any", |value| hand_over(value), |value, _| Ok(value));
convert!((), "void", |_| Ok(()), |(), realm| Ok(realm.immediate(())));
convert!(bool, "boolean", |value| immediate(&value, "a boolean", vm::Value::as_bool), |flag, realm| {
    Ok(realm.immediate(flag))
});
convert!(
    f64,
    "number",
    |value| immediate(&value, "a number", vm::Value::as_number),
    |number, realm| Ok(realm.immediate(number)),
    std::convert::identity
);
convert!(f32, "number", |value| Ok(f64::from_js(value)? as f32), |number, realm| {
    f64::from(number).into_js(realm)
});
convert!(
    String,
    "string",
    |value| {
        let copy = |cx: &vm::Cx, text| value.realm().copy_text(cx, text);
        let text = value.with(|cx, value| value.as_string().map(|text| copy(cx, text)).transpose())?;
        text.ok_or_else(|| Error::mismatch("a string", &value))
    },
    |text, realm| text.as_str().into_js(realm)
);

/// A whole number, or a BigInt of up to 64 bits.
#[inline]
pub(crate) fn read_integer(value: &Value) -> Result<Option<i128>> {
    match value.as_immediate() {
        Some(int) if int.is_int32() => Ok(int.as_int32().map(i128::from)),
        Some(number) => {
            Ok(number.as_number().filter(|number| number.fract() == 0.0).map(|whole| whole as i128))
        }
        None => value.with(|_, value| Ok(value.as_bigint().and_then(BigInt::as_small))),
    }
}

/// A number, or a BigInt where a number would lose digits.
#[inline]
pub(crate) fn make_integer(integer: i128, realm: &Realm) -> Result<Value> {
    if integer.unsigned_abs() <= MAX_SAFE_INTEGER.into() {
        Ok(realm.immediate(integer as i64 as f64))
    } else {
        realm.make(|cx| Ok(BigInt::from_i128(cx, integer).into()))
    }
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        convert!(
            $ty,
            "number",
            |value| read_integer(&value)?.and_then(|integer| integer.try_into().ok()).ok_or_else(|| {
                Error::mismatch(&format!("an integer from {} to {}", <$ty>::MIN, <$ty>::MAX), &value)
            }),
            |integer, realm| make_integer(integer as i128, realm)
        );
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl IntoJs for &str {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        realm.make(|cx| JsString::try_from_utf8(cx, self).map(Into::into))
    }

    fn declared_type() -> String {
        "string".into()
    }
}

impl IntoJs for &String {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        self.as_str().into_js(realm)
    }

    fn declared_type() -> String {
        "string".into()
    }
}

impl IntoJs for &Value {
    fn into_js(self, _: &Realm) -> Result<Value> {
        Ok(self.clone())
    }
}

/// `undefined` and `null` are `None`.
impl<T: FromJs> FromJs for Option<T> {
    fn from_js(value: Value) -> Result<Self> {
        if value.is_undefined() || value.is_null() { Ok(None) } else { T::from_js(value).map(Some) }
    }

    fn declared_type() -> String {
        format!("{} | null | undefined", T::declared_type())
    }
}

/// `None` is `undefined`.
impl<T: IntoJs> IntoJs for Option<T> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        self.map_or_else(|| ().into_js(realm), |value| value.into_js(realm))
    }

    fn declared_type() -> String {
        format!("{} | undefined", T::declared_type())
    }
}

/// An error is thrown.
impl<T: IntoJs, E: Into<Cause>> IntoJs for Result<T, E> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        self.map_err(Into::into)?.into_js(realm)
    }

    fn declared_type() -> String {
        T::declared_type()
    }
}

fn make_array(realm: &Realm, elements: &[Value]) -> Result<Value> {
    realm.make(|cx| Ok(vm::Object::try_array(cx, &raw_list(cx, elements)?)?.into()))
}

/// Makes own properties, even of a name such as `__proto__`.
fn add_property(object: &Object, name: &str, value: &Value) -> Result<()> {
    object.with_object(|cx, object| object.create(cx, name, value.raw(cx)?))
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(value: Value) -> Result<Self> {
        let realm = value.realm();
        realm.converting(|cx| {
            let caught = |thrown| realm.caught(cx, thrown);
            let array = value.raw(cx).map_err(caught)?;
            let length = length_of(realm, cx, array).map_err(caught)?;
            let mut items = Vec::new();
            for index in 0..length.ok_or_else(|| Error::mismatch("an array", &value))? {
                let item = element(cx, array, index).map_err(caught)?;
                items.push(match T::FROM_NUMBER.zip(item.as_number()) {
                    Some((convert, number)) => convert(number),
                    None => T::from_js(realm.root(cx, item)).map_err(|error| error.in_element(index))?,
                });
            }
            Ok(items)
        })
    }

    fn declared_type() -> String {
        format!("Array<{}>", T::declared_type())
    }
}

impl<T: IntoJs> IntoJs for Vec<T> {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        realm.enter(|cx| {
            let caught = |thrown| realm.caught(cx, thrown);
            let mut items = vm::GcVec::with_capacity(cx, self.len()).map_err(caught)?;
            for item in self {
                let item = match T::INTO_NUMBER {
                    Some(convert) => convert(item).into(),
                    None => item.into_js(realm)?.raw(cx).map_err(caught)?,
                };
                items.push(cx, item).map_err(caught)?;
            }
            Ok(realm.root(cx, vm::Object::try_array(cx, &items).map_err(caught)?.into()))
        })
    }

    fn declared_type() -> String {
        format!("Array<{}>", T::declared_type())
    }
}

impl<T: IntoJs, const N: usize> IntoJs for [T; N] {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        Vec::from(self).into_js(realm)
    }

    fn declared_type() -> String {
        <Vec<T> as IntoJs>::declared_type()
    }
}

impl<T: IntoJs + Clone> IntoJs for &[T] {
    fn into_js(self, realm: &Realm) -> Result<Value> {
        self.to_vec().into_js(realm)
    }

    fn declared_type() -> String {
        <Vec<T> as IntoJs>::declared_type()
    }
}

fn read_entries<T: FromJs, Map: FromIterator<(String, T)>>(source: &Value) -> Result<Map> {
    let realm = source.realm();
    realm.converting(|cx| {
        let caught = |thrown| realm.caught(cx, thrown);
        let pairs = source.raw(cx).and_then(|source| pairs(realm, cx, source)).map_err(caught)?;
        let pairs = pairs.ok_or_else(|| Error::mismatch("a plain object or a Map", source))?;
        let read = |index: usize| {
            let Some(name) = pairs[index].as_string() else {
                return Err(Error::mismatch("a string as a key", &realm.root(cx, pairs[index])));
            };
            let name = name.to_utf8(cx).map_err(caught)?;
            let value =
                T::from_js(realm.root(cx, pairs[index + 1])).map_err(|error| error.in_property(&name))?;
            Ok((name, value))
        };
        (0..pairs.len()).step_by(2).map(read).collect()
    })
}

/// Maps with string keys become plain objects, and are made from those or from a `Map`.
macro_rules! record {
    ($map:ty $(, $hasher:ident)?) => {
        impl<T: FromJs $(, $hasher: BuildHasher + Default)?> FromJs for $map {
            fn from_js(value: Value) -> Result<Self> {
                read_entries(&value)
            }

            fn declared_type() -> String {
                format!("Record<string, {}>", T::declared_type())
            }
        }

        impl<T: IntoJs $(, $hasher)?> IntoJs for $map {
            fn into_js(self, realm: &Realm) -> Result<Value> {
                let object = Object::new(realm)?;
                for (name, value) in self {
                    add_property(&object, &name, &value.into_js(realm)?)?;
                }
                Ok(object.0)
            }

            fn declared_type() -> String {
                format!("Record<string, {}>", T::declared_type())
            }
        }
    };
}

record!(BTreeMap<String, T>);
record!(HashMap<String, T, S>, S);

/// Tuples are arrays of a fixed length.
macro_rules! tuple {
    ($length:literal: $($ty:ident $index:tt)*) => {
        impl<$($ty: FromJs),*> FromJs for ($($ty,)*) {
            fn from_js(value: Value) -> Result<Self> {
                let elements = Vec::<Value>::from_js(value)?;
                if elements.len() != $length {
                    let found = elements.len();
                    return Err(Error::conversion(format_args!("expected {} elements, found {found}", $length)));
                }
                Ok(($(elements[$index].to::<$ty>().map_err(|error| error.in_element($index))?,)*))
            }

            fn declared_type() -> String {
                format!("[{}]", [$($ty::declared_type()),*].join(", "))
            }
        }

        impl<$($ty: IntoJs),*> IntoJs for ($($ty,)*) {
            fn into_js(self, realm: &Realm) -> Result<Value> {
                make_array(realm, &self.into_args(realm)?)
            }

            fn declared_type() -> String {
                format!("[{}]", [$($ty::declared_type()),*].join(", "))
            }
        }
    };
}

tuple!(2: A 0 B 1);
tuple!(3: A 0 B 1 C 2);
tuple!(4: A 0 B 1 C 2 D 3);
