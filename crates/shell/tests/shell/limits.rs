//! `--timeout` and `--max-heap`, where the shell and the web globals could lose them.

use crate::session;

#[test]
fn a_timeout_holds_while_the_main_file_compiles() {
    // It ends by itself, so that a limit which is lost fails the test and does not hang it.
    let code =
        "var a = [1, 2, 3];\n".repeat(300_000) + "for (const end = Date.now() + 5000; Date.now() < end; );";
    for code in [format!("{code} await 1"), format!("await 1; {code}"), code] {
        assert_eq!(
            session(code, &["--timeout=0.005", "app.js"], ""),
            "colobus: the script reached its time limit (--timeout=0.005)\nexit 1"
        );
    }
}

#[test]
fn what_web_globals_hold_counts_against_the_heap_limit() {
    for code in [
        "new URLSearchParams('a=1&'.repeat(1e6))",
        "new URL('http://h/?' + 'a=1&'.repeat(1e6)).searchParams",
        "const url = new URL('http://h/'); url.searchParams; url.search = 'a=1&'.repeat(1e6)",
        "const text = 'a'.repeat(1e6); new URLSearchParams(Array(50).fill([text, text])).toString()",
        "new URL('http://h/' + '€'.repeat(3e6))",
        "const text = 'a'.repeat(1e6), all = []; while (all.length < 50) all.push(new URL('a:' + text))",
        "new TextDecoder().decode(new Uint8Array(1e7).fill(255))",
        "for (let label = 0; label < 1e6; label++) console.time(label)",
        "console.table(Array.from({ length: 3000 }, (_, index) => ({ ['c' + index]: 1 })))",
        "console.dir(new Uint8Array(5e6), { maxArrayLength: null })",
        "const text = 'a'.repeat(1e6), nest = { toString: () => console.log('%s%s', text, nest) };
        console.log('%s', nest)",
    ] {
        assert_eq!(
            session(code, &["--max-heap=16", "app.js"], ""),
            "colobus: the script reached its heap limit (--max-heap=16)\nexit 1",
            "{code}"
        );
    }
}
