//! Where variables live, and which reads are checked.

use crate::listing;

#[test]
fn a_captured_variable_is_hops_and_a_slot() {
    insta::assert_snapshot!(listing(&[
        "function f(a) { let b = 1; return function g(c) { return () => a + b + c; }; }",
    ]));
}

#[test]
fn a_sloppy_eval_adds_one_test_and_keeps_the_slot() {
    insta::assert_snapshot!(listing(&[
        "function f(a) { return function g(code) { eval(code); return () => a; }; }",
    ]));
}

#[test]
fn a_scope_with_no_captured_variable_has_no_record() {
    insta::assert_snapshot!(listing(&[
        "function f(a) { let b = a; { const c = b * 2; b = c; } return b; }",
        "function f() { for (let i = 0; i < 3; i++) use(() => i); }",
    ]));
}

#[test]
fn only_reads_that_can_come_too_early_are_checked() {
    insta::assert_snapshot!(listing(&[
        "function f() { const early = () => x; let x = 1; const late = () => x; return x; }",
        "function f(n) { switch (n) { case 0: let x = 1; use(x); case 1: return x; } }",
    ]));
}

#[test]
fn a_variable_is_copied_only_if_it_changes_meanwhile() {
    insta::assert_snapshot!(listing(&["function f(a, b) { return [a + b, a + (a = b)]; }",]));
}
