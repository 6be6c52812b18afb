//! What a runtime notes about itself, for a report on why its scripts are slow.
//!
//! A runtime has a journal only if it was asked for one, and only slow paths look for it. Noting
//! something allocates no cell and runs no JavaScript, so it may happen wherever a fuse may pop. What is
//! noted is plain data about the scripts' own functions, never the library's, and stops at a fixed size.

mod caches;
mod describe;
mod fuses;
mod listing;
mod log;
mod lookalikes;
mod sampler;

use std::cell::{Cell, Ref, RefCell};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use colobus_bytecode::{Function, Instr, Pc};
use colobus_gc::{Collection, Trace, Tracer};

pub use describe::{clip, describe_inputs, function_name};
pub use listing::{Block, Compilation, Instance, Listing, MachineCode, Origin, Row, Stage};
pub use log::{
    BuiltinLog, Event, EventKind, FunctionId, FunctionLog, Limit, Log, Note, Obstacle, Site, Topic,
};

use crate::{Assumption, Cx, Feedback, InterruptHandle, LeafDef, Tier};
use sampler::Sampler;

/// How much a journal keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Findings,
    /// Also a timeline, and each form of each function. This keeps the functions alive.
    Listings,
}

/// What the runtime was doing when it found a sample due.
#[derive(Clone, Copy)]
pub(crate) enum Sampled {
    Polling,
    EnteringNative,
    /// A stack check, which asked for this address.
    Checking(usize),
}

pub struct Journal {
    detail: Detail,
    log: RefCell<Log>,
    started: Instant,
    pub(crate) sampler: Sampler,
    pub(crate) running_leaf: Cell<Option<&'static LeafDef>>,
    /// How many more lookups are kept from the runtime's caches, so that each site shows what it meets.
    probation: Cell<u32>,
}

impl Cx {
    #[inline]
    pub fn journal(&self) -> Option<&Journal> {
        self.journal.as_deref()
    }
}

impl Journal {
    pub(crate) fn new(detail: Detail, interrupts: InterruptHandle) -> io::Result<Journal> {
        Ok(Journal {
            detail,
            log: RefCell::default(),
            started: Instant::now(),
            sampler: Sampler::start(interrupts)?,
            running_leaf: Cell::new(None),
            probation: Cell::new(0),
        })
    }

    /// No script may run while this is held.
    pub fn log(&self) -> Ref<'_, Log> {
        self.log.borrow()
    }

    pub fn keeps_listings(&self) -> bool {
        self.detail == Detail::Listings
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    /// Counts one more of something at an instruction. `case` is what it met, and `victim` the function
    /// whose optimized code was dropped.
    pub fn note(
        &self,
        (feedback, pc): (Feedback, Pc),
        topic: Topic,
        case: Option<String>,
        victim: Option<Feedback>,
    ) -> Option<()> {
        let log = &mut *self.log.borrow_mut();
        let site = log.site(feedback, pc)?;
        let victim = victim.and_then(|victim| log.function(victim.get_function()));
        let index = log.note(site, topic)?;
        log.notes[index].count += 1;
        log.add_victim(index, victim);
        if let Some(case) = case {
            log.add_case(index, describe::identity_of(&case), || case);
        }
        if matches!(topic, Topic::Bailout(_) | Topic::Fuse { .. }) && victim.is_some() {
            self.add_event(log, EventKind::Note(index), victim, Duration::ZERO);
        }
        Some(())
    }

    fn add_event(&self, log: &mut Log, kind: EventKind, function: Option<FunctionId>, duration: Duration) {
        if self.keeps_listings() {
            log.add_event(Event { kind, function, start: self.age().saturating_sub(duration), duration });
        }
    }

    /// Comes before a function first runs. This alone may allocate.
    ///
    /// Once the library is watched, a patch to it is found where it is made, not where it first matters.
    pub(crate) fn watch_library(&self, cx: &Cx, feedback: Feedback) {
        let exists = |it: &&Assumption| **it != Assumption::TupleIteration || cx.options.records_tuples;
        for &assumption in
            Assumption::ALL.iter().filter(exists).filter(|_| !feedback.get_function().info.is_self_hosted)
        {
            feedback.realm.assumption_fuse(cx, assumption);
        }
    }

    pub(crate) fn note_prepared(&self, feedback: Feedback) {
        let log = &mut *self.log.borrow_mut();
        if let Some(id) = self.keeps_listings().then(|| log.function(feedback.get_function())).flatten() {
            log.functions[id].feedback.get_or_insert(feedback);
        }
    }

    /// A function has new machine code, which took this long to make.
    pub fn note_tier(&self, function: &Arc<Function>, tier: Tier, took: Duration) {
        let log = &mut *self.log.borrow_mut();
        if let Some(id) = log.function(function) {
            log.functions[id].tier = log.functions[id].tier.max(tier);
            self.add_event(log, EventKind::Compiled(tier), Some(id), took);
        }
    }

    /// The call at an instruction is part of `host`'s optimized code.
    pub fn note_inlined(&self, (caller, pc): (Feedback, Pc), callee: Feedback, host: Feedback) -> Option<()> {
        let log = &mut *self.log.borrow_mut();
        if let Some(site) = log.site(caller, pc) {
            log.forget_refusals(site, &function_name(callee.get_function()));
        }
        let (callee, host) = (log.function(callee.get_function())?, log.function(host.get_function())?);
        log.add_host(callee, host);
        Some(())
    }

    pub fn add_listing(&self, function: &Arc<Function>, listing: Listing) {
        self.log.borrow_mut().add_listing(function, listing);
    }

    pub(crate) fn note_collection(&self, collection: Collection, pause: Duration) {
        self.add_event(&mut self.log.borrow_mut(), EventKind::Collected(collection), None, pause);
    }

    /// Gives the time since the last sample to the innermost function of a script's that has a frame, and to any
    /// built-in that this is in. A check that is made on entering a function ends time that was its caller's. But the
    /// interpreter takes no sample on a return, so where there is nothing else, that one is all that a function without
    /// loops would get.
    pub(crate) fn take_sample(&self, cx: &Cx, sampled: Sampled) {
        let frames = cx.frames().filter_map(|(frame, _)| Some((frame, frame.feedback()?)));
        let mut frames = frames.take(crate::tuning::MAX_SAMPLED_FRAMES).peekable();
        frames.next_if(|&(frame, feedback)| match sampled {
            Sampled::Polling => false,
            Sampled::EnteringNative => true,
            Sampled::Checking(_) if feedback.function.is_none() || cx.jit().is_none() => false,
            Sampled::Checking(address) if frame.optimized_code().is_some() => address != frame.address(),
            Sampled::Checking(_) => {
                frame.pc(feedback) == 0 && !matches!(feedback.code().decode(0).0, Instr::LoopHead { .. })
            }
        });
        let log = &mut *self.log.borrow_mut();
        let mut builtin = None;
        for (frame, feedback) in frames {
            let Some(id) = feedback.function.as_ref().and_then(|function| log.function(function)) else {
                builtin = Some((frame, feedback));
                continue;
            };
            let time = self.sampler.take_time();
            log.functions[id].time += time;
            let framed = builtin.and_then(|(frame, feedback)| describe::builtin_name(frame, feedback));
            if let Some(name) = framed.or_else(|| self.running_leaf.get().map(describe::leaf_name)) {
                log.add_builtin_time(name, id, time);
            }
            return;
        }
    }
}

impl Trace for Journal {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if self.keeps_listings() {
            for function in self.log().functions.iter() {
                function.feedback.trace(tracer);
            }
        }
    }
}
