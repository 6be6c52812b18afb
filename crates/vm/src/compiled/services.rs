//! The slow paths of sequences that compiled code otherwise does inline.

use colobus_abi::Location;
use colobus_abi::value::truncate_to_int32;

use super::helpers::glue;
use crate::ops::{self, Glue, Outcome, operand};
use crate::{Cx, JsString, Object, Value, limits};

/// Unless it says otherwise, each takes up to two words, runs no JavaScript, and cannot throw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Service {
    /// Takes a size, and gives a cell that must be initialized at once.
    Allocate,
    /// Takes a cell that is not fresh, and the address in it that was written.
    Barrier,
    /// Takes a rope.
    Flatten,
    /// Takes an object with dense elements, and says whether it now has room for one more.
    GrowElements,
    /// Takes an object and a location.
    GrowSlots,
    /// Takes the bits of a double.
    Truncate,
    /// Takes the address down to which the stack is needed. Throws on overflow or an interrupt.
    CheckStack,
    /// Takes a string, and gives its atom or, if it is an index, an int32.
    Intern,
    /// These take a callee, a word and a list, and are called as runtime functions are. The word is `this`,
    /// `new.target`, and whether the function is strict.
    Call,
    Construct,
    NewArguments,
}

macro_rules! with_list {
    (|$cx:ident, $callee:ident, $word:ident: $ty:ty, $list:ident| $body:expr) => {{
        unsafe extern "C" fn glue($cx: &Cx, words: *const u64) -> Option<Value> {
            let ($callee, $word, $list): (Value, $ty, _) =
                // SAFETY: compiled code passes the operands that the service is documented to take.
                unsafe { (operand(words, 0), operand(words, 1), ops::list(words, 2)) };
            $body.into_result().ok()
        }
        glue as Glue
    }};
}

impl Service {
    pub fn function(self) -> Glue {
        match self {
            Service::Allocate => glue!(|cx, size: u32| {
                // SAFETY: the word is only handed back to compiled code.
                unsafe { Value::from_bits(cx.allocate_bytes(size as usize).as_ptr() as u64) }
            }),
            Service::Barrier => glue!(|cx, owner: Value, slot: usize| {
                owner.as_cell().inspect(|&owner| cx.heap.write_barrier(owner, slot));
                owner
            }),
            Service::Flatten => glue!(|cx, rope: JsString| {
                rope.chars(cx);
                rope
            }),
            Service::GrowElements => glue!(|cx, object: Object| grow_elements(cx, object)),
            Service::GrowSlots => {
                glue!(|cx, object: Object, location: u32| object.make_room(cx, Location(location)))
            }
            Service::Truncate => glue!(|_cx, bits: usize| truncate_to_int32(f64::from_bits(bits as u64))),
            Service::CheckStack => glue!(|cx, address: usize| cx.check_js_stack(address)),
            Service::Call => with_list!(|cx, callee, this: Value, args| match callee.is_callable() {
                true => cx.call(callee, this, args),
                false => Err(ops::throw_bad_callee(cx, callee, false)),
            }),
            Service::Construct => with_list!(|cx, callee, new_target: Value, args| {
                match callee.as_object().is_some_and(Object::is_constructor) {
                    true => cx.construct(callee, new_target, args),
                    false => Err(ops::throw_bad_callee(cx, callee, true)),
                }
            }),
            Service::NewArguments => {
                with_list!(|cx, callee, is_strict: bool, args| ops::new_arguments(
                    cx, callee, is_strict, args
                ))
            }
            Service::Intern => glue!(|cx, string: JsString| {
                // SAFETY: a key is a value.
                unsafe { Value::from_bits(crate::Key::from_string(cx, string).bits()) }
            }),
        }
    }
}

/// Leaves to the op's runtime function whatever growth might meet a limit.
fn grow_elements(cx: &Cx, object: Object) -> bool {
    let len = object.dense().map_or(0, crate::Dense::len);
    let is_modest =
        len < limits::MAX_LIST_LENGTH / 4 && !cx.heap.is_over_limit(len * 32 + cx.heap.young_bytes());
    is_modest && object.reserve_elements(cx, len + 1).is_ok()
}
