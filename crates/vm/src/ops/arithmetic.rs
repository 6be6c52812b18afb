//! [Arithmetic](https://tc39.es/ecma262/#sec-applystringornumericbinaryoperator) on Numbers and BigInts.

use colobus_abi::value::truncate_to_int32;
use colobus_abi::{Arith, Bitwise, MathFn2};
use num_bigint::BigInt as Big;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::{BigInt, Cx, Hint, JsResult, Value, range_error, type_error};

/// Arithmetic on 128-bit integers of either signedness, unless it overflows.
macro_rules! checked {
    ($op:expr, $lhs:expr, $rhs:expr) => {
        match $op {
            Arith::Add => $lhs.checked_add($rhs),
            Arith::Sub => $lhs.checked_sub($rhs),
            Arith::Mul => $lhs.checked_mul($rhs),
            Arith::Div => $lhs.checked_div($rhs),
            Arith::Rem => $lhs.checked_rem($rhs),
        }
    };
}

/// The same for bitwise operators.
macro_rules! checked_bitwise {
    ($op:expr, $lhs:expr, $rhs:expr) => {
        match $op {
            Bitwise::And => Some($lhs & $rhs),
            Bitwise::Or => Some($lhs | $rhs),
            Bitwise::Xor => Some($lhs ^ $rhs),
            Bitwise::Shr if (0..128).contains(&$rhs) => Some($lhs >> $rhs),
            Bitwise::Shl if (0..127).contains(&$rhs) => $lhs.checked_mul(1 << $rhs),
            _ => None,
        }
    };
}

enum Numerics {
    Numbers(f64, f64),
    BigInts(BigInt, BigInt),
}

#[inline]
fn numerics(cx: &Cx, lhs: Value, rhs: Value) -> JsResult<Numerics> {
    if let (Some(lhs), Some(rhs)) = (lhs.as_bigint(), rhs.as_bigint()) {
        return Ok(Numerics::BigInts(lhs, rhs));
    }
    let (lhs, rhs) = (lhs.to_numeric(cx)?, rhs.to_numeric(cx)?);
    if let (Some(lhs), Some(rhs)) = (lhs.as_number(), rhs.as_number()) {
        return Ok(Numerics::Numbers(lhs, rhs));
    }
    let mixed = || type_error!(cx, "Cannot mix BigInt and other types, use explicit conversions");
    lhs.as_bigint().zip(rhs.as_bigint()).map(|(lhs, rhs)| Numerics::BigInts(lhs, rhs)).ok_or_else(mixed)
}

fn big(cx: &Cx, value: Big) -> JsResult<Value> {
    BigInt::from_big(cx, &value).map(Value::from)
}

fn arith(cx: &Cx, op: Arith, lhs: Value, rhs: Value) -> JsResult<Value> {
    match numerics(cx, lhs, rhs)? {
        Numerics::Numbers(lhs, rhs) => Ok(Value::number(op.apply(lhs, rhs))),
        Numerics::BigInts(lhs, rhs) => bigint_arith(cx, op, lhs, rhs),
    }
}

fn bigint_arith(cx: &Cx, op: Arith, lhs: BigInt, rhs: BigInt) -> JsResult<Value> {
    if matches!(op, Arith::Div | Arith::Rem) && rhs.is_zero() {
        return Err(range_error!(cx, "Division by zero"));
    }
    let small = lhs.as_small().zip(rhs.as_small()).and_then(|(lhs, rhs)| checked!(op, lhs, rhs));
    if let Some(small) = small {
        return Ok(BigInt::from_i128(cx, small).into());
    }
    let unsigned = lhs.as_u128().zip(rhs.as_u128()).and_then(|(lhs, rhs)| checked!(op, lhs, rhs));
    if let Some(unsigned) = unsigned {
        return Ok(BigInt::from_magnitude(cx, false, unsigned).into());
    }
    let (lhs, rhs) = (lhs.to_big(), rhs.to_big());
    let result = match op {
        Arith::Add => lhs + rhs,
        Arith::Sub => lhs - rhs,
        Arith::Mul => lhs * rhs,
        Arith::Div => lhs / rhs,
        Arith::Rem => lhs % rhs,
    };
    big(cx, result)
}

fn bitwise(cx: &Cx, op: Bitwise, lhs: Value, rhs: Value) -> JsResult<Value> {
    match numerics(cx, lhs, rhs)? {
        Numerics::Numbers(lhs, rhs) => {
            let bits = op.apply(truncate_to_int32(lhs), truncate_to_int32(rhs));
            Ok(if op == Bitwise::Ushr { (bits as u32).into() } else { bits.into() })
        }
        Numerics::BigInts(lhs, rhs) => bigint_bitwise(cx, op, lhs, rhs),
    }
}

