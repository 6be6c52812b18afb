//! The collector's tuning numbers.

const MB: usize = 1 << 20;

/// Bytes allocated between minor collections. The budget doubles while much survives, and halves
/// while little does, so that short-lived garbage stays in the cache.
pub const MIN_YOUNG_BYTES: usize = 2 * MB;
pub const MAX_YOUNG_BYTES: usize = 32 * MB;
/// The budget grows when a minor collection has to trace more than one part in this many.
pub const GROW_YOUNG_RATIO: usize = 32;
pub const SHRINK_YOUNG_RATIO: usize = 256;

/// A major collection runs when the old generation has grown by this much, or by its own live size.
pub const MIN_OLD_GROWTH: usize = 24 * MB;

/// An arena fuller than this has runs too short to be worth allocating in.
pub const REUSE_BELOW_PERCENT: usize = 70;

/// Compaction empties the arenas that are less full than this, which is at most the above.
pub const COMPACT_BELOW_PERCENT: usize = 70;

/// In stress mode, the minor collections between major ones, plus one for each this many old bytes.
pub const STRESS_MAJOR_PERIOD: u64 = 16;
pub const STRESS_BYTES_PER_PERIOD: usize = 16 << 10;
