//! Measuring one process.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use wait4::Wait4;

pub struct Finished {
    pub output: String,
    pub seconds: f64,
    /// The peak resident set.
    pub peak_megabytes: f64,
}

/// Runs a command, which must succeed within the limit. Its standard error is passed on.
pub fn run(mut command: Command, time_limit: Duration) -> Result<Finished> {
    let start = Instant::now();
    let spawned = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let mut pipe = child.stdout.take().expect("piped");
    let (sender, receiver) = mpsc::channel::<io::Result<Vec<u8>>>();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        sender.send(pipe.read_to_end(&mut bytes).map(|_| bytes))
    });
    let Ok(bytes) = receiver.recv_timeout(time_limit) else {
        child.kill()?;
        child.wait()?;
        bail!("still running after {} s", time_limit.as_secs());
    };
    let end = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    let output = String::from_utf8_lossy(&bytes?).into_owned();
    ensure!(end.status.success(), "{}, after printing {output:?}", end.status);
    Ok(Finished { output, seconds, peak_megabytes: end.rusage.maxrss as f64 / f64::from(1 << 20) })
}
