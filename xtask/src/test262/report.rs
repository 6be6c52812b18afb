//! What a run prints.

use std::collections::BTreeMap;
use std::fmt;

use super::expectations::Expectations;
use super::judge::{Failure, Outcome};

/// Without `--verbose`, at most this many unexpected results are listed.
const MAX_LISTED: usize = 50;
const MAX_REASON_LENGTH: usize = 200;

pub struct Record {
    pub path: String,
    pub es5: bool,
    pub optimized: bool,
    pub outcome: Outcome,
}

impl Record {
    #[cfg(test)]
    pub fn of(path: &str, outcome: Outcome) -> Record {
        Record { path: path.into(), es5: true, optimized: false, outcome }
    }

    fn passed(&self) -> bool {
        self.outcome == Outcome::Passed
    }

    fn failure(&self) -> Option<(Failure, &str)> {
        if let Outcome::Failed(kind, message) = &self.outcome { Some((*kind, message)) } else { None }
    }
}

/// The start of a message, fit for one line of a text file.
pub fn first_line(message: &str) -> String {
    let line = message.lines().next().unwrap_or_default().replace(char::is_control, " ");
    line.chars().take(MAX_REASON_LENGTH).collect::<String>().trim().into()
}

pub struct Report<'a> {
    pub records: &'a [Record],
    pub expectations: &'a Expectations,
    pub verbose: bool,
}

impl Report<'_> {
    fn count(&self, wanted: impl Fn(&Record) -> bool) -> usize {
        self.records.iter().filter(|record| wanted(record)).count()
    }

    fn is_surprise(&self, record: &Record) -> bool {
        if self.expectations.contains(&record.path) { record.passed() } else { record.failure().is_some() }
    }

    /// The number of unexpected passes and failures.
    pub fn surprises(&self) -> usize {
        self.count(|record| self.is_surprise(record))
    }

    pub fn ran(&self) -> usize {
        self.count(|record| !matches!(record.outcome, Outcome::Skipped(_)))
    }

    /// Every failure, expected or not, with its whole message on one line.
    pub fn failure_list(&self) -> String {
        let line = |record: &Record| {
            Some(format!("{}  # {}\n", record.path, record.failure()?.1.replace(char::is_control, " ")))
        };
        self.records.iter().filter_map(line).collect()
    }

    fn write_tests(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let listed =
            |record: &&Record| self.is_surprise(record) || (self.verbose && record.failure().is_some());
        for (index, record) in self.records.iter().filter(listed).enumerate() {
            if index == MAX_LISTED && !self.verbose {
                return writeln!(f, "and {} more; `--verbose` lists them", self.surprises() - MAX_LISTED);
            }
            let path = &record.path;
            match record.failure() {
                None => writeln!(f, "UNEXPECTED PASS {path}")?,
                Some((_, message)) if !self.verbose => writeln!(f, "FAIL {path}: {}", first_line(message))?,
                Some((_, message)) if self.is_surprise(record) => writeln!(f, "FAIL {path}: {message}")?,
                Some((_, message)) => writeln!(f, "expected failure {path}: {message}")?,
            }
        }
        Ok(())
    }

    fn write_pass_rate(
        &self,
        f: &mut fmt::Formatter,
        label: &str,
        among: fn(&Record) -> bool,
    ) -> fmt::Result {
        let passed = self.count(|record| among(record) && record.passed());
        let ran = passed + self.count(|record| among(record) && record.failure().is_some());
        if ran == 0 {
            return Ok(());
        }
        // Rounded down, so that a target is never met by rounding.
        writeln!(f, "{label}: {passed} of {ran} pass ({:.2}%)", (passed * 10_000 / ran) as f64 / 100.0)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_tests(f)?;
        let mut skipped = BTreeMap::<&str, usize>::new();
        for record in self.records {
            if let Outcome::Skipped(reason) = &record.outcome {
                *skipped.entry(reason).or_default() += 1;
            }
        }
        for (reason, count) in &skipped {
            writeln!(f, "skipped {count}: {reason}")?;
        }
        self.write_pass_rate(f, "tests run", |_| true)?;
        self.write_pass_rate(f, "with an es5id", |record| record.es5)?;
        writeln!(f, "{} ran optimized code", self.count(|record| record.optimized))?;

        let of_kind = |kind| self.count(|record| record.failure().is_some_and(|failure| failure.0 == kind));
        writeln!(f, "{} crashed, {} timed out", of_kind(Failure::Crashed), of_kind(Failure::TimedOut))?;
        let passed = self.count(Record::passed);
        let unexpected_passes = self.count(|record| record.passed() && self.is_surprise(record));
        let failed = self.surprises() - unexpected_passes;
        writeln!(
            f,
            "{} expected failures, {unexpected_passes} unexpected passes",
            self.ran() - passed - failed
        )?;
        writeln!(f, "{passed} passed, {failed} failed, {} skipped", self.records.len() - self.ran())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expected_failures_are_counted_apart() {
        let records = [
            Record::of("fine.js", Outcome::Passed),
            Record::of("fixed.js", Outcome::Passed),
            Record::of("known.js", Outcome::Failed(Failure::WrongResult, "TypeError".into())),
            Record::of("new.js", Outcome::Failed(Failure::TimedOut, "timed out".into())),
            Record::of("other.js", Outcome::Skipped("Temporal".into())),
        ];
        let expectations = Expectations::parse("fixed.js\nknown.js\nother.js");
        let report = Report { records: &records, expectations: &expectations, verbose: false };
        assert_eq!(report.surprises(), 2);
        assert_eq!(
            report.to_string(),
            "UNEXPECTED PASS fixed.js\n\
             FAIL new.js: timed out\n\
             skipped 1: Temporal\n\
             tests run: 2 of 4 pass (50.00%)\n\
             with an es5id: 2 of 4 pass (50.00%)\n\
             0 ran optimized code\n\
             0 crashed, 1 timed out\n\
             1 expected failures, 1 unexpected passes\n\
             2 passed, 1 failed, 1 skipped\n"
        );
    }
}
