// A key that is gone before its turn is passed over, wherever a proxy stands in the chain.

function visit(object, change = () => {}) {
  const keys = [];
  for (const key in object) {
    keys.push(key);
    change();
  }
  return keys.join();
}

const placements = [(it) => it, (it) => new Proxy(it, {}), (it) => Object.create(new Proxy(it, {}))];
for (let round = 0; round < 20; round++) {
  for (const place of placements) {
    const make = () => Object.defineProperty({ __proto__: { m: 1, w: 2 }, p: 1, q: 2 }, "hidden", { value: 3 });
    let target = make();
    assertEq(visit(place(target)), "p,q,m,w");
    assertEq(visit(place(target), () => delete target.q), "p,m,w");
    target = make();
    assertEq(visit(place(target), () => Object.setPrototypeOf(target, { m: 1 })), "p,q,m");
  }
}

// A key that a proxy only claims to have is not visited for the sake of a hidden one that it inherits.
assertEq(visit(new Proxy({ p: 1 }, { ownKeys: () => ["toString", "p"] })), "p");

const asked = [];
const spy = new Proxy(
  { p: 1, q: 2 },
  {
    has: () => asked.push("has"),
    getOwnPropertyDescriptor: (target, key) => (asked.push(key), Reflect.getOwnPropertyDescriptor(target, key)),
  },
);
visit(Object.create(spy), () => asked.push("body"));
assertEq(asked.join(), "p,body,q,body");
