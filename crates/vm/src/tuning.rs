//! The tuning numbers of objects and inline caches.

/// What a call takes from a function's budget. A turn of a loop takes one.
pub const CALL_COST: i32 = 4;

/// The bytes, code units or elements that a long pass does between two polls.
pub const STEP_ITEMS: usize = 1 << 16;
/// Adding to a longer vector polls.
pub const QUICK_ITEMS: usize = 1 << 10;
/// Reading a longer string polls. A pass over each of as many shorter ones as a call can take is quick.
pub const QUICK_STRING_LENGTH: usize = 32;

/// A constructor's first objects are made with this many inline slots, and this many such objects
/// show how many are needed.
pub const LEARNING_INLINE_PROPERTIES: u8 = 60;
pub const LEARNING_CONSTRUCTIONS: u8 = 8;
/// The inline slots of `{}`, and the most that any literal gets.
pub const EMPTY_OBJECT_PROPERTIES: u8 = 4;
pub const MAX_LITERAL_INLINE_PROPERTIES: u32 = 64;

/// Past these, an object becomes a dictionary. One whose keys are computed is probably a map, and
/// does so sooner.
pub const MAX_SHARED_PROPERTIES: u32 = 1024;
pub const MAX_SHARED_COMPUTED_PROPERTIES: u32 = 32;
pub const MAX_TRANSITIONS: usize = 512;
pub const MAX_COMPUTED_TRANSITIONS: usize = 192;
/// An object with more prototypes than this is taken to inherit elements, unless a fuse says that it does not.
pub const MAX_CHECKED_PROTOTYPES: usize = 32;

/// Dense elements up to this long may have any holes. Past it, one in `DENSE_RATIO` must stay filled.
pub const MAX_ELEMENT_GAP: usize = 1024;
pub const DENSE_RATIO: usize = 8;
/// One deletion in this many samples so many elements. If at most one is present, they become sparse.
pub const DELETIONS_PER_LOOK: usize = 16;
pub const DESERTION_SAMPLES: u64 = 160;
/// `new Array(n)` is dense up to this length.
pub const MAX_PREALLOCATED_ELEMENTS: usize = 1 << 25;

/// A splice moves the elements before it, not those after, if they are fewer by this many. A list this
/// long is a large cell, whose start can move.
pub const MIN_SLIDING_ELEMENTS: usize = 1024;

/// A shape keeps the list that `Object.keys` gave, from this many names on.
pub const MIN_KEPT_NAMES: usize = 16;

/// How often the members of one intrinsic can be replaced, and still be original again when they are put back.
pub const MAX_PATCHES: usize = 64;

/// A site with this many stubs turns megamorphic.
pub const MAX_STUBS: u8 = 6;
/// A site stops trying to attach stubs after this many failures.
pub const MAX_ATTACH_FAILURES: u8 = 15;
/// It tries again once in this many misses. A prime, so that no site of a loop is always passed over.
pub const MISSES_PER_RETRY: u32 = 251;
/// A megamorphic site often lacks a line of the runtime's cache. Only one such miss in this many is a failure.
pub const LINE_MISSES_PER_FAILURE: u32 = 4;
/// The interpreter stops sooner.
pub const MAX_INTERPRETER_FAILURES: u8 = 4;
/// A native that stubs can imitate gets a plain call after this many calls that they cannot.
pub const MAX_NATIVE_FAILURES: u8 = 3;

/// A generation of the compile cache holds one byte of source for this many of the heap's limit.
pub const HEAP_PER_CACHED_BYTE: usize = 64;
/// It holds no more sources than this.
pub const MAX_CACHED_SOURCES: usize = 256;
/// What a compiled source is taken to cost beyond its text.
pub const COMPILED_SOURCE_OVERHEAD: usize = 6 << 10;

/// The longest function, in units of bytecode, of which a call site can have its own feedback.
pub const MAX_FORKED_UNITS: usize = 500;
/// After this many failures at one of its sites, each new caller of a library function gets a fork at once.
pub const SPOILING_FAILURES: u8 = 5;
pub const MAX_FORK_DEPTH: u8 = 3;
/// Each fork warms up and is compiled on its own, which pays in a small hot core and not across a large
/// program. Past this many only the library's functions are forked. A major collection forgives a quarter.
pub const MAX_FORKS: u32 = 200;
/// A callee is forked if it is called at least once for this many of its caller's commonest.
pub const FORK_RARITY: u32 = 16;
/// The callees that are searched for calls to fork, before a function is optimized.
pub const MAX_FORK_SEARCH: usize = 64;

/// The cache of plans for copying properties has two to this power.
pub const COPY_PLAN_BITS: u32 = 7;
/// How often a journal asks where the script is, and how far down the stack it looks for an answer.
pub const SAMPLE_INTERVAL: std::time::Duration = std::time::Duration::from_millis(1);
pub const MAX_SAMPLED_FRAMES: usize = 64;
/// For a journal, this many lookups bypass the megamorphic caches after a site has overflowed.
pub const PROBATION_LOOKUPS: u32 = 500;

/// How much of a long table a major collection traces or prunes at a time: entries, or parts of one that is split.
pub const TRACED_ITEMS: usize = 1 << 12;
pub const TRACED_PARTS: usize = 8;

/// A runtime that is busy enough to collect ages its functions this often, and a function that has not run for so
/// many of those times loses its code and what it has learned.
pub const AGING_INTERVAL: std::time::Duration = std::time::Duration::from_secs(30);
pub const FORGETTING_AGE: u8 = 4;
/// An image scales the hits of a function's stubs to this many calls, so that what it meets afterwards soon counts.
pub const REMEMBERED_CALLS: u32 = 64;
/// Warm functions come back cold if the heap has no room for this much for each unit of their bytecode.
pub const WARM_BYTES_PER_UNIT: usize = 150;
/// A shorter source is quicker to compile than it is worth sharing among runtimes.
pub const MIN_SHARED_SOURCE_BYTES: usize = 1 << 10;
