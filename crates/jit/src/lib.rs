//! Moves functions between the tiers: decides when to compile, captures feedback for the optimizer,
//! runs it on a thread of its own, and takes frames back to baseline code when it was wrong.

mod baseline;
mod dump;
mod engine;
mod entries;
mod stats;
mod tuning;

use engine::Engine;
pub use engine::install;
use stats::Stats;
