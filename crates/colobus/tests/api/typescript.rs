//! Sources that are named as TypeScript.

use std::time::Duration;

use colobus::{
    Error, ErrorKind, FromJs, ModuleFormat, ModuleLoader, Object, Realm, Result, Runtime, Snapshot,
};

use crate::check;

fn run<T: FromJs>(js: &Runtime, code: &str) -> Result<T> {
    js.compile("app.ts", code)?.run()
}

fn refusal(js: &Runtime, code: &str) -> String {
    let error = run::<()>(js, code).unwrap_err();
    format!("{}: {error}", error.location().map(ToString::to_string).unwrap_or_default())
}

const SHAPES: &str = "interface Shape {
    area(): number;
}
enum Unit { Metre = 1, Foot, Name = 'ft' }
namespace Shapes.Flat {
    export const sides: number = 4;
}
abstract class Square<T> implements Shape {
    declare tag: T;
    constructor(
        private readonly side: number,
        public unit = Unit.Foot,
    ) {}
    area(): number {
        if (this.side < 0) throw new RangeError(`${this.side}
            is negative`);
        return <number>this.side! ** 2 as number;
    }
    fail(): void {
        [this.side]
            .map((side: any): void =>
                side.no.such);
    }
}
";

#[test]
fn types_go_and_enums_namespaces_and_parameter_properties_run() {
    check(|js| {
        run::<()>(&js, SHAPES)?;
        let code = "JSON.stringify([new Square(3), new Square(3).area(), Unit, Shapes])";
        let expected = r#"[{"side":3,"unit":2},9,{"1":"Metre","2":"Foot","Metre":1,"Foot":2,"Name":"ft"},{"Flat":{"sides":4}}]"#;
        assert_eq!(js.eval::<String>(code)?, expected);
        Ok(())
    });
}

#[test]
fn positions_are_those_of_the_typescript_however_it_was_saved() {
    for code in [
        SHAPES.into(),
        SHAPES.replace('\n', "\r\n"),
        format!("\u{feff}#!/bin/colobus\n{}", SHAPES.replacen('\n', "", 1)),
    ] {
        check(|js| {
            run::<()>(&js, &code)?;
            let error = js.eval::<()>("new Square(-1).area()").unwrap_err();
            assert_eq!(error.message(), "-1\n            is negative");
            assert_eq!(error.stack()[0].to_string(), "Square.area (app.ts:15:34)");
            assert_eq!(error.location().unwrap().source_line(), SHAPES.lines().nth(14).unwrap());
            let stack: String = js.eval("try { new Square(1).fail() } catch (error) { error.stack }")?;
            let expected = [
                "    at app.ts:22:25",
                "    at Array.map (<anonymous>)",
                "    at Square.fail (app.ts:21:14)",
            ];
            assert_eq!(stack.lines().skip(1).take(3).collect::<Vec<_>>(), expected);
            Ok(())
        });
    }
}

#[test]
fn the_javascript_keeps_the_lines_and_has_a_map() -> Result<()> {
    let script = Runtime::new()?.compile("app.ts", SHAPES)?;
    let source = &colobus::unstable::function_of(&script).source;
    for (line, part) in
        [(4, "Unit"), (6, "sides"), (8, "class"), (15, "throw"), (17, "return"), (22, "side.no")]
    {
        assert!(source.line_text(line).contains(part), "{}", String::from_utf8_lossy(source.bytes()));
    }
    assert!(source.source_map_url().unwrap().starts_with("data:application/json;base64,"));
    Ok(())
}

#[test]
fn moving_lines_changes_no_meaning() {
    let cases = [
        ("(() => { return (\n1 as number\n) })()", "1"),
        ("try { throw (\n// why\n'it'\n) } catch (error) { error }", "it"),
        ("(function* () { yield (\n<any>2) })().next().value", "2"),
        ("((a: number,\n)\n: number =>\na)(3)", "3"),
        ("{ let a = 1; (a as\nany\n)++;\n++\na }", "3"),
        ("(async <\nT,\n>(a: T) => a).constructor.name", "AsyncFunction"),
        ("String.raw`</script>\\n\n${\n1\n}\r\n n`", "</script>\\n\n1\n n"),
        ("'use\\\r\n odd'", "use odd"),
        ("'😀\u{2028}' +\n`\u{2029}${\n'é'}`", "😀\u{2028}\u{2029}é"),
    ];
    let js = Runtime::new().unwrap();
    for (code, expected) in cases {
        assert_eq!(run::<colobus::Value>(&js, code).unwrap().coerce_to_string().unwrap(), expected, "{code}");
    }
}

