//! Each test plants something slow, and expects the report to name its line and its cause.

use std::time::Duration;

use colobus::unstable::{self, vm};
use colobus::{Builder, ErrorKind, FindingKind, Report, Runtime, Tier};

use crate::check_with;

/// `heat(f)` calls `f(i)` until it is optimized. A proxy stands between, so that it is not inlined.
const HEAT: &str = "const applyOpaquely = new Proxy(Reflect.apply, {});
    function heat(f) { for (let i = 0; i < 300; i++) applyOpaquely(f, null, [i]); }";

const MEGAMORPHIC: &str = "class Point { x = 0; y = 0 }
    const all = [{ x: 0, y: 0 }, { y: 0, x: 0 }, new Point(), ...[...'abcdef'].map(key => ({ [key]: 0, x: 0 }))];
    heat(function read(i) { const p = all[i % 9], q = all[i % 2];
        return p.x +
            q.x +
            all[i % 9].x; });";

const PATCHED: &str = "class Point { norm() { return 1; } }
    const point = new Point();
    heat(function measure() { return point.norm(); });
    Point.prototype.norm = () => 2;";

fn builder(tier: vm::Tier) -> Builder {
    let mut builder = Runtime::builder().explain();
    let jit = &mut unstable::options(&mut builder).jit;
    (jit.tier, jit.eager) = (tier, true);
    builder
}

fn check_report(tier: vm::Tier, code: &str, test: impl Fn(Report)) {
    check_with(builder(tier), |js| {
        js.eval::<()>(HEAT)?;
        js.compile("app.js", code)?.run::<()>()?;
        if js.has_jit() || tier == vm::Tier::Interpreter {
            test(js.report().unwrap());
        }
        Ok(())
    });
}

/// The sentences about `app.js`, by line.
fn told(report: &Report, kind: FindingKind) -> Vec<String> {
    let mut found: Vec<_> =
        report.findings.iter().filter(|it| it.kind == kind && it.location.file() == "app.js").collect();
    found.sort_by_key(|finding| finding.location.line());
    found.into_iter().map(ToString::to_string).collect()
}

fn check_told(code: &str, kind: FindingKind, expected: &[&str]) {
    check_report(vm::Tier::Optimized, code, |report| assert_eq!(told(&report, kind), expected, "{report}"));
}

#[test]
fn megamorphic_accesses_are_found_in_every_tier() {
    for tier in [vm::Tier::Interpreter, vm::Tier::Baseline, vm::Tier::Optimized] {
        check_report(tier, MEGAMORPHIC, |report| {
            let mut sites: Vec<_> =
                report.findings.iter().filter(|it| it.kind == FindingKind::Megamorphic).collect();
            sites.sort_by_key(|site| site.location.line());
            let places: Vec<_> =
                sites.iter().map(|it| (&*it.code, it.location.line(), &*it.function)).collect();
            assert_eq!(places, [("p.x", 4, "read"), ("all[i % 9].x", 6, "read")], "{report}");
            for site in sites {
                assert!(site.cause.starts_with("met 9 shapes: "), "{tier:?}: {site}");
                assert!(
                    ["{x, y}", "{y, x}", "Point {x, y}"].iter().all(|&it| site.cases.contains(&it.into()))
                );
            }
        });
    }
}

#[test]
fn shapes_that_print_alike_say_how_they_differ() {
    let code = "const point = () => ({ x: 1, y: 2 });
        const all = [point(), Object.freeze(point()), Object.assign(Object.create({}), point()), { x: 1, get y() {} }];
        all.push(...[...'abcdefgh'].map(key => ({ [key]: 0, x: 0 })));
        heat(i => all[i % 12].x);";
    check_report(vm::Tier::Optimized, code, |report| {
        let site = report.findings.iter().find(|it| it.kind == FindingKind::Megamorphic).unwrap();
        let alike: Vec<_> = site.cases.iter().filter_map(|case| case.strip_prefix("{x, y}")).collect();
        assert_eq!(alike.len(), 4, "{:?}", site.cases);
        assert_eq!(alike.iter().filter(|reason| reason.is_empty()).count(), 1, "{alike:?}");
        assert!(alike.contains(&" (another prototype)"), "{alike:?}");
    });
}

#[test]
fn time_in_built_ins_is_broken_out() {
    let code = "const numbers = Array(60000).fill(1), text = 'ab'.repeat(30000);
        function search(within) { return within.indexOf('ac'); }
        for (const within of [numbers, text]) {
            for (const end = Date.now() + 200; Date.now() < end; ) applyOpaquely(search, null, [within]);
        }";
    for tier in [vm::Tier::Interpreter, vm::Tier::Optimized] {
        check_report(tier, code, |report| {
            for name in ["Array.indexOf", "String.indexOf"] {
                let builtin = report.builtins.iter().find(|it| it.name == name);
                assert!(builtin.is_some_and(|it| it.callers == ["search"]), "{report}");
                assert!(report.to_string().contains(name), "{report}");
            }
        });
    }
}

#[test]
fn a_megamorphic_call_names_its_callees() {
    let code = "const all = eval(`[${[...'abcdefgh'].map(name => `Object.prototype.${name} = () => {}`)}]`);
        heat(i => all[i % 8](i));";
    let expected =
        "`all[i % 8](…)` at app.js:2:29 called at least 7 functions: Object.b, Object.c, Object.d, Object.e…";
    check_told(code, FindingKind::Megamorphic, &[expected]);
}

