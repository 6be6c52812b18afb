//! `Files`: the packages in a folder, and nothing outside it.

use std::fs;
use std::path::Path;

use colobus::{ErrorKind, Files, Promise, Result, Runtime};
use tempfile::TempDir;

use crate::check;

fn tree(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Gives a runtime `imported(name)` and `required(name)`, as `load.cjs` in the folder sees them.
fn runtime(folder: &Path, files: Files) -> Result<Runtime> {
    let code = "globalThis.imported = async name => (await import(name)).default;
        globalThis.required = async name => require(name)";
    fs::write(folder.join("load.cjs"), code)?;
    let js = Runtime::new()?;
    js.set_module_loader(files);
    js.require::<()>("./load.cjs")?;
    Ok(js)
}

/// What `imported` or `required` gives, or else a part of its error.
fn outcome(js: &Runtime, verb: &str, specifier: &str, part: &str) -> Result<String> {
    js.set("specifier", specifier)?;
    js.eval::<Promise<String>>(&format!("{verb}(specifier).then(String, error => `${{error.{part}}}`)"))?
        .wait()
}

/// The value or the error's code, by `import` and by `require`.
fn both(js: &Runtime, specifier: &str) -> Result<[String; 2]> {
    Ok([outcome(js, "imported", specifier, "code")?, outcome(js, "required", specifier, "code")?])
}

const MISSING: [&str; 2] = ["ERR_MODULE_NOT_FOUND", "MODULE_NOT_FOUND"];

#[test]
fn a_host_imports_and_requires_from_its_folder() {
    let folder = tree(&[
        ("main.js", "import { twice } from 'p'; export const answer = twice(21)"),
        ("node_modules/p/package.json", "\u{feff}{ \"main\": \"lib\" }"),
        ("node_modules/p/lib/index.js", "\u{feff}exports.twice = n => n * require('../data').factor\r\n"),
        ("node_modules/p/data.json", "\u{feff}{ \"factor\": 2 }"),
    ]);
    check(|js| {
        js.set_module_loader(Files::new(folder.path())?);
        assert_eq!(js.import("./main.js")?.wait()?.get::<u32>("answer")?, 42);
        assert_eq!(js.require::<colobus::Object>("p/data")?.get::<u32>("factor")?, 2);
        Ok(())
    });
    for name in ["none", "main.js"] {
        let error = Files::new(folder.path().join(name)).err().expect("it is no folder");
        assert!(error.message().starts_with("Cannot load modules from"), "{error}");
    }
}

#[test]
fn no_specifier_or_package_leads_out_of_the_folder() -> Result<()> {
    let outside = "module.exports = 'outside'";
    let folder = tree(&[
        ("outside.js", outside),
        ("app-2/index.js", outside),
        ("node_modules/above/index.js", outside),
        ("package.json", r##"{ "type": "module", "imports": { "#above": "./outside.js" } }"##),
        ("app/inside.js", "module.exports = 'inside'"),
        ("app/node_modules/by-main/package.json", r#"{ "main": "../../../outside.js" }"#),
        ("app/node_modules/by-browser/package.json", r#"{ "browser": "../../../outside.js" }"#),
        ("app/node_modules/by-exports/package.json", r#"{ "exports": "./../../../outside.js" }"#),
    ]);
    let root = folder.path().join("app");
    let js = runtime(&root, Files::new(&root)?)?;
    assert_eq!(both(&js, "./inside.js")?, ["inside"; 2]);
    let absolute = folder.path().join("outside.js").display().to_string();
    for specifier in
        ["../outside.js", "../outside", "../app-2", "./%2e%2e/outside.js", "above", "by-main", "by-browser"]
    {
        assert_eq!(both(&js, specifier)?, MISSING, "{specifier}");
    }
    assert_eq!(both(&js, "by-exports")?, ["ERR_INVALID_PACKAGE_TARGET"; 2]);
    assert_eq!(outcome(&js, "required", &absolute, "code")?, MISSING[1]);
    assert!(both(&js, "#above")?.iter().all(|code| code.contains("_NOT_")));
    if cfg!(unix) {
        assert_eq!(outcome(&js, "imported", &format!("file://{absolute}"), "code")?, MISSING[0]);
    }
    // Naming a script after a file outside gives it no rights there.
    let stray = js.compile(&absolute, "import('./outside.js').catch(error => error.code)")?;
    assert_eq!(stray.run::<Promise<String>>()?.wait()?, MISSING[0]);
    Ok(())
}

#[test]
#[cfg(unix)]
fn links_are_followed_only_within_the_folder() -> Result<()> {
    let folder = tree(&[
        ("outside/index.js", "module.exports = 'outside'"),
        ("outside/package.json", r#"{ "main": "other.js" }"#),
        ("app/store/p/index.js", "module.exports = require('./name')"),
        ("app/store/p/name.js", "module.exports = 'inside'"),
        ("app/node_modules/q/index.js", "module.exports = 'index'"),
        ("app/node_modules/q/other.js", "module.exports = 'other'"),
    ]);
    let path = |name: &str| folder.path().join(name);
    for (link, target) in [
        ("alias", path("app")),
        ("app/node_modules/p", "../store/p".into()),
        ("app/absolute.js", path("alias/store/p/index.js")),
        ("app/out.js", "../outside/index.js".into()),
        ("app/node_modules/out", path("outside")),
        ("app/node_modules/q/package.json", path("outside/package.json")),
        ("app/up", "..".into()),
        ("app/loop.js", "loop.js".into()),
    ] {
        std::os::unix::fs::symlink(target, path(link))?;
    }
    let js = runtime(&path("app"), Files::new(path("alias"))?)?;
    for specifier in ["p", "./absolute.js"] {
        assert_eq!(both(&js, specifier)?, ["inside"; 2], "{specifier}");
    }
    for specifier in ["./out.js", "out", "out/index.js", "./up/outside/index.js", "./loop.js"] {
        assert_eq!(both(&js, specifier)?, MISSING, "{specifier}");
    }
    assert_eq!(both(&js, "q")?, ["index"; 2]);
    let resolved = js.compile_module("m.js", "export default import.meta.resolve('./out.js')")?.run()?;
    assert!(resolved.get::<String>("default")?.ends_with("/app/out.js"));
    Ok(())
}

#[test]
fn a_host_adds_export_conditions() -> Result<()> {
    let folder = tree(&[
        (
            "node_modules/p/package.json",
            r#"{ "exports": { ".": { "node": "./node.js", "edge": "./edge.js", "import": "./m.mjs", "default": "./c.js" } } }"#,
        ),
        ("node_modules/p/node.js", "module.exports = 'node'"),
        ("node_modules/p/edge.js", "module.exports = 'edge'"),
        ("node_modules/p/m.mjs", "export default 'import'"),
        ("node_modules/p/c.js", "module.exports = 'default'"),
    ]);
    let files = Files::new(folder.path())?;
    let js = runtime(folder.path(), files.clone())?;
    assert_eq!(both(&js, "p")?, ["import", "default"]);
    assert_eq!(both(&js, "p/c.js")?, ["ERR_PACKAGE_PATH_NOT_EXPORTED"; 2]);
    assert_eq!(both(&runtime(folder.path(), files.conditions(["edge"]))?, "p")?, ["edge"; 2]);
    Ok(())
}

#[test]
fn the_build_for_browsers_is_taken_only_if_the_default_needs_node() -> Result<()> {
    let exports = r#"{ "exports": { "browser": "./browser.js", "default": "./index.js" } }"#;
    let browser = "module.exports = 'browser'";
    let folder = tree(&[
        ("node_modules/plain/package.json", exports),
        ("node_modules/plain/index.js", "module.exports = 'default' // require('fs')"),
        ("node_modules/plain/browser.js", browser),
        ("node_modules/needy/package.json", exports),
        ("node_modules/needy/index.js", "module.exports = require('./inner')"),
        ("node_modules/needy/inner.js", "require('node:crypto')"),
        ("node_modules/needy/browser.js", browser),
        ("node_modules/buffered/package.json", exports),
        ("node_modules/buffered/index.js", "module.exports = Buffer.from('default')"),
        ("node_modules/buffered/browser.js", browser),
        ("node_modules/careful/package.json", exports),
        (
            "node_modules/careful/index.js",
            "module.exports = typeof Buffer == 'function' ? Buffer.from('') : 'default'",
        ),
        ("node_modules/careful/browser.js", browser),
        ("node_modules/events/index.js", "module.exports = 'installed'"),
        ("node_modules/mapped/package.json", r#"{ "browser": { "fs": false } }"#),
        ("node_modules/mapped/index.js", "module.exports = JSON.stringify(require('fs'))"),
    ]);
    let js = runtime(folder.path(), Files::new(folder.path())?)?;
    assert_eq!(both(&js, "plain")?, ["default"; 2]);
    assert_eq!(both(&js, "needy")?, ["browser"; 2]);
    assert_eq!(both(&js, "buffered")?, ["browser"; 2]);
    assert_eq!(both(&js, "careful")?, ["default"; 2]);
    assert_eq!(both(&js, "mapped")?, ["{}"; 2]);
    assert_eq!(both(&js, "events")?, ["installed"; 2]);
    Ok(())
}

#[test]
fn a_module_of_nodes_is_refused_with_its_importer() -> Result<()> {
    let folder = tree(&[("a.mjs", "import 'node:fs'"), ("b.js", "require('fs/promises')")]);
    let js = runtime(folder.path(), Files::new(folder.path())?)?;
    for (file, start) in
        [("a.mjs", "Cannot import 'node:fs' from "), ("b.js", "Cannot require 'fs/promises' from ")]
    {
        let message = outcome(&js, "imported", &format!("./{file}"), "message")?;
        let end = format!("{file}: Colobus has no Node modules");
        assert!(message.starts_with(start) && message.ends_with(&end), "{message}");
    }
    assert_eq!(both(&js, "node:fs")?, ["ERR_UNKNOWN_BUILTIN_MODULE"; 2]);
    Ok(())
}

#[test]
fn a_files_format_follows_its_ending_its_package_and_its_syntax() -> Result<()> {
    let kind = "globalThis.kind = typeof require";
    let folder = tree(&[
        ("plain.js", kind),
        ("plain.mjs", kind),
        ("syntax.js", "globalThis.kind = typeof require; import.meta"),
        ("typed/package.json", r#"{ "type": "module" }"#),
        ("typed/deep/a.js", kind),
        ("typed/a.cjs", kind),
        ("typed/node_modules/a.js", kind),
    ]);
    let js = runtime(folder.path(), Files::new(folder.path())?)?;
    for (names, expected) in [
        (["./plain.js", "./typed/a.cjs", "./typed/node_modules/a.js"], "function"),
        (["./plain.mjs", "./syntax.js", "./typed/deep/a.js"], "undefined"),
    ] {
        for name in names {
            js.import(name)?.wait()?;
            assert_eq!(js.get::<String>("kind")?, expected, "{name}");
        }
    }
    Ok(())
}

#[test]
fn bad_files_get_errors_that_name_them() -> Result<()> {
    let nested = format!(r#"{{ "exports": {}"./a.js"{} }}"#, "[".repeat(100_000), "]".repeat(100_000));
    let folder = tree(&[
        ("node_modules/broken/package.json", "{ main: 1 }"),
        ("node_modules/nested/package.json", &nested),
        ("addon.node", ""),
    ]);
    fs::write(folder.path().join("latin.js"), b"'\xe9'")?;
    let js = runtime(folder.path(), Files::new(folder.path())?)?;
    for (specifier, parts) in [
        ("broken", ["package.json for 'broken'", "line 1"]),
        ("nested", ["package.json for 'nested'", "Cannot read"]),
        ("./addon.node", ["addon.node", "no native addons"]),
        ("./latin.js", ["latin.js", "UTF-8"]),
    ] {
        for verb in ["imported", "required"] {
            let message = outcome(&js, verb, specifier, "message")?;
            assert!(parts.iter().all(|part| message.contains(part)), "{message}");
        }
    }
    for specifier in ["a/".repeat(100_000), "./\0".into(), "@".into()] {
        assert_eq!(both(&js, &specifier)?, MISSING);
    }
    Ok(())
}

#[test]
fn a_file_counts_against_the_heap_limit() -> Result<()> {
    let folder = tree(&[]);
    fs::File::create(folder.path().join("huge.js"))?.set_len(64 << 20)?;
    let js = Runtime::builder().heap_limit(16 << 20).build()?;
    js.set_module_loader(Files::new(folder.path())?);
    assert_eq!(js.require::<()>("./huge.js").unwrap_err().kind(), ErrorKind::HeapLimit);
    Ok(())
}

#[test]
fn modules_see_only_the_variables_that_the_host_gives() -> Result<()> {
    let folder = tree(&[("env.mjs", "export default JSON.stringify(process.env)")]);
    let seen = |files: Files| {
        let js = Runtime::new()?;
        js.set_module_loader(files);
        js.import("./env.mjs")?.wait()?.get::<String>("default")
    };
    let files = Files::new(folder.path())?;
    assert_eq!(seen(files.clone())?, "{}");
    assert_eq!(seen(files.clone().env([("A", "1"), ("A", "2")]))?, r#"{"A":"2"}"#);
    let inherited = seen(files.env([("CARGO", "mine")]).inherit_env())?;
    assert!(inherited.contains(r#""CARGO":"mine""#) && inherited.contains(r#""CARGO_PKG_NAME":"colobus""#));
    Ok(())
}

#[test]
fn a_snapshot_keeps_packages_but_not_the_hosts_variables() -> Result<()> {
    let folder = tree(&[
        (
            "node_modules/p/index.js",
            "let n = require('./start'); exports.next = () => `${++n} ${require('./start')} ${process.env.KEY}`",
        ),
        ("node_modules/p/start.json", "10"),
    ]);
    let host = |key: &str| {
        let files = Files::new(folder.path()).unwrap().env([("KEY", key)]);
        move |js: &Runtime| {
            js.set_module_loader(files);
            Ok(())
        }
    };
    let builder = Runtime::builder();
    let main = ("main.js", "import { next } from 'p'; globalThis.next = next; next()");
    let snapshot = builder.snapshot_with_modules(host("the first key"), &[], &[main])?;
    let mut bytes = Vec::new();
    snapshot.write(&mut bytes)?;
    assert!(!String::from_utf8_lossy(&bytes).contains("the first key"));

    fs::remove_dir_all(folder.path().join("node_modules"))?;
    assert_eq!(builder.restore(&snapshot, host("second"))?.call::<String>("next", ())?, "12 10 second");
    assert_eq!(builder.restore(&snapshot, |_| Ok(()))?.call::<String>("next", ())?, "12 10 undefined");
    Ok(())
}

#[test]
fn a_runtime_takes_its_files_to_another_thread() -> Result<()> {
    let folder =
        tree(&[("meta.mjs", "import.meta.resolve('./late.js')"), ("late.js", "module.exports = 'late'")]);
    let js = runtime(folder.path(), Files::new(folder.path())?)?;
    js.import("./meta.mjs")?.wait()?;
    let portable = js.into_portable().ok().expect("nothing ties it");
    let thread = std::thread::spawn(|| both(&portable.into_runtime(), "./late.js"));
    assert_eq!(thread.join().unwrap()?, ["late"; 2]);
    Ok(())
}
