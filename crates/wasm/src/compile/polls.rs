//! Where a module looks for a request to stop.
//!
//! Wasmtime's own way, epochs, puts a call that may return at each function's start and in each loop. That costs some
//! programs a third of their speed, and of the compiler's. A script that is stopped never goes on, so a *poll* here only
//! tests a byte, and traps. The byte is the first of an extra memory, which all of a runtime's instances share.
//!
//! The work between two polls is bounded by the size of a function, or by that of the stack.

use wasmtime::wasmparser::{self as parser, FuncValidatorAllocations, Operator, OperatorsReader};

use super::outline::Body;
use super::rewrite::write_number;

/// A function with one call and no loop can recurse only until the stack ends. That is soon enough if it is this small.
const SMALL_BODY_BYTES: usize = 1024;

/// The type of the extra memory: shared, as no other is, with no pages and at most one.
pub const FLAG_MEMORY: [u8; 3] = [3, 0, 1];

/// `(if (i32.atomic.load8_u memory (i32.const 0)) (then unreachable))`. The compiler would merge loads that were not atomic.
pub fn poll(memory: u32) -> Vec<u8> {
    let mut code = vec![0x41, 0, 0xfe, 0x12, 0x40];
    write_number(&mut code, memory.into());
    code.extend([0, 0x04, 0x40, 0x00, 0x0b]);
    code
}

pub struct Scan {
    /// The offsets where they go, in order.
    pub polls: Vec<usize>,
    pub reads_tables: bool,
}

/// Validates a function as it was written, so that it cannot name the extra memory.
pub fn scan((function, body): Body<'_>, allocations: &mut FuncValidatorAllocations) -> parser::Result<Scan> {
    let mut validator = function.into_validator(std::mem::take(allocations));
    let mut reader = body.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let start = reader.original_position();
    let mut operators = OperatorsReader::new(reader);
    let mut offsets = Vec::new();
    let mut reads_tables = false;
    let mut calls = 0;
    let mut has_tail_call = false;
    while !operators.eof() {
        let (operator, offset) = operators.read_with_offset()?;
        validator.op(offset, &operator)?;
        use Operator::*;
        reads_tables |= matches!(operator, TableGet { .. } | TableCopy { .. });
        match operator {
            Loop { .. } => offsets.push(operators.original_position()),
            Call { .. } | CallIndirect { .. } | CallRef { .. } => calls += 1,
            ReturnCall { .. } | ReturnCallIndirect { .. } | ReturnCallRef { .. } => has_tail_call = true,
            // Each takes as long as its operands say.
            MemoryCopy { .. }
            | MemoryFill { .. }
            | MemoryInit { .. }
            | TableCopy { .. }
            | TableFill { .. }
            | TableInit { .. }
            | TableGrow { .. }
            | ArrayNew { .. }
            | ArrayNewDefault { .. }
            | ArrayNewData { .. }
            | ArrayNewElem { .. }
            | ArrayCopy { .. }
            | ArrayFill { .. }
            | ArrayInitData { .. }
            | ArrayInitElem { .. } => offsets.push(offset),
            _ => {}
        }
    }
    operators.finish()?;
    *allocations = validator.into_allocations();
    if has_tail_call || calls > 1 || calls == 1 && body.range().len() > SMALL_BODY_BYTES {
        offsets.insert(0, start);
    }
    Ok(Scan { polls: offsets, reads_tables })
}
