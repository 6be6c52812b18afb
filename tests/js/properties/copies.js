// Spread, rest and Object.assign remember how they copied. Each change below must be noticed.

const often = (body) => {
  for (let turn = 0; turn < 40; turn++) body(turn);
};
const wide = (value) => ({ a: value, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9, j: 10, k: value });

// A value of a new type, where the place has only held int32s.
often((turn) => {
  const value = turn < 20 ? turn : turn < 30 ? turn + 0.5 : "text";
  assertDeepEq({ first: 0, ...wide(value) }, Object.fromEntries([["first", 0], ...Object.entries(wide(value))]));
  assertEq({ k: 0, ...wide(value) }.k, value);
  assertEq(Object.assign({ a: 1 }, wide(value)).a, value);
});

// The keys that a pattern leaves out.
often((turn) => {
  const key = "abz"[turn % 3];
  const { [key]: _, c, ...rest } = { a: 1, b: 2, c: 3 };
  assertEq(Object.keys(rest).join(), ["b", "a", "a,b"][turn % 3]);
});

// A setter that the target comes to inherit counts for assignment, and not for spread.
{
  let sets = 0;
  often((turn) => {
    if (turn === 30) Object.defineProperty(Object.prototype, "late", { set() { sets++; }, configurable: true });
    assertEq(Object.hasOwn(Object.assign({}, { late: 1 }), "late"), turn < 30);
    assertEq({ early: 0, ...{ late: 1 } }.late, 1);
  });
  delete Object.prototype.late;
  assertEq(sets, 10);
}

// Targets that refuse, and sources that are more than their shape.
often((turn) => {
  assertDeepEq(Object.assign({ a: 0 }, { a: 1, b: 2 }), { a: 1, b: 2 });
  assertThrows(TypeError, () => Object.assign(Object.preventExtensions({ a: 0 }), { a: 1, b: 2 }));
  assertThrows(TypeError, () => Object.assign(Object.freeze({ a: 0 }), { a: 1 }));
  const source = { a: 1 };
  if (turn % 2) source[0] = "element";
  assertEq(Object.assign({}, source)[0], source[0]);
  assertEq(Object.assign({}, { get a() { return turn; } }).a, turn);
});

// Optimized code that took a property for a constant sees it overwritten.
{
  const settings = { level: 1 };
  const read = () => settings.level;
  for (let turn = 0; turn < 20000; turn++) assertEq(read(), 1);
  often((turn) => assertEq((Object.assign(settings, { level: turn }), read()), turn));
}
