// @ts-check
// Prints an expression to a line: some for each function that a realm has, and then the operators. It fails if it
// finds no way to call a function, so a new one is either timed or noticed.

const TYPED_ARRAY = Object.getPrototypeOf(Int8Array);

/** The objects whose functions are called on themselves. */
const NAMESPACES = `globalThis Array ArrayBuffer Atomics BigInt Date Error Iterator JSON Map Math Number Object Promise
  Intl Proxy Reflect RegExp String Symbol Uint8Array Temporal.Now Temporal.Duration Temporal.Instant Temporal.PlainDate
  Temporal.PlainDateTime Temporal.PlainMonthDay Temporal.PlainTime Temporal.PlainYearMonth Temporal.ZonedDateTime`.split(/\s+/);

/** Each prototype, with the receivers for its methods. @type {[object, string[]][]} */
const PROTOTYPES = [
  [Array.prototype, ["ints", "manyInts", "manyWords"]],
  [ArrayBuffer.prototype, ["buffer"]],
  [BigInt.prototype, ["bigint", "longBigint"]],
  [Boolean.prototype, ["(turn > 0)"]],
  [DataView.prototype, ["view"]],
  [Date.prototype, ["date"]],
  [DisposableStack.prototype, ["new DisposableStack()"]],
  [Error.prototype, ["error"]],
  [FinalizationRegistry.prototype, ["registry"]],
  [Function.prototype, ["add"]],
  [Iterator.prototype, ["count()"]],
  [Map.prototype, ["map", "wordMap"]],
  [Number.prototype, ["int", "double"]],
  [Object.prototype, ["object"]],
  [Promise.prototype, ["promise"]],
  [RegExp.prototype, ["pattern"]],
  [Set.prototype, ["set", "wordSet"]],
  [SharedArrayBuffer.prototype, ["sharedBuffer"]],
  [String.prototype, ["word", "text", "wideText"]],
  [Symbol.prototype, ["symbol"]],
  [Intl.Collator.prototype, ["collator"]],
  [Intl.DateTimeFormat.prototype, ["dateFormat"]],
  [Intl.DisplayNames.prototype, ["regionNames"]],
  [Intl.DurationFormat.prototype, ["durationFormat"]],
  [Intl.ListFormat.prototype, ["listFormat"]],
  [Intl.Locale.prototype, ["locale"]],
  [Intl.NumberFormat.prototype, ["priceFormat"]],
  [Intl.PluralRules.prototype, ["pluralRules"]],
  [Intl.RelativeTimeFormat.prototype, ["relativeFormat"]],
  [Intl.Segmenter.prototype, ["segmenter"]],
  [Temporal.Duration.prototype, ["duration"]],
  [Temporal.Instant.prototype, ["instant"]],
  [Temporal.PlainDate.prototype, ["plainDate"]],
  [Temporal.PlainDateTime.prototype, ["plainDateTime"]],
  [Temporal.PlainMonthDay.prototype, ["monthDay"]],
  [Temporal.PlainTime.prototype, ["plainTime"]],
  [Temporal.PlainYearMonth.prototype, ["yearMonth"]],
  [Temporal.ZonedDateTime.prototype, ["zoned"]],
  [TYPED_ARRAY.prototype, ["bytes", "manyFloats"]],
  [Uint8Array.prototype, ["manyBytes"]],
  [WeakMap.prototype, ["weakMap"]],
  [WeakRef.prototype, ["weakRef"]],
  [WeakSet.prototype, ["weakSet"]],
  [AbortController.prototype, ["new AbortController()"]],
  [AbortSignal.prototype, ["signal"]],
  [Blob.prototype, ["blob"]],
  [Crypto.prototype, ["crypto"]],
  [Event.prototype, ["event"]],
  [EventTarget.prototype, ["target"]],
  [FormData.prototype, ["form"]],
  [Headers.prototype, ["fields"]],
  [ReadableStream.prototype, ["new ReadableStream()"]],
  [Request.prototype, ["request"]],
  [Response.prototype, ["response"]],
  [WritableStream.prototype, ["new WritableStream()"]],
];

/**
 * How functions are used. A key has their names, each of which may follow its owner's. `$` stands for the receiver and
 * `@` for the name. A function with no entry gets the first of `GUESSES` that does not throw.
 * @type {Record<string, string[]>}
 */
