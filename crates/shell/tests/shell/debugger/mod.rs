//! `--inspect`, with the clients that users have.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use crate::{colobus, session};

fn here(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shell/debugger").join(name)
}

/// Runs `cart.ts` under a script of Node's that drives a debugger, and gives what the program printed.
fn debug_with(driver: &str) -> String {
    let flags =
        ["--inspect-brk=0", "--test-hooks", "--eager", "--dump=mir", "--filter=total", "--timeout=60"];
    let mut program = colobus().args(flags).arg(here("cart.ts")).spawn().unwrap();
    let mut errors = BufReader::new(program.stderr.take().unwrap()).lines().map(Result::unwrap);
    let url =
        errors.next().unwrap().strip_prefix("Debugger listening on ").expect("it is Node's line").to_string();
    let driven = Command::new("node").arg(here(driver)).arg(url).status().expect("node is installed");
    if !driven.success() {
        program.kill().unwrap();
    }
    let errors: Vec<_> = errors.collect();
    let output = program.wait_with_output().unwrap();
    assert!(driven.success() && output.status.success(), "{:#?}", errors.first_chunk::<8>());
    assert!(errors.iter().any(|line| line.contains("tier")), "`price` was not inlined");
    String::from_utf8(output.stdout).unwrap()
}

/// The driver has doubled one price, in a function that was inlined.
const CHANGED: &str = "total 1804\n";

#[test]
#[ignore = "needs `node` and the JIT"]
fn the_debugger_works_in_node_inspect() {
    assert_eq!(debug_with("node_inspect.mjs"), CHANGED);
}

#[test]
#[ignore = "needs `node`, `chromium` and the JIT"]
fn the_debugger_works_in_chromium() {
    assert_eq!(debug_with("devtools.mjs"), CHANGED);
}

#[test]
fn a_program_runs_on_while_nothing_attaches() {
    let printed = session("debugger; print(1)", &["--inspect=localhost:0", "app.js"], "");
    assert!(
        printed.starts_with("1\nDebugger listening on ws://") && printed.ends_with("exit 0"),
        "{printed}"
    );
}

#[test]
fn an_address_that_cannot_be_had_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let printed = session("print(1)", &[&format!("--inspect={port}"), "app.js"], "");
    assert!(
        printed.contains(&format!("cannot listen on 127.0.0.1:{port}")) && printed.ends_with("exit 1"),
        "{printed}"
    );
    assert!(session("", &["--inspect=70000", "app.js"], "").ends_with("exit 2"));
}
