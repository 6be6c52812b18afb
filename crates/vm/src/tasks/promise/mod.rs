//! [Promises](https://tc39.es/ecma262/#sec-promise-objects): the operations that `await`, modules and
//! the `Promise` constructor share.
//!
//! A reaction is a list of four: the next reaction, two handlers, and the capability to settle. One
//! that belongs to the engine has a [`Continuation`] and its data in place of the first handler and the
//! capability, so that `await` makes no functions and no promise that nothing could see.

mod awaiter;

use std::cell::RefCell;

pub(crate) use awaiter::Awaiter;
use colobus_abi::Class;
use colobus_bytecode::Reg;

use crate::{
    Args, CommonShape, Cx, Extension, Gc, Intrinsic, Job, JsResult, Layout, List, Name, NativeDef, Object,
    Realm, Shape, Trace, Tracer, Value, type_error,
};

/// A fulfilment value or a rejection reason.
pub type Outcome = Result<Value, Value>;

/// What the engine does when a promise settles. It is given the data that it was registered with.
pub struct Continuation(pub fn(&Cx, Value, Outcome) -> JsResult<()>);

mod field {
    pub const FLAGS: u32 = 0;
    /// The result, or while the promise is pending, its latest reaction.
    pub const VALUE: u32 = 1;
}

const FULFILLED: i32 = 1;
const REJECTED: i32 = 2;
const HANDLED: i32 = 4;
const HANDED_OVER: i32 = 8;
/// The bits from this one up are the count of the realm's stops when the promise was made.
const ONE_STOP: i32 = 16;

#[inline]
fn first_flags(realm: Realm) -> i32 {
    (realm.stops().count.get() as i32).wrapping_mul(ONE_STOP)
}

mod reaction {
    pub const NEXT: usize = 0;
    pub const ON_FULFILLED: usize = 1;
    /// The hole, if the reaction is a continuation.
    pub const ON_REJECTED: usize = 2;
    pub const TARGET: usize = 3;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Promise(Object);

impl Promise {
    /// A pending promise of the current realm.
    pub fn new(cx: &Cx) -> Promise {
        Promise(Object::assemble(
            cx,
            Promise::plain_shape(cx),
            &[first_flags(cx.realm()).into(), Value::UNDEFINED],
        ))
    }

    pub fn with_prototype(cx: &Cx, prototype: Object) -> Promise {
        let fields = [first_flags(cx.realm()).into(), Value::UNDEFINED];
        Promise(Object::of_class(cx, Class::Promise, Some(prototype), &fields))
    }

    fn plain_shape(cx: &Cx) -> Shape {
        cx.realm().shape(cx, CommonShape::Promise, || {
            Shape::root(
                cx,
                Some(cx.intrinsic(Intrinsic::PromisePrototype)),
                Layout::new(Class::Promise, 2, 0),
            )
        })
    }

    #[inline]
    pub fn from_value(value: Value) -> Option<Promise> {
        value.as_class(Class::Promise).map(Promise)
    }

    #[inline]
    pub fn object(self) -> Object {
        self.0
    }

    /// Whether its `constructor`, that constructor's species and its `then` are all the realm's own.
    #[inline]
    pub fn is_plain(self, cx: &Cx) -> bool {
        self.0.shape(cx) == Promise::plain_shape(cx) && cx.realm().assumes(cx, crate::Assumption::Promise)
    }

    /// [PromiseResolve](https://tc39.es/ecma262/#sec-promise-resolve) for the realm's `Promise`.
    pub fn coerce(cx: &Cx, value: Value) -> JsResult<Promise> {
        if let Some(promise) = Promise::from_value(value)
            && (promise.is_plain(cx)
                || promise.0.get(cx, Name::Constructor)? == cx.intrinsic(Intrinsic::Promise).into())
        {
            return Ok(promise);
        }
        let promise = Promise::new(cx);
        promise.resolve(cx, value).map(|()| promise)
    }

