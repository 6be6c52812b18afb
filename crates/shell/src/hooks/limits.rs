//! `$limits`, which measures how soon a function can be stopped. Times are in milliseconds of the processor's,
//! so that they leave out what else the machine is doing. They leave out collections too.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use colobus::unstable::{self, vm};
use colobus::{Global, Realm, Result};

const MEMBERS: &[vm::Member] =
    &[vm::Member::method("longestGap", 2, longest_gap), vm::Member::method("delay", 2, delay)];

pub fn install(realm: &Realm) -> Result<()> {
    let hooks = super::object_with(realm, MEMBERS)?;
    hooks.define("newIntrinsics", |realm: Realm| {
        let realm = unstable::new_realm(&realm)?;
        realm.install(Global::ALL)?;
        unstable::intrinsics(&realm)
    })?;
    realm.set("$limits", hooks)
}

/// Reading the processor's time is slow, so polls that are closer than this count as one.
const RESOLUTION: Duration = Duration::from_micros(50);

fn read_clock(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a `timespec`.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

struct Gaps {
    read_at: Instant,
    /// The thread's time, and the time in collections, at the last reading.
    spent: Duration,
    paused: Duration,
    longest: Duration,
    total: Duration,
}

impl Gaps {
    fn new(cx: &vm::Cx) -> Gaps {
        Gaps {
            read_at: Instant::now(),
            spent: read_clock(libc::CLOCK_THREAD_CPUTIME_ID),
            paused: cx.heap.stats().total_pause,
            longest: Duration::ZERO,
            total: Duration::ZERO,
        }
    }

    fn note_poll(&mut self, cx: &vm::Cx) {
        if self.read_at.elapsed() >= RESOLUTION {
            let now = Gaps::new(cx);
            let gap = (now.spent - self.spent).saturating_sub(now.paused - self.paused);
            *self = Gaps { longest: self.longest.max(gap), total: self.total + gap, ..now };
        }
    }
}

fn milliseconds(duration: Duration) -> vm::Value {
    (duration.as_secs_f64() * 1e3).into()
}

fn duration(cx: &vm::Cx, milliseconds: vm::Value) -> vm::JsResult<Duration> {
    Ok(Duration::from_millis(milliseconds.to_uint32(cx)?.into()))
}

/// Calls a function, and goes on however that ends.
fn run(cx: &vm::Cx, function: vm::Value) -> Option<vm::Termination> {
    _ = cx.attempt(cx.call(function, vm::Value::UNDEFINED, &[]));
    cx.forget_termination()
}

/// `longestGap(function, most)` gives the longest time between two polls, and then the whole time, of a call that
/// is stopped after `most`. Pending jobs are dropped.
fn longest_gap(cx: &vm::Cx, args: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let most = duration(cx, args.get(1))?;
    let gaps = Rc::new(RefCell::new(Gaps::new(cx)));
    let watched = gaps.clone();
    cx.watch_polls(Some(Box::new(move |cx| {
        let mut gaps = watched.borrow_mut();
        gaps.note_poll(cx);
        if gaps.total > most {
            ControlFlow::Break(vm::Termination::TimeLimit)
        } else {
            ControlFlow::Continue(())
        }
    })));
    run(cx, args.get(0));
    cx.watch_polls(None);
    let mut gaps = gaps.borrow_mut();
    gaps.note_poll(cx);
    cx.jobs.discard(|_| true);
    cx.discard_rejections(|_| true);
    Ok(vm::Object::array(cx, &[gaps.longest, gaps.total].map(milliseconds)).into())
}

/// `delay(function, after)` interrupts a call from another thread, and gives the time that it then took to end.
/// It gives undefined if the call had ended already. The heap limit still stops the script.
fn delay(cx: &vm::Cx, args: vm::Args<'_>) -> vm::JsResult<vm::Value> {
    let (after, handle) = (duration(cx, args.get(1))?, cx.interrupts.handle());
    let (running, ended) = mpsc::channel::<()>();
    let interrupter = std::thread::spawn(move || {
        if ended.recv_timeout(after) == Err(mpsc::RecvTimeoutError::Disconnected) {
            return None;
        }
        handle.request(vm::Termination::TimeLimit);
        Some(read_clock(libc::CLOCK_PROCESS_CPUTIME_ID))
    });
    let paused = cx.heap.stats().total_pause;
    let termination = run(cx, args.get(0));
    let end = read_clock(libc::CLOCK_PROCESS_CPUTIME_ID).saturating_sub(cx.heap.stats().total_pause - paused);
    drop(running);
    let requested = interrupter.join().expect("it does not panic");
    cx.cancel_interrupt();
    if termination == Some(vm::Termination::HeapLimit) {
        return Err(cx.terminate(vm::Termination::HeapLimit));
    }
    Ok(requested.map_or(vm::Value::UNDEFINED, |requested| milliseconds(end.saturating_sub(requested))))
}
