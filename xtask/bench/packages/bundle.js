// @ts-check
// `node bundle.js FOLDER FILE…` writes each job and its packages as one module in FOLDER, as for an edge runtime.

import { build } from "esbuild";

const [outdir, ...files] = process.argv.slice(2);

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
