//! [Waiting on shared memory](https://tc39.es/ecma262/#sec-dowait), and waking those who do.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

use colobus_abi::Scalar;
use colobus_vm::{
    Args, Cx, Extension, JsResult, Name, Object, Promise, Realm, SharedBlock, Trace, Tracer, Value, View,
    Waiter, type_error,
};

use super::atomics::{Location, integer_array};

/// How long a blocked thread goes without looking for an interrupt.
const POLL_PERIOD: Duration = Duration::from_millis(20);

/// A place in a block's list of waiters, which is given up when this is dropped.
struct Wait {
    /// The block and the offset, unless this is a wait for a [`signal`].
    place: Option<(Arc<SharedBlock>, usize)>,
    waiter: Arc<Waiter>,
    deadline: Option<Instant>,
}

impl Wait {
    /// Joins the list, or else gives the result of not having to wait.
    fn begin(cx: &Cx, args: Args<'_>, waker: Waker) -> JsResult<Result<Wait, &'static str>> {
        let array = waitable_array(cx, args)?;
        let Some(block) = array.buffer().shared_block() else {
            return Err(type_error!(cx, "{} is not a shared typed array", cx.describe(array.into())));
        };
        let location = Location::find(cx, args, array)?;
        let (expected, milliseconds) = (location.encode(cx, args.get(2))?, args.get(3).to_number(cx)?);
        let timeout = Duration::try_from_secs_f64(milliseconds.clamp(0.0, f64::INFINITY).abs() / 1000.0).ok();
        let (offset, mut waiters) = (array.byte_offset() + location.offset, block.waiters());
        if array.bytes().update(location.offset, array.scalar().size(), |_| None) != expected {
            return Ok(Err("not-equal"));
        } else if timeout == Some(Duration::ZERO) {
            return Ok(Err("timed-out"));
        }
        let waiter = Arc::new(Waiter { is_notified: AtomicBool::new(false), waker });
        waiters.entry(offset).or_default().push_back(waiter.clone());
        drop(waiters);
        Ok(Ok(Wait {
            place: Some((block, offset)),
            waiter,
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
        }))
    }

    /// The result, once there is one.
    fn result(&self, now: Instant) -> Option<&'static str> {
        let is_late = self.deadline.is_some_and(|deadline| deadline <= now);
        if is_late {
            self.leave();
        }
        if self.waiter.is_notified.load(Ordering::SeqCst) {
            Some("ok")
        } else {
            is_late.then_some("timed-out")
        }
    }

    fn leave(&self) {
        if !self.waiter.is_notified.load(Ordering::SeqCst)
            && let Some((block, offset)) = &self.place
            && let Some(queue) = block.waiters().get_mut(offset)
            && let Some(position) = queue.iter().position(|waiter| Arc::ptr_eq(waiter, &self.waiter))
        {
            queue.remove(position);
        }
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        self.leave();
    }
}

fn waitable_array(cx: &Cx, args: Args<'_>) -> JsResult<View> {
    match integer_array(cx, args)? {
        array if matches!(array.scalar(), Scalar::Int32 | Scalar::BigInt64) => Ok(array),
        other => {
            Err(type_error!(cx, "{} is not an Int32Array or a BigInt64Array", cx.describe(other.into())))
        }
    }
}

struct Unpark(std::thread::Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}

/// A waker that unparks this thread.
pub fn thread_waker() -> Waker {
    Arc::new(Unpark(std::thread::current())).into()
}

/// Parks this thread until it is unparked, a deadline passes, or it is time to look for an interrupt.
pub fn park(cx: &Cx, deadline: Option<Instant>) -> JsResult<()> {
    std::thread::park_timeout(
        deadline.map_or(POLL_PERIOD, |deadline| POLL_PERIOD.min(deadline - Instant::now())),
    );
    cx.poll()
}

/// <https://tc39.es/ecma262/#sec-atomics.wait>
pub(super) fn wait(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let wait = Wait::begin(cx, args, thread_waker())?;
    if !cx.options.can_block {
        return Err(type_error!(cx, "Atomics.wait cannot be called in this runtime"));
    }
    loop {
        match wait.as_ref().map(|wait| (wait.result(Instant::now()), wait.deadline)) {
            Err(&result) | Ok((Some(result), _)) => return Ok(cx.atom(result).into()),
            Ok((None, deadline)) => park(cx, deadline)?,
        }
    }
}

/// Passes a wake on to whoever last polled the runtime.
#[derive(Default)]
struct Relay(Mutex<Option<Waker>>);

