//! Control flow.

use crate::listing;

#[test]
fn loops_are_inverted() {
    insta::assert_snapshot!(listing(&[
        "function sum(a) { let total = 0; for (let i = 0; i < a.length; i++) total += a[i]; return total; }",
    ]));
}

#[test]
fn conditions_become_jumps() {
    insta::assert_snapshot!(listing(&[
        "function f(a, b) { if (a == null || typeof b === 'string' && !(0 < a)) return 1; return a?.x ?? b; }",
    ]));
}

#[test]
fn dense_cases_make_a_table() {
    insta::assert_snapshot!(listing(&[
        "function f(n) { switch (n) { case 1: case 2: return 10; case 4: case 5: return 20; } }",
    ]));
}

#[test]
fn a_switch_on_typeof_makes_no_string() {
    insta::assert_snapshot!(listing(&[
        "function f(a) { switch (typeof a) { case 'string': case 'undefined': case 'odd': return 1; } }"
    ]));
}

#[test]
fn finally_is_emitted_once() {
    insta::assert_snapshot!(listing(&["function f() { try { return work(); } finally { rest(); } }",]));
}

#[test]
fn for_of_walks_plain_arrays_by_index() {
    insta::assert_snapshot!(listing(&["function f(items) { for (const item of items) use(item); }",]));
}
