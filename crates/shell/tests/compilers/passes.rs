//! MIR. Each pass has a function on which it fires, and one on which it must not.

use insta::assert_snapshot;

use crate::{dumps, listing};

/// The graph before and after the pass first changes it.
fn fires(pass: &str, function: &str, call: &str) -> String {
    let dumps = dumps(function, call, "mir");
    let index = dumps.iter().position(|(title, _)| title.ends_with(pass));
    let index = index.unwrap_or_else(|| panic!("{pass} changed nothing:\n{}", listing(function, &dumps)));
    listing(function, &dumps[index - 1..=index])
}

/// The final graph, which must have this many nodes of an op.
pub fn keeps(count: usize, op: &str, function: &str, call: &str) -> String {
    let dumps = dumps(function, call, "mir");
    let text = listing(function, &dumps[dumps.len() - 1..]);
    assert_eq!(text.matches(op).count(), count, "{text}");
    text
}

#[test]
fn inlining_chains_resume_points() {
    let function = "const twice = x => x + x, norm = p => twice(p.x); function f(p) { return norm(p); }";
    assert_snapshot!(keeps(0, "Call", function, "{ x: i }"));
}

#[test]
fn inlining_leaves_generators() {
    assert_snapshot!(keeps(1, "= Call", "function* g() {} function f() { return g(); }", ""));
}

#[test]
fn phis_are_unboxed() {
    assert_snapshot!(fires(
        "phis",
        "function f(n) { let x = 0.5; while (n-- > 0) x *= 1.5; return x; }",
        "1"
    ));
}

#[test]
fn phis_of_mixed_types_stay_boxed() {
    assert_snapshot!(keeps(1, ": Int32|String):", "function f(c) { return [c ? 1 : 'one']; }", "i % 2"));
}

#[test]
fn gvn_forwards_stores_and_drops_guards() {
    assert_snapshot!(fires("gvn", "function f(p) { p.x = p.y; return p.x + p.y; }", "{ x: 1, y: 2 }"));
}

#[test]
fn gvn_reloads_after_a_store_that_may_alias() {
    let function = "function f(p, q) { const x = p.x; q.x = 0; return x + p.x; }";
    assert_snapshot!(keeps(2, "= Load", function, "{ x: 1 }, { x: 2 }"));
}

#[test]
fn gvn_anchors_a_list_that_was_loaded_under_another_guard() {
    assert_snapshot!(keeps(1, "Anchor", "function f(a) { return a.length + a[0]; }", "[1]"));
}

#[test]
fn escape_removes_an_object() {
    let function = "function f(x, c) { const p = { x }; if (c) p.x = 2; return p.x * x; }";
    assert_snapshot!(fires("escape", function, "i, i % 2"));
}

#[test]
fn escape_makes_what_is_returned_whole() {
    let function = "function P(x) { this.x = x; this.y = x + 1; } function f(x) { return new P(x); }";
    assert_snapshot!(keeps(1, "Allocate", &format!("{function} for (let i = 0; i < 9; i++) new P(i);"), "i"));
}

#[test]
fn licm_hoists_guards_and_loads() {
    let function = "function f(p) { let s = 0; do s += p.x; while (s < 2); return s; }";
    assert_snapshot!(fires("licm", function, "{ x: 2 - i % 2 }"));
}

#[test]
fn licm_leaves_what_the_loop_writes() {
    assert_snapshot!(keeps(
        2,
        "= Load",
        "function f(p) { do p.x++; while (p.x < 2); return p.y; }",
        "{ x: i % 2, y: 0 }"
    ));
}

#[test]
fn truncate_wraps_a_sum() {
    assert_snapshot!(fires("truncate", "function f(a, b) { return (a + b + 3) | 1; }", "2 ** 31 - 1, i"));
}

#[test]
fn truncate_leaves_a_product_that_may_round() {
    assert_snapshot!(keeps(
        1,
        "DoubleArith Mul",
        "function f(a, b) { return (a * b) | 1; }",
        "2 ** 30, 2 ** 30"
    ));
}

#[test]
fn ranges_remove_bounds_and_overflow_checks() {
    let function = "function f(a) { let s = 0; for (let i = 0; i < a.length; i++) s ^= a[i]; return s; }";
    assert_snapshot!(fires("ranges", function, "[1, 2]"));
}

#[test]
fn ranges_keep_the_check_against_another_length() {
    let function =
        "function f(a, b) { let s = 0; for (let i = 0; i < a.length; i++) s = s << 1 ^ b[i]; return s; }";
    assert_snapshot!(keeps(1, "Guard Below", function, "[1, 2], [3, 4]"));
}