#[test]
fn texts_that_differ_only_in_types_keep_their_own_positions() -> Result<()> {
    let js = Runtime::new()?;
    assert!(refusal(&js, "(null as any).x").starts_with("app.ts:1:15:"));
    assert!(refusal(&js, "(null as never).x").starts_with("app.ts:1:17:"));
    Ok(())
}

#[test]
fn what_cannot_run_is_refused_where_it_is_written() -> Result<()> {
    let js = Runtime::new()?;
    let cases = [
        ("type A = 1;\nlet a: A = ;", "app.ts:2:12: SyntaxError: Unexpected token"),
        (
            "let a: number; let a: string",
            "app.ts:1:20: SyntaxError: Identifier 'a' has already been declared",
        ),
        ("let a: string = <b>text</b>", "app.ts:1:17: SyntaxError: JSX is not supported"),
        ("class A {\n  @log b(): void {} }", "app.ts:2:3: SyntaxError: Decorators are not supported"),
        ("class A { accessor b = 1 }", "app.ts:1:11: SyntaxError: 'accessor' fields are not supported"),
        (
            "const b = 0; namespace A { export const b = 1 } namespace A { b }",
            "app.ts:1:63: SyntaxError: Another block",
        ),
        ("namespace A { export let b = 1 }", "app.ts:1:26: SyntaxError: Namespaces exporting non-const"),
    ];
    for (code, expected) in cases {
        let found = refusal(&js, code);
        assert!(found.starts_with(expected), "{found}");
    }
    Ok(())
}

/// Each has a start, a part that repeats before the middle, the middle, and one that repeats after it.
const NESTINGS: [[&str; 4]; 22] = [
    ["", "(", "1", ")"],
    ["", "[", "1", "]"],
    ["", "{", "", "}"],
    ["", "!", "1", ""],
    ["", "<any>", "1", ""],
    ["", "`${", "1", "}`"],
    ["", "1 + ", "1", ""],
    ["", "1 ** ", "1", ""],
    ["", "0 ? 0 : ", "1", ""],
    ["", "if (0) {} else ", ";", ""],
    ["", "() => ", "1", ""],
    ["", "", "self", ".self"],
    ["", "", "self", "!"],
    ["", "", "1", " as any"],
    ["", "namespace A {", "", "}"],
    ["namespace ", "A.", "A {}", ""],
    ["var ", "[", "a", "]"],
    ["var a: ", "A<", "1", ">"],
    ["var a: ", "keyof ", "A", ""],
    ["var a: ", "", "A", "[]"],
    ["var a: ", "", "A", ".A"],
    ["var a: ", "", "import('a')", ".A"],
];

fn nested([start, before, middle, after]: [&str; 4], depth: usize) -> String {
    let end = if start == "var " { " = self" } else { "" };
    format!("{start}{}{middle}{}{end}", before.repeat(depth), after.repeat(depth))
}

