//! The byte offsets of the fields that compiled code reads and writes.
//!
//! This is all that the compilers know of the VM's structures. The VM does not build unless each number is
//! what `offset_of!` gives for its own type (`vm/src/compiled/layout.rs`).

use crate::cell::kind;
use crate::{Location, Query, Service, size_class};

pub const CX_STACK_LIMIT: i32 = 0;
pub const CX_NOT_CELL_MASK: i32 = 8;
pub const CX_FRAME: i32 = 16;
pub const CX_MACHINE_STACK: i32 = 24;
pub const CX_EXCEPTION: i32 = 32;
pub const CX_EMPTY_LIST: i32 = 40;
pub const CX_RANDOM_STATE: i32 = 48;
pub const CX_JIT_WORDS: i32 = 56;
pub const CX_EPOCH: i32 = CX_JIT_WORDS + JIT_WORDS as i32 * 8;
/// The address of the lines of each query.
pub const CX_LINES: i32 = CX_EPOCH + 8;
pub const CX_UNIT_STRINGS: i32 = CX_LINES + Query::ALL.len() as i32 * 8 + 16;
pub const CX_STEP_LIMIT: i32 = CX_UNIT_STRINGS + 256 * 8;
/// The glue of each service, and then of each op that has a runtime function.
pub const CX_GLUE: i32 = CX_STEP_LIMIT + 8;
pub const CX_RUNS: i32 = CX_GLUE + GLUE_WORDS as i32 * 8;
pub const CX_HEAP_BASE: i32 = CX_RUNS + size_class::COUNT as i32 * RUN_SIZE;

pub const JIT_WORDS: usize = 16;
/// An op's number fits in a byte.
pub const GLUE_WORDS: usize = Service::ALL.len() + 256;

pub const RUN_CURSOR: i32 = 0;
pub const RUN_END: i32 = 8;
pub const RUN_SIZE: i32 = 16;

/// The byte of a cell's header that is zero while a store into the cell needs no barrier.
pub const CELL_STATE: i32 = 7;
/// The state of a large cell for which the barrier has only to dirty a card.
pub const STATE_REMEMBERED_LARGE: u8 = 3;
/// The card of an address in a large cell is the byte at this word of the cell plus `address >> CARD_SHIFT`.
pub const LARGE_CARD_BASE: i32 = -8;
pub const CARD_SHIFT: u32 = 6;

pub const BIGINT_LEN: i32 = 8;
pub const BIGINT_SIGN: i32 = 12;
pub const BIGINT_DIGITS: i32 = 16;

pub const LINE_TAG: i32 = 0;
pub const LINE_KEY: i32 = 8;
pub const LINE_VALUE: i32 = 16;
pub const LINE_LOCATION: i32 = 24;
pub const LINE_NEXT_SHAPE: i32 = 28;
pub const LINE_SIZE: i32 = 32;
/// Each megamorphic cache has `1 << LINE_BITS` lines, which the top bits of a product choose among.
pub const LINE_BITS: u32 = 12;
pub const LINE_MULTIPLIER: u32 = 0x9e37_79b1;
pub const LINE_FOLD: u32 = 15;

pub const FEEDBACK_ENTRY: i32 = 16;
pub const FEEDBACK_TABLE: i32 = 24;
pub const FEEDBACK_PARAMETER_COUNT: i32 = 40;
pub const FEEDBACK_FRAME_BYTES: i32 = 44;
pub const FEEDBACK_BUDGET: i32 = 48;
pub const FEEDBACK_CALLS: i32 = 52;
pub const FEEDBACK_CLOSURE_HEADER: i32 = 72;

pub const ENTRY_STUB: i32 = 0;
pub const ENTRY_VALUE: i32 = 8;
pub const ENTRY_SHAPE: i32 = 16;
pub const ENTRY_OTHER_SHAPE: i32 = 20;
pub const ENTRY_LOCATION: i32 = 24;
pub const ENTRY_INLINE_RAN: i32 = 26;
pub const ENTRY_SIZE: i32 = 32;

pub const STUB_CODE: i32 = 0;
pub const STUB_NEXT: i32 = 8;
pub const STUB_HITS: i32 = 16;
pub const STUB_DATA: i32 = 24;

pub const SHAPE_PROTOTYPE: i32 = 16;
pub const SHAPE_INLINE_CAPACITY: i32 = 24;

pub const NUMERIC_ENTRY: i32 = 16;
pub const NUMERIC_DATA: i32 = 24;

pub const OBJECT_SLOTS: i32 = 8;
pub const SLOTS_ELEMENTS: i32 = 16;

pub const LIST_LEN: i32 = 8;
pub const LIST_CAPACITY: i32 = 12;
pub const LIST_ITEMS: i32 = 16;
/// That of the list which an empty array gets with its first element.
pub const FIRST_LIST_CAPACITY: usize = 6;

pub const SCOPE_PARENT: i32 = 8;
pub const SCOPE_SLOTS: i32 = 16;

pub const COMPOUND_LEN: i32 = 8;
pub const COMPOUND_TWIN: i32 = 16;
pub const COMPOUND_KEYS: i32 = 24;
pub const COMPOUND_ITEMS: i32 = 32;

/// A rope has its header, its length and a hash of zero, and then its two halves. A shorter string is flat.
pub const ROPE_SIZE: usize = 32;
pub const MIN_ROPE_LENGTH: u32 = 24;
pub const STRING_LEN: i32 = 8;
pub const STRING_CHARS: i32 = 16;

pub const ARRAY_ELEMENTS: i32 = field(0);
pub const CLOSURE_SCOPE: i32 = field(0);
pub const CALLABLE_FEEDBACK: i32 = field(1);
pub const CLOSURE_SIZE: i32 = field(2);
pub const SCALAR_DATA: i32 = field(0);
pub const SCALAR_LENGTH: i32 = field(1);
pub const SCALAR_BUFFER: i32 = field(2);
pub const SCALAR_BYTE_OFFSET: i32 = field(3);
pub const SCALAR_DECLARED_LENGTH: i32 = field(4);
pub const SCALAR_ATTACHED_LENGTH: i32 = field(5);
pub const BUFFER_STORAGE: i32 = field(0);
pub const BUFFER_LENGTH: i32 = field(1);
pub const BUFFER_MAX_LENGTH: i32 = field(2);

/// The last step of `Math.random`, which is xorshift64*.
pub const RANDOM_MULTIPLIER: u64 = 0x2545_f491_4f6c_dd1d;

/// An object's internal field.
pub const fn field(index: u32) -> i32 {
    Location::inline(index).offset() as i32
}

/// A function's constant, from its first cache entry. The feedback lies between them.
pub const fn constant(index: u32) -> isize {
    -16 - index as isize * 8
}

/// The first word of a new scope record.
pub const fn scope_header(slots: u32) -> u64 {
    kind::SCOPE as u64 | (slots as u64) << 32
}
