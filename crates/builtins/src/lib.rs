//! The standard library. Each intrinsic is a static [`Blueprint`], from which a realm makes the object,
//! and then each of its members, when a script first touches it.
//!
//! Functions that call back into JavaScript for each element are written in JavaScript, in `.js` files
//! beside the Rust, so that the optimizer can inline them with their callbacks.

#![forbid(unsafe_code)]

mod array;
mod boolean;
mod coroutine;
mod function;
mod global;
mod math;
mod number;
mod object;
mod operations;
mod self_hosted;
mod symbol;

use colobus_vm::{Blueprint, Intrinsic, Library};

pub static LIBRARY: Library = Library {
    blueprint,
    reg_exp_literal: |cx, _, _| Err(colobus_vm::type_error!(cx, "RegExp is not available")),
    parse_json: |cx, text| {
        colobus_vm::Value::from(cx.intrinsic(Intrinsic::Json)).invoke(cx, "parse", &[text.into()])
    },
};

fn blueprint(intrinsic: Intrinsic) -> &'static Blueprint {
    match intrinsic {
        Intrinsic::Global => &global::GLOBAL,
        Intrinsic::SelfHostedGlobal => &self_hosted::GLOBAL,
        Intrinsic::Eval => &global::eval::EVAL,
        Intrinsic::ParseInt => &global::PARSE_INT,
        Intrinsic::ParseFloat => &global::PARSE_FLOAT,
        Intrinsic::Object => &object::CONSTRUCTOR,
        Intrinsic::ObjectPrototype => &object::PROTOTYPE,
        Intrinsic::Function => &function::CONSTRUCTOR,
        Intrinsic::FunctionPrototype => &function::PROTOTYPE,
        Intrinsic::ThrowTypeError => &function::THROW_TYPE_ERROR,
        Intrinsic::GeneratorFunction => &coroutine::generator::CONSTRUCTOR,
        Intrinsic::GeneratorFunctionPrototype => &coroutine::generator::FUNCTION_PROTOTYPE,
        Intrinsic::AsyncFunction => &coroutine::async_function::CONSTRUCTOR,
        Intrinsic::AsyncFunctionPrototype => &coroutine::async_function::FUNCTION_PROTOTYPE,
        Intrinsic::AsyncGeneratorFunction => &coroutine::async_generator::CONSTRUCTOR,
        Intrinsic::AsyncGeneratorFunctionPrototype => &coroutine::async_generator::FUNCTION_PROTOTYPE,
        Intrinsic::GeneratorPrototype => &coroutine::generator::PROTOTYPE,
        Intrinsic::AsyncGeneratorPrototype => &coroutine::async_generator::PROTOTYPE,
        Intrinsic::AsyncIteratorPrototype => &coroutine::async_iterator::PROTOTYPE,
        Intrinsic::AsyncFromSyncIteratorPrototype => &coroutine::async_iterator::FROM_SYNC_PROTOTYPE,
        Intrinsic::Boolean => &boolean::CONSTRUCTOR,
        Intrinsic::BooleanPrototype => &boolean::PROTOTYPE,
        Intrinsic::Symbol => &symbol::CONSTRUCTOR,
        Intrinsic::SymbolPrototype => &symbol::PROTOTYPE,
        Intrinsic::Number => &number::CONSTRUCTOR,
        Intrinsic::NumberPrototype => &number::PROTOTYPE,
        Intrinsic::Array => &array::CONSTRUCTOR,
        Intrinsic::ArrayPrototype => &array::PROTOTYPE,
        Intrinsic::ArrayValues => &array::iterator::VALUES,
        Intrinsic::ArrayIteratorPrototype => &array::iterator::PROTOTYPE,
        Intrinsic::Math => &math::MATH,

        _ => const { &Blueprint::object(&[]) },
    }
}
