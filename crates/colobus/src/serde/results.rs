//! The TypeScript type of a result that has [`Serde`] in it.
//!
//! `Serialize` says nothing without a value, and `IntoJs` cannot ask whether a type has `Deserialize` too. A macro can,
//! since it names the type.

use std::collections::{BTreeMap, HashMap};
use std::marker::PhantomData;

use serde_core::de::DeserializeOwned;

use super::{Serde, declare};
use crate::{Iter, Promise};

pub trait Traced {
    fn traced_type() -> String;
}

impl<T: DeserializeOwned> Traced for Serde<T> {
    fn traced_type() -> String {
        declare::type_of::<T>("null")
    }
}

macro_rules! containers {
    ($(<$($other:ident)?> $ty:ty => $form:literal,)*) => {$(
        impl<T: Traced, $($other)?> Traced for $ty {
            fn traced_type() -> String {
                format!($form, T::traced_type())
            }
        }
    )*};
}

containers! {
    <E> Result<T, E> => "{}",
    <> Option<T> => "{} | undefined",
    <> Vec<T> => "Array<{}>",
    <> Iter<T> => "IterableIterator<{}>",
    <> Promise<T> => "Promise<{}>",
    <> BTreeMap<String, T> => "Record<string, {}>",
    <S> HashMap<String, T, S> => "Record<string, {}>",
}

/// Method lookup on `&&PhantomData<T>` prefers this trait to [`IfNotTraced`] where it applies.
#[doc(hidden)]
pub trait IfTraced {
    fn traced(&self) -> Option<String>;
}

impl<T: Traced> IfTraced for &PhantomData<T> {
    fn traced(&self) -> Option<String> {
        Some(T::traced_type())
    }
}

#[doc(hidden)]
pub trait IfNotTraced {
    fn traced(&self) -> Option<String> {
        None
    }
}

impl<T> IfNotTraced for PhantomData<T> {}
