//! What temporal_rs returns, as JavaScript values and exceptions.

use std::cmp::Ordering;

use colobus_vm::{BigInt, Cx, ErrorKind, JsResult, JsString, Value};
use temporal_rs::unix_time::EpochNanoseconds;
use temporal_rs::{MonthCode, TemporalResult, TinyAsciiStr, error};

use crate::class::{Class, create};

pub trait OrThrow<T> {
    fn or_throw(self, cx: &Cx) -> JsResult<T>;
}

impl<T> OrThrow<T> for TemporalResult<T> {
    #[inline]
    fn or_throw(self, cx: &Cx) -> JsResult<T> {
        self.map_err(|error| {
            let is_type = error.kind() == error::ErrorKind::Type;
            let kind = if is_type { ErrorKind::TypeError } else { ErrorKind::RangeError };
            let message = error.into_message();
            cx.throw_error(kind, if message.is_empty() { "The value is out of range" } else { message })
        })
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
