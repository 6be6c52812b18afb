// @ts-check
// `node bundle.js FOLDER FILE…` writes each job and its packages as one module in FOLDER, as for an edge runtime.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const [outdir, ...files] = process.argv.slice(2);

// A script cannot read files, so the job for sql.js imports its module as text.
const sqlite = readFileSync("node_modules/sql.js/dist/sql-wasm.wasm");
writeFileSync("sql-wasm.json", JSON.stringify(sqlite.toString("base64")));

await build({
  entryPoints: files.map((file) => `./${file}`),
  outdir,
  outExtension: { ".js": ".mjs" },
  bundle: true,
  format: "esm",
  platform: "browser",
  conditions: ["worker"],
  logLevel: "error",
  define: { "process.env.NODE_ENV": '"production"' },
});
