//! Linux, macOS and the other Unix systems.

mod build_id;
mod code;
mod memory;
mod stack;

pub use build_id::build_id;
pub use code::write_code;
pub use memory::*;
pub use stack::thread_stack;
