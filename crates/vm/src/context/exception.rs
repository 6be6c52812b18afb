//! The pending exception. Whatever fails sets it, and returns a [`Throw`] until something catches.

use crate::{Cx, Value};

/// Says that an exception is pending in the runtime, or that the script is being terminated.
#[derive(Debug)]
pub struct Throw;

/// For a value, this is one word, and zero if it is an error.
pub type JsResult<T> = Result<T, Throw>;

/// Throws a TypeError with a formatted message, and evaluates to the [`Throw`].
#[macro_export]
macro_rules! type_error {
    ($cx:expr, $($message:tt)*) => { $cx.throw_formatted($crate::ErrorKind::TypeError, format_args!($($message)*)) };
}

/// Throws a RangeError with a formatted message, and evaluates to the [`Throw`].
#[macro_export]
macro_rules! range_error {
    ($cx:expr, $($message:tt)*) => { $cx.throw_formatted($crate::ErrorKind::RangeError, format_args!($($message)*)) };
}

impl Cx {
    pub fn throw(&self, exception: Value) -> Throw {
        // Compiled handlers know termination by there being no exception.
        self.exception.set(Some(exception).filter(|_| self.termination().is_none()));
        self.note_throw_for_debugger();
        Throw
    }

    /// Takes the pending exception, unless the script is being terminated, which nothing catches.
    pub fn catch(&self, _thrown: Throw) -> JsResult<Value> {
        match self.termination() {
            Some(_) => Err(Throw),
            None => Ok(self.exception.take().expect("an exception is pending")),
        }
    }
}
