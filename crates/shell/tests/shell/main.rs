//! The `colobus` command, as a user runs it.

mod explain;
#[cfg(unix)]
mod repl;

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use insta::assert_snapshot;

fn colobus() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_colobus"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Runs in a folder whose `app.js` is `code`, and gives the output, the errors and the exit code.
fn session(code: impl AsRef<[u8]>, arguments: &[&str], input: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("app.js"), code).unwrap();
    let mut child = colobus().args(arguments).current_dir(&folder).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let text = text.replace(folder.path().canonicalize().unwrap().to_str().unwrap(), ".");
    format!("{text}exit {}", output.status.code().unwrap())
}

fn run(code: &str) -> String {
    session(code, &["app.js"], "")
}

#[test]
fn programs_come_from_files_flags_and_input() {
    assert_eq!(session("print(scriptArgs)", &["app.js", "a", "--eager"], ""), "a,--eager\nexit 0");
    assert_eq!(session("", &["-p", "[1, 'a']"], ""), "[ 1, 'a' ]\nexit 0");
    assert_eq!(session("", &["-", "b"], "print(scriptArgs)"), "b\nexit 0");
    assert_eq!(run("\u{feff}#!/usr/bin/env colobus\r\nprint(1)\r\n"), "1\nexit 0");
    assert_eq!(run("print(await new Promise(resolve => setTimeout(resolve, 1, 'late')))"), "late\nexit 0");
}

#[test]
fn scripts_reach_files_input_and_the_exit_code() {
    let code = "Colobus.writeFile('out', Colobus.readLine() + '!');
        Colobus.write(Colobus.readBytes('out')); print(Colobus.readText('out'), Colobus.readStdin());
        try { Colobus.readText('none') } catch (error) { print(error.message.split(':')[0]) }
        Colobus.exit(3); print('unreached')";
    assert_eq!(session(code, &["app.js"], "one\r\ntwo"), "one!one! two\nCannot read none\nexit 3");
}

#[test]
fn failures_name_their_cause() {
    let minified = format!("{}null.x;{}", "var a=1;".repeat(50), "var b=2;".repeat(50));
    let reports = [
        run("function save(user) {\n\tuser.save();\n}\nsave({});"),
        run("let = ;"),
        run(&minified),
        run("Promise.reject(new RangeError('lost', { cause: 'why' }))"),
        run("setTimeout(() => { throw 7 }); setTimeout(print, 5, 'unreached')"),
        run("await new Promise(() => {})"),
        run("require('fs')"),
        run("import 'node:fs'"),
        session("for (;;);", &["--timeout=0.05", "app.js"], ""),
        session("setInterval(() => {})", &["--timeout=0.05", "app.js"], ""),
        session("for (const all = []; ; ) all.push({})", &["--max-heap=8", "app.js"], ""),
        session(b"\xff\xfe1\0", &["app.js"], ""),
    ];
    assert_snapshot!(reports.join("\n\n"));
}

#[test]
fn values_print_as_in_node() {
    assert_snapshot!(run(include_str!("values.js")));
}

#[test]
fn a_run_starts_from_a_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("app.snapshot");
    let name = path.to_str().unwrap();
    assert_eq!(
        session("const say = print; let count = 1; say('set up')", &["--snapshot-out", name, "app.js"], ""),
        "set up\nexit 0"
    );
    let resumed = session("say(++count, scriptArgs)", &["--snapshot", name, "app.js", "a"], "");
    assert!(
        resumed.ends_with("2 a\nexit 0") && resumed.contains("set up") != cfg!(target_os = "linux"),
        "{resumed}"
    );

    let saved = std::fs::read(&path).unwrap();
    assert!(session("throw 1", &["--snapshot-out", name, "app.js"], "").ends_with("exit 1"));
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    std::fs::write(&path, &saved[..saved.len() / 2]).unwrap();
    assert!(session("", &["--snapshot", name, "app.js"], "").ends_with("The snapshot is damaged\nexit 2"));
}

/// Each format has a file, made by `--snapshot-out FILE -e 'const greet = name => print("Hello, " + name)'`.
#[test]
fn snapshots_of_earlier_builds_still_open() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shell/format-1.snapshot");
    assert_eq!(session("greet('you')", &["--snapshot", path, "app.js"], ""), "Hello, you\nexit 0");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = colobus().args(["-e", "for (;;) console.log('y')"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