const USES = {
  "at charAt charCodeAt codePointAt": ["$.@(turn & 7)"],
  "indexOf lastIndexOf includes": ["$.@($[4] + 1)"],
  "String.indexOf String.lastIndexOf String.includes String.startsWith String.endsWith": ["$.@('lazy')"],
  "find findIndex findLast findLastIndex some": ["$.@(never)"],
  "every filter": ["$.@(always)"],
  "forEach map flatMap": ["$.@(same)"],
  "reduce reduceRight": ["$.@(order)"],
  "keys values entries Symbol.iterator": ["for (const item of $.@()) sum++"],
  "slice subarray substring substr": ["$.@(1, $.length - 1)"],
  "sort": ["$.slice().@(order)", "$.slice().@()"],
  "toSorted": ["$.@(order)"],
  "push pop": ["$.push($.pop())"],
  "shift unshift": ["$.unshift($.shift())"],
  "splice toSpliced": ["$.@(2, 2, $[0], $[1])"],
  "fill": ["$.@($[0])"],
  "with": ["$.@(1, $[0])"],
  "copyWithin": ["$.@(0, 2)"],
  "concat": ["$.@($)"],
  "Iterator.concat": ["$.@(ints, set).toArray()"],
  "flat": ["nested.@()"],
  "join": ["$.@('-')"],
  "TypedArray.set": ["$.@($)", "$.@(ints)", "$.@(bytes)"],
  "padStart padEnd": ["$.@(40, '-')"],
  "repeat": ["$.@(3)"],
  "split": ["$.@(' ')", "$.@('')", "$.@(globalPattern)"],
  "replace": ["$.@('o', '0')", "$.@(globalPattern, '[$&]')", "$.@(globalPattern, same)"],
  "replaceAll": ["$.@('o', '0')"],
  "match search": ["$.@(pattern)", "$.@(globalPattern)"],
  "matchAll": ["[...$.@(globalPattern)]"],
  "localeCompare": ["$.@(word)"],
  "exec test Symbol.match Symbol.search Symbol.split Symbol.matchAll": ["$.@(word)", "$.@(wideText)"],
  "Symbol.replace": ["$.@(word, '')"],
  "Number.toString BigInt.toString": ["$.@()", "$.@(16)"],
  "toFixed toPrecision toExponential": ["$.@(2)"],
  "Map.get Map.has Set.has": ["$.@(turn & 7)", "$.@(manyWords[turn & 511])"],
  "Map.set Map.getOrInsert Set.add": ["$.@(turn & 7, turn)"],
  "Map.getOrInsertComputed": ["$.@(turn & 7, same)"],
  "Map.delete": ["$.set(-1, 0).@(-1)"],
  "Set.delete": ["$.add(-1).@(-1)"],
  "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom": ["$.@($)"],
  "WeakMap.get WeakMap.has WeakMap.set WeakMap.delete WeakMap.getOrInsert": ["$.@(object, 1)"],
  "WeakSet.add WeakSet.has WeakSet.delete": ["$.@(object)"],
  "WeakMap.getOrInsertComputed": ["$.@(object, same)"],
  "register unregister": ["($.register(object, 1, object), $.unregister(object))"],
  "Iterator.map Iterator.filter": ["$.@(same).toArray()"],
  "Iterator.flatMap": ["$.@(() => ints).toArray()"],
  "take drop chunks windows": ["$.@(8).toArray()"],
  "call": ["$.@(null, turn, 1)"],
  "Function.apply": ["$.@(null, ints)"],
  "bind": ["$.@(null, 1)", "$.@(null, 1)(turn)"],
  "hasOwnProperty propertyIsEnumerable": ["$.@('name')"],
  "isPrototypeOf": ["$.@(instance)"],
  "__defineGetter__ __defineSetter__": ["$.@('extra', same)"],
  "transfer transferToFixedLength": ["new ArrayBuffer(64).@()"],
  "ArrayBuffer.slice SharedArrayBuffer.slice": ["$.@(8)"],
  "resize grow": ["$.@(64)"],
  "setFromBase64 setFromHex Uint8Array.fromBase64 Uint8Array.fromHex": ["$.@('00ff00ff00ff00ff')"],
  "Date.Symbol.toPrimitive": ["$.@('number')"],
  "Object.keys Object.values Object.entries getOwnPropertyNames getOwnPropertyDescriptors ownKeys": [
    "$.@(object)",
    "$.@(dictionary)",
    "$.@(indexed)",
  ],
  "assign": ["$.@({}, object)", "$.@({}, dictionary)", "$.@({}, indexed)"],
  "freeze seal preventExtensions": ["$.@({ turn })", "$.@([turn, 1])"],
  "create": ["$.@(object)", "$.@(null)"],
  "defineProperty": ["$.@({}, 'a', { value: turn })", "$.@({}, 'a', { get: same, enumerable: true })"],
  "defineProperties": ["$.@({}, { a: { value: turn } })"],
  "setPrototypeOf": ["$.@({ turn }, object)"],
  "fromEntries": ["$.@(pairs)", "$.@(map)"],
  "groupBy": ["$.@(records, (record) => record.ok)"],
  "hasOwn getOwnPropertyDescriptor Reflect.get Reflect.has": ["$.@(object, 'name')"],
  "getPrototypeOf getOwnPropertySymbols isFrozen isSealed isExtensible": ["$.@(object)"],
  "Reflect.set": ["$.@(object, 'id', turn)"],
  "Reflect.apply": ["$.@(add, null, ints)"],
  "construct": ["$.@(Point, ints)"],
  "deleteProperty": ["$.@({ turn, a: 1 }, 'turn')"],
  "Array.from": ["$.@(manyInts)", "$.@(wordSet)", "$.@({ length: 100 }, add)", "$.@(word)"],
  "isArray isView isError": ["$.@(ints)"],
  "JSON.parse": ["$.@(json)", "$.@(longJson)"],
  "stringify": ["$.@(object)", "$.@(records)", "$.@(records, null, 2)", "$.@(manyDoubles)", "$.@(wideText)"],
  "Date.parse": ["$.@('2020-06-17T12:30:15.000Z')"],
  "fromCharCode fromCodePoint": ["$.@(65 + (turn & 15))", "$.@(945, 946, 947)", "$.@.apply(null, manyBytes)"],
  "raw": ["$.@`a${turn}b`"],
  "parseInt parseFloat": ["$.@(decimal)"],
  "asIntN asUintN": ["$.@(64, bigint)"],
  "sumPrecise": ["$.@(manyDoubles)"],
  "max min hypot": ["$.@(turn, double)", "$.@(turn, 5, int)", "$.@(...ints)"],
  "pow atan2 imul": ["$.@(double, 1.5)"],
  "all allSettled any race": ["$.@([promise])"],
  "reject": ["$.@(1).catch(same)"],
  "then catch finally try": ["$.@(same)"],
  "revocable": ["$.@(object, {})"],
  "captureStackTrace": ["$.@({})"],
  "for": ["$.@(word)"],
  "eval": ["$.@('1 + 1')"],
  "escape unescape encodeURI encodeURIComponent decodeURI decodeURIComponent": ["$.@(word)", "$.@(wideText)"],
  "wait waitAsync": ["$.@(sharedInts, 0, 1, 0)"],
  "getCanonicalLocales": ["$.@('EN-us')"],
  "supportedValuesOf": ["$.@('calendar')"],
  "DisplayNames.of": ["$.@('JP')"],
  "DurationFormat.format DurationFormat.formatToParts": ["$.@({ hours: turn & 15, minutes: 5 })"],
  "ListFormat.format ListFormat.formatToParts": ["$.@(words)"],
  "RelativeTimeFormat.format RelativeTimeFormat.formatToParts": ["$.@(turn & 15, 'day')"],
  "formatRange formatRangeToParts selectRange": ["$.@(turn, turn + 1e9)"],
  "segment": ["[...$.@(text)]"],
  "Temporal.Duration.from": ["$.@('P2DT3H30M')", "$.@({ hours: turn & 15 })"],
  "Temporal.Duration.compare": ["$.@(duration, 'P2D')"],
  "compare": ["$.@($.from(timestamp), timestamp)"],
  "fromEpochMilliseconds": ["$.@(turn)"],
  "fromEpochNanoseconds": ["$.@(bigint)"],
  "Duration.with": ["$.@({ hours: 5 })"],
  "PlainTime.with PlainDateTime.with ZonedDateTime.with": ["$.@({ hour: 5 })"],
  "PlainDate.with PlainYearMonth.with PlainMonthDay.with": ["$.@({ monthCode: 'M02' })"],
  "PlainYearMonth.add PlainYearMonth.subtract": ["$.@({ months: 7 })"],
  "Instant.add Instant.subtract": ["$.@({ hours: 7 })"],
  "until since": ["$.@('2031-02-03T04:05+01:00[Europe/Paris]')"],
  "equals": ["$.@($)"],
  "Duration.round Duration.total Instant.round PlainTime.round PlainDateTime.round ZonedDateTime.round": ["$.@('hours')"],
  "withCalendar": ["$.@('hebrew')"],
  "withTimeZone toZonedDateTime toZonedDateTimeISO": ["$.@('Asia/Tokyo')"],
  "getTimeZoneTransition": ["$.@('next')"],
  "addEventListener removeEventListener": ["($.addEventListener('pong', same), $.removeEventListener('pong', same))"],
  "dispatchEvent": ["$.@(event)"],
  "Blob.slice": ["$.@(8)"],
  "getRandomValues": ["$.@(bytes)"],
  "Headers.get Headers.has FormData.get FormData.getAll FormData.has": ["$.@('accept')"],
  "Headers.set FormData.set": ["$.@('accept', word)"],
  "Headers.append Headers.delete FormData.append FormData.delete": ["($.append('extra', word), $.delete('extra'))"],
  "Request.json Response.json": ["new Response(json).@()"],
  "formData": ["new Response(form).@()"],
  "ReadableStream.values Symbol.asyncIterator": ["$.@()"],
  "pipeThrough": ["$.@(new TransformStream())"],
  "pipeTo": ["$.@(new WritableStream())"],
  "PlainYearMonth.toLocaleString PlainMonthDay.toLocaleString": ["$.@('en', { calendar: 'iso8601' })"],
  "PlainYearMonth.toPlainDate PlainMonthDay.toPlainDate": ["$.@({ year: 2024, day: 1 })"],
};

