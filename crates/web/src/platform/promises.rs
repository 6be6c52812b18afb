//! The operations on promises behind `promises.js`.

use colobus_vm::{Continuation, Cx, Intrinsic, JsResult, List, Member, Promise, Value, type_error};

use super::native;

pub(super) const NATIVES: &[Member] = &[
    native("newPromise", |cx, _| Ok(Promise::new(cx).into())),
    native("isPending", |cx, args| Ok(promise(cx, args.get(0))?.outcome().is_none().into())),
    native("resolve", |cx, args| resolve(cx, promise(cx, args.get(0))?, args.get(1)).map(Value::from)),
    native("reject", |cx, args| {
        promise(cx, args.get(0))?.reject(cx, args.get(1));
        Ok(Value::UNDEFINED)
    }),
    native("markHandled", |cx, args| {
        promise(cx, args.get(0))?.mark_handled(cx);
        Ok(Value::UNDEFINED)
    }),
    native("upon", |cx, args| {
        let handlers = List::from_slice(cx, &[args.get(1), args.get(2)]);
        promise(cx, args.get(0))?.continue_with(cx, &REACT, Value::cell(handlers));
        Ok(Value::UNDEFINED)
    }),
    native("soon", |cx, args| {
        cx.enqueue_job(|cx, [job, ..]| cx.call(job, Value::UNDEFINED, &[]).map(drop), [args.get(0); 3]);
        Ok(Value::UNDEFINED)
    }),
];

/// A limit can stop a module between any two steps, so what it passes later is not taken on trust.
fn promise(cx: &Cx, value: Value) -> JsResult<Promise> {
    Promise::from_value(value)
        .ok_or_else(|| type_error!(cx, "Expected a promise, and got {}", cx.describe(value)))
}

/// A handler throws only for want of stack or memory, and then the host hears of it.
static REACT: Continuation = Continuation(|cx, handlers, outcome| {
    let handlers = handlers.as_list().expect("`upon` made it");
    let handler = handlers.at(usize::from(outcome.is_err()));
    cx.call(handler, Value::UNDEFINED, &[outcome.unwrap_or_else(|reason| reason)]).map(drop)
});

static FOLLOW: Continuation = Continuation(|cx, follower, outcome| {
    promise(cx, follower)?.settle(cx, outcome);
    Ok(())
});

/// Follows a plain promise in as many jobs as the language does, but without asking it for `then`.
fn resolve(cx: &Cx, target: Promise, resolution: Value) -> JsResult<()> {
    let is_plain = |leader: Promise| {
        leader != target
            && leader.object().shape(cx).prototype() == Some(cx.intrinsic(Intrinsic::PromisePrototype))
    };
    if !Promise::from_value(resolution).is_some_and(is_plain) {
        return target.resolve(cx, resolution);
    }
    let follow = |cx: &Cx, [follower, leader, _]: [Value; 3]| {
        promise(cx, leader)?.continue_with(cx, &FOLLOW, follower);
        Ok(())
    };
    cx.enqueue_job(follow, [target.into(), resolution, Value::UNDEFINED]);
    Ok(())
}
