//! Making a runtime, and setting its limits.

use std::ops::Deref;
use std::rc::Rc;
use std::task::Waker;
use std::time::Duration;

use colobus_vm::{self as vm, Termination};

use crate::engine::Engine;
use crate::{Error, Realm, Report, Result};

/// A heap and the scripts that run in it, on one thread.
///
/// It dereferences to its first [`Realm`], so `runtime.eval(…)` works. Dropping it frees everything, and
/// its values then give errors.
pub struct Runtime {
    pub(crate) engine: Rc<Engine>,
    realm: Realm,
}

impl Runtime {
    /// A runtime with the default limits, and no globals but the language's own.
    pub fn new() -> Result<Runtime> {
        Runtime::builder().build()
    }

    /// Starts to describe a runtime with other limits.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// A fresh set of globals and built-ins, which share nothing with other realms but the limits.
    pub fn new_realm(&self) -> Result<Realm> {
        self.engine.new_realm()
    }

    /// A way to stop this runtime's scripts from any thread.
    pub fn interrupt_handle(&self) -> InterruptHandle {
        let watchers = self.engine.events.watchers.clone().into();
        InterruptHandle { interrupts: self.engine.cx.interrupts.handle(), watchers }
    }

    /// Calls `hook` for each promise that is still rejected with no handler once the pending jobs have run.
    /// An error that it returns becomes the result of the call that ran them.
    ///
    /// Without a hook, the rejection itself is that result, unless the promise was handed to the host. A hook
    /// is spared only the promises that were converted to a [`crate::Promise`].
    pub fn on_unhandled_rejection(&self, hook: impl Fn(Error) -> Result<()> + 'static) {
        self.engine.on_rejection.replace(Some(Rc::new(self.engine.adopt(Box::new(hook), false))));
    }

    /// Like [`Runtime::on_unhandled_rejection`], for a hook that can [go to another thread](Runtime::into_portable).
    pub fn on_unhandled_rejection_sendable(&self, hook: impl Fn(Error) -> Result<()> + Send + 'static) {
        self.engine.on_rejection.replace(Some(Rc::new(self.engine.adopt(Box::new(hook), true))));
    }

    /// Whether hot functions become machine code. They do not without the `jit` feature, on a processor
    /// with no back end, or where the system refuses executable memory.
    pub fn has_jit(&self) -> bool {
        self.engine.cx.jit().is_some()
    }

    /// Where the time has gone so far, and what has kept code from being faster. `None` unless the runtime
    /// was built to [explain](Builder::explain) itself.
    pub fn report(&self) -> Option<Report> {
        Report::of(&self.engine.cx)
    }

    /// Frees all that is unreachable now, which otherwise happens as scripts allocate.
    pub fn collect_garbage(&self) -> Result<()> {
        let collect = |cx: &vm::Cx| {
            cx.collect();
            Ok(cx.aging.has_work())
        };
        // Caches can be all that holds an object, and let go of it only when an entry ends.
        self.engine.cx.aging.request_review();
        if self.realm.enter(collect)? {
            self.realm.enter(collect)?;
        }
        Ok(())
    }

    /// Collects garbage for about this long at most, as a host may between frames or requests, so that scripts are
    /// stopped for less of it. Says whether there is no more to do, by when free memory has gone back to the system.
    ///
    /// Work comes in pieces, the longest of which take a few milliseconds, and one is always done.
    pub fn collect_for(&self, time: Duration) -> Result<bool> {
        self.engine.enter(|cx| Ok(cx.heap.collect_for(cx, time)))
    }

    /// Collects garbage, moves what is left together, and gives the memory that this frees back to the system.
    /// It takes a few times as long as a collection, so it suits a runtime that will now be idle.
    pub fn compact(&self) -> Result<()> {
        if self.engine.is_running() {
            return Err(Error::misuse("The heap cannot be compacted while the runtime is running"));
        }
        self.realm.attempt(|cx| {
            cx.compact();
            Ok(())
        })
    }

