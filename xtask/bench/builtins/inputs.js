// @ts-check
// What the expressions work on. Each input is made only if an expression names it.

const LARGE = 1000;

/** @template T @param {number} length @param {(index: number) => T} item */
function listOf(length, item) {
  const list = [];
  for (let index = 0; index < length; index++) list.push(item(index));
  return list;
}

/** @param {number} index */
const scattered = (index) => (index * 7919) % 1009;
/** @param {number} index */
const wordAt = (index) => "word" + scattered(index).toString(36);
/** @param {number} index */
const recordAt = (index) => ({ id: index, name: wordAt(index), ok: index % 2 === 0, score: index / 8, tags: ["a"] });
/** @param {number} length @param {(index: number) => PropertyKey} key */
const tableOf = (length, key) => Object.fromEntries(listOf(length, (index) => [key(index), index]));
/** A flat string. @param {string} piece @param {number} count */
const repeated = (piece, count) => listOf(count, () => piece).join("");

const TIMESTAMP = "2020-06-17T12:30:15+02:00[Europe/Paris]";
/** @param {string} type */
const temporal = (type) => Temporal[type].from(TIMESTAMP);

class Point {
  #secret = 1;
  constructor(x = 1, y = 2) {
    this.x = x;
    this.y = y;
  }
  get sum() {
    return this.x + this.y;
  }
  set sum(value) {
    this.x = value - this.y;
  }
  /** @param {object} other */
  static isPoint(other) {
    return #secret in other;
  }
  peek() {
    return this.#secret;
  }
}

