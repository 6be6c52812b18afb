// @ts-check
// `node node.js FILE` runs a job and then exits, since a message port that a package leaves open keeps Node alive.

import { pathToFileURL } from "node:url";

await import(pathToFileURL(process.argv[2]).href);
process.stdout.write("", () => process.exit());
