//! The runtime-wide caches from a shape and a key to the answer to a [`Query`]. The runtime functions probe them
//! first, and so do the stubs of sites that have seen too many shapes.
//!
//! A line holds only while its epoch is the current one. The epoch moves on when a prototype that some line was found
//! through gains, loses or redefines a property, and at each major collection, so lines keep nothing alive.

use std::cell::Cell;
use std::io;

use colobus_abi::Query;
use colobus_abi::layout::{LINE_BITS, LINE_FOLD, LINE_MULTIPLIER};
use colobus_os::Pages;

use crate::{Cx, Key, Shape, Value};

type Table = [Line; 1 << LINE_BITS];

#[repr(C, align(8))]
pub struct Line {
    /// The epoch, with the shape's id in its low half.
    pub(crate) tag: Cell<u64>,
    pub(crate) key: Cell<u64>,
    /// The answer. For a load it is the prototype that has the property, unless the receiver does.
    pub(crate) value: Cell<Option<Value>>,
    /// For a load, zero if the property is missing. For a store, the field type is in bits 1 and 2.
    pub(crate) location: Cell<u32>,
    /// For a store, the receiver's shape afterwards.
    pub(crate) next_shape: Cell<u32>,
}

#[repr(C)]
pub(crate) struct Lines {
    /// A multiple of `1 << 32`, and never zero.
    pub(crate) epoch: Cell<u64>,
    pub(crate) tables: [*const Table; Query::ALL.len()],
    /// Those that stay unused cost nothing.
    pages: Box<Pages>,
    /// A bit for each query that has had a line filled in this epoch. Forgetting need not touch the others' pages.
    in_use: Cell<u16>,
}

impl Lines {
    pub fn new() -> io::Result<Lines> {
        let pages = Box::new(Pages::reserve(Query::ALL.len() * size_of::<Table>())?);
        pages.commit(0..pages.size())?;
        let tables = std::array::from_fn(|index| (pages.base() + index * size_of::<Table>()) as *const Table);
        Ok(Lines { epoch: Cell::new(1 << 32), tables, pages, in_use: Cell::new(0) })
    }

    #[inline]
    fn table(&self, query: Query) -> &Table {
        // SAFETY: it lies in the pages, which start as zeros. A line of zeros is valid, and matches nothing.
        unsafe { &*self.tables[query as usize] }
    }

    /// The two neighbouring lines that may have a shape and a key, in the order in which they are tried.
    #[inline]
    fn pair(&self, query: Query, shape: u32, key: Key) -> [&Line; 2] {
        // Keys lie evenly spaced, and at some spacings a plain product would put a whole run of them in a few lines.
        let mixed = (key.bits() as u32).wrapping_mul(LINE_MULTIPLIER);
        let hash = (mixed ^ mixed >> LINE_FOLD).wrapping_add(shape).wrapping_mul(LINE_MULTIPLIER);
        let index = (hash >> (32 - LINE_BITS)) as usize;
        [&self.table(query)[index], &self.table(query)[index ^ 1]]
    }

    #[inline]
    pub(super) fn probe(&self, query: Query, shape: u32, key: Key) -> Option<&Line> {
        let tag = self.epoch.get() | u64::from(shape);
        self.pair(query, shape, key)
            .into_iter()
            .find(|line| line.tag.get() == tag && line.key.get() == key.bits())
    }

    /// The line that has a shape and a key, or else the first of their pair, whose answer moves to the second.
    fn make_room(&self, query: Query, shape: u32, key: Key) -> &Line {
        if let Some(line) = self.probe(query, shape, key) {
            return line;
        }
        let [first, second] = self.pair(query, shape, key);
        if first.tag.get() >> 32 == self.epoch.get() >> 32 {
            second.tag.set(first.tag.get());
            second.key.set(first.key.get());
            second.value.set(first.value.get());
            second.location.set(first.location.get());
            second.next_shape.set(first.next_shape.get());
        }
        first
    }

    pub fn clear(&self) {
        self.in_use.set(0);
        self.epoch.set(self.epoch.get().wrapping_add(1 << 32));
        if self.epoch.get() == 0 {
            for line in Query::ALL.iter().flat_map(|&query| self.table(query)) {
                line.tag.set(0);
            }
            self.epoch.set(1 << 32);
        }
    }

    /// Clears them, and gives their memory back.
    pub fn release(&self) {
        self.clear();
        // SAFETY: the pages come back as they were or as zeros, and no line matches in either case.
        unsafe { self.pages.discard(0..self.pages.size()) };
    }

    pub fn forget(&self, shape: u32, key: Key) {
        for &query in Query::ALL.iter().filter(|&&query| self.in_use.get() >> query as u8 & 1 != 0) {
            if let Some(line) = self.probe(query, shape, key) {
                line.tag.set(0);
            }
        }
    }
}

impl Shape {
    /// The line for a key that is no index, which the caller fills in. With `looks_past`, the answer depends on what
    /// the shape inherits.
    pub(super) fn claim(self, cx: &Cx, query: Query, key: Key, looks_past: bool) -> &Line {
        // Until the next major collection, no other key may have its address.
        cx.heap.tenure(key.as_name().and_then(Value::as_cell).expect("no line is for an index"));
        self.note_cached(cx, looks_past);
        cx.lines.in_use.update(|queries| queries | 1 << query as u8);
        let line = cx.lines.make_room(query, self.id(), key);
        line.tag.set(cx.lines.epoch.get() | u64::from(self.id()));
        line.key.set(key.bits());
        line
    }
}
