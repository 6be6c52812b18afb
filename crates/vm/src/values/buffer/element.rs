//! Converting between values and the bits of typed elements.

use colobus_abi::Scalar;
use colobus_abi::value::truncate_to_int32;

use crate::half::{f16_bits, f16_value};
use crate::{BigInt, Bytes, Cx, JsResult, Value};

/// Bits above the element's size are ignored when they are read, and may be set when they are made.
pub trait Element: Copy {
    /// Converts a value to a number or a BigInt, and then to bits.
    fn encode(self, cx: &Cx, value: Value) -> JsResult<u64>;
    fn encode_number(self, number: f64) -> u64;
    fn decode(self, cx: &Cx, bits: u64) -> Value;
    fn decode_number(self, bits: u64) -> f64;
    /// Writes the numbers at the start of the bytes, which have room for them.
    fn encode_all(self, numbers: &[f64], bytes: Bytes);
    fn decode_all(self, bytes: Bytes, numbers: &mut [f64]);
}

/// Evaluates `$body` with `$scalar` as a constant, so that a loop in it is compiled for each type of number.
macro_rules! for_scalar {
    ($value:expr, |$scalar:ident| $body:expr) => {
        for_scalar!(@ $value, $scalar, $body; Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64)
    };
    (@ $value:expr, $scalar:ident, $body:expr; $($name:ident)*) => {
        match $value {
            $(Scalar::$name => { let $scalar = Scalar::$name; $body })*
            Scalar::BigInt64 | Scalar::BigUint64 => unreachable!("BigInts are not converted to or from numbers"),
        }
    };
}

impl Element for Scalar {
    fn encode_all(self, numbers: &[f64], bytes: Bytes) {
        for_scalar!(self, |scalar| for (index, &number) in numbers.iter().enumerate() {
            bytes.store(index * scalar.size(), scalar.size(), scalar.encode_number(number));
        });
    }

    fn decode_all(self, bytes: Bytes, numbers: &mut [f64]) {
        for_scalar!(self, |scalar| for (index, number) in numbers.iter_mut().enumerate() {
            *number = scalar.decode_number(bytes.load(index * scalar.size(), scalar.size()));
        });
    }

    #[inline]
    fn encode(self, cx: &Cx, value: Value) -> JsResult<u64> {
        Ok(if self.is_bigint() {
            value.to_bigint(cx)?.low_bits()
        } else {
            self.encode_number(value.to_number(cx)?)
        })
    }

    #[inline]
    fn encode_number(self, number: f64) -> u64 {
        match self {
            Scalar::Uint8Clamped => (number.round_ties_even() as u8).into(),
            Scalar::Float16 => f16_bits(number).into(),
            Scalar::Float32 => (number as f32).to_bits().into(),
            Scalar::Float64 => number.to_bits(),
            _ => truncate_to_int32(number) as u64,
        }
    }

    #[inline]
    fn decode(self, cx: &Cx, bits: u64) -> Value {
        match self {
            Scalar::BigInt64 => BigInt::from_i128(cx, (bits as i64).into()).into(),
            Scalar::BigUint64 => BigInt::from_i128(cx, bits.into()).into(),
            _ => Value::number(self.decode_number(bits)),
        }
    }

    #[inline]
    fn decode_number(self, bits: u64) -> f64 {
        match self {
            Scalar::Int8 => (bits as i8).into(),
            Scalar::Uint8 | Scalar::Uint8Clamped => (bits as u8).into(),
            Scalar::Int16 => (bits as i16).into(),
            Scalar::Uint16 => (bits as u16).into(),
            Scalar::Int32 => (bits as i32).into(),
            Scalar::Uint32 => (bits as u32).into(),
            Scalar::Float16 => f16_value(bits as u16),
            Scalar::Float32 => f32::from_bits(bits as u32).into(),
            Scalar::Float64 => f64::from_bits(bits),
            Scalar::BigInt64 => bits as i64 as f64,
            Scalar::BigUint64 => bits as f64,
        }
    }
}
