class Point {
  x = 1;
}
const loop = { name: "it's", "a-b": -0, [Symbol("s")]: 1n, get lazy() {} };
loop.self = [loop];
const error = Object.assign(new TypeError("bad", { cause: 1 }), { stack: "TypeError: bad\n    at f", code: 3 });

for (const value of [
  loop,
  [new Point(), class Corner extends Point {}, async () => {}, Object.create(null)],
  { a: { b: { c: { d: 1 } } } },
  [[1, , , 3], Object.assign(new Array(1e9), { 5: 1 })],
  Array.from({ length: 103 }, (_, index) => index * 7),
  [..."abcdefghijklmnop"].map((letter) => letter.repeat(3)),
  new Map([[{}, new Set([1, "a"])]]),
  [new Uint8Array(2), new ArrayBuffer(3), new Set([1]).values(), new WeakMap(), new Proxy({ a: 1 }, {})],
  [new Date(0), /a/g, new String("ab"), Promise.resolve(4)],
  { error },
  ["one line that is quite long, and a break\nthen another line that is long enough"],
  new URLSearchParams("a=1"),
]) {
  console.log(value);
}
console.group("%s is %d%%", "group", "3", [1]);
console.table([{ a: 1, b: "x" }, { a: 2 }]);
