// @ts-check
// Runs a file on Node as the other shells do: as a global script, with `print`.

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

const filename = process.argv[2];
Object.assign(globalThis, { print: console.log });
runInThisContext(readFileSync(filename, "utf8"), { filename });
