//! The event loop: timers, the host's futures, and waits on shared memory.
//!
//! The runtime has no thread or executor of its own. Whoever waits on it drives it, and several may at
//! once, so everything in it wakes them all.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Wake, Waker};
use std::time::{Duration, Instant};

use colobus_builtins::Waiting;
use colobus_vm::Termination;
use futures_timer::Delay;

use crate::jobs::{Driver, Scope};
use crate::realms::WeakRealm;
use crate::task::{Task, Tasks};
use crate::time_limit::Spent;
use crate::{Error, ErrorKind, Realm, Result, Runtime, timers};

const LONG_WAIT: Duration = Duration::from_millis(500);

/// How many errors are kept for a host that never waits for them. Past it, the oldest go.
pub(crate) const MAX_POSTPONED: usize = 256;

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
        for waker in wakers {
            waker.wake();
        }
    }
}

pub(crate) struct Events {
    tasks: RefCell<Tasks<Task>>,
    /// A running task can start others.
    new_tasks: RefCell<Vec<Task>>,
    /// Errors that no call could return when they arose, each with the realm that it concerns, if just one.
    postponed: RefCell<VecDeque<(Option<WeakRealm>, Error)>>,
    pub watchers: Arc<Watchers>,
    /// Whether anyone has awaited the runtime, and may need to hear that a script has run.
    is_awaited: Cell<bool>,
}

impl Events {
    pub fn new() -> Events {
        let watchers = Arc::<Watchers>::default();
        Events {
            tasks: RefCell::new(Tasks::new(watchers.clone().into())),
            new_tasks: RefCell::default(),
            postponed: RefCell::default(),
            watchers,
            is_awaited: Cell::new(false),
        }
    }

    pub fn spawn(&self, task: Task) {
        self.new_tasks.borrow_mut().push(task);
        self.notify();
    }

    /// Something has happened that may have settled a promise or set a timer.
    pub fn notify(&self) {
        if self.is_awaited.get() {
            self.watchers.clone().wake();
        }
    }

    /// Keeps an error for the next wait on a promise of `owner`, or on the whole runtime.
    pub fn postpone(&self, owner: &Realm, error: Error) {
        // An interrupt ends whichever wait is in progress.
        let owner = (error.kind() != ErrorKind::Interrupted).then(|| owner.downgrade());
        let mut postponed = self.postponed.borrow_mut();
        if postponed.len() == MAX_POSTPONED {
            postponed.pop_front();
        }
        postponed.push_back((owner, error));
        self.notify();
    }

    /// Drops their errors, which would keep them alive, and lets waits see that their timers are gone.
    pub fn forget_dropped_realms(&self) {
        let is_wanted = |owner: &Option<WeakRealm>| owner.as_ref().is_none_or(|it| it.upgrade().is_some());
        self.postponed.borrow_mut().retain(|(owner, _)| is_wanted(owner));
        self.notify();
    }

    /// Returns whether a task ended.
    fn poll_tasks(&self) -> bool {
        let mut tasks = self.tasks.borrow_mut();
        for task in self.new_tasks.take() {
            tasks.add(task);
        }
        tasks.poll()
    }
}

/// Whoever still awaits the runtime must find out that it is gone.
impl Drop for Events {
    fn drop(&mut self) {
        self.notify();
    }
}

enum Activity {
    /// There may be more to do at once.
    Busy,
    /// Until a wake, or at the latest this time.
    Waiting(Option<Instant>),
    Idle,
}

