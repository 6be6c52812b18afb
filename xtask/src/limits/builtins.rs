//! Every built-in and operator, on large inputs and under both limits.
//!
//! There are too many cases to run each at full size. So all are first scanned on smaller inputs, for the longest
//! gap between two polls, which in work that is done in steps does not grow with the input. The worst are then
//! interrupted at full size, and each built-in's heaviest is run in a loop under a small heap limit.

use anyhow::{Context, Result, ensure};

use super::usage::{Usage, measure};
use super::{Engine, Finding, MAX_DELAY_SECONDS, MAX_PROCESS_MEGABYTES, script};

/// The length of the strings. At full size, it is about the greatest that there can be.
const FULL_SIZE: usize = (1 << 29) - (1 << 12);
const SCAN_SIZE: usize = 1 << 22;
/// For a heap of 64 MB.
const HOARD_SIZE: usize = 1 << 23;

pub struct Case {
    pub name: String,
    gap_milliseconds: f64,
    /// The arguments that select it.
    address: String,
}

fn reports(usage: &Usage) -> impl Iterator<Item = Vec<&str>> {
    usage.errors.lines().filter_map(|line| Some(line.strip_prefix("case\t")?.split('\t').collect()))
}

impl Engine {
    fn measure_cases(&self, flags: &[&str], function: &str, size: usize, rest: &str) -> Result<Usage> {
        let cases = crate::root().join("tests/limits/builtins.js");
        let code = format!("{function}({:?}, {size}, {rest})", cases.to_string_lossy());
        let script = script("builtins");
        let common =
            [&self.tier, "--test-hooks", "--records-tuples", "-I", &script.to_string_lossy(), "-e", &code];
        measure(&self.binary, &[flags, &common].concat())
    }

    /// The cases that are worth a closer look, with the longest gaps first.
    pub(super) fn scan(&self, filter: &str) -> Result<Vec<Case>> {
        let most = MAX_DELAY_SECONDS * 1e3 * SCAN_SIZE as f64 / FULL_SIZE as f64;
        let usage = self.measure_cases(&[], "scan", SCAN_SIZE, &format!("{filter:?}, {most}"))?;
        ensure!(usage.succeeded, "{:.200}", usage.errors.lines().last().unwrap_or_default());
        let mut cases = Vec::new();
        for fields in reports(&usage) {
            let [gap, subject, index, name] = fields[..] else { continue };
            cases.push(Case {
                name: name.into(),
                gap_milliseconds: gap.parse()?,
                address: format!("{subject}, {index}"),
            });
        }
        cases.sort_by(|a, b| b.gap_milliseconds.total_cmp(&a.gap_milliseconds));
        Ok(cases)
    }

    pub(super) fn interrupt(&self, case: &Case) -> Result<Finding> {
        // An input that the default heap does not admit is halved.
        for size in [FULL_SIZE, FULL_SIZE / 2, FULL_SIZE / 4, FULL_SIZE / 8] {
            let usage = self.measure_cases(&[], "interrupt", size, &case.address)?;
            if let Some(fields) = reports(&usage).next() {
                let delay: f64 = fields.first().context("a delay is reported")?.parse()?;
                return Ok((format!("{delay:5.0} ms"), delay <= MAX_DELAY_SECONDS * 1e3));
            }
        }
        Ok(("its input could not be made".into(), false))
    }

    pub(super) fn hoard(&self, case: &Case) -> Result<Finding> {
        let usage =
            self.measure_cases(&["--max-heap=64", "--timeout=1"], "hoard", HOARD_SIZE, &case.address)?;
        let is_stopped = usage.errors.contains("heap limit") || usage.errors.contains("time limit");
        let peak = usage.peak_megabytes;
        Ok((format!("{peak:5.0} MB"), is_stopped && peak <= MAX_PROCESS_MEGABYTES))
    }
}
