//! The pages of a memory. They never move or shrink, and last as long as any store or buffer that has them.

use std::cell::Cell;
use std::io;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use colobus_os::Pages;
use rustc_hash::{FxBuildHasher, FxHashMap};
use wasmtime::{LinearMemory, MemoryCreator, MemoryType};

use crate::limits::{GUARD_BYTES, PAGE_BYTES, RESERVED_BYTES};

pub struct Linear(Pages);

/// Wasmtime tells only the address of a memory that it has made.
static BY_ADDRESS: Mutex<FxHashMap<usize, Weak<Linear>>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));

fn by_address() -> MutexGuard<'static, FxHashMap<usize, Weak<Linear>>> {
    BY_ADDRESS.lock().unwrap_or_else(PoisonError::into_inner)
}

thread_local! {
    /// What the next memory that Wasmtime makes on this thread is to be, and its size.
    static OFFERED: Cell<Option<(Arc<Linear>, usize)>> = const { Cell::new(None) };
    /// That of the runtime which is making an instance.
    static FLAG: Cell<Option<Arc<Linear>>> = const { Cell::new(None) };
}

/// The memory whose first byte tells a runtime's modules to stop.
#[derive(Clone)]
pub struct StopFlag(Arc<Linear>);

impl StopFlag {
    pub fn new() -> io::Result<StopFlag> {
        Linear::new(PAGE_BYTES).map(StopFlag)
    }

    pub fn set(&self, is_raised: bool) {
        // SAFETY: the page is committed, and modules only load from it, atomically.
        unsafe { AtomicU8::from_ptr(self.0.base()) }.store(is_raised.into(), Ordering::Relaxed);
    }

    /// Has the instance that `instantiate` makes poll this flag.
    pub fn offer<T>(&self, instantiate: impl FnOnce() -> T) -> T {
        FLAG.set(Some(self.0.clone()));
        let result = instantiate();
        FLAG.take();
        result
    }
}

impl Linear {
    pub fn new(size: usize) -> io::Result<Arc<Linear>> {
        let linear = Arc::new(Linear(Pages::reserve(GUARD_BYTES + RESERVED_BYTES + GUARD_BYTES)?));
        linear.extend(0, size)?;
        by_address().insert(linear.base().addr(), Arc::downgrade(&linear));
        Ok(linear)
    }

    pub fn at(base: *mut u8) -> Arc<Linear> {
        let found = by_address().get(&base.addr()).and_then(Weak::upgrade);
        found.expect("every memory comes from the creator")
    }

    fn base(&self) -> *mut u8 {
        (self.0.base() + GUARD_BYTES) as *mut u8
    }

    pub fn bytes(&self, size: usize) -> NonNull<[u8]> {
        NonNull::slice_from_raw_parts(NonNull::new(self.base()).expect("it is mapped"), size)
    }

    pub fn extend(&self, from: usize, to: usize) -> io::Result<()> {
        if to > RESERVED_BYTES {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        if from < to { self.0.commit(GUARD_BYTES + from..GUARD_BYTES + to) } else { Ok(()) }
    }

    /// Has the one memory that `instantiate` makes be this one, which has been extended to `size`.
    pub fn offer<T>(self: &Arc<Self>, size: usize, instantiate: impl FnOnce() -> T) -> T {
        OFFERED.set(Some((self.clone(), size)));
        let result = instantiate();
        OFFERED.take();
        result
    }
}

impl Drop for Linear {
    fn drop(&mut self) {
        by_address().remove(&self.base().addr());
    }
}

/// A memory as one store knows it. Others may know it to be larger.
struct Window {
    linear: Arc<Linear>,
    size: usize,
}

// SAFETY: the first `size` bytes are committed, and all the addresses that code can reach are reserved.
unsafe impl LinearMemory for Window {
    fn byte_size(&self) -> usize {
        self.size
    }

    fn byte_capacity(&self) -> usize {
        RESERVED_BYTES
    }

    fn grow_to(&mut self, size: usize) -> wasmtime::Result<()> {
        self.linear.extend(self.size, size)?;
        self.size = size;
        Ok(())
    }

    fn as_ptr(&self) -> *mut u8 {
        self.linear.base()
    }
}

pub struct Creator;

// SAFETY: the engine is configured with the same reservation and guard. A memory that is offered is not zeroed, but only
// a module that does nothing with it defines it. No load from the flag faults, so it does not matter that several of a store's
// memories have its addresses.
unsafe impl MemoryCreator for Creator {
    fn new_memory(
        &self,
        ty: MemoryType,
        minimum: usize,
        _maximum: Option<usize>,
        reserved: Option<usize>,
        guard: usize,
    ) -> Result<Box<dyn LinearMemory>, String> {
        assert!(reserved.unwrap_or(0) <= RESERVED_BYTES && guard <= GUARD_BYTES);
        if ty.is_shared() {
            return Ok(Box::new(Window {
                linear: FLAG.take().expect("the flag was offered"),
                size: PAGE_BYTES,
            }));
        }
        let (linear, size) = match OFFERED.take() {
            Some(offered) => offered,
            None => {
                (Linear::new(minimum).map_err(|error| format!("cannot allocate a memory: {error}"))?, minimum)
            }
        };
        Ok(Box::new(Window { linear, size }))
    }
}
