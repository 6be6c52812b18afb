//! A generational mark-and-sweep collector, which marks while the program runs and moves few cells.
//!
//! # The problem
//!
//! Most objects die young, so a collection should cost what survives it and not what was allocated. The usual
//! answer is to copy the survivors out of a nursery. But then every pointer must be found and rewritten: each
//! local in a built-in needs a root, and each call in compiled code a stack map. One that is missed corrupts
//! memory, and only when a collection happens to fall there. And whatever is done about the old objects, a server
//! cannot stop for as long as it takes to visit a gigabyte of them.
//!
//! # The design
//!
//! The stacks are scanned *conservatively*: any word that points into a cell keeps it, and keeps it where it is. So a
//! [`Gc`] is `Copy`, and the compilers may hold pointers, even interior ones, wherever they like. What cells hold is
//! traced exactly. A cell is *plain* if the [`Client`] can say which of its words are pointers, and otherwise *opaque*.
//!
//! Small cells live in *arenas*, each of one size class, in one reserved region. Allocating bumps a cursor
//! through a *run* of free cells, which it finds in a bitmap, so a dead cell is not touched until it is reused.
//! Large cells are allocated one by one.
//!
//! Generations need no second space. A cell that survives a **minor collection** (`minor.rs`) is *kept*, and *aged*.
//! If it survives another it is *old*, and tracing stops at it from then on. An old cell that has been written to may
//! point at young ones, so the *write barrier* remembers it, once, by the [`State`] in its header. For a large cell it
//! also notes which part was written.
//!
//! A **major collection** (`major.rs`) is a series of short steps, between which the program and its minor collections
//! go on. It calls every old cell *white*, takes that back for each that it reaches, and frees the rest. Its marker
//! (`marker.rs`) runs on another core if one is free. It needs no barrier of its own: each minor collection passes on
//! the cells that were written or have survived, and the marker looks at them again.
//!
//! Only a cell of the same size can fill a gap. So a major collection also empties the sparsest arenas, of the
//! cells that only plain cells point at (`evacuate.rs`). `pace.rs` decides when each of these things happens.
//!
//! # An example
//!
//! ```text
//!                               list                  node
//! after a collection            old, Old
//! node = allocate()                                   Fresh
//! list.head = node              Fresh, remembered     (a second store finds `Fresh`, and does nothing)
//! minor collection              still remembered      kept, aged
//! minor collection              Old                   old, Old
//! a major collection starts     white, then reached   white
//! list.tail = list.head         Fresh, remembered
//! list.head = null
//! minor collection              passed to the marker  reached, even if the marker had read only the nulls
//! ```
//!
//! # What must stay true
//!
//! The client promises that:
//!
//! - A cell is initialized before the next collection can start.
//! - A pointer is stored into a cell through a [`Field`], or is followed by the barrier, even if its target is old.
//! - A pointer held anywhere but in a cell or on a scanned stack is reported as a root, or swept as weak.
//!
//! The collector promises that:
//!
//! - Allocating never collects. The client chooses when to, and is told of a shortage while there is still room
//!   to stop its program (`room.rs`).
//! - A word on a stack revives no dead cell, whose pointers would be stale.
//! - Only the client's thread runs its code, but for [`Client::contents`].
//!
//! In stress mode every kind of step comes often, freed and moved cells are poisoned, and `verify.rs` checks the
//! barrier.

mod arena;
mod cell;
mod client;
mod evacuate;
mod finalizers;
mod heap;
mod large;
mod major;
mod marker;
mod marking;
mod minor;
mod pace;
mod pause;
mod region;
mod room;
mod stack;
mod trace;
mod tuning;
mod verify;
mod worklist;

pub use cell::{CellPtr, Field, Gc, Guarded, Header, Sealed, State};
pub use client::{Client, Collection, Contents};
pub use colobus_abi::size_class;
pub use heap::{Config, Heap, Run, Stats};
pub use pace::crowd;
pub use region::FIRST_CELL_ID;
pub use trace::{Trace, Tracer};
