// modes: interp gc-stress
// Damaged text given to each parser is read consistently, or refused with the right error.
// An argument after the file's name sets the number of rounds.

const random = seeded(3);
const rounds = Number(scriptArgs[0] ?? 5000);
const pick = (list) => list[random(list.length)];
const ODD = ["\0", "\n", "\u2028", "\ud800", "\u{1d4b3}", "\ufeff", "\\", "\\u{", "9".repeat(25), "-", "0", "*/", "<!--"];

/** Tries `check` on samples whose tokens have been dropped, repeated and swapped. Some must be accepted. */
function fuzz(samples, check) {
  const split = samples.map((sample) => sample.match(/\w+|=>|\.\.\.|[^]/g));
  const all = split.flat();
  let accepted = 0;
  for (let round = 0; round < rounds; round++) {
    const tokens = [...pick(split)];
    for (let edits = 1 + random(3); edits > 0; edits--) {
      const added = [[], [pick(all)], [pick(all)], [pick(ODD)], all.slice(random(all.length)).slice(0, 5)];
      tokens.splice(random(tokens.length + 1), random(3), ...pick(added));
    }
    const text = tokens.join("");
    try {
      accepted += check(text) !== false;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw new Error(`${show(text)}: ${error}`);
    }
  }
  assert(accepted > rounds / 100 && accepted < rounds);
}

/** For what must not fail once the text has been accepted, not even with a SyntaxError. */
function surely(body) {
  try {
    body();
  } catch (error) {
    throw new Error(String(error));
  }
}

fuzz(
  [
    "var {a, b: [c = 1, ...d], ...e} = x; let f = (g, {h} = {}) => g?.[h] ?? `a${b}c`;",
    "class A extends B { static #a = 1; get #b() { return super.c } static { this.d } constructor() { super() } }",
    "async function* f(a = () => a) { for await (const x of y) yield* await x; using z = w; }",
    "a: for (let i = 0; i < 1_0n; i++) { try { continue a } catch ({e}) { break } finally { () => i } }",
    "switch (a) { case /[/]a/u: function f() {} default: let b = new.target } with (a) eval(arguments)",
    "'use strict'; ({ a, get b() {}, async *[c]() {}, __proto__: d, ...e }); [a.b, ...c] = d **= -1e3",
    "if (a) b\nelse do c\nwhile (d) /* e */ delete import(f).g; for (var h in i) j`\\u`; async k => await k",
  ],
  (text) => {
    // Calling it compiles what had only been checked, and runs none of it.
    const lazy = Function(`return function () { if (this !== 0) return;\n${Function(text) && text}\n}`)();
    surely(lazy);
  },
);

fuzz(['{"a":[1,-2.5e+3,true,null],"b\\u00e9\\n":{"__proto__":"\\ud83d"}}', '[[],{},"",0.1,{"1":2,"1":3}]'], (text) => {
  const value = JSON.parse(text);
  surely(() => {
    const canonical = JSON.stringify(value);
    assertEq(JSON.stringify(JSON.parse(canonical)), canonical);
    assertEq(JSON.stringify(JSON.parse(text, (key, item) => item)), canonical);
    if (!text.includes("__proto__")) assertEq(JSON.stringify(eval(`(${text})`)), canonical);
  });
});

fuzz(
  ["^(?<n>a|b{1,3}?)\\k<n>\\1(?=c)(?<!d)$", "[^\\d-x\\b]\\p{Lu}\\u{61}\\cA\\07(?i:k)+", "[[a-c]--[b]][\\q{ab|c}&&\\w].*\\B"],
  (text) => {
    const pattern = new RegExp(text, pick(["", "i", "u", "v", "iv", "dms"]));
    const input = "aab\u212aA\x01\u{1d4b3}ck";
    surely(() => assertDeepEq(eval(String(pattern)).exec(input), pattern.exec(input)));
  },
);

fuzz(
  ["2024-02-29T23:59:59.999+05:30", "-271821-04-20T00:00:00Z", "Tue, 5 Mar 2024 1:02:03 PM GMT-0800 (PST)", "3/5/24 10:00"],
  (text) => {
    const time = Date.parse(text);
    assertEq(new Date(text).getTime(), time);
    if (Number.isNaN(time)) return false;
    assertEq(Date.parse(new Date(time).toISOString()), time);
  },
);
