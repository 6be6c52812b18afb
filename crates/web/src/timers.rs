//! [Timers](https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers), microtasks and
//! the clock.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::{Duration, Instant, SystemTime};

use colobus_builtins::operations::callable;
use colobus_vm::{
    Args, Blueprint, Cx, Extension, Gc, JsResult, List, Member, MemberValue, Realm, Trace, Tracer, Value,
};
use rustc_hash::FxHashMap;

pub const GLOBALS: &[Member] = &[
    Member::method("setTimeout", 1, |cx, args| start(cx, args, false)),
    Member::method("setInterval", 1, |cx, args| start(cx, args, true)),
    Member::method("clearTimeout", 0, cancel),
    Member::method("clearInterval", 0, cancel),
    Member::method("queueMicrotask", 1, |cx, args| {
        let run = |cx: &Cx, [callback, ..]: [Value; 3]| cx.call(callback, Value::UNDEFINED, &[]).map(drop);
        // Nothing here allocates, which is when the heap's limit is otherwise checked.
        cx.note_external(0);
        cx.enqueue_job(run, [callable(cx, args.get(0))?; 3]);
        Ok(Value::UNDEFINED)
    }),
];

pub const PERFORMANCE_GLOBALS: &[Member] = &[Member::added("performance", &PERFORMANCE)];

static PERFORMANCE: Blueprint = Blueprint::object(&[&[
    Member::method("now", 0, |cx, _| Ok(now(cx).into())),
    Member::new(
        "timeOrigin",
        MemberValue::Computed(|cx| {
            let origin = SystemTime::now() - cx.extensions.get::<Timers>().origin.0.elapsed();
            milliseconds(origin.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()).into()
        }),
    ),
    Member::to_string_tag("Performance"),
]]);

pub(crate) fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}

/// What `performance.now` gives.
pub(crate) fn now(cx: &Cx) -> f64 {
    milliseconds(cx.extensions.get::<Timers>().origin.0.elapsed())
}

struct Origin(Instant);

impl Default for Origin {
    fn default() -> Origin {
        Origin(Instant::now())
    }
}

#[derive(Clone, Copy)]
struct Timer {
    /// The callback, and then its arguments.
    call: Gc<List<Value>>,
    period: Option<Duration>,
    realm: Realm,
    /// It fires while the runtime is waited for, but is no reason to go on waiting until it is idle.
    is_background: bool,
}

/// Set in the id of a timer of the library's own, so that no script can name it.
const PRIVATE_ID: u64 = 1 << 63;
/// It is as good as for ever, and the clock cannot overflow.
const MAX_DELAY: Duration = Duration::from_secs(1 << 30);

#[derive(Default)]
struct Timers {
    origin: Origin,
    last_id: Cell<u64>,
    background_count: Cell<usize>,
    queue: RefCell<BTreeMap<(Instant, u64), Timer>>,
    /// Each realm's timers, by id. No realm can reach another's, and one with none has no entry.
    deadlines: RefCell<FxHashMap<Realm, BTreeMap<u64, Instant>>>,
}

/// What a timer takes in the two tables, with their slack.
const TIMER_BYTES: usize = 160;

impl Trace for Timers {
    /// The lists and the realms are tenured.
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if tracer.is_major() {
            tracer.count_external(self.queue.borrow().len() * TIMER_BYTES);
            self.queue.borrow().values().for_each(|timer| (timer.call, timer.realm).trace(tracer));
        }
    }
}

impl Extension for Timers {}

impl Timers {
    /// Gives the id, which has the bits of `mark`.
    fn add(&self, cx: &Cx, mark: u64, delay: Duration, timer: Timer) -> u64 {
        cx.heap.tenure(timer.call.erase());
        cx.heap.note_external(TIMER_BYTES);
        self.last_id.update(|id| id + 1);
        let id = self.last_id.get() | mark;
        self.schedule(id, Instant::now() + delay, timer);
        id
    }

    fn unqueue(&self, deadline: Instant, id: u64) -> Option<Timer> {
        let timer = self.queue.borrow_mut().remove(&(deadline, id))?;
        self.background_count.update(|count| count - usize::from(timer.is_background));
        Some(timer)
    }

