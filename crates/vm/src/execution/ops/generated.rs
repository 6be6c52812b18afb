//! Generated from `crates/bytecode/ops.yaml` by `cargo xtask gen`. Do not edit.

use colobus_bytecode::Op;

use super::glue::{Glue, Outcome, actuals, list, operand};
use crate::{Cx, Slow, Value, ops};

/// The glue of each op that has a runtime function, by the op's number.
pub static GLUE: &[Option<Glue>] = &[
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    None,
    Some(throw),
    Some(debugger),
    Some(waypoint),
    Some(throw_error),
    None,
    None,
    None,
    None,
    Some(type_of),
    Some(add),
    Some(sub),
    Some(mul),
    Some(div),
    Some(rem),
    Some(pow),
    Some(bit_and),
    Some(bit_or),
    Some(bit_xor),
    Some(shl),
    Some(shr),
    Some(ushr),
    Some(neg),
    Some(bit_not),
    Some(inc),
    Some(dec),
    Some(to_number),
    Some(to_numeric),
    Some(equal),
    Some(strict_equal),
    Some(less),
    Some(less_equal),
    Some(greater),
    Some(greater_equal),
    Some(jump_if_equal),
    Some(jump_if_strict_equal),
    Some(jump_if_less),
    Some(jump_if_less_equal),
    Some(jump_if_greater),
    Some(jump_if_greater_equal),
    Some(instance_of),
    Some(in_op),
    Some(to_string),
    Some(to_property_key),
    Some(to_object),
    Some(coerce_this),
    Some(get_prop),
    Some(set_prop),
    Some(define_prop),
    Some(get_elem),
    Some(set_elem),
    Some(define_elem),
    Some(delete),
    Some(get_global),
    Some(set_global),
    Some(has_global),
    Some(init_global),
    Some(delete_global),
    Some(declare_globals),
    Some(define_global_function),
    Some(declare_hoisted_global),
    Some(set_hoisted_global),
    Some(find_binding),
    Some(get_binding),
    Some(set_binding),
    Some(declare_eval_var),
    Some(direct_eval),
    None,
    Some(new_scope),
    Some(copy_scope),
    None,
    None,
    Some(check_initialized),
    Some(new_closure),
    Some(new_object),
    Some(new_array),
    Some(new_arguments),
    Some(new_rest),
    Some(new_mapped_arguments),
    Some(new_const_array),
    Some(append_elements),
    Some(new_reg_exp),
    Some(append_spread),
    Some(copy_properties),
    Some(clone_object),
    Some(set_literal_prototype),
    Some(get_template),
    Some(check_item),
    Some(new_tuple),
    Some(new_record),
    Some(append_items),
    Some(to_tuple),
    Some(define_field),
    Some(to_record),
    Some(with_field),
    Some(link_class),
    Some(define_method),
    Some(set_function_name),
    Some(new_private_name),
    Some(get_prototype),
    Some(get_super),
    Some(set_super),
    None,
    None,
    None,
    Some(new_spread),
    Some(throw_bad_result),
    Some(for_in_keys),
    Some(for_in_key),
    Some(array_cursor),
    Some(is_iteration_plain),
    Some(array_step),
    Some(iterator_at),
    Some(throw_not_iterable),
    Some(close_iterator),
    Some(new_async_from_sync),
    Some(add_resource),
    Some(dispose_next),
    Some(suppress_error),
    Some(import_meta),
    Some(import_call),
    None,
    Some(new_coroutine),
    None,
    Some(finish_generator),
    Some(await_op),
    Some(settle_async),
];

unsafe extern "C" fn throw(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Throw);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::throw(cx, operand(words, 0)) }.into_result()).ok()
}

extern "C" fn debugger(cx: &Cx, _: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Debugger);
    cx.hand_back(ops::debugger(cx).into_result()).ok()
}

