//! CommonJS, through a loader of the host's own. Values and codes are Node's, unless a test says otherwise.

use std::time::Duration;

use colobus::{Error, ErrorKind, ModuleFormat, ModuleLoader, Promise, Realm, Result, Runtime};

use crate::{check, check_with};

/// Names and texts. A name's ending gives its format.
#[derive(Clone, Copy)]
struct Texts(&'static [(&'static str, &'static str)]);

impl ModuleLoader for Texts {
    type Text = &'static str;

    fn resolve(&self, specifier: &str, _: &str) -> Result<String> {
        if self.0.iter().any(|(name, _)| *name == specifier) {
            Ok(specifier.into())
        } else {
            Err(Error::new(format!("No {specifier}")).with_code("MODULE_NOT_FOUND"))
        }
    }

    fn load(&self, _: &Realm, name: &str) -> Result<&'static str> {
        Ok(self.0.iter().find(|text| text.0 == name).expect("the name was resolved").1)
    }

    fn format(&self, name: &str) -> Result<ModuleFormat> {
        Ok(match name.rsplit('.').next() {
            Some("cjs") => ModuleFormat::CommonJs,
            Some("mjs") => ModuleFormat::Module,
            Some("json") => ModuleFormat::Json,
            _ => ModuleFormat::BySyntax,
        })
    }
}

/// The JSON of what an expression gives, once that has been awaited.
fn awaited(js: &Runtime, code: &str) -> Result<String> {
    js.eval::<Promise<String>>(&format!("(async () => JSON.stringify(await ({code})))()"))?.wait()
}

/// Holds the exports of `main.cjs` to some JSON.
#[track_caller]
fn assert_exports(texts: &'static [(&'static str, &'static str)], expected: &str) {
    check(|js| {
        js.set_module_loader(Texts(texts));
        js.set("main", js.require::<colobus::Value>("main.cjs")?)?;
        assert_eq!(awaited(&js, "main")?, expected);
        Ok(())
    });
}

