//! Summing doubles exactly, in a fixed-point number wide enough for all of them.

use colobus_vm::{Args, Cx, JsResult, Value, type_error};
use num_bigint::{BigInt, Sign};
use num_traits::{Float, ToPrimitive};

use crate::operations::iterate;

/// `integer_decode` gives every double as a whole multiple of two to this power.
const LEAST_EXPONENT: i32 = -1075;

/// The sum in units of the least exponent. Each limb stands for 32 bits, and has room for every carry.
struct ExactSum([i128; 64]);

impl ExactSum {
    fn add(&mut self, number: f64) {
        let (significand, exponent, sign) = number.integer_decode();
        let position = (i32::from(exponent) - LEAST_EXPONENT) as usize;
        self.0[position / 32] += (i128::from(significand) * i128::from(sign)) << (position % 32);
    }

    fn round(&self) -> f64 {
        let total = self.0.iter().rev().fold(BigInt::ZERO, |total, &limb| (total << 32) + limb);
        // Keep 64 bits, the last of which says whether any below it was set.
        let dropped = total.bits().saturating_sub(64);
        let is_inexact = total.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = (total.magnitude() >> dropped).to_u64().unwrap_or_default() | u64::from(is_inexact);
        let magnitude = libm::scalbn(top as f64, dropped as i32 + LEAST_EXPONENT);
        if total.sign() == Sign::Minus { -magnitude } else { magnitude }
    }
}

/// <https://tc39.es/ecma262/#sec-math.sumprecise>
pub fn sum_precise(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    // `special` sums what is not finite, and stays negative zero while every item is that.
    let (mut sum, mut special) = (ExactSum([0; 64]), -0.0);
    iterate(cx, args.get(0), |item| {
        match item.as_number() {
            Some(number) if number.is_finite() && number != 0.0 => {
                sum.add(number);
                special += 0.0;
            }
            Some(number) => special += number,
            None => return Err(type_error!(cx, "{} is not a number", cx.describe(item))),
        }
        Ok(())
    })?;
    Ok(if special.to_bits() == 0 { sum.round() } else { special }.into())
}
