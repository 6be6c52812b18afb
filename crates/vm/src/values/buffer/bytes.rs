//! Checked access to a run of a buffer's bytes.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::SeqCst};

use crate::{Cx, JsResult};

/// Some of a buffer's bytes. Do not hold it while JavaScript runs, which may detach the buffer.
///
/// Another thread may write shared bytes at any time, so no reference to them is lent out.
#[derive(Clone, Copy)]
pub struct Bytes {
    address: *mut u8,
    len: usize,
}

/// Evaluates `$body` with `$int` and `$atomic` as the types of `$size` bytes.
macro_rules! with_width {
    ($size:expr, |$int:ident $(, $atomic:ident)?| $body:expr) => {
        with_width!(@ $size, $body, $int $($atomic)?; 1 u8 AtomicU8, 2 u16 AtomicU16, 4 u32 AtomicU32, 8 u64 AtomicU64)
    };
    (@ $size:expr, $body:expr, $int:ident; $($width:literal $ty:ident $unused:ident),*) => {
        match $size {
            $($width => { type $int = $ty; $body })*
            _ => unreachable!("no element has this size"),
        }
    };
    (@ $size:expr, $body:expr, $int:ident $atomic:ident; $($width:literal $ty:ident $cell:ident),*) => {
        match $size {
            $($width => { type $int = $ty; type $atomic = $cell; $body })*
            _ => unreachable!("no element has this size"),
        }
    };
}

#[inline]
fn widen(int: impl Into<u64>) -> u64 {
    int.into()
}

impl Bytes {
    /// How many to work through between two looks for an interrupt. Any element, and base64's groups, fit evenly.
    pub const STRIDE: usize = 3 << 17;

    pub const EMPTY: Bytes = Bytes { address: std::ptr::dangling_mut::<u64>().cast(), len: 0 };

    /// # Safety
    /// This many initialized bytes are there, and nothing has a reference to them.
    #[inline]
    pub(super) unsafe fn new(address: *mut u8, len: usize) -> Bytes {
        Bytes { address, len }
    }

    #[inline]
    pub(super) fn address(self) -> usize {
        self.address as usize
    }