    fn schedule(&self, id: u64, deadline: Instant, timer: Timer) {
        self.background_count.update(|count| count + usize::from(timer.is_background));
        self.queue.borrow_mut().insert((deadline, id), timer);
        self.deadlines.borrow_mut().entry(timer.realm).or_default().insert(id, deadline);
    }

    fn remove(&self, realm: Realm, id: u64) -> Option<Timer> {
        let mut deadlines = self.deadlines.borrow_mut();
        let own = deadlines.get_mut(&realm)?;
        let deadline = own.remove(&id)?;
        if own.is_empty() {
            deadlines.remove(&realm);
        }
        self.unqueue(deadline, id)
    }
}

fn start(cx: &Cx, args: Args<'_>, repeats: bool) -> JsResult<Value> {
    let (callback, delay) = (callable(cx, args.get(0))?, args.get(1).to_number(cx)?);
    let delay =
        Duration::from_millis(if (1.0..=i32::MAX.into()).contains(&delay) { delay as u64 } else { 1 });
    let call = List::with_capacity(cx, 1 + args.from(2).len());
    call.extend(cx, [callback].into_iter());
    call.extend(cx, args.from(2).iter().copied());
    let timer = Timer { call, period: repeats.then_some(delay), realm: cx.realm(), is_background: false };
    Ok(cx.extensions.get::<Timers>().add(cx, 0, delay, timer).into())
}

fn start_private(cx: &Cx, callback: Value, delay: Duration, is_background: bool) {
    let timer =
        Timer { call: List::from_slice(cx, &[callback]), period: None, realm: cx.realm(), is_background };
    cx.extensions.get::<Timers>().add(cx, PRIVATE_ID, delay, timer);
}

/// Calls a function in a turn of its own, after the timers that are due.
pub(crate) fn queue_task(cx: &Cx, callback: Value) {
    start_private(cx, callback, Duration::ZERO, false);
}

pub(crate) fn set_in_background(cx: &Cx, callback: Value, delay: Duration) {
    start_private(cx, callback, delay.min(MAX_DELAY), true);
}

fn cancel(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    cx.extensions.get::<Timers>().remove(cx.realm(), args.get(0).to_length(cx)?);
    Ok(Value::UNDEFINED)
}

/// When the first timer is due, and the realm that set it.
pub fn first(cx: &Cx) -> Option<(Instant, Realm)> {
    let timers = cx.extensions.get::<Timers>();
    timers.queue.borrow().first_key_value().map(|(&(deadline, _), timer)| (deadline, timer.realm))
}

/// Runs the first timer, which the caller has found to be due.
pub fn run_first(cx: &Cx) -> JsResult<()> {
    let timers = cx.extensions.get::<Timers>();
    let first = timers.queue.borrow().first_key_value().map(|(&(_, id), &timer)| (id, timer));
    let Some((id, timer)) = first else { return Ok(()) };
    timers.remove(timer.realm, id);
    if let Some(period) = timer.period {
        timers.schedule(id, Instant::now() + period, timer);
    }
    let mut arguments = colobus_vm::GcVec::new(cx);
    timer.call.iter().skip(1).try_for_each(|argument| arguments.push(cx, argument))?;
    cx.call(timer.call.at(0), Value::UNDEFINED, &arguments).map(drop)
}

/// Whether the runtime has no timers but those that do not keep it from being idle.
pub fn are_all_background(cx: &Cx) -> bool {
    let timers = cx.extensions.get::<Timers>();
    timers.background_count.get() == timers.queue.borrow().len()
}

pub fn has_any(cx: &Cx, realm: Realm) -> bool {
    cx.extensions.get::<Timers>().deadlines.borrow().contains_key(&realm)
}

/// Drops the timers of a realm that was stopped or dropped.
pub fn discard(cx: &Cx, realm: Realm) {
    let timers = cx.extensions.get::<Timers>();
    let own = timers.deadlines.borrow_mut().remove(&realm).unwrap_or_default();
    for (id, deadline) in own {
        timers.unqueue(deadline, id);
    }
}