    fn flags(self) -> i32 {
        self.0.internal(field::FLAGS).as_int32().unwrap_or_default()
    }

    /// `None` while it is pending.
    pub fn outcome(self) -> Option<Outcome> {
        let value = self.0.internal(field::VALUE);
        match self.flags() & (FULFILLED | REJECTED) {
            FULFILLED => Some(Ok(value)),
            REJECTED => Some(Err(value)),
            _ => None,
        }
    }

    /// Whether it was made before the last time that this realm was stopped.
    #[inline]
    pub fn predates_stop(self, realm: Realm) -> bool {
        self.flags() & -ONE_STOP != first_flags(realm)
    }

    /// Keeps a rejection from being reported as unhandled.
    pub fn mark_handled(self, cx: &Cx) {
        self.0.set_internal(cx, field::FLAGS, (self.flags() | HANDLED).into());
    }

    /// Notes whether the host has it. See [`Rejection::is_handed_over`].
    pub fn set_handed_over(self, cx: &Cx, is_handed_over: bool) {
        let flags = if is_handed_over { self.flags() | HANDED_OVER } else { self.flags() & !HANDED_OVER };
        self.0.set_internal(cx, field::FLAGS, flags.into());
    }

    fn is_unhandled_rejection(self) -> bool {
        self.flags() & (REJECTED | HANDLED) == REJECTED
    }

    /// What a [resolve function](https://tc39.es/ecma262/#sec-promise-resolve-functions) does the first
    /// time. It fails only if the script is being terminated.
    pub fn resolve(self, cx: &Cx, resolution: Value) -> JsResult<()> {
        let then = match resolution.as_object() {
            None => Ok(Value::UNDEFINED),
            Some(object) if object == self.0 => {
                Err(type_error!(cx, "Chaining cycle detected for promise #<Promise>"))
            }
            Some(_) => resolution.get(cx, Name::Then),
        };
        match cx.attempt(then)? {
            Ok(then) if then.is_callable() => {
                cx.enqueue_job(follow_thenable, [self.into(), resolution, then])
            }
            outcome => self.settle(cx, outcome.map(|_| resolution)),
        }
        Ok(())
    }

    pub fn reject(self, cx: &Cx, reason: Value) {
        self.settle(cx, Err(reason));
    }

    /// Resolves with a result, or rejects with the pending exception.
    pub fn complete(self, cx: &Cx, result: JsResult<Value>) -> JsResult<()> {
        Capability::from(self).settle(cx, cx.attempt(result)?)
    }

    /// FulfillPromise or RejectPromise. A promise that has settled stays as it is.
    pub fn settle(self, cx: &Cx, outcome: Outcome) {
        if self.outcome().is_some() {
            return;
        }
        let mut latest = self.0.internal(field::VALUE);
        let mut earliest = Value::UNDEFINED;
        let flags = self.flags() | if outcome.is_ok() { FULFILLED } else { REJECTED };
        self.0.set_internal(cx, field::FLAGS, flags.into());
        self.0.set_internal(cx, field::VALUE, outcome.unwrap_or_else(|reason| reason));
        if self.is_unhandled_rejection() {
            cx.extensions.get::<Rejections>().add(self, cx.realm());
        }
        while let Some(reaction) = latest.as_list() {
            latest = reaction.at(reaction::NEXT);
            reaction.set(cx, reaction::NEXT, earliest);
            earliest = Value::cell(reaction);
        }
        while let Some(reaction) = earliest.as_list() {
            earliest = reaction.at(reaction::NEXT);
            enqueue_reaction(cx, reaction, outcome);
        }
    }

    /// [PerformPromiseThen](https://tc39.es/ecma262/#sec-performpromisethen)
    pub fn then(self, cx: &Cx, on_fulfilled: Value, on_rejected: Value, result: Option<Capability>) {
        let handler = |value: Value| if value.is_callable() { value } else { Value::UNDEFINED };
        let target = result.map_or(Value::UNDEFINED, |capability| capability.0);
        self.add_reaction(cx, handler(on_fulfilled), handler(on_rejected), target);
    }

