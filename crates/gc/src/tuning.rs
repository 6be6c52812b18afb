//! The collector's tuning numbers.

use std::time::Duration;

const KB: usize = 1 << 10;
const MB: usize = 1 << 20;

/// Bytes allocated between minor collections. The budget doubles while much survives, and halves
/// while little does, so that short-lived garbage stays in the cache.
pub const MIN_YOUNG_BYTES: usize = 2 * MB;
pub const MAX_YOUNG_BYTES: usize = 32 * MB;
/// The budget grows when a minor collection has to trace more than one part in this many.
pub const GROW_YOUNG_RATIO: usize = 32;
pub const SHRINK_YOUNG_RATIO: usize = 256;
/// It shrinks too when one traces more than this, which takes a millisecond or two.
pub const MAX_TRACED_BYTES: usize = 6 * MB;
/// When most aged cells survive again, this many minor collections promote at once.
pub const UNAGED_MINORS: u32 = 16;
/// If one of those promotes this much of what was allocated, the next are blind, and twice as many each time up to this.
pub const BLIND_ABOVE_PERCENT: usize = 60;
pub const MAX_BLIND_MINORS: u32 = 16;

/// The old generation may grow by this much of its live size, and by up to the second while major collections are under
/// way for more than one part in so many of the time.
pub const GROWTH_PERCENT: usize = 150;
pub const BUSY_GROWTH_PERCENT: usize = 400;
pub const BUSY_PARTS: u32 = 5;
/// That is kept between these, but is at least the live size, and this much of what it would be otherwise.
pub const LARGE_HEAP_PERCENT: usize = 40;
pub const MIN_OLD_GROWTH: usize = 24 * MB;
pub const GENEROUS_OLD_GROWTH: usize = 384 * MB;
/// A major collection starts while at least one part in this many of that growth is left.
pub const RUNWAY_PARTS: usize = 6;
/// It aims to end this far short of the limit.
pub const LIMIT_MARGIN_PARTS: usize = 16;
/// From this limit on, garbage may take the heap past it by one part in so many.
pub const MIN_LENIENT_LIMIT: usize = 512 * MB;
pub const LENIENCE_PARTS: usize = 3;
/// A heap of this size is also collected each time that so many times its old bytes have been allocated.
pub const MIN_STALE_BYTES: usize = 12 * MB;
pub const STALE_RATIO: usize = 32;

/// During a major collection there is a step for each so many bytes allocated, which takes at most about this long.
pub const STEP_BYTES: usize = 512 * KB;
pub const STEP_TIME: Duration = Duration::from_millis(1);
/// Past the goal a step may take this long, since reaching the limit costs a whole collection.
pub const LATE_STEP_TIME: Duration = Duration::from_millis(6);
/// A step is made of pieces, after each of which the clock is read. One takes at most about this long, and is any of:
pub const PIECE_TIME: Duration = Duration::from_micros(20);
pub const PIECE_WORDS: usize = 4096;
pub const ROOTS_PER_PIECE: usize = PIECE_WORDS / 8;
pub const CELLS_PER_PIECE: usize = 128;
pub const ARENAS_PER_PIECE: usize = 64;
pub const ARENAS_PER_RELEASE: usize = 16;
pub const LEAST_PIECES_PER_STEP: usize = 4;
/// A helper lets the pool's other jobs go first after this many.
pub const PIECES_PER_TURN: usize = 256;
/// How much of a large cell is traced before what it leads to.
pub const SPAN_PIECE_BYTES: usize = 2 * KB;
/// A helper frees any larger cell.
pub const QUICKLY_FREED_BYTES: usize = 8 * MB;
/// How many cells are being fetched from memory while one is traced.
pub const PREFETCH_DISTANCE: usize = 16;

/// In a process with more heaps than this for each core, they share so much for their young and free arenas.
pub const HEAPS_PER_CORE: usize = 8;
pub const SHARED_BYTES_PER_CORE: usize = 32 * MB;
/// However small its share, a heap allocates this much between collections.
pub const MIN_SHARED_YOUNG_BYTES: usize = 512 * KB;

/// The start of the heap, which is all that most scripts touch, is kept in small pages.
pub const SMALL_PAGE_BYTES: usize = 32 * MB;
/// So is the rest, once a huge page has taken this long to touch. It had to come from a hypervisor, which takes back whole
/// free huge pages, and such a wait can be ten times as long.
pub const SLOW_TOUCH_TIME: Duration = Duration::from_millis(2);
/// Once the heap is this large its pages are touched so many at a time, and huge ones this far ahead.
pub const MIN_PREPARED_HEAP_BYTES: usize = MB;
pub const PREPARED_BYTES: usize = 256 * KB;
pub const PREPARED_AHEAD_BYTES: usize = 8 * MB;
/// The region is committed by at least one part in this many at a time.
pub const COMMIT_PARTS: usize = 8;

/// Of a limited address space, the region takes one part in this many. Large cells are outside it.
pub const ADDRESS_SPACE_PARTS: usize = 3;
/// The region is committed this far ahead, for a program to use between a shortage and its stop.
pub const CUSHION_BYTES: usize = 4 * MB;
/// The gaps between live cells may take one part in this many of the limit, or this much if that is more.
pub const SLACK_PARTS: usize = 3;
pub const MIN_SLACK_BYTES: usize = 16 * MB;
/// Each time that the heap has grown by the first of these, the system must have the second to spare.
pub const GRANT_BYTES: usize = 16 * MB;
pub const HEADROOM_BYTES: usize = 2 * (GRANT_BYTES + MAX_YOUNG_BYTES);

/// An arena fuller than this has runs too short to be worth allocating in.
pub const REUSE_BELOW_PERCENT: usize = 80;
/// An arena whose runs are shorter than this on average is fragmented. It is allocated in only
/// once the room in such arenas is more than both a fixed amount and a part of the live bytes.
pub const MIN_RUN_BYTES: usize = 1024;
pub const MIN_WASTE_BYTES: usize = 4 * MB;
pub const WASTE_RATIO: usize = 2;

/// A major collection empties arenas that are less full than this, if their gaps are one part in so many of the live bytes.
pub const EVACUATE_BELOW_PERCENT: usize = 40;
pub const EVACUATION_RATIO: usize = 4;
/// If that leaves some, another starts when one part in this many of the old bytes has been allocated.
pub const TIDY_PARTS: usize = 2;
/// What it moves at most, with each arena counted as some cells more than it has.
pub const EVACUATED_CELLS: usize = 48 << 10;
pub const EVACUATED_BYTES: usize = 4 * MB;
pub const CELLS_PER_EVACUATED_ARENA: usize = 8;
/// An arena that has more pointers into it than this for each cell is left alone.
pub const REFERRERS_PER_CELL: usize = 6;
/// Compaction empties those less full than this, and moves one part in so many of the limit at a time.
pub const COMPACT_BELOW_PERCENT: usize = 80;
pub const COMPACTION_PARTS: usize = 8;
/// That takes a few milliseconds in a heap of this size.
pub const QUICKLY_COMPACTED_BYTES: usize = 12 * MB;

/// In stress mode, the minor collections between major ones, plus one for each this many old bytes.
pub const STRESS_MAJOR_PERIOD: u64 = 16;
pub const STRESS_BYTES_PER_PERIOD: usize = 16 * KB;
/// Each does one piece of any major collection, and one more for each this many old cells.
pub const STRESS_CELLS_PER_PIECE: usize = 4096;
/// One in this many is blind, if it can be.
pub const STRESS_BLIND_PERIOD: u64 = 3;
