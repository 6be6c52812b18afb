//! A generational mark-and-sweep collector that never moves a cell under running code.
//!
//! # The problem
//!
//! Most objects die young, so a collection should cost what survives it and not what was allocated. The usual
//! answer is to copy the survivors out of a nursery. But then every pointer must be found and rewritten: each
//! local in a built-in needs a root, and each call in compiled code a stack map. One that is missed corrupts
//! memory, and only when a collection happens to fall there.
//!
//! # The design
//!
//! Cells stay where they are, and the stacks are scanned *conservatively*: any word that points into a cell keeps
//! it. So a [`Gc`] is `Copy`, and the compilers may hold pointers, even interior ones, wherever they like. What
//! cells hold is traced exactly, by the [`Client`].
//!
//! Small cells live in *arenas*, each of one size class, in one reserved region. Allocating bumps a cursor
//! through a *run* of free cells. Sweeping is the allocator finding the next run in the mark bitmap, so a dead
//! cell is not touched until it is reused. Large cells are allocated one by one.
//!
//! Generations need no second space, because marks are *sticky*: a marked cell is old. A minor collection leaves
//! the marks alone, so tracing stops at every old cell. A major one clears them first. An old cell that has been
//! written to may point at young ones, so the *write barrier* remembers it, once, by the [`State`] in its header.
//! For a large cell it also notes which part was written.
//!
//! The price is gaps, which only a cell of the same size can fill. So the client may ask for compaction, which
//! empties sparse arenas of those cells that nothing pins (`compact.rs`).
//!
//! # An example
//!
//! ```text
//!                               list                  node
//! after a collection            marked, Old
//! node = allocate()                                   unmarked, Fresh
//! list.head = node              Fresh, remembered     (a second store finds `Fresh`, and does nothing)
//! minor collection              traced again, Old     marked, Old
//! list.head = null              Fresh, remembered
//! minor collection              traced again, Old     dead, but still marked
//! major collection              marked, Old           unmarked, so part of a run
//! ```
//!
//! Without the barrier, the first minor collection would stop at `list`, and free `node`.
//!
//! # What must stay true
//!
//! The client promises that:
//!
//! - A cell is initialized before the next collection can start.
//! - A pointer is stored into a cell through a [`Field`], or is followed by the barrier.
//! - A pointer held anywhere but in a cell or on a scanned stack is reported as a root.
//!
//! The collector promises that:
//!
//! - Allocating never collects. The client chooses when to, and is told of a shortage while there is still room
//!   to stop its program (`room.rs`).
//! - A word on a stack revives no dead cell, whose pointers would be stale. It counts only if the cell is marked,
//!   or was allocated since the last collection.
//!
//! In stress mode freed cells are poisoned, and minor collections check that no old cell points at an unmarked one.

mod arena;
mod cell;
mod collect;
mod compact;
mod heap;
mod large;
mod room;
mod stack;
mod trace;
mod tuning;

pub use arena::FIRST_CELL_ID;
pub use cell::{CellPtr, Field, Gc, Guarded, Header, Sealed, State};
pub use collect::{Client, Collection};
pub use colobus_abi::size_class;
pub use compact::Relocatable;
pub use heap::{Config, Heap, Run, Stats};
pub use large::{CARD_SHIFT, CARDS_OFFSET};
pub use trace::{Trace, Tracer};