#[test]
fn dce_leaves_a_sum_to_bailouts() {
    assert_snapshot!(fires(
        "dce",
        "function f(a, b) { const sum = a + b; return a < 0 ? sum * 2 : 0; }",
        "i, 1"
    ));
}

#[test]
fn dce_keeps_a_guard_whose_result_is_unused() {
    assert_snapshot!(keeps(1, "Shape{x}", "function f(p) { p.x; }", "{ x: 1 }"));
}

#[test]
fn barriers_go_for_numbers() {
    assert_snapshot!(fires("barriers", "function f(p, n) { p.x = n + 1; }", "{ x: null }, i"));
}

#[test]
fn barriers_stay_for_what_may_be_young() {
    assert_snapshot!(keeps(1, "needs_barrier", "function f(p, q) { p.x = q; }", "{ x: null }, {}"));
}

/// A loop whose state is a BigInt, cut to 64 bits each turn.
const HASHING: &str =
    "function f(n) { let h = 1n; while (n-- > 0) h = BigInt.asIntN(64, h * 31n); return h; }";

#[test]
fn words_unboxes_a_bigint_in_a_loop() {
    assert_snapshot!(fires("words", HASHING, "3"));
}

#[test]
fn words_leaves_a_bigint_that_grows() {
    let function = "function f(n) { let h = 1n << 70n; while (n-- > 0) h *= 31n; return h; }";
    assert_snapshot!(keeps(0, "Int64", function, "3"));
}

#[test]
fn sink_makes_a_bigint_after_its_loop() {
    let function =
        "function f(n) { let h = 1n; do h = BigInt.asIntN(64, h * 31n); while (n-- > 0); return h; }";
    assert_snapshot!(fires("sink", function, "3"));
}

#[test]
fn sink_leaves_a_bigint_that_its_loop_stores() {
    let function = "const box = { h: 0n }; function f(n) { let h = 1n; do box.h = h = BigInt.asIntN(64, h * 31n); while (n-- > 0); }";
    assert_snapshot!(keeps(1, "= NewBigInt", function, "3"));
}

#[test]
fn what_a_constant_cell_never_changes_is_not_loaded() {
    let function = "var words = new Int32Array(77);
        var next = (count => () => count++)(0);
        function f(index) { return words[index] + next(); }";
    let (_, optimized) = crate::dumps(function, "i", "mir").pop().unwrap();
    assert!(optimized.contains("Guard Below") && optimized.contains(", 77"), "{optimized}");
    let mut loads = optimized.lines().filter(|line| line.contains("Load offset"));
    assert!(loads.all(|line| !line.contains("Int32Array") && !line.contains("<fn ")), "{optimized}");
}

#[test]
fn vectorize_leaves_a_sum_of_doubles_in_order() {
    let function =
        "function f(a) { let sum = 0.5; for (let i = 0; i < a.length; i++) sum += a[i]; return sum; }";
    assert_snapshot!(keeps(0, "VectorLoop", function, "new Float64Array(3)"));
}

#[test]
fn vectorize_leaves_a_turn_that_needs_the_one_before() {
    let function = "function f(a) { for (let i = 1; i < a.length; i++) a[i] += a[i - 1]; }";
    assert_snapshot!(keeps(0, "VectorLoop", function, "new Int32Array(3)"));
}

/// The number of lanes is in the graph.
#[cfg(target_arch = "x86_64")]
#[test]
fn vectorize_puts_a_kernel_before_the_loop() {
    let function = "function f(a, b) { for (let i = 0; i < a.length; i++) b[i] = a[i] > 9 ? 255 : 0; }";
    if is_x86_feature_detected!("avx2") {
        assert_snapshot!(fires("vectorize", function, "Uint8Array.of(1, 20, 3), new Uint8Array(3)"));
    }
}

#[test]
fn two_shifts_that_make_a_rotation_become_one() {
    assert_snapshot!(keeps(1, "RotateLeft", "function f(x) { return x << 5 | x >>> 27; }", "i"));
}

#[test]
fn two_shifts_that_lose_a_bit_stay() {
    assert_snapshot!(keeps(0, "RotateLeft", "function f(x) { return x << 5 | x >>> 28; }", "i"));
}

#[test]
fn twins_share_a_guard_and_a_load() {
    let call = "i % 2 ? { x: 1, y: 2 } : { x: 3, z: 4 }";
    assert_snapshot!(keeps(1, "Load", "function f(p) { return p.x; }", call));
}

#[test]
fn twins_have_the_same_slot() {
    let call = "i % 2 ? { x: 1, y: 2 } : { z: 3, x: 4 }";
    assert_snapshot!(keeps(0, "Shapes", "function f(p) { return p.x; }", call));
}
