//! Times starting from a warmed snapshot, for a script of `cargo xtask bench --suite libraries --prepare`.
//!
//! `cargo bench -p colobus --bench warm_start -- FILE JOBS` warms the script with so many jobs. `node` must be on `PATH`.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use colobus::{Runtime, Snapshot};

const ROUNDS: usize = 21;
const PRELUDE: &str = "function takeJob(given) { globalThis.job = (index) => given(index).length; }";

/// Prints the median time of a fresh worker that runs its data and ends.
const WORKERS: &str = "
    const { Worker } = require('node:worker_threads');
    const [prelude, file, rounds] = process.argv.slice(1);
    const workerData = prelude + require('node:fs').readFileSync(file, 'utf8') + ';job(0)';
    const code = 'require(`node:vm`).runInThisContext(require(`node:worker_threads`).workerData)';
    (async () => {
      const times = [];
      while (times.length < rounds) {
        const start = performance.now();
        await new Promise((done) => new Worker(code, { eval: true, workerData }).on('exit', done));
        times.push(performance.now() - start);
      }
      console.log(String(times.sort((a, b) => a - b)[rounds >> 1]));
    })();";

fn milliseconds<T>(body: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = body();
    (result, start.elapsed().as_secs_f64() * 1e3)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn time_job(js: &Runtime, index: u32) -> colobus::Result<f64> {
    let (length, time) = milliseconds(|| js.call::<u32>("job", (index,)));
    length.map(|_| time)
}

/// The times to restore, to do the first job, and to drop the runtime.
fn request(snapshot: &Snapshot) -> colobus::Result<[f64; 3]> {
    let (js, restoring) = milliseconds(|| Runtime::builder().restore(snapshot, |_| Ok(())));
    let js = js?;
    let first = time_job(&js, 0)?;
    Ok([restoring, first, milliseconds(|| drop(js)).1])
}

fn report(title: &str, requests: &[[f64; 3]], warm: f64, worker: f64) {
    let [restoring, first, dropping] =
        [0, 1, 2].map(|part| median(requests.iter().map(|it| it[part]).collect()));
    println!(
        "{title}: restoring {restoring:.2} ms, first job {first:.2} ms ({:.1}× warm), dropping {dropping:.2} ms; {:.1}× as fast as a worker",
        first / warm,
        worker / (restoring + first + dropping),
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [file, jobs] = &arguments[..] else { return Err("expected FILE JOBS".into()) };
    let jobs: u32 = jobs.parse()?;
    let code = std::fs::read_to_string(file)?;
    let warm_up = format!("for (let index = 0; index < {jobs}; index++) job(index)");
    let scripts = [("prelude.js", PRELUDE), (file, &code), ("warm-up.js", &warm_up)];
    let mut bytes = Vec::new();
    Runtime::builder().snapshot(|_| Ok(()), &scripts)?.write(&mut bytes)?;
    // SAFETY: it was just written.
    let read = || unsafe { Snapshot::read(&bytes[..]) };

    let firsts = (0..5).map(|_| request(&read()?)).collect::<Result<Vec<_>, _>>()?;
    let snapshot = read()?;
    let js = Runtime::builder().restore(&snapshot, |_| Ok(()))?;
    let times = (0..jobs * 4).map(|index| time_job(&js, index)).collect::<Result<Vec<_>, _>>()?;
    let warm = median(times[jobs as usize * 3..].to_vec());
    drop(js);
    let later = (0..ROUNDS).map(|_| request(&snapshot)).collect::<Result<Vec<_>, _>>()?;

    let output = Command::new("node").args(["-e", WORKERS, PRELUDE, file, &ROUNDS.to_string()]).output()?;
    let worker: f64 = String::from_utf8(output.stdout)?.trim().parse()?;
    println!(
        "{:.1} MB; a warm job takes {warm:.2} ms, and a Node worker {worker:.1} ms",
        bytes.len() as f64 / 1e6
    );
    report("from a snapshot just read", &firsts, warm, worker);
    report("from one that has been used", &later, warm, worker);
    Ok(())
}