unsafe extern "C" fn waypoint(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Waypoint);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::waypoint(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn throw_error(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ThrowError);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::throw_error(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn type_of(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::TypeOf);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::type_of(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn add(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Add);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::add(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn sub(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Sub);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::sub(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn mul(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Mul);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::mul(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn div(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Div);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::div(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn rem(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Rem);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::rem(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn pow(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Pow);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::pow(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn bit_and(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::BitAnd);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::bit_and(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn bit_or(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::BitOr);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::bit_or(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn bit_xor(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::BitXor);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::bit_xor(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn shl(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Shl);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::shl(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn shr(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Shr);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::shr(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn ushr(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Ushr);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::ushr(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn neg(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Neg);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::neg(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn bit_not(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::BitNot);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::bit_not(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn inc(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Inc);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::inc(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn dec(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Dec);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::dec(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn to_number(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToNumber);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_number(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn to_numeric(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToNumeric);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_numeric(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Equal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn strict_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::StrictEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::strict_equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn less(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Less);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::less(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn less_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::LessEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::less_equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn greater(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Greater);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::greater(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn greater_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GreaterEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::greater_equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn jump_if_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::JumpIfEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn jump_if_strict_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::JumpIfStrictEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::strict_equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn jump_if_less(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::JumpIfLess);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::less(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn jump_if_less_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::JumpIfLessEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::less_equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn jump_if_greater(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::JumpIfGreater);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::greater(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn jump_if_greater_equal(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::JumpIfGreaterEqual);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::greater_equal(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn instance_of(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::InstanceOf);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::instance_of(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn in_op(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::In);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::has_property(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn to_string(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToString);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_string(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn to_property_key(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToPropertyKey);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_property_key(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn to_object(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToObject);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_object(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn coerce_this(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CoerceThis);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::coerce_this(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn get_prop(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetProp);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::get_prop(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn set_prop(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetProp);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::set_prop(cx, operand(words, 0), operand(words, 1), operand(words, 2), operand(words, 3))
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn define_prop(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DefineProp);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::define_prop(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn get_elem(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetElem);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::get_elem(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn set_elem(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetElem);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::set_elem(cx, operand(words, 0), operand(words, 1), operand(words, 2), operand(words, 3))
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn define_elem(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DefineElem);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::define_elem(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn delete(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Delete);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::delete(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn get_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::get_global(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn set_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::set_global(cx, operand(words, 0), operand(words, 1), operand(words, 2), operand(words, 3))
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn has_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::HasGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::has_global(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn init_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::InitGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::init_global(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn delete_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DeleteGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::delete_global(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn declare_globals(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DeclareGlobals);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::declare_globals(
                cx,
                operand(words, 0),
                operand(words, 1),
                operand(words, 2),
                operand(words, 3),
                operand(words, 4),
            )
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn define_global_function(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DefineGlobalFunction);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::define_global_function(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn declare_hoisted_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DeclareHoistedGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::declare_hoisted_global(cx, operand(words, 0), operand(words, 1)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn set_hoisted_global(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetHoistedGlobal);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::set_hoisted_global(cx, operand(words, 0), operand(words, 1)) }.into_result())
        .ok()
}

unsafe extern "C" fn find_binding(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::FindBinding);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::find_binding(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn get_binding(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetBinding);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::get_binding(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn set_binding(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetBinding);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::set_binding(cx, operand(words, 0), operand(words, 1), operand(words, 2), operand(words, 3))
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn declare_eval_var(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DeclareEvalVar);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::declare_eval_var(cx, operand(words, 0), operand(words, 1)) }.into_result())
        .ok()
}

unsafe extern "C" fn direct_eval(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DirectEval);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::direct_eval(
                cx,
                operand(words, 0),
                operand(words, 1),
                operand(words, 2),
                operand(words, 3),
                operand(words, 4),
                operand(words, 5),
            )
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_scope(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewScope);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::new_scope(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn copy_scope(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CopyScope);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::copy_scope(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn check_initialized(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CheckInitialized);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::check_initialized(cx, operand(words, 0), operand(words, 1)) }.into_result())
        .ok()
}

unsafe extern "C" fn new_closure(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewClosure);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_closure(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn new_object(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewObject);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::new_object(cx, operand(words, 0), operand(words, 1), list(words, 3), operand(words, 2))
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_array(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewArray);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_array(cx, list(words, 1), operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn new_arguments(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewArguments);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::new_arguments(cx, operand(words, 0), operand(words, 1), actuals(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_rest(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewRest);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_rest(cx, operand(words, 0), actuals(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn new_mapped_arguments(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewMappedArguments);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::new_mapped_arguments(
                cx,
                operand(words, 0),
                operand(words, 1),
                operand(words, 2),
                actuals(words, 3),
            )
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_const_array(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewConstArray);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_const_array(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn append_elements(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::AppendElements);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::append_elements(cx, operand(words, 0), list(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn new_reg_exp(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewRegExp);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::new_reg_exp(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn append_spread(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::AppendSpread);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::append_spread(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn copy_properties(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CopyProperties);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::copy_properties(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn clone_object(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CloneObject);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::clone_object(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn set_literal_prototype(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetLiteralPrototype);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::set_literal_prototype(cx, operand(words, 0), operand(words, 1)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn get_template(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetTemplate);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::get_template(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn check_item(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CheckItem);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::check_item(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn new_tuple(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewTuple);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_tuple(cx, list(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn new_record(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewRecord);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_record(cx, operand(words, 0), list(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn append_items(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::AppendItems);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::append_items(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn to_tuple(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToTuple);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_tuple(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn define_field(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DefineField);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::define_field(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn to_record(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ToRecord);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::to_record(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn with_field(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::WithField);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::with_field(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn link_class(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::LinkClass);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::link_class(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn define_method(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DefineMethod);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::define_method(
                cx,
                operand(words, 0),
                operand(words, 1),
                operand(words, 2),
                operand(words, 3),
                operand(words, 4),
            )
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn set_function_name(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetFunctionName);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::set_function_name(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_private_name(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewPrivateName);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_private_name(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn get_prototype(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetPrototype);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::get_prototype(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn get_super(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::GetSuper);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::get_super(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn set_super(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SetSuper);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe {
            ops::set_super(
                cx,
                operand(words, 0),
                operand(words, 1),
                operand(words, 2),
                operand(words, 3),
                operand(words, 4),
            )
        }
        .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_spread(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewSpread);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::new_spread(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn throw_bad_result(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ThrowBadResult);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::throw_bad_result(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn for_in_keys(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ForInKeys);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::for_in_keys(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn for_in_key(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ForInKey);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::for_in_key(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }.into_result(),
    )
    .ok()
}

unsafe extern "C" fn array_cursor(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ArrayCursor);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::array_cursor(cx, operand(words, 0)) }.into_result()).ok()
}

extern "C" fn is_iteration_plain(cx: &Cx, _: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::IsIterationPlain);
    cx.hand_back(ops::is_iteration_plain(cx).into_result()).ok()
}

unsafe extern "C" fn array_step(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ArrayStep);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::array_step(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn iterator_at(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::IteratorAt);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::iterator_at(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn throw_not_iterable(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ThrowNotIterable);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::throw_not_iterable(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn close_iterator(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::CloseIterator);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::close_iterator(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn new_async_from_sync(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewAsyncFromSync);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_async_from_sync(cx, operand(words, 0), operand(words, 1)) }.into_result())
        .ok()
}

unsafe extern "C" fn add_resource(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::AddResource);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::add_resource(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn dispose_next(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::DisposeNext);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::dispose_next(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn suppress_error(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SuppressError);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::suppress_error(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn import_meta(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ImportMeta);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::import_meta(cx, operand(words, 0)) }.into_result()).ok()
}

unsafe extern "C" fn import_call(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::ImportCall);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::import_call(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}

unsafe extern "C" fn new_coroutine(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::NewCoroutine);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::new_coroutine(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn finish_generator(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::FinishGenerator);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::finish_generator(cx, operand(words, 0), operand(words, 1)) }.into_result())
        .ok()
}

unsafe extern "C" fn await_op(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::Await);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(unsafe { ops::await_value(cx, operand(words, 0), operand(words, 1)) }.into_result()).ok()
}

unsafe extern "C" fn settle_async(cx: &Cx, words: *const u64) -> Option<Value> {
    cx.slow_counts.add(Slow::RuntimeCall, Op::SettleAsync);
    // SAFETY: the caller passes the op's operands.
    cx.hand_back(
        unsafe { ops::settle_async(cx, operand(words, 0), operand(words, 1), operand(words, 2)) }
            .into_result(),
    )
    .ok()
}
