//! [The global object](https://tc39.es/ecma262/#sec-global-object).

pub mod eval;
mod parse;
mod uri;

use colobus_abi::Inlinable;
use colobus_vm::{
    Attributes, Blueprint, Body, Cx, Intrinsic, Layout, Member, MemberValue, Object, Shape, Value,
};
pub use parse::{PARSE_FLOAT, PARSE_INT};

pub static GLOBAL: Blueprint = Blueprint {
    body: Body::Custom(with_options),
    ..Blueprint::object(&[VALUES, FUNCTIONS, uri::FUNCTIONS, CONSTRUCTORS])
};

/// A global object that has what only some runtimes do.
fn with_options(cx: &Cx, parent: Option<Object>) -> Object {
    let global = Object::with_shape(cx, Shape::root(cx, parent, Layout::plain(0)), &[]);
    if cx.options.records_tuples {
        cx.realm().install(cx, global, crate::compound::GLOBALS);
    }
    global
}

const VALUES: &[Member] = &[
    Member::intrinsic("globalThis", Intrinsic::Global),
    Member::constant("Infinity", f64::INFINITY),
    Member::constant("NaN", f64::NAN),
    Member::new("undefined", MemberValue::Computed(|_| Value::UNDEFINED)).with(Attributes::empty()),
];

const FUNCTIONS: &[Member] = &[
    Member::inlined(
        "isFinite",
        1,
        |cx, args| Ok(args.get(0).to_number(cx)?.is_finite().into()),
        Inlinable::IsFinite,
    ),
    Member::inlined("isNaN", 1, |cx, args| Ok(args.get(0).to_number(cx)?.is_nan().into()), Inlinable::IsNaN),
    Member::intrinsic("eval", Intrinsic::Eval),
    Member::intrinsic("parseFloat", Intrinsic::ParseFloat),
    Member::intrinsic("parseInt", Intrinsic::ParseInt),
];

const CONSTRUCTORS: &[Member] = &[
    Member::intrinsic("Object", Intrinsic::Object),
    Member::intrinsic("Function", Intrinsic::Function),
    Member::intrinsic("Array", Intrinsic::Array),
    Member::intrinsic("Number", Intrinsic::Number),
    Member::intrinsic("Boolean", Intrinsic::Boolean),
    Member::intrinsic("String", Intrinsic::String),
    Member::intrinsic("Symbol", Intrinsic::Symbol),
    Member::intrinsic("RegExp", Intrinsic::RegExp),
    Member::intrinsic("JSON", Intrinsic::Json),
    Member::intrinsic("Math", Intrinsic::Math),
    Member::intrinsic("BigInt", Intrinsic::BigInt),
    Member::intrinsic("Date", Intrinsic::Date),
    Member::intrinsic("Promise", Intrinsic::Promise),
    Member::intrinsic("Iterator", Intrinsic::Iterator),
    Member::intrinsic("Map", Intrinsic::Map),
    Member::intrinsic("Set", Intrinsic::Set),
    Member::intrinsic("WeakMap", Intrinsic::WeakMap),
    Member::intrinsic("WeakSet", Intrinsic::WeakSet),
    Member::intrinsic("WeakRef", Intrinsic::WeakRef),
    Member::intrinsic("FinalizationRegistry", Intrinsic::FinalizationRegistry),
    Member::intrinsic("DisposableStack", Intrinsic::DisposableStack),
    Member::intrinsic("AsyncDisposableStack", Intrinsic::AsyncDisposableStack),
    Member::intrinsic("Proxy", Intrinsic::Proxy),
    Member::intrinsic("Reflect", Intrinsic::Reflect),
    Member::intrinsic("Atomics", Intrinsic::Atomics),
    Member::intrinsic("Error", Intrinsic::Error),
    Member::intrinsic("EvalError", Intrinsic::EvalError),
    Member::intrinsic("RangeError", Intrinsic::RangeError),
    Member::intrinsic("ReferenceError", Intrinsic::ReferenceError),
    Member::intrinsic("SyntaxError", Intrinsic::SyntaxError),
    Member::intrinsic("TypeError", Intrinsic::TypeError),
    Member::intrinsic("URIError", Intrinsic::UriError),
    Member::intrinsic("AggregateError", Intrinsic::AggregateError),
    Member::intrinsic("SuppressedError", Intrinsic::SuppressedError),
    Member::intrinsic("ArrayBuffer", Intrinsic::ArrayBuffer),
    Member::intrinsic("SharedArrayBuffer", Intrinsic::SharedArrayBuffer),
    Member::intrinsic("DataView", Intrinsic::DataView),
    Member::intrinsic("Int8Array", Intrinsic::Int8Array),
    Member::intrinsic("Uint8Array", Intrinsic::Uint8Array),
    Member::intrinsic("Uint8ClampedArray", Intrinsic::Uint8ClampedArray),
    Member::intrinsic("Int16Array", Intrinsic::Int16Array),
    Member::intrinsic("Uint16Array", Intrinsic::Uint16Array),
    Member::intrinsic("Int32Array", Intrinsic::Int32Array),
    Member::intrinsic("Uint32Array", Intrinsic::Uint32Array),
    Member::intrinsic("Float16Array", Intrinsic::Float16Array),
    Member::intrinsic("Float32Array", Intrinsic::Float32Array),
    Member::intrinsic("Float64Array", Intrinsic::Float64Array),
    Member::intrinsic("BigInt64Array", Intrinsic::BigInt64Array),
    Member::intrinsic("BigUint64Array", Intrinsic::BigUint64Array),
];
