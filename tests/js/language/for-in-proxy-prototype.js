// A proxy can name as its prototype an object with elements, which nothing else marks as a prototype. That no
// ordinary prototype has elements must stay true throughout this file.

function keysOf(object) {
  const keys = [];
  for (const key in object) keys.push(key);
  return keys.join();
}

const parents = [[9], { 0: 9 }, new Uint8Array(1), new String("a"), (function () { return arguments; })(9)];
for (let round = 0; round < 20; round++) {
  for (const parent of parents) {
    const proxy = (target) => new Proxy(target, { getPrototypeOf: () => parent });
    assertEq(keysOf(proxy([1, 2, 3])), "0,1,2");
    assertEq(keysOf(proxy({ p: 1 })), "p,0");
    assertEq(keysOf(proxy(Object.defineProperty({}, 0, { value: 1 }))), "");
  }
}
