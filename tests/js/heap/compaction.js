// Cells move while hot code, caches and tables refer to them.

const make = (n) => ({ n, text: "a label that is long enough to be a rope " + n, list: [n], next: () => n + 1 });
let kept = Array.from({ length: 4000 }, (_, n) => make(n));
const ranks = new Map();
const weak = new WeakMap();
const bytes = new Uint8Array(16);

for (let round = 0; round < 4; round++) {
  kept = kept.filter((_, index) => index % 3 === 0);
  ranks.clear();
  kept.forEach((item, rank) => ranks.set(item, rank));
  weak.set(kept[1], make(round));
  kept[2].tail = kept[2].text.slice(10);
  $jit.compact();
  kept.forEach((item, rank) => {
    assertEq(item.text.slice(41), String(item.list[0]));
    assertDeepEq([item.next(), ranks.get(item)], [item.n + 1, rank]);
    bytes[round] = round + 1;
  });
  assertEq(weak.get(kept[1]).next(), round + 1);
  assert(kept[2].text.endsWith(kept[2].tail));
}
assertEq(new DataView(bytes.buffer).getUint32(0), 0x01020304);
