//! The state of one runtime, which one thread uses at a time.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;

use colobus_abi::value::NOT_CELL_MASK;
use colobus_gc::{Gc, Heap, Trace, Tracer};
use rustc_hash::FxHashMap;

use crate::frame::{Frame, JsStack};
use crate::fuse::RuntimeFuses;
use crate::heap::{Handles, List};
use crate::ic::Caches;
use crate::interrupt::{InterruptHandle, Termination};
use crate::journal::Journal;
use crate::key::Names;
use crate::shape::Shapes;
use crate::string::Atoms;
use crate::{Jit, JsResult, JsString, Library, Options, Realm, Throw, Value, limits};

/// State that a part of the library keeps for the whole runtime. It is a root.
pub trait Extension: Any + Trace {
    /// Drops weak references to cells that are not live.
    fn sweep_weak(&self, _tracer: &Tracer<'_>) {}
}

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

/// A runtime. Compiled code keeps a pointer to it in a register, so it is always boxed, and the
/// fields that such code reads most come first.
#[repr(C)]
pub struct Cx {
    /// Calls and loops compare the JS stack with this. An interrupt raises it above any address.
    pub(crate) stack_limit: AtomicUsize,
    /// A constant too wide for an instruction to hold.
    pub(crate) not_cell_mask: u64,
    /// The innermost frame, whenever Rust is running.
    pub(crate) frame: Cell<Option<Frame>>,
    /// Where compiled code continues the thread's own stack for a runtime call.
    pub(crate) machine_stack: Cell<usize>,
    pub(crate) exception: Cell<Option<Value>>,
    pub(crate) empty_list: Cell<Option<Gc<List<Value>>>>,
    pub(crate) random_state: Cell<u64>,
    /// For the JIT's own use: the addresses of its thunks, and its counters.
    pub jit_words: [Cell<usize>; 16],
    pub heap: Heap,
    pub(crate) unit_strings: [Cell<Option<JsString>>; 256],
    pub(crate) caches: Caches,
    pub(crate) stack: JsStack,
    /// The top of the thread's stack as of the outermost entry, or zero outside any.
    pub(crate) machine_stack_base: Cell<usize>,
    machine_stack_limit: Cell<usize>,
    /// The thread that last entered, and the floor of its stack, which is slow to ask for.
    thread: Cell<Option<(std::thread::ThreadId, Option<usize>)>>,
    pub(crate) termination: Cell<Option<Termination>>,
    pub(crate) interrupts: InterruptHandle,
    pub(crate) atoms: Atoms,
    pub(crate) names: Names,
    pub(crate) fuses: RuntimeFuses,
    pub(crate) shapes: Shapes,
    pub(crate) next_hash: Cell<u32>,
    pub(crate) hash_seed: Cell<u64>,
    pub(crate) handles: Rc<Handles>,
    /// What unfinished string builders hold outside the heap.
    pub(crate) builder_bytes: Rc<Cell<usize>>,
    /// The small, empty buffer of the last string builder to finish, for the next.
    pub(crate) spare_text: Cell<Vec<u8>>,
    pub(crate) jobs: RefCell<VecDeque<Job>>,
    pub(crate) extensions: RefCell<FxHashMap<TypeId, Rc<dyn Extension>>>,
    pub(crate) library: &'static Library,
    pub(crate) jit: OnceCell<Box<dyn Jit>>,
    pub(crate) slow_counts: crate::compiled::SlowCounts,
    pub(crate) journal: Option<Box<Journal>>,
    pub options: Options,
}

impl Cx {
    pub fn new(options: &Options, library: &'static Library) -> io::Result<Box<Cx>> {
        let stack = JsStack::new(options.stack_bytes)?;
        let seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        let mut cx = Box::new(Cx {
            stack_limit: AtomicUsize::new(stack.limit()),
            not_cell_mask: NOT_CELL_MASK,
            frame: Cell::new(None),
            machine_stack: Cell::new(0),
            exception: Cell::new(None),
            empty_list: Cell::new(None),
            random_state: Cell::new(seed | 1),
            jit_words: Default::default(),
            heap: Heap::new(colobus_gc::Config { limit: options.heap_limit, stress: options.gc_stress })?,
            unit_strings: [const { Cell::new(None) }; 256],
            caches: Caches::new(),
            stack,
            machine_stack_base: Cell::new(0),
            machine_stack_limit: Cell::new(0),
            thread: Cell::new(None),
            termination: Cell::new(None),
            interrupts: InterruptHandle::default(),
            atoms: Atoms::default(),
            names: Names::default(),
            fuses: RuntimeFuses::default(),
            shapes: Shapes::default(),
            next_hash: Cell::new(0),
            hash_seed: Cell::new(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 1) | 1),
            handles: Rc::default(),
            builder_bytes: Rc::default(),
            spare_text: Cell::default(),
            jobs: RefCell::default(),
            extensions: RefCell::default(),
            library,
            jit: OnceCell::new(),
            slow_counts: Default::default(),
            journal: None,
            options: options.clone(),
        });
        cx.interrupts = InterruptHandle::new(&cx.stack_limit);
        cx.journal = options
            .journal
            .map(|detail| Journal::new(detail, cx.interrupt_handle()))
            .transpose()?
            .map(Box::new);
        cx.enter(|cx| {
            cx.empty_list.set(Some(List::with_capacity(cx, 0)));
            cx.intern_unit_strings();
        });
        Ok(cx)
    }

