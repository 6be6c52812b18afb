//! A *group* is some instances that need one Wasmtime store, as a cell of the heap.
//!
//! A store frees nothing until it is dropped, so each is as small as it can be, and dies when the collector finds that no
//! wrapper refers to its group. The store holds no value of JavaScript's, only the number of a *slot* in a list that the
//! group traces. So a cycle through an import or an `externref` is a cycle in the heap like any other.
//!
//! - `linking.rs` chooses an instance's group, and `sharing.rs` lets it use what other groups have too.
//! - `references.rs` has the slots, and the wrappers of a store's own objects.
//! - `limits.rs` keeps the heap limit, and `traces.rs` finds its frames for stack traces.
//!
//! A [`Group`] can be given to Wasmtime wherever it wants a store. Nothing that borrows from the store may be held while
//! a script runs, or while the store is asked something else.

mod internals;
mod limits;
mod linking;
mod references;
mod sharing;
mod traces;

use std::cell::{Cell, OnceCell, RefCell, UnsafeCell};
use std::ptr::NonNull;
use std::sync::Arc;

use colobus_vm::{Cx, JsResult, Payload, Trace, Tracer, Value};
pub use internals::FunctionId;
use internals::StoreWords;
pub use references::{Identity, Root, Slot};
use references::{Objects, Slots};
use sharing::Shared;
pub use sharing::{Item, Resident};
pub use traces::Exit;
use wasmtime::{AsContext, AsContextMut, Caller, Instance, Module, Store, StoreContext, StoreContextMut};

use crate::calls::{Functions, failure};
use crate::compile::Compilation;
use crate::engine::engine;
use crate::limits::{INSTANCE_COST, ITEM_COST, MEMORY_COST, STACK_SLACK_BYTES, STORE_COST};
use crate::runtime::Runtime;

#[derive(Clone, Copy)]
pub struct Group(Payload<State>);

pub struct State {
    /// No other group of the runtime has had it.
    pub number: u64,
    runtime: NonNull<Runtime>,
    store: UnsafeCell<Box<Store<Host>>>,
    /// While a module is calling out, what has borrowed the store.
    caller: Cell<Option<NonNull<Caller<'static, Host>>>>,
    /// Found before the first module runs.
    words: OnceCell<StoreWords>,
    slots: Slots,
    objects: Objects,
    shared: Shared,
    pub functions: Functions,
    /// That of each instance.
    modules: RefCell<Vec<Arc<Compilation>>>,
    /// What the store holds, but for the memories that have wrappers.
    bytes: Cell<usize>,
}

impl Trace for State {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.slots.trace(tracer);
        tracer.count_external(self.bytes.get());
        for module in self.modules.borrow().iter() {
            module.count(tracer);
        }
    }
}

/// How a store finds its owners.
pub struct Host {
    cx: NonNull<Cx>,
    group: Option<Group>,
}

// SAFETY: a store is used only by the thread that has its runtime.
unsafe impl Send for Host {}

impl Host {
    #[inline]
    pub fn owners<'a>(&self) -> (&'a Cx, Group) {
        // SAFETY: the runtime is boxed, and outlives each use of its stores. A payload does not move.
        (unsafe { self.cx.as_ref() }, self.group.expect("it is set as the group is made"))
    }
}

impl Group {
    pub fn new(cx: &Cx) -> JsResult<Group> {
        let mut store = Box::new(Store::new(engine(cx)?, Host { cx: cx.into(), group: None }));
        store.limiter(|host| host);
        cx.set_foreign_sites(traces::sites);
        let runtime = Runtime::of(cx);
        let number = runtime.groups_made.replace(runtime.groups_made.get() + 1);
        cx.note_external(STORE_COST);
        let slots = Slots::new(cx);
        let mut group = Group(cx.new_payload(|| State {
            number,
            runtime: runtime.into(),
            store: UnsafeCell::new(store),
            caller: Cell::new(None),
            words: OnceCell::new(),
            slots,
            objects: Objects::default(),
            shared: Shared::default(),
            functions: Functions::default(),
            modules: RefCell::default(),
            bytes: Cell::new(STORE_COST),
        }));
        group.as_context_mut().data_mut().group = Some(group);
        Ok(group)
    }

    #[inline]
    fn runtime(&self) -> &Runtime {
        // SAFETY: an extension stays where it is for as long as its runtime lives.
        unsafe { self.runtime.as_ref() }
    }

    pub fn is_live(self, tracer: &Tracer<'_>) -> bool {
        tracer.is_live(self.0.erase())
    }

    pub fn instance_count(self) -> usize {
        self.modules.borrow().len()
    }

    fn object_heap_bytes(self) -> usize {
        // SAFETY: as for `as_context_mut`.
        unsafe {
            match self.caller.get() {
                Some(caller) => caller.as_ref().gc_heap_capacity(),
                None => (*self.store.get()).gc_heap_capacity(),
            }
        }
    }

