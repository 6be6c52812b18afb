// A value lives exactly as long as both its key and its table do. The stack is scanned conservatively, so
// a few dead objects may linger.

const survivors = (references) => references.filter((reference) => reference.deref() !== undefined).length;
const nextTurn = () => new Promise((resolve) => setTimeout(resolve));
const times = (count, make) => Array.from({ length: count }, make);

(async () => {
  const table = new WeakMap();
  const head = {};
  times(2000, () => ({})).reduce((key, next) => (table.set(key, next), next), head);
  const selfReferring = times(100, () => {
    const key = {};
    table.set(key, { key });
    return new WeakRef(key);
  });
  const inDeadTables = times(100, () => new WeakRef(new WeakMap().getOrInsert(head, {})));
  $jit.gc();
  assertEq(survivors(selfReferring), 100, "targets last for the turn");

  await nextTurn();
  $jit.gc();
  let length = 0;
  for (let key = head; table.has(key); key = table.get(key)) length++;
  assertEq(length, 2000);
  assert(survivors(selfReferring) < 10 && survivors(inDeadTables) < 10);

  const cleaned = [];
  const registry = new FinalizationRegistry((held) => cleaned.push(held.name));
  const token = {};
  times(100, () => registry.register({}, { name: "dead" }));
  times(100, () => registry.register({}, { name: "cancelled" }, token));
  registry.register(head, { name: "live" });
  $jit.gc();
  assertDeepEq([registry.unregister(token), registry.unregister(token)], [true, false]);
  await nextTurn();
  assert(cleaned.length > 90 && cleaned.every((name) => name === "dead"));
  assert(table.has(head) && !registry.unregister(head));
})();
