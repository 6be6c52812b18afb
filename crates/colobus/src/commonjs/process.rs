//! The globals `process` and `global`, which a realm gains with the first module that needs them.
//!
//! Packages probe `process` to learn whether they can use Node's modules. This one answers as the stand-in of a
//! bundler does, which they have long been written to meet: it has `browser`, and no `versions.node`.

use colobus_builtins::operations::callable;
use colobus_bytecode::Source;
use colobus_vm::{
    Args, Attributes, Blueprint, Cx, GcVec, Intrinsic, JsResult, Member, MemberValue, Object, ToKey, Value,
};

use super::{STATE, key_of, string};
use crate::loader;

const GLOBALS: &[Member] =
    &[Member::added("process", &PROCESS), Member::intrinsic("global", Intrinsic::Global)];

const PLAIN: Attributes = Attributes::HIDDEN.union(Attributes::ENUMERABLE);

static PROCESS: Blueprint = Blueprint::object(&[&[
    Member::new("browser", MemberValue::Computed(|_| true.into())).with(PLAIN),
    Member::new("argv", MemberValue::Computed(|cx| Object::array(cx, &[]).into())).with(PLAIN),
    Member::new("version", MemberValue::Text("")).with(PLAIN),
    Member::new("versions", MemberValue::Computed(|cx| Object::plain(cx).into())).with(PLAIN),
    Member::method("cwd", 0, |cx, _| string(cx, "/")).with(PLAIN),
    Member::method("nextTick", 1, next_tick).with(PLAIN),
]]);

fn next_tick(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    fn run(cx: &Cx, [callback, arguments, _]: [Value; 3]) -> JsResult<()> {
        let mut values = GcVec::new(cx);
        for value in arguments.to_object(cx)?.dense().into_iter().flat_map(|dense| dense.iter()) {
            values.push(cx, value)?;
        }
        cx.call(callback, Value::UNDEFINED, &values).map(drop)
    }
    let callback = callable(cx, args.get(0))?;
    cx.enqueue_job(run, [callback, Object::try_array(cx, args.from(1))?.into(), Value::UNDEFINED]);
    Ok(Value::UNDEFINED)
}

/// The realm's `process.env`, if it has been made.
fn env(cx: &Cx) -> Option<Object> {
    cx.peek(cx.intrinsic(&STATE), "env")?.as_object()
}

/// Adds the globals, unless that has been done. A name that is taken keeps its value.
pub(super) fn provide(cx: &Cx) -> JsResult<()> {
    if env(cx).is_some() {
        return Ok(());
    }
    let env = Object::plain(cx);
    // A shape that others share would keep the names of the variables in a snapshot.
    env.make_unique(cx);
    fill(cx, env)?;
    cx.intrinsic(&STATE).create(cx, "env", env.into())?;
    cx.intrinsic(&PROCESS).create(cx, "env", env.into())?;
    let global = cx.realm().global(cx);
    for member in GLOBALS {
        if global.ordinary_is_extensible() && global.find_named(cx, member.key.to_key(cx)).is_none() {
            cx.realm().install(cx, global, std::slice::from_ref(member));
        }
    }
    Ok(())
}

/// ES modules that are built for bundlers read `process.env.NODE_ENV` without a check. Others must not meet a `process`
/// for no reason, since many take any for Node's.
pub(crate) fn provide_for_module(cx: &Cx, source: &Source) -> JsResult<()> {
    let mentions = || String::from_utf8_lossy(source.bytes()).contains("process.env");
    if env(cx).is_none() && mentions() && loader::current(cx).environment(cx)?.is_some() {
        provide(cx)?;
    }
    Ok(())
}

fn fill(cx: &Cx, env: Object) -> JsResult<()> {
    for (name, value) in loader::current(cx).environment(cx)?.unwrap_or_default() {
        let key = key_of(cx, &name)?;
        if env.ordinary_get_own(cx, key).is_none() {
            env.create_data_property(cx, key, string(cx, &value)?)?;
        }
    }
    Ok(())
}

/// Takes the host's variables out of a realm that is about to be saved. What scripts have set stays.
pub(crate) fn forget_environment(cx: &Cx) -> JsResult<()> {
    let Some(env) = env(cx) else { return Ok(()) };
    for (name, value) in loader::current(cx).environment(cx)?.unwrap_or_default() {
        let key = key_of(cx, &name)?;
        if let Some(own) = env.ordinary_get_own(cx, key).and_then(|own| own.value.as_string())
            && own.to_utf8(cx)? == value
        {
            env.ordinary_delete(cx, key)?;
        }
    }
    Ok(())
}

/// Gives a restored realm the variables of the host that restored it.
pub(crate) fn renew_environment(cx: &Cx) -> JsResult<()> {
    env(cx).map_or(Ok(()), |env| fill(cx, env))
}
