//! [The global object](https://tc39.es/ecma262/#sec-global-object).

use colobus_vm::{Attributes, Blueprint, Intrinsic, Member, MemberValue, Value};

pub static GLOBAL: Blueprint = Blueprint::object(&[VALUES, CONSTRUCTORS]);

const VALUES: &[Member] = &[
    Member::intrinsic("globalThis", Intrinsic::Global),
    Member::constant("Infinity", f64::INFINITY),
    Member::constant("NaN", f64::NAN),
    Member::new("undefined", MemberValue::Computed(|_| Value::UNDEFINED)).with(Attributes::empty()),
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