    /// Runs `continuation` in a job once the promise has settled. After [`Promise::coerce`], this is
    /// [Await](https://tc39.es/ecma262/#await).
    pub fn continue_with(self, cx: &Cx, continuation: &'static Continuation, data: Value) {
        self.add_reaction(cx, Value::from_static(continuation), Value::HOLE, data);
    }

    fn add_reaction(self, cx: &Cx, on_fulfilled: Value, on_rejected: Value, target: Value) {
        let outcome = self.outcome();
        let next = if outcome.is_none() { self.0.internal(field::VALUE) } else { Value::UNDEFINED };
        let reaction = List::from_slice(cx, &[next, on_fulfilled, on_rejected, target]);
        match outcome {
            Some(outcome) => enqueue_reaction(cx, reaction, outcome),
            None => {
                self.0.set_internal(cx, field::VALUE, Value::cell(reaction));
                self.note_wait(cx, on_fulfilled, on_rejected);
            }
        }
        self.mark_handled(cx);
    }

    #[inline]
    fn note_wait(self, cx: &Cx, on_fulfilled: Value, on_rejected: Value) {
        let realm = cx.realm();
        if self.predates_stop(realm) {
            realm.stops().has_stale_wait.set(true);
        }
        for handler in [on_fulfilled, on_rejected].into_iter().filter(|_| !on_rejected.is_hole()) {
            if let Some(waiter) = handler.as_object().map(|it| it.feedback().realm).filter(|&it| it != realm)
            {
                waiter.stops().has_foreign_wait.set(true);
            }
        }
    }

    /// [CreateResolvingFunctions](https://tc39.es/ecma262/#sec-createresolvingfunctions). They share a
    /// list that holds the promise until one of them is called.
    pub fn resolving_functions(self, cx: &Cx) -> [Value; 2] {
        let shared = Value::cell(List::from_slice(cx, &[Value::from(self)]));
        [&RESOLVE, &REJECT].map(|def| Object::native(cx, def, &[shared]).into())
    }

