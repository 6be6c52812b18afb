//! References between a store and the heap, in both directions.
//!
//! A store names a value by its [`Slot`]. An `externref`'s slot is emptied after Wasmtime has collected the reference.
//!
//! A wrapper of one of the store's objects roots it, and is found again through a weak table. Wasmtime moves objects, and
//! does not say when. So the table comes with a *canary*, a reference that is garbage from the start: once that has been
//! dropped, the addresses are stale.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use colobus_vm::{Cx, Field, Gc, GcVec, JsResult, List, Object, Trace, Tracer, Value};
use rustc_hash::FxHashMap;
use wasmtime::{AnyRef, AsContextMut, ExnRef, ExternRef, OwnedRooted, RootScope, Rooted};

use super::Group;
use crate::calls::failure::OrThrow;
use crate::limits::HOST_GROWTH_BYTES;

#[derive(Clone, Copy)]
pub struct Slot(u32);

pub struct Slots {
    values: Field<Gc<List<Value>>>,
    empty: RefCell<Vec<Slot>>,
    /// Those that Wasmtime has let go, and that still have their values.
    released: Arc<Released>,
    /// The least that the heap has held since the store was last collected for its sake.
    heap_bytes: Cell<usize>,
}

#[derive(Default)]
struct Released(Mutex<Vec<Slot>>);

impl Released {
    fn lock(&self) -> MutexGuard<'_, Vec<Slot>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slots {
    pub fn new(cx: &Cx) -> Slots {
        Slots {
            values: Field::new(cx.empty_list()),
            empty: RefCell::default(),
            released: Arc::default(),
            heap_bytes: Cell::new(usize::MAX),
        }
    }
}

impl Trace for Slots {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        let values = self.values.get();
        Value::cell(values).trace(tracer);
        tracer.count_external(values.len() * REFERENCE_COST);
    }
}

/// What Wasmtime allocates for an `externref`, outside its heap of objects.
const REFERENCE_COST: usize = 64;

/// The contents of an `externref`.
struct Tenant {
    slot: Slot,
    released: Arc<Released>,
}

impl Drop for Tenant {
    fn drop(&mut self) {
        self.released.lock().push(self.slot);
    }
}

pub enum Root {
    Object(OwnedRooted<AnyRef>),
    Exception(OwnedRooted<ExnRef>),
}

/// One of a store's objects with its wrapper, which owns this.
pub struct Identity {
    pub root: Root,
    wrapper: Cell<Option<Object>>,
}

impl Identity {
    pub fn new(root: Root) -> Rc<Identity> {
        Rc::new(Identity { root, wrapper: Cell::new(None) })
    }

    /// Forgets a wrapper that is dead, and says whether it is alive.
    pub fn sweep(&self, tracer: &Tracer<'_>) -> bool {
        let is_live =
            |wrapper: &Object| Value::from(*wrapper).as_cell().is_some_and(|cell| tracer.is_live(cell));
        self.wrapper.set(self.wrapper.get().filter(is_live));
        self.wrapper.get().is_some()
    }
}

impl Root {
    fn address(&self, group: Group) -> u32 {
        let address = match self {
            Root::Object(object) => object.to_raw(group),
            Root::Exception(exception) => exception.to_raw(group),
        };
        address.expect("an owned root lasts")
    }
}

#[derive(Default)]
pub struct Objects {
    by_address: RefCell<FxHashMap<u32, Weak<Identity>>>,
    canary: RefCell<std::sync::Weak<()>>,
    /// The exception that a script last threw into the store. It may have properties, and is likely to come out again.
    last_thrown: Cell<Option<Slot>>,
}

impl Group {
    /// Keeps a value for as long as the group lives.
    pub fn keep(self, cx: &Cx, value: Value) -> JsResult<Slot> {
        let empty = self.slots.empty.borrow_mut().pop();
        if let Some(slot) = empty {
            self.fill(cx, slot, value);
            return Ok(slot);
        }
        let mut values = GcVec::from(self.slots.values.get());
        let slot = Slot(values.len() as u32);
        cx.note_external(REFERENCE_COST);
        values.push(cx, value)?;
        self.slots.values.set(&cx.heap, self.0, values.into_list());
        Ok(slot)
    }

