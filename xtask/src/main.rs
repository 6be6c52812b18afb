//! Development tasks, run as `cargo xtask TASK`.

mod bench;
mod bisect;
mod cross;
mod fuzz;
mod generate;
mod limits;
#[cfg(test)]
mod rooms;
mod test262;
mod tools;
mod wasm;
mod worker;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Writes the Rust that the op tables describe.
    Gen,
    /// Runs the ECMAScript conformance suite, and compares with the expectations file.
    Test262(test262::Options),
    /// Runs the tests of WebAssembly's JavaScript interface, and compares with the expectations file.
    Wasm(wasm::Options),
    /// Runs benchmarks on our tiers and on other engines in turn, and prints ratios.
    Bench(bench::Options),
    /// Checks that every tier agrees with the interpreter on generated programs.
    Fuzz(fuzz::Options),
    /// Names the function and the pass behind a difference between the tiers.
    Bisect(bisect::Options),
    /// Measures how well the limits hold, and how time and memory grow with a job.
    Limits(limits::Options),
    /// Tests another target under emulation, or type-checks it.
    Cross(cross::Options),
}

/// The root of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Gen => generate::run(),
        Task::Test262(options) => test262::run(&options),
        Task::Wasm(options) => wasm::run(&options),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Bisect(options) => bisect::run(&options),
        Task::Limits(options) => limits::run(&options),
        Task::Bench(options) => bench::run(&options),
        Task::Cross(options) => cross::run(&options),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
