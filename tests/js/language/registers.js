// Instructions read and write variables in place, which no script may be able to tell.

function fails() { throw 0; }

(function operandsKeepTheirValues() {
  let a = 1;
  assertEq(a + (a = 10), 11);
  assertEq(a - a++ + a, 11);
  a += a = 5;
  assertEq(a, 16);
  assertDeepEq([a, a = 2, a], [16, 2, 2]);
  assertDeepEq({ x: a, y: ++a }, { x: 2, y: 3 });
  assertEq(`${a}${a = 4}${a}`, "344");
  assertDeepEq(((...all) => all)(a, a *= 2, a), [4, 8, 8]);
})();

(function referencesKeepTheirParts() {
  const first = { i: 0, m() { return this; } };
  let object = first, key = "i";
  object[key] = (object = null, key = "j", 7);
  assertEq(first.i, 7);
  object = first;
  assertEq(object.m(object = null), first);
  let call = (x) => "old";
  assertEq(call(call = null), "old");
  let list = [0, 0], i = 0;
  list[i] = ++i;
  list[i++] += i;
  assertDeepEq(list, [1, 2]);
})();

(function aTargetIsWrittenLast() {
  let a = 1;
  a = [a, ...[a], a];
  assertDeepEq(a, [1, 1, 1]);
  a = 1;
  a = a && a + 1 && a + 2;
  assertEq(a, 3);
  a = { x: a, ["y"]: a };
  assertDeepEq(a, { x: 3, y: 3 });
  a = 5;
  for (const attempt of [0, 1, 2, 3]) {
    try {
      if (attempt === 0) a = 0 || fails();
      if (attempt === 1) a = `x${fails()}`;
      if (attempt === 2) a = class { static x = fails(); };
      if (attempt === 3) a = 1 + 2 + fails();
    } catch {}
    assertEq(a, 5);
  }
  let b = [1, 2];
  [b, a] = b;
  assertDeepEq([a, b], [2, 1]);
})();

(function aReturnedValueOutlastsFinally() {
  assertEq((function (a) { try { return a; } finally { a = 2; } })(1), 1);
  assertEq((function (a) { switch (a) { case (a = 2): return "new"; case 1: return "old"; } })(1), "old");
})();

(function eachTurnStartsAfresh() {
  const seen = [];
  for (let i = 0; i < 2; i++) {
    let fresh;
    seen.push(fresh);
    fresh = i;
    try { seen.push(late); } catch { seen.push("dead"); }
    let late = i;
  }
  assertDeepEq(seen, [undefined, "dead", undefined, "dead"]);
})();
