//! IEEE 754 binary16. Going through binary32 would round twice.

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7c00;
const FRACTION_BITS: i32 = 10;
const MIN_EXPONENT: i32 = -14;

/// The nearest half-precision number, with ties to even.
pub fn f16_bits(number: f64) -> u16 {
    if number.is_nan() {
        return INFINITY | 0x200;
    }
    let exponent = ((number.abs().to_bits() >> 52) as i32 - 1023).clamp(MIN_EXPONENT, 16);
    // The significand's leading one, or a carry out of it, adds itself to the exponent field.
    let significand = (number.abs() * 2f64.powi(FRACTION_BITS - exponent)).round_ties_even();
    let magnitude = f64::from((exponent - MIN_EXPONENT) << FRACTION_BITS) + significand;
    (magnitude as u16).min(INFINITY) | if number.is_sign_negative() { SIGN } else { 0 }
}

pub fn f16_value(bits: u16) -> f64 {
    let (biased, fraction) = (i32::from(bits & INFINITY) >> FRACTION_BITS, f64::from(bits & 0x3ff));
    let magnitude = match biased {
        0 => fraction * 2f64.powi(MIN_EXPONENT - FRACTION_BITS),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => return f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(biased - 1 + MIN_EXPONENT - FRACTION_BITS),
    };
    if bits & SIGN == 0 { magnitude } else { -magnitude }
}
