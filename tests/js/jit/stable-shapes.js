// Code that relies on a constant object keeping its shape sees every way of changing it.

const changes = [
  (object) => Object.freeze(object),
  (object) => Object.defineProperty(object, "value", { writable: false }),
  (object) => Object.defineProperty(object, "value", { get: () => 2999, set() {} }),
  (object) => Object.setPrototypeOf((delete object.value, object), Object.freeze({ value: 2999 })),
];

changes.forEach((change, index) => {
  const source = `const held = { unique${index}: 0, value: 0 }; return [held, (n) => { held.value = n; }]`;
  const [object, store] = Function(source)();
  for (let n = 0; n < 3000; n++) store(n);
  change(object);
  store(-1);
  assertEq(object.value, 2999, String(change));
});
