//! The marker, which follows pointers from one small, plain cell to the next, on whichever thread has it.
//!
//! # Reading under a running program
//!
//! The program takes no lock and runs no fence, so the marker may read a cell that is half changed, and on some
//! processors the halves in either order. That is harmless:
//!
//! - It follows a word only if that is the address of a white cell. Those were whole before marking began, and none is
//!   freed before it ends. So a wrong word at worst keeps garbage for one more collection.
//! - It reads no further than the end of the cell's arena, whatever the cell's length seems to be.
//! - A pointer that it misses was written with the barrier. The next minor collection sends that cell again, through a
//!   lock, and marking ends only in a pause.
//!
//! It writes nothing but the bitmap of white cells. Opaque and large cells go back to the client's thread.

use std::ops::Range;

use colobus_abi::value::is_cell;
use colobus_os::read_unsynchronized;
use colobus_threads::Worker;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::region::{ARENA_BYTES, Whites};
use crate::worklist::Worklist;
use crate::{Client, tuning};

/// What the marker is to look at.
#[derive(Default)]
pub(crate) struct Orders {
    /// Cells that something points at which cannot be rewritten.
    pub found: Vec<usize>,
    /// Small, plain cells that have been written to, or have become old.
    pub cells: Vec<usize>,
    /// Runs of small cells of any kind that have become old, each with the size of its cells.
    pub runs: Vec<(Range<usize>, usize)>,
    /// The addresses of values in large cells.
    pub spans: Vec<Range<usize>>,
    /// Keys, and the values that depend on them.
    pub ephemerons: Vec<(usize, usize)>,
}

/// Appends, without copying if it can.
pub(crate) fn pour<T>(from: &mut Vec<T>, to: &mut Vec<T>) {
    if from.len() > to.len() {
        std::mem::swap(from, to);
    }
    to.append(from);
}

impl Orders {
    pub fn add_span(&mut self, span: Range<usize>) {
        match self.spans.last_mut() {
            Some(last) if last.end == span.start => last.end = span.end,
            _ => self.spans.push(span),
        }
    }

    pub fn take_from(&mut self, other: &mut Orders) {
        pour(&mut other.found, &mut self.found);
        pour(&mut other.cells, &mut self.cells);
        pour(&mut other.runs, &mut self.runs);
        pour(&mut other.spans, &mut self.spans);
        pour(&mut other.ephemerons, &mut self.ephemerons);
    }

    pub fn is_empty(&self) -> bool {
        let Orders { found, cells, runs, spans, ephemerons } = self;
        found.is_empty() && cells.is_empty() && runs.is_empty() && spans.is_empty() && ephemerons.is_empty()
    }
}

/// What the marker leaves to the client's thread.
#[derive(Default)]
pub(crate) struct Reports {
    pub opaque: Vec<usize>,
    /// Words that may be the addresses of large cells.
    pub large: Vec<usize>,
    /// The white cells that it has traced.
    pub progress: usize,
}

impl Reports {
    pub fn take_from(&mut self, other: &mut Reports) {
        pour(&mut other.opaque, &mut self.opaque);
        pour(&mut other.large, &mut self.large);
        self.progress += std::mem::take(&mut other.progress);
    }
}

#[derive(Default)]
pub(crate) struct Mail {
    pub orders: Orders,
    pub reports: Reports,
}

/// Who points into the arenas that are to be emptied.
#[derive(Default)]
pub(crate) struct Referrers {
    /// How many more pointers into each arena may be noted. It is zero for one that is not, or no longer, to be emptied.
    pub allowances: Vec<u32>,
    /// Small cells, and slots of large ones.
    pub cells: Vec<usize>,
    pub slots: Vec<usize>,
    pub pinned: FxHashSet<usize>,
}

impl Referrers {
    /// `offset` is the cell's, from the base of the region.
    pub fn pin(&mut self, cell: usize, offset: usize) {
        if self.allowances.get(offset / ARENA_BYTES).is_some_and(|&allowance| allowance > 0) {
            self.pinned.insert(cell);
        }
    }
}

/// The values of keys that are still white.
#[derive(Default)]
struct Waiting {
    /// For each arena, a value of each key, by [`offset_in_arena`]. No one table grows so large that it is slow to.
    keys: Vec<FxHashMap<u16, [u8; 8]>>,
    /// The other values of a key that has several.
    others: FxHashMap<usize, Vec<usize>>,
}

/// No two cells of an arena have the same.
fn offset_in_arena(cell: usize) -> u16 {
    (cell % ARENA_BYTES) as u16
}

pub(crate) struct Marker {
    whites: Whites,
    gray: Worklist,
    orders: Orders,
    reports: Reports,
    waiting: Waiting,
    /// A link that needs no more attention. Objects in a row often have the same shape.
    last_link: usize,
    pub referrers: Referrers,
    /// [`Marker::work_for`] the client.
    work: fn(&mut Marker),
}

impl Marker {
    pub fn new<C: Client>(whites: Whites, allowances: Vec<u32>) -> Marker {
        Marker {
            whites,
            gray: Worklist::default(),
            orders: Orders::default(),
            reports: Reports::default(),
            waiting: Waiting::default(),
            last_link: 0,
            referrers: Referrers { allowances, ..Referrers::default() },
            work: Marker::work_for::<C>,
        }
    }

