//! Numeric kernels, each written in JavaScript and in safe Rust. A script checks its result against the Rust one's.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Benchmark, Options, loops, npm, process};
use crate::tools;

const CASES: &str = include_str!("../../bench/kernels/cases.js");

/// Builds the Rust kernels, for any processor of the target, as `cargo build --release` would.
pub fn build_rust() -> Result<PathBuf> {
    let program = npm::output_folder("kernels")?.join("rust");
    let source = crate::root().join("xtask/bench/kernels/cases.rs");
    tools::run(
        Command::new("rustc").args(["--edition=2024", "-Copt-level=3", "-o"]).arg(&program).arg(source),
    )?;
    Ok(program)
}

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let rust = build_rust()?;
    let benchmarks = loops::one_script_each("kernels", CASES, "kernel(\"", options)?;
    for Benchmark { name, scripts, .. } in &benchmarks {
        let mut command = Command::new(&rust);
        command.args(scripts);
        let output = process::run(command, options.time_limit())?.output;
        let digest = output.lines().find_map(|line| line.strip_prefix("digest "));
        let digest = digest.with_context(|| format!("{name} has no Rust version"))?;
        fs::write(&scripts[0], format!("{CASES}\nmeasure(\"{name}\", {digest});\n"))?;
    }
    Ok(benchmarks)
}
