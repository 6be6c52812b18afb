//! Moves functions between the tiers: decides when to compile, captures feedback for the optimizer,
//! runs it on another thread, and takes frames back to baseline code when it was wrong.

#![cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]

mod aging;
mod bailout;
mod baseline;
mod capture;
mod compiler;
mod debugging;
mod dump;
mod engine;
mod entries;
mod inlined;
mod listing;
mod optimized;
mod recover;
mod shared_baseline;
mod stats;
mod tiering;
mod tuning;
mod warm_code;

use engine::Engine;
pub use engine::install;
use stats::Stats;
pub use tiering::abandon_compilations;

/// Tested before each option that asks for them, so that a build without them links none of their code.
const HAS_DIAGNOSTICS: bool = cfg!(feature = "diagnostics");

/// What `--disable-pass` calls inlining, which is decided before there is any MIR.
const INLINING: &str = "inline";
/// So can the joining of stubs that differ only in a shape, and the removal of needless moves after register allocation.
const TWINS: &str = "twins";
const MOVES: &str = "moves";

/// The names of the passes that can be disabled.
pub fn pass_names() -> impl Iterator<Item = &'static str> {
    let names = || colobus_mir::PASSES.iter().map(|pass| pass.name).enumerate();
    let firsts =
        names().filter(move |&(index, name)| names().take(index).all(|(_, earlier)| earlier != name));
    firsts
        .map(|(_, name)| name)
        .filter(|&name| name != colobus_mir::ASSERTIONS.name)
        .chain([INLINING, TWINS, MOVES])
}
