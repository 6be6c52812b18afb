//! The proof that `colobus_abi::layout` describes the VM's own types. It is checked as the crate is built.

use std::mem::offset_of;

use colobus_abi::layout::{self, field};
use colobus_gc::{Heap, Run};

use crate::execution::FeedbackData;
use crate::ic::lines::Line;
use crate::ic::{IcEntry, Stub};
use crate::values::{BigIntCell, CompoundCell, ObjectCell, ScopeCell, ShapeData, Slots, StringCell};
use crate::{Cx, List, NumericFn, PayloadCell, Value, callable_field, typed_array_field};

macro_rules! offsets {
    ($($name:ident = $offset:expr;)*) => { $(const _: () = assert!(layout::$name == $offset as i32);)* };
}

const FEEDBACK: usize = PayloadCell::<FeedbackData>::DATA_OFFSET;

offsets! {
    CX_STACK_LIMIT = offset_of!(Cx, stack_limit);
    CX_NOT_CELL_MASK = offset_of!(Cx, not_cell_mask);
    CX_FRAME = offset_of!(Cx, frame);
    CX_MACHINE_STACK = offset_of!(Cx, machine_stack);
    CX_EXCEPTION = offset_of!(Cx, exception);
    CX_EMPTY_LIST = offset_of!(Cx, empty_list);
    CX_RANDOM_STATE = offset_of!(Cx, random_state);
    CX_JIT_WORDS = offset_of!(Cx, jit_words);
    CX_STEP_LIMIT = offset_of!(Cx, step_limit);
    CX_GLUE = offset_of!(Cx, glue);
    CX_RUNS = offset_of!(Cx, heap) + Heap::RUNS_OFFSET;
    CX_HEAP_BASE = offset_of!(Cx, heap) + Heap::BASE_OFFSET;
    CX_UNIT_STRINGS = offset_of!(Cx, unit_strings);
    CX_EPOCH = offset_of!(Cx, lines.epoch);
    CX_LINES = offset_of!(Cx, lines.tables);

    RUN_SIZE = size_of::<Run>();
    RUN_CURSOR = offset_of!(Run, cursor);
    RUN_END = offset_of!(Run, end);
    CELL_STATE = colobus_gc::Header::STATE_OFFSET;

    BIGINT_LEN = offset_of!(BigIntCell, len);
    BIGINT_SIGN = offset_of!(BigIntCell, sign);
    BIGINT_DIGITS = size_of::<BigIntCell>();

    LINE_SIZE = size_of::<Line>();
    LINE_TAG = offset_of!(Line, tag);
    LINE_KEY = offset_of!(Line, key);
    LINE_VALUE = offset_of!(Line, value);
    LINE_LOCATION = offset_of!(Line, location);
    LINE_NEXT_SHAPE = offset_of!(Line, next_shape);

    FEEDBACK_ENTRY = FEEDBACK + offset_of!(FeedbackData, entry);
    FEEDBACK_TABLE = FEEDBACK + offset_of!(FeedbackData, table);
    FEEDBACK_PARAMETER_COUNT = FEEDBACK + offset_of!(FeedbackData, parameter_count);
    FEEDBACK_FRAME_BYTES = FEEDBACK + offset_of!(FeedbackData, frame_bytes);
    FEEDBACK_CALLS = FEEDBACK + offset_of!(FeedbackData, calls);
    FEEDBACK_BUDGET = FEEDBACK + offset_of!(FeedbackData, budget);
    FEEDBACK_CLOSURE_HEADER = FEEDBACK + offset_of!(FeedbackData, closure_header);

    ENTRY_SIZE = size_of::<IcEntry>();
    ENTRY_STUB = offset_of!(IcEntry, stub);
    ENTRY_VALUE = offset_of!(IcEntry, value);
    ENTRY_SHAPE = offset_of!(IcEntry, shape);
    ENTRY_OTHER_SHAPE = offset_of!(IcEntry, other_shape);
    ENTRY_LOCATION = offset_of!(IcEntry, location);
    ENTRY_INLINE_RAN = offset_of!(IcEntry, inline_ran);

    STUB_CODE = offset_of!(Stub, code);
    STUB_NEXT = offset_of!(Stub, next);
    STUB_HITS = offset_of!(Stub, hits);
    STUB_DATA = offset_of!(Stub, data);

    SHAPE_PROTOTYPE = PayloadCell::<ShapeData>::DATA_OFFSET + offset_of!(ShapeData, prototype);
    SHAPE_INLINE_CAPACITY = PayloadCell::<ShapeData>::DATA_OFFSET + offset_of!(ShapeData, inline_capacity);
    NUMERIC_ENTRY = PayloadCell::<NumericFn>::DATA_OFFSET + offset_of!(NumericFn, entry);
    NUMERIC_DATA = PayloadCell::<NumericFn>::DATA_OFFSET + offset_of!(NumericFn, data);
    OBJECT_SLOTS = offset_of!(ObjectCell, slots);
    SLOTS_ELEMENTS = offset_of!(Slots, elements);
    LIST_LEN = offset_of!(List<Value>, len);
    LIST_CAPACITY = offset_of!(List<Value>, capacity);
    LIST_ITEMS = size_of::<List<Value>>();
    SCOPE_PARENT = offset_of!(ScopeCell, parent);
    SCOPE_SLOTS = size_of::<ScopeCell>();
    COMPOUND_LEN = offset_of!(CompoundCell, len);
    COMPOUND_TWIN = offset_of!(CompoundCell, twin);
    COMPOUND_KEYS = offset_of!(CompoundCell, keys);
    COMPOUND_ITEMS = size_of::<CompoundCell>();
    STRING_LEN = offset_of!(StringCell, len);
    STRING_CHARS = offset_of!(StringCell, chars);

    CLOSURE_SCOPE = field(callable_field::SCOPE);
    CALLABLE_FEEDBACK = field(callable_field::FEEDBACK);
    SCALAR_DATA = field(typed_array_field::DATA);
    SCALAR_LENGTH = field(typed_array_field::FAST_LENGTH);
    SCALAR_ATTACHED_LENGTH = field(typed_array_field::ATTACHED_LENGTH);
    SCALAR_BUFFER = field(typed_array_field::BUFFER);
    SCALAR_BYTE_OFFSET = field(typed_array_field::BYTE_OFFSET);
    SCALAR_DECLARED_LENGTH = field(typed_array_field::LENGTH);
    BUFFER_STORAGE = field(typed_array_field::BUFFER_STORAGE);
    BUFFER_LENGTH = field(typed_array_field::BUFFER_LENGTH);
    BUFFER_MAX_LENGTH = field(typed_array_field::BUFFER_MAX_LENGTH);
}