#[test]
fn deep_input_is_a_range_error_on_any_stack() {
    let test = || {
        let js = Runtime::new().unwrap();
        js.eval::<()>("var self = []; self[0] = self.self = self").unwrap();
        for nesting in NESTINGS {
            let error = run::<()>(&js, &nested(nesting, 100_000)).unwrap_err();
            assert_eq!(error.name(), "RangeError", "{nesting:?}: {error}");
            // This is just within the limit, so every phase meets it.
            run::<()>(&js, &nested(nesting, 2_400)).unwrap_or_else(|error| {
                assert_eq!(error.name(), "RangeError", "{nesting:?}: {error}");
            });
            run::<()>(&js, &nested(nesting, 300)).unwrap_or_else(|error| panic!("{nesting:?}: {error}"));
        }
        assert_eq!(run::<u32>(&js, &nested(["", "1 + ", "1", ""], 2_400)).unwrap(), 2_401);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(test).unwrap().join().unwrap();
}

#[test]
fn backtracking_ends_with_no_limit_set() -> Result<()> {
    let js = Runtime::new()?;
    let ambiguous = [
        ["", "(a = ", "1", ")"],
        ["", "async (a = ", "1", ")"],
        ["", "<T>(a = ", "1", ")"],
        ["", "a ? (b) : c => ", "1", ""],
        ["", "a ? (b = ", "1", ") : c"],
        ["", "f<", "1", ""],
        ["", "f<{ [", "1", "]"],
    ];
    let mut refused = 0;
    for nesting in ambiguous {
        for depth in [60, 100_000] {
            let Err(error) = js.compile("app.ts", &nested(nesting, depth)) else { continue };
            assert!(matches!(error.name(), "RangeError" | "SyntaxError"), "{nesting:?}: {error}");
            refused += usize::from(error.message().contains("too many ambiguous expressions"));
        }
    }
    assert!(refused > 0);
    Ok(())
}

#[test]
fn enums_cannot_fill_memory() -> Result<()> {
    let members: String = (0..60).map(|index| format!("m{} = m{index} + E.m{index},", index + 1)).collect();
    let error = run::<()>(&Runtime::new()?, &format!("enum E {{ m0 = 'ab', {members} }}")).unwrap_err();
    assert_eq!(error.to_string(), "RangeError: The strings of enums are too long");
    Ok(())
}

#[test]
fn translating_obeys_both_limits() -> Result<()> {
    // Nothing is left of it, so only translating can reach a limit.
    let code = "type A = [1, 2, 3, 4, 5, 6, 7, 8];\n".repeat(200_000);
    let builders = [
        (Runtime::builder().time_limit(Duration::from_millis(10)), ErrorKind::TimeLimit),
        (Runtime::builder().heap_limit(32 << 20), ErrorKind::HeapLimit),
    ];
    for (builder, kind) in builders {
        let js = builder.build()?;
        assert_eq!(js.compile("app.ts", &code).err().map(|error| error.kind()), Some(kind));
    }
    Ok(())
}

struct Sources(&'static [(&'static str, &'static str)]);

impl ModuleLoader for Sources {
    type Text = &'static str;

    fn resolve(&self, specifier: &str, _: &str) -> Result<String> {
        Ok(specifier.into())
    }

    fn load(&self, _: &Realm, name: &str) -> Result<&'static str> {
        self.0.iter().find(|file| file.0 == name).map(|file| file.1).ok_or(Error::new("It is gone"))
    }

    fn format(&self, _: &str) -> Result<ModuleFormat> {
        Ok(ModuleFormat::BySyntax)
    }
}

#[test]
fn a_snapshot_keeps_typescript_and_its_positions() -> Result<()> {
    let files = &[
        (
            "module.ts",
            "import { type T, b } from 'common.cts'; export { b }; export const a = (it: any) => it.a",
        ),
        ("common.cts", "import type { T } from 'none'; exports.b = (it: T): T => it.b"),
    ];
    let host = |files| {
        move |js: &Runtime| {
            js.set_module_loader(Sources(files));
            Ok(())
        }
    };
    let script = ("script.ts", "function c(it: any): void { it.c }");
    let main = ("main.mts", "export * from 'module.ts'; export const d = (it: any) => it.d");
    let mut bytes = Vec::new();
    Runtime::builder().snapshot_with_modules(host(files), &[script], &[main])?.write(&mut bytes)?;
    // SAFETY: it was just written.
    let snapshot = unsafe { Snapshot::read(&bytes[..]) }?;
    // A runtime of another dialect runs the sources again, as another build would.
    let mut other = Runtime::builder();
    colobus::unstable::options(&mut other).records_tuples = true;
    for builder in [Runtime::builder(), other] {
        let js = builder.restore(&snapshot, host(&[]))?;
        let exports: Object = js.import("main.mts")?.wait()?;
        let place = |result: Result<()>| {
            let error = result.unwrap_err();
            assert!(error.location().unwrap().source_line().contains("(it: "));
            error.location().unwrap().to_string()
        };
        assert_eq!(place(exports.call_method("a", ())), "module.ts:1:88");
        assert_eq!(place(exports.call_method("b", ())), "common.cts:1:61");
        assert_eq!(place(js.call("c", ())), "script.ts:1:32");
        assert_eq!(place(exports.call_method("d", ())), "main.mts:1:61");
    }
    Ok(())
}
