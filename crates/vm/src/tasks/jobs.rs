//! The queue of [jobs](https://tc39.es/ecma262/#sec-jobs), which all of a runtime's realms share.

use std::cell::RefCell;
use std::collections::VecDeque;

use colobus_gc::{Trace, Tracer};

use crate::{Cx, JsResult, Realm, Value};

/// Work for after the running script: a function and its arguments.
#[derive(Clone, Copy)]
pub struct Job {
    pub run: fn(&Cx, [Value; 3]) -> JsResult<()>,
    pub arguments: [Value; 3],
    pub realm: Realm,
}

impl Trace for Job {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.arguments.trace(tracer);
        self.realm.trace(tracer);
    }
}

#[derive(Default)]
pub struct Jobs(RefCell<VecDeque<Job>>);

impl Jobs {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// The realm of the job that is to run next.
    pub fn next_realm(&self) -> Option<Realm> {
        self.0.borrow().front().map(|job| job.realm)
    }

    /// Drops the jobs of the realms that were stopped.
    pub fn discard(&self, is_stopped: impl Fn(Realm) -> bool) {
        let mut jobs = self.0.borrow_mut();
        jobs.retain(|job| !is_stopped(job.realm));
        jobs.shrink_to_fit();
    }
}

impl Trace for Jobs {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
    }
}

impl Cx {
    pub fn enqueue_job(&self, run: fn(&Cx, [Value; 3]) -> JsResult<()>, arguments: [Value; 3]) {
        self.enqueue(Job { run, arguments, realm: self.realm() });
    }

    pub fn enqueue(&self, job: Job) {
        self.heap.note_external(size_of::<Job>());
        self.jobs.0.borrow_mut().push_back(job);
    }

    /// Runs jobs until there are none, the next is another realm's, or one throws.
    pub fn run_jobs(&self, realm: Realm) -> JsResult<()> {
        loop {
            self.poll()?;
            let Some(job) = self.jobs.0.borrow_mut().pop_front_if(|job| job.realm == realm) else {
                return Ok(());
            };
            self.in_realm(realm, || (job.run)(self, job.arguments))?;
        }
    }
}
