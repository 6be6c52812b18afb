// A Map against a list of pairs, through growth, compaction and clearing, with iterators left open.

let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
const objects = Array.from({ length: 40 }, () => ({}));
const keyMakers = [(n) => n, (n) => n + 0.5, (n) => "key" + n, (n) => BigInt(n) << 70n, (n) => objects[n]];

const map = new Map();
const history = [];
const find = (key) => history.find((entry) => entry.isLive && entry.key === key);
const readers = [];
for (let step = 0; step < 3000; step++) {
  const key = keyMakers[random(keyMakers.length)](random(objects.length));
  const entry = find(key);
  assertEq(map.get(key), entry?.value);
  if (random(700) === 0) {
    map.clear();
    for (const old of history) old.isLive = false;
  } else if (random(10) < (step % 1000 < 500 ? 1 : 9)) {
    assertEq(map.delete(key), entry !== undefined);
    if (entry) entry.isLive = false;
  } else {
    map.set(key, step);
    if (entry) entry.value = step;
    else history.push({ key, value: step, isLive: true });
  }

  const slot = random(40);
  const reader = (readers[slot] ??= { iterator: map.keys(), next: 0 });
  while (reader.next < history.length && !history[reader.next].isLive) reader.next++;
  const { value, done } = reader.iterator.next();
  assertEq(value, history[reader.next++]?.key);
  if (done) readers[slot] = undefined;
}
assertEq(map.size, history.filter((entry) => entry.isLive).length);
