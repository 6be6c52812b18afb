//! Runs one program in every mode, and compares each with the interpreter.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tempfile::NamedTempFile;

use crate::worker::{Lost, Phase, Request, Response, Worker};

/// A program that takes the interpreter longer is set aside. The other modes get much more, so that
/// running out of time there means a hang.
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(2);
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// What prints is the same in every program, so optimizing it would only take time.
const COMMON_FLAGS: &str = "--test-worker --records-tuples --no-opt=show,drive,spring,makeArguments";

/// Of our own modes. Node comes after them.
pub const MODE_COUNT: usize = 8;
pub const MODES: [(&str, &str); MODE_COUNT] = [
    ("baseline", "--tier=baseline --eager"),
    ("optimized", "--eager --stats"),
    ("checked", "--eager --verify --check-inferences --stats"),
    ("bailout-stress", "--eager --bailout-stress=13"),
    ("gc-stress", "--eager --gc-stress=151"),
    ("popped", "--eager --pop-fuses --verify"),
    ("compacting", "--eager --test-hooks -I xtask/fuzz/compact.js"),
    ("debugged", "--eager --verify --debugger-stress=1 --stats"),
];

pub struct Mode {
    pub name: &'static str,
    pub flags: &'static str,
    /// The script that its flags include. A worker takes that from each request instead.
    include: Option<PathBuf>,
    worker: Worker,
}

pub struct Comparer {
    reference: Worker,
    pub modes: Vec<Mode>,
    file: NamedTempFile,
}

pub enum Verdict {
    /// With the totals of every mode, added up.
    Agreed(BTreeMap<String, u64>),
    TooSlow,
    /// The mode is `None` if the interpreter itself failed.
    Differed {
        mode: Option<usize>,
        how: String,
    },
}

pub fn prelude() -> PathBuf {
    crate::root().join("xtask/fuzz/prelude.js")
}

impl Comparer {
    pub fn new(binary: &Path, node: Option<&Path>) -> Result<Comparer> {
        let ours = |flags: &str, time_limit| {
            let arguments = COMMON_FLAGS.split(' ').chain(flags.split(' ')).map(String::from);
            Worker::new(binary.into(), arguments.collect(), time_limit)
        };
        let mut modes = Vec::from(MODES.map(|(name, flags)| {
            let (own, include) = match flags.split_once(" -I ") {
                Some((own, script)) => (own, Some(crate::root().join(script))),
                None => (flags, None),
            };
            Mode { name, flags, include, worker: ours(own, TIME_LIMIT) }
        }));
        modes.extend(node.map(|node| {
            let script = crate::root().join("xtask/fuzz/node-worker.cjs").display().to_string();
            Mode {
                name: "node",
                flags: "",
                include: None,
                worker: Worker::new(node.into(), vec![script], TIME_LIMIT),
            }
        }));
        Ok(Comparer {
            reference: ours("--tier=interp", REFERENCE_TIME_LIMIT),
            modes,
            file: NamedTempFile::new()?,
        })
    }

    /// Tries the modes whose index `is_wanted` picks, up to the first that differs. Node is not asked about
    /// records and tuples.
    pub fn compare(&mut self, program: &str, is_wanted: impl Fn(usize) -> bool) -> Result<Verdict> {
        fs::write(self.file.path(), program)?;
        let request =
            Request { prelude: vec![prelude()], path: self.file.path().into(), ..Request::default() };
        let expected = match self.reference.run(&request)? {
            Err(Lost::TimedOut) => return Ok(Verdict::TooSlow),
            Ok(response) if response.error.as_ref().is_none_or(|error| error.phase != Phase::Parse) => {
                transcript(&Ok(response))
            }
            reply => return Ok(Verdict::Differed { mode: None, how: transcript(&reply) }),
        };
        let mut totals = BTreeMap::new();
        let is_standard = !program.contains("#[");
        let applies = |index| is_wanted(index) && (is_standard || index < MODES.len());
        for (index, mode) in self.modes.iter_mut().enumerate().filter(|&(index, _)| applies(index)) {
            let prelude = [prelude()].into_iter().chain(mode.include.clone()).collect();
            let reply =
                mode.worker.run(&Request { prelude, path: request.path.clone(), ..Request::default() })?;
            let actual = transcript(&reply);
            match reply {
                Ok(response) if actual == expected => {
                    for (name, total) in response.totals {
                        *totals.entry(name).or_default() += total;
                    }
                }
                Ok(_) => {
                    return Ok(Verdict::Differed {
                        mode: Some(index),
                        how: first_difference(&expected, &actual),
                    });
                }
                Err(_) => return Ok(Verdict::Differed { mode: Some(index), how: actual }),
            }
        }
        Ok(Verdict::Agreed(totals))
    }
}

fn transcript(reply: &Result<Response, Lost>) -> String {
    match reply {
        Ok(Response { error: None, output, .. }) => output.clone(),
        Ok(Response { error: Some(error), output, .. }) => {
            format!("{output}threw {} {}", error.name, error.phase)
        }
        Err(Lost::Crashed(cause)) => format!("crashed {cause}"),
        Err(Lost::TimedOut) => "hung".into(),
    }
}

fn first_difference(expected: &str, actual: &str) -> String {
    let same = expected.lines().zip(actual.lines()).take_while(|(left, right)| left == right).count();
    let [expected, actual] = [expected, actual].map(|text| text.lines().nth(same).unwrap_or("nothing"));
    format!("line {} of the output\nexpected {expected}\n but got {actual}", same + 1)
}