    /// Calls an executor or a `then` method with new resolving functions, and rejects if it throws.
    pub fn execute(self, cx: &Cx, executor: Value, this: Value) -> JsResult<()> {
        let [resolve, reject] = self.resolving_functions(cx);
        if let Err(reason) = cx.attempt(cx.call(executor, this, &[resolve, reject]))? {
            cx.call(reject, Value::UNDEFINED, &[reason])?;
        }
        Ok(())
    }
}

fn settle_once(cx: &Cx, args: Args<'_>, outcome: Outcome) -> JsResult<Value> {
    let shared = args.capture(0).as_list().expect("captured when the function was made");
    if let Some(promise) = Promise::from_value(shared.at(0)) {
        shared.set(cx, 0, Value::UNDEFINED);
        Capability::from(promise).settle(cx, outcome)?;
    }
    Ok(Value::UNDEFINED)
}

static RESOLVE: NativeDef = NativeDef::new("", 1, |cx, args| settle_once(cx, args, Ok(args.get(0))));
static REJECT: NativeDef = NativeDef::new("", 1, |cx, args| settle_once(cx, args, Err(args.get(0))));

impl From<Promise> for Value {
    #[inline]
    fn from(promise: Promise) -> Value {
        promise.0.into()
    }
}

fn enqueue_reaction(cx: &Cx, reaction: Gc<List<Value>>, outcome: Outcome) {
    let value = outcome.unwrap_or_else(|reason| reason);
    // The job belongs to the realm whose code it runs, whichever realm settled the promise.
    let is_continuation = reaction.at(reaction::ON_REJECTED).is_hole();
    let slot = if outcome.is_ok() { reaction::ON_FULFILLED } else { reaction::ON_REJECTED };
    let handler = if is_continuation { None } else { reaction.at(slot).as_object() };
    let realm = handler.map_or_else(|| cx.realm(), |handler| handler.feedback().realm);
    cx.enqueue(Job { run: react, arguments: [Value::cell(reaction), value, outcome.is_ok().into()], realm });
}

/// [NewPromiseReactionJob](https://tc39.es/ecma262/#sec-newpromisereactionjob)
fn react(cx: &Cx, [reaction, value, is_fulfilled]: [Value; 3]) -> JsResult<()> {
    let reaction = reaction.as_list().expect("the job was given a reaction");
    // A stack trace looks for it in the job's own frame.
    cx.frame().expect("a job has a frame").set(Reg::THIS, Value::cell(reaction));
    let (on_fulfilled, on_rejected) =
        (reaction.at(reaction::ON_FULFILLED), reaction.at(reaction::ON_REJECTED));
    let (handler, mut outcome) =
        if is_fulfilled == Value::TRUE { (on_fulfilled, Ok(value)) } else { (on_rejected, Err(value)) };
    let target = reaction.at(reaction::TARGET);
    if on_rejected.is_hole() {
        // SAFETY: only `continue_with` makes such a reaction.
        return unsafe { on_fulfilled.as_static::<Continuation>() }.0(cx, target, outcome);
    }
    if !handler.is_undefined() {
        outcome = cx.attempt(cx.call(handler, Value::UNDEFINED, &[value]))?;
    }
    Capability::from_value(target).map_or(Ok(()), |capability| capability.settle(cx, outcome))
}

/// [NewPromiseResolveThenableJob](https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob)
fn follow_thenable(cx: &Cx, [promise, thenable, then]: [Value; 3]) -> JsResult<()> {
    let promise = Promise::from_value(promise).expect("the job was given a promise");
    match Promise::from_value(thenable) {
        Some(leader) if leader.is_plain(cx) && leader.0.get(cx, Name::Then)? == then => {
            leader.then(cx, Value::UNDEFINED, Value::UNDEFINED, Some(promise.into()));
            Ok(())
        }
        _ => promise.execute(cx, then, thenable),
    }
}

/// A [PromiseCapability](https://tc39.es/ecma262/#sec-promisecapability-records): a list of a promise and
/// its two functions, or a bare promise whose functions no script has seen.
#[derive(Clone, Copy)]
pub struct Capability(Value);

impl Capability {
    /// [NewPromiseCapability](https://tc39.es/ecma262/#sec-newpromisecapability), for a caller that
    /// settles it at most once.
    pub fn new(cx: &Cx, constructor: Value) -> JsResult<Capability> {
        if constructor == cx.intrinsic(Intrinsic::Promise).into() {
            return Ok(Promise::new(cx).into());
        }
        Capability::with_functions(cx, constructor)
            .map(|parts| Capability(Value::cell(List::from_slice(cx, &parts))))
    }

    /// NewPromiseCapability, as the promise and its resolve and reject functions.
    pub fn with_functions(cx: &Cx, constructor: Value) -> JsResult<[Value; 3]> {
        static EXECUTOR: NativeDef = NativeDef::new("", 2, |cx, args| {
            if !args.capture(0).is_undefined() || !args.capture(1).is_undefined() {
                return Err(type_error!(
                    cx,
                    "Promise executor has already been invoked with non-undefined arguments"
                ));
            }
            for index in 0..2 {
                args.callee().set_capture(cx, index, args.get(index as usize));
            }
            Ok(Value::UNDEFINED)
        });
        if constructor == cx.intrinsic(Intrinsic::Promise).into() {
            let promise = Promise::new(cx);
            let [resolve, reject] = promise.resolving_functions(cx);
            return Ok([promise.into(), resolve, reject]);
        }
        let executor = Object::native(cx, &EXECUTOR, &[Value::UNDEFINED; 2]);
        let promise = cx.construct(constructor, constructor, &[executor.into()])?;
        let (resolve, reject) = (executor.capture(cx, 0), executor.capture(cx, 1));
        if !resolve.is_callable() || !reject.is_callable() {
            return Err(type_error!(cx, "Promise resolve or reject function is not callable"));
        }
        Ok([promise.into(), resolve, reject])
    }