    #[inline]
    pub fn len(self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Bytes {
        assert!(range.start <= range.end && range.end <= self.len);
        Bytes { address: self.address.wrapping_add(range.start), len: range.len() }
    }

    /// The bytes from `start` on, if there are any.
    #[inline]
    pub fn skip(self, start: usize) -> Bytes {
        self.slice(start.min(self.len)..self.len)
    }

    /// At most the first `len` bytes.
    #[inline]
    pub fn take(self, len: usize) -> Bytes {
        self.slice(0..len.min(self.len))
    }

    #[inline]
    fn place<T>(self, offset: usize) -> *mut T {
        self.slice(offset..offset + size_of::<T>()).address.cast()
    }

    /// The integer of `size` bytes at an offset, in the machine's byte order.
    #[inline]
    pub fn load(self, offset: usize, size: usize) -> u64 {
        // SAFETY: `place` checks the bounds.
        with_width!(size, |Int| widen(unsafe { self.place::<Int>(offset).read_unaligned() }))
    }

    #[inline]
    pub fn store(self, offset: usize, size: usize, bits: u64) {
        // SAFETY: `place` checks the bounds.
        with_width!(size, |Int| unsafe { self.place::<Int>(offset).write_unaligned(bits as Int) })
    }

    /// Atomically replaces an aligned integer by what `change` makes of it, and gives the old one.
    pub fn update(self, offset: usize, size: usize, change: impl Fn(u64) -> Option<u64>) -> u64 {
        with_width!(size, |Int, Atomic| {
            let place = self.place::<Atomic>(offset);
            assert!(place.is_aligned());
            // SAFETY: the place is in bounds and aligned.
            let cell = unsafe { &*place };
            let result = cell.fetch_update(SeqCst, SeqCst, |old| change(widen(old)).map(|new| new as Int));
            widen(result.unwrap_or_else(|old| old))
        })
    }

    /// Stores the same integer of `size` bytes all the way along.
    pub fn fill(self, cx: &Cx, size: usize, bits: u64) -> JsResult<()> {
        for step in cx.steps(0..self.len / size) {
            with_width!(size, |Int| for index in step? {
                // SAFETY: the index is in bounds.
                unsafe { self.address.cast::<Int>().add(index).write_unaligned(bits as Int) }
            });
        }
        Ok(())
    }

    /// Reverses the order of the integers of `size` bytes.
    pub fn reverse(self, cx: &Cx, size: usize) -> JsResult<()> {
        let count = self.len / size;
        for step in cx.steps(0..count / 2) {
            with_width!(size, |Int| for low in step? {
                // SAFETY: both indices are in bounds.
                unsafe {
                    let first = self.address.cast::<Int>();
                    let (lower, upper) = (first.add(low), first.add(count - 1 - low));
                    let moved = lower.read_unaligned();
                    lower.write_unaligned(upper.read_unaligned());
                    upper.write_unaligned(moved);
                }
            });
        }
        Ok(())
    }

    /// The first of some indices, or with `from_end` the last, at which the integer of `size` bytes passes a test.
    #[inline]
    pub fn search(
        self,
        cx: &Cx,
        size: usize,
        indices: Range<usize>,
        from_end: bool,
        test: impl Fn(u64) -> bool,
    ) -> JsResult<Option<usize>> {
        assert!(indices.end <= self.len / size);
        with_width!(size, |Int| {
            // SAFETY: it is given only indices of the range.
            let passes =
                |index| test(widen(unsafe { self.address.cast::<Int>().add(index).read_unaligned() }));
            cx.search_in_steps(indices, from_end, passes, |block| {
                block.fold(false, |any, index| any | passes(index))
            })
        })
    }

    /// Copies as many bytes as both have. They may overlap.
    #[inline]
    pub fn copy_from(self, source: Bytes) {
        // SAFETY: both have this many.
        unsafe { self.address.copy_from(source.address, self.len.min(source.len)) }
    }

    /// Like [`Bytes::copy_from`], for a length that a script chose.
    #[inline]
    pub fn copy_in_strides(self, cx: &Cx, source: Bytes) -> JsResult<()> {
        let (len, is_upwards) = (self.len.min(source.len), self.address > source.address);
        let strides = len.div_ceil(Bytes::STRIDE);
        for stride in 0..strides {
            let start = Bytes::STRIDE * if is_upwards { strides - 1 - stride } else { stride };
            cx.poll()?;
            self.skip(start).take(Bytes::STRIDE).copy_from(source.skip(start));
        }
        Ok(())
    }

    /// Copies in as many bytes as fit.
    pub fn write(self, cx: &Cx, source: &[u8]) -> JsResult<()> {
        self.copy_in_strides(cx, Bytes { address: source.as_ptr().cast_mut(), len: source.len() })
    }

    /// Lends the bytes to `body`.
    ///
    /// # Safety
    /// They are not shared, and nothing else reads or writes them, or detaches their buffer, until it returns.
    pub unsafe fn lend<T>(self, body: impl FnOnce(&mut [u8]) -> T) -> T {
        // SAFETY: they are initialized, and the caller promises the rest.
        body(unsafe { std::slice::from_raw_parts_mut(self.address, self.len) })
    }

    /// Like [`Bytes::to_vec`], for a length that a script chose.
    pub fn try_to_vec(self, cx: &Cx) -> JsResult<Vec<u8>> {
        let mut vector = vec![0; self.len];
        Bytes { address: vector.as_mut_ptr(), len: self.len }.copy_in_strides(cx, self)?;
        Ok(vector)
    }

    pub fn to_vec(self) -> Vec<u8> {
        let mut vector = vec![0; self.len];
        Bytes { address: vector.as_mut_ptr(), len: self.len }.copy_from(self);
        vector
    }
}