    /// Runs `body` with the heap usable. Values that outlive it must be kept in a [`crate::Handle`].
    pub fn enter<T>(&self, body: impl FnOnce(&Cx) -> T) -> T {
        /// Restores the state from before the entry, even if the body panics.
        struct Exit<'a>(&'a Cx, usize, Option<Frame>);

        impl Drop for Exit<'_> {
            fn drop(&mut self) {
                self.0.machine_stack_base.set(self.1);
                self.0.frame.set(self.2);
                self.0.journal().filter(|_| self.1 == 0).inspect(|journal| journal.sampler.pause());
            }
        }

        /// Keeps the body's locals below the recorded base.
        #[inline(never)]
        fn below<T>(cx: &Cx, body: impl FnOnce(&Cx) -> T) -> T {
            body(cx)
        }

        let exit = Exit(self, self.machine_stack_base.get(), self.frame.get());
        if exit.1 == 0 {
            self.take_stack_bounds(colobus_gc::stack_pointer());
            self.journal().inspect(|journal| journal.sampler.resume());
            if self.termination.take() == Some(Termination::HeapLimit) {
                self.recover_from_heap_limit();
            }
        }
        below(self, body)
    }

    /// Frees what filled the heap. New frames would start with what the old ones left, and could keep it alive.
    #[cold]
    #[inline(never)]
    fn recover_from_heap_limit(&self) {
        scrub_machine_stack();
        self.stack.scrub();
        self.heap.collect(self, colobus_gc::Collection::Major);
    }

    fn take_stack_bounds(&self, base: usize) {
        let id = std::thread::current().id();
        let known = self.thread.get().filter(|&(last, _)| last == id);
        let floor = known.map_or_else(colobus_gc::thread_stack_floor, |(_, floor)| floor);
        self.thread.set(Some((id, floor)));
        // On a stack that the system does not know, such as a coroutine's, assume little.
        let floor = floor.filter(|&floor| floor < base).unwrap_or(base - limits::UNKNOWN_MACHINE_STACK_BYTES);
        let floor = floor.max(base.saturating_sub(limits::MAX_MACHINE_STACK_BYTES));
        self.machine_stack_base.set(base);
        self.machine_stack_limit.set(floor + limits::MACHINE_STACK_SLACK_BYTES);
    }

    /// The address below which recursion in Rust must stop.
    #[inline]
    pub fn machine_stack_limit(&self) -> usize {
        self.machine_stack_limit.get()
    }

    /// Whether the thread's stack has this much room left.
    pub fn has_stack(&self, bytes: usize) -> bool {
        colobus_gc::stack_pointer().saturating_sub(bytes) >= self.machine_stack_limit()
    }

    /// Every recursion whose depth a script chooses calls this.
    #[inline]
    pub fn check_stack(&self) -> JsResult<()> {
        if colobus_gc::stack_pointer() < self.machine_stack_limit() {
            Err(self.throw_stack_overflow())
        } else {
            Ok(())
        }
    }

    pub fn throw(&self, exception: Value) -> Throw {
        // Compiled handlers know termination by there being no exception.
        self.exception.set(Some(exception).filter(|_| self.termination.get().is_none()));
        Throw
    }

    /// Takes the pending exception, unless the script is being terminated, which nothing catches.
    pub fn catch(&self, _thrown: Throw) -> JsResult<Value> {
        match self.termination.get() {
            Some(_) => Err(Throw),
            None => Ok(self.exception.take().expect("an exception is pending")),
        }
    }

    /// This runtime's instance of an extension, made on first use.
    pub fn extension<T: Extension + Default>(&self) -> Rc<T> {
        let mut extensions = self.extensions.borrow_mut();
        let extension: Rc<dyn Any> =
            extensions.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        extension.downcast().expect("extensions are filed under their type")
    }

    pub fn enqueue_job(&self, run: fn(&Cx, [Value; 3]) -> JsResult<()>, arguments: [Value; 3]) {
        self.heap.note_external(size_of::<Job>());
        self.jobs.borrow_mut().push_back(Job { run, arguments, realm: self.realm() });
    }

    /// Runs jobs until there are none, or one throws.
    pub fn run_jobs(&self) -> JsResult<()> {
        loop {
            self.poll()?;
            let Some(job) = self.jobs.borrow_mut().pop_front() else { return Ok(()) };
            self.in_realm(job.realm, || (job.run)(self, job.arguments))?;
        }
    }

    pub fn has_jobs(&self) -> bool {
        !self.jobs.borrow().is_empty()
    }

    /// Drops the jobs of a script that was stopped.
    pub fn discard_jobs(&self) {
        self.jobs.take();
    }

    /// A number in `[0, 1)`, by xorshift64*.
    pub fn random(&self) -> f64 {
        let mut state = self.random_state.get();
        state ^= state >> 12;
        state ^= state << 25;
        state ^= state >> 27;
        self.random_state.set(state);
        (state.wrapping_mul(crate::compiled::layout::RANDOM_MULTIPLIER) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A random odd multiplier, so that a script cannot choose keys that collide.
    #[inline]
    pub fn hash_seed(&self) -> u64 {
        self.hash_seed.get()
    }

    /// A well-spread, non-zero number for something that is hashed by identity.
    pub(crate) fn fresh_hash(&self) -> u32 {
        self.next_hash.set(self.next_hash.get().wrapping_add(0x9e37_79b9));
        self.next_hash.get().max(1)
    }
}

#[inline(never)]
fn scrub_machine_stack() {
    std::hint::black_box(&mut [0u8; limits::MACHINE_STACK_SLACK_BYTES / 2]);
}

impl Drop for Cx {
    fn drop(&mut self) {
        self.interrupts.detach();
    }
}
