//! An engine process that runs test after test, and is replaced when it crashes or hangs.
//!
//! The engine reads one [`Request`] a line from its standard input, as JSON, and answers each with one
//! [`Response`] on its standard output.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

/// How long to wait for a dead engine's last words, and how many lines of them to keep.
const LAST_WORDS_WAIT: Duration = Duration::from_secs(1);
const LAST_WORDS_LINES: usize = 20;

/// In a fresh runtime, run each file of `prelude` as a script, then the test, then all pending jobs.
#[derive(Default, Serialize)]
pub struct Request {
    pub prelude: Vec<PathBuf>,
    pub path: PathBuf,
    /// Put `"use strict";` and a newline before the test.
    pub strict: bool,
    pub module: bool,
    /// Whether `Atomics.wait` may block.
    pub can_block: bool,
}

#[derive(Debug, Deserialize)]
pub struct Response {
    pub error: Option<Thrown>,
    /// What `print` wrote.
    pub output: String,
    /// What `$jit.stats()` would give at the end.
    pub totals: BTreeMap<String, u64>,
}

#[derive(Debug, Deserialize)]
pub struct Thrown {
    pub phase: Phase,
    /// The name of the error's constructor.
    pub name: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Parse,
    Resolution,
    Runtime,
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Phase::Parse => "while parsing",
            Phase::Resolution => "while resolving",
            Phase::Runtime => "while running",
        })
    }
}

/// Why a request got no response.
#[derive(Debug, PartialEq)]
pub enum Lost {
    Crashed(String),
    TimedOut,
}

pub struct Worker {
    program: PathBuf,
    arguments: Vec<String>,
    time_limit: Duration,
    process: Option<Process>,
}

impl Worker {
    pub fn new(program: PathBuf, arguments: Vec<String>, time_limit: Duration) -> Worker {
        Worker { program, arguments, time_limit, process: None }
    }

    /// The outer error is the runner's own, such as an engine that cannot be started.
    pub fn run(&mut self, request: &Request) -> Result<Result<Response, Lost>> {
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        // What earlier tests wrote there says nothing about this one.
        while process.errors.try_recv().is_ok() {}
        let line = serde_json::to_string(request)? + "\n";
        let answer = match process.requests.write_all(line.as_bytes()) {
            Ok(()) => process.responses.recv_timeout(self.time_limit),
            Err(_) => Err(RecvTimeoutError::Disconnected),
        };
        let reply = match answer {
            Ok(line) => serde_json::from_str(&line)
                .map_err(|error| Lost::Crashed(format!("unreadable response ({error}): {line}"))),
            Err(RecvTimeoutError::Timeout) => Err(Lost::TimedOut),
            Err(RecvTimeoutError::Disconnected) => Err(Lost::Crashed(process.cause_of_death()?)),
        };
        self.process = reply.is_ok().then_some(process);
        Ok(reply)
    }

    fn start(&self) -> Result<Process> {
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot run {}", self.program.display()))?;
        Ok(Process {
            requests: child.stdin.take().expect("piped"),
            responses: lines_of(child.stdout.take().expect("piped")),
            errors: lines_of(child.stderr.take().expect("piped")),
            child,
        })
    }
}

struct Process {
    child: Child,
    requests: ChildStdin,
    responses: Receiver<String>,
    errors: Receiver<String>,
}

impl Process {
    fn cause_of_death(&mut self) -> io::Result<String> {
        let lines = std::iter::from_fn(|| self.errors.recv_timeout(LAST_WORDS_WAIT).ok());
        let last_words: Vec<String> = lines.filter(|line| !line.is_empty()).take(LAST_WORDS_LINES).collect();
        self.child.kill()?;
        Ok(format!("({}) {}", self.child.wait()?, last_words.join("\n")))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only if the process is already gone.
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Reads a pipe on a thread of its own, so that waiting for a line can have a time limit.
fn lines_of(pipe: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Misbehaves as the test's path says, and otherwise prints how many tests it has run.
    const MOCK: &str = r#"
        while read -r request; do
            count=$((count + 1))
            case $request in
                *crash*) echo "engine panicked" >&2; exit 101;;
                *hang*) read -r never;;
                *babble*) echo hello;;
                *) echo "{\"error\": null, \"output\": \"$count\", \"totals\": {}}";;
            esac
        done"#;

    #[test]
    fn a_process_is_kept_until_it_misbehaves() {
        let mut worker = Worker::new("sh".into(), vec!["-c".into(), MOCK.into()], Duration::from_secs(30));
        let run = |worker: &mut Worker, path: &str| {
            worker
                .run(&Request { path: path.into(), ..Request::default() })
                .unwrap()
                .map(|reply| reply.output)
        };
        assert_eq!(run(&mut worker, "fine").unwrap(), "1");
        assert_eq!(run(&mut worker, "fine").unwrap(), "2");
        assert_eq!(
            run(&mut worker, "crash"),
            Err(Lost::Crashed("(exit status: 101) engine panicked".into()))
        );
        assert_eq!(run(&mut worker, "fine").unwrap(), "1");
        assert!(matches!(run(&mut worker, "babble"), Err(Lost::Crashed(why)) if why.ends_with("hello")));

        let patience = std::mem::replace(&mut worker.time_limit, Duration::from_millis(50));
        assert_eq!(run(&mut worker, "hang"), Err(Lost::TimedOut));
        worker.time_limit = patience;
        assert_eq!(run(&mut worker, "fine").unwrap(), "1");
    }
}
