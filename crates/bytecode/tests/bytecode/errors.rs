//! The message and the column of each kind of syntax error.

use colobus_bytecode::{ScriptOptions, StackLimit, SyntaxError, compile_module, compile_script};

use crate::source;

fn report(lines: &str, compile: impl Fn(&str) -> Option<SyntaxError>) -> String {
    let entry = |line: &str| {
        let error = compile(line).unwrap_or_else(|| panic!("`{line}` was accepted"));
        format!("{line}\n{:1$}^ {error}\n", "", error.span.start as usize)
    };
    lines.lines().map(str::trim).map(entry).collect()
}

fn scripts(lines: &str) -> String {
    report(lines, |line| compile_script(source(line), ScriptOptions::default(), StackLimit::NONE).err())
}

#[test]
fn tokens() {
    insta::assert_snapshot!(scripts(
        r"x = 'open
          x = `open ${y}
          /* open
          x = /open
          x = /(/
          x = /a/gg
          x = 1_
          x = 3in y
          x = '\u{110000}'
          x = @y"
    ));
}

#[test]
fn grammar() {
    insta::assert_snapshot!(scripts(
        "f(a b)
         if (a) {
         1 = 2
         a + b++ ++
         a ?? b || c
         -a ** b
         a?.b = 1
         ({ a = 1 })
         [...a, b] = c
         const a;
         try {}
         for (let a, b of c);
         if (a) class A {}
         switch (a) { default: default: }
         import a from 'a'"
    ));
}

#[test]
fn early_errors() {
    insta::assert_snapshot!(scripts(
        "let a; var a;
         (a, a) => 1
         break;
         a: { continue a; }
         a: a: ;
         return;
         new.target
         function f() { await g(); }
         function f(a = 1) { 'use strict'; }
         'use strict'; with (a) {}
         'use strict'; delete a;
         'use strict'; 010
         'use strict'; eval = 1
         class A { constructor() { super(); } }
         class A { constructor() {} constructor() {} }
         class A { m() { this.#x; } }
         class A { x = arguments; }
         function never() { function called() { let a, a; } }"
    ));
}

#[test]
fn modules() {
    let lines = "export { a };
                 export default 1; export default 2;
                 import { a, b as a } from 'a';
                 { import a from 'a'; }
                 let await;";
    insta::assert_snapshot!(report(lines, |line| compile_module(
        source(line),
        ScriptOptions::default(),
        StackLimit::NONE
    )
    .err()));
}
