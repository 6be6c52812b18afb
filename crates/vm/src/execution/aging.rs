//! Forgetting the code and the feedback that a long-lived runtime no longer uses.
//!
//! Time passes in *ticks*, and only while the runtime is busy, so one that waits stays warm. At each tick every
//! function that has not run since the last grows older, and an old one becomes as if it had never run. The next major
//! collection also finds the stubs and the code that are all that keeps some object alive, which have no more use.
//!
//! Both are dropped only when no frame is left, since frames point into them.

use std::cell::Cell;
use std::time::Instant;

use colobus_gc::Tracer;

use crate::{Cx, Feedback, Shape, Tier, Value, WeakList, tuning};

#[derive(Default)]
pub struct Aging {
    /// The functions that have a table.
    prepared: WeakList<Feedback>,
    /// Those that have lost it, but whose bytecode their outer function, their dead code or another runtime still holds.
    forgotten: WeakList<Feedback>,
    last_tick: Cell<Option<Instant>>,
    is_tick_due: Cell<bool>,
    /// At that tick every function is old.
    forgets_all: Cell<bool>,
    wants_review: Cell<bool>,
    /// A review has marked some stub or some code as stale.
    has_stale: Cell<bool>,
}

impl Aging {
    pub(super) fn add(&self, feedback: Feedback) {
        self.prepared.push(feedback);
    }

    pub(crate) fn sweep(&self, tracer: &Tracer<'_>) {
        for list in [&self.prepared, &self.forgotten] {
            list.sweep(tracer, |feedback| tracer.is_live(feedback.0.erase()));
        }
    }

    /// The collector has run, so scripts are at work.
    pub(crate) fn note_activity(&self, cx: &Cx) {
        let now = Instant::now();
        let last = self.last_tick.get().unwrap_or(now);
        let is_due = now - last >= tuning::AGING_INTERVAL || cx.options.gc_stress.is_some();
        self.last_tick.set(Some(if is_due { now } else { last }));
        if is_due {
            self.request_tick();
        }
    }

    /// Has a tick pass when the outermost entry ends.
    pub fn request_tick(&self) {
        self.is_tick_due.set(true);
        self.request_review();
    }

    /// Has every function forgotten when the outermost entry ends, unless it is being compiled.
    pub fn request_forgetting(&self) {
        self.forgets_all.set(true);
        self.request_tick();
    }

    /// Has the next major collection look for stale stubs and code.
    pub fn request_review(&self) {
        self.wants_review.set(true);
    }

    pub(crate) fn wants_review(&self) -> bool {
        self.wants_review.get()
    }

    /// Whether the end of the outermost entry will drop anything, or may.
    #[inline]
    pub fn has_work(&self) -> bool {
        self.is_tick_due.get() || self.has_stale.get()
    }

    pub(crate) fn review(&self, cx: &Cx, tracer: &Tracer<'_>) {
        self.wants_review.set(false);
        let is_gone = |value: Value| match (value.as_object(), Shape::from_value(value)) {
            (Some(object), _) => !tracer.is_live(object.0.erase()),
            (_, Some(shape)) => shape.is_extinct(tracer),
            _ => false,
        };
        for &feedback in self.prepared.items().iter() {
            let has_stale_stubs = feedback.ics().mark_stale(cx, is_gone);
            let has_stale_code = cx.jit().is_some_and(|jit| jit.mark_stale(feedback, &is_gone));
            self.has_stale.update(|has_stale| has_stale || has_stale_stubs || has_stale_code);
        }
    }
}

impl Cx {
    /// # Safety
    /// No function is running, and nothing has borrowed from one's code or table.
    pub(crate) unsafe fn forget_unused(&self) {
        let Aging { prepared, forgotten, is_tick_due, has_stale, .. } = &self.aging;
        if has_stale.take() {
            for &feedback in prepared.items().iter() {
                feedback.ics().remove_stale();
                if let Some(jit) = self.jit() {
                    jit.drop_stale(self, feedback);
                }
            }
        }
        if !is_tick_due.take() {
            return;
        }
        self.age_compile_cache();
        let forgets_all = self.aging.forgets_all.take();
        for feedback in prepared.items().iter() {
            if forgets_all {
                feedback.age.set(tuning::FORGETTING_AGE);
            } else {
                feedback.grow_older();
            }
        }
        if let Some(jit) = self.jit() {
            jit.note_tick(self, &prepared.items());
        }
        for feedback in prepared.items().iter() {
            feedback.note_budget();
        }
        prepared.retain(|&feedback| {
            let is_old = feedback.age.get() >= tuning::FORGETTING_AGE;
            if is_old {
                // SAFETY: the caller's promise, and code that has it inlined is as old.
                unsafe { feedback.forget(self) };
                forgotten.push(feedback);
            }
            !is_old
        });
        // SAFETY: the caller's promise.
        forgotten.retain(|feedback| feedback.tier() == Tier::Lazy && !unsafe { feedback.drop_bytecode() });
    }
}
