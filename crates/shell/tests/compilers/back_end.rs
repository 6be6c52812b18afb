//! LIR, before and after register allocation.

use insta::assert_snapshot;

use crate::{dumps, listing};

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
