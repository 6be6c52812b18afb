// Every built-in and operator, crossed with inputs that are large or slow to convert.
//
// `makeCases(roots, size)` finds the functions by walking from `roots`, so a new built-in needs no line here. A
// new class needs a line in `makeInputs` if its instances can be large, and one in `makeSamples` if `new` with no
// arguments cannot make one. A string has `size` code units, a buffer twice as many bytes, and the rest
// are scaled to fill about the same share of a heap.
'use strict';

/** @typedef {{ name: string, get: () => unknown, check: () => void }} Input */
/** @typedef {{ name: string, owner: object, call: (receiver: any, args: any[]) => unknown }} Subject */
/** @typedef {{ name: string, input: string, prepare: () => () => unknown, repeat: () => never, check: () => void }} Case */

/** @param {number} size @returns {Input[]} */
function makeInputs(size) {
  const [elements, entries] = [size >> 2, size >> 5];
  const flat = (/** @type {string} */ text) => (text.charCodeAt(0), text);
  const repeated = (/** @type {string} */ piece, length = size) => flat(piece.repeat(length / piece.length));
  const filled = (/** @type {any} */ target, /** @type {number} */ count, /** @type {Function} */ add) => {
    for (let index = 0; index < count; index++) add(target, index);
    return target;
  };
  const list = (/** @type {number} */ count, /** @type {Function} */ item) =>
    filled([], count, (array, index) => array.push(item(index)));
  const scattered = (/** @type {number} */ index) => Math.imul(index, 0x9e3779b1) >> 4;
  const digits = repeated('0', Math.min(size, 1 << 17));

  // What is made once, and again only after a case has changed it.
  const kept = {
    letters: () => repeated('aB'),
    'wide letters': () => repeated('\u0391\u03b2', size / 2),
    accents: () => repeated('\xe9'),
    surrogates: () => repeated('\ud83d', size / 2),
    digits: () => repeated('1'),
    zeros: () => repeated('0'),
    spaces: () => repeated(' '),
    escapes: () => repeated('%41$&"\n'),
    'quoted text': () => flat(`"${'a'.repeat(size - 2)}"`),
    'JSON array': () => flat(`[${'1,'.repeat(elements)}1]`),
    address: () => flat(`http://${'A'.repeat(size / 4)}/${'b/'.repeat(size / 8)}?${'c=d&'.repeat(entries)}`),
    symbol: () => Symbol(repeated('s')),
    BigInt: () => (1n << BigInt(size >> 5)) - 1n,
    integers: () => list(elements, scattered),
    doubles: () => list(elements, index => scattered(index) + 0.5),
    holes: () => filled([], elements, (array, index) => (array[index] = 0, index % 2 && delete array[index])),
    pairs: () => list(entries, index => [index, index]),
    'digit strings': () => list(Math.min(entries, 2e5), () => digits),
    'sparse array': () => filled([], entries, (array, index) => (array[index * 64 + 2048] = index)),
    'array-like': () => ({ length: 2 ** 53 - 1 }),
    bytes: () => new Uint8Array(size * 2).fill(65),
    floats: () => filled(new Float64Array(elements), elements, (array, index) => (array[index] = scattered(index))),
    buffer: () => new ArrayBuffer(size * 2, { maxByteLength: size * 3 }),
    'shared buffer': () => new SharedArrayBuffer(size * 2),
    Map: () => filled(new Map(), entries, (map, index) => map.set(index, index)),
    Set: () => filled(new Set(), entries, (set, index) => set.add(index)),
    dictionary: () => filled({}, entries, (object, index) => (object[`k${index}`] = index)),
    heir: () => list(entries / 16, Object).reduce(parent => Object.create(parent), {}),
    tuple: () => Tuple.from(list(entries, scattered)),
    record: () => Record(filled({}, entries / 2, (object, index) => (object[`k${index}`] = index))),
    error: () => Object.assign(new Error(repeated('m', size / 4)), { name: repeated('n', size / 4) }),
    'named function': () => Object.defineProperty(function () {}, 'name', { value: repeated('n') }),
    pattern: () => new RegExp('a'.repeat(entries)),
    URL: () => new URL(`http://a/${'b'.repeat(size / 4)}?${'c'.repeat(size / 4)}`),
    query: () => new URLSearchParams('a=b&'.repeat(entries)),
    Blob: () => new Blob([new Uint8Array(size * 2).fill(65)]),
    Headers: () => filled(new Headers(), entries / 4, (headers, index) => headers.set(`h${scattered(index)}`, 'a')),
    form: () => filled(new FormData(), entries / 2, form => form.append('a', 'b')),
  };
  // What being used changes, and is quick to make.
  const fresh = {
    rope: () => 'ab'.repeat(size / 2),
    'wide rope': () => 'a'.repeat(size / 2) + '\u03b1',
    Response: () => new Response('ab'.repeat(size / 2), { headers: { 'content-type': 'multipart/form-data; boundary=a' } }),
    iterator: () => Array.prototype.keys.call({ length: 2 ** 40 }),
  };

  const describe = (/** @type {any} */ value) => {
    if (Object(value) !== value) return '';
    const count = value.length ?? value.size ?? value.byteLength;
    const items = [value[0], value[1], value[2], value[count - 2], value[count - 1], value.k0];
    const marks = [Object.isExtensible(value), value.constructor?.name, value.pathname?.length, value.search?.length];
    return [count, ...items.map(item => (typeof item === 'number' ? item : typeof item)), ...marks].join();
  };
  const keep = (/** @type {[string, () => unknown]} */ [name, make]) => {
    let value, description;
    const get = () => {
      if (value === undefined) description = describe(value = make());
      return value;
    };
    const check = () => {
      if (value !== undefined && describe(value) !== description) value = undefined;
    };
    return { name, get, check };
  };
  return [...Object.entries(kept).map(keep), ...Object.entries(fresh).map(([name, get]) => ({ name, get, check() {} }))];
}

