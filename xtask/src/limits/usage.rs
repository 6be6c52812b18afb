//! What one run of the engine used.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use wait4::Wait4;

const LINE_BYTES: u64 = 400;
const LAST_LINES: usize = 100;

pub struct Usage {
    /// A digest of what it wrote to standard error, after its exit status if it failed.
    pub errors: String,
    pub succeeded: bool,
    pub seconds: f64,
    pub processor_seconds: f64,
    pub peak_megabytes: f64,
}

pub fn measure(binary: &Path, arguments: &[&str]) -> Result<Usage> {
    let start = Instant::now();
    let mut child = Command::new(binary)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()?;
    let errors = digest(BufReader::new(child.stderr.take().expect("piped")))?;
    let end = child.wait4()?;
    Ok(Usage {
        errors: if end.status.success() { errors } else { format!("{}: {errors}", end.status) },
        succeeded: end.status.success(),
        seconds: start.elapsed().as_secs_f64(),
        processor_seconds: (end.rusage.utime + end.rusage.stime).as_secs_f64(),
        peak_megabytes: end.rusage.maxrss as f64 / f64::from(1 << 20),
    })
}

/// The starts of the reports and of the last lines. Little is kept, since the system counts this process's peak
/// memory as that of each later child too.
fn digest(mut input: impl BufRead) -> Result<String> {
    let mut reports = String::new();
    let mut last = VecDeque::new();
    let mut bytes = Vec::new();
    while input.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes)? > 0 {
        if !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            bytes.push(b'\n');
        }
        let line = String::from_utf8_lossy(&bytes).into_owned();
        bytes.clear();
        if line.starts_with("case\t") {
            reports.push_str(&line);
            continue;
        }
        if last.len() == LAST_LINES {
            last.pop_front();
        }
        last.push_back(line);
    }
    reports.extend(last);
    Ok(reports)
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
