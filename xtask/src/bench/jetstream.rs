//! JetStream 3's default benchmarks, without those that need workers, legacy exceptions or files of their own. Its own driver says which
//! scripts each runs. Those for `Intl` are not among the defaults, and run only when they are named.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::{Benchmark, Expected, Options, engines, npm};

/// The fewest iterations that give a first, a worst and an average.
const CHECKED_ITERATIONS: &str = "3";

pub fn prepare(options: &Options) -> Result<Vec<Benchmark>> {
    let checkout =
        options.dir.as_ref().context("this suite needs `--dir`, a checkout of WebKit/JetStream")?;
    let mut node = Command::new(engines::find_program("node", options)?);
    node.arg(crate::root().join("xtask/bench/jetstream/prepare.cjs")).arg(checkout);
    if options.check {
        node.arg(npm::output_folder("jetstream-check")?).arg(CHECKED_ITERATIONS);
    } else {
        node.arg(npm::output_folder("jetstream")?);
    }
    let output = node.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "cannot read the benchmarks in {}", checkout.display());

    let mut benchmarks = Vec::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let (name, scripts) = line.split_once('\t').context("a benchmark has no scripts")?;
        let scripts = scripts.split('\t').map(PathBuf::from).collect();
        benchmarks.push(Benchmark { name: name.into(), scripts, expected: Expected::Score });
    }
    if options.benchmarks.is_empty() {
        benchmarks.retain(|benchmark| !benchmark.name.starts_with("intl/"));
    }
    options.select(benchmarks, |benchmark| &benchmark.name)
}
