//! What must hold whichever Cargo features are on.

use colobus::{Promise, Result, Runtime};

use crate::{check, install_globals};

#[test]
fn the_web_globals_and_the_jit_follow_their_features() {
    check(|js| {
        assert_eq!(js.eval::<bool>("'URL' in globalThis")?, cfg!(feature = "web"));
        let has_back_end = cfg!(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")));
        assert_eq!(js.has_jit(), cfg!(feature = "jit") && has_back_end);
        Ok(())
    });
}

#[test]
fn a_restored_realm_matches_sorts_and_awaits() -> Result<()> {
    let host = |js: &Runtime| {
        install_globals(js)?;
        js.define("later", |text: String| async move { text })
    };
    let code = r"const words = Array.from('b É a B e '.repeat(1000).matchAll(/\p{L}/gu), ([word]) => word);
        var sorted = () => later([...new Set(words)].sort((x, y) => x.localeCompare(y)).join(''))";
    let builder = Runtime::builder();
    let js = builder.restore(&builder.snapshot(host, &[("words.js", code)])?, host)?;
    let expected = if cfg!(feature = "intl") { "abBeÉ" } else { "BÉabe" };
    assert_eq!(js.call::<Promise<String>>("sorted", ())?.wait()?, expected);
    assert_eq!(js.eval::<i32>(r"'\u00c9'.localeCompare('E\u0301')")?, 0);
    js.run_until_idle()
}

#[test]
fn typescript_runs_or_names_its_feature() -> Result<()> {
    let js = Runtime::new()?;
    assert_eq!(js.compile("translated.ts", "1 + 1")?.run::<u32>()?, 2);
    let as_script = js.compile("app.ts", "let a: number").map(drop);
    for result in [as_script, js.compile_module("app.mts", "export let a: number").map(drop)] {
        let names_feature = result.err().map(|error| error.message().contains("the `typescript` feature"));
        assert_eq!(names_feature, (!cfg!(feature = "typescript")).then_some(true));
    }
    Ok(())
}