const GUESSES = [
  "$.@()",
  "$.@(double)",
  "$.@(8, 1)",
  "$.@(8, 1n)",
  "$.@(sharedInts, 1, 1, 1)",
  "$.@(symbol)",
  "$.@(same)",
  "$.@(1, same)",
  "$.@(ints)",
  "$.@([ints])",
  "$.@({ ints })",
  "$.@(null)",
  "$.@(duration)",
  "$.@(timestamp)",
];

/** The shell's globals, and the web's functions, most of which have effects. */
const NOT_STANDARD = /^(print|atob|btoa|structuredClone|queueMicrotask|reportError|(set|clear)(Timeout|Interval))$/;

const OPERATORS = `
  ${["+", "-", "*", "/", "%", "**", "&", "<<", ">>>", "<", "==", "==="].map((op) => `int ${op} turn | double ${op} turn`).join(" | ")} |
  ${["+", "-", "*", "/", "%", "&", "<", "==="].map((op) => `bigint ${op} 77n | longBigint ${op} (longBigint >> 900n)`).join(" | ")} |
  -double | ~int | !object | +digits | typeof object | digits == turn | digits * turn | word + turn | word + word |
  word < text | word === words[turn & 7] | \`\${word}: \${turn}\` | \`\${double}\` | text[turn & 511] | wideText[turn & 511] |
  instance instanceof Point | 'id' in object | 'id' in shapes[turn & 15] | (turn & 7) in ints | Point.isPoint(accessors[turn & 15]) |
  shapes[turn & 15].id | shapes[turn & 15].id = turn | accessors[turn & 15].sum | accessors[turn & 15].sum = turn |
  accessors[turn & 15].peek() | dictionary[manyWords[turn & 127]] | dictionary[manyWords[turn & 127]] = turn |
  (dictionary.extra = 1, delete dictionary.extra) | delete { a: turn, b: 2 }.a | indexed[turn & 63] | frozen[turn & 63] |
  sealed[turn & 63] = turn | growable[turn & 63] | growable[turn & 63] = turn | proxy.id | bareProxy.id | bareProxy.id = turn |
  'id' in bareProxy | (() => turn).extra = 1 | ({ ...object }) | ({ ...object, id: turn }) | ({ ...dictionary }) | ({ ...indexed }) |
  ({ [word]: turn }) | (({ id, ...rest }) => rest)(object) | [...manyInts] | [...wordSet] | [...wordMap] | [...text] | [...count()] |
  [...manyBytes] | add(...ints) | (([a, b]) => a + b)(ints) | (([a, b]) => a + b)(set) |
  for (const key in object) sum++ | for (const key in dictionary) sum += dictionary[key] | for (const key in manyInts) sum++ |
  for (const item of text) sum++ | for (const item of count()) sum++ | for (const [key, value] of wordMap) sum += value |
  new Point(turn, 1) | new (class { a = turn })() | new Array(100) | new Map(pairs) | new Set(manyWords) | new WeakMap() |
  new Date(turn) | new Date(2020, 5, turn & 15) | new Error(word) | new RegExp(word) | new Uint8Array(64) | new Float64Array(manyInts) |
  new Float32Array(manyFloats) | new ArrayBuffer(64) | new DataView(buffer) | new Proxy(object, {}) | new Promise(same) |
  collator.compare(word, words[turn & 7]) | dateFormat.format(turn * 1e6) | priceFormat.format(double) |
  double.toLocaleString('de', { maximumFractionDigits: 1 }) | new Intl.DateTimeFormat('en', { month: 'long' }) |
  String(double) | Number(decimal) | BigInt(turn) | BigInt(digits) | Symbol(word) | Boolean(word) | Object(turn) |
  new Event(word) | new Headers({ accept: word, 'x-id': digits }) | new Request('https://example.com/a') | new Response(text) |
  Response.json(object) | new Blob([text, manyBytes]) | AbortSignal.any([signal]) | new TextEncoderStream() |
  crypto.subtle.digest('SHA-256', manyBytes)`;

