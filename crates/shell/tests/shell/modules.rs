//! Where the shell finds modules.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::colobus;

fn tree(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The lines that a file prints, with `~` for the folder.
fn run(folder: &Path, file: &str) -> Vec<String> {
    run_with(folder, &[file])
}

fn run_with(folder: &Path, arguments: &[&str]) -> Vec<String> {
    let output = colobus()
        .args(arguments)
        .current_dir(folder)
        .env("NODE_PATH", folder.join("global"))
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    text.replace(folder.canonicalize().unwrap().to_str().unwrap(), "~").lines().map(String::from).collect()
}

const SHOW: &str = "print(import.meta.url, import.meta.filename)";

#[test]
fn a_query_or_a_fragment_makes_another_module() {
    let app = "await import('./a.js'); await import('././a.js');
        Colobus.writeFile('a.js', 'import \"./b.js\"; print(import.meta.url)');
        for (const name of ['./a.js?v=2', './a.js#x', './a.js?v=2', 'p?v=2']) await import(name)";
    let folder = tree(&[("app.mjs", app), ("a.js", SHOW), ("b.js", SHOW), ("node_modules/p/index.js", SHOW)]);
    assert_eq!(
        run(folder.path(), "app.mjs"),
        [
            "file://~/a.js ~/a.js",
            "file://~/b.js ~/b.js",
            "file://~/a.js?v=2",
            "file://~/a.js#x",
            "file://~/node_modules/p/index.js?v=2 ~/node_modules/p/index.js",
        ]
    );
}

#[test]
fn a_miss_is_not_remembered() {
    let app =
        "for (const [name, path] of [['./late.js', 'late.js'], ['p/late.js', 'node_modules/p/late.js']]) {
            await import(name).catch(error => print(error.message));
            Colobus.writeFile(path, 'print(\"found\")');
            await import(name);
        }";
    let folder = tree(&[("app.mjs", app), ("node_modules/p/package.json", "{}")]);
    assert_eq!(
        run(folder.path(), "app.mjs"),
        [
            "Cannot find module './late.js' imported from ~/app.mjs",
            "found",
            "Cannot find module 'p/late.js' imported from ~/app.mjs",
            "found",
        ]
    );
}

#[test]
fn specifiers_are_urls() {
    let app = "import './a%20%23%3F%25é.js'; import 'p/a%20b.js';
        await import(new URL('a %23%3F%25%C3%A9.js', import.meta.url));
        for (const name of ['./a%2Fb.js', 'data:,1', 'fs', 'g']) await import(name).catch(error => print(error.message))";
    let folder = tree(&[
        ("in #?/app.mjs", app),
        ("in #?/a #?%é.js", SHOW),
        ("node_modules/p/a b.js", SHOW),
        ("global/g.js", SHOW),
    ]);
    assert_eq!(
        run(folder.path(), "in #?/app.mjs"),
        [
            "file://~/in%20%23%3F/a%20%23%3F%25%C3%A9.js ~/in #?/a #?%é.js",
            "file://~/node_modules/p/a%20b.js ~/node_modules/p/a b.js",
            "Cannot import '~/in%20%23%3F/a%2Fb.js': a slash must not be percent-encoded",
            "Cannot import 'data:,1': only files can be imported",
            "Cannot import 'fs' from ~/in #?/app.mjs: Colobus has no Node modules",
            "Cannot find module 'g' imported from ~/in #?/app.mjs",
        ]
    );
}

#[test]
fn a_linked_script_imports_from_its_real_folder() {
    let folder = tree(&[("real/app.js", "import('./a')"), ("real/a.js", SHOW), ("a.js", SHOW)]);
    std::os::unix::fs::symlink("real/app.js", folder.path().join("link.js")).unwrap();
    assert_eq!(run(folder.path(), "link.js"), ["file://~/real/a.js ~/real/a.js"]);
}

