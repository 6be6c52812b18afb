// Copies that share their source's shape or elements are still copies.

const wide = {};
for (const key of "abcdefghijklmnopqrst") wide[key] = key;
const tag = Symbol();
class Secretive { #hidden = 1; shown = 2; static has(object) { return #hidden in object; } }
const copy = (source) => ({ ...source });
const update = (source, a) => ({ ...source, a });

for (let turn = 0; turn < 100; turn++) {
  const second = copy(wide);
  second.t = turn;
  second.u = turn;
  assertEq(wide.t, "t");
  assertEq(Object.keys(second).join(""), "abcdefghijklmnopqrstu");

  assertDeepEq(update({ a: 1, b: 2 }, turn % 2 ? turn : "text"), { a: turn % 2 ? turn : "text", b: 2 });
  assertDeepEq(copy({ a: 1, b: 2 }), { a: 1, b: 2 });
  assertDeepEq(copy(Object.assign({ a: 1, b: 2 }, [7])), { 0: 7, a: 1, b: 2 });
  assertDeepEq(copy(Object.create({ inherited: 1 })), {});
  assertDeepEq(Reflect.ownKeys({ x: 1, ...{ [tag]: 1, y: 2 } }), ["x", "y", tag]);
  assertEq(Object.getOwnPropertyDescriptor(copy({ get a() { return turn; } }), "a").value, turn);
  assert(Object.isExtensible(copy(Object.preventExtensions({ a: 1, b: 2 }))));
  assert(!Secretive.has(copy(Object.setPrototypeOf(new Secretive(), Object.prototype))));

  assertDeepEq([0.5, ...[1, 2], ...["x"]], [0.5, 1, 2, "x"]);
  assertDeepEq([1, ...[1.5], ...[, 2]], [1, 1.5, undefined, 2]);
}
