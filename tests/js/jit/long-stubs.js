// The cases that take the most guards. Some are too long for a stub, and are left to the runtime.

/** An object whose accessor `p` has been replaced, so that no fuse stands for it. */
function withReplacedAccessor() {
  const holder = {};
  Object.create(holder);
  for (const step of [3, 2, 1]) {
    Object.defineProperty(holder, "p", {
      get() { return step; },
      set(value) { this.stored = value + step; },
      configurable: true,
    });
  }
  return holder;
}

function repeat(body, expected) {
  let tier;
  const site = (n) => ((tier = $jit.tier()), body(n, "p"));
  heat((n) => (assertEq(applyOpaquely(site, null, [n]), expected(n)), tier));
}

const heir = Object.create(withReplacedAccessor());
repeat((n, key) => heir[key], () => 1);
repeat((n, key) => ((heir[key] = n), heir.stored), (n) => n + 1);

const child = { __proto__: heir, read(key) { return super[key]; } };
repeat((n, key) => child.read(key), () => 1);

Object.setPrototypeOf(Number.prototype, withReplacedAccessor());
repeat((n, key) => n[key], () => 1);

function Base() {}
function Target() {}
for (let n = 0; n < 3; n++) Target.prototype = { n };
class Derived extends Base {}
repeat(() => Reflect.construct(Derived, [], Target).n, () => 2);
