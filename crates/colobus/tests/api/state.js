// A realm with something of every kind in it. `check` says what it finds there.

const tag = (strings) => strings;
const template = () => tag`a${1}b`;
const firstTemplate = template();

class Account {
  static #count = 0;
  #balance = ++Account.#count;
  get balance() {
    return this.#balance;
  }
}

function* counter() {
  for (let n = 0; ; n++) yield n;
}

const long = "a string that is long enough to share its characters";
const key = {};
const dictionary = Object.fromEntries(Array.from({ length: 300 }, (_, n) => ["k" + n, n]));
delete dictionary.k7;
const detached = new Uint8Array(4);
detached.buffer.transfer();
const gate = Promise.withResolvers();
let resumed = "waiting";
(async () => (resumed = await gate.promise))();
Array.prototype[3] = "inherited";

const state = {
  account: new Account(),
  numbers: counter(),
  strings: [long + key + "€", long.slice(3), Symbol.for("shared"), -(2n ** 80n)],
  map: new Map(Array.from({ length: 40 }, (_, n) => [n % 2 ? "k" + n : n, n])).set(key, "object"),
  weak: new WeakMap([[key, "weak"]]),
  reference: new WeakRef(key),
  view: new Uint8Array(new TextEncoder().encode("abcd").buffer, 1),
  doubles: [[0.5, 1.5], new Float64Array(2000).fill(2.5)],
  sparse: Object.assign([], { 1e6: "far" }),
  pattern: /(?<digit>\d)/g,
  proxy: new Proxy({}, { get: (_, name) => name }),
  bound: Math.max.bind(null, 7),
  evaluate: ((hidden) => (code) => eval(code))("captured"),
  error: new RangeError("kept"),
  url: new URL("https://example.com/?a=1"),
};
state.pattern.exec("1 2");
state.numbers.next();
const entries = state.map.keys();
entries.next();

async function check() {
  gate.resolve("resumed");
  await null;
  const { strings, map, doubles } = state;
  return [
    template() === firstTemplate,
    state.account.balance + new Account().balance,
    state.numbers.next().value,
    strings[0].slice(-18) + strings[1].slice(0, 5) + (strings[2] === Symbol.for("shared")) + strings[3],
    [map.get(key), map.get("k39"), map.get(38), entries.next().value, dictionary.k299, "k7" in dictionary],
    [state.weak.get(key), state.reference.deref() === key],
    [new TextDecoder().decode(state.view), detached[0], doubles[0][1] + doubles[1][1999], state.sparse[1e6], [][3]],
    state.pattern.exec("1 2").groups.digit,
    [state.proxy.name, state.bound(3), state.evaluate("hidden"), resumed],
    state.error.stack.replace(/\s+/g, " "),
    state.url.searchParams.get("a"),
  ].join("\n");
}
