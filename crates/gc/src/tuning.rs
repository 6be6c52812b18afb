//! The collector's tuning numbers.

const MB: usize = 1 << 20;

/// Bytes allocated between minor collections. The budget doubles while much survives, and halves
/// while little does, so that short-lived garbage stays in the cache.
pub const MIN_YOUNG_BYTES: usize = 2 * MB;
pub const MAX_YOUNG_BYTES: usize = 32 * MB;
/// The budget grows when a minor collection has to trace more than one part in this many.
pub const GROW_YOUNG_RATIO: usize = 32;
pub const SHRINK_YOUNG_RATIO: usize = 256;

/// A major collection runs when the old generation has grown by twice its live size, kept between these,
/// and by at least its live size.
pub const MIN_OLD_GROWTH: usize = 24 * MB;
pub const GENEROUS_OLD_GROWTH: usize = 192 * MB;

/// The start of the heap, which is all that a small script touches, is kept in small pages.
pub const SMALL_PAGE_BYTES: usize = 2 * MB;

/// Of a limited address space, the region takes one part in this many. Large cells are outside it.
pub const ADDRESS_SPACE_PARTS: usize = 3;
/// The region is committed this far ahead, for a program to use between a shortage and its stop.
pub const CUSHION_BYTES: usize = 4 * MB;
/// The gaps between live cells may take as much room as the limit, or this much if that is more.
pub const MIN_SLACK_BYTES: usize = 16 * MB;
/// Each time that the heap has grown by the first of these, the system must have the second to spare.
pub const GRANT_BYTES: usize = 16 * MB;
pub const HEADROOM_BYTES: usize = 2 * (GRANT_BYTES + MAX_YOUNG_BYTES);

/// An arena fuller than this has runs too short to be worth allocating in.
pub const REUSE_BELOW_PERCENT: usize = 70;

/// Compaction empties the arenas that are less full than this, which is at most the above.
pub const COMPACT_BELOW_PERCENT: usize = 70;
/// An arena whose runs may be shorter than this on average is fragmented. It is allocated in only
/// once the room in such arenas is more than both a fixed amount and a part of the live bytes.
pub const MIN_RUN_BYTES: usize = 2048;
pub const MIN_WASTE_BYTES: usize = 4 * MB;
pub const WASTE_RATIO: usize = 2;
/// That much room also starts a major collection, if this many times the old bytes were allocated since one.
pub const TIDY_RATIO: usize = 48;

/// How many cells are being fetched from memory while one is traced.
pub const PREFETCH_DISTANCE: usize = 8;

/// In stress mode, the minor collections between major ones, plus one for each this many old bytes.
pub const STRESS_MAJOR_PERIOD: u64 = 16;
pub const STRESS_BYTES_PER_PERIOD: usize = 16 << 10;
