// @ts-check
// Serves the protocol of `xtask/src/worker.rs` on Node, with a new context for each request.

const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { constants, createContext, runInContext } = require("node:vm");

createInterface({ input: process.stdin }).on("line", (line) => {
  /** @type {{ prelude: string[], path: string }} */
  const { prelude, path } = JSON.parse(line);
  let output = "";
  let error = null;
  const print = (/** @type {unknown[]} */ ...values) => void (output += values.join(" ").toWellFormed() + "\n");
  const context = createContext(constants.DONT_CONTEXTIFY, { microtaskMode: "afterEvaluate" });
  context.print = print;
  try {
    for (const file of [...prelude, path]) runInContext(readFileSync(file, "utf8"), context);
  } catch (thrown) {
    error = { phase: "runtime", name: Object(thrown).constructor?.name ?? "", message: String(thrown) };
  }
  console.log(JSON.stringify({ error, output, totals: {} }));
});
