// Code that relies on a constant object keeping its shape sees every way of changing it.

const changes = [
  (object) => Object.freeze(object),
  (object) => Object.defineProperty(object, "value", { writable: false }),
  (object) => Object.defineProperty(object, "value", { get: () => 2999, set() {} }),
  (object) => Object.setPrototypeOf((delete object.value, object), Object.freeze({ value: 2999 })),
];

changes.forEach((change, index) => {
  const source = `
    const held = { unique${index}: 0, value: 0 };
    return [held, (n) => { const tier = $jit.tier(); held.value = n; return tier; }]`;
  const [object, store] = Function(source)();
  heat((turn) => applyOpaquely(store, null, [turn]));
  applyOpaquely(store, null, [2999]);
  assertRaises("invalidations", () => change(object), String(change));
  applyOpaquely(store, null, [-1]);
  assertEq(object.value, 2999, String(change));
});