impl Driver<'_> {
    /// Gives each kind of event one turn.
    fn turn(&self, spent: &mut Spent) -> Result<Activity> {
        let activity = self.engine.summing(spent, || self.serve_events());
        if matches!(activity, Ok(Activity::Busy) | Err(_)) {
            self.engine.events.notify();
        }
        activity
    }

    fn serve_events(&self) -> Result<Activity> {
        let cx = &*self.engine.cx;
        let events = &self.engine.events;
        let waker = Waker::from(events.watchers.clone());
        self.report_postponed()?;
        #[cfg(feature = "inspector")]
        if self.serve_debugger()? {
            return self.finish_turn().map(|()| Activity::Busy);
        }
        let has_ended_task = events.poll_tasks();
        self.report_postponed()?;
        let waits = self.interruptibly(|| Ok(colobus_builtins::poll_waits(cx, &waker)))?;
        let has_jobs = !cx.jobs.is_empty();
        self.finish_turn()?;
        let timer = self.first_timer();
        if let Some((_, owner)) = timer.as_ref().filter(|(deadline, _)| *deadline <= Instant::now()) {
            self.run_for(owner, |cx| timers::run_first(cx).map_err(|thrown| owner.caught(cx, thrown)))?;
            return self.finish_turn().map(|()| Activity::Busy);
        }
        if has_ended_task || has_jobs || !events.new_tasks.borrow().is_empty() {
            return Ok(Activity::Busy);
        }
        let deadline = timer.map(|(deadline, _)| deadline);
        // A wait for a promise goes on for a timer in the background, which may be what settles it.
        let has_no_timers =
            deadline.is_none() || self.scope == Scope::Runtime && timers::are_all_background(cx);
        let deadline = match (waits, deadline) {
            (Waiting::Until(limit), _) => Some(deadline.map_or(limit, |it| it.min(limit))),
            (Waiting::Nothing, _) if has_no_timers && events.tasks.borrow().is_empty() => {
                return Ok(Activity::Idle);
            }
            _ => deadline,
        };
        let next_collection = self.untimed(|cx| Ok(self.engine.quiet.use_wait(cx)))?;
        Ok(Activity::Waiting(deadline.into_iter().chain(next_collection).min()))
    }

    /// Fails with the oldest postponed error that concerns this wait.
    fn report_postponed(&self) -> Result<()> {
        let mut postponed = self.engine.events.postponed.borrow_mut();
        let found = postponed.iter().position(|(owner, _)| {
            self.scope == Scope::Runtime
                || owner.as_ref().is_none_or(|owner| *owner == self.realm.downgrade())
        });
        found.and_then(|index| postponed.remove(index)).map_or(Ok(()), |(_, error)| Err(error))
    }

    /// The deadline and the realm of the first timer, once those that dropped realms have set are gone.
    fn first_timer(&self) -> Option<(Instant, Realm)> {
        loop {
            let (deadline, realm) = timers::first(&self.engine.cx)?;
            match self.engine.realms.find(realm) {
                Some(owner) => return Some((deadline, owner)),
                None => timers::discard(&self.engine.cx, realm),
            }
        }
    }

    /// Does something that runs no script. An interrupt that comes meanwhile stops what is being waited for.
    fn interruptibly<T>(&self, body: impl FnOnce() -> colobus_vm::JsResult<T>) -> Result<T> {
        let result = self
            .untimed(|cx| cx.poll().and_then(|()| body()).map_err(|thrown| self.realm.caught(cx, thrown)));
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            let stopped = match self.scope {
                Scope::Realm => vec![self.realm.clone()],
                Scope::Runtime => self.engine.realms.all(),
            };
            for realm in stopped {
                realm.stop(self.engine, Termination::Interrupted);
            }
        }
        result
    }

    fn park(&self, deadline: Option<Instant>) -> Result<()> {
        self.interruptibly(|| {
            if deadline.is_none_or(|deadline| deadline > Instant::now() + LONG_WAIT) {
                self.engine.rest();
            }
            colobus_builtins::park(&self.engine.cx, deadline)
        })
    }
}

impl Realm {
    /// Blocks until `result` gives something. It is told whether there is nothing left to wait for.
    pub(crate) fn block_on<T>(
        &self,
        scope: Scope,
        mut result: impl FnMut(bool) -> Option<Result<T>>,
    ) -> Result<T> {
        let engine = self.engine()?;
        if engine.is_running() {
            return result(false).unwrap_or_else(|| {
                Err(Error::misuse("The runtime cannot be waited for from inside itself"))
            });
        }
        let driver = Driver { engine: &engine, realm: self, scope };
        let waker = colobus_builtins::thread_waker();
        let mut spent = Spent::default();
        let mut activity = Activity::Busy;
        loop {
            if let Some(result) = result(matches!(activity, Activity::Idle)) {
                return result;
            }
            if let Activity::Waiting(deadline) = activity {
                driver.park(deadline)?;
            }
            engine.events.watchers.add(&waker);
            activity = driver.turn(&mut spent)?;
        }
    }

    /// Like [`Realm::block_on`], as a future.
    pub(crate) async fn drive<T>(
        &self,
        scope: Scope,
        mut result: impl FnMut(bool) -> Option<Result<T>>,
    ) -> Result<T> {
        let mut spent = Spent::default();
        let mut alarm = None;
        let mut blocked_task = None;
        std::future::poll_fn(|context| {
            let engine = self.engine()?;
            engine.events.is_awaited.set(true);
            engine.events.watchers.add(context.waker());
            // One of the runtime's own tasks leaves the driving to whoever is polling it.
            if engine.is_running() {
                blocked_task.get_or_insert_with(|| self.0.blocked_tasks.clone());
                return result(false).map_or(Poll::Pending, Poll::Ready);
            }
            if let Some(result) = result(false) {
                return Poll::Ready(result);
            }
            let activity = Driver { engine: &engine, realm: self, scope }.turn(&mut spent)?;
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
    /// Runs the timers and async host functions of every realm until none is left, or there is an error to
    /// report: a timer's throw, an unhandled rejection or a limit. Calling it again goes on from there. This
    /// blocks the thread, and is one wait to the [time limit](crate::Builder::time_limit).
    pub fn run_until_idle(&self) -> Result<()> {
        self.block_on(Scope::Runtime, |is_idle| is_idle.then_some(Ok(())))
    }

    /// Like [`Runtime::run_until_idle`], on any executor.
    pub async fn idle(&self) -> Result<()> {
        self.drive(Scope::Runtime, |is_idle| is_idle.then_some(Ok(()))).await
    }
}
