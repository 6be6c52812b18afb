//! What compiled code needs of the VM besides the ops: where things lie, and functions to call.

mod counts;
mod helpers;
mod label;
pub mod layout;
mod rebuild;
mod services;

pub use counts::Slow;
pub(crate) use counts::SlowCounts;
pub use helpers::{helper, helper_detail, number_helper};
pub use services::Service;
