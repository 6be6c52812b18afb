// Measures the cases of `tests/limits/builtins.js`, which is at `path`, in a realm of their own.

/** @param {string} path @param {number} size */
function load(path, size) {
  const roots = $limits.newIntrinsics();
  const groups = roots[0].eval(`${Colobus.readText(path)}; makeCases`)(roots, size);
  // The jobs and the timers that the cases leave are never run.
  return { groups, finish: () => Colobus.exit(0) };
}

/** Says a line to `cargo xtask limits`. @param {unknown[]} fields */
function report(...fields) {
  console.error(['case', ...fields].join('\t'));
}

/**
 * For each subject whose name has `filter` in it, reports the case that takes longest, and for each input the one
 * with the longest gap between polls, if that is over `most`.
 * @param {string} path @param {number} size @param {string} filter @param {number} most
 */
function scan(path, size, filter, most) {
  const { groups, finish } = load(path, size);
  for (const [subject, group] of groups.entries()) {
    if (!group.subject.includes(filter)) continue;
    const worst = new Map();
    let heaviest;
    for (const [index, { name, input, prepare, check }] of group.cases().entries()) {
      const bar = worst.get(input)?.gap ?? most;
      const found = { gap: Infinity, time: 0, index, name };
      // The least of a few tries leaves out what else the machine was doing.
      for (let tries = 0; tries < 3 && found.gap > bar; tries++) {
        const [gap, time] = $limits.longestGap(prepare(), 10);
        Object.assign(found, { gap: Math.min(found.gap, gap), time });
        check();
      }
      if (found.gap > bar) worst.set(input, found);
      if (found.time > (heaviest?.time ?? most)) heaviest = found;
    }
    for (const { gap, index, name } of new Set([...worst.values(), heaviest].filter(Boolean))) {
      report(gap, subject, index, name);
    }
  }
  finish();
}

/**
 * Reports the longest that a case takes to stop, when it is interrupted at later and later times.
 * @param {string} path @param {number} size @param {number} subject @param {number} index
 */
function interrupt(path, size, subject, index) {
  const { groups, finish } = load(path, size);
  const { prepare, check } = groups[subject].cases()[index];
  let longest = 0;
  for (const after of [5, 50, 200, 600]) {
    const delay = $limits.delay(prepare(), after);
    if (delay === undefined) break;
    longest = Math.max(longest, delay);
    check();
  }
  report(longest);
  finish();
}

/**
 * Runs a case in a loop that keeps its results.
 * @param {string} path @param {number} size @param {number} subject @param {number} index
 */
function hoard(path, size, subject, index) {
  load(path, size).groups[subject].cases()[index].repeat();
}
