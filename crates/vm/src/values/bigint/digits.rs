//! Schoolbook arithmetic on magnitudes, whose digits are words, least significant first.
//!
//! Operands have no leading zero. Each function fills in all of a result that starts as zeros, and may leave some at
//! its top.

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

/// Room for a magnitude, on the stack if it is of a size that cryptography uses.
pub type Digits = SmallVec<[u64; 34]>;

#[inline]
pub fn compare(lhs: &[u64], rhs: &[u64]) -> Ordering {
    lhs.len().cmp(&rhs.len()).then_with(|| lhs.iter().rev().cmp(rhs.iter().rev()))
}

/// Adds in place a magnitude that is no longer, and says whether that overflowed.
#[inline]
pub fn add_to(sum: &mut [u64], addend: &[u64]) -> bool {
    let (low, high) = sum.split_at_mut(addend.len());
    let mut carry = false;
    for (digit, &other) in low.iter_mut().zip(addend) {
        (*digit, carry) = digit.carrying_add(other, carry);
    }
    for digit in high {
        if !carry {
            break;
        }
        (*digit, carry) = digit.overflowing_add(1);
    }
    carry
}

/// Subtracts in place a magnitude that is no greater.
#[inline]
pub fn subtract_from(difference: &mut [u64], subtrahend: &[u64]) {
    let (low, high) = difference.split_at_mut(subtrahend.len());
    let mut borrow = false;
    for (digit, &other) in low.iter_mut().zip(subtrahend) {
        (*digit, borrow) = digit.borrowing_sub(other, borrow);
    }
    for digit in high {
        if !borrow {
            break;
        }
        (*digit, borrow) = digit.overflowing_sub(1);
    }
}

/// The product has as many digits as both factors.
#[inline]
pub fn multiply(product: &mut [u64], lhs: &[u64], rhs: &[u64]) {
    for (place, &factor) in rhs.iter().enumerate() {
        let mut carry = 0;
        for (digit, &other) in product[place..].iter_mut().zip(lhs) {
            (*digit, carry) = other.carrying_mul_add(factor, carry, *digit);
        }
        product[place + lhs.len()] = carry;
    }
}

/// Shifts by less than a digit. The result has one digit more.
#[inline]
pub fn shift_left(result: &mut [u64], value: &[u64], bits: u32) {
    let mut carry = 0;
    for (digit, &source) in result.iter_mut().zip(value) {
        let shifted = u128::from(source) << bits;
        *digit = shifted as u64 | carry;
        carry = (shifted >> 64) as u64;
    }
    result[value.len()] = carry;
}

/// Shifts by less than a digit. The result has at least as many.
#[inline]
pub fn shift_right(result: &mut [u64], value: &[u64], bits: u32) {
    let mut above = 0;
    for (digit, &source) in result[..value.len()].iter_mut().zip(value).rev() {
        *digit = ((u128::from(above) << 64 | u128::from(source)) >> bits) as u64;
        above = source;
    }
}

/// Divides two digits by one whose top bit is set, with a multiplication in place of the processor's slow division.
/// See Möller and Granlund, "Improved division by invariant integers" (2011).
#[derive(Clone, Copy)]
struct Divisor {
    digit: u64,
    reciprocal: u64,
}

impl Divisor {
    #[inline]
    fn new(digit: u64) -> Divisor {
        let reciprocal = (u128::from(!digit) << 64 | u128::from(u64::MAX)) / u128::from(digit);
        Divisor { digit, reciprocal: reciprocal as u64 }
    }

    /// The quotient and the remainder. `high` is less than the divisor.
    #[inline]
    fn divide(self, high: u64, low: u64) -> (u64, u64) {
        let estimate =
            u128::from(self.reciprocal) * u128::from(high) + (u128::from(high) << 64 | u128::from(low));
        let mut quotient = ((estimate >> 64) as u64).wrapping_add(1);
        let mut rest = low.wrapping_sub(quotient.wrapping_mul(self.digit));
        if rest > estimate as u64 {
            quotient = quotient.wrapping_sub(1);
            rest = rest.wrapping_add(self.digit);
        }
        if rest >= self.digit { (quotient + 1, rest - self.digit) } else { (quotient, rest) }
    }
}

/// The quotient and the remainder, by Knuth's algorithm D. The divisor is not zero, and is no longer than the dividend.
pub fn divide(dividend: &[u64], divisor: &[u64]) -> (Digits, Digits) {
    let len = divisor.len();
    let bits = divisor[len - 1].leading_zeros();
    let mut rest: Digits = smallvec![0; dividend.len() + 1];
    let mut scaled: Digits = smallvec![0; len + 1];
    shift_left(&mut rest, dividend, bits);
    shift_left(&mut scaled, divisor, bits);
    let (rest, scaled) = (&mut rest[..], &scaled[..len]);
    let top = Divisor::new(scaled[len - 1]);

    let mut quotient: Digits = smallvec![0; dividend.len() - len + 1];
    for (place, digit) in quotient.iter_mut().enumerate().rev() {
        let window = &mut rest[place..=place + len];
        // The guess is too great by two at most.
        let mut guess =
            if window[len] < top.digit { top.divide(window[len], window[len - 1]).0 } else { u64::MAX };
        let mut owed = 0;
        for (digit, &factor) in window.iter_mut().zip(scaled) {
            let (low, high) = factor.carrying_mul(guess, owed);
            let borrow;
            (*digit, borrow) = digit.overflowing_sub(low);
            owed = high + u64::from(borrow);
        }
        let mut is_negative;
        (window[len], is_negative) = window[len].overflowing_sub(owed);
        while is_negative {
            guess -= 1;
            is_negative = !add_to(window, scaled);
        }
        *digit = guess;
    }
    let mut remainder: Digits = smallvec![0; len];
    shift_right(&mut remainder, &rest[..len], bits);
    (quotient, remainder)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    fn big(digits: &[u64]) -> BigUint {
        digits.iter().rev().fold(BigUint::ZERO, |high, &digit| (high << 64) + digit)
    }

    #[test]
    fn products_and_quotients_are_those_of_the_library() {
        const EDGES: [u64; 7] = [0, 1, 2, 1 << 63, (1 << 63) - 1, u64::MAX - 1, u64::MAX];
        let mut state = 1u64;
        let mut next = || {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            EDGES.get((state >> 60) as usize / 2).copied().unwrap_or(state.rotate_left(29))
        };
        for turn in 0..20_000 {
            let mut magnitude =
                |len: usize| (1..=len).map(|at| next().max((at == len).into())).collect::<Vec<_>>();
            let (lhs, rhs) = (magnitude(turn % 5 + turn % 4 + 1), magnitude(turn % 4 + 1));
            let (quotient, remainder) = divide(&lhs, &rhs);
            assert_eq!((big(&quotient), big(&remainder)), (big(&lhs) / big(&rhs), big(&lhs) % big(&rhs)));
            let mut product = vec![0; lhs.len() + rhs.len()];
            multiply(&mut product, &lhs, &rhs);
            assert_eq!(big(&product), big(&lhs) * big(&rhs));
        }
    }
}
