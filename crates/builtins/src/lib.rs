//! The standard library. Each intrinsic is a static [`Blueprint`], from which a realm makes the object,
//! and then each of its members, when a script first touches it.
//!
//! Functions that call back into JavaScript for each element are written in JavaScript, in `.js` files
//! beside the Rust, so that the optimizer can inline them with their callbacks.

#![forbid(unsafe_code)]

mod array;
mod bigint;
mod boolean;
mod buffer;
mod collection;
mod compound;
mod coroutine;
mod date;
mod disposable_stack;
mod error;
mod function;
mod global;
mod iterator;
mod json;
mod math;
mod number;
mod object;
pub mod operations;
mod promise;
mod proxy;
mod reflect;
mod regexp;
mod self_hosted;
mod string;
mod symbol;
mod typed_array;
mod weak;

use colobus_vm::{Blueprint, Codec, Intrinsic, StandardLibrary};

pub use buffer::wait::{Waiting, discard_waits, has_waits, park, poll_waits, signal, thread_waker};
pub use collection::Table;
pub use collection::iterator::remaining_items;
pub use date::{calendar, now as current_time, zone};
pub use string::case::{lower_case, upper_case};
pub use weak::end_turn;
pub use weak::reference::release_targets;

pub static LIBRARY: StandardLibrary = StandardLibrary {
    blueprint,
    reg_exp_literal: regexp::literal,
    drain: operations::drain,
    parse_json: json::parse,
    codecs: &[Codec::of::<regexp::Pattern>(), Codec::of::<weak::reference::Reference>()],
    register_symbol: symbol::register,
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
        Intrinsic::String => &string::CONSTRUCTOR,
        Intrinsic::StringPrototype => &string::PROTOTYPE,
        Intrinsic::StringIteratorPrototype => &string::iterator::PROTOTYPE,
        Intrinsic::RegExp => &regexp::CONSTRUCTOR,
        Intrinsic::RegExpPrototype => &regexp::PROTOTYPE,
        Intrinsic::RegExpStringIteratorPrototype => &regexp::iterator::PROTOTYPE,
        Intrinsic::Json => &json::JSON,
        Intrinsic::Math => &math::MATH,

        Intrinsic::BigInt => &bigint::CONSTRUCTOR,
        Intrinsic::BigIntPrototype => &bigint::PROTOTYPE,
        Intrinsic::Date => &date::CONSTRUCTOR,
        Intrinsic::DatePrototype => &date::PROTOTYPE,
        Intrinsic::Promise => &promise::CONSTRUCTOR,
        Intrinsic::PromisePrototype => &promise::PROTOTYPE,
        Intrinsic::Iterator => &iterator::CONSTRUCTOR,
        Intrinsic::IteratorPrototype => &iterator::PROTOTYPE,
        Intrinsic::Map => &collection::map::CONSTRUCTOR,
        Intrinsic::MapPrototype => &collection::map::PROTOTYPE,
        Intrinsic::Set => &collection::set::CONSTRUCTOR,
        Intrinsic::SetPrototype => &collection::set::PROTOTYPE,
        Intrinsic::WeakMap => &weak::collections::MAP_CONSTRUCTOR,
        Intrinsic::WeakMapPrototype => &weak::collections::MAP_PROTOTYPE,
        Intrinsic::WeakSet => &weak::collections::SET_CONSTRUCTOR,
        Intrinsic::WeakSetPrototype => &weak::collections::SET_PROTOTYPE,
        Intrinsic::WeakRef => &weak::reference::CONSTRUCTOR,
        Intrinsic::WeakRefPrototype => &weak::reference::PROTOTYPE,
        Intrinsic::FinalizationRegistry => &weak::finalization::CONSTRUCTOR,
        Intrinsic::FinalizationRegistryPrototype => &weak::finalization::PROTOTYPE,
        Intrinsic::ArrayBuffer => &buffer::array_buffer::CONSTRUCTOR,
        Intrinsic::ArrayBufferPrototype => &buffer::array_buffer::PROTOTYPE,
        Intrinsic::SharedArrayBuffer => &buffer::array_buffer::SHARED_CONSTRUCTOR,
        Intrinsic::SharedArrayBufferPrototype => &buffer::array_buffer::SHARED_PROTOTYPE,
        Intrinsic::DataView => &buffer::data_view::CONSTRUCTOR,
        Intrinsic::DataViewPrototype => &buffer::data_view::PROTOTYPE,
        Intrinsic::TypedArray => &typed_array::CONSTRUCTOR,
        Intrinsic::TypedArrayPrototype => &typed_array::PROTOTYPE,
        Intrinsic::MapIteratorPrototype => &collection::iterator::MAP_PROTOTYPE,
        Intrinsic::SetIteratorPrototype => &collection::iterator::SET_PROTOTYPE,
        Intrinsic::IteratorHelperPrototype => &iterator::HELPER_PROTOTYPE,
        Intrinsic::WrappedIteratorPrototype => &iterator::WRAPPER_PROTOTYPE,
        Intrinsic::DisposableStack => &disposable_stack::SYNC[0],
        Intrinsic::DisposableStackPrototype => &disposable_stack::SYNC[1],
        Intrinsic::AsyncDisposableStack => &disposable_stack::ASYNC[0],
        Intrinsic::AsyncDisposableStackPrototype => &disposable_stack::ASYNC[1],
        Intrinsic::Record => &compound::record::CONSTRUCTOR,
        Intrinsic::Tuple => &compound::tuple::CONSTRUCTOR,
        Intrinsic::TuplePrototype => &compound::tuple::PROTOTYPE,
        Intrinsic::Proxy => &proxy::CONSTRUCTOR,
        Intrinsic::Reflect => &reflect::REFLECT,
        Intrinsic::Atomics => &buffer::atomics::ATOMICS,
        Intrinsic::ArrayToString => &array::TO_STRING,
        _ => error::blueprint(intrinsic)
            .or(typed_array::blueprint(intrinsic))
            .unwrap_or(const { &Blueprint::object(&[]) }),
    }
}
