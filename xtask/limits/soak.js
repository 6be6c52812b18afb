// @ts-check
// Keeps compiling, invalidating and dropping code, shapes and patterns.

/** @param {number} seconds */
function soak(seconds) {
  for (let end = Date.now() + seconds * 1000, round = 0; Date.now() < end; round++) {
    const body = `
      class Item { constructor(n) { this.k${round} = n; } get() { return this.k${round}; } }
      const total = (count) => { let sum = 0; for (let n = 0; n < count; n++) sum += new Item(n).get(); return sum; };
      for (let turn = 0; turn < 400; turn++) total(100);
      Item.prototype.get = () => 0.5;
      for (let turn = 0; turn < 400; turn++) /k${round}+[a-z]/.test("k${round}x" + total(100));
      return total(4);`;
    if (Function(body)() !== 2) throw new Error("stale code ran");
  }
}
