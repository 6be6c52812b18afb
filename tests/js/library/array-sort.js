// Sorting is stable at every length, whatever the comparator does.

let seed = 1;
const random = (bound) => (seed = (seed * 48271) % 2147483647) % bound;

for (const length of [0, 1, 2, 3, 31, 32, 33, 65, 200, 1001]) {
  const items = Array.from({ length }, (_, index) => ({ key: random(20), index, toString: () => "" }));
  const sorted = items.toSorted((a, b) => a.key - b.key);
  assertEq(sorted.length, length);
  for (let i = 1; i < length; i++) {
    assert((sorted[i].key - sorted[i - 1].key || sorted[i].index - sorted[i - 1].index) > 0);
  }
  assert(items.toSorted().every((item, index) => item.index === index));
  assertEq(new Set(items.sort(() => random(3) - 1)).size, length);
}

assertDeepEq([10, 9, undefined, , 1, "1\0", "", null].sort(), ["", 1, "1\0", 10, 9, null, undefined, ,]);
assertDeepEq(["abcdé", "abcdĀ", "abcd"].sort(), ["abcd", "abcdé", "abcdĀ"]);
assertDeepEq([3, 1, 2].sort((a, b) => a > b), [3, 1, 2]);

const untouched = [3, 2, 1];
assertThrows(Error, () => untouched.sort(() => fail("no call", "a call")));
assertDeepEq(untouched, [3, 2, 1]);
