//! The fast paths of arithmetic and comparison: int32s first, then any numbers.

use colobus_abi::value::truncate_to_int32;
use colobus_abi::{Arith, Bitwise, Compare};

use super::Interpreter;
use super::generated::{Arithmetic, Comparisons};
use crate::Value;
use crate::ic::IcEntry;

#[inline(always)]
fn int32s(lhs: Value, rhs: Value) -> Option<(i32, i32)> {
    lhs.as_int32().zip(rhs.as_int32())
}

#[inline(always)]
fn arith(op: Arith, lhs: Value, rhs: Value) -> Option<Value> {
    if let Some(result) = int32s(lhs, rhs).and_then(|(lhs, rhs)| op.apply_int32(lhs, rhs)) {
        return Some(Value::int32(result));
    }
    Some(Value::arithmetic(op.apply(lhs.as_number()?, rhs.as_number()?)))
}

#[inline(always)]
fn bitwise(op: Bitwise, lhs: Value, rhs: Value) -> Option<Value> {
    let truncate = |value: Value| value.as_number().map(truncate_to_int32);
    let (lhs, rhs) = int32s(lhs, rhs).or_else(|| truncate(lhs).zip(truncate(rhs)))?;
    let bits = op.apply(lhs, rhs);
    Some(if op == Bitwise::Ushr { (bits as u32).into() } else { bits.into() })
}

#[inline(always)]
fn compare(op: Compare, lhs: Value, rhs: Value) -> Option<bool> {
    match int32s(lhs, rhs) {
        Some((lhs, rhs)) => Some(op.apply(lhs, rhs)),
        None => Some(op.apply(lhs.as_number()?, rhs.as_number()?)),
    }
}

#[inline(always)]
fn loosely_equal(lhs: Value, rhs: Value) -> Option<bool> {
    compare(Compare::Equal, lhs, rhs)
        .or_else(|| (lhs.is_object() && rhs.is_object() || lhs == rhs).then_some(lhs == rhs))
}

#[inline(always)]
fn strictly_equal(lhs: Value, rhs: Value) -> Option<bool> {
    let is_identity = || lhs == rhs || !lhs.is_cell() || !rhs.is_cell() || lhs.is_object() || rhs.is_object();
    compare(Compare::Equal, lhs, rhs).or_else(|| is_identity().then_some(lhs == rhs))
}

macro_rules! methods {
    ($($name:ident($($operand:ident),*) -> $ty:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(&mut self, $($operand: Value,)* _: &IcEntry) -> Option<$ty> {
            $body
        }
    )*};
}

impl Arithmetic for Interpreter<'_> {
    methods! {
        add(lhs, rhs) -> Value = arith(Arith::Add, lhs, rhs);
        sub(lhs, rhs) -> Value = arith(Arith::Sub, lhs, rhs);
        mul(lhs, rhs) -> Value = arith(Arith::Mul, lhs, rhs);
        div(lhs, rhs) -> Value = Some(Value::number(lhs.as_number()? / rhs.as_number()?));
        rem(lhs, rhs) -> Value = int32s(lhs, rhs).and_then(|(lhs, rhs)| Arith::Rem.apply_int32(lhs, rhs)).map(Value::int32);
        pow(_lhs, _rhs) -> Value = None;
        bit_and(lhs, rhs) -> Value = bitwise(Bitwise::And, lhs, rhs);
        bit_or(lhs, rhs) -> Value = bitwise(Bitwise::Or, lhs, rhs);
        bit_xor(lhs, rhs) -> Value = bitwise(Bitwise::Xor, lhs, rhs);
        shl(lhs, rhs) -> Value = bitwise(Bitwise::Shl, lhs, rhs);
        shr(lhs, rhs) -> Value = bitwise(Bitwise::Shr, lhs, rhs);
        ushr(lhs, rhs) -> Value = bitwise(Bitwise::Ushr, lhs, rhs);
        neg(value) -> Value = arith(Arith::Mul, value, Value::int32(-1));
        bit_not(value) -> Value = bitwise(Bitwise::Xor, value, Value::int32(-1));
        inc(value) -> Value = arith(Arith::Add, value, Value::int32(1));
        dec(value) -> Value = arith(Arith::Sub, value, Value::int32(1));
        to_number(value) -> Value = value.is_number().then_some(value);
        to_numeric(value) -> Value = value.is_number().then_some(value);
    }
}

impl Comparisons for Interpreter<'_> {
    methods! {
        equal(lhs, rhs) -> Value = loosely_equal(lhs, rhs).map(Value::from);
        strict_equal(lhs, rhs) -> Value = strictly_equal(lhs, rhs).map(Value::from);
        less(lhs, rhs) -> Value = compare(Compare::Less, lhs, rhs).map(Value::from);
        less_equal(lhs, rhs) -> Value = compare(Compare::LessEqual, lhs, rhs).map(Value::from);
        greater(lhs, rhs) -> Value = compare(Compare::Greater, lhs, rhs).map(Value::from);
        greater_equal(lhs, rhs) -> Value = compare(Compare::GreaterEqual, lhs, rhs).map(Value::from);
        jump_if_equal(lhs, rhs) -> bool = loosely_equal(lhs, rhs);
        jump_if_strict_equal(lhs, rhs) -> bool = strictly_equal(lhs, rhs);
        jump_if_less(lhs, rhs) -> bool = compare(Compare::Less, lhs, rhs);
        jump_if_less_equal(lhs, rhs) -> bool = compare(Compare::LessEqual, lhs, rhs);
        jump_if_greater(lhs, rhs) -> bool = compare(Compare::Greater, lhs, rhs);
        jump_if_greater_equal(lhs, rhs) -> bool = compare(Compare::GreaterEqual, lhs, rhs);
    }
}
