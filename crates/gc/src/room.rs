//! Whether the heap may grow.
//!
//! Allocating a cell cannot fail, so every shortage is found while there is still room to go on for a
//! while, and the client stops its program. Three things run short: the limit on live bytes, the room that
//! those bytes are spread over, and what the system will give.

use crate::{Heap, tuning};

impl Heap {
    /// The old bytes at which all must be collected at once, to find out whether too many are alive. A large heap that
    /// has lately had much garbage is taken to have some again.
    pub(crate) fn ceiling(&self) -> usize {
        let limit = self.limit();
        if limit < tuning::MIN_LENIENT_LIMIT {
            return limit;
        }
        limit.saturating_add(self.books.borrow().pace.expected_garbage.min(limit / tuning::LENIENCE_PARTS))
    }

    /// Whether `extra` more bytes would be too many. Exact only after a whole collection.
    pub fn is_over_limit(&self, extra: usize) -> bool {
        self.old_bytes().saturating_add(extra) > self.ceiling()
            || self.is_crowded()
            || !self.system_grants(extra)
    }

    /// Whether what is alive is spread over all the room that the heap may have. Compaction may help.
    pub fn is_crowded(&self) -> bool {
        self.footprint() > self.most_footprint() || self.spare_bytes() < tuning::CUSHION_BYTES
    }

    /// Whether every gap should be filled before more room is taken, so that the heap does not get crowded.
    pub(crate) fn is_tight(&self) -> bool {
        self.footprint() > self.ceiling()
    }

    /// Whether the heap is so far past crowded that nothing more may start to run.
    pub fn is_exhausted(&self) -> bool {
        self.footprint() > self.most_footprint().saturating_add(self.most_footprint() / 8)
            || self.spare_bytes() < tuning::CUSHION_BYTES / 2
    }

    /// Whether this many bytes can be allocated with no collection between them.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        !self.is_over_limit(bytes) && bytes < self.region.size() / 2
    }

    /// The arenas that are in use, with their gaps, and all that is outside the region.
    fn footprint(&self) -> usize {
        let books = self.books.borrow();
        books.arenas.bytes_in_use() + books.large.kept_bytes + self.external_bytes.get()
    }

    /// The memory that the heap holds: its footprint, its young large cells, and the free arenas that it has kept.
    pub fn held_bytes(&self) -> usize {
        let books = self.books.borrow();
        self.footprint() + books.large.newborn_bytes + books.arenas.free_bytes()
    }

    fn most_footprint(&self) -> usize {
        self.ceiling().saturating_add((self.limit() / tuning::SLACK_PARTS).max(tuning::MIN_SLACK_BYTES))
    }

    /// What can be allocated in the region without asking the system.
    fn spare_bytes(&self) -> usize {
        self.region.committed() - self.books.borrow().arenas.bytes_in_use()
    }

    /// Asks the system, unless it lately promised as much. The allocator aborts when it is refused, so the
    /// question leaves room for a vector to double, and for all that is not counted.
    fn system_grants(&self, extra: usize) -> bool {
        let wanted = self.old_bytes() + extra;
        if wanted > self.granted_bytes.get() {
            if !colobus_os::can_commit(extra * 2 + tuning::HEADROOM_BYTES) {
                return false;
            }
            self.granted_bytes.set(wanted + tuning::GRANT_BYTES);
        }
        true
    }
}
