//! [Bound functions](https://tc39.es/ecma262/#sec-bound-function-exotic-objects). Each captures its
//! target, its `this`, and a list of arguments.

use colobus_vm::{
    Args, Attributes, Class, Cx, GcVec, JsResult, JsString, List, Name, NativeDef, Object, ToKey, Value,
    type_error,
};

static CALLABLE: NativeDef = NativeDef::new("", 0, call);
static CONSTRUCTIBLE: NativeDef = NativeDef::constructor("", 0, call);

fn call(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (target, this) = (args.capture(0), args.capture(1));
    let forward = |arguments: &[Value]| match args.new_target() {
        None => cx.call(target, this, arguments),
        Some(new_target) => {
            let new_target = if new_target == args.callee() { target } else { new_target.into() };
            cx.construct(target, new_target, arguments).map(Value::from)
        }
    };
    let Some(bound) = args.capture(2).as_list().filter(|bound| !bound.is_empty()) else {
        return forward(args.from(0));
    };
    let count = bound.len() + args.len();
    let mut few = [Value::UNDEFINED; 8];
    if let Some(arguments) = few.get_mut(..count) {
        for (place, argument) in arguments.iter_mut().zip(bound.iter().chain(args.from(0).iter().copied())) {
            *place = argument;
        }
        return forward(arguments);
    }
    let mut arguments = GcVec::with_capacity(cx, count)?;
    bound.iter().try_for_each(|argument| arguments.push(cx, argument))?;
    arguments.extend_from_slice(cx, args.from(0))?;
    forward(&arguments)
}

/// <https://tc39.es/ecma262/#sec-function.prototype.bind>
pub fn bind(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let Some(target) = args.this().as_object().filter(|target| target.is_callable()) else {
        return Err(type_error!(cx, "Bind must be called on a function"));
    };
    let (prototype, arguments) = (target.prototype(cx)?, args.from(1));
    let list = if arguments.is_empty() { cx.empty_list() } else { List::from_slice(cx, arguments) };
    let def = if target.is_constructor() { &CONSTRUCTIBLE } else { &CALLABLE };
    let captures = [target.into(), args.get(0), Value::cell(list)];
    if target.is_untouched_function(cx) {
        return Ok(Object::lazily_bound(cx, prototype, def, &captures).into());
    }

    let bound = Object::callable(cx, Class::Bound, prototype, def, &captures);
    let mut length = 0.0;
    if target.get_own(cx, Name::Length.to_key(cx))?.is_some()
        && let Some(declared) = target.get(cx, Name::Length)?.as_number()
        && declared > arguments.len() as f64
    {
        length = declared.trunc() - arguments.len() as f64;
    }
    bound.add(cx, Name::Length, length.into(), Attributes::CONFIGURABLE);
    let name = target.get(cx, Name::Name)?.as_string().unwrap_or(JsString::empty(cx));
    bound.add(cx, Name::Name, Name::Bound.string(cx).concat(cx, name)?.into(), Attributes::CONFIGURABLE);
    Ok(bound.into())
}
