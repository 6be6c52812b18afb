//! [Async generator functions](https://tc39.es/ecma262/#sec-asyncgeneratorfunction-objects) and their generators.

use colobus_vm::{
    Args, Blueprint, Class, Coroutine, Cx, Intrinsic, JsResult, Member, NativeDef, Promise, ResumeMode, Value,
};

use super::link;
use crate::operations::{callee_name, incompatible};

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("AsyncGeneratorFunction", 1, |cx, args| {
        cx.create_dynamic_function(args, "async function*", Intrinsic::AsyncGeneratorFunctionPrototype)
    }),
    &[&[Member::prototype(Intrinsic::AsyncGeneratorFunctionPrototype)]],
)
.inheriting(Intrinsic::Function);

pub static FUNCTION_PROTOTYPE: Blueprint = Blueprint::object(&[&[
    link("prototype", Intrinsic::AsyncGeneratorPrototype),
    link("constructor", Intrinsic::AsyncGeneratorFunction),
    Member::to_string_tag("AsyncGeneratorFunction"),
]])
.inheriting(Intrinsic::FunctionPrototype);

pub static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    link("constructor", Intrinsic::AsyncGeneratorFunctionPrototype),
    Member::method("next", 1, |cx, args| request(cx, args, ResumeMode::Next)),
    Member::method("return", 1, |cx, args| request(cx, args, ResumeMode::Return)),
    Member::method("throw", 1, |cx, args| request(cx, args, ResumeMode::Throw)),
    Member::to_string_tag("AsyncGenerator"),
]])
.inheriting(Intrinsic::AsyncIteratorPrototype);

/// <https://tc39.es/ecma262/#sec-asyncgenerator-prototype-next>
fn request(cx: &Cx, args: Args<'_>, mode: ResumeMode) -> JsResult<Value> {
    if let Some(generator) = Coroutine::of_class(args.this(), Class::AsyncGenerator) {
        return generator.request(cx, mode, args.get(0)).map(Value::from);
    }
    let (promise, method) = (Promise::new(cx), format!("AsyncGenerator.prototype.{}", callee_name(args)));
    promise.complete(cx, Err(incompatible(cx, &method, args.this())))?;
    Ok(promise.into())
}
