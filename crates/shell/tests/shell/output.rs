//! Files and streams that are full, closed, or not plain files.

use std::fs::{self, File};
use std::process::{Command, Stdio};

use crate::colobus;

/// What `sh` prints for some commands, run in an empty folder with the shell as `$0`.
fn sh(commands: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("sh");
    let output =
        command.args(["-c", commands, env!("CARGO_BIN_EXE_colobus")]).current_dir(&folder).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_stream_that_takes_nothing_is_no_panic() {
    let full = || Stdio::from(File::options().write(true).open("/dev/full").unwrap());
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let hot = "function f() {} for (let i = 0; i < 100; i++) f()";
    let dumps = ["bytecode", "cacheir", "mir", "lir", "asm"].map(|form| format!("--dump={form}"));
    for stream in [full, closed] {
        let code =
            |arguments: &[&str]| colobus().args(arguments).stderr(stream()).output().unwrap().status.code();
        for dump in &dumps {
            assert_eq!(code(&[dump, "--eager", "--opt-limit=1", "-e", hot]), Some(0), "{dump}");
        }
        assert_eq!(code(&["--stats", "-e", "1"]), Some(1));
        assert_eq!(code(&["--stats", "-e", "Colobus.exit(0)"]), Some(1));
        assert_eq!(code(&["--explain", "-e", "1"]), Some(1));
        assert_eq!(code(&["-e", "console.error(1)"]), Some(1));
        assert_eq!(code(&["absent.js"]), Some(2));
    }
    let output = colobus().args(["-p", "1"]).stdout(full()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"));
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let printed = sh(
        r#"echo plain > plain; echo linked > linked; ln linked twin; echo saved > saved; ulimit -f 1
        "$0" -e 'for (const name of ["plain", "linked", "new"]) {
            try { Colobus.writeFile(name, "x".repeat(1e5)) } catch (error) { print(error.message.split(" (")[0]) }
        }'
        "$0" --snapshot-out saved -e 1 2>/dev/null; "$0" --explore saved -e 1 2>/dev/null
        cat plain linked saved; ls -A | xargs"#,
    );
    let failures = ["plain", "linked", "new"].map(|name| format!("Cannot write {name}: File too large\n"));
    assert_eq!(printed, failures.concat() + "plain\nlinked\nsaved\nlinked plain saved twin\n");
}

#[test]
fn a_write_keeps_links_and_the_mode() {
    let printed = sh(r#"echo old > file; chmod 741 file; ln -s file link; ln -s absent dangling
        echo much longer > hard; ln hard twin
        "$0" -e 'for (const name of ["link", "dangling", "hard"]) Colobus.writeFile(name, name + "\n")'
        cat file absent twin; readlink link dangling; stat -c %a file"#);
    assert_eq!(printed, "link\ndangling\nhard\nfile\nabsent\n741\n");
}

#[test]
fn a_write_keeps_extended_attributes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "old text").unwrap();
    // A file system that has none must still have none afterwards.
    let set = rustix::fs::setxattr(file.path(), "user.note", b"kept", rustix::fs::XattrFlags::empty());
    let output = colobus().args(["-e", "Colobus.writeFile(scriptArgs[0], 'new')"]).arg(file.path()).output();
    assert!(output.unwrap().status.success());
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(rustix::fs::getxattr(file.path(), "user.note", &mut [0; 8]), set.map(|()| 4));
}

#[test]
fn a_write_reaches_streams_and_pipes() {
    let code = r#"'print(1); Colobus.writeFile("/dev/stdout", "2\n"); print(3)'"#;
    assert_eq!(sh(&format!(r#""$0" -e {code}; "$0" -e {code} > log; cat log"#)), "1\n2\n3\n1\n2\n3\n");
    assert_eq!(
        sh(r#"mkfifo pipe; cat pipe & "$0" -e 'Colobus.writeFile("pipe", "a")'; wait; ls -F"#),
        "apipe|\n"
    );

    let folder = tempfile::tempdir().unwrap();
    let output = colobus().args(["-e", "Colobus.writeFile('.', '')"]).current_dir(&folder).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("Cannot write .: Is a directory"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
