//! Runs test262 as its INTERPRETING.md describes, on one long-lived engine process per core.

mod expectations;
mod front_matter;
mod judge;
mod report;
mod suite;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::tools;
use crate::worker::Worker;
use expectations::Expectations;
use judge::Outcome;
use report::{Record, Report};
use suite::Suite;

#[derive(clap::Args)]
pub struct Options {
    /// Files or folders under test262's `test/`, such as `built-ins/Array`. By default, everything.
    paths: Vec<String>,
    /// A checkout of test262. Without one, the pinned commit is cloned into the build folder.
    #[arg(long, env = "TEST262_DIR")]
    dir: Option<PathBuf>,
    /// The engine to run, instead of building it.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Only the tests that carry an `es5id`.
    #[arg(long)]
    es5: bool,
    /// The highest tier used.
    #[arg(long, value_parser = ["interp", "baseline", "opt"])]
    tier: Option<String>,
    /// Compile as early as possible.
    #[arg(long)]
    eager: bool,
    /// Collect at every Nth allocation.
    #[arg(long, value_name = "N")]
    gc_stress: Option<u32>,
    /// Fail every Nth guard.
    #[arg(long, value_name = "N")]
    bailout_stress: Option<u32>,
    /// The time limit for one run of one test.
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    timeout: u64,
    /// The number of engine processes. By default, one per core.
    #[arg(long, short)]
    jobs: Option<NonZeroUsize>,
    /// Record the results of the tests that were run as expected.
    #[arg(long)]
    bless: bool,
    /// Print every failure, expected or not, with its whole message.
    #[arg(long, short)]
    verbose: bool,
    /// Write every failure to this file, one a line.
    #[arg(long, value_name = "FILE")]
    failures: Option<PathBuf>,
}

impl Options {
    fn engine_arguments(&self) -> Vec<String> {
        let mut arguments = vec!["--test-hooks".into(), "--test-worker".into(), "--verify".into()];
        arguments.extend(self.tier.iter().map(|tier| format!("--tier={tier}")));
        arguments.extend(self.eager.then(|| "--eager".into()));
        arguments.extend(self.gc_stress.map(|period| format!("--gc-stress={period}")));
        arguments.extend(self.bailout_stress.map(|period| format!("--bailout-stress={period}")));
        arguments
    }
}

pub fn run(options: &Options) -> Result<()> {
    let expectations_path = crate::root().join("tests/test262/expectations.txt");
    let mut expectations = Expectations::read(&expectations_path)?;
    let suite = Suite::open(options.dir.as_deref())?;
    let tests = suite.find(&options.paths)?;
    let binary = options.binary.clone().map_or_else(|| tools::build_shell("fast"), Ok)?;

    let records = run_all(&suite, &tests, binary, options)?;
    ensure!(!records.is_empty(), "found no tests");
    if options.bless {
        expectations.bless(&records);
        expectations.write(&expectations_path)?;
    }
    let report = Report { records: &records, expectations: &expectations, verbose: options.verbose };
    if let Some(path) = &options.failures {
        fs::write(path, report.failure_list()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    print!("{report}");
    ensure!(report.surprises() == 0, "results differ from the expectations; `--bless` accepts them");
    ensure!(report.ran() > 0, "every test was skipped");
    Ok(())
}

fn run_all(suite: &Suite, tests: &[String], binary: PathBuf, options: &Options) -> Result<Vec<Record>> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} tests, {eta} left")?;
    let progress = ProgressBar::new(tests.len() as u64).with_style(style);
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<Record>> {
        let time_limit = Duration::from_secs(options.timeout);
        let mut worker = Worker::new(binary.clone(), options.engine_arguments(), time_limit);
        let mut records = Vec::new();
        while let Some(path) = tests.get(next.fetch_add(1, Ordering::Relaxed)) {
            records.extend(run_one(suite, path, &mut worker, options.es5).with_context(|| path.clone())?);
            progress.inc(1);
        }
        Ok(records)
    };
    let jobs = options.jobs.map_or_else(thread::available_parallelism, Ok)?.get();
    let shares = thread::scope(|scope| {
        let threads: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        threads.into_iter().map(|thread| thread.join().expect("runner panicked")).collect::<Result<Vec<_>>>()
    });
    progress.finish_and_clear();
    let mut records: Vec<Record> = shares?.into_iter().flatten().collect();
    records.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(records)
}

/// Runs a test in each of its modes, up to the first that fails.
fn run_one(suite: &Suite, path: &str, worker: &mut Worker, only_es5: bool) -> Result<Option<Record>> {
    let test = suite.front_matter(path)?;
    let es5 = test.es5id.is_some();
    if only_es5 && !es5 {
        return Ok(None);
    }
    let mut record = Record { path: path.into(), es5, optimized: false, outcome: Outcome::Passed };
    if let Some(reason) = suite.reason_to_skip(&test) {
        return Ok(Some(Record { outcome: Outcome::Skipped(reason), ..record }));
    }
    for (index, request) in suite.requests(path, &test).iter().enumerate() {
        let reply = worker.run(request)?;
        record.optimized |=
            reply.as_ref().is_ok_and(|response| response.totals.get("optCompiles") > Some(&0));
        record.outcome = judge::judge(&test, reply);
        if let Outcome::Failed(_, message) = &mut record.outcome {
            if index > 0 {
                message.insert_str(0, "only in strict mode: ");
            }
            break;
        }
    }
    Ok(Some(record))
}