/** Small instances, for the methods that are given a large argument. @returns {(() => unknown)[]} */
function makeSamples() {
  const bytes = () => new ArrayBuffer(16, { maxByteLength: 2 ** 30 });
  return [
    () => 'a1 b', () => 1.5, () => 1n, () => true, () => Symbol(), () => [3, 1, 2], () => /(a)|1$/g, () => Tuple(1, 2),
    () => function () {}, () => new Uint8Array(16), () => new DataView(bytes()), bytes, () => new WeakRef({}),
    () => Promise.resolve(), () => new URL('http://a/b'), () => new FinalizationRegistry(Object),
    () => new SharedArrayBuffer(8, { maxByteLength: 16 }), () => new Map([[1, 1]]), () => new Set([1]),
    () => [1].values(), () => 'a'[Symbol.iterator](), () => new Map().keys(), () => new Set().keys(),
    () => 'a'.matchAll(/a/g), () => [1].values().drop(0), () => Iterator.from({ next: () => ({ done: true }) }),
    () => (function* () {})(), () => (async function* () {})(), () => new URLSearchParams().keys(),
    () => new Intl.Locale('en'), () => new Intl.DisplayNames('en', { type: 'language' }),
    () => new Intl.Segmenter().segment('a b'), () => new Intl.Segmenter().segment('a b')[Symbol.iterator](),
    ...makeWebSamples(),
    ...Object.getOwnPropertyNames(globalThis.Temporal ?? {}).filter(name => name !== 'Now').map(name => () =>
      Temporal[name].from(name === 'Duration' ? 'PT1H' : '2020-06-17T12:30+02:00[Europe/Paris]')),
  ];
}

/** A class comes before those that extend it. @returns {(() => unknown)[]} */
function makeWebSamples() {
  const controllerOf = (/** @type {any} */ Stream, /** @type {object} */ options = {}) => {
    let controller;
    new Stream({ ...options, start: (/** @type {unknown} */ given) => void (controller = given) });
    return controller;
  };
  return [
    () => new Event('a'), () => new CustomEvent('a'), () => new MessageEvent('a'), () => new EventTarget(),
    () => new AbortController().signal, () => new MessageChannel().port1, () => new Blob(['a']), () => new File(['a'], 'b'),
    () => new Request('http://a/'), () => new Headers().keys(), () => new FormData().keys(), () => crypto, () => crypto.subtle,
    () => new ReadableStream().getReader(), () => new ReadableStream({ type: 'bytes' }).getReader({ mode: 'byob' }),
    () => new ReadableStream().values(), () => new WritableStream().getWriter(), () => controllerOf(ReadableStream),
    () => controllerOf(ReadableStream, { type: 'bytes' }), () => controllerOf(WritableStream), () => controllerOf(TransformStream),
  ];
}

/** What takes a large input only after the right name or key, or in a job. */
const WEB_USES = [
  "crypto.subtle.digest('SHA-512', a)", "new Blob([a, b], { endings: 'native' })", "new Headers({ [a]: b })",
  "crypto.subtle.importKey('raw', a, { name: 'HMAC', hash: 'SHA-1' }, true, ['sign']).then(key => crypto.subtle.sign('HMAC', key, b))",
  "crypto.subtle.importKey('jwk', { kty: 'oct', k: a }, { name: 'HMAC', hash: 'SHA-1' }, true, ['sign'])",
  "new Response(a, { headers: { 'content-type': b } }).blob()",
  "new Response(a, { headers: { 'content-type': 'application/x-www-form-urlencoded' } }).formData()",
  ...['TextEncoderStream()', 'TextDecoderStream()', "CompressionStream('gzip')", "DecompressionStream('deflate-raw')"]
    .map(stream => `ReadableStream.from([a]).pipeThrough(new ${stream}).pipeTo(new WritableStream())`),
];

