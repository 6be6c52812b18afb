//! The binary operators on BigInts, but for `**`. Most work on the digits where they lie.

use colobus_abi::BigIntOp;

use super::digits;
use crate::{BigInt, Cx, JsResult, range_error};

/// With a shorter operand of more digits than this, the library's methods repay copying to it and back.
const MAX_SCHOOLBOOK_DIGITS: usize = 96;

impl BigInt {
    pub fn apply(self, cx: &Cx, op: BigIntOp, rhs: BigInt) -> JsResult<BigInt> {
        if let Some(small) = self.as_small().zip(rhs.as_small()).and_then(|(lhs, rhs)| op.apply(lhs, rhs)) {
            return Ok(BigInt::from_i128(cx, small));
        }
        match op {
            BigIntOp::Add => self.add(cx, rhs, rhs.is_negative()),
            BigIntOp::Sub => self.add(cx, rhs, !rhs.is_negative()),
            BigIntOp::Mul => self.multiply(cx, rhs),
            BigIntOp::Div | BigIntOp::Rem => self.divide(cx, rhs, op == BigIntOp::Rem),
            BigIntOp::And => self.combine(cx, rhs, |lhs, rhs| lhs & rhs),
            BigIntOp::Or => self.combine(cx, rhs, |lhs, rhs| lhs | rhs),
            BigIntOp::Xor => self.combine(cx, rhs, |lhs, rhs| lhs ^ rhs),
            BigIntOp::Shl | BigIntOp::Shr => {
                let distance = rhs.as_small().map_or(u64::MAX, |small| small.unsigned_abs() as u64);
                if (op == BigIntOp::Shl) == rhs.is_negative() {
                    self.shift_right(cx, distance)
                } else {
                    self.shift_left(cx, distance)
                }
            }
        }
    }

    /// Adds the magnitude of `rhs`, with the given sign.
    fn add(self, cx: &Cx, rhs: BigInt, is_rhs_negative: bool) -> JsResult<BigInt> {
        let (greater, lesser, is_negative) = match digits::compare(self.digits(), rhs.digits()).is_ge() {
            true => (self.digits(), rhs.digits(), self.is_negative()),
            false => (rhs.digits(), self.digits(), is_rhs_negative),
        };
        BigInt::build(cx, is_negative, greater.len() + 1, |result| {
            result[..greater.len()].copy_from_slice(greater);
            if self.is_negative() == is_rhs_negative {
                digits::add_to(result, lesser);
            } else {
                digits::subtract_from(result, lesser);
            }
        })
    }

    fn multiply(self, cx: &Cx, rhs: BigInt) -> JsResult<BigInt> {
        let (longer, shorter) =
            if self.digits().len() < rhs.digits().len() { (rhs, self) } else { (self, rhs) };
        if shorter.digits().len() > MAX_SCHOOLBOOK_DIGITS {
            return BigInt::from_big(cx, &(self.to_big() * rhs.to_big()));
        }
        let len = longer.digits().len() + shorter.digits().len();
        BigInt::build(cx, self.is_negative() != rhs.is_negative(), len, |product| {
            digits::multiply(product, longer.digits(), shorter.digits());
        })
    }

    fn divide(self, cx: &Cx, rhs: BigInt, wants_remainder: bool) -> JsResult<BigInt> {
        let is_negative = self.is_negative() != (rhs.is_negative() && !wants_remainder);
        if rhs.is_zero() {
            return Err(range_error!(cx, "Division by zero"));
        } else if let (Some(lhs), Some(rhs)) = (self.as_u128(), rhs.as_u128()) {
            return Ok(BigInt::from_magnitude(
                cx,
                false,
                if wants_remainder { lhs % rhs } else { lhs / rhs },
            ));
        } else if digits::compare(self.digits(), rhs.digits()).is_lt() {
            return Ok(if wants_remainder { self } else { BigInt::from_i128(cx, 0) });
        } else if rhs.digits().len() > MAX_SCHOOLBOOK_DIGITS {
            let (lhs, rhs) = (self.to_big(), rhs.to_big());
            return BigInt::from_big(cx, &if wants_remainder { lhs % rhs } else { lhs / rhs });
        }
        let (quotient, remainder) = digits::divide(self.digits(), rhs.digits());
        let wanted = if wants_remainder { &remainder } else { &quotient };
        BigInt::build(cx, is_negative, wanted.len(), |result| result.copy_from_slice(wanted))
    }

    /// The digits of the two's complement, without end.
    fn complement_digits(&self) -> impl Iterator<Item = u64> {
        let negate = negator(self.is_negative());
        self.digits().iter().copied().chain(std::iter::repeat(0)).map(negate)
    }

    #[inline]
    fn combine(self, cx: &Cx, rhs: BigInt, op: impl Fn(u64, u64) -> u64) -> JsResult<BigInt> {
        let is_negative = op(self.is_negative().into(), rhs.is_negative().into()) == 1;
        // Above its own digits, an operand's sign may settle the result's, as that of a mask does.
        let settles =
            |operand: BigInt| op(operand.is_negative().into(), 0) == op(operand.is_negative().into(), 1);
        let settled = [self, rhs].into_iter().filter(|&it| settles(it)).map(|it| it.digits().len()).min();
        let len = settled.unwrap_or(self.digits().len().max(rhs.digits().len())) + usize::from(is_negative);
        BigInt::build(cx, is_negative, len, |result| {
            let mut negate = negator(is_negative);
            let operands = self.complement_digits().zip(rhs.complement_digits());
            for (digit, (lhs, rhs)) in result.iter_mut().zip(operands) {
                *digit = negate(op(lhs, rhs));
            }
        })
    }

    fn shift_left(self, cx: &Cx, distance: u64) -> JsResult<BigInt> {
        if self.is_zero() {
            return Ok(self);
        }
        BigInt::check_bits(cx, distance)?;
        let skipped = (distance / 64) as usize;
        BigInt::build(cx, self.is_negative(), skipped + self.digits().len() + 1, |result| {
            digits::shift_left(&mut result[skipped..], self.digits(), distance as u32 % 64);
        })
    }

    /// Rounds down, and so a negative number away from zero.
    fn shift_right(self, cx: &Cx, distance: u64) -> JsResult<BigInt> {
        let (lost, kept) = self.digits().split_at((distance / 64).min(self.digits().len() as u64) as usize);
        let bits = distance as u32 % 64;
        let is_inexact = || {
            lost.iter().any(|&digit| digit != 0) || kept.first().is_some_and(|it| it.trailing_zeros() < bits)
        };
        BigInt::build(cx, self.is_negative(), kept.len() + 1, |result| {
            digits::shift_right(result, kept, bits);
            if self.is_negative() && is_inexact() {
                digits::add_to(result, &[1]);
            }
        })
    }
}

/// Turns digits, from the lowest up, into those of their two's complement, or leaves them alone.
#[inline]
fn negator(is_wanted: bool) -> impl FnMut(u64) -> u64 {
    let flipped = if is_wanted { u64::MAX } else { 0 };
    let mut carry = is_wanted;
    move |digit| {
        let result;
        (result, carry) = (digit ^ flipped).overflowing_add(carry.into());
        result
    }
}
