//! Records and tuples, in each form.

use insta::assert_snapshot;

use crate::passes::keeps;
use crate::{dumps, listing};

#[test]
fn an_update_from_bytecode_to_registers() {
    let function = "function f(point, x) { return #{ ...point, x }; }";
    let forms = ["bytecode", "cacheir", "mir", "lir"].map(|form| dumps(function, "#{ x: 0, y: 1 }, i", form));
    assert_snapshot!(listing(function, &forms.map(|mut dumps| dumps.pop().unwrap())));
}

#[test]
fn reads_and_comparisons_have_stubs() {
    let function = "function f(r, t) { return Tuple.isTuple(t) && t[t.length - 1] === r.b; }";
    assert_snapshot!(listing(function, &dumps(function, "#{ a: 0, b: #[] }, #[i, #[]]", "cacheir")));
}

#[test]
fn a_tuple_that_is_only_read_is_left_to_bailouts() {
    let function =
        "function f(x, y) { const t = #[x, y]; return Tuple.isTuple(t) ? t[0] * t[1] + t.length : t; }";
    assert_snapshot!(keeps(0, "= NewTuple", function, "i, 2"));
}

#[test]
fn a_tuple_that_is_returned_is_made_once() {
    assert_snapshot!(keeps(1, "NewTuple", "function f(x) { return #[x][0] ? #[x] : #[x]; }", "i + 1"));
}

#[test]
fn an_item_is_read_after_one_bounds_check() {
    assert_snapshot!(keeps(1, "LoadItem", "function f(t, n) { return t[n] + t[n]; }", "#[1, 2], i % 2"));
}
