// @ts-check
// Parses modules with locations and comments, and walks each tree, as a linter does.

import { parse } from "acorn";
import { Digest } from "./digest.js";
import { sourceModule } from "./program.js";

/**
 * Adds up the lengths of nodes, by type.
 * @param {unknown} value
 * @param {Record<string, number>} lengths
 */
function walk(value, lengths) {
  if (Array.isArray(value)) {
    for (const child of value) walk(child, lengths);
  } else if (typeof value === "object" && value !== null && "type" in value) {
    const node = /** @type {import("acorn").Node} */ (value);
    lengths[node.type] = (lengths[node.type] ?? 0) + node.end - node.start;
    for (const child of Object.values(node)) walk(child, lengths);
  }
}

const digest = new Digest();
for (let index = 0; index < 500; index++) {
  /** @type {import("acorn").Comment[]} */
  const onComment = [];
  /** @type {Record<string, number>} */
  const lengths = {};
  const tree = parse(sourceModule(index, "js"), { ecmaVersion: 2022, sourceType: "module", locations: true, onComment });
  walk(tree, lengths);
  digest.add(JSON.stringify([lengths, onComment, tree.body.at(-1)]));
}
digest.print();
