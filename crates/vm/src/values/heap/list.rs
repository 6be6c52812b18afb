//! Cells that hold a run of values, doubles or bytes.

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

use colobus_abi::cell::kind;
use colobus_abi::layout;
use colobus_gc::{Field, Gc, Header, size_class};

use crate::{Cx, JsResult, Tagged, Value, limits, range_error, tuning};

/// What a [`List`] can hold.
pub trait Item: Copy + 'static {
    const KIND: u32;
}

impl Item for Value {
    const KIND: u32 = kind::VALUES;
}

impl Item for f64 {
    const KIND: u32 = kind::RAW;
}

impl Item for u64 {
    const KIND: u32 = kind::RAW;
}

impl Item for u8 {
    const KIND: u32 = kind::RAW;
}

/// The items follow this header. Only the first `len` are initialized or traced.
#[repr(C)]
pub struct List<T> {
    header: Header,
    pub(crate) len: Cell<u32>,
    pub(crate) capacity: u32,
    items: [Field<T>; 0],
}

impl<T: Item> List<T> {
    /// An empty list, for a capacity that is known to be modest.
    #[inline]
    pub fn with_capacity(cx: &Cx, capacity: usize) -> Gc<List<T>> {
        let size = size_class::round_up(size_of::<Self>() + capacity * size_of::<T>());
        let capacity = ((size - size_of::<Self>()) / size_of::<T>()) as u32;
        cx.allocate(
            List { header: Header::new(T::KIND, [0; 3]), len: Cell::new(0), capacity, items: [] },
            size,
        )
    }

    /// An empty list, for a capacity that a script chose.
    #[inline]
    pub fn try_with_capacity(cx: &Cx, capacity: usize) -> JsResult<Gc<List<T>>> {
        if capacity > limits::MAX_LIST_LENGTH {
            return Err(range_error!(cx, "Invalid array length"));
        }
        cx.reserve(capacity * size_of::<T>())?;
        Ok(List::with_capacity(cx, capacity))
    }