/** @type {Record<string, () => unknown>} */
const INPUTS = {
  int: () => 1234,
  double: () => 1234.5678,
  digits: () => "1234",
  decimal: () => "1234.5678",
  bigint: () => 123456789n,
  longBigint: () => 7n ** 700n,
  word: () => repeated("Hello, ", 1) + "World",
  text: () => repeated(" The quick brown fox, 42 times. ", 32),
  wideText: () => repeated(" Η γρήγορη καφέ αλεπού, 42 fox. ", 32),
  symbol: () => Symbol("name"),
  ints: () => listOf(8, scattered),
  manyInts: () => listOf(LARGE, scattered),
  manyDoubles: () => listOf(LARGE, (index) => scattered(index) + 0.5),
  words: () => listOf(8, wordAt),
  manyWords: () => listOf(LARGE, wordAt),
  records: () => listOf(100, recordAt),
  nested: () => listOf(100, (index) => [index, index + 1]),
  pairs: () => listOf(8, (index) => [wordAt(index), index]),
  frozen: () => Object.freeze(listOf(100, scattered)),
  sealed: () => Object.seal(listOf(100, scattered)),
  object: () => recordAt(3),
  instance: () => new Point(),
  dictionary: () => tableOf(200, wordAt),
  indexed: () => tableOf(100, (index) => index),
  shapes: () => listOf(16, (index) => ({ [wordAt(index)]: 0, id: index })),
  accessors: () => listOf(16, () => new (class extends Point {})()),
  proxy: () => new Proxy(recordAt(3), { get: (target, key) => Reflect.get(target, key) }),
  bareProxy: () => new Proxy(recordAt(3), {}),
  json: () => JSON.stringify(recordAt(3)),
  longJson: () => JSON.stringify(listOf(100, recordAt)),
  map: () => new Map(listOf(8, (index) => [index, index])),
  wordMap: () => new Map(listOf(LARGE, (index) => [wordAt(index), index])),
  set: () => new Set(listOf(8, (index) => index)),
  wordSet: () => new Set(listOf(LARGE, wordAt)),
  weakMap: () => new WeakMap(),
  weakSet: () => new WeakSet(),
  weakRef: () => new WeakRef(globalThis),
  registry: () => new FinalizationRegistry(() => {}),
  bytes: () => new Uint8Array(listOf(16, scattered)),
  manyBytes: () => new Uint8Array(listOf(LARGE, scattered)),
  manyFloats: () => new Float64Array(listOf(LARGE, scattered)),
  growable: () => new Int32Array(new ArrayBuffer(400, { maxByteLength: 800 })),
  sharedInts: () => new Int32Array(new SharedArrayBuffer(64)),
  buffer: () => new ArrayBuffer(64, { maxByteLength: 128 }),
  sharedBuffer: () => new SharedArrayBuffer(64, { maxByteLength: 128 }),
  view: () => new DataView(new ArrayBuffer(64)),
  date: () => new Date(2020, 5, 17, 12, 30, 15),
  instant: () => temporal("Instant"),
  zoned: () => temporal("ZonedDateTime"),
  plainDate: () => temporal("PlainDate"),
  plainTime: () => temporal("PlainTime"),
  plainDateTime: () => temporal("PlainDateTime"),
  yearMonth: () => temporal("PlainYearMonth"),
  monthDay: () => temporal("PlainMonthDay"),
  duration: () => Temporal.Duration.from("P2DT3H30M"),
  timestamp: () => TIMESTAMP,
  collator: () => new Intl.Collator("de", { numeric: true }),
  dateFormat: () => new Intl.DateTimeFormat("de", { dateStyle: "long", timeStyle: "short" }),
  regionNames: () => new Intl.DisplayNames("de", { type: "region" }),
  durationFormat: () => new Intl.DurationFormat("de"),
  listFormat: () => new Intl.ListFormat("de"),
  locale: () => new Intl.Locale("de-CH"),
  priceFormat: () => new Intl.NumberFormat("de", { style: "currency", currency: "EUR" }),
  pluralRules: () => new Intl.PluralRules("pl"),
  relativeFormat: () => new Intl.RelativeTimeFormat("de"),
  segmenter: () => new Intl.Segmenter("de", { granularity: "word" }),
  target: () => {
    const listened = new EventTarget();
    listened.addEventListener("ping", () => {});
    return listened;
  },
  event: () => new Event("ping"),
  signal: () => new AbortController().signal,
  fields: () => new Headers({ accept: "*/*", "content-type": "text/plain", "x-id": "1" }),
  form: () => {
    const filled = new FormData();
    for (const name of ["accept", "id", "name"]) filled.append(name, "1");
    return filled;
  },
  blob: () => new Blob([new Uint8Array(LARGE)]),
  request: () => new Request("https://example.com/a?b=c"),
  response: () => new Response(null, { status: 204 }),
  pattern: () => /(\w+), (\d+|W)/,
  globalPattern: () => /o\w?/g,
  error: () => new Error("failed"),
  promise: () => Promise.resolve(1),
  add: () => (/** @type {number} */ a, /** @type {number} */ b) => a + b,
  same: () => (/** @type {unknown} */ value) => value,
  never: () => (/** @type {unknown} */ value) => value === null,
  always: () => (/** @type {unknown} */ value) => value !== null,
  order: () => (/** @type {number} */ a, /** @type {number} */ b) => (a < b ? -1 : +(a > b)),
  count: () =>
    function* () {
      for (let index = 0; index < 16; index++) yield index;
    },
};

/**
 * A function that evaluates an expression a number of times. Each input is read from an array, so that it is no
 * constant, and each result is kept, so that it must be made.
 * @param {string} expression
 * @returns {(turns: number) => void}
 */
function loopOver(expression) {
  const names = Object.keys(INPUTS).filter((name) => new RegExp(`(?<![.\\w]|\\.\\.\\w)${name}\\b|\\.\\.\\.${name}\\b`).test(expression));
  const inputs = listOf(2, () => names.map((name) => INPUTS[name]()));
  const reads = names.map((name, index) => `let ${name} = $inputs[turn & 1][${index}];`).join("");
  const body = expression.startsWith("for ") ? `let sum = 0; ${expression}; $kept[0] = sum` : `$kept[0] = (${expression})`;
  const loop = `return (turns) => { for (let turn = 0; turn < turns; turn++) { ${reads} ${body} } }`;
  return new Function("$inputs", "$kept", loop)(inputs, [null]);
}
