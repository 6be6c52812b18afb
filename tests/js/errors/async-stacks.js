// A trace goes on through the functions that await. The expected lines are Node's.

const names = (error) => error.stack.split("\n").slice(1).map((line) => line.replace(/^ {4}at | \(.*:\d+:\d+\)$/g, ""));
async function late() {
  await 0;
  throw new Error("late");
}
class Store {
  async read() { await late(); }
  async *rows() { yield await this.read(); }
}
const store = new Store();

const TABLE = [
  [async function plain() { await store.read(); }, "async Store.read", "async plain"],
  [async function chained() { await late().then(Object).finally(Object); }, "async chained"],
  [async function wrapped() { await new Promise((yes, no) => late().then(yes, no)); }, "async wrapped"],
  [async function all() { await Promise.all([1, late()]); }, "async Promise.all (index 1)", "async all"],
  [async function any() { throw await Promise.any([late()]).catch((it) => it.errors[0]); }, "async Promise.any (index 0)", "async any"],
  [async function loop() { for await (const _ of store.rows()); }, "async Store.read", "async Store.rows", "async loop"],
];

async function check(body, expected) {
  try {
    await body();
  } catch (error) {
    const lines = names(error).filter((line) => !line.includes("node:"));
    return assertDeepEq(lines.slice(0, expected.length + 2), ["late", ...expected, "async check"]);
  }
  assert(false);
}

(async () => {
  for (let turn = 0; turn < 150; turn++) {
    for (const [body, ...expected] of TABLE) await check(body, expected);
  }
  // It gives the place of each `await`.
  const error = await store.read().catch((it) => it);
  assert(/Store\.read \(.*:9:18\)/.test(error.stack), error.stack);

  // Two functions that wait for each other.
  const first = (async () => { await 0; await second; })();
  const second = (async () => { await Promise.race([first, late().catch((it) => it.stack)]); })();
  await second;
})();
