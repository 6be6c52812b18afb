// modes: default interp eager
// The place that made an array does not keep it alive.

function batch(count) {
  const rows = [];
  for (let index = 0; index < count; index++) rows.push(new Array(20000).fill(0.5));
  return rows.length;
}
const sized = (length) => new Array(length).fill(0).length;

const held = () => ($jit.gc(), $jit.stats().heldBytes);
const before = held();
applyOpaquely(batch, null, [200]);
applyOpaquely(sized, null, [1]);
applyOpaquely(sized, null, [1]);
applyOpaquely(sized, null, [4e6]);
// These overwrite what the calls left on the stacks.
applyOpaquely(Array, null, [9000]).fill(0);
assert(held() < before + 16e6, `${held() - before} bytes are held`);