    /// A copy of items that are already in memory, and are kept alive by the caller.
    #[inline]
    pub fn from_slice(cx: &Cx, items: &[T]) -> Gc<List<T>> {
        let list = List::with_capacity(cx, items.len());
        list.extend(cx, items.iter().copied());
        list
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len.get() as usize
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// A byte that is its owner's to use, and starts as zero.
    #[inline]
    pub(crate) fn note(&self) -> u8 {
        self.header.bytes[2].get()
    }

    pub(crate) fn set_note(&self, note: u8) {
        // SAFETY: nothing else reads the flags of a list.
        unsafe { self.header.bytes[2].set(note) };
    }

    #[inline]
    fn this(&self) -> Gc<List<T>> {
        // SAFETY: lists exist only as cells.
        unsafe { Gc::from_raw(self) }
    }

    /// The first item. Offsetting the address, not the reference, reaches past the header.
    #[inline]
    pub(crate) fn data(&self) -> *mut T {
        (self.this().address() + size_of::<Self>()) as *mut T
    }

    #[inline]
    pub fn items(&self) -> &[Field<T>] {
        self.items_unbounded()
    }

    /// For the VM, which keeps the slice on the stack.
    #[inline]
    pub(crate) fn items_unbounded<'a>(&self) -> &'a [Field<T>] {
        // SAFETY: the first `len` items are initialized, and the slice keeps the cell alive.
        unsafe { std::slice::from_raw_parts(self.data().cast(), self.len()) }
    }

    #[inline]
    pub fn at(&self, index: usize) -> T {
        self.items()[index].get()
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + use<T> {
        self.items_unbounded().iter().map(Field::get)
    }

    #[inline]
    pub fn set(&self, cx: &Cx, index: usize, item: T) {
        let field = &self.items()[index];
        if T::KIND == kind::RAW {
            // SAFETY: raw items are no cells.
            unsafe { field.set_unbarriered(item) }
        } else {
            field.set(&cx.heap, self.this(), item);
        }
    }

    /// The first index in a range, or with `from_end` the last, whose item passes a test. The test is quick, and may
    /// be applied to items beyond that one.
    #[inline]
    pub fn search(
        &self,
        cx: &Cx,
        range: Range<usize>,
        from_end: bool,
        test: impl Fn(T) -> bool,
    ) -> JsResult<Option<usize>> {
        let items = self.items();
        cx.search_in_steps(
            range,
            from_end,
            |index| test(items[index].get()),
            |block| items[block].iter().fold(false, |any, item| any | test(item.get())),
        )
    }

    #[inline]
    pub fn position(
        &self,
        cx: &Cx,
        range: Range<usize>,
        test: impl Fn(T) -> bool,
    ) -> JsResult<Option<usize>> {
        self.search(cx, range, false, test)
    }

    /// Appends items for which there is room. The iterator must not allocate.
    #[inline]
    pub fn extend(&self, cx: &Cx, items: impl ExactSizeIterator<Item = T>) {
        let count = items.len();
        assert!(count <= self.capacity() - self.len());
        // SAFETY: just checked.
        unsafe { self.append(cx, items.take(count)) }
    }

    /// Like [`List::extend`], for a number of items that a script chose. If it fails, some are appended.
    #[inline]
    pub fn try_extend(&self, cx: &Cx, items: impl ExactSizeIterator<Item = T>) -> JsResult<()> {
        if items.len() > tuning::STEP_ITEMS {
            return self.extend_in_steps(cx, items);
        }
        self.extend(cx, items);
        Ok(())
    }

    #[inline(never)]
    fn extend_in_steps(&self, cx: &Cx, mut items: impl ExactSizeIterator<Item = T>) -> JsResult<()> {
        for step in cx.steps(0..items.len()) {
            self.extend(cx, items.by_ref().take(step?.len()));
        }
        Ok(())
    }

    /// Appends items for which there is room, and whose number a script chose.
    #[inline]
    pub fn try_extend_from(&self, cx: &Cx, mut items: &[Field<T>]) -> JsResult<()> {
        loop {
            let (step, rest) = items.split_at(items.len().min(tuning::STEP_ITEMS));
            // SAFETY: the items lie within a length, and so not in the room after one.
            let copy =
                |room: *mut T| unsafe { room.copy_from_nonoverlapping(step.as_ptr().cast(), step.len()) };
            // SAFETY: the copy writes every item.
            unsafe { self.append_with(cx, step.len(), copy) };
            if rest.is_empty() {
                return Ok(());
            }
            cx.poll()?;
            items = rest;
        }
    }

    /// Appends copies of an item, for which there is room, and whose number a script chose.
    #[inline]
    pub fn try_pad(&self, cx: &Cx, count: usize, item: T) -> JsResult<()> {
        for step in cx.steps(0..count) {
            let count = step?.len();
            // SAFETY: there is room for this many, and each is written.
            unsafe {
                self.append_with(cx, count, |room| {
                    std::slice::from_raw_parts_mut(room.cast(), count).fill(MaybeUninit::new(item))
                });
            }
        }
        Ok(())
    }

    /// # Safety
    /// `write` initializes `count` items from the address that it is given.
    #[inline(always)]
    unsafe fn append_with(&self, cx: &Cx, count: usize, write: impl FnOnce(*mut T)) {
        let start = self.len();
        assert!(count <= self.capacity() - start);
        write(self.data().wrapping_add(start));
        self.len.set((start + count) as u32);
        self.barrier(cx, start, start + count);
    }

    /// Overwrites a range with copies of an item.
    pub fn fill(&self, cx: &Cx, range: Range<usize>, item: T) -> JsResult<()> {
        for step in cx.steps(range) {
            let step = step?;
            for field in &self.items()[step.clone()] {
                // SAFETY: the barrier follows.
                unsafe { field.set_unbarriered(item) };
            }
            self.barrier(cx, step.start, step.end);
        }
        Ok(())
    }

    /// Reverses the items.
    pub fn reverse(&self, cx: &Cx) -> JsResult<()> {
        for step in cx.steps(0..self.len() / 2) {
            let low = step?;
            let high = self.len() - low.end..self.len() - low.start;
            for (lower, upper) in low.clone().zip(high.clone().rev()) {
                // SAFETY: both are within the length, and the barriers follow.
                unsafe { self.data().add(lower).swap(self.data().add(upper)) };
            }
            self.barrier(cx, low.start, low.end);
            self.barrier(cx, high.start, high.end);
        }
        Ok(())
    }

    /// Appends as many of the items as there is room for. The iterator must not allocate.
    #[inline]
    pub fn fill_from(&self, cx: &Cx, items: impl Iterator<Item = T>) {
        // SAFETY: no more are taken than fit.
        unsafe { self.append(cx, items.take(self.capacity() - self.len())) }
    }

    /// # Safety
    /// There is room for all of the items.
    #[inline(always)]
    unsafe fn append(&self, cx: &Cx, items: impl Iterator<Item = T>) {
        let start = self.len();
        let mut end = start;
        for item in items {
            // SAFETY: the index is within the capacity.
            unsafe { self.data().add(end).write(item) };
            end += 1;
        }
        self.len.set(end as u32);
        self.barrier(cx, start, end);
    }

    /// Like `slice::copy_within`.
    #[inline]
    pub fn copy_within(&self, cx: &Cx, from: Range<usize>, to: usize) -> JsResult<()> {
        assert!(from.start <= from.end && from.end <= self.len() && to + from.len() <= self.len());
        let copy = |part: Range<usize>| {
            let to = to + (part.start - from.start);
            // SAFETY: both ranges are within those that were just checked.
            unsafe { self.data().add(part.start).copy_to(self.data().add(to), part.len()) };
            self.barrier(cx, to, to + part.len());
        };
        if from.len() <= tuning::STEP_ITEMS {
            copy(from.clone());
            return Ok(());
        }
        let mut steps = cx.steps(from.clone());
        while let Some(step) = if to > from.start { steps.next_back() } else { steps.next() } {
            copy(step?);
        }
        Ok(())
    }

    #[inline]
    fn barrier(&self, cx: &Cx, start: usize, end: usize) {
        if T::KIND != kind::RAW && start < end {
            let address = |index: usize| self.data() as usize + index * size_of::<T>();
            cx.heap.write_barrier_range(self.this().erase(), address(start)..address(end));
        }
    }

    #[inline]
    pub fn truncate(&self, len: usize) {
        self.len.set(self.len().min(len) as u32);
    }

    /// Replaces the first `removed` items with `added` copies of `filler` without moving the rest, if
    /// the list is large and has the room in front. Gives the list at its new address.
    ///
    /// # Safety
    /// `filler` is no cell, and nothing uses the old address again.
    pub(crate) unsafe fn slide(
        list: Gc<Self>,
        cx: &Cx,
        removed: usize,
        added: usize,
        filler: T,
    ) -> Option<Gc<Self>> {
        let (len, capacity) = (list.len().checked_sub(removed)? + added, list.capacity() - removed + added);
        let distance = (removed as isize - added as isize) * size_of::<T>() as isize;
        // SAFETY: only its array holds the list, and the items in front are written at once.
        unsafe {
            let slid = cx.heap.slide(list.erase(), size_of::<Self>(), distance)?.cast::<Self>();
            (*slid.as_ptr()).capacity = capacity as u32;
            slid.len.set(len as u32);
            for index in 0..added {
                slid.data().add(index).write(filler);
            }
            Some(slid)
        }
    }

    /// This list if it has room for `needed` items, and otherwise a roomier copy.
    #[inline]
    pub fn grown(&self, cx: &Cx, needed: usize) -> JsResult<Gc<List<T>>> {
        if needed <= self.capacity() { Ok(self.this()) } else { self.grow(cx, needed) }
    }

    fn grow(&self, cx: &Cx, needed: usize) -> JsResult<Gc<List<T>>> {
        let len = self.len();
        let roomy = if len < 1024 { len * 2 + layout::FIRST_LIST_CAPACITY } else { len + len / 2 };
        let list = List::try_with_capacity(cx, needed.max(roomy.min(limits::MAX_LIST_LENGTH)))?;
        list.try_extend_from(cx, self.items())?;
        Ok(list)
    }
}

impl List<u8> {
    /// The note of a list that holds the bytes of a buffer.
    pub(crate) const STORAGE_NOTE: u8 = 1;

    /// `len` zero bytes, which never move.
    pub fn zeroed(cx: &Cx, len: usize) -> JsResult<Gc<List<u8>>> {
        if len > limits::MAX_BUFFER_BYTES {
            return Err(range_error!(cx, "Array buffer allocation failed"));
        }
        cx.reserve(len)?;
        let cell = cx.allocate_slowly(size_of::<Self>() + len, true).cast::<List<u8>>();
        let header = Header::new(kind::RAW, [0, 0, Self::STORAGE_NOTE]);
        let len = len as u32;
        // SAFETY: the memory is fresh, and the zeros after the header are its items.
        unsafe {
            cell.write(List { header, len: Cell::new(len), capacity: len, items: [] });
            Ok(Gc::from_raw(cell.as_ptr()))
        }
    }
}

impl Value {
    /// The list of raw words that an internal field holds.
    #[inline]
    pub fn as_words(self) -> Option<Gc<List<u64>>> {
        // SAFETY: only a list of words is ever put in a field that is read this way.
        self.as_cell_with_id(kind::RAW).map(|cell| unsafe { cell.cast() })
    }

    /// The list that an internal field or a constant holds.
    #[inline]
    pub fn as_list(self) -> Option<Gc<List<Value>>> {
        // SAFETY: the header says so.
        self.as_cell_with_id(kind::VALUES).map(|cell| unsafe { cell.cast() })
    }
}

impl Cx {
    /// A list with no room, which all empty arrays share.
    #[inline]
    pub fn empty_list(&self) -> Gc<List<Value>> {
        self.empty_list.get().expect("made with the runtime")
    }
}

/// A growable vector whose items are in the heap, so that it keeps them alive from the stack.
pub struct GcVec<T: Tagged = Value> {
    list: Gc<List<Value>>,
    item: PhantomData<T>,
}

impl<T: Tagged> GcVec<T> {
    pub fn new(cx: &Cx) -> Self {
        GcVec { list: cx.empty_list(), item: PhantomData }
    }

    pub fn with_capacity(cx: &Cx, capacity: usize) -> JsResult<Self> {
        Ok(GcVec { list: List::try_with_capacity(cx, capacity)?, item: PhantomData })
    }

    #[inline]
    fn as_value(item: T) -> Value {
        // SAFETY: a `Tagged` type can be stored and traced as a value.
        unsafe { std::mem::transmute_copy(&item) }
    }

    /// It polls once the vector is long, so a loop that always pushes need not.
    #[inline]
    pub fn push(&mut self, cx: &Cx, item: T) -> JsResult<()> {
        if self.len() > tuning::QUICK_ITEMS {
            cx.poll()?;
        }
        self.list = self.list.grown(cx, self.len() + 1)?;
        self.list.extend(cx, [Self::as_value(item)].into_iter());
        Ok(())
    }

    /// Like [`GcVec::push`], for a length that no script chooses.
    pub fn push_modest(&mut self, cx: &Cx, item: T) {
        self.extend_modest(cx, [item]);
    }

    /// The same for a few items at once.
    #[inline]
    pub fn extend_modest<const N: usize>(&mut self, cx: &Cx, items: [T; N]) {
        if self.len() + N > self.list.capacity as usize {
            let grown = List::with_capacity(cx, self.len() * 2 + N.max(4));
            grown.extend(cx, self.list.iter());
            self.list = grown;
        }
        self.list.extend(cx, items.into_iter().map(Self::as_value));
    }

    #[inline]
    pub fn extend_from_slice(&mut self, cx: &Cx, items: &[T]) -> JsResult<()> {
        self.list = self.list.grown(cx, self.len() + items.len())?;
        self.list.try_extend(cx, items.iter().map(|&item| Self::as_value(item)))
    }

    #[inline]
    pub fn set(&mut self, cx: &Cx, index: usize, item: T) {
        self.list.set(cx, index, Self::as_value(item));
    }

    pub fn pop(&mut self) -> Option<T> {
        let last = self.last().copied()?;
        self.truncate(self.len() - 1);
        Some(last)
    }

    pub fn truncate(&mut self, len: usize) {
        self.list.truncate(len);
    }

    pub fn into_list(self) -> Gc<List<Value>> {
        self.list
    }
}

impl From<Gc<List<Value>>> for GcVec {
    fn from(list: Gc<List<Value>>) -> GcVec {
        GcVec { list, item: PhantomData }
    }
}

impl<T: Tagged> std::ops::Deref for GcVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: every item was a `T`, and only `&mut self` changes them.
        unsafe { std::slice::from_raw_parts(self.list.data().cast(), self.list.len()) }
    }
}
