//! What temporal_rs returns, as JavaScript values and exceptions.

use std::cmp::Ordering;

use colobus_vm::{BigInt, Cx, ErrorKind, JsResult, JsString, Throw, Value, range_error};
use temporal_rs::unix_time::EpochNanoseconds;
use temporal_rs::{MonthCode, TemporalError, TemporalResult, TinyAsciiStr, error};

use crate::class::{Class, create};

pub trait OrThrow<T> {
    fn or_throw(self, cx: &Cx) -> JsResult<T>;
}

impl<T> OrThrow<T> for TemporalResult<T> {
    #[inline]
    fn or_throw(self, cx: &Cx) -> JsResult<T> {
        self.map_err(|error| throw(cx, error))
    }
}

#[cold]
fn throw(cx: &Cx, error: TemporalError) -> Throw {
    match (error.kind(), error.into_message()) {
        (error::ErrorKind::Type, message) => cx.throw_error(ErrorKind::TypeError, message),
        // Rounding assumes things of a day that a few changes of offset break, such as skipping one whole.
        (error::ErrorKind::Assert, _) => range_error!(cx, "The result cannot be computed for these dates"),
        (_, "") => range_error!(cx, "The value is out of range"),
        (_, message) => cx.throw_error(ErrorKind::RangeError, message),
    }
}

/// The result of a built-in.
pub trait Answer {
    fn answer(self, cx: &Cx) -> JsResult<Value>;
}

impl<T: Class> Answer for T {
    fn answer(self, cx: &Cx) -> JsResult<Value> {
        Ok(create(cx, cx.intrinsic(T::PROTOTYPE), &self))
    }
}

impl<T: Answer> Answer for TemporalResult<T> {
    fn answer(self, cx: &Cx) -> JsResult<Value> {
        self.or_throw(cx)?.answer(cx)
    }
}

impl<T: Answer> Answer for Option<T> {
    fn answer(self, cx: &Cx) -> JsResult<Value> {
        self.map_or(Ok(Value::UNDEFINED), |it| it.answer(cx))
    }
}

macro_rules! answers {
    ($($ty:ty => |$it:ident, $cx:pat_param| $value:expr,)*) => {$(
        impl Answer for $ty {
            fn answer(self, $cx: &Cx) -> JsResult<Value> {
                let $it = self;
                Ok($value.into())
            }
        }
    )*};
}

answers! {
    bool => |flag, _| flag,
    u8 => |number, _| i32::from(number),
    u16 => |number, _| i32::from(number),
    i32 => |number, _| number,
    i64 => |number, _| number as f64,
    f64 => |number, _| number,
    Ordering => |order, _| order as i32,
    EpochNanoseconds => |time, cx| BigInt::from_i128(cx, time.0),
    String => |text, cx| JsString::from_utf8(cx, &text),
    &'static str => |name, cx| cx.atom(name),
    MonthCode => |code, cx| cx.atom(code.as_str()),
    TinyAsciiStr<16> => |era, cx| cx.atom(&era),
}
