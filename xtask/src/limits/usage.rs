//! What one run of the engine used.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use wait4::Wait4;

pub struct Usage {
    /// What it wrote to standard error, after its exit status if it failed.
    pub errors: String,
    pub succeeded: bool,
    pub seconds: f64,
    pub processor_seconds: f64,
    pub peak_megabytes: f64,
}

pub fn measure(binary: &Path, arguments: &[&str]) -> Result<Usage> {
    let start = Instant::now();
    let mut child =
        Command::new(binary).args(arguments).stdin(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut errors = String::new();
    child.stderr.take().expect("piped").read_to_string(&mut errors)?;
    let end = child.wait4()?;
    Ok(Usage {
        errors: if end.status.success() { errors } else { format!("{}: {errors}", end.status) },
        succeeded: end.status.success(),
        seconds: start.elapsed().as_secs_f64(),
        processor_seconds: (end.rusage.utime + end.rusage.stime).as_secs_f64(),
        peak_megabytes: end.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

pub fn count_instructions(binary: &Path, arguments: &[&str]) -> Result<f64> {
    let tool = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"];
    let binary = binary.to_string_lossy();
    let usage = measure(Path::new("valgrind"), &[&tool, &[&*binary][..], arguments].concat())
        .context("counting instructions needs valgrind")?;
    let count =
        usage.errors.split_once("refs:").filter(|_| usage.succeeded).with_context(|| usage.errors.clone())?.1;
    Ok(count.lines().next().unwrap_or_default().trim().replace(',', "").parse()?)
}