impl Wake for Relay {
    fn wake(self: Arc<Self>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().into_iter().for_each(Waker::wake);
    }
}

#[derive(Default)]
struct AsyncWaits {
    waits: RefCell<Vec<(Wait, Promise, Realm)>>,
    relay: Arc<Relay>,
}

impl Trace for AsyncWaits {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        let waits = self.waits.borrow();
        tracer.count_external(waits.capacity() * (size_of::<(Wait, Promise, Realm)>() + size_of::<Waiter>()));
        waits.iter().for_each(|(_, promise, realm)| (promise.object(), *realm).trace(tracer));
    }
}

impl Extension for AsyncWaits {}

/// <https://tc39.es/ecma262/#sec-atomics.waitasync>
pub(super) fn wait_async(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let (pending, result) = (cx.extensions.get::<AsyncWaits>(), Object::plain(cx));
    let wait = Wait::begin(cx, args, pending.relay.clone().into())?;
    result.create(cx, "async", wait.is_ok().into())?;
    let value = wait.map_or_else(
        |result| cx.atom(result).into(),
        |wait| {
            let promise = Promise::new(cx);
            pending.waits.borrow_mut().push((wait, promise, cx.realm()));
            promise.into()
        },
    );
    result.create(cx, Name::Value, value).map(|()| result.into())
}

/// A promise that the event loop waits for, and fulfils once any thread has called the function.
pub fn signal(cx: &Cx) -> (Promise, impl FnOnce() + Send + use<>) {
    let (pending, promise) = (cx.extensions.get::<AsyncWaits>(), Promise::new(cx));
    let waiter =
        Arc::new(Waiter { is_notified: AtomicBool::new(false), waker: pending.relay.clone().into() });
    let wait = Wait { place: None, waiter: waiter.clone(), deadline: None };
    pending.waits.borrow_mut().push((wait, promise, cx.realm()));
    (promise, move || {
        waiter.is_notified.store(true, Ordering::SeqCst);
        waiter.waker.wake_by_ref();
    })
}

/// Drops the waits of the realms that were stopped.
pub fn discard_waits(cx: &Cx, is_stopped: impl Fn(Realm) -> bool) {
    cx.extensions.get::<AsyncWaits>().waits.borrow_mut().retain(|&(.., realm)| !is_stopped(realm));
}

pub fn has_waits(cx: &Cx, realm: Realm) -> bool {
    cx.extensions.get::<AsyncWaits>().waits.borrow().iter().any(|&(.., owner)| owner == realm)
}

/// What the promises of `Atomics.waitAsync` are still waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    Nothing,
    Notification,
    /// A notification, or this deadline.
    Until(Instant),
}

/// Fulfils the promises whose waits are over. `waker` is woken at the next notification.
pub fn poll_waits(cx: &Cx, waker: &Waker) -> Waiting {
    let (pending, now) = (cx.extensions.get::<AsyncWaits>(), Instant::now());
    if pending.waits.borrow().is_empty() {
        return Waiting::Nothing;
    }
    *pending.relay.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(waker.clone());
    // Nothing may be allocated while the list is borrowed.
    let [ok, timed_out] = ["ok", "timed-out"].map(|result| Value::from(cx.atom(result)));
    let mut waits = pending.waits.borrow_mut();
    waits.retain(|(wait, promise, realm)| {
        let result = wait.result(now).map(|result| if result == "ok" { ok } else { timed_out });
        result.map(|result| cx.in_realm(*realm, || promise.settle(cx, Ok(result)))).is_none()
    });
    match waits.iter().filter_map(|(wait, ..)| wait.deadline).min() {
        Some(deadline) => Waiting::Until(deadline),
        None if waits.is_empty() => Waiting::Nothing,
        None => Waiting::Notification,
    }
}

/// <https://tc39.es/ecma262/#sec-atomics.notify>
pub(super) fn notify(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let location = Location::find(cx, args, waitable_array(cx, args)?)?;
    let most = args.get(2).defined().map_or(Ok(f64::INFINITY), |count| count.to_integer(cx))? as usize;
    let Some(block) = location.array.buffer().shared_block() else { return Ok(0.into()) };
    let mut waiters = block.waiters();
    let Some(queue) = waiters.get_mut(&(location.array.byte_offset() + location.offset)) else {
        return Ok(0.into());
    };
    let count = most.min(queue.len());
    for waiter in queue.drain(..count) {
        waiter.is_notified.store(true, Ordering::SeqCst);
        waiter.waker.wake_by_ref();
    }
    Ok(count.into())
}
