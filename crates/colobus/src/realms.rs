//! Which realms the host holds, and ending the work of one that is stopped, closed or dropped.
//!
//! All the handles to a realm and to its values share one [`Root`], so the realm is dropped with the last of
//! them. Scripts of other realms can still call its functions after that, and the jobs which those queue are
//! run on behalf of whoever is calling or waiting. Its timers do not fire.
//!
//! A closed realm counts as dropped, though it has handles, and cannot be entered.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::rc::{Rc, Weak};

use colobus_vm::{self as vm, Cx, Handle, Termination};

use crate::declarations::Declaration;
use crate::engine::{Engine, Tether};
use crate::{Error, Realm, Result, timers};

pub(crate) struct Root {
    pub engine: Weak<Engine>,
    pub raw: vm::Realm,
    /// Keeps `raw` alive, and where it is.
    _handle: Handle,
    /// The declaration of each global that the host has exposed, by name.
    pub declared: RefCell<BTreeMap<String, Declaration>>,
    /// Whether a [`crate::Runtime`] stands for it.
    pub is_first: Cell<bool>,
    /// A copy of the flag in `raw`, which outlasts this but cannot be read once the runtime has gone.
    is_closed: Cell<bool>,
    last_stop: Cell<Option<Termination>>,
    /// A clone is held by each of the host's futures that is to settle a promise of this realm.
    pub tasks: Rc<()>,
    /// A clone is held wherever one of the host's futures awaits a promise of this realm.
    pub blocked_tasks: Rc<()>,
    _tether: Tether,
}

impl Drop for Root {
    fn drop(&mut self) {
        let Some(engine) = self.engine.upgrade() else { return };
        engine.realms.held.borrow_mut().remove(&self.raw);
        self.discard_work(&engine);
    }
}

impl Root {
    fn discard_work(&self, engine: &Engine) {
        timers::discard(&engine.cx, self.raw);
        colobus_builtins::discard_waits(&engine.cx, |realm| realm == self.raw);
        engine.events.forget_dropped_realms();
        // While a script runs, the jobs may be of a function that it has just called.
        if !engine.is_running() {
            engine.cx.jobs.discard(|realm| realm == self.raw);
            engine.cx.discard_rejections(|realm| realm == self.raw);
        }
    }
}

/// Refers to a realm without keeping it from being dropped.
#[derive(Clone)]
pub(crate) struct WeakRealm(Weak<Root>);

impl WeakRealm {
    /// The realm, unless it has been dropped or closed.
    pub fn upgrade(&self) -> Option<Realm> {
        self.0.upgrade().filter(|root| !root.is_closed.get()).map(Realm)
    }
}

impl PartialEq for WeakRealm {
    fn eq(&self, other: &WeakRealm) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for WeakRealm {}

impl Hash for WeakRealm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

#[derive(Default)]
pub(crate) struct Realms {
    held: RefCell<HashMap<vm::Realm, WeakRealm, rustc_hash::FxBuildHasher>>,
    /// Why one of them was last stopped.
    last_stop: Cell<Option<Termination>>,
}

impl Realms {
    /// A handle to a realm, if the host still has one and has not closed it.
    pub fn find(&self, raw: vm::Realm) -> Option<Realm> {
        self.held.borrow().get(&raw)?.upgrade()
    }

    pub fn all(&self) -> Vec<Realm> {
        self.held.borrow().values().filter_map(WeakRealm::upgrade).collect()
    }
}

impl Realm {
    pub(crate) fn new(engine: &Rc<Engine>, raw: vm::Realm) -> Realm {
        if let Some(known) = engine.realms.held.borrow().get(&raw).and_then(|known| known.0.upgrade()) {
            return Realm(known);
        }
        let realm = Realm(Rc::new(Root {
            engine: Rc::downgrade(engine),
            raw,
            _handle: Handle::new(&engine.cx, raw.into()),
            declared: RefCell::default(),
            is_first: Cell::new(false),
            is_closed: Cell::new(raw.stops().is_closed.get()),
            last_stop: Cell::new(None),
            tasks: Rc::default(),
            blocked_tasks: Rc::default(),
            _tether: engine.tether.clone(),
        }));
        engine.realms.held.borrow_mut().insert(raw, realm.downgrade());
        realm
    }

    /// Ends the realm, whatever handles to it are left. Its timers and jobs are dropped, and its async host functions
    /// no longer resume it. To use it or a handle that was reached through it is then an error, and its host functions
    /// throw if another realm calls them. Its memory is freed once nothing refers to it.
    ///
    /// This is an error while the runtime is running, and for the runtime's first realm.
    pub fn close(&self) -> Result<()> {
        let engine = self.engine()?;
        if self.0.is_first.get() {
            return Err(Error::misuse("A runtime's first realm cannot be closed: drop the runtime"));
        } else if !engine.is_idle() {
            return Err(Error::misuse("A realm cannot be closed while the runtime is running"));
        }
        self.0.raw.stops().is_closed.set(true);
        self.0.is_closed.set(true);
        self.0.discard_work(&engine);
        Ok(())
    }

    #[inline]
    pub(crate) fn ensure_open(&self) -> Result<()> {
        if self.0.is_closed.get() { Err(Error::misuse("The realm has been closed")) } else { Ok(()) }
    }

    pub(crate) fn downgrade(&self) -> WeakRealm {
        WeakRealm(Rc::downgrade(&self.0))
    }

    /// Drops what its scripts had left to do, along with the work of dropped realms that it may have called.
    pub(crate) fn stop(&self, engine: &Engine, why: Termination) {
        let cx = &*engine.cx;
        let is_stopped = |realm| realm == self.0.raw || engine.realms.find(realm).is_none();
        cx.jobs.discard(is_stopped);
        cx.discard_rejections(is_stopped);
        colobus_builtins::discard_waits(cx, is_stopped);
        colobus_builtins::release_targets(cx);
        timers::discard(cx, self.0.raw);
        self.0.raw.stops().count.update(|count| count.wrapping_add(1));
        engine.realms.last_stop.set(Some(why));
        #[cfg(all(feature = "jit", any(target_arch = "x86_64", target_arch = "aarch64"), unix))]
        if why == Termination::HeapLimit {
            colobus_jit::abandon_compilations(&engine.cx);
        }
        self.0.last_stop.set(Some(why));
        engine.events.notify();
    }

    /// The limit that may have left one of its pending promises with nothing to settle it, once no work is left
    /// that could. Which promise waits for which is not known, only that some have waited across a stop or a realm.
    pub(crate) fn stranding(&self, engine: &Engine, promise: vm::Promise) -> Option<Termination> {
        let stops = self.0.raw.stops();
        if stops.has_foreign_wait.get() {
            let has_work = engine.realms.all().iter().any(|realm| realm.has_work(&engine.cx));
            return engine.realms.last_stop.get().filter(|_| !has_work);
        }
        let is_suspect = promise.predates_stop(self.0.raw) || stops.has_stale_wait.get();
        self.0.last_stop.get().filter(|_| is_suspect && !self.has_work(&engine.cx))
    }

    fn has_work(&self, cx: &Cx) -> bool {
        !cx.jobs.is_empty()
            || timers::has_any(cx, self.0.raw)
            || colobus_builtins::has_waits(cx, self.0.raw)
            || Rc::strong_count(&self.0.tasks) > Rc::strong_count(&self.0.blocked_tasks)
    }
}
