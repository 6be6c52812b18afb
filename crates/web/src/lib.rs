//! The globals that libraries assume but the language does not define. A host chooses which a realm gets.
//! None of them reaches files, the network or other processes.
//!
//! State whose size a script chooses is kept in the heap, where limits count it and snapshots save it.

#![forbid(unsafe_code)]

pub mod clone;
pub mod console;
mod crypto;
pub mod encoding;
pub mod exception;
mod inspect;
mod interface;
pub mod platform;
mod query;
mod streams;
mod text;
pub mod timers;
pub mod url;

use colobus_vm::{Codec, Library};

pub use inspect::{inspect, inspect_plainly};

/// It adds nothing to a realm by itself: each module has the globals that a host can install.
pub static LIBRARY: Library =
    Library { name: "web", codecs: &[Codec::of::<encoding::decoder::Decoding>()], additions: &[] };
