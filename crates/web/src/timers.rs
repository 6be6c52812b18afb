//! [Timers](https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers), microtasks and
//! the clock.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::{Duration, Instant, SystemTime};

use colobus_builtins::operations::callable;
use colobus_vm::{
    Args, Blueprint, Cx, Extension, Gc, Intrinsic, JsResult, List, Member, MemberValue, Trace, Tracer, Value,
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

pub const PERFORMANCE_GLOBALS: &[Member] = &[Member::intrinsic("performance", Intrinsic::Performance)];

pub(crate) static PERFORMANCE: Blueprint = Blueprint::object(&[&[
    Member::method("now", 0, |cx, _| Ok(milliseconds(cx.extension::<Timers>().origin.0.elapsed()).into())),
    Member::new(
        "timeOrigin",
        MemberValue::Computed(|cx| {
            let origin = SystemTime::now() - cx.extension::<Timers>().origin.0.elapsed();
            milliseconds(origin.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()).into()
        }),
    ),
    Member::to_string_tag("Performance"),
]]);

pub(crate) fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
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
}

#[derive(Default)]
struct Timers {
    origin: Origin,
    last_id: Cell<u64>,
    queue: RefCell<BTreeMap<(Instant, u64), Timer>>,
    deadlines: RefCell<FxHashMap<u64, Instant>>,
    /// Delays count from the first timer that a script sets, so that how long it then runs cannot
    /// change the order in which its timers fire.
    turn_start: Cell<Option<Instant>>,
}

/// What a timer takes in the two tables, with their slack.
const TIMER_BYTES: usize = 160;

impl Trace for Timers {
    /// The lists are tenured.
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if tracer.is_major() {
            tracer.count_external(self.queue.borrow().len() * TIMER_BYTES);
            self.queue.borrow().values().for_each(|timer| timer.call.trace(tracer));
        }
    }
}

impl Extension for Timers {}

impl Timers {
    fn schedule(&self, id: u64, deadline: Instant, timer: Timer) {
        self.queue.borrow_mut().insert((deadline, id), timer);
        self.deadlines.borrow_mut().insert(id, deadline);
    }

    fn remove(&self, id: u64) -> Option<Timer> {
        self.queue.borrow_mut().remove(&(self.deadlines.borrow_mut().remove(&id)?, id))
    }
}

fn start(cx: &Cx, args: Args<'_>, repeats: bool) -> JsResult<Value> {
    let (callback, delay) = (callable(cx, args.get(0))?, args.get(1).to_number(cx)?);
    let delay =
        Duration::from_millis(if (1.0..=i32::MAX.into()).contains(&delay) { delay as u64 } else { 1 });
    let call = List::with_capacity(cx, 1 + args.from(2).len());
    call.extend(cx, [callback].into_iter());
    call.extend(cx, args.from(2).iter().copied());
    cx.heap.tenure(call.erase());
    cx.heap.note_external(TIMER_BYTES);
    let timers = cx.extension::<Timers>();
    let (id, start) = (timers.last_id.get() + 1, timers.turn_start.get().unwrap_or_else(Instant::now));
    timers.last_id.set(id);
    timers.turn_start.set(Some(start));
    timers.schedule(id, start + delay, Timer { call, period: repeats.then_some(delay) });
    Ok(id.into())
}

fn cancel(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    cx.extension::<Timers>().remove(args.get(0).to_length(cx)?);
    Ok(Value::UNDEFINED)
}

/// The host calls this whenever no script is running. It gives the deadline of the first timer.
pub fn end_turn(cx: &Cx) -> Option<Instant> {
    let timers = cx.extension::<Timers>();
    timers.turn_start.set(None);
    timers.queue.borrow().keys().next().map(|&(deadline, _)| deadline)
}

/// Runs the first timer if it is due.
pub fn run_one(cx: &Cx) -> JsResult<()> {
    let (timers, now) = (cx.extension::<Timers>(), Instant::now());
    let due = timers.queue.borrow().keys().next().copied().filter(|&(deadline, _)| deadline <= now);
    let Some((id, timer)) = due.and_then(|(_, id)| Some((id, timers.remove(id)?))) else { return Ok(()) };
    timer.period.inspect(|&period| timers.schedule(id, now + period, timer));
    let mut arguments = colobus_vm::GcVec::new(cx);
    timer.call.iter().skip(1).try_for_each(|argument| arguments.push(cx, argument))?;
    cx.call(timer.call.at(0), Value::UNDEFINED, &arguments).map(drop)
}

/// Drops the timers of a script that was stopped.
pub fn discard(cx: &Cx) {
    let timers = cx.extension::<Timers>();
    timers.queue.take();
    timers.deadlines.take();
}
