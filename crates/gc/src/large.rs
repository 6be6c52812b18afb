//! Cells too big for an arena. Each is its own allocation:
//!
//! ```text
//! cards, last to first | Prefix | the cell
//! ```
//!
//! The barrier dirties the card of the slot it wrote, so a minor collection rescans only that part.

use std::alloc::{Layout, alloc, alloc_zeroed, dealloc};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::CellPtr;

/// A card covers `1 << CARD_SHIFT` bytes.
pub const CARD_SHIFT: u32 = 10;
/// Card `n` is the byte at `cell + CARDS_OFFSET - n`.
pub const CARDS_OFFSET: i32 = -(size_of::<Prefix>() as i32) - 1;

#[repr(C, align(16))]
pub(crate) struct Prefix {
    pub size: usize,
    pub marked: Cell<bool>,
}

/// `cell` must be a large cell.
#[inline]
pub(crate) fn prefix<'a>(cell: usize) -> &'a Prefix {
    // SAFETY: every large cell was allocated with a prefix.
    unsafe { &*(cell as *const Prefix).sub(1) }
}

fn card_count(size: usize) -> usize {
    (size >> CARD_SHIFT) + 1
}

/// The cards of a large cell, last to first.
fn cards<'a>(cell: usize) -> &'a [Cell<u8>] {
    let count = card_count(prefix(cell).size);
    // SAFETY: `layout` made room for them before the prefix.
    unsafe { std::slice::from_raw_parts((cell - size_of::<Prefix>() - count) as *const Cell<u8>, count) }
}

/// The whole allocation, and the cell's offset in it.
fn layout(size: usize) -> Option<(Layout, usize)> {
    let offset = card_count(size).next_multiple_of(align_of::<Prefix>()) + size_of::<Prefix>();
    Some((Layout::from_size_align(size.checked_add(offset)?, align_of::<Prefix>()).ok()?, offset))
}

pub(crate) fn dirty(cell: usize, slots: Range<usize>) {
    let cards = cards(cell);
    let [first, last] =
        [slots.start, slots.end - 1].map(|slot| cards.len() - 1 - ((slot - cell) >> CARD_SHIFT));
    cards[last..=first].iter().for_each(|card| card.set(1));
}

/// Cleans the dirty cards, and gives the addresses that each covered.
pub(crate) fn take_dirty(cell: usize) -> impl Iterator<Item = Range<usize>> {
    let dirty = cards(cell).iter().rev().enumerate().filter(|(_, card)| card.replace(0) != 0);
    dirty.map(move |(index, _)| cell + (index << CARD_SHIFT)..cell + ((index + 1) << CARD_SHIFT))
}

#[derive(Default)]
pub(crate) struct LargeCells {
    /// Sizes by address.
    all: BTreeMap<usize, usize>,
    young: Vec<usize>,
    pub old_bytes: usize,
}

impl LargeCells {
    pub fn allocate(&mut self, size: usize, zeroed: bool) -> Option<usize> {
        let (layout, offset) = layout(size)?;
        // SAFETY: the layout is not empty, and the cards and prefix lie inside it.
        let cell = unsafe {
            let start = if zeroed { alloc_zeroed(layout) } else { alloc(layout) };
            if start.is_null() {
                return None;
            }
            start.write_bytes(0, offset);
            start.add(offset).cast::<Prefix>().sub(1).write(Prefix { size, marked: Cell::new(false) });
            start as usize + offset
        };
        self.all.insert(cell, size);
        self.young.push(cell);
        Some(cell)
    }

    /// The cell that holds `address`, or ends at it.
    pub fn containing(&self, address: usize) -> Option<usize> {
        self.all
            .range(..=address)
            .next_back()
            .filter(|&(cell, size)| address - cell <= *size)
            .map(|(&cell, _)| cell)
    }

    /// Makes every cell young and unmarked again.
    pub fn clear_marks(&mut self) {
        self.young = self.all.keys().copied().collect();
        self.young.iter().for_each(|&cell| prefix(cell).marked.set(false));
        self.old_bytes = 0;
    }

    pub fn sweep(&mut self) {
        for cell in std::mem::take(&mut self.young) {
            if prefix(cell).marked.get() {
                self.old_bytes += prefix(cell).size;
            } else {
                self.all.remove(&cell);
                free(cell);
            }
        }
    }

    pub fn marked(&self) -> impl Iterator<Item = CellPtr> {
        let marked = self.all.keys().filter(|&&cell| prefix(cell).marked.get());
        // SAFETY: a marked cell is alive and initialized.
        marked.map(|&cell| unsafe { CellPtr::from_raw(cell as *const _) })
    }
}

fn free(cell: usize) {
    let (layout, offset) =
        layout(prefix(cell).size).expect("the layout was valid when the cell was allocated");
    // SAFETY: this is the allocation that `allocate` made, and the cell is dead.
    unsafe { dealloc((cell - offset) as *mut u8, layout) }
}

impl Drop for LargeCells {
    fn drop(&mut self) {
        self.all.keys().copied().for_each(free);
    }
}
