//! The limits that scripts meet. `docs/limits.md` states them for users.

const KB: usize = 1 << 10;
const MB: usize = 1 << 20;

pub const DEFAULT_HEAP_BYTES: usize = 2048 * MB;

/// The default for the stack that the frames of every tier share.
pub const JS_STACK_BYTES: usize = 4 * MB;
/// Kept free below the JS stack's limit. A frame is checked after it is pushed, and the largest has
/// 32,000 arguments and as many registers; signal handlers run here too.
pub const JS_STACK_SLACK_BYTES: usize = MB;

/// Kept free at the end of the thread's stack, for what runs between two checks.
pub const MACHINE_STACK_SLACK_BYTES: usize = 64 * KB;
pub const MAX_MACHINE_STACK_BYTES: usize = 256 * MB;
/// A call from a stack with less room than this, or whose room is unknown, runs on a spare one.
pub const MIN_MACHINE_STACK_BYTES: usize = 512 * KB;

/// In UTF-16 code units.
pub const MAX_STRING_LENGTH: usize = (1 << 29) - 24;
/// The values in one dense array or internal list.
pub const MAX_LIST_LENGTH: usize = 1 << 28;
pub const MAX_BUFFER_BYTES: usize = i32::MAX as usize;
pub const MAX_BIGINT_BITS: u64 = 1 << 30;
/// The frames in a stack trace, whatever `Error.stackTraceLimit` says.
pub const MAX_TRACE_FRAMES: usize = 1000;
/// The code units of a name that a message or a stack trace shows.
pub const MAX_SHOWN_NAME: usize = 1000;
/// The code units of the specifier, or of an attribute, that is given to `import()`.
pub const MAX_SPECIFIER_LENGTH: usize = 1 << 22;
/// The arguments of one call.
pub const MAX_ARGUMENTS: usize = 250_000;
/// In a row, for `normalize`. Unicode allows text that is safe to stream thirty.
pub const MAX_COMBINING_MARKS: usize = 100_000;

/// What a journal keeps: of scripts' text, and again of notes; of the compilers' listings; of collections,
/// and again of other events; and of the different things that one instruction met.
pub const JOURNAL_BYTES: usize = 32 << 20;
pub const JOURNAL_LISTING_BYTES: usize = 256 << 20;
pub const JOURNAL_EVENTS: usize = 50_000;
pub const JOURNAL_CASES: usize = 64;

/// The names that a module which is not written as one can export.
pub const MAX_SYNTHETIC_EXPORTS: usize = 1 << 20;
