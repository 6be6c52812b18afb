//! Cells too big for an arena. Each is its own allocation:
//!
//! ```text
//! Anchor | cards, last to first | Prefix | the cell
//! ```
//!
//! The barrier dirties the card of the slot it wrote, so a minor collection rescans only that part.
//!
//! The start of a cell, and with it the prefix and the cards, may slide towards its end and back. So
//! the books know a cell by its anchor, which stays put.

use std::alloc::{Layout, alloc, alloc_zeroed, dealloc};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::CellPtr;

/// A card covers `1 << CARD_SHIFT` bytes.
pub const CARD_SHIFT: u32 = 10;
/// Card `n` is the byte at `cell + CARDS_OFFSET - n`.
pub const CARDS_OFFSET: i32 = -(size_of::<Prefix>() as i32) - 1;

#[repr(C, align(16))]
struct Anchor {
    cell: Cell<usize>,
    /// The cell's size when it was allocated.
    full_size: usize,
}

#[repr(C)]
pub(crate) struct Prefix {
    pub size: usize,
    anchor: usize,
    /// Where the cell is in the remembered set, while it is there.
    pub remembered_at: Cell<usize>,
    pub marked: Cell<bool>,
    /// The cell has slid away from its dirty cards, so every card counts as dirty.
    is_all_dirty: Cell<bool>,
}

fn anchor_at<'a>(address: usize) -> &'a Anchor {
    // SAFETY: the books and the prefixes hold only the addresses of live anchors.
    unsafe { &*(address as *const Anchor) }
}

/// The prefix of the cell with this anchor.
fn anchored<'a>(anchor: usize) -> &'a Prefix {
    prefix(anchor_at(anchor).cell.get())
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
    let offset =
        (size_of::<Anchor>() + card_count(size) + size_of::<Prefix>()).next_multiple_of(align_of::<Anchor>());
    Some((Layout::from_size_align(size.checked_add(offset)?, align_of::<Anchor>()).ok()?, offset))
}

/// Moves the prefix and the first `head` bytes of a cell by `distance` bytes, if there is room, and
/// gives the cell's new address. Its cards start out as whatever was there, which does no harm.
///
/// # Safety
/// As for [`crate::Heap::slide`].
pub(crate) unsafe fn slide(cell: usize, head: usize, distance: isize, is_dirty: bool) -> Option<usize> {
    let anchor = anchor_at(prefix(cell).anchor);
    let size = prefix(cell)
        .size
        .checked_add_signed(-distance)
        .filter(|size| (head..=anchor.full_size).contains(size))?;
    // SAFETY: the cell ends where it did, and starts no lower than it first did.
    unsafe {
        let old = (cell as *mut Prefix).sub(1);
        let new = old.byte_offset(distance);
        old.cast::<u8>().copy_to(new.cast(), size_of::<Prefix>() + head);
        (*new).size = size;
        (*new).is_all_dirty.set(is_dirty);
    }
    anchor.cell.set(cell.wrapping_add_signed(distance));
    Some(anchor.cell.get())
}

pub(crate) fn dirty(cell: usize, slots: Range<usize>) {
    let cards = cards(cell);
    let [first, last] =
        [slots.start, slots.end - 1].map(|slot| cards.len() - 1 - ((slot - cell) >> CARD_SHIFT));
    for card in &cards[last..=first] {
        card.set(1);
    }
}

/// Cleans the dirty cards, and gives the addresses that each covered.
pub(crate) fn take_dirty(cell: usize) -> impl Iterator<Item = Range<usize>> {
    let is_all_dirty = prefix(cell).is_all_dirty.replace(false);
    let dirty =
        cards(cell).iter().rev().enumerate().filter(move |(_, card)| card.replace(0) != 0 || is_all_dirty);
    dirty.map(move |(index, _)| cell + (index << CARD_SHIFT)..cell + ((index + 1) << CARD_SHIFT))
}

/// The addresses of anchors.
#[derive(Default)]
pub(crate) struct LargeCells {
    all: BTreeSet<usize>,
    young: Vec<usize>,
    pub old_bytes: usize,
}

impl LargeCells {
    pub fn allocate(&mut self, size: usize, zeroed: bool) -> Option<usize> {
        let (layout, offset) = layout(size)?;
        // SAFETY: the layout is not empty, and the anchor, the cards and the prefix lie inside it.
        let anchor = unsafe {
            let start = if zeroed { alloc_zeroed(layout) } else { alloc(layout) };
            if start.is_null() {
                return None;
            }
            start.write_bytes(0, offset);
            start
                .cast::<Anchor>()
                .write(Anchor { cell: Cell::new(start as usize + offset), full_size: size });
            let prefix = start.add(offset).cast::<Prefix>().sub(1);
            ((*prefix).size, (*prefix).anchor) = (size, start as usize);
            start as usize
        };
        self.all.insert(anchor);
        self.young.push(anchor);
        Some(anchor + offset)
    }

    /// The cell that holds `address`, or ends at it.
    pub fn containing(&self, address: usize) -> Option<usize> {
        let cell = anchor_at(*self.all.range(..address).next_back()?).cell.get();
        (cell..=cell + prefix(cell).size).contains(&address).then_some(cell)
    }

    /// Makes every cell young and unmarked again.
    pub fn clear_marks(&mut self) {
        self.young = self.all.iter().copied().collect();
        for &anchor in &self.young {
            anchored(anchor).marked.set(false);
        }
        self.old_bytes = 0;
    }

    pub fn sweep(&mut self) {
        for anchor in std::mem::take(&mut self.young) {
            if anchored(anchor).marked.get() {
                self.old_bytes += anchor_at(anchor).full_size;
            } else {
                self.all.remove(&anchor);
                free(anchor);
            }
        }
    }

    pub fn marked(&self) -> impl Iterator<Item = CellPtr> {
        let marked = self.all.iter().filter(|&&anchor| anchored(anchor).marked.get());
        // SAFETY: a marked cell is alive and initialized.
        marked.map(|&anchor| unsafe { CellPtr::from_raw(anchor_at(anchor).cell.get() as *const _) })
    }
}

fn free(anchor: usize) {
    let (layout, _) =
        layout(anchor_at(anchor).full_size).expect("the layout was valid when the cell was allocated");
    // SAFETY: this is the allocation that `allocate` made, and the cell is dead.
    unsafe { dealloc(anchor as *mut u8, layout) }
}

impl Drop for LargeCells {
    fn drop(&mut self) {
        for &anchor in &self.all {
            free(anchor);
        }
    }
}