    pub(crate) fn start(engine: Rc<Engine>, realm: Option<Realm>) -> Result<Runtime> {
        let realm = realm.map_or_else(|| engine.new_realm(), Ok)?;
        realm.0.is_first.set(true);
        #[cfg(feature = "inspector")]
        if let Some(agent) = &engine.agent {
            agent.set_realm(&engine.cx, realm.0.raw);
        }
        Ok(Runtime { engine, realm })
    }
}

impl Deref for Runtime {
    type Target = Realm;

    fn deref(&self) -> &Realm {
        &self.realm
    }
}

/// The limits of a [`Runtime`] that is yet to be made.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    pub(crate) options: vm::Options,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) compacts_when_idle: bool,
    pub(crate) meters_time: bool,
    pub(crate) is_debuggable: bool,
    #[cfg(feature = "intl")]
    pub(crate) locale: Option<String>,
    pub(crate) time_zone: Option<String>,
    pub(crate) libraries: Vec<&'static vm::Library>,
}

impl Builder {
    /// Stops a realm whose scripts run for longer than this in one call or one wait, summed over its jobs and
    /// timers. Waiting for a timer or an async host function does not count. By default there is no limit.
    pub fn time_limit(self, limit: Duration) -> Builder {
        Builder { time_limit: Some(limit), ..self }
    }

    /// Keeps count of [`crate::Usage::script_time`] even with no time limit, for a few readings of the clock in each call.
    pub fn meter_time(self) -> Builder {
        Builder { meters_time: true, ..self }
    }

    /// Stops a script that keeps more than this many bytes alive. The default is 2 GiB.
    pub fn heap_limit(mut self, bytes: usize) -> Builder {
        self.options.heap_limit = bytes;
        self
    }

    /// Gives scripts a stack of this many bytes, past which a call throws a `RangeError`. The default is
    /// 4 MiB. It is apart from the thread's own stack, which is never overrun whatever its size.
    pub fn stack_limit(mut self, bytes: usize) -> Builder {
        self.options.stack_bytes = bytes;
        self
    }

    /// Has the runtime [compact](Runtime::compact) its heap when it is about to block for long, if it has
    /// allocated much since it last did.
    pub fn compact_when_idle(self) -> Builder {
        Builder { compacts_when_idle: true, ..self }
    }

    /// Gives scripts records and tuples: primitives, written `#{ a: 1 }` and `#[1, 2]`, that are equal if their
    /// contents are. They are off by default, since TC39 withdrew the proposal.
    pub fn records_tuples(mut self, is_enabled: bool) -> Builder {
        self.options.records_tuples = is_enabled;
        self
    }

    /// Has the runtime keep notes for a [report](Runtime::report). That takes a thread, which samples, and
    /// slows scripts, most of all those with many megamorphic sites.
    pub fn explain(mut self) -> Builder {
        self.options.journal.get_or_insert(vm::journal::Detail::Findings);
        self
    }

    /// Sets the locale of scripts that name none, by a tag such as `de-CH`. By default, and for a language that there is
    /// no data for, it is `en-US`.
    #[cfg(feature = "intl")]
    pub fn locale(self, tag: &str) -> Builder {
        Builder { locale: Some(tag.into()), ..self }
    }

    /// Puts scripts in the zone with this IANA name, such as `Europe/Paris`. By default they are in the system's.
    pub fn time_zone(self, name: &str) -> Builder {
        Builder { time_zone: Some(name.into()), ..self }
    }

    /// Makes the runtime. It fails only if a setting names something unknown, or the system has no memory or
    /// threads to give.
    pub fn build(&self) -> Result<Runtime> {
        Runtime::start(Engine::new(self)?, None)
    }
}

/// Stops a runtime's script from any thread.
#[derive(Clone)]
pub struct InterruptHandle {
    interrupts: vm::InterruptHandle,
    watchers: Waker,
}

impl InterruptHandle {
    /// Stops the running script or the wait in progress, or else the next one, with [`crate::ErrorKind::Interrupted`].
    pub fn interrupt(&self) {
        self.interrupts.request(Termination::Interrupted);
        self.watchers.wake_by_ref();
    }
}
