//! The tuning numbers of the compilers. A budget counts turns of loops, and a call as four.

/// What a function spends in the interpreter. Baseline code costs about this much to make.
pub const INTERPRETER_BUDGET: i32 = 120;
/// With `--eager`: the first call is interpreted.
pub const EAGER_INTERPRETER_BUDGET: i32 = 4;
/// A longer function, in units of bytecode, stays in the interpreter. Compiling one this long is not interrupted, so
/// it must take well under the time in which a script is to stop.
pub const MAX_BASELINE_UNITS: usize = 1 << 20;
/// A function is kept from a compiler that could take more than one part in this many of the heap's limit.
pub const HEAP_PER_COMPILER_BYTE: usize = 2;
/// The most memory that making baseline code has been seen to take.
pub const BASELINE_BYTES_PER_UNIT: usize = 100;

/// What a function spends in baseline code before it is optimized, and with `--eager`.
pub const BASELINE_BUDGET: i32 = 12_000;
pub const EAGER_BASELINE_BUDGET: i32 = 12;
/// The same for one that was optimized when its image was made. Its literals and its forks have to learn again.
pub const REWARMED_BUDGET: i32 = 8000;
/// How often a function that is being compiled looks for the result.
pub const POLL_BUDGET: i32 = 200;
/// No function is captured while this many of the runtime's are with the pool.
pub const MAX_PENDING: usize = 2;
/// After its code is dropped, a function learns for this long and one more for each so many bytes of that
/// code, times how often it has been compiled.
pub const RELEARN_BUDGET: i32 = 1000;
pub const CODE_BYTES_PER_RELEARN: usize = 2;
/// A function that has been compiled this often stays in baseline code.
pub const MAX_COMPILES: u8 = 60;
/// In units of bytecode, as are the sizes below.
pub const MAX_OPTIMIZED_UNITS: usize = 120_000;
/// The builder copies the registers at each branch, so their number times the length is limited too.
pub const MAX_OPTIMIZED_AREA: usize = 40_000_000;
/// The most memory that optimizing has been seen to take, for each unit and for each of that area.
pub const OPTIMIZER_BYTES_PER_UNIT: usize = 600;
pub const OPTIMIZER_BYTES_PER_AREA: usize = 12;

/// Inlining a call that is made once for each call of the outermost function is worth compiling this much.
pub const UNITS_PER_CALL: f32 = 3000.0;
/// A callee up to this size is smaller than a call.
pub const TINY_CALLEE_UNITS: usize = 80;
/// So is one up to this size that makes an object, once that is removed.
pub const TINY_MAKER_UNITS: usize = 200;
pub const MAX_CALLEE_UNITS: usize = 1200;
/// For all callees together, then for those that are called as often as a loop would, and then for tiny ones.
pub const INLINING_BUDGET_UNITS: usize = 1500;
pub const LOOP_FREQUENCY: f32 = 4.0;
pub const LOOP_INLINING_BUDGET_UNITS: usize = 4000;
pub const MAX_INLINED_UNITS: usize = 12_000;
pub const MAX_INLINING_DEPTH: usize = 8;
/// Any other is inlined only if it is called at least once for this many of the function's commonest.
pub const INLINING_RARITY: f32 = 40.0;

/// A site with this many misses that no stub could be written for does not bail out on another.
pub const GENERIC_FAILURES: u8 = 5;

/// A site is taken to have met all of its shapes until its stubs, and the times that the function has bailed out for
/// a shape, are together more than this. Then what is new goes through its cache.
pub const SETTLED_SHAPES: usize = 3;

/// What the main thread must have left, should it have to compile.
pub const INLINE_COMPILE_STACK_BYTES: usize = 96 << 10;

/// How often a compilation is put off, so that new forks of its callees can learn.
pub const MAX_WAITS: u8 = 3;
