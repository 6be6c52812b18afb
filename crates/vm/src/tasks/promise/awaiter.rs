//! Who waits for a promise, as far as a stack trace can tell.

use colobus_abi::Class;
use colobus_bytecode::Reg;

use super::{Capability, Promise, REJECT, RESOLVE, field, reaction};
use crate::{Coroutine, Cx, Gc, List, Object, Value};

#[derive(Clone, Copy)]
pub enum Awaiter {
    /// At an `await`.
    Coroutine(Coroutine),
    /// `Promise.all` or one of its kin, which will settle `whole`.
    Gatherer { handler: Object, index: u32, whole: Option<Promise> },
    /// A promise that `then` made, or that was resolved with this one.
    Follower(Promise),
}

/// How many promises are followed, which may form a cycle.
const MAX_LINKS: usize = 1 << 12;

impl Cx {
    /// The promise that the running reaction will settle.
    pub(crate) fn promise_of_running_job(&self) -> Option<Promise> {
        let job = self.frames().find_map(|(frame, _)| {
            let is_bare = frame.feedback().is_some() && frame.get(Reg::CALLEE).is_undefined();
            is_bare.then(|| frame.get(Reg::THIS).as_list()).flatten()
        });
        Awaiter::of_reaction(self, job?)?.promise()
    }
}

impl Promise {
    /// It with its only awaiter, then the promise that this settles with its own, and so on.
    pub(crate) fn awaiters(self, cx: &Cx) -> impl Iterator<Item = (Promise, Awaiter)> {
        let link = |promise: Promise| Some((promise, promise.only_awaiter(cx)?));
        std::iter::successors(link(self), move |(_, awaiter)| link(awaiter.promise()?)).take(MAX_LINKS)
    }

    /// Whether its latest reaction has a function of a script's for a rejection.
    pub(crate) fn has_rejection_handler(self) -> bool {
        let latest = self.0.internal(field::VALUE).as_list().filter(|_| self.outcome().is_none());
        latest.is_some_and(|latest| latest.at(reaction::ON_REJECTED).as_class(Class::Function).is_some())
    }

    fn only_awaiter(self, cx: &Cx) -> Option<Awaiter> {
        let latest = self.0.internal(field::VALUE).as_list().filter(|_| self.outcome().is_none())?;
        Awaiter::of_reaction(cx, latest).filter(|_| latest.at(reaction::NEXT).is_undefined())
    }
}

impl Awaiter {
    pub fn of_reaction(cx: &Cx, reaction: Gc<List<Value>>) -> Option<Awaiter> {
        let target = reaction.at(reaction::TARGET);
        if reaction.at(reaction::ON_REJECTED).is_hole() {
            let classes = [Class::AsyncFunction, Class::AsyncGenerator];
            return classes
                .into_iter()
                .find_map(|class| Coroutine::of_class(target, class))
                .map(Awaiter::Coroutine);
        }
        let handlers = [reaction::ON_FULFILLED, reaction::ON_REJECTED].map(|slot| reaction.at(slot));
        for handler in handlers.into_iter().filter_map(Value::as_object) {
            if handler.native_def().is_some_and(|def| def.gathers_for.is_some()) {
                let index = handler.capture(cx, 1).as_index()? as u32;
                return Some(Awaiter::Gatherer {
                    handler,
                    index,
                    whole: settled_by(cx, handler.capture(cx, 2)),
                });
            }
        }
        let derived = || Promise::from_value(Capability::from_value(target)?.promise());
        settled_by(cx, handlers[0]).or_else(derived).map(Awaiter::Follower)
    }

    /// The promise that it settles in its turn.
    pub fn promise(self) -> Option<Promise> {
        match self {
            Awaiter::Coroutine(coroutine) => coroutine.next_promise(),
            Awaiter::Gatherer { whole, .. } => whole,
            Awaiter::Follower(promise) => Some(promise),
        }
    }
}

/// The promise of a resolving function that has not been called.
fn settled_by(cx: &Cx, function: Value) -> Option<Promise> {
    let function = function.as_object()?;
    function.native_def().filter(|&def| std::ptr::eq(def, &RESOLVE) || std::ptr::eq(def, &REJECT))?;
    Promise::from_value(function.capture(cx, 0).as_list()?.at(0))
}
