//! What a runtime's realms and values share, and the one door through which Rust enters it.
//!
//! Only a [`crate::Runtime`] and a running call own the engine. Everything else refers to it weakly, so a
//! closure that captures a value does not keep its own runtime alive.
//!
//! The host's code never runs during a collection, where it could neither allocate nor panic: what the
//! collector frees of the host's is dropped afterwards.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Instant;

use colobus_builtins::zone;
use colobus_vm::{self as vm, Cx, Termination};

use crate::class::Prototypes;
use crate::copies::Copied;
use crate::dozing::{self, Drowsiness};
use crate::events::Events;
use crate::quiet::Quiet;
use crate::realms::Realms;
use crate::snapshot::Binding;
use crate::thrown::ThrownValues;
use crate::time_limit::{Spent, TimeLimit};
use crate::{Builder, Error, Realm, Result};

pub(crate) type RejectionHook = Rc<Adopted<Box<dyn Fn(Error) -> Result<()>>>>;

/// A clone is held by each thing that must stay on this thread, and that the runtime could reach or be
/// reached from.
pub(crate) type Tether = Rc<()>;

/// An idle heap is compacted once half its size, or half of this, has been allocated.
const IDLE_COMPACTION_BYTES: usize = 64 << 20;

type Graveyard = Rc<RefCell<Vec<Box<dyn Any>>>>;

pub(crate) struct Engine {
    pub cx: Box<Cx>,
    pub this: Weak<Engine>,
    pub drowsiness: Drowsiness,
    /// How many entries are in progress.
    depth: Cell<usize>,
    /// While the host's code runs where it must not enter.
    is_locked: Rc<Cell<bool>>,
    pub time_limit: TimeLimit,
    /// What a host function panicked with, while JavaScript's frames are being left.
    panic: Cell<Option<Box<dyn Any + Send>>>,
    graveyard: Graveyard,
    /// If the heap is compacted when idle, the bytes that had been allocated when it last was.
    compacted_at: Option<Cell<u64>>,
    pub quiet: Quiet,
    pub copied: Copied,
    pub thrown: ThrownValues,
    pub on_rejection: RefCell<Option<RejectionHook>>,
    pub realms: Realms,
    pub events: Events,
    pub prototypes: Prototypes,
    /// While the host equips a runtime for a snapshot, what it has made.
    pub bindings: RefCell<Option<Vec<Binding>>>,
    pub tether: Tether,
    #[cfg(feature = "inspector")]
    pub agent: Option<Rc<colobus_inspector::Agent>>,
}

/// The libraries that every runtime has besides the standard one.
const LIBRARIES: &[&vm::Library] = &[
    #[cfg(feature = "web")]
    &colobus_web::LIBRARY,
    #[cfg(feature = "intl")]
    &colobus_intl::LIBRARY,
    #[cfg(feature = "temporal")]
    &colobus_temporal::LIBRARY,
    #[cfg(feature = "wasm")]
    &colobus_wasm::LIBRARY,
];

impl Engine {
    pub fn new(builder: &Builder) -> Result<Rc<Engine>> {
        let libraries = [LIBRARIES, &builder.libraries].concat();
        let cx = Cx::new(&builder.options, &colobus_builtins::LIBRARY, &libraries)?;
        #[cfg(feature = "intl")]
        if let Some(tag) = &builder.locale {
            if !colobus_intl::is_well_formed(tag) {
                return Err(Error::misuse(&format!("{tag:?} is not a language tag such as \"en-US\"")));
            }
            colobus_intl::set_default_locale(&cx, tag);
        }
        if let Some(name) = &builder.time_zone {
            let unknown = || Error::misuse(&format!("There is no time zone named {name:?}"));
            zone::set(&cx, zone::find(name).ok_or_else(unknown)?);
        }
        #[cfg(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
        colobus_jit::install(&cx)?;
        #[cfg(feature = "web")]
        colobus_web::console::set_sink(&cx, Rc::new(crate::globals::print));
        let time_limit = TimeLimit::new(builder.time_limit, builder.meters_time, cx.interrupts.handle())?;
        let events = Events::new();
        Ok(Rc::new_cyclic(|this| Engine {
            #[cfg(feature = "inspector")]
            agent: builder
                .is_debuggable
                .then(|| crate::inspector::install(&cx, this, events.watchers.clone().into())),
            cx,
            this: this.clone(),
            drowsiness: Drowsiness::default(),
            time_limit,
            depth: Cell::new(0),
            is_locked: Rc::default(),
            panic: Cell::new(None),
            graveyard: Graveyard::default(),
            compacted_at: builder.compacts_when_idle.then(Cell::default),
            quiet: Quiet::default(),
            copied: Copied::default(),
            thrown: ThrownValues::default(),
            on_rejection: RefCell::default(),
            realms: Realms::default(),
            events,
            prototypes: Prototypes::default(),
            bindings: RefCell::default(),
            tether: Tether::default(),
        }))
    }

    #[inline]
    pub fn upgrade(engine: &Weak<Engine>) -> Result<Rc<Engine>> {
        engine.upgrade().ok_or_else(|| Error::misuse("The runtime has been dropped"))
    }

    pub fn new_realm(self: &Rc<Self>) -> Result<Realm> {
        self.enter(|cx| Ok(Realm::new(self, vm::Realm::new(cx))))
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.depth.get() > 0
    }

    /// Whether its cells may move.
    pub fn is_idle(&self) -> bool {
        !self.is_running() && !self.is_locked.get()
    }

    /// Enters for the engine's own housekeeping, which runs no script and is not timed.
    pub fn enter<T>(&self, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        self.enter_for(None, body)
    }