#[test]
fn a_type_unstable_function_names_the_operation_and_its_operands() {
    let code = "function add(a, b) {
            return (a + b);
        }
        heat(i => applyOpaquely(add, null, [i, 1]));
        heat(i => applyOpaquely(add, null, ['text', i]));";
    let bailout =
        "`a + b` at app.js:2:23 met a value of a new type (given a string and an integer); deoptimized add";
    check_told(code, FindingKind::Bailout, &[bailout]);
    check_told(
        code,
        FindingKind::MixedTypes,
        &["`a + b` at app.js:2:23 met numbers, and also a string and an integer"],
    );
    let overflow = "`2 * (n + 1)` at app.js:1:22 gave a result that is no 32-bit integer (given an integer and an integer); deoptimized twice";
    check_told(
        "const twice = n => 2 * (n + 1); heat(twice); twice(2 ** 30);",
        FindingKind::Bailout,
        &[overflow],
    );
}

#[test]
fn a_patched_prototype_names_the_patch_and_its_victims() {
    let patch = "`Point.prototype.norm` at app.js:4:21 replaced `norm` on a prototype, which was assumed to be constant";
    check_told(PATCHED, FindingKind::PoppedFuse, &[&format!("{patch}; deoptimized measure")]);
    for tier in [vm::Tier::Interpreter, vm::Tier::Baseline] {
        check_report(tier, PATCHED, |report| assert_eq!(told(&report, FindingKind::PoppedFuse), [patch]));
    }
}

#[test]
fn other_fuses_say_what_popped_them() {
    let cases = [
        (
            "[1].at(0);\ndelete Array.prototype[Symbol.iterator]",
            "deleted `[Symbol.iterator]` from a prototype; that ends the fast path for iterating over arrays",
        ),
        ("\nObject.prototype[0] = 1", "let an array inherit elements"),
        ("\nnew ArrayBuffer(1).transfer()", "detached a buffer"),
        (
            "const make = n => ({ n: n - 0 }), all = [make(1), make(2)]; heat(i => all[i & 1].n);\nmake(0.5)",
            "`{ n: n - 0 }` at app.js:1:20 stored a new type in `n`, which had only held 32-bit integers",
        ),
    ];
    for (code, cause) in cases {
        check_report(vm::Tier::Optimized, code, |report| {
            assert!(told(&report, FindingKind::PoppedFuse).iter().any(|it| it.contains(cause)), "{report}");
        });
    }
}

#[test]
fn refusals_and_slow_paths_give_their_reasons() {
    let large = format!(
        "function large(n) {{ {} return n; }}\nheat(large); heat(i => large(i));",
        "n ^= 1;".repeat(400)
    );
    check_told(
        &large,
        FindingKind::NotInlined,
        &["`large(…)` at app.js:2:24 did not inline large, because it is too large"],
    );
    let deep = format!("\nfunction deep() {{ {} ; }} heat(deep);", "for (let i = 0; i < 1; i++)".repeat(41));
    let refusal = "`deep` at app.js:2:1 is not optimized, because its loops nest too deeply";
    check_told(&deep, FindingKind::NotOptimized, &[refusal]);
    let proxy = "const proxy = new Proxy(Date, {}); heat(() => proxy.x);";
    check_told(
        proxy,
        FindingKind::Uncached,
        &["`proxy.x` at app.js:1:53 kept missing its cache (given function <anonymous>)"],
    );
}

#[test]
fn functions_have_their_tiers_and_clean_code_has_no_findings() {
    let code = "const twice = n => n * 2;\nheat(twice);\nheat(function outer(i) { return twice(i); });";
    for (limit, tier) in [(vm::Tier::Baseline, Tier::Baseline), (vm::Tier::Optimized, Tier::Optimized)] {
        check_report(limit, code, |report| {
            let named = |name| report.functions.iter().find(|function| function.name == name).unwrap();
            assert_eq!((named("outer").tier, named("outer").location.line()), (tier, 3));
            assert_eq!(named("twice").inlined_in == ["outer"], tier == Tier::Optimized);
            assert!(report.is_complete && report.to_string().contains("Nothing to report"), "{report}");
        });
    }
    assert!(Runtime::new().unwrap().report().is_none());
}

#[test]
fn sampling_finds_an_endless_loop_and_does_not_hide_its_limit() {
    let js = Runtime::builder().explain().time_limit(Duration::from_millis(300)).build().unwrap();
    let stopped = js.eval::<()>("function spin() { for (;;); } spin()").unwrap_err();
    assert_eq!((stopped.kind(), &*js.report().unwrap().functions[0].name), (ErrorKind::TimeLimit, "spin"));
}

#[test]
fn notes_stop_when_their_room_is_full() {
    let js = builder(vm::Tier::Interpreter).build().unwrap();
    let code = "const padding = ' '.repeat(1 << 20), all = [...'abcdefgh'].map(key => ({ [key]: 0 }));
        for (let i = 0; i < 40; i++) (0, eval)(`for (let i = 0; i < 99; i++) all[i & 7].x${i}; //${padding}`);";
    js.eval::<()>(code).unwrap();
    let report = js.report().unwrap();
    assert!(!report.is_complete && (1..40).contains(&report.findings.len()), "{report}");
}