#[test]
fn import_meta_resolves_without_loading() {
    let app =
        "for (const name of ['./none.js?v#f', './', './link.js', 'p', '#own', 'fs', 'https://h/a', 'none']) {
            try { print(import.meta.resolve(name)) } catch (error) { print(error.message) }
        }";
    let folder = tree(&[
        ("app.mjs", app),
        ("index.js", SHOW),
        ("package.json", r##"{ "imports": { "#own": "./index.js" } }"##),
        ("node_modules/p/package.json", r#"{ "exports": { "require": "./c.js", "import": "./m.js" } }"#),
        ("node_modules/p/m.js", SHOW),
    ]);
    std::os::unix::fs::symlink("index.js", folder.path().join("link.js")).unwrap();
    assert_eq!(
        run(folder.path(), "app.mjs"),
        [
            "file://~/none.js?v#f",
            "file://~/",
            "file://~/index.js",
            "file://~/node_modules/p/m.js",
            "file://~/index.js",
            "node:fs",
            "https://h/a",
            "Cannot find module 'none' imported from ~/app.mjs",
        ]
    );
}

#[test]
fn a_program_that_needs_commonjs_runs_as_that() {
    let app = "print(require('./a'), require.main === module, __filename, __dirname, process.env.NODE_PATH)";
    let folder = tree(&[
        ("app.js", app),
        ("app.cjs", "(() => print(typeof require, this === exports))()"),
        ("returns.js", "print('before'); return; print('after')"),
        ("a.js", "module.exports = require.main === module"),
    ]);
    assert_eq!(run(folder.path(), "app.js"), ["false true ~/app.js ~ ~/global"]);
    assert_eq!(run(folder.path(), "app.cjs"), ["function true"]);
    assert_eq!(run(folder.path(), "returns.js"), ["before"]);
    assert_eq!(run_with(folder.path(), &["-p", "require('./a')"]), ["false"]);
}

#[test]
fn a_script_that_only_probes_for_commonjs_stays_a_script() {
    for probe in [
        "if (typeof module === 'object') module.exports = 1",
        "try { require('fs') } catch {}",
        "var module = {}; module.exports = 1",
        "globalThis.require = () => {}; require('fs')",
        "function never() { return process.argv }",
    ] {
        let folder = tree(&[("app.js", &format!("var own = 1; {probe}; print(globalThis.own)"))]);
        assert_eq!(run(folder.path(), "app.js"), ["1"], "{probe}");
    }
}

#[test]
fn a_flag_adds_export_conditions() {
    let folder = tree(&[
        ("app.mjs", "import 'p'"),
        (
            "node_modules/p/package.json",
            r#"{ "exports": { "a": { "b": "./ab.js" }, "default": "./plain.js" } }"#,
        ),
        ("node_modules/p/ab.js", "print('ab')"),
        ("node_modules/p/plain.js", "print('plain')"),
    ]);
    assert_eq!(run_with(folder.path(), &["-C", "a", "app.mjs"]), ["plain"]);
    assert_eq!(run_with(folder.path(), &["-C", "a", "--conditions=b", "app.mjs"]), ["ab"]);
}

#[test]
fn a_snapshot_holds_commonjs() {
    let folder = tree(&[
        ("setup.cjs", "require('p').count++; globalThis.next = () => ++require('p').count"),
        ("node_modules/p/index.js", "exports.count = require('./start.json')"),
        ("node_modules/p/start.json", "10"),
    ]);
    assert!(run_with(folder.path(), &["--snapshot-out", "app.snapshot", "setup.cjs"]).is_empty());
    fs::remove_dir_all(folder.path().join("node_modules")).unwrap();
    assert_eq!(run_with(folder.path(), &["--snapshot", "app.snapshot", "-p", "next()"]), ["12"]);
}

#[test]
fn common_mistakes_with_commonjs_get_a_hint() {
    let folder = tree(&[
        ("named.js", "import { a } from './computed.js'"),
        ("computed.js", "exports['A'.toLowerCase()] = 1"),
        ("mixed.js", "import './computed.js'; require('./computed.js')"),
        ("buffer.cjs", "Buffer.from('')"),
    ]);
    for (file, hint) in [
        ("named.js", "If that module is CommonJS, import its default export"),
        ("mixed.js", "CommonJS has that"),
        ("buffer.cjs", "Colobus is not Node"),
    ] {
        let lines = run(folder.path(), file);
        assert!(lines.last().unwrap().starts_with(hint), "{lines:?}");
    }
}

#[test]
#[cfg(feature = "typescript")]
fn typescript_has_nodes_formats() {
    let format = "console.log(typeof module as string)";
    let with_type = format!("import type {{ A }} from './none.ts'; export type B = A; {format}");
    let folder = tree(&[
        ("plain.ts", &with_type),
        ("unused.ts", &format!("import {{ A }} from './none.ts'; {format}")),
        ("awaits.ts", &format!("await 0; {format}")),
        ("a.mts", format),
        ("package/package.json", r#"{"type": "module"}"#),
        ("package/a.ts", format),
        ("package/a.cts", &with_type),
        ("value.cts", "import other = require('./exports.ts'); export = other.value as number"),
        ("exports.ts", "export const value: number = 7"),
        ("main.mts", "import value from './value.cts'; console.log(value)"),
    ]);
    let formats = [
        ("plain.ts", "object"),
        ("unused.ts", "undefined"),
        ("awaits.ts", "undefined"),
        ("a.mts", "undefined"),
        ("package/a.ts", "undefined"),
        ("package/a.cts", "object"),
    ];
    for (file, expected) in formats {
        assert_eq!(run(folder.path(), file), [expected], "{file}");
        assert_eq!(run_with(folder.path(), &["-e", &format!("import('./{file}')")]), [expected], "{file}");
    }
    assert_eq!(run(folder.path(), "main.mts"), ["7"]);
}

#[test]
fn excerpts_and_explanations_follow_a_source_map() {
    let bundle = "function f(){for(let i=0;i<1e6;i++);null.x}f()\n//# sourceMappingURL=app.js.map";
    let folder = tree(&[
        ("dist/app.js", bundle),
        ("dist/app.js.map", r#"{"sources": ["../src/app.ts"], "mappings": "AACA,yCACO,EACP"}"#),
        ("src/app.ts", "\nfunction f(): void { spin();\n  null.x }\nf()"),
    ]);
    let output = colobus().args(["--explain", "dist/app.js"]).current_dir(&folder).output().unwrap();
    let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
    assert!(text.starts_with("src/app.ts:3:8\n  null.x }\n       ^\n"), "{text}");
    assert!(text.contains("  src/app.ts:2:1") && !text.contains("dist/"), "{text}");
}
