// @ts-check
// `node bundle.js FOLDER NAME…` writes each driver and what it imports as one script, FOLDER/NAME.js.

import { build } from "esbuild";
import { resolve } from "node:path";

const [outdir, ...names] = process.argv.slice(2);

await build({
  entryPoints: names.map((name) => `./${name}.js`),
  outdir,
  bundle: true,
  format: "iife",
  platform: "browser",
  logLevel: "error",
  // Without `process`, libraries take the same paths on Node as on any other engine.
  define: { "process.env.NODE_ENV": '"production"', process: "undefined" },
  // The package's own entry also loads the streaming renderer, which needs web APIs.
  alias: { "react-dom/server": "./node_modules/react-dom/cjs/react-dom-server-legacy.browser.production.js" },
  loader: { ".d.ts": "text" },
  plugins: [
    {
      name: "typescript-lib",
      setup(bundler) {
        bundler.onResolve({ filter: /^typescript-lib\// }, ({ path }) => ({
          path: resolve(`node_modules/typescript/lib/lib.${path.split("/")[1]}.d.ts`),
        }));
      },
    },
  ],
});
