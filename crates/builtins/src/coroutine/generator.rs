//! [Generator functions](https://tc39.es/ecma262/#sec-generatorfunction-objects) and their generators.

use colobus_abi::Inlinable;
use colobus_vm::{
    Args, Blueprint, Class, Coroutine, Cx, Intrinsic, JsResult, Member, NativeDef, ResumeMode, Value,
};

use super::link;
use crate::operations::{callee_name, incompatible};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("GeneratorFunction", 1, |cx, args| {
        cx.create_dynamic_function(args, "function*", Intrinsic::GeneratorFunctionPrototype)
    }),
    &[&[Member::prototype(Intrinsic::GeneratorFunctionPrototype)]],
)
.inheriting(Intrinsic::Function);

pub static FUNCTION_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    link("prototype", Intrinsic::GeneratorPrototype),
    link("constructor", Intrinsic::GeneratorFunction),
    Member::to_string_tag("GeneratorFunction"),
]])
.inheriting(Intrinsic::FunctionPrototype);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    link("constructor", Intrinsic::GeneratorFunctionPrototype),
    Member::inlined("next", 1, |cx, args| resume(cx, args, ResumeMode::Next), Inlinable::GeneratorNext),
    Member::method("return", 1, |cx, args| resume(cx, args, ResumeMode::Return)),
    Member::method("throw", 1, |cx, args| resume(cx, args, ResumeMode::Throw)),
    Member::to_string_tag("Generator"),
]])
.inheriting(Intrinsic::IteratorPrototype);

/// <https://tc39.es/ecma262/#sec-generator.prototype.next>
#[inline]
fn resume(cx: &Cx, args: Args<'_>, mode: ResumeMode) -> JsResult<Value> {
    match Coroutine::of_class(args.this(), Class::Generator) {
        Some(generator) => generator.resume_generator(cx, mode, args.get(0)),
        None => Err(incompatible(cx, &format!("Generator.prototype.{}", callee_name(args)), args.this())),
    }
}
