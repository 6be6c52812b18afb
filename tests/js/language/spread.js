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

const gather = (...all) => all;
function viaArguments(change) { change(arguments); return gather(...arguments).slice(1); }
assertDeepEq(viaArguments(() => {}, 1, 2), [1, 2]);
assertDeepEq(viaArguments((all) => all.length = 2, 1, 2), [1]);
assertDeepEq(viaArguments((all) => delete all[1], 1, 2), [undefined, 2]);
assertDeepEq(gather(...[, 1]), [undefined, 1]);

function swap(a, b) { [a, b] = [b, a]; return gather(a, b); }
const spread = (list) => gather(...list);
for (let turn = 0; turn < 200; turn++) {
  assertDeepEq(swap(1, 2), [2, 1]);
  assertDeepEq(spread([1, 2]), [1, 2]);
}
const { values } = Array.prototype;
Array.prototype[Symbol.iterator] = function* () { yield this.length; };
const swapped = swap(5, 6), spreadOut = spread([5, 6]);
Array.prototype[Symbol.iterator] = values;
assertDeepEq(swapped, [2, undefined]);
assertDeepEq(spreadOut, [2]);

// Spreading a collection's iterator uses it up, and heeds a `next` that is not the original.
{
  const map = new Map([[1, "a"], [2, "b"], [3, "c"]]), keys = map.keys();
  keys.next();
  map.delete(2);
  assertDeepEq([[...keys], [...map], Array.from(new Set("aba"))], [[3], [[1, "a"], [3, "c"]], ["a", "b"]]);
  map.set(4, "d");
  assert(keys.next().done);
  const prototype = Object.getPrototypeOf(keys), { next } = prototype;
  prototype.next = () => ({ done: true });
  assertDeepEq([...map], []);
  prototype.next = next;
}
