//! The functions behind [`Helper`].

use colobus_abi::{Arith, BigIntOp, Compare, Elements, Helper, MathFn, MathFn2};

use crate::ic::IcEntry;
use crate::ops::{self, Glue, Outcome, operand};
use crate::{BigInt, Cx, JsResult, JsString, Object, Value, range_error};

/// Defines a [`Glue`] from a closure over the context and some typed words.
macro_rules! glue {
    (|$cx:ident $(, $name:ident: $ty:ty)*| $body:expr) => {{
        unsafe extern "C" fn glue($cx: &Cx, words: *const u64) -> Option<Value> {
            let mut indices = 0..;
            // SAFETY: compiled code passes the operands that the function is documented to take.
            $(let $name: $ty = unsafe { operand(words, indices.next().unwrap_or(0)) };)*
            _ = (words, &mut indices);
            $body.into_result().ok()
        }
        glue as Glue
    }};
}
pub(super) use glue;

/// The word that a helper takes after its two operands.
pub fn helper_detail(helper: Helper) -> u32 {
    match helper {
        Helper::CompareStrings(op) => op as u32,
        Helper::Math(function) => function as u32,
        Helper::Math2(function) => MathFn::ALL.len() as u32 + function as u32,
        Helper::BigInt(op) => op as u32,
        Helper::Remainder => u32::MAX,
        _ => 0,
    }
}

/// `Math`, `Math2` or `Remainder`, by its detail. It needs so little that it runs on the JS stack.
pub extern "C" fn number_helper(x: f64, y: f64, detail: u32) -> f64 {
    let index = detail as usize;
    match (MathFn::ALL.get(index), MathFn2::ALL.get(index.wrapping_sub(MathFn::ALL.len()))) {
        (Some(function), _) => function.apply(x),
        (_, Some(function)) => function.apply(x, y),
        _ => Arith::Rem.apply(x, y),
    }
}

/// The function for a helper. It takes three words: two operands and the detail.
pub fn helper(helper: Helper) -> Glue {
    match helper {
        Helper::Concat => glue!(|cx, lhs: JsString, rhs: JsString| lhs.concat(cx, rhs)),
        Helper::NumberToString => glue!(|cx, number: Value| ops::to_string(cx, number)),
        Helper::CharToString => glue!(|cx, code: u32| JsString::from_unit(cx, code as u16)),
        Helper::CompareStrings(Compare::Equal) => {
            glue!(|cx, lhs: JsString, rhs: JsString| lhs.equals(cx, rhs))
        }
        Helper::CompareStrings(Compare::Less) => glue!(|cx, lhs: Value, rhs: Value| ops::less(cx, lhs, rhs)),
        Helper::CompareStrings(Compare::LessEqual) => {
            glue!(|cx, lhs: Value, rhs: Value| ops::less_equal(cx, lhs, rhs))
        }
        Helper::CompareStrings(Compare::Greater) => {
            glue!(|cx, lhs: Value, rhs: Value| ops::greater(cx, lhs, rhs))
        }
        Helper::CompareStrings(Compare::GreaterEqual) => {
            glue!(|cx, lhs: Value, rhs: Value| ops::greater_equal(cx, lhs, rhs))
        }
        Helper::Math(_) | Helper::Math2(_) | Helper::Remainder => {
            glue!(|_cx, x: Value, y: Value, detail: u32| {
                let [x, y] = [x, y].map(|number| number.as_number().unwrap_or_default());
                Value::double(number_helper(x, y, detail))
            })
        }
        Helper::BigInt(_) => glue!(|cx, lhs: BigInt, rhs: BigInt, op: u32| {
            lhs.apply(cx, BigIntOp::from_index(op as usize), rhs)
        }),
        Helper::Random => glue!(|cx| Value::double(cx.random())),
        Helper::NewSizedArray => glue!(|cx, length: Value, site: &IcEntry| new_sized_array(cx, length, site)),
        Helper::SameValue => glue!(|cx, lhs: Value, rhs: Value| lhs.same_value(cx, rhs)),
        Helper::HasOwn => glue!(|cx, object: Object, key: Value| {
            key.to_key(cx).and_then(|key| object.get_own(cx, key)).map(|own| own.is_some())
        }),
    }
}

fn new_sized_array(cx: &Cx, length: Value, site: &IcEntry) -> JsResult<Object> {
    let number = length.as_number().unwrap_or(f64::NAN);
    if f64::from(number as u32) != number {
        return Err(range_error!(cx, "Invalid array length"));
    }
    site.new_array(cx, |kind: Elements| {
        let array = Object::array_of_kind(cx, site.feedback().realm.array_shape(cx), kind, &[]);
        array.resize_array(cx, number as u32).map(|_| array)
    })
}
