//! Development tasks, run as `cargo xtask TASK`.

mod generate;

use std::path::Path;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Writes the Rust that the op tables describe.
    Gen,
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Gen => generate::run(),
    }
}
