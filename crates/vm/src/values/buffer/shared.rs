//! Memory that runtimes on several threads can have at once.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use super::Bytes;

/// It is allocated at its greatest length, so growing never moves it.
pub struct SharedBlock {
    address: usize,
    owner: Owner,
    len: AtomicUsize,
    max_len: Option<usize>,
    waiters: Arc<Mutex<BTreeMap<usize, VecDeque<Arc<Waiter>>>>>,
}

enum Owner {
    Allocator(Layout),
    Foreign { _keeper: Arc<dyn Any + Send + Sync> },
}

/// A call of `Atomics.wait` or `Atomics.waitAsync`.
pub struct Waiter {
    pub is_notified: AtomicBool,
    pub waker: Waker,
}

impl SharedBlock {
    pub(super) fn new(len: usize, max_len: Option<usize>) -> Option<SharedBlock> {
        let layout = Layout::array::<u64>(max_len.unwrap_or(len) / 8 + 1).ok()?;
        // SAFETY: the size is not zero.
        let address = unsafe { alloc_zeroed(layout) } as usize;
        (address != 0).then(|| SharedBlock {
            address,
            owner: Owner::Allocator(layout),
            len: len.into(),
            max_len,
            waiters: Arc::default(),
        })
    }

    /// A block of fixed size over bytes that `keeper` owns, and that do not count against the heap limit. It has the
    /// waiters of `shorter`, an earlier block with the same start.
    ///
    /// # Safety
    /// The bytes are initialized, writable and aligned for the widest element, until `keeper` is dropped. They are no more
    /// than a buffer may have.
    pub unsafe fn foreign(
        bytes: NonNull<[u8]>,
        keeper: Arc<dyn Any + Send + Sync>,
        shorter: Option<&SharedBlock>,
    ) -> SharedBlock {
        SharedBlock {
            address: bytes.as_ptr().cast::<u8>() as usize,
            owner: Owner::Foreign { _keeper: keeper },
            len: bytes.len().into(),
            max_len: None,
            waiters: shorter.map(|shorter| shorter.waiters.clone()).unwrap_or_default(),
        }
    }

    /// The memory that it takes. Most of a small one's is this record, and what the allocator adds to both.
    pub(super) fn footprint(&self) -> usize {
        let bytes = match self.owner {
            Owner::Allocator(layout) => layout.size(),
            Owner::Foreign { .. } => 0,
        };
        bytes + size_of::<SharedBlock>() + 160
    }

    pub(super) fn max_len(&self) -> Option<usize> {
        self.max_len
    }

    pub(super) fn bytes(&self) -> Bytes {
        // SAFETY: the length never passes what was allocated.
        unsafe { Bytes::new(self.address as *mut u8, self.len.load(Ordering::SeqCst)) }
    }

    /// Returns whether `len` was between the length and the greatest length.
    pub fn grow(&self, len: usize) -> bool {
        self.max_len.is_some_and(|max| len <= max) && self.len.fetch_max(len, Ordering::SeqCst) <= len
    }

    /// Who waits on each byte offset, earliest first. The lock is the specification's critical section.
    pub fn waiters(&self) -> MutexGuard<'_, BTreeMap<usize, VecDeque<Arc<Waiter>>>> {
        self.waiters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for SharedBlock {
    fn drop(&mut self) {
        if let Owner::Allocator(layout) = self.owner {
            // SAFETY: `new` allocated it with this layout.
            unsafe { dealloc(self.address as *mut u8, layout) }
        }
    }
}
