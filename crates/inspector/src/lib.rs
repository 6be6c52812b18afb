//! [The Chrome DevTools protocol](https://chromedevtools.github.io/devtools-protocol/v8/), on the debugger of `vm`.
//!
//! An [`Agent`] lives on the runtime's thread and answers messages. They reach it from any thread through an
//! [`Inspector`]'s queue, which it reads when the script is at a waypoint, is paused, or is waiting for events. One
//! client is attached at a time.
//!
//! Looking at a value runs none of the script's code: no getter, trap or hook. Only a client's own expressions do.

#![forbid(unsafe_code)]

mod agent;
mod breakpoints;
mod evaluation;
mod mailbox;
mod objects;
mod pattern;
mod pause;
mod peek;
mod profile;
mod protocol;
mod scripts;
mod server;
mod source_map;

pub use agent::Agent;
pub use mailbox::{Inspector, Session};
pub use server::Server;

/// The longest message that a client may send.
pub const MAX_MESSAGE_BYTES: usize = 16 << 20;
