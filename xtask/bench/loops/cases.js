// One small loop for each feature that today's code leans on: a map of where the cliffs are.

const numbers = Array.from({ length: 32 }, (_, index) => (index * 37) % 101);
const words = numbers.map((number) => "word" + number.toString(36));
const records = numbers.map((id, index) => ({ id, name: words[index], ok: id % 2 === 0, score: id / 8, tags: ["a"] }));
const lines = words.map((word, index) => `  Hello, <${word}> & ${index} friends  `);

loop("for-of-array", () => (turn) => {
  for (const number of numbers) turn += number;
  return turn;
});
loop("for-of-entries", () => (turn) => {
  for (const [index, number] of numbers.entries()) turn += index ^ number;
  return turn;
});
loop("for-of-map", () => {
  const map = new Map(numbers.entries());
  return (turn) => {
    for (const [key, value] of map) turn += key ^ value;
    return turn;
  };
});
loop("for-of-set", () => {
  const set = new Set(numbers);
  return (turn) => {
    for (const number of set) turn += number;
    return turn;
  };
});
loop("for-of-string", () => (turn) => {
  for (const letter of lines[turn & 31]) if (letter === "e") turn++;
  return turn;
});
loop("for-in", () => (turn) => {
  const record = /** @type {Record<string, unknown>} */ (records[turn & 31]);
  for (const key in record) if (record[key]) turn += key.length;
  return turn;
});
loop("destructuring", () => {
  /** @param {number} number */
  const divide = (number) => [number >> 3, number & 7];
  return (turn) => {
    const [high, low] = divide(turn);
    const { id, name } = records[low];
    return high + id + name.length;
  };
});
loop("spread-array", () => (turn) => [turn, ...numbers, turn][turn & 31]);
loop("spread-rest", () => {
  /** @type {(a: number, b: number, c: number) => number} */
  const add = (a, b, c) => a + b + c;
  /** @param {[number, number, number]} rest */
  const forward = (...rest) => add(...rest);
  return (turn) => forward(turn, 1, 2);
});
loop("object-spread", () => (turn) => ({ ...records[turn & 31], id: turn, extra: 1 }).name.length);
loop("object-merge", () => (turn) => ({ kind: 1, ...records[turn & 31], ...records[turn & 7] }).id);
loop("object-rest", () => (turn) => {
  const { id, ok, ...rest } = records[turn & 31];
  return ok ? id : rest.name.length;
});
loop("object-keys", () => (turn) => Object.keys(records[turn & 31])[turn & 3].length);
loop("object-entries", () => (turn) => Object.entries(records[turn & 31])[turn & 3][0].length);
loop("object-assign", () => (turn) => Object.assign({}, records[turn & 31], { id: turn }).id);
loop("class-members", () => {
  class Base {
    size = 1;
    area() {
      return this.size;
    }
  }
  class Box extends Base {
    #depth = 2;
    /** @param {number} depth */
    constructor(depth) {
      super();
      this.#depth += depth;
    }
    area() {
      return super.area() * this.#depth;
    }
  }
  return (turn) => new Box(turn).area();
});
loop("map-filter-reduce", () => (turn) =>
  numbers
    .map((number) => number + turn)
    .filter((number) => number % 2 === 0)
    .reduce((sum, number) => sum + number, 0),
);
loop("array-methods", () => (turn) => numbers.slice(turn & 15).concat(numbers).indexOf(turn & 63));
loop("sort-numbers", () => (turn) => numbers.slice().sort((a, b) => a - b)[turn & 31]);
loop("sort-strings", () => (turn) => words.slice().sort()[turn & 31].length);
loop("map-lookup", () => {
  const map = new Map(words.map((word, index) => [word, index]));
  return (turn) => (map.get(words[turn & 31]) ?? 0) + (map.has(lines[turn & 31]) ? 1 : 0);
});
loop("map-build", () => (turn) => {
  const map = new Map();
  for (const record of records) map.set(record, turn);
  return map.size;
});
loop("set-build", () => (turn) => new Set(numbers).add(turn).size);
loop("bigint", () => (turn) => Number(BigInt.asUintN(64, BigInt(turn) * 6364136223846793005n + 1n) >> 40n));
loop("generator", () => {
  /** @param {number} end */
  function* upTo(end) {
    for (let number = 0; number < end; number++) yield number;
  }
  return (turn) => {
    for (const number of upTo(16)) turn += number;
    return turn;
  };
});
loop("json-parse", () => {
  const texts = records.map((_, index) => JSON.stringify(records.slice(index & 15, 20)));
  return (turn) => JSON.parse(texts[turn & 31]).length;
});
loop("json-stringify", () => (turn) => JSON.stringify(records.slice(turn & 15, 20)).length);
loop("number-to-string", () => (turn) => String(turn * 7919).length + String(turn / 7).length + turn.toFixed(2).length);
loop("concatenation", () => (turn) => {
  let text = "";
  for (const word of words) text += word + ", ";
  return text.charCodeAt(turn & 63);
});
loop("template", () => (turn) => `<li id="${turn}">${words[turn & 31]}</li>`.charCodeAt(turn & 15));
loop("string-search", () => (turn) => {
  const line = lines[turn & 31];
  return line.indexOf("friends") + (line.startsWith("  He") ? 1 : 0) + (line.includes("&") ? 1 : 0);
});
loop("string-slice", () => (turn) => lines[turn & 31].trim().slice(2, 14).toLowerCase().charCodeAt(turn & 7));
loop("split-join", () => (turn) => lines[turn & 31].split(" ").join("_").length);
loop("regexp-replace", () => (turn) => lines[turn & 31].replace(/[<>&]/g, "_").length);
loop("regexp-exec", () => (turn) => /<(\w+)> & (\d+)/.exec(lines[turn & 31])?.[2].length ?? 0);
loop("closure-creation", () => {
  /** @type {(() => number)[]} */
  const kept = [];
  return (turn) => (kept[turn & 31] = () => turn + 1)();
});
loop("closure-depth", () => {
  /** @type {(a: number) => (b: number) => (c: number) => Body} */
  const nest = (a) => (b) => (c) => (turn) => a + b + c + turn;
  const bodies = numbers.map((number) => nest(number)(2)(3));
  return (turn) => bodies[turn & 31](turn);
});
loop("closure-past-eval", () => {
  const base = numbers[3];
  return (function () {
    eval("");
    return (turn) => base + turn;
  })();
});
