//! The tuning numbers of the compilers. A budget counts turns of loops, and a call as four.

/// What a function spends in the interpreter. Baseline code costs about this much to make.
pub const INTERPRETER_BUDGET: i32 = 120;
/// With `--eager`: the first call is interpreted.
pub const EAGER_INTERPRETER_BUDGET: i32 = 4;
/// A longer function, in units of bytecode, stays in the interpreter.
pub const MAX_BASELINE_UNITS: usize = 1 << 22;
