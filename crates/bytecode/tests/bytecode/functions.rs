//! Parameters, classes and coroutines.

use crate::listing;

#[test]
fn parameters() {
    insta::assert_snapshot!(listing(&[
        "function f(a, b = 1, { c }, ...rest) { return a + b + c + rest.length; }",
    ]));
}

#[test]
fn classes() {
    insta::assert_snapshot!(listing(&[
        "class A extends B { #x = 1; constructor(a) { super(a); this.y = this.#x; } }",
    ]));
}

#[test]
fn coroutines_save_only_live_registers() {
    insta::assert_snapshot!(listing(&[
        "function* g(a, b) { const c = a + b; yield a; return c; }",
        "async function f(p) { return await p + 1; }",
    ]));
}
