// @ts-check

const WARM_UP_MS = 60;
const MEASURE_MS = 40;

/** Prints how often an expression is evaluated in a millisecond, once it is warm. @param {string} expression */
function measure(expression) {
  const loop = loopOver(expression);
  /** @param {number} duration */
  const turnsPerMs = (duration) => {
    const start = performance.now();
    let turns = 0;
    for (let batch = 1; performance.now() - start < duration; batch = 1 + (turns >> 5)) {
      loop(batch);
      turns += batch;
    }
    return turns / (performance.now() - start);
  };
  turnsPerMs(WARM_UP_MS);
  print(`score ${turnsPerMs(MEASURE_MS).toPrecision(4)}`);
}
