//! The promises of `docs/limits.md` that need a clock or a measure of memory, and so are not tests.

mod builtins;
mod usage;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::tools;
use usage::{Usage, count_instructions, measure};

const TIME_LIMIT_SECONDS: f64 = 0.7;
const MAX_DELAY_SECONDS: f64 = 0.1;
const MAX_PROCESS_MEGABYTES: f64 = 128.0;
/// A growth case is first scaled up until it takes this long.
const MIN_JOB_SECONDS: f64 = 0.05;
const MAX_GROWTH: f64 = 15.0;
/// A soak may use this much more memory than one a tenth as long.
const MAX_SOAK_GROWTH: f64 = 1.25;

#[derive(clap::Args)]
pub struct Options {
    #[arg(value_enum)]
    suite: Suite,
    /// Only the cases that contain this text.
    #[arg(default_value = "")]
    filter: String,
    #[arg(long, default_value = "opt", value_parser = ["interp", "baseline", "opt"])]
    tier: String,
    /// The length of the soak.
    #[arg(long, default_value_t = 600)]
    seconds: u32,
    /// How many cases of `builtins` are interrupted at full size.
    #[arg(long, default_value_t = 40)]
    worst: usize,
    /// The engine to run, instead of building it.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Suite {
    /// How long after its time limit each script of `tests/limits/endless.txt` stops.
    Time,
    /// The process's memory when each script of `tests/limits/greedy.txt` meets `--max-heap=64`.
    Heap,
    /// Both limits, for every built-in and operator on the inputs of `tests/limits/builtins.js`.
    Builtins,
    /// The cost of each job of `xtask/limits/growth.js` at n and 10n.
    Growth,
    /// The memory of a long run that keeps making and dropping code.
    Soak,
}

/// A line of the report, and whether it is within bounds.
type Finding = (String, bool);

struct Engine {
    binary: PathBuf,
    tier: String,
}

pub fn run(options: &Options) -> Result<()> {
    let binary = options.binary.clone().map_or_else(|| tools::build_shell("release"), Ok)?;
    let engine = Engine { binary, tier: format!("--tier={}", options.tier) };
    let mut verdicts = Vec::new();
    let mut judge = |case: &str, (figures, holds): Finding| {
        println!("{} {figures}  {case}", if holds { "ok  " } else { "OVER" });
        verdicts.push(holds);
    };
    let mut judge_lines = |cases: &str, measure: &dyn Fn(&str) -> Result<Finding>| -> Result<()> {
        for case in cases.lines().filter(|case| case.contains(&options.filter)) {
            judge(case, measure(case)?);
        }
        Ok(())
    };
    let read = |path: &str| fs::read_to_string(crate::root().join(path));
    match options.suite {
        Suite::Time => judge_lines(&read("tests/limits/endless.txt")?, &|case| engine.delay(case))?,
        Suite::Heap => judge_lines(&read("tests/limits/greedy.txt")?, &|case| engine.footprint(case))?,
        Suite::Growth => {
            let mut list = Command::new(&engine.binary);
            list.arg("-I").arg(script("growth")).args(["-p", "Object.keys(cases).join('\\n')"]);
            judge_lines(&String::from_utf8(list.output()?.stdout)?, &|case| engine.growth(case))?;
        }
        Suite::Soak => judge_lines("code, shapes and patterns", &|_| engine.soak(options.seconds))?,
        Suite::Builtins => {
            let cases = engine.scan(&options.filter)?;
            for case in cases.iter().take(options.worst) {
                judge(&case.name, engine.interrupt(case)?);
            }
            for case in &cases {
                judge(&case.name, engine.hoard(case)?);
            }
        }
    }
    ensure!(!verdicts.is_empty(), "no case matches");
    let over = verdicts.iter().filter(|&&holds| !holds).count();
    ensure!(over == 0, "{over} of {} cases are out of bounds", verdicts.len());
    Ok(())
}

fn script(name: &str) -> PathBuf {
    crate::root().join("xtask/limits").join(name).with_extension("js")
}

/// A finding that says how a run ended, unless that was at the limit whose message has these words.
fn unless_stopped(usage: &Usage, words: &str) -> Option<Finding> {
    let ending = usage.errors.lines().find(|line| line.contains("Error")).or(usage.errors.lines().next());
    (!usage.errors.contains(words))
        .then(|| (format!("not stopped ({:.100})", ending.unwrap_or("it ended")), false))
}

impl Engine {
    fn delay(&self, code: &str) -> Result<Finding> {
        let limit = format!("--timeout={TIME_LIMIT_SECONDS}");
        let usage = measure(&self.binary, &[&self.tier, &limit, "-e", code])?;
        let delay = usage.seconds - TIME_LIMIT_SECONDS;
        Ok(unless_stopped(&usage, "time limit")
            .unwrap_or((format!("{:5.0} ms", delay * 1e3), delay <= MAX_DELAY_SECONDS)))
    }

    fn footprint(&self, code: &str) -> Result<Finding> {
        let usage = measure(&self.binary, &[&self.tier, "--max-heap=64", "--timeout=120", "-e", code])?;
        let peak = usage.peak_megabytes;
        Ok(unless_stopped(&usage, "heap limit")
            .unwrap_or((format!("{peak:5.0} MB"), peak <= MAX_PROCESS_MEGABYTES)))
    }

    fn call(&self, script: &Path, code: &str) -> Result<Usage> {
        measure(&self.binary, &[&self.tier, "-I", &script.to_string_lossy(), "-e", code])
    }

    fn growth(&self, case: &str) -> Result<Finding> {
        let code = |n: u64| format!("cases[{case:?}]({n})");
        let job = |n: u64| self.call(&script("growth"), &code(n));
        let (mut n, mut small) = (1000, job(1000)?);
        while small.succeeded && small.processor_seconds < MIN_JOB_SECONDS {
            n *= 2;
            small = job(n)?;
        }
        let large = job(n * 10)?;
        if !large.succeeded {
            return Ok((format!("n = {n}: {:.100}", large.errors.lines().last().unwrap_or_default()), false));
        }
        let time = large.processor_seconds / small.processor_seconds;
        let memory = large.peak_megabytes / small.peak_megabytes;
        let (mut work, mut figures) =
            (time, format!("n = {n:8}: {time:4.1}× the time, {memory:4.1}× the memory"));
        // The larger job may merely have outgrown the processor's caches.
        if time > MAX_GROWTH {
            let path = script("growth");
            let count = |n| {
                count_instructions(&self.binary, &[&self.tier, "-I", &path.to_string_lossy(), "-e", &code(n)])
            };
            work = count(n * 10)? / count(n)?;
            figures += &format!(", {work:.1}× the instructions");
        }
        Ok((figures, work.max(memory) <= MAX_GROWTH))
    }

    fn soak(&self, seconds: u32) -> Result<Finding> {
        let peak = |seconds: u32| {
            let usage = self.call(&script("soak"), &format!("soak({seconds})"))?;
            ensure!(usage.succeeded, "{}", usage.errors);
            Ok(usage.peak_megabytes)
        };
        let (short, long) = (peak(seconds / 10)?, peak(seconds)?);
        Ok((
            format!("{short:.0} MB in {} s, {long:.0} MB in {seconds} s", seconds / 10),
            long <= short * MAX_SOAK_GROWTH,
        ))
    }
}
