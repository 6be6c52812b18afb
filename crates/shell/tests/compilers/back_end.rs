//! LIR, before and after register allocation.

use insta::assert_snapshot;

use crate::{dumps, dumps_with, listing};

#[test]
fn a_guarded_array_loop_stays_in_registers() {
    let function = "function f(points, weights) {
  let sum = 0, count = 0;
  for (let i = 0; i < points.length; i++) {
    sum += points[i].x * weights[i];
    count += points[i].y;
  }
  return sum / count;
}";
    let dumps = dumps(function, "[{ x: 1.5, y: 2 }, { x: 2.5, y: 3 }], [0.5, 1.5]", "lir");
    assert!(dumps[1].1.matches("Guard").count() > 5 && !dumps[1].1.contains("stack"), "{}", dumps[1].1);
    assert_snapshot!(listing(function, &dumps));
}

#[test]
fn a_call_keeps_its_snapshot_on_the_stack() {
    let function = "function f(a, b) { const product = a * b; return escape(a / 7 | 0) ? product : 0; }";
    let text = listing(function, &dumps(function, "i, 3", "lir"));
    assert!(text.contains("snapshot [stack0]"), "{text}");
    assert_snapshot!(text);
}

/// The allocated code without the `moves` pass, and with it.
fn before_and_after_moves(function: &str, call: &str) -> [(String, String); 2] {
    [&["--disable-pass=moves"][..], &[]].map(|flags| dumps_with(flags, function, call, "lir").remove(1))
}

#[test]
fn moves_that_nothing_needs_are_removed() {
    let function = "function f(n, text) {
  let sum = 0;
  for (let i = 0; i < n; i++) sum = i & 1 ? sum + escape(text).length : sum ^ text;
  return sum + n;
}";
    let dumps = before_and_after_moves(function, "i, 3");
    assert!(dumps[1].1.matches("stack").count() < dumps[0].1.matches("stack").count());
    assert_snapshot!(listing(function, &dumps));
}

#[test]
fn moves_around_a_call_stay_if_their_value_is_read() {
    let function = "function f(a, b) { const product = a * b; return escape(a).length + product; }";
    let [before, after] = before_and_after_moves(function, "i, 3");
    assert_eq!(before, after);
    assert_snapshot!(listing(function, &[after]));
}
