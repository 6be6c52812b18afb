//! The `async` lines of a stack trace: the functions that wait, one behind the other, for what is running.
//!
//! They are found by following each promise's only reaction to the promise that it settles, so nothing is recorded
//! until a trace is taken.

use super::trail::Trail;
use crate::{Awaiter, Cx, Value};

pub fn of_running_job(cx: &Cx) -> impl Iterator<Item = Trail> {
    // The job's own function is among those that run.
    let promise = std::iter::once_with(|| cx.promise_of_running_job()).flatten();
    promise.flat_map(|promise| promise.awaiters(cx)).filter_map(|(_, awaiter)| match awaiter {
        Awaiter::Coroutine(it) => Some(Trail::awaiting(it.callee(), it.receiver(), it.suspended_at()?)),
        Awaiter::Gatherer { handler, index, .. } => Some(Trail::awaiting(handler, Value::UNDEFINED, index)),
        Awaiter::Follower(_) => None,
    })
}