    /// If this entry is the outermost, `owner` is the realm whose time it uses, and which a limit stops.
    pub fn enter_for<T>(&self, owner: Option<&Realm>, body: impl FnOnce(&Cx) -> Result<T>) -> Result<T> {
        if self.is_locked.get() {
            return Err(Error::misuse(
                "The runtime cannot be used while it lends out bytes or calls a numeric function",
            ));
        }
        let entry = Entry::begin(self, owner);
        let result =
            self.cx.enter(|cx| cx.termination().map_or_else(|| body(cx), |why| Err(Error::terminated(why))));
        drop(entry);
        self.drop_dead();
        if !self.is_running() {
            dozing::note_use(self);
        }
        if let Some(panic) = self.panic.take() {
            std::panic::resume_unwind(panic);
        }
        result.unwrap_or_else(|refusal| Err(Error::refused(refusal)))
    }

    /// Counts the entries that `body` makes as parts of one call or wait, which has used `spent` so far.
    pub fn summing<T>(&self, spent: &mut Spent, body: impl FnOnce() -> T) -> T {
        self.time_limit.summing(spent, body)
    }

    pub fn note_binding(&self, binding: impl FnOnce() -> Binding) {
        if let Some(bindings) = &mut *self.bindings.borrow_mut() {
            bindings.push(binding());
        }
    }

    /// The host is about to wait for long.
    pub fn rest(&self) {
        let allocated = self.cx.heap.stats().allocated_bytes;
        let worthwhile = self.cx.heap.old_bytes().max(IDLE_COMPACTION_BYTES);
        if let Some(last) =
            self.compacted_at.as_ref().filter(|last| allocated - last.get() >= worthwhile as u64 / 2)
        {
            self.cx.compact();
            last.set(self.cx.heap.stats().allocated_bytes);
        }
    }

    pub fn lock(&self) -> Lock {
        Lock(self.is_locked.clone())
    }

    /// Stops the script, so that the panic can go on from the Rust that called it.
    pub fn defer_panic(&self, panic: Box<dyn Any + Send>) {
        self.panic.set(Some(panic));
        self.cx.interrupts.request(Termination::Interrupted);
    }

    /// Wraps something of the host's for the heap. `is_send` is whether its type is `Send`.
    pub fn adopt<T: 'static>(&self, value: T, is_send: bool) -> Adopted<T> {
        Adopted {
            contents: Some((value, (!is_send).then(|| self.tether.clone()))),
            graveyard: self.graveyard.clone(),
        }
    }

    #[inline]
    pub fn drop_dead(&self) {
        if !self.graveyard.borrow().is_empty() {
            drop(self.graveyard.take());
        }
    }
}

/// Keeps the runtime from being entered.
pub(crate) struct Lock(Rc<Cell<bool>>);

impl Lock {
    #[inline]
    pub fn around<T>(&self, body: impl FnOnce() -> T) -> T {
        struct Unlock<'a>(&'a Cell<bool>);
        impl Drop for Unlock<'_> {
            #[inline]
            fn drop(&mut self) {
                self.0.set(false);
            }
        }
        self.0.set(true);
        let _unlock = Unlock(&self.0);
        body()
    }
}

/// Something of the host's that the heap owns.
pub(crate) struct Adopted<T: 'static> {
    contents: Option<(T, Option<Tether>)>,
    graveyard: Graveyard,
}

impl<T> std::ops::Deref for Adopted<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.contents.as_ref().expect("only dropping takes the contents").0
    }
}

impl<T> vm::Trace for Adopted<T> {
    fn trace(&self, _: &mut vm::Tracer<'_>) {}
}

impl<T> Drop for Adopted<T> {
    fn drop(&mut self) {
        self.graveyard.borrow_mut().push(Box::new(self.contents.take()));
    }
}

/// Keeps count of entries. The outermost one is timed, and leaves the runtime fit for the next.
struct Entry<'a> {
    engine: &'a Engine,
    owner: Option<&'a Realm>,
    /// When the owner's clock was started, if it was.
    started: Option<Instant>,
}

impl<'a> Entry<'a> {
    #[inline]
    fn begin(engine: &'a Engine, owner: Option<&'a Realm>) -> Entry<'a> {
        let is_outermost = engine.depth.replace(engine.depth.get() + 1) == 0;
        let started = owner.filter(|_| is_outermost).and_then(|owner| engine.time_limit.start(owner));
        Entry { engine, owner, started }
    }
}

impl Drop for Entry<'_> {
    #[inline]
    fn drop(&mut self) {
        let Engine { cx, depth, .. } = self.engine;
        let is_outermost = depth.replace(depth.get() - 1) == 1;
        if is_outermost
            && (self.started.is_some() || cx.is_interrupt_requested() || cx.termination().is_some())
        {
            self.end();
        }
    }
}

impl Entry<'_> {
    #[inline(never)]
    fn end(&self) {
        let Engine { cx, time_limit, panic, .. } = self.engine;
        if let Some((owner, started)) = self.owner.zip(self.started) {
            time_limit.stop(owner, started);
        }
        if let (Some(owner), Some(why)) = (self.owner, cx.termination()) {
            owner.stop(self.engine, why);
        }
        // A limit concerns only the call that reached it, while an interrupt waits for a script to stop.
        let pending = panic.take();
        if cx.is_interrupt_requested()
            && cx.cancel_interrupt() == Some(Termination::Interrupted)
            && pending.is_none()
        {
            cx.interrupts.request(Termination::Interrupted);
        }
        panic.set(pending);
    }
}
