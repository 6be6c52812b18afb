//! What compiled code needs of the VM besides the ops: where things lie, and functions to call.
//!
//! Only the compilers and the runtime's constructor use this room. It never knows how the code was made.

mod access;
mod label;
mod layout;
mod rebuild;
mod services;

pub use access::CompilerAccess;
pub(crate) use services::glue_table;
pub use services::number_helper;
