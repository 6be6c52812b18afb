//! The `colobus` command, as a user runs it.

#[cfg(feature = "typescript")]
mod debugger;
mod explain;
mod limits;
#[cfg(unix)]
mod modules;
#[cfg(target_os = "linux")]
mod output;
#[cfg(unix)]
mod repl;
#[cfg(target_os = "linux")]
mod system;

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
fn the_timeout_counts_idle_time() {
    let expected = "colobus: the script reached its time limit (--timeout=0.05)\nexit 1";
    for flags in [&[][..], &["--snapshot-out=app.snapshot"]] {
        let arguments = [flags, &["--timeout=0.05", "app.js"]].concat();
        assert_eq!(session("setTimeout(() => {}, 1e9)", &arguments, ""), expected);
    }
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
fn lines_of_any_length_are_read_and_printed_whole() {
    let code = "for (let line; (line = Colobus.readLine()) !== undefined; ) print(line.length)";
    let input = format!("\u{feff}ab\r\n\n{}\nlast", "é".repeat(10_000));
    assert_eq!(session(code, &["app.js"], &input), "2\n0\n10000\n4\nexit 0");
    let long = "x".repeat(700_000);
    assert!(
        run("print(...Array(4).fill('x'.repeat(7e5)))") == format!("{long} {long} {long} {long}\nexit 0")
    );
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

/// The expected text is what Node 26 prints.
#[test]
fn the_console_prints_as_in_node() {
    assert_snapshot!(run(include_str!("console.js")));
}

/// The expected text is what Node 26 prints.
#[test]
fn the_web_platforms_objects_print_as_in_node() {
    assert_snapshot!(run(include_str!("platform.js")));
}

#[test]
fn the_console_warns_of_labels_that_it_does_not_know() {
    let output = run("console.time(); console.time(); console.timeLog(undefined, '%s', [1]);
        console.timeEnd(); console.timeEnd(); console.countReset('none'); console.assert(0, { a: 1 })");
    let expected = "default: ms %s [ 1 ]\ndefault: ms\n\
        Warning: Label 'default' already exists for console.time()\n\
        Warning: No such label 'default' for console.timeEnd()\n\
        Warning: Count for 'none' does not exist\nAssertion failed { a: 1 }\nexit 0";
    let without_numbers = |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '.', "");
    assert_eq!(without_numbers(&output), without_numbers(expected));
}

#[test]
fn a_module_prints_its_last_value() {
    for (code, value) in [
        ("await 1", "1"),
        ("await 1;;", "1"),
        ("await 1, 'two'; // three", "two"),
        ("export default 1; ({ a: await 2 })", "{ a: 2 }"),
        ("await 1; () => {}", "[Function (anonymous)]"),
        ("const a = await 1", "undefined"),
        ("if (await 1) 'yes'; else 'no'", "yes"),
        ("try { await Promise.reject(2) } catch (error) { error }", "2"),
        ("await 1; new Promise(() => {})", "Promise { <pending> }"),
        ("export const a = 1; a + 1; let b", "2"),
    ] {
        assert_eq!(session("", &["-p", code], ""), format!("{value}\nexit 0"));
    }
    assert_eq!(session("", &["--module", "-p", "typeof this"], ""), "undefined\nexit 0");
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
        resumed.ends_with("2 a\nexit 0")
            && resumed.contains("set up") != cfg!(any(target_os = "linux", target_vendor = "apple", windows)),
        "{resumed}"
    );

    let saved = std::fs::read(&path).unwrap();
    assert!(session("throw 1", &["--snapshot-out", name, "app.js"], "").ends_with("exit 1"));
    assert_eq!(std::fs::read(&path).unwrap(), saved);
    std::fs::write(&path, &saved[..saved.len() / 2]).unwrap();
    assert!(session("", &["--snapshot", name, "app.js"], "").ends_with("The snapshot is damaged\nexit 2"));
}

#[test]
fn web_objects_survive_a_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("app.snapshot");
    let name = path.to_str().unwrap();
    let set_up = "const url = new URL('foo://:pw@h/?a=1&b=2'), keys = url.searchParams.keys();
        url.host = '/'; keys.next(); url.searchParams.append('c', 3);
        const file = new URL('http://localhost/c|'); file.protocol = 'file';
        const begun = (label, ...bytes) => {
            const decoder = new TextDecoder(label);
            decoder.decode(Uint8Array.from(bytes), { stream: true });
            return (...rest) => decoder.decode(Uint8Array.from(rest));
        };
        const euro = begun('utf-8', 0xe2, 0x82), marked = begun('utf-8', 0x61);
        const face = begun('utf-16le', 0x3d, 0xd8, 0), kana = begun('iso-2022-jp', 0x1b, 0x24, 0x42, 0x24);
        console.count(); console.group();";
    assert_eq!(session(set_up, &["--snapshot-out", name, "app.js"], ""), "default: 1\nexit 0");
    let code =
        "print(url, ...keys, file, euro(0xac), marked(0xef, 0xbb, 0xbf).length, face(0xde), kana(0x22));
        console.count()";
    let resumed = session(code, &["--snapshot", name, "app.js"], "");
    let expected = "foo://:pw@h/?a=1&b=2&c=3 b c file://localhost/c| € 1 😀 あ\n  default: 2\nexit 0";
    assert!(resumed.ends_with(expected), "{resumed}");
}

#[test]
fn a_snapshot_is_not_written_over_a_script() {
    let forgotten = session("print('ran')", &["--snapshot-out", "app.js"], "");
    assert!(
        forgotten.contains("expected the snapshot to write") && forgotten.ends_with("exit 2"),
        "{forgotten}"
    );
}

#[test]
fn a_set_up_script_has_its_arguments() {
    assert_eq!(
        session("print(scriptArgs.at(-1))", &["--snapshot-out", "out", "app.js", "a"], ""),
        "a\nexit 0"
    );
}

/// Each format has a file, made by `--snapshot-out FILE -e 'const greet = name => print("Hello, " + name)'`.
/// That of format 2 gets the function from a module, whose file is gone.
#[test]
fn snapshots_of_earlier_builds_still_open() {
    for format in 1..=2 {
        let path = format!("{}/tests/shell/format-{format}.snapshot", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(session("greet('you')", &["--snapshot", &path, "app.js"], ""), "Hello, you\nexit 0");
    }
}

/// The first release made this file from `const text = btoa()`, which is now an error.
#[test]
fn a_snapshot_runs_again_what_its_build_let_pass() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shell/missing-argument.snapshot");
    let code = "print(atob(text)); try { btoa() } catch (error) { print(error.name) }";
    assert_eq!(session(code, &["--snapshot", path, "app.js"], ""), "undefined\nTypeError\nexit 0");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = colobus().args(["-e", "for (;;) console.log('y')"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
