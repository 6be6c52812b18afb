//! [The global object](https://tc39.es/ecma262/#sec-global-object).

pub mod eval;
mod parse;
mod uri;

use colobus_vm::{Attributes, Blueprint, Intrinsic, Member, MemberValue, Value};
pub use parse::{PARSE_FLOAT, PARSE_INT};

pub static GLOBAL: Blueprint = Blueprint::object(&[VALUES, FUNCTIONS, uri::FUNCTIONS, CONSTRUCTORS]);

const VALUES: &[Member] = &[
    Member::intrinsic("globalThis", Intrinsic::Global),
    Member::constant("Infinity", f64::INFINITY),
    Member::constant("NaN", f64::NAN),
    Member::new("undefined", MemberValue::Computed(|_| Value::UNDEFINED)).with(Attributes::empty()),
];

const FUNCTIONS: &[Member] = &[
    Member::method("isFinite", 1, |cx, args| Ok(args.get(0).to_number(cx)?.is_finite().into())),
    Member::method("isNaN", 1, |cx, args| Ok(args.get(0).to_number(cx)?.is_nan().into())),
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
];
