// Cells move while hot code, caches and tables refer to them.

const make = (n) => ({ n, text: "a label that is long enough to be a rope " + n, list: [n], next: () => n + 1 });
let kept = [];
const ranks = new Map();
const weak = new WeakMap();
const bytes = new Uint8Array(16);

let tier;
const rankOf = (item) => ((tier = $jit.tier()), ranks.get(item));

// A stale word on a stack can keep what a round dropped, whose arenas are then not sparse.
let roundsThatMoved = 0;
for (let round = 0; round < 4; round++) {
  // Only sparse arenas are emptied.
  kept = kept.concat(Array.from({ length: 4000 }, (_, n) => make(n))).filter((_, index) => index % 8 === 0);
  ranks.clear();
  kept.forEach((item, rank) => ranks.set(item, rank));
  weak.set(kept[1], make(round));
  kept[2].tail = kept[2].text.slice(10);
  heat(() => (applyOpaquely(rankOf, null, [kept[0]]), tier));
  const homes = kept.map($jit.address);
  const cells = countOf("movedCells", $jit.compact);
  const items = kept.filter((item, rank) => $jit.address(item) !== homes[rank]).length;
  assert(cells > items, `round ${round} moved ${items} items, and ${cells} cells in all`);
  roundsThatMoved += items > 0;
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
assert(roundsThatMoved >= 3, `items moved in ${roundsThatMoved} rounds`);
assertEq(new DataView(bytes.buffer).getUint32(0), 0x01020304);