fn bigint_bitwise(cx: &Cx, op: Bitwise, lhs: BigInt, rhs: BigInt) -> JsResult<Value> {
    let small = lhs.as_small().zip(rhs.as_small()).and_then(|(lhs, rhs)| checked_bitwise!(op, lhs, rhs));
    if let Some(small) = small {
        return Ok(BigInt::from_i128(cx, small).into());
    }
    let unsigned = lhs.as_u128().zip(rhs.as_u128()).and_then(|(lhs, rhs)| checked_bitwise!(op, lhs, rhs));
    if let Some(unsigned) = unsigned {
        return Ok(BigInt::from_magnitude(cx, false, unsigned).into());
    }
    let (lhs, rhs) = (lhs.to_big(), rhs.to_big());
    let result = match op {
        Bitwise::And => lhs & rhs,
        Bitwise::Or => lhs | rhs,
        Bitwise::Xor => lhs ^ rhs,
        Bitwise::Shl => shift_left(cx, lhs, rhs)?,
        Bitwise::Shr => shift_left(cx, lhs, -rhs)?,
        Bitwise::Ushr | Bitwise::Mul => {
            return Err(type_error!(cx, "BigInts have no unsigned right shift, use >> instead"));
        }
    };
    big(cx, result)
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

pub fn add(cx: &Cx, lhs: Value, rhs: Value) -> JsResult<Value> {
    if let (Some(lhs), Some(rhs)) = (lhs.as_string(), rhs.as_string()) {
        return lhs.concat(cx, rhs).map(Value::from);
    }
    let (lhs, rhs) = (lhs.to_primitive(cx, Hint::Default)?, rhs.to_primitive(cx, Hint::Default)?);
    if lhs.is_string() || rhs.is_string() {
        return lhs.to_js_string(cx)?.concat(cx, rhs.to_js_string(cx)?).map(Value::from);
    }
    arith(cx, Arith::Add, lhs, rhs)
}

macro_rules! binary {
    ($($name:ident => $apply:ident($op:expr),)*) => {$(
        pub fn $name(cx: &Cx, lhs: Value, rhs: Value) -> JsResult<Value> {
            $apply(cx, $op, lhs, rhs)
        }
    )*};
}

binary! {
    sub => arith(Arith::Sub),
    mul => arith(Arith::Mul),
    div => arith(Arith::Div),
    rem => arith(Arith::Rem),
    bit_and => bitwise(Bitwise::And),
    bit_or => bitwise(Bitwise::Or),
    bit_xor => bitwise(Bitwise::Xor),
    shl => bitwise(Bitwise::Shl),
    shr => bitwise(Bitwise::Shr),
    ushr => bitwise(Bitwise::Ushr),
}

pub fn pow(cx: &Cx, lhs: Value, rhs: Value) -> JsResult<Value> {
    let (base, exponent) = match numerics(cx, lhs, rhs)? {
        Numerics::Numbers(base, exponent) => return Ok(Value::number(MathFn2::Pow.apply(base, exponent))),
        Numerics::BigInts(base, exponent) => (base.to_big(), exponent.to_big()),
    };
    if exponent.is_negative() {
        return Err(range_error!(cx, "Exponent must be non-negative"));
    }
    // For a base of 0, 1 or -1, only the parity of a huge exponent matters.
    let exponent = exponent.to_u32().unwrap_or(u32::MAX - u32::from(!exponent.bit(0)));
    BigInt::check_bits(cx, base.bits().saturating_sub(1) * u64::from(exponent))?;
    big(cx, base.pow(exponent))
}

/// On a BigInt, each unary operator is a binary one with minus one, which `bigint` is given.
fn unary(
    cx: &Cx,
    value: Value,
    number: impl Fn(f64) -> f64,
    bigint: impl Fn(BigInt, BigInt) -> JsResult<Value>,
) -> JsResult<Value> {
    let value = value.to_numeric(cx)?;
    match value.as_bigint() {
        Some(value) => bigint(value, BigInt::from_i128(cx, -1)),
        None => Ok(Value::number(number(value.to_number(cx)?))),
    }
}

pub fn neg(cx: &Cx, value: Value) -> JsResult<Value> {
    unary(cx, value, |number| -number, |big, minus_one| bigint_arith(cx, Arith::Mul, big, minus_one))
}

pub fn bit_not(cx: &Cx, value: Value) -> JsResult<Value> {
    unary(
        cx,
        value,
        |number| (!truncate_to_int32(number)).into(),
        |big, minus_one| bigint_arith(cx, Arith::Sub, minus_one, big),
    )
}

pub fn inc(cx: &Cx, value: Value) -> JsResult<Value> {
    unary(cx, value, |number| number + 1.0, |big, minus_one| bigint_arith(cx, Arith::Sub, big, minus_one))
}

pub fn dec(cx: &Cx, value: Value) -> JsResult<Value> {
    unary(cx, value, |number| number - 1.0, |big, minus_one| bigint_arith(cx, Arith::Add, big, minus_one))
}
