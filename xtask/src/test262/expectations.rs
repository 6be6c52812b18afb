//! A list of tests, as sorted `path  # reason` lines under an optional header of `#` comments.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

use anyhow::{Context, Result};

use super::judge::Outcome;
use super::report::{Record, first_line};

#[derive(Default)]
pub struct Expectations {
    comments: Vec<String>,
    reasons: BTreeMap<String, String>,
}

impl Expectations {
    /// A file that does not exist lists nothing.
    pub fn read(path: &Path) -> Result<Expectations> {
        if !path.exists() {
            return Ok(Expectations::default());
        }
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Expectations::parse(&text))
    }

    pub fn parse(text: &str) -> Expectations {
        let mut list = Expectations::default();
        for line in text.trim_start_matches('\u{FEFF}').lines().map(str::trim).filter(|line| !line.is_empty())
        {
            match line.split_once('#').unwrap_or((line, "")) {
                ("", _) => list.comments.push(line.into()),
                (path, reason) => _ = list.reasons.insert(path.trim().into(), reason.trim().into()),
            }
        }
        list
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, self.to_string()).with_context(|| format!("cannot write {}", path.display()))
    }

    pub fn contains(&self, path: &str) -> bool {
        self.reasons.contains_key(path)
    }

    /// Lists those of `records` that failed and drops those that passed. Written reasons are kept.
    pub fn bless(&mut self, records: &[Record]) {
        for Record { path, outcome, .. } in records {
            match outcome {
                Outcome::Passed => _ = self.reasons.remove(path),
                Outcome::Failed(_, message) => {
                    self.reasons.entry(path.clone()).or_insert_with(|| first_line(message));
                }
                Outcome::Skipped(_) => {}
            }
        }
    }
}

impl fmt::Display for Expectations {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for comment in &self.comments {
            writeln!(f, "{comment}")?;
        }
        self.reasons.iter().try_for_each(|(path, reason)| writeln!(f, "{path}  # {reason}"))
    }
}

#[cfg(test)]
mod tests {
    use super::super::judge::Failure;
    use super::*;

    #[test]
    fn blessing_keeps_reasons_and_touches_only_what_ran() {
        let mut list = Expectations::parse(
            "# Header\r\nstill.js # see #x\r\n\r\nfixed.js  # old\r\nskipped.js  # a\r\nnot-run.js  # b\r\n",
        );
        let failed = || Outcome::Failed(Failure::WrongResult, "TypeError: no\n  at f".into());
        list.bless(&[
            Record::of("still.js", failed()),
            Record::of("new.js", failed()),
            Record::of("fixed.js", Outcome::Passed),
            Record::of("skipped.js", Outcome::Skipped("Intl".into())),
        ]);
        let blessed =
            "# Header\nnew.js  # TypeError: no\nnot-run.js  # b\nskipped.js  # a\nstill.js  # see #x\n";
        assert_eq!(list.to_string(), blessed);
    }
}