/** @param {string} expression */
function works(expression) {
  try {
    loopOver(expression)(2);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} owner @param {string} name */
function usesOf(owner, name) {
  const entries = Object.entries(USES).map(([names, uses]) => ({ names: names.split(" "), uses }));
  const find = (/** @type {string} */ wanted) => entries.find(({ names }) => names.includes(wanted))?.uses;
  return find(`${owner}.${name}`) ?? find(name);
}

/** @param {string} owner @param {object} holder @param {string[]} receivers */
function* expressionsFor(owner, holder, receivers) {
  for (const key of Reflect.ownKeys(holder)) {
    const { value, get } = Reflect.getOwnPropertyDescriptor(holder, key) ?? {};
    const name = typeof key === "symbol" ? String(key.description) : key;
    const isMethod = typeof value === "function" && !value.prototype && value !== Proxy;
    const isGetter = get && holder !== globalThis && holder !== Function.prototype && /^[a-z_]\w/.test(name);
    if (!(isMethod || isGetter) || NOT_STANDARD.test(name)) continue;
    // Temporal's only throw.
    if (name === "valueOf" && String(Reflect.get(holder, Symbol.toStringTag)).startsWith("Temporal.")) continue;
    for (const receiver of receivers) {
      const spell = (/** @type {string} */ use) =>
        use.replaceAll(".@", typeof key === "symbol" ? `[${name}]` : `.${name}`).replace(/\$(?![{&])/g, receiver);
      const guesses = GUESSES.slice(value?.length > 0 ? 1 : 0).map(spell);
      const uses = isGetter ? [spell("$.@")] : (usesOf(owner, name)?.map(spell) ?? [guesses.find(works)]);
      for (const use of uses) {
        if (!use || !works(use)) throw new Error(`${owner}'s ${name} needs a use that works, and not ${use}`);
        yield use;
      }
    }
  }
}

/** @type {Set<string>} */
const expressions = new Set();
for (const name of NAMESPACES) {
  for (const expression of expressionsFor(name, eval(name), [name])) expressions.add(expression);
}
for (const [prototype, receivers] of PROTOTYPES) {
  for (const expression of expressionsFor(prototype.constructor.name, prototype, receivers)) expressions.add(expression);
}
for (const expression of OPERATORS.split(/\s\|\s/)) expressions.add(expression.trim());
for (const expression of expressions) print(expression);
