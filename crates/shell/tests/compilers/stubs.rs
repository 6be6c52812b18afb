//! CacheIR.

use insta::assert_snapshot;

use crate::{dumps, listing};

fn stubs(function: &str, call: &str) -> String {
    listing(function, &dumps(function, call, "cacheir"))
}

#[test]
fn polymorphic_property() {
    assert_snapshot!(stubs("function f(p) { return p.x; }", "i % 2 ? { x: 1 } : { y: 1, x: 2 }"));
}

#[test]
fn method_getter_and_addition() {
    let function = "class C { m() {} get g() { return 1; } } function f(c) { c.m(); c.added = c.g; }";
    assert_snapshot!(stubs(function, "new C"));
}

#[test]
fn elements_and_natives() {
    let function = "function f(a, t) { a.push(Math.floor(t[1] * 0.5)); return a[5]; }";
    assert_snapshot!(stubs(function, "[1], new Uint8Array(2)"));
}
