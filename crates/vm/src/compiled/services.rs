//! The glue that compiled code finds in the context: that of each [`Service`], and then that of each op.

use std::cmp::Ordering;

use colobus_abi::layout::GLUE_WORDS;
use colobus_abi::value::truncate_to_int32;
use colobus_abi::{Arith, BigIntOp, Compare, Elements, Location, MathFn, MathFn2, Service, size_class};

use crate::ic::IcEntry;
use crate::ops::{self, Glue, Outcome, operand};
use crate::{BigInt, Cx, JsResult, JsString, Object, Value, limits, range_error};

/// Defines a [`Glue`] from a closure over the context and some typed words.
macro_rules! glue {
    (|$cx:ident $(, $name:ident: $ty:ty)*| $body:expr) => {{
        // Clippy 1.94 crashes when it compares bare functions in the arms of a `match`.
        struct Holder;
        impl Holder {
            unsafe extern "C" fn glue($cx: &Cx, _words: *const u64) -> Option<Value> {
                let mut _indices = 0..;
                // SAFETY: compiled code passes the operands that the service is documented to take.
                $(let $name: $ty = unsafe { operand(_words, _indices.next().unwrap_or(0)) };)*
                $body.into_result().ok()
            }
        }
        Holder::glue as Glue
    }};
}

/// Like `glue!`, for a function after which compiled code is ready to be stopped.
macro_rules! polling {
    (|$cx:ident $(, $name:ident: $ty:ty)*| $body:expr) => {
        glue!(|$cx $(, $name: $ty)*| $cx.hand_back($body.into_result()))
    };
}

macro_rules! with_list {
    (|$cx:ident, $callee:ident, $word:ident: $ty:ty, $list:ident| $body:expr) => {{
        // Not a bare function, as in `glue!`.
        struct Holder;
        impl Holder {
            unsafe extern "C" fn glue($cx: &Cx, words: *const u64) -> Option<Value> {
                let ($callee, $word, $list): (Value, $ty, _) =
                    // SAFETY: compiled code passes the operands that the service is documented to take.
                    unsafe { (operand(words, 0), operand(words, 1), ops::list(words, 2)) };
                $body.into_result().ok()
            }
        }
        Holder::glue as Glue
    }};
}

pub(crate) fn glue_table() -> [Option<Glue>; GLUE_WORDS] {
    let mut table = [None; GLUE_WORDS];
    let (services, ops) = table.split_at_mut(Service::ALL.len());
    for &service in Service::ALL {
        services[service as usize] = Some(glue_of(service));
    }
    ops[..ops::GLUE.len()].copy_from_slice(ops::GLUE);
    table
}

