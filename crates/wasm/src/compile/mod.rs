//! Compiling modules, off the script's thread and once for the process.
//!
//! A script that waits for a compilation can be stopped. The compilation cannot, and goes on to its end.

mod outline;
mod polls;
mod rewrite;

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use colobus_threads::Job;
use colobus_vm::{Cx, JsResult, Tracer};
pub use outline::{Import, Kind, Outline};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use rewrite::Shifts;
pub use rewrite::write_number;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wasmtime::{Engine, Module};

use crate::engine::engine;
use crate::interface::errors::COMPILE_ERROR;
use crate::limits;

/// Wasmtime spreads a module's functions over the pool of Rayon's that it is called on. That also keeps a long
/// compilation from holding up the engine's own pool.
static POOL: LazyLock<Result<ThreadPool, String>> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().num_threads(colobus_threads::cores()).stack_size(8 << 20);
    builder.thread_name(|_| "colobus-wasm".into()).build().map_err(|error| error.to_string())
});

static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
static HASHING: LazyLock<RandomState> = LazyLock::new(RandomState::new);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The compilation of some bytes, which may not have ended.
pub struct Compilation {
    pub bytes: Box<[u8]>,
    hash: u64,
    result: OnceLock<Result<Code, String>>,
    listeners: Mutex<Vec<Job>>,
}

pub struct Code {
    pub module: Module,
    pub outline: Outline,
    pub shifts: Shifts,
    /// Tells it from other modules in a stack trace.
    pub digest: u32,
    /// Each function's offset in the machine code, in order, with its index.
    starts: OnceLock<Box<[(usize, u32)]>>,
}

#[derive(Default)]
struct Cache {
    /// Every compilation that is in use.
    all: FxHashMap<u64, Weak<Compilation>>,
    /// The last few, oldest first.
    recent: VecDeque<Arc<Compilation>>,
}

impl Cache {
    /// Gives those that it lets go, to be dropped without the lock.
    fn keep(&mut self, compilation: &Arc<Compilation>) -> Vec<Arc<Compilation>> {
        if compilation.size() > limits::CACHED_BYTES {
            return Vec::new();
        }
        self.recent.retain(|other| !Arc::ptr_eq(other, compilation));
        self.recent.push_back(compilation.clone());
        let mut room = limits::CACHED_BYTES as isize;
        let fitting = self.recent.iter().rev().take(limits::CACHED_MODULES).take_while(|kept| {
            room -= kept.size() as isize;
            room >= 0
        });
        let excess = self.recent.len() - fitting.count();
        self.recent.drain(..excess).collect()
    }
}

impl Compilation {
    /// Finds the compilation of equal bytes, or starts one.
    pub fn start(cx: &Cx, bytes: Vec<u8>) -> JsResult<Arc<Compilation>> {
        let engine = engine(cx)?;
        let pool =
            POOL.as_ref().map_err(|why| COMPILE_ERROR.throw(cx, &format!("No thread can compile: {why}")))?;
        let hash = HASHING.hash_one(&bytes);
        let mut cache = lock(&CACHE);
        let known = cache.all.get(&hash).and_then(Weak::upgrade);
        if let Some(known) = known.as_ref().filter(|known| *known.bytes == *bytes) {
            let _evicted = known.is_done().then(|| cache.keep(known));
            drop(cache);
            return Ok(known.clone());
        }
        let compilation = Arc::new(Compilation {
            bytes: bytes.into(),
            hash,
            result: OnceLock::new(),
            listeners: Mutex::default(),
        });
        cache.all.insert(hash, Arc::downgrade(&compilation));
        drop(cache);
        let wanted = Arc::downgrade(&compilation);
        pool.spawn(move || {
            if let Some(compilation) = wanted.upgrade() {
                compilation.run(engine);
            }
        });
        cx.note_external(compilation.bytes.len());
        Ok(compilation)
    }

    /// Starts one and waits for its end.
    pub fn now(cx: &Cx, bytes: Vec<u8>) -> JsResult<Arc<Compilation>> {
        let compilation = Compilation::start(cx, bytes)?;
        if !compilation.is_done() {
            let thread = std::thread::current();
            compilation.when_done(Box::new(move || thread.unpark()));
        }
        while !compilation.is_done() {
            colobus_builtins::park(cx, None)?;
        }
        compilation.check(cx)?;
        Ok(compilation)
    }

    fn run(self: Arc<Self>, engine: &Engine) {
        let result = catch_unwind(AssertUnwindSafe(|| {
            Code::new(engine, &self.bytes).map_err(|error| error.root_cause().to_string())
        }));
        let result = result.unwrap_or_else(|_| Err("the compiler failed on this module".into()));
        if self.result.get_or_init(|| result).is_ok() {
            let _evicted = lock(&CACHE).keep(&self);
        }
        let listeners = std::mem::take(&mut *lock(&self.listeners));
        for listener in listeners {
            listener();
        }
    }

    pub fn is_done(&self) -> bool {
        self.result.get().is_some()
    }

    /// Calls `listener` at its end, on any thread.
    pub fn when_done(&self, listener: Job) {
        let mut listeners = lock(&self.listeners);
        if self.is_done() { listener() } else { listeners.push(listener) }
    }

    /// Throws if it has failed.
    pub fn check(&self, cx: &Cx) -> JsResult<()> {
        match self.result.get() {
            Some(Err(why)) => Err(COMPILE_ERROR.throw(cx, &format!("Invalid WebAssembly module: {why}"))),
            _ => Ok(()),
        }
    }

    /// Of one that has succeeded.
    pub fn code(&self) -> &Code {
        self.result.get().and_then(|result| result.as_ref().ok()).expect("the compilation was checked")
    }

    pub fn size(&self) -> usize {
        let code = self.result.get().and_then(|result| result.as_ref().ok());
        let image = code.map(|code| code.module.image_range());
        self.bytes.len() + image.map_or(0, |image| image.end.addr() - image.start.addr())
    }

    /// Reports one holder's share of it.
    pub fn count(self: &Arc<Self>, tracer: &mut Tracer<'_>) {
        tracer.count_external(self.size() / Arc::strong_count(self));
    }
}

impl Drop for Compilation {
    fn drop(&mut self) {
        let mut cache = lock(&CACHE);
        if cache.all.get(&self.hash).is_some_and(|entry| entry.strong_count() == 0) {
            cache.all.remove(&self.hash);
        }
    }
}

impl Code {
    fn new(engine: &Engine, bytes: &[u8]) -> wasmtime::Result<Code> {
        let (outline, rewrite) = Outline::read(bytes, || true)?.expect("it is wanted");
        let (rewritten, shifts) = rewrite.apply(bytes)?;
        let module = Module::from_binary(engine, &rewritten)?;
        Ok(Code {
            module,
            outline,
            shifts,
            digest: FxBuildHasher.hash_one(bytes) as u32,
            starts: OnceLock::new(),
        })
    }

    /// The index of the function whose machine code starts at an address, if it is one of this module's.
    pub fn function_at(&self, address: usize) -> Option<u32> {
        let text = self.module.text();
        let offset = address.checked_sub(text.as_ptr().addr()).filter(|&offset| offset < text.len())?;
        let starts = self.starts.get_or_init(|| {
            let mut starts: Box<[_]> =
                self.module.functions().map(|it| (it.offset, it.index.as_u32())).collect();
            starts.sort_unstable();
            starts
        });
        starts.binary_search_by_key(&offset, |&(start, _)| start).ok().map(|found| starts[found].1)
    }
}
