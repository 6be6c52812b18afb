// @ts-nocheck: `$jit` is the shell's.
// Has the prelude compact the heap between calls, and in the middle of them.

var pause = (() => {
  const { compact } = $jit;
  let pauses = 0;
  // A loop can pause hundreds of times, and the first few compactions move the most.
  return () => {
    pauses++;
    if (pauses % (pauses < 100 ? 5 : 101) === 0) compact();
  };
})();
