//! What [Web IDL](https://webidl.spec.whatwg.org/) asks of every interface.

use colobus_builtins::operations::callee_name;
use colobus_vm::{Args, Attributes, Cx, JsResult, Member, Value, type_error};

/// Attributes and operations are enumerable, unlike the members of the language's own classes.
pub const fn enumerable<const N: usize>(mut members: [Member; N]) -> [Member; N] {
    let mut index = 0;
    while index < N {
        members[index].attributes = members[index].attributes.union(Attributes::ENUMERABLE);
        index += 1;
    }
    members
}

/// Refuses a call with too few arguments.
pub fn require(cx: &Cx, args: Args<'_>, count: usize) -> JsResult<()> {
    if args.len() < count && !cx.is_replaying() {
        let noun = if count == 1 { "argument" } else { "arguments" };
        return Err(type_error!(cx, "{} needs {count} {noun}, and got {}", callee_name(args), args.len()));
    }
    Ok(())
}

/// A member of a dictionary of options.
pub fn option(cx: &Cx, options: Value, name: &str) -> JsResult<Value> {
    if options.is_nullish() { Ok(Value::UNDEFINED) } else { options.get(cx, name) }
}
