// modes: default eager popped
// A spill slot that optimized code will not read again keeps nothing alive. Other words on the stacks may, at times.

const objects = Array.from({ length: 40 }, () => ({ uses: 0 }));
const references = objects.map((object) => new WeakRef(object));

/** Holds an object across one call, so that it is spilled, and no longer needs it during the next. */
function work(take, afterwards) {
  const object = applyOpaquely(take, null, []);
  applyOpaquely(Object, null, []);
  object.uses++;
  return [applyOpaquely(afterwards, null, []), $jit.tier()];
}

heat(() => applyOpaquely(work, null, [() => ({ uses: 0 }), Object])[1]);

setTimeout(() => {
  let survivors = 0;
  while (objects.length > 0) {
    const reference = references[objects.length - 1];
    const isAlive = () => ($jit.gc(), reference.deref() !== undefined);
    const [survives, tier] = applyOpaquely(work, null, [() => objects.pop(), isAlive]);
    survivors += survives && tier === "opt";
  }
  assert(survivors < 20, survivors + " survived");
});
