//! The event loop: timers, the host's futures, and waits on shared memory.
//!
//! The runtime has no thread or executor of its own. Whoever waits on it drives it, and several may at
//! once, so everything in it wakes them all.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use colobus_builtins::Waiting;
use colobus_vm::Cx;
use colobus_web::timers;
use futures_timer::Delay;
use futures_util::stream::{FuturesUnordered, StreamExt};

use crate::engine::Engine;
use crate::{Error, Realm, Result, Runtime};

const LONG_WAIT: Duration = Duration::from_millis(500);

type Task = Pin<Box<dyn Future<Output = Result<()>>>>;

#[derive(Default)]
pub(crate) struct Watchers(Mutex<Vec<Waker>>);

impl Watchers {
    fn lock(&self) -> MutexGuard<'_, Vec<Waker>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, waker: &Waker) {
        let mut wakers = self.lock();
        if !wakers.iter().any(|known| known.will_wake(waker)) {
            wakers.push(waker.clone());
        }
    }
}

impl Wake for Watchers {
    fn wake(self: Arc<Self>) {
        let wakers = std::mem::take(&mut *self.lock());
        wakers.into_iter().for_each(Waker::wake);
    }
}

#[derive(Default)]
pub(crate) struct Events {
    tasks: RefCell<FuturesUnordered<Task>>,
    /// A running task can start others.
    new_tasks: RefCell<Vec<Task>>,
    watchers: Arc<Watchers>,
    /// Whether anyone has awaited the runtime, and may need to hear that a script has run.
    is_awaited: Cell<bool>,
}

impl Events {
    pub fn spawn(&self, task: impl Future<Output = Result<()>> + 'static) {
        self.new_tasks.borrow_mut().push(Box::pin(task));
        self.notify();
    }

    /// Something has happened that may have settled a promise or set a timer.
    pub fn notify(&self) {
        if self.is_awaited.get() {
            self.watchers.clone().wake();
        }
    }

    /// Returns whether a task ended.
    fn poll_tasks(&self, waker: &Waker) -> Result<bool> {
        let mut tasks = self.tasks.borrow_mut();
        tasks.extend(self.new_tasks.take());
        match tasks.poll_next_unpin(&mut Context::from_waker(waker)) {
            Poll::Ready(Some(result)) => result.map(|()| true),
            _ => Ok(false),
        }
    }
}

enum Activity {
    /// There may be more to do at once.
    Busy,
    /// Until a wake, or at the latest this time.
    Waiting(Option<Instant>),
    Idle,
}

impl Realm {
    /// Runs promise jobs, and reports the rejections that they leave unhandled.
    pub(crate) fn run_jobs(&self, engine: &Engine) -> Result<()> {
        let cx = &*engine.cx;
        loop {
            cx.run_jobs().map_err(|thrown| self.caught(cx, thrown))?;
            if let Some(reason) = cx.take_unhandled_rejection() {
                let hook = engine.on_rejection.borrow().clone();
                hook.map_or(Ok(()), |hook| hook(self.error_from(cx, reason)))?;
                continue;
            }
            colobus_builtins::end_turn(cx);
            if !cx.has_jobs() {
                timers::end_turn(cx);
                return Ok(());
            }
        }
    }

    /// Gives each kind of event one turn.
    fn turn(&self, engine: &Engine, cx: &Cx) -> Result<Activity> {
        let (events, waker) = (&engine.events, Waker::from(engine.events.watchers.clone()));
        let has_ended_task = events.poll_tasks(&waker)?;
        let waits = colobus_builtins::poll_waits(cx, &waker);
        let has_jobs = cx.has_jobs();
        self.run_jobs(engine)?;
        let deadline = timers::end_turn(cx);
        let is_due = deadline.is_some_and(|deadline| deadline <= Instant::now());
        if is_due {
            timers::run_one(cx).map_err(|thrown| self.caught(cx, thrown))?;
            self.run_jobs(engine)?;
        }
        if has_ended_task || has_jobs || is_due || !events.new_tasks.borrow().is_empty() {
            events.notify();
            return Ok(Activity::Busy);
        }
        Ok(match (waits, deadline) {
            (Waiting::Until(limit), _) => Activity::Waiting(Some(deadline.map_or(limit, |it| it.min(limit)))),
            (Waiting::Nothing, None) if events.tasks.borrow().is_empty() => Activity::Idle,
            _ => Activity::Waiting(deadline),
        })
    }

    /// Blocks until `result` gives something. It is told whether there is nothing left to wait for.
    pub(crate) fn block_on<T>(&self, mut result: impl FnMut(bool) -> Option<Result<T>>) -> Result<T> {
        let (engine, waker) = (self.engine()?, colobus_builtins::thread_waker());
        if engine.is_running() {
            return result(false).unwrap_or_else(|| {
                Err(Error::misuse("The runtime cannot be waited for from inside itself"))
            });
        }
        self.enter(|cx| {
            let mut activity = Activity::Busy;
            loop {
                match (result(matches!(activity, Activity::Idle)), activity) {
                    (Some(result), _) => return result,
                    (None, Activity::Waiting(deadline)) => {
                        if deadline.is_none_or(|deadline| deadline > Instant::now() + LONG_WAIT) {
                            engine.rest();
                        }
                        colobus_builtins::park(cx, deadline)
                    }
                    (None, _) => cx.poll(),
                }
                .map_err(|thrown| self.caught(cx, thrown))?;
                engine.events.watchers.add(&waker);
                activity = self.turn(&engine, cx)?;
            }
        })
    }

    /// Like [`Realm::block_on`], as a future.
    pub(crate) async fn drive<T>(&self, mut result: impl FnMut(bool) -> Option<Result<T>>) -> Result<T> {
        let mut alarm = None;
        std::future::poll_fn(|context| {
            let engine = self.engine()?;
            engine.events.is_awaited.set(true);
            engine.events.watchers.add(context.waker());
            // One of the runtime's own tasks leaves the driving to whoever is polling it.
            let activity = if engine.is_running() {
                Activity::Waiting(None)
            } else {
                self.enter(|cx| self.turn(&engine, cx))?
            };
            if let Activity::Waiting(Some(deadline)) = activity
                && Pin::new(alarm.insert(Delay::new(deadline - Instant::now()))).poll(context).is_ready()
            {
                context.waker().wake_by_ref();
            }
            result(matches!(activity, Activity::Idle)).map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }
}

impl Runtime {
    /// Runs timers and async host functions until none is left, or a timer throws. This blocks the thread,
    /// and counts as one call against the time limit.
    pub fn run_until_idle(&self) -> Result<()> {
        self.block_on(|is_idle| is_idle.then_some(Ok(())))
    }

    /// Like [`Runtime::run_until_idle`], on any executor. The time limit applies to each turn.
    pub async fn idle(&self) -> Result<()> {
        self.drive(|is_idle| is_idle.then_some(Ok(()))).await
    }
}
