// The built-in iterators hide their state, and keep their place while what they iterate changes.

const makers = [() => [1].values(), () => "a"[Symbol.iterator](), () => new Map().keys(), () => new Set().keys()];
for (const make of makers) {
  assertEq(Reflect.ownKeys(make()).length, 0);
  const strangers = makers.filter((other) => other !== make).map((other) => other());
  for (const receiver of [...strangers, 1, null, Object.create(make()), new Proxy(make(), {})]) {
    assertThrows(TypeError, () => make().next.call(receiver), /Iterator.prototype.next called on incompatible/);
  }
}

function visit(collection, add) {
  const seen = [];
  for (const [key] of collection.entries()) {
    seen.push(key);
    collection.delete(key + 1);
    if (key === 0) for (let more = 4; more < 100; more++) add(more);
    if (key === 10) for (let gone = 0; gone < 96; gone++) collection.delete(gone);
    if (key === 96) collection.clear(), add(undefined);
  }
  return seen;
}

for (let round = 0; round < 40; round++) {
  if (round === 30) Object.prototype[2] = Object.prototype[3] = "inherited";
  const map = new Map([0, 1, 2, 3].entries());
  const set = new Set([0, 1, 2, 3]);
  const expected = [0, 2, 4, 6, 8, 10, 96, undefined];
  assertDeepEq(visit(map, (key) => map.set(key, key)), expected);
  assertDeepEq(visit(set, (key) => set.add(key)), expected);
  assertDeepEq([...Object.freeze([1.5, "a"].entries())], [[0, 1.5], [1, "a"]]);
  assertDeepEq([...Object.freeze(new Set([1]).entries())], [[1, 1]]);
  assertDeepEq([..."a😀\ud83d\ud83d"], ["a", "😀", "\ud83d", "\ud83d"]);
}
