//! [AsyncFunction objects](https://tc39.es/ecma262/#sec-async-function-objects).

use colobus_vm::{Blueprint, Intrinsic, Member, NativeDef};

use super::link;

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("AsyncFunction", 1, |cx, args| {
        cx.create_dynamic_function(args, "async function", Intrinsic::AsyncFunctionPrototype)
    }),
    &[&[Member::prototype(Intrinsic::AsyncFunctionPrototype)]],
)
.inheriting(Intrinsic::Function);

pub static FUNCTION_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    link("constructor", Intrinsic::AsyncFunction),
    Member::to_string_tag("AsyncFunction"),
]])
.inheriting(Intrinsic::FunctionPrototype);
