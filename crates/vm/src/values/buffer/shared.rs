//! Memory that runtimes on several threads can have at once.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use super::Bytes;

/// It is allocated at its greatest length, so growing never moves it.
pub struct SharedBlock {
    address: usize,
    layout: Layout,
    len: AtomicUsize,
    max_len: Option<usize>,
    waiters: Mutex<BTreeMap<usize, VecDeque<Arc<Waiter>>>>,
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
            layout,
            len: len.into(),
            max_len,
            waiters: Mutex::default(),
        })
    }

    /// The memory that it takes. Most of a small one's is this record, and what the allocator adds to both.
    pub(super) fn footprint(&self) -> usize {
        self.layout.size() + size_of::<SharedBlock>() + 96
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
        // SAFETY: `new` allocated it with this layout.
        unsafe { dealloc(self.address as *mut u8, self.layout) }
    }
}
