//! Runs benchmarks, one process each, and compares engines.
//!
//! A machine's speed drifts, so the engines take turns on a benchmark, and a ratio is only ever taken
//! between runs of the same round.

mod builtins;
mod engines;
mod heap;
mod jetstream;
mod kernels;
mod libraries;
mod loops;
mod npm;
mod octane;
mod packages;
mod process;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use engines::Engine;
use table::{Results, Row, Sample};

#[derive(Clone, clap::Args)]
pub struct Options {
    /// The benchmarks to run: those whose names contain one of these. By default, the whole suite.
    #[arg(value_delimiter = ',')]
    benchmarks: Vec<String>,
    /// By default Octane. With `--check` and no names of benchmarks, the packages too.
    #[arg(long, value_enum)]
    suite: Option<Suite>,
    /// The checkout of a suite that is not on npm.
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// By default our three tiers, `previous` if given, and every peer that is installed.
    #[arg(long, value_delimiter = ',', value_parser = engines::NAMES)]
    engines: Vec<String>,
    /// The engine that ratios are taken against. By default `node`, or else the last one.
    #[arg(long, value_parser = engines::NAMES)]
    reference: Option<String>,
    /// Our engine, instead of building it.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// An older build of our engine, to run as `previous`.
    #[arg(long, value_name = "PATH")]
    previous: Option<PathBuf>,
    /// Folders to search for peers and npm before those of PATH, written as PATH is.
    #[arg(long, env = "COLOBUS_PEERS", value_name = "FOLDERS")]
    peers: Option<std::ffi::OsString>,
    /// The number of rounds.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    repeats: u32,
    /// The time limit for one process.
    #[arg(long, value_name = "SECONDS", default_value_t = 900)]
    timeout: u64,
    /// Only write the scripts, and print their paths.
    #[arg(long)]
    prepare: bool,
    /// Only check results, with as few iterations as that takes.
    #[arg(long)]
    check: bool,
    /// Print tables as Markdown.
    #[arg(long)]
    markdown: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Suite {
    /// The 15 throughput scores of Octane 2.0.
    Octane,
    /// Libraries from npm, timed as whole processes.
    Libraries,
    /// Popular packages from npm, each doing a small job as it is installed and as a bundle.
    Packages,
    /// A small loop for each feature that modern code leans on.
    Loops,
    /// Numeric kernels, which the engine `rust` has too.
    Kernels,
    /// JetStream 3's benchmarks, from `--dir`.
    Jetstream,
    /// Every function of the library and every operator, worst first.
    Builtins,
    /// Large heaps that are being replaced, and heaps that fragment, with their longest pauses.
    Heap,
    /// Calls between JavaScript and WebAssembly.
    Wasm,
}

/// In the mean of the built-ins, so that a loop that is optimized away does not hide ten slow ones.
const GREATEST_COUNTED_GAIN: f64 = 3.0;

/// Scripts to run in turn, which need only `print` and `performance`.
struct Benchmark {
    name: String,
    scripts: Vec<PathBuf>,
    expected: Expected,
}

/// What a good run prints.
enum Expected {
    /// A last line `score N`, perhaps after one `pause MILLISECONDS`. The script checks its own results.
    Score,
    /// Exactly this. The run is timed from outside.
    Output(String),
}

pub fn run(options: &Options) -> Result<()> {
    let outcome = run_suite(options);
    if options.check && !options.prepare && options.suite.is_none() && options.benchmarks.is_empty() {
        return outcome.and(run_suite(&Options { suite: Some(Suite::Packages), ..options.clone() }));
    }
    outcome
}

fn run_suite(options: &Options) -> Result<()> {
    let benchmarks = match options.suite() {
        Suite::Octane => octane::prepare(options)?,
        Suite::Libraries => libraries::prepare(options)?,
        Suite::Packages => packages::prepare(options)?,
        Suite::Loops => loops::prepare(options)?,
        Suite::Kernels => kernels::prepare(options)?,
        Suite::Jetstream => jetstream::prepare(options)?,
        Suite::Builtins => builtins::prepare(options)?,
        Suite::Heap => heap::prepare(options)?,
        Suite::Wasm => loops::prepare_wasm(options)?,
    };
    if options.prepare {
        for benchmark in &benchmarks {
            let scripts: Vec<_> = benchmark.scripts.iter().map(|it| it.display().to_string()).collect();
            println!("{}", scripts.join(" "));
        }
        return Ok(());
    }
    let engines = engines::choose(options)?;
    let position = |name: &str| engines.iter().position(|engine| engine.name == name);
    let reference = match &options.reference {
        Some(name) => position(name).with_context(|| format!("the reference, {name}, is not being run"))?,
        None => position("node").unwrap_or(engines.len() - 1),
    };
    for engine in &engines {
        println!("{}{}: {}", if options.markdown { "- " } else { "" }, engine.name, engine.version());
    }

    let rows: Vec<Row> =
        benchmarks.iter().map(|benchmark| run_rounds(benchmark, &engines, options)).collect();
    // A peer lacks some of our built-ins, whose rows are then left out.
    let may_fail = |engine: &Engine| matches!(options.suite(), Suite::Builtins) && engine.is_peer();
    let runs = rows.iter().flat_map(|row| row.samples.iter().zip(&engines));
    let failures = runs.filter(|(samples, engine)| samples.is_none() && !may_fail(engine)).count();
    if options.check {
        println!("{} passed, {failures} failed", rows.len() * engines.len() - failures);
    } else {
        let engines = engines.into_iter().map(|engine| engine.name).collect();
        let mut results = Results { engines, reference, rows, greatest_gain: f64::INFINITY };
        if matches!(options.suite(), Suite::Builtins) {
            results.greatest_gain = GREATEST_COUNTED_GAIN;
            results.rows.retain(|row| row.samples[reference].is_some());
            results.put_worst_first();
        }
        print!("{}", results.render(options.markdown));
    }
    ensure!(failures == 0, "{failures} of the runs failed");
    Ok(())
}

impl Options {
    fn suite(&self) -> Suite {
        self.suite.unwrap_or(Suite::Octane)
    }

