//! The binary operators on BigInts, but for `**`.

use colobus_abi::BigIntOp;
use num_bigint::BigInt as Big;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::{BigInt, Cx, JsResult, range_error};

/// Covers products of two unsigned words, and what hashes and modular arithmetic then do with them.
fn apply_unsigned(op: BigIntOp, lhs: u128, rhs: u128) -> Option<u128> {
    match op {
        BigIntOp::Add => lhs.checked_add(rhs),
        BigIntOp::Mul => lhs.checked_mul(rhs),
        BigIntOp::Div => lhs.checked_div(rhs),
        BigIntOp::Rem => lhs.checked_rem(rhs),
        BigIntOp::And => Some(lhs & rhs),
        BigIntOp::Or => Some(lhs | rhs),
        BigIntOp::Xor => Some(lhs ^ rhs),
        BigIntOp::Shr => lhs.checked_shr(rhs.try_into().ok()?),
        BigIntOp::Sub | BigIntOp::Shl => None,
    }
}

fn shift_left(cx: &Cx, value: Big, by: Big) -> JsResult<Big> {
    let distance = by.magnitude().to_u64().unwrap_or(u64::MAX);
    if by.is_negative() || value.is_zero() {
        let bits = value.bits();
        return Ok(value >> distance.min(bits));
    }
    BigInt::check_bits(cx, value.bits().saturating_add(distance))?;
    Ok(value << distance)
}

impl BigInt {
    pub fn apply(self, cx: &Cx, op: BigIntOp, rhs: BigInt) -> JsResult<BigInt> {
        if let Some(small) = self.as_small().zip(rhs.as_small()).and_then(|(lhs, rhs)| op.apply(lhs, rhs)) {
            return Ok(BigInt::from_i128(cx, small));
        }
        if let Some(unsigned) =
            self.as_u128().zip(rhs.as_u128()).and_then(|(lhs, rhs)| apply_unsigned(op, lhs, rhs))
        {
            return Ok(BigInt::from_magnitude(cx, false, unsigned));
        }
        let (lhs, rhs) = (self.to_big(), rhs.to_big());
        let result = match op {
            BigIntOp::Div | BigIntOp::Rem if rhs.is_zero() => {
                return Err(range_error!(cx, "Division by zero"));
            }
            BigIntOp::Add => lhs + rhs,
            BigIntOp::Sub => lhs - rhs,
            BigIntOp::Mul => lhs * rhs,
            BigIntOp::Div => lhs / rhs,
            BigIntOp::Rem => lhs % rhs,
            BigIntOp::And => lhs & rhs,
            BigIntOp::Or => lhs | rhs,
            BigIntOp::Xor => lhs ^ rhs,
            BigIntOp::Shl => shift_left(cx, lhs, rhs)?,
            BigIntOp::Shr => shift_left(cx, lhs, -rhs)?,
        };
        BigInt::from_big(cx, &result)
    }
}