    /// Counts memory that the store will hold until it dies.
    pub fn charge(self, cx: &Cx, bytes: usize) -> JsResult<()> {
        cx.reserve(bytes)?;
        cx.note_external(bytes);
        self.bytes.update(|held| held + bytes);
        Ok(())
    }

    /// Makes an instance, and runs its start function.
    pub fn instantiate(
        self,
        cx: &Cx,
        module: &Arc<Compilation>,
        imports: &[wasmtime::Extern],
    ) -> JsResult<Instance> {
        let code = module.code();
        self.charge(
            cx,
            INSTANCE_COST + code.outline.items * ITEM_COST + code.outline.memories * MEMORY_COST,
        )?;
        self.modules.borrow_mut().push(module.clone());
        self.functions.bridges.are_copied.update(|are_copied| are_copied || code.outline.reads_tables);
        self.prepare(cx)?;
        let flag = Runtime::of(cx).stop_flag(cx)?;
        self.enter(cx, || flag.offer(|| Instance::new(self, &code.module, imports)))
    }

    /// Makes an instance of one of this crate's own modules, which runs nothing.
    fn instantiate_inert(self, cx: &Cx, module: &Module) -> JsResult<Instance> {
        if let Some(words) = self.words.get() {
            words.set_stack_limit(cx.machine.limit());
        }
        Instance::new(self, module, &[]).map_err(|error| failure::throw(cx, self, error))
    }

    /// Comes before any of its code runs.
    pub fn prepare(self, cx: &Cx) -> JsResult<()> {
        if self.words.get().is_none() {
            let words = StoreWords::find(cx, self)?;
            self.words.get_or_init(|| words);
        }
        Ok(())
    }

    /// Runs the code of a group that is prepared.
    #[inline(always)]
    pub fn enter<T>(self, cx: &Cx, run: impl FnOnce() -> wasmtime::Result<T>) -> JsResult<T> {
        self.try_enter(cx, run)?.map_err(|error| failure::throw(cx, self, error))
    }

    /// Like [`Group::enter`], but leaves the code's own failure to the caller.
    #[inline(always)]
    pub fn try_enter<T>(
        self,
        cx: &Cx,
        run: impl FnOnce() -> wasmtime::Result<T>,
    ) -> JsResult<wasmtime::Result<T>> {
        self.catch_up(cx)?;
        self.words.get().expect("it is prepared").set_stack_limit(cx.machine.limit() + STACK_SLACK_BYTES);
        let result = run();
        self.publish(cx)?;
        Ok(result)
    }

    /// Does the work of a host function, which may run scripts.
    #[inline(always)]
    pub fn leave(
        mut caller: Caller<'_, Host>,
        work: impl FnOnce(&Cx, Group) -> wasmtime::Result<()>,
    ) -> wasmtime::Result<()> {
        /// Undoes the loan, even if the work panics.
        struct Loan<'a>(&'a Exit, Option<NonNull<Caller<'static, Host>>>);
        impl Drop for Loan<'_> {
            #[inline]
            fn drop(&mut self) {
                let Loan(exit, caller) = *self;
                exit.group.caller.set(caller);
                exit.group.runtime().innermost_exit.set(exit.outer);
            }
        }

        let (cx, group) = caller.data().owners();
        let innermost = &group.runtime().innermost_exit;
        let stretch = group.words.get().expect("it is prepared").last_stretch();
        let exit = Exit { group, frame: cx.frame_address(), stretch, outer: innermost.get() };
        innermost.set(Some((&exit).into()));
        let _loan = Loan(&exit, group.caller.replace(Some(NonNull::from(&mut caller).cast())));
        group.publish(cx).map_err(failure::uncatchable)?;
        let result = work(cx, group);
        group.catch_up(cx).map_err(failure::uncatchable)?;
        result
    }

    /// The index of one of its instances' own functions.
    pub fn function_index(self, func: wasmtime::Func) -> Option<u32> {
        let address = internals::code_address(self, func);
        self.modules.borrow().iter().rev().find_map(|module| module.code().function_at(address))
    }
}

impl std::ops::Deref for Group {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.0
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Group) -> bool {
        self.0.address() == other.0.address()
    }
}

impl Trace for Group {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        Value::cell(self.0).trace(tracer);
    }
}

impl AsContext for Group {
    type Data = Host;

    #[inline]
    fn as_context(&self) -> StoreContext<'_, Host> {
        // SAFETY: as for `as_context_mut`.
        unsafe {
            match self.caller.get() {
                Some(caller) => caller.as_ref().as_context(),
                None => (*self.store.get()).as_context(),
            }
        }
    }
}

impl AsContextMut for Group {
    #[inline]
    fn as_context_mut(&mut self) -> StoreContextMut<'_, Host> {
        // SAFETY: a context lasts for one call to Wasmtime. If that calls back, it is through `leave`, which lends the store
        // on, or to the limiter, which does not use it.
        unsafe {
            match self.caller.get() {
                Some(mut caller) => caller.as_mut().as_context_mut(),
                None => (*self.store.get()).as_context_mut(),
            }
        }
    }
}
