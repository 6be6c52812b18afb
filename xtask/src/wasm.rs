//! Runs the tests of WebAssembly's JavaScript interface, `test/js-api` of WebAssembly/spec, one process for each file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::tools;

const EXPECTATIONS: &str = "tests/wasm/expected-failures.txt";
/// A cause that starts with this says that the test is too slow to run.
const LEFT_OUT: &str = "Not run:";
/// How the tests name their own folder.
const WEB_FOLDER: &str = "/wasm/jsapi/";

#[derive(clap::Args)]
pub struct Options {
    /// Run only the files whose path contains this.
    filter: Option<String>,
    /// A checkout of WebAssembly/spec, or a tar file with its `test/js-api` and `test/harness`.
    #[arg(long, env = "WASM_ARCHIVE", value_name = "PATH")]
    archive: PathBuf,
    /// The engine to run, instead of building it.
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
    /// Also run the tests that are listed as too slow.
    #[arg(long)]
    slow: bool,
    /// More flags for the engine, such as `--eager`.
    #[arg(last = true)]
    flags: Vec<String>,
}

#[derive(Deserialize)]
struct Outcome {
    name: String,
    failure: Option<String>,
}

/// For each file, each test that fails, with the cause.
type Expectations = BTreeMap<String, BTreeMap<String, String>>;

fn read_expectations() -> Result<Expectations> {
    let mut expectations = Expectations::new();
    let text = fs::read_to_string(crate::root().join(EXPECTATIONS))?;
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let parts = line.split_once(": ").and_then(|(file, rest)| Some((file, rest.split_once("  # ")?)));
        let (file, (name, cause)) =
            parts.with_context(|| format!("{line:?} is not `file: test  # cause`"))?;
        expectations.entry(file.into()).or_default().insert(name.into(), cause.into());
    }
    Ok(expectations)
}

pub fn run(options: &Options) -> Result<()> {
    let binary = options.binary.clone().map_or_else(|| tools::build_shell("fast"), Ok)?;
    let scratch = tempfile::tempdir()?;
    let folder = find_tests(&options.archive, scratch.path())?;
    let mut expectations = read_expectations()?;
    let mut passed = 0;
    let mut total = 0;
    let mut surprises = Vec::new();
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let path = entry?.into_path();
        let file = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
        if !file.ends_with(".any.js") || options.filter.as_ref().is_some_and(|filter| !file.contains(filter))
        {
            continue;
        }
        let mut expected = expectations.remove(&file).unwrap_or_default();
        let slow = expected.iter().filter(|(_, cause)| cause.starts_with(LEFT_OUT) && !options.slow);
        let left_out: Vec<&String> = slow.map(|(name, _)| name).collect();
        let start = scratch.path().join("start.js");
        fs::write(&start, format!("reportTests({});", serde_json::to_string(&left_out)?))?;
        let mut command = Command::new(&binary);
        command.args(["--timeout=1800", "--max-heap=8192"]).args(&options.flags);
        for script in scripts_for(&folder, &path, start)? {
            command.arg("--include").arg(script);
        }
        for Outcome { name, failure } in
            run_file(command.arg("--eval=done()")).with_context(|| format!("in {file}"))?
        {
            total += 1;
            passed += usize::from(failure.is_none());
            match (failure, expected.remove(&name)) {
                (Some(failure), None) => surprises.push(format!("{file}: {name}  # {failure}")),
                (None, Some(cause)) if !cause.starts_with(LEFT_OUT) => {
                    surprises.push(format!("{file}: {name} passes"))
                }
                _ => {}
            }
        }
        surprises.extend(expected.keys().map(|name| format!("{file}: {name} does not exist")));
    }
    ensure!(total > 0, "no test was found");
    for surprise in &surprises {
        println!("{surprise}");
    }
    println!("{passed} of {total} tests pass ({:.1}%)", passed as f64 * 100.0 / total as f64);
    ensure!(surprises.is_empty(), "{} results differ from {EXPECTATIONS}", surprises.len());
    Ok(())
}

/// The folder `js-api`.
fn find_tests(archive: &Path, scratch: &Path) -> Result<PathBuf> {
    let root = if archive.is_dir() {
        archive
    } else {
        tools::run(Command::new("tar").arg("-xf").arg(archive).arg("-C").arg(scratch))?;
        scratch
    };
    let mut folders = WalkDir::new(root).max_depth(3).into_iter().flatten().map(|entry| entry.into_path());
    folders
        .find(|path| path.ends_with("test/js-api"))
        .with_context(|| format!("{} has no test/js-api", archive.display()))
}

/// The harness, the scripts that a test's first lines name, and the test.
fn scripts_for(folder: &Path, test: &Path, start: PathBuf) -> Result<Vec<PathBuf>> {
    let ours = crate::root().join("xtask/wasm");
    let mut scripts =
        vec![ours.join("before.js"), folder.join("../harness/testharness.js"), ours.join("report.js"), start];
    for name in fs::read_to_string(test)?.lines().filter_map(|line| line.strip_prefix("// META: script=")) {
        scripts
            .push(name.strip_prefix(WEB_FOLDER).map_or(test.with_file_name(name), |name| folder.join(name)));
    }
    scripts.push(test.into());
    Ok(scripts)
}

fn run_file(command: &mut Command) -> Result<Vec<Outcome>> {
    let output = command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let Some(lines) = printed.strip_suffix("done\n").filter(|_| output.status.success()) else {
        bail!("the tests did not end well: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    };
    lines
        .lines()
        .map(|line| serde_json::from_str(line).with_context(|| format!("cannot read {line:?}")))
        .collect()
}