    /// Those of a suite's benchmarks that were asked for.
    fn select<T>(&self, mut suite: Vec<T>, name_of: impl Fn(&T) -> &str) -> Result<Vec<T>> {
        let names: Vec<_> = suite.iter().map(&name_of).collect();
        if let Some(unknown) = self.benchmarks.iter().find(|part| !names.iter().any(|it| it.contains(*part)))
        {
            bail!("no benchmark's name contains {unknown}; this suite has {}", names.join(", "));
        }
        if !self.benchmarks.is_empty() {
            suite.retain(|item| self.benchmarks.iter().any(|part| name_of(item).contains(part)));
        }
        Ok(suite)
    }

    /// Our engine, which is built unless it was given.
    fn binary(&self) -> Result<PathBuf> {
        self.binary.clone().map_or_else(|| crate::tools::build_shell("release"), Ok)
    }

    fn time_limit(&self) -> Duration {
        Duration::from_secs(self.timeout)
    }
}

/// An engine that fails a benchmark sits out its remaining rounds.
fn run_rounds(benchmark: &Benchmark, engines: &[Engine], options: &Options) -> Row {
    let mut samples = vec![Some(Vec::new()); engines.len()];
    for round in 0..if options.check { 1 } else { options.repeats } {
        let mut turns: Vec<_> = engines.iter().zip(&mut samples).collect();
        // On a virtual machine, every other process can get pages that are slow to touch.
        if round % 2 == 1 {
            turns.reverse();
        }
        for (engine, entry) in turns {
            let Some(earlier) = entry else { continue };
            let label = format!("{:28} {:9}", benchmark.name, engine.name);
            match measure(benchmark, engine, options.time_limit()) {
                Ok((sample, figure)) => {
                    eprintln!("{label} {figure:>12} {:6.0} MB", sample.peak_megabytes);
                    earlier.push(sample);
                }
                Err(error) => {
                    eprintln!("{label} FAILED: {error:#}");
                    *entry = None;
                }
            }
        }
    }
    Row { benchmark: benchmark.name.clone(), samples }
}

/// Runs a benchmark once. Also gives its score or time as text.
fn measure(benchmark: &Benchmark, engine: &Engine, time_limit: Duration) -> Result<(Sample, String)> {
    let process::Finished { output, seconds, peak_megabytes } =
        process::run(engine.command(&benchmark.scripts), time_limit)?;
    let (speed, figure) = match &benchmark.expected {
        Expected::Score => {
            let score = output.lines().last().and_then(|line| line.strip_prefix("score ")?.parse().ok());
            let score: f64 = score.with_context(|| format!("printed no score: {output:?}"))?;
            ensure!(score.is_finite() && score > 0.0, "scored {score}");
            (score, format!("score {score}"))
        }
        Expected::Output(expected) => {
            ensure!(output == *expected, "printed {output:?} instead of {expected:?}");
            (1.0 / seconds, format!("{seconds:.2} s"))
        }
    };
    let pause_milliseconds = output.lines().find_map(|line| line.strip_prefix("pause ")?.parse().ok());
    Ok((Sample { speed, peak_megabytes, pause_milliseconds }, figure))
}