fn glue_of(service: Service) -> Glue {
    match service {
        Service::Allocate => glue!(|cx, size: u32| {
            // SAFETY: the word is only handed back to compiled code.
            unsafe { Value::from_bits(cx.allocate_bytes(size as usize).as_ptr() as u64) }
        }),
        Service::Barrier => glue!(|cx, owner: Value, slot: usize| {
            if let Some(owner) = owner.as_cell() {
                cx.heap.write_barrier(owner, slot);
            }
            owner
        }),
        Service::Flatten => polling!(|cx, rope: JsString| rope.chars(cx).map(|_| rope)),
        Service::GrowElements => glue!(|cx, object: Object| grow_elements(cx, object)),
        Service::GrowSlots => {
            glue!(|cx, object: Object, location: u32| object.make_room(cx, Location(location)))
        }
        Service::Truncate => glue!(|_cx, bits: usize| truncate_to_int32(f64::from_bits(bits as u64))),
        Service::CheckStack => glue!(|cx, address: usize| cx.check_js_stack(address)),
        Service::Intern => polling!(|cx, string: JsString| {
            // SAFETY: a key is a value.
            crate::Key::from_string(cx, string).map(|key| unsafe { Value::from_bits(key.bits()) })
        }),
        Service::Call => with_list!(|cx, callee, this: Value, args| match callee.is_callable() {
            true => cx.call(callee, this, args),
            false => Err(ops::throw_bad_callee(cx, callee, false)),
        }),
        Service::Construct => with_list!(|cx, callee, new_target: Value, args| {
            match callee.as_object().filter(|callee| callee.is_constructor()) {
                Some(constructor) => {
                    constructor.cache_construction(cx, new_target);
                    cx.construct(callee, new_target, args)
                }
                None => Err(ops::throw_bad_callee(cx, callee, true)),
            }
        }),
        Service::NewArguments => {
            with_list!(|cx, callee, is_strict: bool, args| ops::new_arguments(cx, callee, is_strict, args))
        }
        Service::Concat => polling!(|cx, lhs: JsString, rhs: JsString| lhs.concat(cx, rhs)),
        Service::NumberToString => polling!(|cx, number: Value| match number.as_int32() {
            Some(int) => Ok(JsString::from_int32(cx, int)),
            None => number.to_js_string(cx),
        }),
        Service::CharToString => polling!(|cx, code: u32| JsString::from_unit(cx, code as u16)),
        Service::EqualStrings => polling!(|cx, lhs: JsString, rhs: JsString| lhs.equals(cx, rhs)),
        Service::OrderStrings => polling!(|cx, lhs: Value, rhs: Value, op: u32| {
            match Compare::from_index(op as usize) {
                Compare::Less => ops::less(cx, lhs, rhs),
                Compare::LessEqual => ops::less_equal(cx, lhs, rhs),
                Compare::Greater => ops::greater(cx, lhs, rhs),
                _ => ops::greater_equal(cx, lhs, rhs),
            }
        }),
        Service::Number => polling!(|cx, x: Value, y: Value, detail: u32| {
            let [x, y] = [x, y].map(|number| number.as_number().unwrap_or_default());
            Value::double(number_helper(x, y, detail))
        }),
        Service::Random => polling!(|cx| Value::double(cx.random())),
        Service::BigInt => polling!(|cx, lhs: BigInt, rhs: BigInt, op: u32| {
            lhs.apply(cx, BigIntOp::from_index(op as usize), rhs)
        }),
        Service::CompareBigInts => polling!(|cx, lhs: BigInt, rhs: BigInt, op: u32| {
            Compare::from_index(op as usize).apply(lhs.compare(rhs), Ordering::Equal)
        }),
        Service::NewSizedArray => {
            polling!(|cx, length: Value, site: &IcEntry| new_sized_array(cx, length, site))
        }
        Service::HasOwn => polling!(|cx, object: Object, key: Value| {
            key.to_key(cx).map(|key| object.ordinary_get_own(cx, key).is_some())
        }),
        Service::SameValue => polling!(|cx, lhs: Value, rhs: Value| lhs.same_value(cx, rhs)),
    }
}

/// The helper `Math`, `Math2` or `Remainder`, by its detail.
pub extern "C" fn number_helper(x: f64, y: f64, detail: u32) -> f64 {
    let index = detail as usize;
    match (MathFn::ALL.get(index), MathFn2::ALL.get(index.wrapping_sub(MathFn::ALL.len()))) {
        (Some(function), _) => function.apply(x),
        (_, Some(function)) => function.apply(x, y),
        _ => Arith::Rem.apply(x, y),
    }
}

/// Leaves to the op's runtime function whatever growth might meet a limit, or take long.
fn grow_elements(cx: &Cx, object: Object) -> bool {
    let len = object.dense().map_or(0, crate::Dense::len);
    let most_bytes = len * 32;
    let is_modest = most_bytes <= size_class::MAX_SMALL
        || len < limits::MAX_LIST_LENGTH / 64 && !cx.heap.is_over_limit(most_bytes + cx.heap.young_bytes());
    is_modest && object.reserve_elements(cx, len + 1).is_ok()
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
