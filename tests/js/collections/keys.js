// Equal keys meet whatever their representation, in small tables and in indexed ones.

for (const filler of [0, 50]) {
  const set = new Set(Array.from({ length: filler }, (_, n) => `filler ${n}`));
  const long = "a string that is long enough to be a rope";
  for (const [one, other] of [
    [0, -0],
    [3, new Float64Array([3])[0]],
    [NaN, new Float64Array(new BigUint64Array([0xfff8000000000001n]).buffer)[0]],
    [long + long, [long, long].join("")],
    ["narrow", "€narrow".slice(1)],
    [2n ** 64n, 4n ** 32n],
  ]) {
    assert(!set.has(other));
    assert(set.add(one).has(other));
  }
  assertEq(set.size, filler + 6);
  assert(!set.has(-(2n ** 64n)) && !set.has("3") && !set.has({}));
}

assertThrows(TypeError, () => Map(), "Constructor Map requires 'new'");
assertThrows(TypeError, () => new Map([1]), "Iterator value 1 is not an entry object");
assertThrows(TypeError, () => Map.prototype.get.call(new Set()), "Method Map.prototype.get called on incompatible receiver #<Set>");
