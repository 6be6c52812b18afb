//! BigInts to and from digits. A long one goes by halves, which is quicker, and can be interrupted.

use num_bigint::BigUint;
use num_traits::Euclid;

use crate::{BigInt, Cx, JsResult, JsString};

/// The most digits that are converted in one step.
const WHOLE_DIGITS: usize = 1 << 12;

fn parse(cx: &Cx, digits: &str, radix: u32) -> JsResult<BigUint> {
    if digits.len() <= WHOLE_DIGITS || radix.is_power_of_two() {
        return Ok(BigUint::parse_bytes(digits.as_bytes(), radix).unwrap_or_default());
    }
    cx.poll()?;
    let (high, low) = digits.split_at(digits.len() / 2);
    Ok(parse(cx, high, radix)? * BigUint::from(radix).pow(low.len() as u32) + parse(cx, low, radix)?)
}

/// Appends the digits, with zeros before them up to `width`.
fn print(cx: &Cx, value: &BigUint, radix: u32, width: usize, text: &mut String) -> JsResult<()> {
    let length = (value.bits() as f64 / f64::from(radix).log2()) as usize;
    if length <= WHOLE_DIGITS || radix.is_power_of_two() {
        let digits = value.to_str_radix(radix);
        text.extend(std::iter::repeat_n('0', width.saturating_sub(digits.len())));
        text.push_str(&digits);
        return Ok(());
    }
    let (half, divisor) = (length / 2, BigUint::from(radix).pow(length as u32 / 2));
    cx.poll()?;
    let (high, low) = value.div_rem_euclid(&divisor);
    print(cx, &high, radix, width.saturating_sub(half), text)?;
    print(cx, &low, radix, half, text)
}

impl BigInt {
    /// The value of a run of valid digits.
    pub(crate) fn parse_digits(cx: &Cx, digits: &str, radix: u32) -> JsResult<num_bigint::BigInt> {
        let digits = digits.trim_start_matches('0');
        BigInt::check_bits(cx, digits.len().saturating_sub(1) as u64 * u64::from(radix.ilog2()))?;
        parse(cx, digits, radix).map(Into::into)
    }

    /// [BigInt::toString](https://tc39.es/ecma262/#sec-numeric-types-bigint-tostring)
    pub fn to_js_string(self, cx: &Cx, radix: u32) -> JsResult<JsString> {
        match (self.as_small(), radix) {
            (Some(small), 10) => return Ok(JsString::from_utf8(cx, &small.to_string())),
            (Some(small @ 0..), 16) => return Ok(JsString::from_utf8(cx, &format!("{small:x}"))),
            _ => {}
        }
        let mut text = String::from(if self.is_negative() { "-" } else { "" });
        print(cx, self.to_big().magnitude(), radix, 0, &mut text)?;
        Ok(JsString::from_utf8(cx, &text))
    }
}