    #[inline]
    pub fn kept(self, slot: Slot) -> Value {
        self.slots.values.get().at(slot.0 as usize)
    }

    pub fn fill(self, cx: &Cx, slot: Slot, value: Value) {
        self.slots.values.get().set(cx, slot.0 as usize, value);
    }

    pub fn keep_as_last_thrown(self, cx: &Cx, exception: Value) -> JsResult<()> {
        match self.objects.last_thrown.get() {
            Some(slot) => self.fill(cx, slot, exception),
            None => self.objects.last_thrown.set(Some(self.keep(cx, exception)?)),
        }
        Ok(())
    }

    pub fn new_extern(self, cx: &Cx, value: Value) -> JsResult<Rooted<ExternRef>> {
        self.release_values(cx)?;
        let tenant = Tenant { slot: self.keep(cx, value)?, released: self.slots.released.clone() };
        ExternRef::new(self, tenant).or_throw(cx, self)
    }

    /// The value, unless the reference is to one of the store's own objects.
    pub fn extern_value(self, reference: Rooted<ExternRef>) -> Option<Value> {
        let tenant = reference.data(&self).expect("it is rooted")?.downcast_ref::<Tenant>()?;
        Some(self.kept(tenant.slot))
    }

    /// Wasmtime does not know how large a value is, so the growth of the engine's heap must start its collections too.
    fn release_values(mut self, cx: &Cx) -> JsResult<()> {
        let held = cx.heap.old_bytes() + cx.heap.young_bytes();
        let least = self.slots.heap_bytes.get().min(held);
        // Its time is then in proportion to the growth.
        let allowed = HOST_GROWTH_BYTES.max(self.slots.values.get().len() * REFERENCE_COST);
        let is_due = held - least > allowed.max(self.object_heap_bytes());
        self.slots.heap_bytes.set(if is_due { held } else { least });
        if is_due {
            self.as_context_mut().gc(None).or_throw(cx, self)?;
        }
        let released = std::mem::take(&mut *self.slots.released.lock());
        for &slot in &released {
            self.fill(cx, slot, Value::UNDEFINED);
        }
        self.slots.empty.borrow_mut().extend(released);
        Ok(())
    }

    /// The wrapper of the object with this root, if it has one.
    pub fn wrapper_of(self, cx: &Cx, root: &Root) -> JsResult<Option<Object>> {
        self.refresh_addresses(cx)?;
        let identity = self.objects.by_address.borrow().get(&root.address(self)).and_then(Weak::upgrade);
        Ok(identity.and_then(|identity| identity.wrapper.get()))
    }

    pub fn set_wrapper(self, cx: &Cx, identity: &Rc<Identity>, wrapper: Object) -> JsResult<()> {
        self.refresh_addresses(cx)?;
        cx.note_external(size_of::<Identity>() + REFERENCE_COST);
        identity.wrapper.set(Some(wrapper));
        self.runtime().identities.push(Rc::downgrade(identity));
        self.objects.by_address.borrow_mut().insert(identity.root.address(self), Rc::downgrade(identity));
        Ok(())
    }

    fn refresh_addresses(self, cx: &Cx) -> JsResult<()> {
        if self.objects.canary.borrow().strong_count() > 0 {
            return Ok(());
        }
        let canary = Arc::new(());
        let watcher = Arc::downgrade(&canary);
        ExternRef::new(RootScope::new(self), canary).or_throw(cx, self)?;
        self.objects.canary.replace(watcher);
        let stale = self.objects.by_address.take().into_values();
        let alive = stale.filter_map(|identity| identity.upgrade()).filter(|it| it.wrapper.get().is_some());
        self.objects
            .by_address
            .replace(alive.map(|it| (it.root.address(self), Rc::downgrade(&it))).collect());
        Ok(())
    }
}
