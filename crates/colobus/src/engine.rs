//! What a runtime's realms and values share, and the one door through which Rust enters it.
//!
//! Only a [`crate::Runtime`] and a running call own the engine. Everything else refers to it weakly, so a
//! closure that captures a value does not keep its own runtime alive.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use colobus_vm::{self as vm, Cx, Termination};

use crate::thrown::ThrownValues;
use crate::watchdog::Watchdog;
use crate::{Builder, Error, Realm, Result};

pub(crate) type RejectionHook = Rc<dyn Fn(Error) -> Result<()>>;

pub(crate) struct Engine {
    pub cx: Box<Cx>,
    /// How many entries are in progress.
    depth: Cell<usize>,
    watchdog: Option<Watchdog>,
    /// What a host function panicked with, while JavaScript's frames are being left.
    panic: Cell<Option<Box<dyn Any + Send>>>,
    pub thrown: ThrownValues,
    pub on_rejection: RefCell<Option<RejectionHook>>,
}

impl Engine {
    pub fn new(builder: &Builder) -> Result<Rc<Engine>> {
        let cx = Cx::new(&builder.options, &colobus_builtins::LIBRARY)?;
        #[cfg(all(feature = "jit", target_arch = "x86_64", unix))]
        colobus_jit::install(&cx)?;
        let watchdog = builder.time_limit.map(|limit| Watchdog::start(limit, cx.interrupt_handle()));
        Ok(Rc::new(Engine {
            watchdog: watchdog.transpose()?,
            cx,
            depth: Cell::new(0),
            panic: Cell::new(None),
            thrown: ThrownValues::default(),
            on_rejection: RefCell::default(),
        }))
    }

    pub fn new_realm(self: &Rc<Self>) -> Result<Realm> {
        self.enter(|cx| Ok(Realm::new(Rc::downgrade(self), cx, vm::Realm::new(cx))))
    }

    pub fn is_running(&self) -> bool {
        self.depth.get() > 0
    }

    pub fn enter<T>(&self, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        let entry = Entry::begin(self);
        let result =
            self.cx.enter(|cx| cx.termination().map_or_else(|| body(cx), |why| Err(Error::terminated(why))));
        drop(entry);
        self.panic.take().map_or(result, |panic| std::panic::resume_unwind(panic))
    }

    /// Stops the script, so that the panic can go on from the Rust that called it.
    pub fn defer_panic(&self, panic: Box<dyn Any + Send>) -> vm::Throw {
        self.panic.set(Some(panic));
        self.cx.terminate(Termination::Interrupted)
    }
}

/// Keeps count of entries. The outermost one is timed, and leaves the runtime fit for the next.
struct Entry<'a>(&'a Engine);

impl Entry<'_> {
    fn begin(engine: &Engine) -> Entry<'_> {
        if engine.depth.replace(engine.depth.get() + 1) == 0 {
            engine.watchdog.as_ref().inspect(|watchdog| watchdog.arm());
        }
        Entry(engine)
    }
}

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        let Engine { cx, depth, watchdog, .. } = self.0;
        if depth.replace(depth.get() - 1) > 1 {
            return;
        }
        watchdog.as_ref().inspect(|watchdog| watchdog.disarm());
        if cx.termination().is_some() {
            cx.discard_jobs();
        }
        // A limit concerns only the call that reached it, while an interrupt waits for a script to stop.
        if cx.is_interrupt_requested() && cx.cancel_interrupt() == Some(Termination::Interrupted) {
            cx.interrupt_handle().request(Termination::Interrupted);
        }
    }
}
