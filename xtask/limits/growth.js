// @ts-check
// Jobs whose time and memory must grow in step with `n`.

/** @template T @param {number} n @param {(index: number) => T} make */
const times = (n, make) => Array.from({ length: n }, (_, index) => make(index));

/** Fills a Map, and then deletes from it and adds to it while iterating. @param {(index: number) => unknown} keyOf */
const churnMap = (keyOf) => (/** @type {number} */ n) => {
  const map = new Map(times(n, (index) => [keyOf(index), index]));
  for (const [key, index] of map) {
    map.delete(key);
    if (index < n) map.set(keyOf(index + n), index + n);
  }
};

/** @param {(index: number) => number} keyOf */
const fillArray = (keyOf) => (/** @type {number} */ n) => {
  const array = [];
  for (let index = 0; index < n; index++) array[keyOf(index)] = index;
  for (const key in array) array[key]++;
};

/** Compiles a function, and runs it until it is hot. @param {string} body */
function heat(body) {
  const compiled = Function("x", body);
  for (let turn = 0; turn < 40; turn++) compiled(turn);
}

/** @type {Record<string, (n: number) => unknown>} */
var cases = {
  "string append"(n) {
    let text = "";
    for (let index = 0; index < n; index++) text += index & 7;
    return text.indexOf("x");
  },
  "string index while appending"(n) {
    let text = "a";
    for (let index = 0; index < n; index++) text += text[index >> 1];
  },
  "shift queue"(n) {
    const queue = times(n, (index) => index);
    for (let index = 0; index < n; index++) queue.push(queue.shift() ?? 0);
    while (queue.length) queue.shift();
  },
  "unshift queue"(n) {
    const queue = [];
    for (let index = 0; index < n; index++) queue.unshift(index);
    for (let index = 0; index < n; index++) queue.unshift(queue.pop());
  },
  "sparse keys": fillArray((index) => (index * 2654435761) % 4294967291),
  "descending keys": fillArray((index) => 1e9 - index),
  "power-of-two keys": fillArray((index) => index * 1024),
  "dictionary with deletes"(n) {
    /** @type {Record<string, number>} */
    const table = {};
    for (let index = 0; index < n; index++) {
      table["k" + index] = index;
      if (index & 1) delete table["k" + (index >> 1)];
    }
    for (const key in table) delete table[key];
  },
  "Map of strings": churnMap((index) => "key" + index),
  "Map of powers of two": churnMap((index) => index * 2 ** 20),
  "Map of doubles": churnMap((index) => index + 0.5),
  "Map of BigInts": churnMap((index) => BigInt(index) << 64n),
  "Map of objects": churnMap(() => ({})),
  "WeakMap chain"(n) {
    const links = new WeakMap();
    let head = {};
    for (let index = 0; index < n; index++) {
      const next = head;
      links.set((head = {}), next);
    }
    for (let link = head; link; ) link = links.get(link);
  },
  "huge function": (n) => heat(times(n, (index) => `if (x & ${index}) x = (x * 3 + ${index}) | 0;`).join("")),
  "huge scope": (n) => heat(times(n, (index) => `let v${index} = x + ${index};`).join("") + "return () => v0"),
  // The stack bounds the depth, so it grows with `n` and the number of repeats does not.
  "nested functions"(n) {
    const depth = Math.ceil(n / 1000);
    for (let turn = 0; turn < 1000; turn++) {
      Function("x", `return ${"(() => ".repeat(depth)}x + ${turn}${")()".repeat(depth)}`)(1);
    }
  },
};