    fn from_value(value: Value) -> Option<Capability> {
        value.defined().map(Capability)
    }

    pub fn promise(self) -> Value {
        self.0.as_list().map_or(self.0, |parts| parts.at(0))
    }

    /// Calls the resolve or the reject function.
    pub fn settle(self, cx: &Cx, outcome: Outcome) -> JsResult<()> {
        match (self.0.as_list(), Promise::from_value(self.0), outcome) {
            (Some(parts), _, Ok(value)) => _ = cx.call(parts.at(1), Value::UNDEFINED, &[value])?,
            (Some(parts), _, Err(reason)) => _ = cx.call(parts.at(2), Value::UNDEFINED, &[reason])?,
            (_, Some(promise), Ok(value)) => promise.resolve(cx, value)?,
            (_, Some(promise), Err(reason)) => promise.reject(cx, reason),
            (None, None, _) => unreachable!("a capability is a list or a promise"),
        }
        Ok(())
    }
}

impl From<Promise> for Capability {
    fn from(promise: Promise) -> Capability {
        Capability(promise.into())
    }
}

/// A rejection that nothing has handled.
pub struct Rejection {
    pub reason: Value,
    /// The one that was running when the promise was rejected.
    pub realm: Realm,
    /// Whether the host has been given the promise, and so can see the rejection for itself.
    pub is_handed_over: bool,
}

/// The promises that were rejected while they had no handler.
#[derive(Default)]
struct Rejections(RefCell<std::collections::VecDeque<(Object, Realm)>>); // Traced.

impl Rejections {
    fn add(&self, promise: Promise, realm: Realm) {
        let mut promises = self.0.borrow_mut();
        if promises.len() == promises.capacity() {
            promises.retain(|&(promise, _)| Promise(promise).is_unhandled_rejection());
            let unhandled = promises.len();
            promises.reserve(unhandled);
        }
        promises.push_back((promise.0, realm));
    }
}

impl Trace for Rejections {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

impl Extension for Rejections {}

impl Cx {
    /// Catches what a result threw, unless the script is being terminated.
    #[inline]
    pub fn attempt<T>(&self, result: JsResult<T>) -> JsResult<Result<T, Value>> {
        result.map_or_else(|thrown| self.catch(thrown).map(Err), |value| Ok(Ok(value)))
    }

    /// The earliest rejection that still has no handler. Each is given once.
    pub fn take_unhandled_rejection(&self) -> Option<Rejection> {
        let rejections = self.extensions.get::<Rejections>();
        let (promise, realm) = std::iter::from_fn(|| rejections.0.borrow_mut().pop_front())
            .map(|(promise, realm)| (Promise(promise), realm))
            .find(|(promise, _)| promise.is_unhandled_rejection())?;
        let reason = promise.outcome()?.err()?;
        Some(Rejection { reason, realm, is_handed_over: promise.flags() & HANDED_OVER != 0 })
    }

    /// Whether [`Cx::take_unhandled_rejection`] is sure to give nothing.
    #[inline]
    pub fn has_no_rejections(&self) -> bool {
        self.extensions.get::<Rejections>().0.borrow().is_empty()
    }

    /// Forgets the rejections of the realms that were stopped, which had no chance to handle them.
    pub fn discard_rejections(&self, is_stopped: impl Fn(Realm) -> bool) {
        self.extensions.get::<Rejections>().0.borrow_mut().retain(|&(_, realm)| !is_stopped(realm));
    }
}
