//! The numbers that can be formatted, which are exact: a string or a BigInt loses no digit.

use colobus_vm::{Args, BigInt, Chars, Cx, Hint, JsResult, Value, number, range_error, type_error};
use fixed_decimal::{Decimal, FloatPrecision, Sign};

/// A BigInt may have this many bits, which make about 30,000 digits.
const MAX_BITS: usize = 100_000;
/// A string's digits past these can only tip the rounding, since a double's range and 100 decimals fit in them.
const KEPT_DIGITS: usize = 512;

#[derive(Clone, PartialEq)]
pub enum Quantity {
    Finite(Decimal),
    Infinite { is_negative: bool },
    NaN,
}

impl Quantity {
    /// A double stands for the shortest decimal that gives it back.
    pub fn from_number(number: f64) -> Quantity {
        if f64::from(number as i32).to_bits() == number.to_bits() {
            return Quantity::Finite(Decimal::from(number as i32));
        }
        match Decimal::try_from_f64(number, FloatPrecision::RoundTrip) {
            Ok(decimal) => Quantity::Finite(decimal),
            Err(_) if number.is_nan() => Quantity::NaN,
            Err(_) => Quantity::Infinite { is_negative: number < 0.0 },
        }
    }

    /// [ToIntlMathematicalValue](https://tc39.es/ecma402/#sec-tointlmathematicalvalue)
    pub fn from_value(cx: &Cx, value: Value) -> JsResult<Quantity> {
        let primitive = value.to_primitive(cx, Hint::Number)?;
        if let Some(bigint) = primitive.as_bigint() {
            return Quantity::from_bigint(cx, bigint);
        }
        let number = primitive.to_number(cx)?;
        let Some(string) = primitive.as_string().filter(|_| number.is_finite() && number != 0.0) else {
            return Ok(Quantity::from_number(number));
        };
        let text = string.chars(cx)?;
        let is_radix = |unit| matches!(unit as u8 | 0x20, b'x' | b'o' | b'b') && unit < 0x80;
        if text.position(cx, is_radix)?.is_some()
            && let Some(bigint) = number::parse_bigint(cx, text)?
        {
            return Quantity::from_bigint(cx, bigint);
        }
        let sign = if number < 0.0 { Sign::Negative } else { Sign::None };
        Ok(Quantity::Finite(exact(cx, text, number)?.with_sign(sign)))
    }

    fn from_bigint(cx: &Cx, bigint: BigInt) -> JsResult<Quantity> {
        if let Some(small) = bigint.as_i128() {
            return Ok(Quantity::Finite(small.into()));
        } else if bigint.digits().len() * 64 > MAX_BITS {
            return Err(range_error!(cx, "Cannot format a BigInt of more than {MAX_BITS} bits for a locale"));
        }
        let text = bigint.to_js_string(cx, 10)?.to_utf8(cx)?;
        Ok(Quantity::Finite(text.parse().expect("it is within a decimal's limit")))
    }

    /// The two arguments of a method that takes a range.
    pub fn range(cx: &Cx, args: Args<'_>) -> JsResult<[Quantity; 2]> {
        if args.get(0).is_undefined() || args.get(1).is_undefined() {
            return Err(type_error!(cx, "A range needs a start and an end"));
        }
        let ends = [Quantity::from_value(cx, args.get(0))?, Quantity::from_value(cx, args.get(1))?];
        if ends.contains(&Quantity::NaN) {
            return Err(range_error!(cx, "A range cannot start or end at NaN"));
        }
        Ok(ends)
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Quantity::Finite(decimal) => decimal.sign == Sign::Negative,
            Quantity::Infinite { is_negative } => *is_negative,
            Quantity::NaN => false,
        }
    }
}

/// The magnitude of a decimal literal whose nearest double is `near`, which is finite and not zero.
fn exact(cx: &Cx, text: Chars<'_>, near: f64) -> JsResult<Decimal> {
    let end = text.position(cx, |unit| unit == b'e'.into() || unit == b'E'.into())?.unwrap_or(text.len());
    let is_significant = |unit| (u16::from(b'1')..=b'9'.into()).contains(&unit);
    let start = text.position(cx, is_significant)?.unwrap_or_default();
    let (kept, dropped) =
        (text.slice(start..end.min(start + KEPT_DIGITS)), end.min(start + KEPT_DIGITS)..end);
    let mut digits = String::from("0.");
    digits.extend(kept.iter().filter_map(|unit| char::from_u32(unit.into())).filter(char::is_ascii_digit));
    if text.slice(dropped).position(cx, is_significant)?.is_some() {
        digits.push('1');
    }
    // The double gives the place of the first digit, to within the carry of its own rounding.
    let fraction: f64 = digits.parse().expect("they are digits");
    let place = (near.abs().log10() - fraction.log10()).round() as i16;
    let decimal: Decimal = digits.parse().expect("they are digits");
    let mut decimal = Decimal::new(Sign::None, decimal.absolute.multiplied_pow10(place));
    decimal.trim_start();
    decimal.trim_end();
    Ok(decimal)
}
