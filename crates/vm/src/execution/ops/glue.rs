//! How operands reach a runtime function from a run of words, and how its result goes back.

use crate::ic::IcEntry;
use crate::{Cx, Feedback, JsResult, JsString, Key, Object, Value};

/// Calls a runtime function. `words` holds one word for each operand; a list is its length and then
/// its values. The result is `None` if the function threw.
pub type Glue = unsafe extern "C" fn(cx: &Cx, words: *const u64) -> Option<Value>;

/// A type that a runtime function can give a parameter.
pub(crate) trait FromWord {
    /// # Safety
    /// The word is of this type. For one narrower than a value, the emitter must have made sure.
    unsafe fn from_word(word: u64) -> Self;
}

macro_rules! from_word {
    ($($ty:ty => |$word:ident| $value:expr,)*) => {$(
        impl FromWord for $ty {
            #[inline(always)]
            unsafe fn from_word($word: u64) -> Self {
                $value
            }
        }
    )*};
    (cells: $($ty:ty),*) => {
        // SAFETY: each is a transparent word, and the caller promises that this is one.
        from_word! { $($ty => |word| unsafe { std::mem::transmute::<u64, $ty>(word) },)* }
    };
}

from_word! {
    u32 => |word| word as u32,
    usize => |word| word as usize,
    bool => |word| word as u8 != 0,
}
from_word!(cells: Value, Key, Object, JsString, crate::BigInt, Feedback, crate::Gc<crate::List<Value>>);

impl FromWord for &IcEntry {
    #[inline(always)]
    unsafe fn from_word(word: u64) -> Self {
        // SAFETY: the caller's promise.
        unsafe { &*(word as *const IcEntry) }
    }
}

/// A type that a runtime function can return.
pub(crate) trait Outcome {
    fn into_result(self) -> JsResult<Value>;
}

impl<T: Into<Value>> Outcome for T {
    #[inline(always)]
    fn into_result(self) -> JsResult<Value> {
        Ok(self.into())
    }
}

impl<T: Into<Value>> Outcome for JsResult<T> {
    #[inline(always)]
    fn into_result(self) -> JsResult<Value> {
        self.map(Into::into)
    }
}

/// # Safety
/// `words[index]` is of type `T`.
#[inline(always)]
pub(crate) unsafe fn operand<T: FromWord>(words: *const u64, index: usize) -> T {
    // SAFETY: the caller's promise.
    unsafe { T::from_word(words.add(index).read()) }
}

/// # Safety
/// `words[index]` counts the values that follow it.
#[inline(always)]
pub(crate) unsafe fn list<'a>(words: *const u64, index: usize) -> &'a [Value] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(words.add(index + 1).cast(), words.add(index).read() as usize) }
}

/// # Safety
/// `words[index]` is a frame pointer.
#[inline(always)]
pub(crate) unsafe fn actuals<'a>(words: *const u64, index: usize) -> &'a [Value] {
    // SAFETY: the caller's promise.
    unsafe { crate::Frame::at(words.add(index).read() as usize) }.arguments()
}
