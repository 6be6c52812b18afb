//! [The Math object](https://tc39.es/ecma262/#sec-math-object).

mod sum;

use std::f64::consts;

use colobus_abi::{Inlinable, MathFn, MathFn2, Types};
use colobus_vm::half::{f16_bits, f16_value};
use colobus_vm::{Args, Blueprint, Cx, JsResult, Member, Signature, Value, leaf};

/// A function of one number.
macro_rules! unary {
    ($name:literal, MathFn::$op:ident) => {
        Member::inlined(
            $name,
            1,
            |cx, args| unary(cx, args, |x| MathFn::$op.apply(x)),
            Inlinable::Math(MathFn::$op),
        )
    };
    ($name:literal, $function:expr) => {
        Member::native(leaf!($name, 1, Signature::pure(&[Types::NUMBER], Types::NUMBER), |cx, args| {
            unary(cx, args, $function)
        }))
    };
}

pub static MATH: Blueprint = Blueprint::object(&[&[
    unary!("abs", MathFn::Abs),
    unary!("acos", MathFn::Acos),
    unary!("acosh", acosh),
    unary!("asin", MathFn::Asin),
    unary!("asinh", libm::asinh),
    unary!("atan", MathFn::Atan),
    unary!("atanh", libm::atanh),
    Member::inlined(
        "atan2",
        2,
        |cx, args| binary(cx, args, MathFn2::Atan2),
        Inlinable::Math2(MathFn2::Atan2),
    ),
    unary!("ceil", MathFn::Ceil),
    unary!("cbrt", libm::cbrt),
    unary!("expm1", libm::expm1),
    Member::inlined(
        "clz32",
        1,
        |cx, args| Ok(args.get(0).to_uint32(cx)?.leading_zeros().into()),
        Inlinable::MathClz32,
    ),
    unary!("cos", MathFn::Cos),
    unary!("cosh", libm::cosh),
    unary!("exp", MathFn::Exp),
    unary!("floor", MathFn::Floor),
    unary!("fround", MathFn::Fround),
    unary!("f16round", |x| f16_value(f16_bits(x))),
    Member::native(leaf!("hypot", 2, Signature::pure(&[Types::NUMBER; 2], Types::NUMBER), hypot)),
    Member::inlined("imul", 2, imul, Inlinable::MathImul),
    unary!("log", MathFn::Log),
    unary!("log1p", libm::log1p),
    unary!("log2", libm::log2),
    unary!("log10", libm::log10),
    Member::inlined("max", 2, |cx, args| extreme(cx, args, MathFn2::Max), Inlinable::Math2(MathFn2::Max)),
    Member::inlined("min", 2, |cx, args| extreme(cx, args, MathFn2::Min), Inlinable::Math2(MathFn2::Min)),
    Member::inlined("pow", 2, |cx, args| binary(cx, args, MathFn2::Pow), Inlinable::Math2(MathFn2::Pow)),
    Member::inlined("random", 0, |cx, _| Ok(Value::double(cx.random())), Inlinable::MathRandom),
    unary!("round", MathFn::Round),
    unary!("sign", |x| if x == 0.0 { x } else { x.signum() }),
    unary!("sin", MathFn::Sin),
    unary!("sinh", libm::sinh),
    unary!("sqrt", MathFn::Sqrt),
    Member::method("sumPrecise", 1, sum::sum_precise),
    unary!("tan", MathFn::Tan),
    unary!("tanh", libm::tanh),
    unary!("trunc", MathFn::Trunc),
    Member::constant("E", consts::E),
    Member::constant("LN10", consts::LN_10),
    Member::constant("LN2", consts::LN_2),
    Member::constant("LOG10E", consts::LOG10_E),
    Member::constant("LOG2E", consts::LOG2_E),
    Member::constant("PI", consts::PI),
    Member::constant("SQRT1_2", consts::FRAC_1_SQRT_2),
    Member::constant("SQRT2", consts::SQRT_2),
    Member::to_string_tag("Math"),
]]);

#[inline]
fn unary(cx: &Cx, args: Args<'_>, function: impl Fn(f64) -> f64) -> JsResult<Value> {
    Ok(function(args.get(0).to_number(cx)?).into())
}

#[inline]
fn binary(cx: &Cx, args: Args<'_>, function: MathFn2) -> JsResult<Value> {
    Ok(function.apply(args.get(0).to_number(cx)?, args.get(1).to_number(cx)?).into())
}

/// <https://tc39.es/ecma262/#sec-math.acosh>. `libm` defines it only from one up.
fn acosh(x: f64) -> f64 {
    if x >= 1.0 { libm::acosh(x) } else { f64::NAN }
}

/// <https://tc39.es/ecma262/#sec-math.max>
#[inline]
fn extreme(cx: &Cx, args: Args<'_>, function: MathFn2) -> JsResult<Value> {
    let mut ints = args.from(0).iter().map(|value| value.as_int32());
    let pick = if function == MathFn2::Max { i32::max } else { i32::min };
    if let Some(int) =
        ints.next().flatten().and_then(|first| ints.try_fold(first, |best, next| Some(pick(best, next?))))
    {
        return Ok(int.into());
    }
    let start = if function == MathFn2::Max { f64::NEG_INFINITY } else { f64::INFINITY };
    let fold = |best, next: &Value| Ok(function.apply(best, next.to_number(cx)?));
    args.from(0).iter().try_fold(start, fold).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-math.hypot>
fn hypot(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let fold = |length, next: &Value| Ok(libm::hypot(length, next.to_number(cx)?));
    args.from(0).iter().try_fold(0.0, fold).map(Value::from)
}

/// <https://tc39.es/ecma262/#sec-math.imul>
fn imul(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    Ok(args.get(0).to_int32(cx)?.wrapping_mul(args.get(1).to_int32(cx)?).into())
}