    /// Takes any word for a pointer. Says whether what holds it must be noted as a referrer.
    #[inline(always)]
    fn reach(&mut self, word: usize) -> bool {
        let offset = word.wrapping_sub(self.whites.base);
        if self.whites.remove(word) {
            self.gray.push(word & !7);
        } else if offset >= self.whites.len {
            if self.reports.large.last() != Some(&word) {
                self.reports.large.push(word);
            }
            return false;
        }
        match self.referrers.allowances.get_mut(offset / ARENA_BYTES) {
            Some(allowance @ 1..) => {
                *allowance -= 1;
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn reach_slot(&mut self, slot: usize) -> bool {
        // SAFETY: the slot is in an arena or a large cell, and neither is unmapped while a marker exists.
        let word = unsafe { read_unsynchronized(slot) };
        is_cell(word) && self.reach(word as usize)
    }

    fn pin(&mut self, cell: usize) {
        self.referrers.pin(cell, cell.wrapping_sub(self.whites.base));
    }

    /// Gives the words that it read.
    #[inline(always)]
    fn trace<C: Client>(&mut self, cell: usize) -> usize {
        // SAFETY: the cell was white or was sent, and no old cell is freed while a marker exists.
        let Some(contents) = (unsafe { C::contents(self.whites.base, cell) }) else {
            self.reports.opaque.push(cell);
            return 0;
        };
        let arena_end = self.whites.base + ((cell - self.whites.base) | (ARENA_BYTES - 1));
        let mut refers = false;
        if contents.link != 0 && contents.link != self.last_link {
            refers = self.reach(contents.link);
            self.last_link = if refers { 0 } else { contents.link };
        }
        let mut words = 0;
        for span in contents.spans(cell) {
            let end = span.end.min(arena_end);
            let mut slot = span.start;
            while slot < end {
                refers |= self.reach_slot(slot);
                slot += 8;
                words += 1;
            }
        }
        if refers {
            self.referrers.cells.push(cell);
        }
        words
    }

    /// Traces the last part of a span, and gives the words in that.
    fn trace_span(&mut self, span: Range<usize>) -> usize {
        let start = span.start.max(span.end - tuning::SPAN_PIECE_BYTES);
        if start > span.start {
            self.orders.spans.push(span.start..start);
        }
        for slot in (start..span.end).step_by(8) {
            if self.reach_slot(slot) {
                self.referrers.slots.push(slot);
            }
        }
        (span.end - start) / 8
    }

    fn add_ephemeron(&mut self, key: usize, value: usize) {
        self.pin(key);
        self.pin(value);
        if !self.whites.contains(key) {
            self.reach(value);
            return;
        }
        let Waiting { keys, others } = &mut self.waiting;
        let arena = (key - self.whites.base) / ARENA_BYTES;
        if keys.len() <= arena {
            keys.resize_with(arena + 1, FxHashMap::default);
        }
        if let Some(earlier) = keys[arena].insert(offset_in_arena(key), value.to_ne_bytes()) {
            others.entry(key).or_default().push(usize::from_ne_bytes(earlier));
        }
    }

    #[inline(never)]
    fn release_values_of(&mut self, key: usize) {
        let keys = self.waiting.keys.get_mut((key - self.whites.base) / ARENA_BYTES);
        let keys = keys.filter(|keys| !keys.is_empty());
        if let Some(value) = keys.and_then(|keys| keys.remove(&offset_in_arena(key))) {
            self.reach(usize::from_ne_bytes(value));
            for value in self.waiting.others.remove(&key).unwrap_or_default() {
                self.reach(value);
            }
        }
    }

    fn work_for<C: Client>(&mut self) {
        // In words, with a cell counted as this many more than it has.
        const CELL_COST: usize = 4;
        let mut cost = 0;
        while cost < tuning::PIECE_WORDS {
            cost += CELL_COST;
            if let Some(cell) = self.gray.pop() {
                cost += self.trace::<C>(cell);
                self.reports.progress += 1;
                if !self.waiting.keys.is_empty() {
                    self.release_values_of(cell);
                }
            } else if let Some(cell) = self.orders.cells.pop() {
                if let Some(index) = self.orders.cells.len().checked_sub(tuning::PREFETCH_DISTANCE) {
                    colobus_os::prefetch(self.orders.cells[index]);
                }
                cost += self.trace::<C>(cell);
            } else if let Some((cells, size)) = self.orders.runs.pop() {
                for cell in cells.step_by(size) {
                    cost += CELL_COST + self.trace::<C>(cell);
                }
            } else if let Some(span) = self.orders.spans.pop() {
                cost += self.trace_span(span);
            } else if let Some(cell) = self.orders.found.pop() {
                self.pin(cell);
                self.reach(cell);
            } else if let Some((key, value)) = self.orders.ephemerons.pop() {
                self.add_ephemeron(key, value);
            } else {
                return;
            }
        }
    }
}

impl Worker for Marker {
    type Mail = Mail;
    const PIECES_PER_TURN: usize = tuning::PIECES_PER_TURN;

    fn exchange(&mut self, mail: &mut Mail) -> bool {
        self.orders.take_from(&mut mail.orders);
        mail.reports.take_from(&mut self.reports);
        !self.gray.is_empty() || !self.orders.is_empty()
    }

    fn work(&mut self) {
        (self.work)(self);
    }
}
