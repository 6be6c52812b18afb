// What a stack trace calls each way to define and call a function. The right column is Node's.

let armed = false;
let error;
function mark() {
  if (armed) error = new Error();
  return 0;
}

function declared() { return mark(); }
const expression = function () { return mark(); };
const namedExpression = function own() { return mark(); };
const arrow = () => mark();
function makeNameless() { return function () { return mark(); }; }
const nameless = makeNameless();
const renamed = Object.defineProperty(function before() { return mark(); }, "name", { value: "after" });
const key = "chosen";
const symbol = Symbol("tagged");

function Point() { mark(); }
Point.prototype.move = function () { return mark(); };
Point.prototype.named = function ownName() { return mark(); };
Point.prototype[key] = function () { return mark(); };
Point.origin = function () { return mark(); };
function Widget() { this.draw = function () { return mark(); }; }
const space = { inner: {} };
space.inner.run = function () { return mark(); };
space["quoted"] = function () { return mark(); };
space.Class = class { constructor() { mark(); } };

class Cart {
  field = () => mark();
  add() { return mark(); }
  get total() { return mark(); }
  set total(_) { mark(); }
  static create() { return mark(); }
  #hidden() { return mark(); }
  reveal() { return this.#hidden(); }
  [key]() { return mark(); }
  [symbol]() { return mark(); }
  *items() { mark(); yield; mark(); }
  async load() { mark(); }
}
class Basket extends Cart {
  add() { return super.add(); }
}
class Base { constructor() { mark(); } }
class Derived extends Base { constructor() { super(); } }

const literal = {
  method() { return mark(); },
  property: function () { return mark(); },
  arrow: () => mark(),
  alias: declared,
  "two words"() { return mark(); },
  get value() { return mark(); },
  valueOf() { return mark(); },
};
const tagged = { [Symbol.toStringTag]: "Tagged", method: literal.method };
const bare = Object.assign(Object.create(null), { method: literal.method });
const twice = { first: declared, second: declared };
const proxy = new Proxy(literal, {});
const trapped = new Proxy({}, { get() { return mark(); } });
const bound = Cart.prototype.add.bind(new Cart());
const [cart, basket, point, widget] = [new Cart(), new Basket(), new Point(), new Widget()];
const { run } = space.inner;
function strict() { "use strict"; return mark(); }

const TABLE = [
  [() => declared(), "declared"],
  [() => expression(), "expression"],
  [() => namedExpression(), "own"],
  [() => arrow(), "arrow"],
  [() => nameless(), ""],
  [() => renamed(), "after"],
  [() => declared`text`, "declared"],
  [() => new declared(), "new declared"],
  [() => new nameless(), "new <anonymous>"],
  [() => new Point(), "new Point"],
  [() => point.move(), "Point.move"],
  [() => point.named(), "Point.ownName [as named]"],
  [() => point.chosen(), "Point.<computed> [as chosen]"],
  [() => Point.origin(), "Point.origin"],
  [() => Point.prototype.move.call(cart), "Point.move"],
  [() => widget.draw(), "Widget.draw"],
  [() => space.inner.run(), "space.inner.run"],
  [() => run(), "space.inner.run"],
  [() => space.quoted(), "space.quoted"],
  [() => new space.Class(), "new space.Class"],
  [() => cart.add(), "Cart.add"],
  [() => new Cart().add(), "Cart.add"],
  [() => cart.field(), "Cart.field"],
  [() => cart.total, "get total"],
  [() => (cart.total = 1), "set total"],
  [() => Cart.create(), "Cart.create"],
  [() => Basket.create(), "Basket.create"],
  [() => cart.reveal(), "#hidden", "Cart.reveal"],
  [() => cart.chosen(), "Cart.chosen"],
  [() => cart[symbol](), "[tagged]"],
  [() => cart.items().next(), "Cart.items"],
  [() => [...cart.items()], "Cart.items"],
  [() => cart.load(), "Cart.load"],
  [() => basket.add(), "Basket.add", "Basket.add"],
  [() => basket.chosen(), "Basket.chosen"],
  [() => new Derived(), "new Base", "new Derived"],
  [() => literal.method(), "Object.method"],
  [() => literal.property(), "Object.property"],
  [() => literal.arrow(), "Object.arrow"],
  [() => literal.alias(), "Object.declared [as alias]"],
  [() => ({ alias: declared }).alias(), "Object.declared [as alias]"],
  [() => literal["two words"](), "two words"],
  [() => literal.value, "get value"],
  [() => +literal, "Object.valueOf"],
  [() => tagged.method(), "Tagged.method"],
  [() => bare.method(), "Object.method"],
  [() => twice.first(), "Object.declared"],
  [() => proxy.method(), "Proxy.method"],
  [() => trapped.anything, "Object.get"],
  [() => ({ call: new Proxy(declared, {}) }).call(), "Object.declared", ""],
  [() => bound(), "Cart.add"],
  [() => declared.call(cart), "Cart.declared"],
  [() => declared.apply([], []), "Array.declared"],
  [() => nameless.call(cart), "Cart.<anonymous>"],
  [() => strict.call(1.5), "Number.strict"],
  [() => declared.call("text"), "String.declared"],
  [() => declared.call(globalThis), "declared"],
  [() => [1].map(declared), "declared", "Array.map"],
  [() => new Set([1]).forEach(arrow), "arrow", "Set.forEach"],
  [() => "a".replace("a", declared), "declared", "String.replace"],
  [() => JSON.parse("1", declared), "Object.declared", "JSON.parse"],
  [() => new Promise(declared), "declared", "new Promise"],
];

const names = () => error.stack.split("\n").slice(2).map((line) => line.match(/^ {4}at (?:(.*) \(.*\)|.*)$/)[1] ?? "");
for (const [call, ...expected] of TABLE) {
  // A loop of its own has only this call, which the optimizer inlines with all that it calls.
  const loop = new Function("call", "arm", `for (let turn = 0; turn <= 300; turn++) arm(turn % 100 === 0), call(); // ${call}`);
  const arm = (now) => {
    if (error) assertDeepEq(names().slice(0, expected.length), expected, String(call));
    error = undefined;
    armed = now;
  };
  loop(call, arm);
  assert(error !== undefined);
  arm(false);
}