const OPERATORS = [
  ...'+ - * / % ** & | ^ << >> >>> == === < >= in instanceof'.split(' ').map(operator => `a ${operator} b`),
  ...'+ - ~ ! ++'.split(' ').map(operator => `${operator}a`),
  'a[b]', 'a[b] = b', 'a[0] = 0.5', 'a[0] = {}', 'a[a.length] = 0', 'a.length = 0', 'delete a[b]', 'a.b()', '`${a}${b}`',
  '[...a]', '[0.5, {}, ...a]', '({ ...a })', '({ [a]: b })', '({ [a]() {} })', '(class { static [a] })',
  '(class extends a {})', 'Math.max(...a)', 'String.fromCharCode(...a)', 'new Array(...a)', '[, ...b] = a',
  '({ k0: b, ...b } = a)', 'for (b in a) break', 'for (b of a) break', 'for (b in Object.create(a)) break',
  'switch (a) { case b: }', '#[a, b]', '#[...a]', '#{ [a]: b }', '#{ ...a, k0: b }', 'eval(a)', 'import(a).catch(Object)',
  'new Error(a).stack', 'with (a) b',
];

/** @param {object[]} roots @returns {Subject[]} */
function findSubjects(roots) {
  /** @type {Subject[]} */
  const subjects = [];
  // Some globals are accessors until they are first read.
  for (const key of Reflect.ownKeys(roots[0])) Reflect.get(roots[0], key);
  const seen = new Set();
  /** @type {[string, any, object][]} */
  const pending = [['', roots[0], roots[0]]];
  const drain = () => {
    for (let next; (next = pending.shift()); ) {
      const [name, value, owner] = next;
      if (Object(value) !== value || seen.has(value)) continue;
      seen.add(value);
      if (typeof value === 'function') {
        subjects.push({ name, owner, call: (receiver, args) => Reflect.apply(value, receiver, args) });
        if (value.prototype) subjects.push({ name: `new ${name}`, owner, call: (_, args) => Reflect.construct(value, args) });
      }
      for (const key of Reflect.ownKeys(value)) {
        const path = typeof key === 'symbol' ? `${name}[${key.description}]` : `${name}${name && '.'}${key}`;
        const own = Reflect.getOwnPropertyDescriptor(value, key);
        pending.push([path, own.value, value], [`get ${path}`, own.get, value], [`set ${path}`, own.set, value]);
      }
    }
  };
  drain();
  for (const root of roots) {
    pending.push([`%${root[Symbol.toStringTag] ?? root.name ?? root.constructor.name}%`, root, root]);
    drain();
  }
  for (const code of [...OPERATORS, ...WEB_USES]) {
    const operator = new Function('a', 'b', code);
    subjects.push({ name: code, owner: OPERATORS, call: (_, [a, b]) => operator(a, b) });
  }
  return subjects;
}

/**
 * @param {object[]} roots The first is the global object of a realm that no script has touched.
 * @param {number} size
 * @returns {{ subject: string, cases: () => Case[] }[]}
 */
function makeCases(roots, size) {
  const samples = makeSamples();
  const subjects = findSubjects([...roots, ...samples.map(make => Object.getPrototypeOf(make()))]);
  const inputs = makeInputs(size);
  // Most functions would spend their time joining an array, which `join` itself covers.
  for (const { prototype } of [Array, Object.getPrototypeOf(Int8Array)]) {
    Object.defineProperty(prototype, Symbol.toPrimitive, { value: () => '1' });
  }

  const small = (/** @type {string} */ name, /** @type {() => unknown} */ get) => ({ name, get, check() {} });
  const [one, text, object, callback] =
    [small('1', () => 1), small("'1'", () => '1'), small('{}', () => ({})), small('Object', () => Object)];
  const receiverFor = (/** @type {any} */ owner) => {
    const heirs = samples.filter(make => Object.prototype.isPrototypeOf.call(owner, Object(make())));
    const isPrototype = Object.hasOwn(owner, 'constructor') && owner.constructor.prototype === owner;
    const construct = () => {
      try {
        return new owner.constructor();
      } catch {
        return owner;
      }
    };
    return small('this', owner === Object.prototype ? () => ({}) : heirs[0] ?? (isPrototype ? construct : () => owner));
  };

  const casesOf = (/** @type {Subject} */ { name, owner, call }) => {
    const usual = receiverFor(owner);
    const isMethod = usual.get() !== owner;
    return inputs.flatMap(large => {
      const lists = [[usual, large], [usual, large, large], [usual, text, large], [usual, object, large]];
      lists.push([usual, large, one], [usual, large, callback], [usual, one, one, large]);
      if (isMethod) lists.push([large], [large, one], [large, text, object], [large, callback], [large, large, large]);
      return lists.map(list => {
        const prepare = () => {
          const [receiver, ...args] = list.map(input => input.get());
          return () => call(receiver, args);
        };
        const repeat = () => {
          for (const results = []; ; ) {
            try {
              results.push(prepare()());
            } catch (error) {
              results.push(error);
            }
          }
        };
        const shown = `${name} <- ${list.map(input => input.name).join(', ')}`;
        return { name: shown, input: large.name, prepare, repeat, check: large.check };
      });
    });
  };
  return subjects.map(subject => ({ subject: subject.name, cases: () => casesOf(subject) }));
}
