//! Runs each file under `tests/js` after `harness.js`, in every tier and stress mode.
//!
//! A first line of `// flags: …` adds to the command line, `// env: NAME=value …` sets variables, and
//! `// modes: …` names the only modes that the file makes sense in. Files in a folder named `fixtures` are
//! not tests. `cargo xtask cross` sets `COLOBUS_EMULATED_SHELL` to a script that starts the shell.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

const MODES: [(&str, &[&str]); 7] = [
    ("interp", &["--tier=interp"]),
    ("baseline", &["--tier=baseline", "--eager"]),
    ("default", &[]),
    ("eager", &["--eager", "--check-inferences", "--explain"]),
    ("gc-stress", &["--eager", "--gc-stress=100"]),
    ("bailout-stress", &["--eager", "--bailout-stress=7"]),
    ("popped", &["--eager", "--pop-fuses"]),
];

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/js");
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter();
    let is_left_out = |name: &OsStr| name == "fixtures" || name == "wasm" && !cfg!(feature = "wasm");
    let files = entries.filter_entry(|entry| !is_left_out(entry.file_name())).map(Result::unwrap);
    let tests = files.filter(|file| file.depth() > 1 && file.file_type().is_file());
    let trials = tests.flat_map(|test| trials(&root, test.into_path())).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials(root: &Path, path: PathBuf) -> Vec<Trial> {
    let text = std::fs::read_to_string(&path).unwrap();
    let directive = |prefix| text.lines().take(2).find_map(|line| line.strip_prefix(prefix));
    let is_wanted =
        |mode| directive("// modes:").is_none_or(|modes: &str| modes.split_whitespace().any(|it| it == mode));
    let trial = |(mode, flags): (&str, &[&str])| {
        let mut command = shell();
        command.args(["--test-hooks", "--verify", "--include"]).arg(root.join("harness.js"));
        command.args(flags).args(directive("// flags:").unwrap_or_default().split_whitespace()).arg(&path);
        command.env("LC_ALL", "C");
        command.envs(
            directive("// env:").unwrap_or_default().split_whitespace().filter_map(|it| it.split_once('=')),
        );
        Trial::test(format!("{} [{mode}]", path.strip_prefix(root).unwrap().display()), || check(command))
    };
    MODES.into_iter().filter(|&(mode, _)| is_wanted(mode)).map(trial).collect()
}

fn shell() -> Command {
    let (program, time_limit) = match std::env::var_os("COLOBUS_EMULATED_SHELL") {
        Some(launcher) => (launcher, "--timeout=1200"),
        None => (env!("CARGO_BIN_EXE_colobus").into(), "--timeout=120"),
    };
    let mut command = Command::new(program);
    command.arg(time_limit);
    command
}

fn check(mut command: Command) -> Result<(), Failed> {
    let output = command.output()?;
    if output.status.success() {
        return Ok(());
    }
    let printed = [output.stdout, output.stderr].concat();
    Err(format!("{command:?}\n{}\n{}", output.status, String::from_utf8_lossy(&printed)).into())
}
