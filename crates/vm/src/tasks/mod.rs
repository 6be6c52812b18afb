//! Work that is done later or in several steps: jobs, promises and modules.
//!
//! This room runs functions as any caller does. It never knows caches, compilers or tools.

mod jobs;
mod module;
mod promise;

pub use jobs::Job;
pub(crate) use jobs::Jobs;
pub(crate) use module::ModuleData;
pub(crate) use module::Namespace;
pub use module::{Module, ModuleHost, Obstacle, Synthetic};
pub(crate) use promise::Awaiter;
pub use promise::{Capability, Continuation, Outcome, Promise, Rejection};
