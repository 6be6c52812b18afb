//! [`WebAssembly.Memory`](https://webassembly.github.io/spec/js-api/#memories). It belongs to no group.

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Arc;

use colobus_builtins::operations::{added_prototype, payload_this, require_new};
use colobus_vm::{
    Args, Blueprint, Brand, Buffer, Cx, Field, ForeignStorage, Intrinsic, JsResult, Member, NativeDef,
    Payload, SharedBlock, Trace, Tracer, Value, WeakKey, range_error, type_error,
};

use super::idl::{Dictionary, attribute, from_address, operation, to_address};
use crate::limits::{MAX_MEMORY_BYTES, MEMORY_COST, PAGE_BYTES};
use crate::linear::Linear;
use crate::runtime::Runtime;

pub static BRAND: Brand = Brand::new("WebAssembly.Memory", 1);

pub static CONSTRUCTOR: Blueprint = Blueprint::function(
    NativeDef::constructor("Memory", 1, construct),
    &[&[Member::added_prototype(&PROTOTYPE)]],
);

static PROTOTYPE: Blueprint = Blueprint::object(&[&[
    Member::added("constructor", &CONSTRUCTOR),
    operation("grow", 1, grow),
    attribute("buffer", buffer, None),
    Member::to_string_tag("WebAssembly.Memory"),
]]);

pub struct MemoryState {
    pub linear: Arc<Linear>,
    size: Cell<usize>,
    /// In pages.
    pub maximum: Option<u64>,
    pub is_64: bool,
    pub is_shared: bool,
    /// Made when it is first asked for. A shared one is kept after growth, for its waiters.
    buffer: Field<Value>,
    is_buffer_current: Cell<bool>,
}

impl Trace for MemoryState {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.buffer.trace(tracer);
        tracer.count_external(self.size() + MEMORY_COST);
    }
}

impl MemoryState {
    pub fn new(
        linear: Arc<Linear>,
        size: usize,
        maximum: Option<u64>,
        is_64: bool,
        is_shared: bool,
    ) -> MemoryState {
        let buffer = Field::new(Value::UNDEFINED);
        MemoryState {
            linear,
            size: size.into(),
            maximum,
            is_64,
            is_shared,
            buffer,
            is_buffer_current: false.into(),
        }
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }
}

pub fn state(cx: &Cx, memory: Value) -> JsResult<Payload<MemoryState>> {
    BRAND
        .payload(cx, memory)
        .ok_or_else(|| type_error!(cx, "{} is not a WebAssembly.Memory", cx.describe(memory)))
}

pub fn wrap(cx: &Cx, state: Payload<MemoryState>) -> Value {
    BRAND.create(cx, Some(cx.intrinsic(&PROTOTYPE)), &[Value::cell(state)]).into()
}

/// The pages have been extended to this size.
pub fn note_growth(cx: &Cx, state: Payload<MemoryState>, size: usize) {
    state.size.set(size);
    state.is_buffer_current.set(false);
    Runtime::of(cx).note_change();
    if let Some(buffer) = Buffer::from_value(state.buffer.get()).filter(|_| !state.is_shared) {
        buffer.detach(cx);
        state.buffer.set(&cx.heap, state, Value::UNDEFINED);
    }
}

fn bytes_in(pages: u64) -> Option<usize> {
    (pages as usize).checked_mul(PAGE_BYTES).filter(|&bytes| bytes <= MAX_MEMORY_BYTES)
}

fn construct(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    require_new(cx, args)?;
    let descriptor = Dictionary::new(cx, args.get(0), "descriptor")?;
    let is_64 = descriptor.is_64(cx)?;
    let (initial, maximum) = descriptor.sizes(cx, is_64)?;
    let is_shared = descriptor.flag(cx, "shared")?;
    if is_shared && maximum.is_none() {
        return Err(type_error!(cx, "A shared memory must have a maximum"));
    }
    let most_pages = if is_64 { 1 << 48 } else { 1 << 16 };
    if maximum.is_some_and(|maximum| maximum > most_pages) {
        return Err(range_error!(cx, "The maximum of this memory must not be more than {most_pages} pages"));
    }
    let size = bytes_in(initial).ok_or_else(|| range_error!(cx, "A memory cannot have {initial} pages"))?;
    let prototype = added_prototype(cx, args, &PROTOTYPE)?;
    cx.reserve(size + MEMORY_COST)?;
    cx.note_external(size + MEMORY_COST);
    let linear = Linear::new(size).map_err(|error| range_error!(cx, "Cannot allocate a memory: {error}"))?;
    Ok(BRAND.wrap(cx, prototype, || MemoryState::new(linear, size, maximum, is_64, is_shared)).into())
}

fn grow(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let state: Payload<MemoryState> = payload_this(cx, args, &BRAND)?;
    let added = to_address(cx, args.get(0), state.is_64)?;
    let old_pages = (state.size() / PAGE_BYTES) as u64;
    let pages = old_pages.checked_add(added).filter(|&pages| pages <= state.maximum.unwrap_or(u64::MAX));
    let size = pages
        .and_then(bytes_in)
        .ok_or_else(|| range_error!(cx, "The memory cannot grow by {added} pages"))?;
    cx.reserve(size - state.size())?;
    cx.note_external(size - state.size());
    state
        .linear
        .extend(state.size(), size)
        .map_err(|error| range_error!(cx, "The memory cannot grow: {error}"))?;
    note_growth(cx, state, size);
    Ok(from_address(cx, old_pages, state.is_64))
}

struct Storage(Payload<MemoryState>);

impl Trace for Storage {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        Value::cell(self.0).trace(tracer);
    }
}

// SAFETY: the state keeps the pages, and they do not move. Modules use them only through pointers.
unsafe impl ForeignStorage for Storage {
    fn bytes(&self) -> NonNull<[u8]> {
        self.0.linear.bytes(self.0.size())
    }

    fn is_transferable(&self) -> bool {
        false
    }

    fn is_counted(&self) -> bool {
        true
    }
}

fn buffer(cx: &Cx, args: Args<'_>) -> JsResult<Value> {
    let state: Payload<MemoryState> = payload_this(cx, args, &BRAND)?;
    if !state.is_buffer_current.get() {
        let buffer = match state.is_shared {
            true => shared_buffer(cx, state)?,
            false => Buffer::foreign(cx, cx.intrinsic(Intrinsic::ArrayBufferPrototype), Storage(state))?,
        };
        state.buffer.set(&cx.heap, state, buffer.into());
        state.is_buffer_current.set(true);
    }
    Ok(state.buffer.get())
}

fn shared_buffer(cx: &Cx, state: Payload<MemoryState>) -> JsResult<Buffer> {
    let shorter = Buffer::from_value(state.buffer.get()).and_then(Buffer::shared_block);
    // SAFETY: this many of the pages are committed, and the block keeps them.
    let block = unsafe {
        SharedBlock::foreign(state.linear.bytes(state.size()), state.linear.clone(), shorter.as_deref())
    };
    let buffer = Buffer::sharing(cx, cx.intrinsic(Intrinsic::SharedArrayBufferPrototype), Arc::new(block));
    buffer.object().prevent_extensions(cx)?;
    let key = WeakKey::new(buffer.into()).expect("it is an object");
    Runtime::of(cx).shared_buffers(cx).insert(cx, key, Value::cell(state))?;
    Ok(buffer)
}
