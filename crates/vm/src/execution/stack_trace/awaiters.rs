//! The `async` lines of a stack trace: the functions that wait, one behind the other, for what is running.
//!
//! They are found by following each promise's only reaction to the promise that it settles, so nothing is recorded
//! until a trace is taken.

use colobus_bytecode::Reg;

use super::trail::Trail;
use crate::{Awaiter, Cx, Promise};

/// How many promises are followed, which may form a cycle.
const MAX_LINKS: usize = 1 << 12;

pub fn of_running_job(cx: &Cx) -> impl Iterator<Item = Trail> {
    let mut promise: Option<Promise> = None;
    let mut links = 0..MAX_LINKS;
    std::iter::from_fn(move || {
        if links.start == 0 {
            // The job's own function is among those that run.
            let job = cx.frames().find_map(|(frame, _)| {
                let is_bare = frame.feedback().is_some() && frame.get(Reg::CALLEE).is_undefined();
                is_bare.then(|| frame.get(Reg::THIS).as_list()).flatten()
            });
            promise = Awaiter::of_reaction(cx, job?)?.promise();
        }
        for _ in &mut links {
            let waiter = promise?.only_awaiter(cx)?;
            promise = waiter.promise();
            match waiter {
                Awaiter::Coroutine(coroutine) => {
                    return Some(Trail::awaiting(
                        coroutine.callee(),
                        coroutine.receiver(),
                        coroutine.suspended_at()?,
                    ));
                }
                Awaiter::Gatherer { handler, index, .. } => {
                    return Some(Trail::awaiting(handler, crate::Value::UNDEFINED, index));
                }
                Awaiter::Follower(_) => {}
            }
        }
        None
    })
}
