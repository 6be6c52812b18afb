// Times one of the loops in cases.js. Its score is thousands of turns a second, once it is warm.

/** @typedef {(turn: number) => number} Body */

const TURNS = 1000;
const WARM_UP_MS = 250;
const MEASURE_MS = 250;

/** @type {Map<string, () => Body>} */
const cases = new Map();

/**
 * Declares a loop.
 * @param {string} name
 * @param {() => Body} setUp Gives the loop's body, whose result depends only on the turn.
 */
function loop(name, setUp) {
  cases.set(name, setUp);
}

/** @param {string} name */
function measure(name) {
  const body = /** @type {() => Body} */ (cases.get(name))();
  const round = () => {
    let sum = 0;
    for (let turn = 0; turn < TURNS; turn++) sum = (sum + body(turn)) | 0;
    return sum;
  };
  // The first round is mostly interpreted, and every later one must agree with it.
  const expected = round();
  /** @param {number} duration */
  const turnsPerMs = (duration) => {
    const start = Date.now();
    let rounds = 0;
    for (let batch = 1; Date.now() - start < duration; batch = 1 + (rounds >> 5)) {
      for (let left = batch; left > 0; left--, rounds++) {
        if (round() !== expected) throw new Error(`${name} changed its answer in round ${rounds}`);
      }
    }
    return (rounds * TURNS) / (Date.now() - start);
  };
  turnsPerMs(WARM_UP_MS);
  print(`score ${turnsPerMs(MEASURE_MS).toPrecision(4)}`);
}
