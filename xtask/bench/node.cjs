// @ts-check
// Runs files on Node as the other shells do: as global scripts, with `print`.

const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

const filenames = process.argv.slice(2);
Object.assign(globalThis, { print: console.log });
for (const filename of filenames) runInThisContext(readFileSync(filename, "utf8"), { filename });
