//! Running where the system gives little.

use std::os::unix::process::CommandExt;

use crate::colobus;

/// Runs with a restriction that the new process takes on first, and gives its output and its errors.
fn restricted(restrict: fn() -> i32, arguments: &[&str]) -> Option<String> {
    let mut command = colobus();
    let restrict = move || if restrict() == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) };
    // SAFETY: each restriction is one system call.
    let output = unsafe { command.args(arguments).pre_exec(restrict) }.output().ok()?;
    assert!(output.status.code().is_some(), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).ok()
}

fn limit_addresses() -> i32 {
    let limit = libc::rlimit { rlim_cur: 1_000_000 << 10, rlim_max: 1_000_000 << 10 };
    // SAFETY: the call only reads the structure.
    unsafe { libc::setrlimit(libc::RLIMIT_AS, &limit) }
}

/// Counts what is committed, as a system that does not overcommit does.
fn limit_commitment() -> i32 {
    let limit = libc::rlimit { rlim_cur: 300 << 20, rlim_max: 300 << 20 };
    // SAFETY: the call only reads the structure.
    unsafe { libc::setrlimit(libc::RLIMIT_DATA, &limit) }
}

fn refuse_executable_memory() -> i32 {
    const PR_SET_MDWE: i32 = 65;
    // SAFETY: the call takes no pointer.
    unsafe { libc::prctl(PR_SET_MDWE, 1u64, 0u64, 0u64, 0u64) }
}

const HOT: &str = "let sum = 0; for (let n = 0; n < 3e5; n++) sum += /a+b/.test('aab'); sum";

#[test]
fn it_runs_in_little_memory() {
    for restrict in [limit_addresses, limit_commitment] {
        assert_eq!(restricted(restrict, &["-p", HOT]).unwrap(), "300000\n");
    }
}

#[test]
fn what_the_system_refuses_is_the_heap_limit() {
    for restrict in [limit_addresses, limit_commitment] {
        for greedy in [
            "for (var list; ; ) list = { list }",
            "for (const all = []; ; ) all.push(new Array(1e5).fill(0))",
            "for (const map = new Map(); ; ) map.set(map.size, 0)",
            "new ArrayBuffer(2 ** 30)",
            "'ab'.repeat(2 ** 27).replaceAll('a', '€€')",
        ] {
            let output = restricted(restrict, &["--timeout=120", "-e", greedy]).unwrap();
            assert!(output.contains("heap limit"), "{greedy}: {output}");
        }
    }
}

#[test]
fn it_interprets_where_executable_memory_is_refused() {
    // Kernels before 6.3 cannot refuse it.
    if let Some(output) = restricted(refuse_executable_memory, &["-p", HOT]) {
        assert_eq!(output, "300000\n");
    }
}
