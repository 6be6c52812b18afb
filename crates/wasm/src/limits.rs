//! The limits that modules meet, and the tuning numbers. `docs/webassembly.md` states the former for users.

const KB: usize = 1 << 10;
const MB: usize = 1 << 20;

pub const PAGE_BYTES: usize = 64 * KB;
pub const MAX_MODULE_BYTES: usize = 1024 * MB;
/// A memory is never larger than a buffer may be.
pub const MAX_MEMORY_BYTES: usize = colobus_vm::limits::MAX_BUFFER_BYTES / PAGE_BYTES * PAGE_BYTES;
pub const MAX_TABLE_LENGTH: u64 = 10_000_000;

/// The addresses of a memory, and those after them that always fault. With both, code needs no bounds checks.
pub const RESERVED_BYTES: usize = 4096 * MB;
pub const GUARD_BYTES: usize = 32 * MB;

/// How far above the engine's own limit a module's recursion stops, for what Wasmtime does below it.
pub const STACK_SLACK_BYTES: usize = 32 * KB;

/// What counts against the heap limit for a store, for each instance, for each thing that an instance defines or
/// imports, and for a memory's addresses.
pub const STORE_COST: usize = 4 * KB;
pub const INSTANCE_COST: usize = 2 * KB;
pub const ITEM_COST: usize = 64;
pub const MEMORY_COST: usize = 64 * KB;
/// And for a host function.
pub const FUNCTION_COST: usize = 512;

/// The most of a store's frames that a stack trace looks at. Wasmtime lists them again at each call that a trap unwinds.
pub const TRACED_FRAMES: usize = 200;

/// The least room for new structs and arrays, where the heap limit is many times that. With less, Wasmtime collects too often.
pub const OBJECT_ROOM_BYTES: usize = 2 * MB;
pub const ROOMY_HEAP_BYTES: usize = 256 * MB;

/// This many data segments are merged, if the gaps between them come to no more than this.
pub const MANY_SEGMENTS: u32 = 256;
pub const MAX_MERGED_GAPS_BYTES: usize = 64 * MB;

/// The modules that were last asked for are kept, up to these many and this much.
pub const CACHED_MODULES: usize = 64;
pub const CACHED_BYTES: usize = 32 * MB;

/// A group of this many instances takes no more that can do without it.
pub const CROWDED_INSTANCES: usize = 100;
/// Nor does one with this much memory take more that are not linked to it.
pub const CROWDED_BYTES: usize = 64 * MB;

/// A store that is given JavaScript's values is collected at the latest when the engine's heap has grown by this much.
pub const HOST_GROWTH_BYTES: usize = 4 * MB;
