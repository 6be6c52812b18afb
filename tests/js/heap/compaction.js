// Cells move while hot code, caches and tables refer to them.

const make = (n) => ({ n, text: "a label that is long enough to be a rope " + n, list: [n], next: () => n + 1 });
let kept = [];
const ranks = new Map();
const weak = new WeakMap();
const bytes = new Uint8Array(16);

let tier;
const rankOf = (item) => ((tier = $jit.tier()), ranks.get(item));

for (let round = 0; round < 4; round++) {
  // Only sparse arenas are emptied.
  const made = Array.from({ length: 4000 }, (_, n) => make(n));
  const all = kept.concat(made);
  kept = all.filter((_, index) => index % 8 === 0);
  // A stale word on a stack may keep these arrays, which must then keep nothing.
  made.fill(null);
  all.fill(null);
  ranks.clear();
  kept.forEach((item, rank) => ranks.set(item, rank));
  weak.set(kept[1], make(round));
  kept[2].tail = kept[2].text.slice(10);
  heat(() => (applyOpaquely(rankOf, null, [kept[0]]), tier));
  const homes = kept.map($jit.address);
  const cells = countOf("movedCells", $jit.compact);
  const items = kept.filter((item, rank) => $jit.address(item) !== homes[rank]).length;
  assert(items > 0 && cells > items, `round ${round} moved ${items} items, and ${cells} cells in all`);
  assertEq(applyOpaquely(rankOf, null, [kept[1]]), 1);
  if (optimizes) assertEq(tier, "opt");
  kept.forEach((item, rank) => {
    assertEq(item.text.slice(41), String(item.list[0]));
    assertDeepEq([item.next(), ranks.get(item)], [item.n + 1, rank]);
    bytes[round] = round + 1;
  });
  assertEq(weak.get(kept[1]).next(), round + 1);
  assert(kept[2].text.endsWith(kept[2].tail));
}
assertEq(new DataView(bytes.buffer).getUint32(0), 0x01020304);