#[test]
fn a_module_is_the_body_of_a_sloppy_function() {
    let texts = &[(
        "main.cjs",
        "#!/usr/bin/env node\r
        var hidden = 1; leaked = 2;\r
        module.exports = [this === exports, arguments.length, new.target, __filename, module.loaded,\r
            globalThis.hidden, global.leaked, typeof globalThis.require];\r
        return;\r
        throw 1 // no newline follows",
    )];
    assert_exports(texts, r#"[true,5,null,"main.cjs",false,null,2,"undefined"]"#);
}

#[test]
fn a_text_cannot_close_its_function() {
    check(|js| {
        js.set_module_loader(Texts(&[("a.cjs", "}); globalThis.ran = true; (function () {")]));
        assert_eq!(js.require::<()>("a.cjs").unwrap_err().name(), "SyntaxError");
        assert!(!js.eval::<bool>("'ran' in globalThis")?);
        Ok(())
    });
}

#[test]
fn errors_are_placed_in_the_text_as_it_was_written() {
    check(|js| {
        js.set_module_loader(Texts(&[("a.cjs", "null.x"), ("b.js", "import 'a.cjs';\nlet 1")]));
        for (name, line, column) in [("a.cjs", 1, 6), ("b.js", 2, 1)] {
            let error = js.require::<()>(name).unwrap_err();
            let place = error.location().expect("it has a place");
            assert_eq!((place.line(), place.column()), (line, column), "{error}");
        }
        Ok(())
    });
}

#[test]
fn a_module_runs_once_unless_it_fails_or_leaves_the_cache() {
    let texts = &[
        ("count.cjs", "module.exports = globalThis.runs = (globalThis.runs ?? 0) + 1"),
        ("flaky.cjs", "if (!globalThis.ready) throw 'early'; module.exports = 'late'"),
        (
            "main.cjs",
            "const seen = module.exports = [require('count.cjs'), module.require('count.cjs')];
            delete require.cache[require.resolve('count.cjs')];
            seen.push(require('count.cjs'));
            try { require('flaky.cjs') } catch (error) { seen.push(error, 'flaky.cjs' in require.cache) }
            globalThis.ready = true;
            seen.push(require('flaky.cjs'));",
        ),
    ];
    assert_exports(texts, r#"[1,1,2,"early",false,"late"]"#);
}

#[test]
fn a_cycle_sees_the_exports_so_far() {
    let texts = &[
        ("main.cjs", "exports.early = 1; exports.seen = require('b.cjs'); exports.late = 2"),
        ("b.cjs", "module.exports = Object.keys(require('main.cjs'))"),
    ];
    assert_exports(texts, r#"{"early":1,"seen":["early"],"late":2}"#);
}

#[test]
fn json_is_required_parsed_and_imported_with_its_type() {
    let texts = &[
        ("a.json", r#"{ "n": [1] }"#),
        ("bad.json", "{ n: 1 }"),
        (
            "main.cjs",
            "let problem;
            try { require('bad.json') } catch (error) { problem = [error.name, error.message.split(':')[0]] }
            module.exports = Promise.all([require('a.json'), require('a.json') === require('a.json'), problem,
                import('a.json', { with: { type: 'json' } }), import('a.json').catch(error => error.code)])",
        ),
    ];
    assert_exports(
        texts,
        r#"[{"n":[1]},true,["SyntaxError","bad.json"],{"default":{"n":[1]}},"ERR_IMPORT_ATTRIBUTE_MISSING"]"#,
    );
}

#[test]
fn a_bad_request_has_a_code() {
    let texts = &[(
        "main.cjs",
        "module.exports = [1, '', 'none'].map(name => { try { require(name) } catch (error) { return error.code } })",
    )];
    assert_exports(texts, r#"["ERR_INVALID_ARG_TYPE","ERR_INVALID_ARG_VALUE","MODULE_NOT_FOUND"]"#);
}

/// Node finds fewer keys in a literal: it stops at the first value that is not a name.
#[test]
fn named_exports_are_found_in_the_text() {
    let cases: [(&'static [_], &str); 7] = [
        (&[("a.js", "exports.a = 1; module.exports.b = 2; exports['c d'] = 3; ({ exports: {} }).exports.no = 4")], "a,b,c d"),
        (&[("a.js", "Object.defineProperty(exports, 'a', { get: () => 1 })")], "a"),
        (&[("a.js", "const a = 1; module.exports = { a, b: { no: 1 }, 'c': [2, a], d() {}, get e() {} }")], "a,b,c,d,e"),
        (&[("a.js", "// exports.no = 1\n'exports.no = 1'; /exports.no = '/; `exports.no = ${exports.a = 1}`")], "a"),
        (&[("a.js", "module.exports = require('b.js')"), ("b.js", "exports.b = 1; require('a.js')")], "b"),
        (
            &[
                ("a.js", "const __exportStar = (from, to) => Object.assign(to, from); __exportStar(require('b.js'), exports)"),
                ("b.js", "exports.b = 1"),
            ],
            "b",
        ),
        (
            &[
                (
                    "a.js",
                    "var _b = require('b.js');
                    Object.keys(_b).forEach(function (key) { if (key === 'default') return; exports[key] = _b[key] })",
                ),
                ("b.js", "exports.b = 1"),
            ],
            "b",
        ),
    ];
    for (texts, names) in cases {
        check(|js| {
            js.set_module_loader(Texts(texts));
            let found = awaited(&js, "Object.keys(await import('a.js')).join()")?;
            let mut expected: Vec<_> = names.split(',').chain(["default", "module.exports"]).collect();
            expected.sort();
            assert_eq!(found, format!("\"{}\"", expected.join(",")));
            Ok(())
        });
    }
}

#[test]
fn import_and_require_share_a_module_and_keep_their_order() {
    let texts = &[
        ("first.mjs", "globalThis.order = ['first']"),
        (
            "a.cjs",
            "order.push('a'); exports.n = 1; Object.defineProperty(exports, 'bad', { get() { throw 1 } })",
        ),
        (
            "b.mjs",
            "import 'first.mjs'; import a, { n, bad } from 'a.cjs'; order.push('b'); export { a, n, bad }",
        ),
        (
            "main.cjs",
            "module.exports = import('b.mjs').then(b => [b.a === require('a.cjs'), b.n, b.bad, order])",
        ),
    ];
    assert_exports(texts, r#"[true,1,null,["first","a","b"]]"#);
}

#[test]
fn an_es_module_can_be_required_unless_it_waits_or_is_running() {
    let texts = &[
        ("named.js", "export const a = 1"),
        ("default.mjs", "export default 2"),
        ("whole.mjs", "const all = 3; export { all as 'module.exports' }"),
        ("waits.js", "globalThis.ran = true; await 0"),
        ("running.mjs", "export { default } from 'back.cjs'"),
        ("back.cjs", "try { require('running.mjs') } catch (error) { module.exports = error.code }"),
        (
            "main.cjs",
            "const attempt = name => { try { return require(name) } catch (error) { return error.code } };
            module.exports = [...['named.js', 'default.mjs', 'whole.mjs', 'waits.js'].map(attempt),
                globalThis.ran, require('running.mjs').default]",
        ),
    ];
    assert_exports(
        texts,
        r#"[{"a":1},{"__esModule":true,"default":2},3,"ERR_REQUIRE_ASYNC_MODULE",null,"ERR_REQUIRE_CYCLE_MODULE"]"#,
    );
}

#[test]
fn only_commonjs_brings_process_and_it_does_not_claim_to_be_node() {
    check(|js| {
        js.set_module_loader(Texts(&[
            ("a.mjs", "export default typeof process"),
            ("b.cjs", "module.exports = new Promise(done => process.nextTick(done, [process.env, process.versions]))"),
        ]));
        assert_eq!(awaited(&js, "import('a.mjs')")?, r#"{"default":"undefined"}"#);
        assert_eq!(awaited(&js, "(await import('b.cjs')).default")?, "[{},{}]");
        assert!(js.new_realm()?.eval::<bool>("typeof process === 'undefined'")?);
        Ok(())
    });
}

#[test]
fn a_hosts_own_process_is_left_alone() {
    check(|js| {
        js.set("process", "mine")?;
        js.set_module_loader(Texts(&[("a.cjs", "module.exports = process")]));
        assert_eq!(js.require::<String>("a.cjs")?, "mine");
        Ok(())
    });
}

#[test]
fn a_damaged_cache_or_a_frozen_module_does_no_harm() {
    let texts = &[
        ("frozen.cjs", "exports.a = 1; Object.freeze(module)"),
        ("a.cjs", "module.exports = 'real'"),
        (
            "main.cjs",
            "module.children = 7;
            const frozen = require('frozen.cjs');
            require.cache['a.cjs'] = { exports: 'mock' };
            const mock = require('a.cjs');
            require.cache['a.cjs'] = null;
            try { require('a.cjs') } catch (error) { module.exports = [frozen, mock, error.name] }",
        ),
    ];
    assert_exports(texts, r#"[{"a":1},"mock","TypeError"]"#);
}

#[test]
fn endless_requiring_meets_a_limit() {
    let texts = Texts(&[
        ("deep.cjs", "delete require.cache['deep.cjs']; require('deep.cjs')"),
        ("long.cjs", "for (;;);"),
    ]);
    let js = Runtime::new().unwrap();
    js.set_module_loader(texts);
    assert_eq!(js.require::<()>("deep.cjs").unwrap_err().name(), "RangeError");
    check_with(Runtime::builder().time_limit(Duration::from_millis(50)), |js| {
        js.set_module_loader(texts);
        for _ in 0..2 {
            assert_eq!(js.require::<()>("long.cjs").unwrap_err().kind(), ErrorKind::TimeLimit);
        }
        Ok(())
    });
}
