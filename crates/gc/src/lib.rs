//! A generational mark-and-sweep collector that never moves a cell under running code.
//!
//! Small cells are bump-allocated through the free runs of arenas, each of one size class, in one
//! reserved region. Large cells are allocated one by one. Mark bits are sticky: a marked cell is old,
//! and a minor collection marks only from the roots and from old cells that the write barrier
//! remembered. Sweeping is the allocator reading the mark bitmap, so a dead cell is never touched.
//!
//! The client must keep three things true:
//!
//! - A cell is initialized before the next collection can start.
//! - A pointer is stored into a cell through a [`Field`], or is followed by the barrier.
//! - A pointer held anywhere but in a cell or on a scanned stack is reported as a root.

mod arena;
mod cell;
mod collect;
mod compact;
mod heap;
mod large;
pub mod size_class;
mod stack;
mod trace;
mod tuning;

pub use arena::FIRST_CELL_ID;
pub use cell::{CellPtr, Field, Gc, Guarded, Header, State};
pub use collect::{Client, Collection};
pub use compact::Relocatable;
pub use heap::{Config, Heap, Run, Stats};
pub use large::{CARD_SHIFT, CARDS_OFFSET};
pub use stack::{stack_pointer, thread_stack_floor};
pub use trace::{Trace, Tracer};
